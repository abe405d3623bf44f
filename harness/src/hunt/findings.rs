//! What a hunt brings back.

use harness_spec::summary::Summary;
use harness_spec::{Recipe, Shortfall};

use super::Growth;
use super::trial::Trial;
use crate::build::Flavour;
use crate::judge::evidence::Doubt;
use crate::judge::evidence::made_by::Maker;
use crate::judge::{CaseResult, OutputStats, SourceLine};
use crate::model::{ByteSize, Diagnostic, Usage, Verdict};

#[derive(Clone, Default)]
pub struct Findings {
    pub tally: Tally,
    /// A proof, or else the strongest suspicion.
    pub best: Option<Finding>,
    /// A failure of one of the problem's own programs.
    pub fault: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Where the inputs stayed below the description's bounds.
    pub shortfalls: Vec<Shortfall>,
    pub growth: Option<Growth>,
    pub insight: Insight,
}

/// What tracing the solution has shown.
#[derive(Clone, Debug, Default)]
pub enum Insight {
    #[default]
    NotTraced,
    /// Its traces steered the hunt, but cannot be led back to lines, or a finding has cut it short.
    WithoutLines,
    /// Where each stretch of code starts that no traced input ran.
    LinesNotRun(Vec<SourceLine>),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub runs: usize,
    pub edges: usize,
    /// Edge inputs that there was no time to try at their full size.
    pub edges_left: usize,
    /// Runs whose output was ruled on.
    pub compared: usize,
    /// Runs whose answer came from a copy of the solution, or from another of the user's.
    pub compared_in_vain: usize,
    pub too_slow_for_reference: usize,
    /// Inputs from the description that a validator turned down.
    pub turned_down: usize,
    /// Inputs on which the references disagree, or crash.
    pub set_aside: usize,
    /// Inputs that are too much for accepted solutions as well.
    pub beyond_the_tests: usize,
    pub largest: ByteSize,
    pub largest_compared: ByteSize,
    pub peak: Usage,
    pub output: OutputStats,
}

#[derive(Clone)]
pub struct Finding {
    pub input: Vec<u8>,
    /// Where the witnesses settle it.
    pub answer: Option<Vec<u8>>,
    pub maker: Option<Maker>,
    pub result: CaseResult,
    /// The build that fails on it.
    pub flavour: Flavour,
    /// With any, this is a suspicion and no verdict.
    pub doubts: Vec<Doubt>,
    /// The place of the oracle that objects, among the hunt's.
    pub(super) oracle: usize,
    /// Which input failed first, and its size before shrinking.
    pub found_by: String,
    pub first_size: usize,
    pub recipe: Option<Recipe>,
    /// What the input looks like, until it is shrunk.
    pub summary: Option<Summary>,
    /// Shrinking ran out of time, or was interrupted.
    pub was_cut_short: bool,
}

impl Finding {
    pub fn is_proof(&self) -> bool {
        self.doubts.is_empty()
    }

    /// The judge's build has not gone wrong on it, or hardly.
    pub fn is_lead(&self) -> bool {
        let is_weak = |doubt: &Doubt| {
            doubt.is_about_checks()
                || matches!(doubt, Doubt::NarrowTimeOut | Doubt::EstimatedTimeOut)
        };
        self.doubts.iter().any(is_weak)
    }

    pub(super) fn is_time_out(&self) -> bool {
        self.result.verdict == Verdict::TimeLimit
    }

    pub(super) fn breaks_a_limit(&self) -> bool {
        self.is_time_out() || self.result.verdict == Verdict::MemoryLimit
    }
}

impl Tally {
    /// So many inputs settled nothing that the rest prove little.
    pub fn has_set_aside_many(&self) -> bool {
        self.set_aside * 10 > self.runs + self.set_aside
    }
}

#[derive(Debug)]
pub enum HuntMessage {
    GeneratorIgnoresSeed(String),
    /// This accepted solution is too slow for some inputs, as the user's is.
    BeyondTheTests(String),
    /// This reference answers as if an empty line of the input were not there.
    EmptyLineOverlooked(String),
    /// A reference, a checker or an interactor failed on a made input.
    FaultOnInput {
        fault: Diagnostic,
        name: String,
        start: String,
    },
    /// The same, on an input that the user never described.
    InputSetAside(Diagnostic),
}

impl HuntMessage {
    pub(super) fn fault_on(fault: Diagnostic, trial: &Trial) -> Diagnostic {
        let (name, start) = (trial.case.name.clone(), trial.start());
        Self::FaultOnInput { fault, name, start }.into()
    }
}

//! What a hunt brings back.

use harness_spec::summary::Summary;
use harness_spec::{Recipe, Shortfall};

use super::Growth;
use crate::judge::{CaseResult, OutputStats};
use crate::model::{ByteSize, Diagnostic, Usage};

#[derive(Clone, Default)]
pub struct Findings {
    pub tally: Tally,
    pub counterexample: Option<Counterexample>,
    /// The input that came furthest past the time limit, by too little to count.
    pub near_miss: Option<Counterexample>,
    /// A failure of one of the problem's own programs.
    pub fault: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Where the inputs stayed below the description's bounds.
    pub shortfalls: Vec<Shortfall>,
    pub growth: Option<Growth>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub runs: usize,
    pub edges: usize,
    /// Edge inputs that there was no time to try at their full size.
    pub edges_left: usize,
    /// Runs whose output was ruled on.
    pub compared: usize,
    pub too_slow_for_reference: usize,
    /// Inputs from the description that a validator turned down.
    pub turned_down: usize,
    /// Inputs on which the references disagree, or crash.
    pub set_aside: usize,
    pub largest: ByteSize,
    pub largest_compared: ByteSize,
    pub peak: Usage,
    pub output: OutputStats,
}

#[derive(Clone)]
pub struct Counterexample {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub result: CaseResult,
    /// Only the build with overflow checks fails on it.
    pub needs_checks: bool,
    /// With one, this is a suspicion and no verdict.
    pub doubt: Option<Doubt>,
    /// Which input failed first, and its size before shrinking.
    pub found_by: String,
    pub first_size: usize,
    pub recipe: Option<Recipe>,
    /// What the input looks like, until it is shrunk.
    pub summary: Option<Summary>,
    /// Shrinking ran out of time, or was interrupted.
    pub was_cut_short: bool,
}

/// Why a failure is no proof.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// Nothing but a draft says that the input is valid.
    Draft,
    /// The answer is that of another of the user's solutions.
    OtherSolution(String),
    /// This machine is not the judge's, and the time limit was passed by less than a quarter.
    NarrowTimeOut,
}

#[derive(Debug)]
pub enum HuntMessage {
    GeneratorIgnoresSeed(String),
    /// A reference, a checker or an interactor failed on a made input.
    FaultOnInput {
        fault: Diagnostic,
        name: String,
        start: String,
    },
    /// The same, on an input that the user never described.
    InputSetAside(Diagnostic),
}

//! What a hunt finds, for `stress` and `check` alike.

use harness_spec::summary::Summary;

use super::{CommandWords, Status};
use crate::hunt::{Growth, Tally};
use crate::judge::CaseResult;
use crate::judge::evidence::{Doubt, WitnessReport};
use crate::model::{ByteSize, Diagnostic};

pub struct StressReport {
    pub problem: String,
    pub seed: u64,
    pub tally: Tally,
    pub counterexample: Option<FailedCase>,
    pub growth: Option<Growth>,
    pub references: Vec<WitnessReport>,
    /// Why the hunt could not do all of its work.
    pub fault: Option<Diagnostic>,
    pub status: Status,
}

/// A failing case, with all that is shown about it.
pub struct FailedCase {
    pub problem: String,
    pub result: CaseResult,
    /// For a counterexample.
    pub origin: Option<Origin>,
    pub again: Option<CommandWords>,
}

/// A failure that is no proof.
pub struct Suspect {
    pub case: FailedCase,
    pub doubts: Vec<Doubt>,
    /// The draft that its input came from.
    pub draft: Option<String>,
}

/// How a counterexample came about, and where it is now.
#[derive(Debug)]
pub struct Origin {
    pub found_by: String,
    /// What the input looks like.
    pub summary: Option<Summary>,
    pub first_size: ByteSize,
    pub size: ByteSize,
    pub was_cut_short: bool,
    pub kept: Kept,
    pub input_file: Option<String>,
    pub answer_file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kept {
    AsNewCase,
    WasACase,
    /// Under `target/`, where nothing judges it.
    Aside,
    Nowhere,
}

/// Why a hunt compared no output.
#[derive(Debug)]
pub enum NothingCompared {
    NoneWasMade,
    AllTurnedDown,
    AllSetAside,
    OneAnswerIsPromised,
    ReferenceTooSlow,
    /// The only reference has the solution's own text.
    OnlyWithItself,
    NoReference {
        folder: String,
    },
}

//! A step of `check`, and what it can say.

use crate::events::hunting::NothingCompared;
use crate::hunt::Tally;
use crate::judge::Cause;
use crate::model::{ByteSize, Diagnostic, Limits, Usage, Verdict};

pub struct Step {
    pub name: StepName,
    pub mark: Mark,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Debug)]
pub enum StepName {
    Bundle,
    Cases,
    Overflow,
    Hunt,
    Headroom,
}

impl StepName {
    pub const ALL: [Self; 5] = [
        Self::Bundle,
        Self::Cases,
        Self::Overflow,
        Self::Hunt,
        Self::Headroom,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Passed,
    Failed,
    /// Something failed that is no proof.
    Suspect,
    Skipped,
}

#[derive(Debug)]
pub enum Remark {
    EarlierStepFailed,
    Error(Diagnostic),
    /// The name is empty for an input that is no case.
    FailedOn {
        verdict: Verdict,
        case: String,
        cause: Option<Box<Cause>>,
    },
    /// The same, on evidence that is no proof.
    SuspectOn {
        verdict: Verdict,
        case: String,
    },
    Bundled {
        file: String,
        size: ByteSize,
        is_compiled: bool,
    },
    NoCases {
        folder: String,
    },
    NoAnswers,
    Accepted {
        cases: usize,
        unanswered: usize,
    },
    CannotOverflow {
        language: String,
    },
    NoBuildWithChecks {
        language: String,
    },
    ChecksAreOff,
    ChecksDoNotCompile,
    NoneFinishedWithChecks,
    NoOverflow {
        cases: usize,
    },
    NoInputs,
    Tried(Tally),
    NotTraced,
    AgreesWithOtherSolution(String),
    NothingCompared(NothingCompared),
    NothingRun,
    Headroom {
        peak: Usage,
        limits: Limits,
    },
}

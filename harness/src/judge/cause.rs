//! Why a case did not pass, what usually helps, and what stops judging. `report` has their words.

use std::time::Duration;

use harness_compare::{Difference, Mismatch, OutputHint};

use super::Estimate;
use super::{Crash, Mistake, OpenedFile, SlowPart};
use crate::model::{ByteSize, Diagnostic, Limits};
use crate::process::Ending;
use crate::workspace::Role;
use crate::workspace::languages::Family;

#[derive(Clone, Debug)]
pub enum Cause {
    Mismatch(Box<Mismatch>),
    /// A checker or an interactor turned the output down.
    Rejected {
        by: Role,
        said: Option<String>,
    },
    NoOutputFile(String),
    TooMuchOutput {
        limit: ByteSize,
    },
    MemoryRefused,
    TooMuchMemory {
        used: ByteSize,
        limit: ByteSize,
    },
    TooMuchTime {
        limit: Duration,
    },
    /// It came to an end here, and by the estimate would not in time there.
    TooSlowOnTheJudge(Estimate),
    Asleep {
        cap: Duration,
    },
    StackOverflow(Option<Crash>),
    Crashed(Crash),
    /// It failed, and its runtime did not say why.
    Ended(Ending),
    DoesNotCompile(Diagnostic),
    /// One of the problem's own programs failed, or a tool is missing.
    CannotJudge(Diagnostic),
    NoAnswer,
    ReferenceTooSlow(Limits),
    ReferencesDiffer(Disagreement),
}

impl Cause {
    /// What the runtime said as it crashed.
    pub fn crash(&self) -> Option<&Crash> {
        match self {
            Self::Crashed(crash) | Self::StackOverflow(Some(crash)) => Some(crash),
            _ => None,
        }
    }

    /// Whether it died, as opposed to choosing a status other than 0.
    pub fn is_crash(&self) -> bool {
        match self {
            Self::Ended(ending) => !matches!(ending, Ending::Status(_)),
            _ => matches!(self, Self::Crashed(_) | Self::StackOverflow(_)),
        }
    }

    /// A word that scripts can rely on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Mismatch(mismatch) => match mismatch.difference {
                Difference::Tokens { found: None, .. } => "output-too-short",
                Difference::Tokens { expected: None, .. } => "output-too-long",
                Difference::Tokens { .. } => "wrong-token",
                Difference::Numbers { .. } => "outside-tolerance",
                Difference::Layout { .. } => "wrong-layout",
            },
            Self::Rejected { .. } => "rejected",
            Self::NoOutputFile(_) => "no-output-file",
            Self::TooMuchOutput { .. } => "output-limit",
            Self::MemoryRefused => "memory-refused",
            Self::TooMuchMemory { .. } => "memory-limit",
            Self::TooMuchTime { .. } | Self::TooSlowOnTheJudge(_) => "time-limit",
            Self::Asleep { .. } => "wall-time-limit",
            Self::StackOverflow(_) => "stack-overflow",
            Self::Crashed(_) => "crash",
            Self::Ended(Ending::Status(_) | Ending::StatusOrAbort) => "exit-status",
            Self::Ended(_) => "signal",
            Self::DoesNotCompile(_) => "compile-error",
            Self::CannotJudge(_) => "judge-error",
            Self::NoAnswer => "no-answer",
            Self::ReferenceTooSlow(_) => "reference-too-slow",
            Self::ReferencesDiffer(_) => "references-differ",
        }
    }
}

/// The names of two references that answer one input differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Disagreement {
    pub first: String,
    pub second: String,
}

/// To add one, give it words in `report/words/judge.rs`, and a rule in `diagnose.rs`.
#[derive(Clone, Debug)]
pub enum Hint {
    Output(OutputHint),
    EndlessPrinting,
    ArraySizes,
    EndlessRecursionFillsMemory,
    FlushBeforeReading,
    BufferOutput,
    Slow(SlowPart, Family),
    RecursionLimit,
    DeepRecursion,
    HiddenModule,
    ExitStatus,
    OnlyWithChecks,
    KeepsState(super::Earlier),
    TimeAddsUp,
    About(Mistake),
    /// Every input that was seen to fail has this.
    Needs(harness_spec::Feature),
    OpensFile(OpenedFile),
    InvalidInput(Diagnostic),
}

#[derive(Debug)]
pub enum JudgeError {
    /// One of the problem's own programs crashed or broke a limit.
    ProgramFailed {
        role: Role,
        name: String,
        cause: Cause,
        last_words: Option<String>,
    },
    ProgramDoesNotCompile {
        role: Role,
        name: String,
    },
    ProgramCannotBeBuilt {
        role: Role,
        name: String,
    },
    /// The file that says who made the saved answers.
    DamagedRecord(String),
    CommandWithNamedFiles,
    ThreadFailed,
}

#[derive(Debug)]
pub enum JudgeWarning {
    /// A reference made the answer in this file, and now gives another.
    OutdatedAnswer(String),
    ReferencesDiffer {
        disagreement: Disagreement,
        input: String,
    },
    NoLongerValid {
        input: String,
        why: Diagnostic,
    },
    TimeLimitNotMeasured {
        problem: String,
        limit: Duration,
    },
}

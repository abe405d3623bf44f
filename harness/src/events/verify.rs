//! What `verify` finds.

use super::{CommandWords, Status};
use crate::judge::Cause;
use crate::model::{Diagnostic, Verdict};

pub struct Finding {
    pub subject: Subject,
    pub status: Status,
    pub fact: Fact,
}

#[derive(Debug)]
pub enum Subject {
    Inputs,
    Generated,
    Case(String),
    /// A reference or an attempt.
    Program(String),
}

#[derive(Debug)]
pub enum Fact {
    Error(Diagnostic),
    InvalidInput(Diagnostic),
    ValidInputs {
        cases: usize,
        generated: usize,
        turned_down: usize,
    },
    Disagrees {
        case: String,
        cause: Option<Cause>,
    },
    Crashes {
        case: String,
        cause: Option<Cause>,
    },
    TooSlowForAll,
    Agrees {
        answers: usize,
        too_slow: usize,
    },
    /// What became of an attempt.
    Got {
        verdict: Verdict,
        case: Option<String>,
        so: Consequence,
    },
}

#[derive(Debug)]
pub enum Consequence {
    AsExpected,
    NotJudged(Option<Cause>),
    TestsNoCase,
    Expected {
        verdict: Verdict,
        cause: Option<Cause>,
    },
    NoAnswers,
    NotCaught {
        hunt: CommandWords,
    },
}

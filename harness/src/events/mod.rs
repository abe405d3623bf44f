//! All that a workflow tells the outside: facts, in the order in which they happen. Workflows fill these types
//! and reports read them, so neither needs the other for it.

pub mod check;
pub mod hunting;
pub mod judging;
pub mod overview;
pub mod verify;

use crate::import::{Imported, Review};
use crate::judge::{SolutionResult, Summary};
use crate::model::Diagnostic;
use crate::{hunt, judge};

/// A command for the user to type, as the words after the harness's name.
pub type CommandWords = Vec<String>;

/// A workflow's end, as an exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    CouldNotJudge = 2,
    /// Something went wrong, and the evidence falls short of a proof.
    Suspect = 3,
}

impl From<Summary> for Status {
    fn from(summary: Summary) -> Self {
        if summary.unjudged > 0 || summary.failed + summary.suspected + summary.passed == 0 {
            Self::CouldNotJudge
        } else if summary.failed > 0 {
            Self::Failed
        } else if summary.suspected > 0 {
            Self::Suspect
        } else {
            Self::Passed
        }
    }
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Progress(Progress<'a>),
    Note(&'a Diagnostic),
    Warning(&'a Diagnostic),
    /// An error that the workflow has dealt with. One that ends it is its return value.
    Error(&'a Diagnostic),
    /// Something was done, such as saving a case.
    Done(&'a Diagnostic),
    /// What to type next.
    Next(&'a [CommandWords]),
    /// What the command exists to print: a bundle, or a generated input.
    Product(&'a [u8]),
    SolutionJudged {
        result: &'a SolutionResult,
        labels: &'a judging::Labels,
    },
    Judged(&'a judging::Report),
    StepEnded(&'a check::Step),
    CaseFailed(&'a hunting::FailedCase),
    Suspected(&'a hunting::Suspect),
    Checked(&'a check::Report),
    /// The text of an `input.spec`.
    Description(&'a str),
    Stressed(&'a hunting::StressReport),
    ProblemVerified {
        id: &'a str,
        findings: &'a [verify::Finding],
    },
    Verified(&'a [Status]),
    Imported {
        imports: &'a [Imported],
        review: &'a Review,
    },
    Shown(&'a overview::ProblemSheet),
    /// What is about to be checked, where a page is wanted.
    Introduced(&'a overview::Subject),
    Listed(&'a [overview::Row]),
    Examined(&'a overview::Examination),
    Initialised(&'a overview::Initialisation),
    /// `watch` starts afresh.
    FilesChanged,
    /// `watch` waits for a save: of this problem, or of any.
    Watching {
        problem: Option<&'a str>,
        has_judged: bool,
        takes_keys: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Progress<'a> {
    /// Nothing goes on, so that another program can have the terminal.
    Idle,
    Judge(judge::Progress<'a>),
    Hunt(hunt::Progress),
    Building(&'a str),
    Bundling(&'a str),
    Importing(&'a str),
    Validating(&'a str),
    MakingCases(&'a str),
    ReadingValidator,
    AskingReference,
    AskingCompilers,
}

pub trait Reporter: Sync {
    fn report(&self, event: Event);

    fn progress(&self, progress: Progress) {
        self.report(Event::Progress(progress));
    }

    fn note(&self, note: Diagnostic) {
        self.report(Event::Note(&note));
    }

    fn warn(&self, warning: Diagnostic) {
        self.report(Event::Warning(&warning));
    }

    fn error(&self, error: Diagnostic) {
        self.report(Event::Error(&error));
    }

    fn done(&self, what: Diagnostic) {
        self.report(Event::Done(&what));
    }
}

pub fn command(words: &[&str]) -> CommandWords {
    words.iter().map(|&word| word.to_owned()).collect()
}

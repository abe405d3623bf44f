//! What `show`, `list`, `doctor` and `init` tell.

use crate::judge::Stream;
use crate::model::{Diagnostic, Limits};
use crate::process::Caveat;
use crate::workspace::Settings;

#[derive(Clone)]
pub struct ProblemSheet {
    pub id: String,
    /// Where the statement is, or would be put.
    pub statement_file: String,
    pub statement: Option<String>,
    pub settings: Settings,
    pub examples: Vec<Example>,
}

#[derive(Clone)]
pub struct Example {
    pub name: String,
    pub input: Stream,
    pub answer: Option<Stream>,
}

/// What the page of a check shows besides the results.
#[derive(Clone)]
pub struct Subject {
    pub problem: ProblemSheet,
    pub solution: String,
    pub source: String,
}

pub struct Row {
    pub id: String,
    /// `None` if the problem cannot be read.
    pub contents: Option<Contents>,
}

pub struct Contents {
    pub settings: Settings,
    pub languages: Vec<String>,
    pub cases: usize,
    pub unanswered: usize,
    /// As they are called on disk: `input.spec`, `reference`, `attempts`.
    pub files: Vec<&'static str>,
    /// The repositories that have an accepted solution of it.
    pub authors: Vec<Author>,
    /// Where its limits and cases will come from, if they were not needed so far.
    pub unread: Vec<Unread>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Author {
    pub name: String,
    /// When they were last tested, all of its solutions were.
    pub is_dismissed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unread {
    Archive,
    Readme,
    TestSuite,
}

pub struct Examination {
    pub workspace: Option<String>,
    pub builds: String,
    pub judge: String,
    /// Before any bonus.
    pub limits: Limits,
    pub languages: Vec<LanguageRow>,
    pub caveats: &'static [Caveat],
}

pub struct LanguageRow {
    pub name: String,
    pub presence: Presence,
    pub limits: Limits,
    pub notes: Vec<LanguageNote>,
}

pub enum Presence {
    Missing,
    Installed { version: Option<String> },
}

#[derive(Debug)]
pub enum LanguageNote {
    Needs {
        tool: String,
        install: Option<String>,
    },
    NewerThanTheJudges(String),
    NotGcc,
    ShortLong,
    Dialect {
        title: String,
        standard: String,
    },
}

pub struct Initialisation {
    /// As the user named it.
    pub folder: Option<String>,
    pub files: Vec<InitialFile>,
    /// In a repository that has solutions already.
    pub found: Option<Inventory>,
}

pub struct InitialFile {
    pub name: &'static str,
    /// Otherwise it was there, and is kept.
    pub is_new: bool,
}

/// What `init` found.
#[derive(Debug)]
pub struct Inventory {
    pub solutions: usize,
    pub problems: usize,
    /// How many of the problems the archives have, if there are any archives.
    pub archived: Option<usize>,
    /// The id of a problem to try first.
    pub example: Option<String>,
}

//! What can be wrong with a workspace's files. Paths are spelled as reports spell them.

use super::Role;
use crate::model::{ByteSize, Verbatim};
use crate::text::names::Suggestion;

#[derive(Clone, Debug)]
pub enum WorkspaceError {
    CurrentFolderGone,
    NoWorkspace,
    UnknownExtension {
        file: String,
        known: Vec<String>,
    },
    TwoUnicodeForms {
        folder: String,
    },
    NoSuchProblem {
        query: String,
        suggestion: Suggestion,
    },
    SeveralProblems {
        query: String,
        ids: Vec<String>,
    },
    /// Two checkers, or two interactors.
    TwoPrograms {
        role: Role,
        first: String,
        second: String,
    },
    /// A new solution would have it in its code.
    NotAName {
        id: String,
        name: String,
    },
    RepeatedArgument {
        id: String,
        name: String,
    },
    AttemptWithoutVerdict {
        file: String,
    },
}

/// The errors and warnings of finding cases.
#[derive(Clone, Debug)]
pub enum CaseFault {
    TooManyFiles {
        folder: String,
        most: usize,
    },
    TooDeep {
        path: String,
        deepest: usize,
    },
    TooLarge {
        limit: ByteSize,
    },
    DifferentAnswers {
        input: String,
        first: String,
        second: String,
    },
    /// Files that look like inputs, in a naming that is not known.
    UnknownNaming {
        first: String,
        more: usize,
    },
    BrokenLink {
        link: String,
        target: String,
    },
    AnswerWithoutInput {
        answer: String,
    },
}

/// The errors and warnings of `judge.toml` and `problem.toml`.
#[derive(Clone, Debug)]
pub enum SettingError {
    UnknownKey {
        key: String,
        known: &'static [&'static str],
    },
    MisplacedKey {
        key: String,
        home: Home,
    },
    MissingKey {
        key: &'static str,
    },
    WrongType(Expected),
    UnknownValue {
        value: String,
        suggestion: Suggestion,
    },
    ImpossibleFactor {
        least: f64,
        most: f64,
    },
    NoPlainFileName {
        name: String,
    },
    UnknownPlaceholder {
        name: String,
        suggestion: Suggestion,
    },
    UnknownLanguage {
        name: String,
        suggestion: Suggestion,
    },
    UnknownProfile {
        name: String,
        suggestion: Suggestion,
    },
    /// `suggestion` is among the built-in languages, whose name may have been meant.
    IncompleteLanguage {
        name: String,
        lack: Lack,
        suggestion: Suggestion,
    },
    /// A `[problems.<id>]` that does nothing.
    NoSuchProblem {
        id: String,
        suggestion: Suggestion,
    },
}

/// Where a misplaced key belongs.
#[derive(Clone, Copy, Debug)]
pub enum Home {
    /// Under `[defaults]` or `[problems.<id>]`.
    UnderHeader,
    /// At the top of a `problem.toml`, which has no such tables.
    NoHeader,
    Config,
    TopOfConfig,
}

#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Text,
    Number,
    NumberOrText,
    Boolean,
    ExitStatus,
    List,
    /// With no `keys`, any are allowed.
    Table {
        keys: &'static [&'static str],
    },
}

/// What a language's definition needs.
#[derive(Clone, Copy, Debug)]
pub enum Lack {
    Extensions,
    PlainFileName,
    Command,
}

/// How a file fails to be TOML.
#[derive(Clone, Debug)]
pub enum SyntaxError {
    RepeatedKey {
        key: String,
    },
    Invisible(char),
    CodeFence,
    CurlyQuotes,
    Backslash,
    UnclosedQuote,
    KeyNeedsQuotes {
        key: String,
    },
    NoValue,
    CapitalBoolean,
    ValueNeedsQuotes {
        value: String,
    },
    /// With the parser's own words, which are English.
    Other(Verbatim),
}

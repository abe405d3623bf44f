//! What there is to say about an import that succeeded.

use std::time::Duration;

use crate::model::ByteSize;

#[derive(Clone, Copy, Debug, Default)]
pub enum FormatName {
    /// The name of a tool or a repository, which is the same in every language.
    Proper(&'static str),
    BaekjoonPage,
    KattisPackage,
    #[default]
    FolderOfCases,
}

/// What could not be taken. Texts are paths in the source, unless they have a name.
#[derive(Clone, Debug, PartialEq)]
pub enum LeftOut {
    Program {
        path: String,
        why: Unusable,
    },
    ImpossibleLimit {
        key: String,
        text: String,
    },
    LargeStatement {
        limit: ByteSize,
    },
    Dialogues,
    UnreadExamples(usize),
    LanguageLimits,
    FunctionLabel {
        label: String,
    },
    TwoStepsLabel {
        label: String,
    },
    PartialLabel {
        label: String,
    },
    /// A file in place of a standard stream, which has no one plain name.
    StreamFile {
        key: &'static str,
        name: String,
    },
    NotCases {
        first: String,
        more: usize,
    },
    LoneAnswer(String),
    Testlib {
        folder: String,
    },
    Scoring,
    IncludedCode,
    StaticValidator,
    CaseWithFiles(String),
    OtherFlags {
        cases: usize,
    },
    OtherArguments {
        cases: usize,
    },
    Links {
        cases: usize,
    },
    ValidatorArguments,
    UnknownFlag {
        flag: String,
    },
    BuildScript(String),
    TimeLimitChoice,
}

/// Why a program was not taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unusable {
    UnknownLanguage,
    ValidationScript,
    SeveralFiles,
    Python2,
    Cpp14,
    SecondChecker,
    VaryingArguments,
    NoSingleVerdict,
}

/// What the problem had already, with other content than the source's. It stays.
#[derive(Debug)]
pub enum Kept {
    File(String),
    InputWithoutAnswer(String),
    /// `offered` are the lines that the source has instead.
    Settings {
        file: String,
        offered: Vec<String>,
    },
}

/// A reason not to trust the verdicts on an imported problem yet.
#[derive(Debug)]
pub struct Doubt {
    pub id: String,
    pub kind: DoubtKind,
}

#[derive(Debug)]
pub enum DoubtKind {
    NoInteractor,
    NoChecker,
    UnusableReferences(Vec<LeftOut>),
    NoCheckerOrTolerance,
    GuessedTolerance,
    NeedsBoost {
        programs: Vec<String>,
    },
    DefaultLimits {
        time: Option<Duration>,
        memory: Option<ByteSize>,
    },
    NoCases,
    NoReference {
        unanswered: usize,
    },
}

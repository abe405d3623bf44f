//! Why a Rust solution cannot become one file. Paths are spelled as reports spell them.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use harness_text::ByteSize;

#[derive(Debug)]
pub enum Error {
    /// The solution has a mistake of its own; this is rustc's message.
    DoesNotCompile(String),
    CannotBundle(Fault),
    /// The solution's own file.
    Unreadable(Fault),
    /// The caller could not run the compiler, and knows why.
    CheckFailed,
}

/// An obstacle, and where it is.
#[derive(Clone, Debug)]
pub struct Fault {
    pub obstacle: Box<Obstacle>,
    pub reason: Option<Reason>,
    /// A file, and a line of it that counts from 1.
    pub line: Option<(PathBuf, usize)>,
}

/// What lies behind an obstacle.
#[derive(Clone, Debug)]
pub enum Reason {
    System(Arc<io::Error>),
    /// In rustc's words.
    Compiler(String),
    NotUtf8,
    TooMuchSource {
        limit: ByteSize,
    },
}

impl From<Obstacle> for Fault {
    fn from(obstacle: Obstacle) -> Self {
        Self {
            obstacle: Box::new(obstacle),
            reason: None,
            line: None,
        }
    }
}

impl Obstacle {
    pub(crate) fn because(self, reason: Reason) -> Fault {
        Fault {
            reason: Some(reason),
            ..self.into()
        }
    }
}

/// What stands in the way of bundling.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Syntax(Malformed),
    CannotRead {
        file: String,
    },
    FilesNestTooDeep {
        file: String,
        deepest: usize,
    },
    ModuleWithoutFile {
        module: String,
        file: String,
    },
    CannotInclude {
        file: String,
    },
    /// An `include!` whose path only Cargo knows.
    UnknownInclude,
    BuildScriptOutput {
        library: String,
    },
    ReadsEnvironment,
    ProceduralMacro {
        library: String,
    },
    EndlessMacro,
    /// An error of rustc's that points at no line.
    CompilerFailed,
    /// A library that compiles as a crate, and not as a module.
    Library {
        name: String,
        edition: String,
        has_build_script: bool,
    },
}

/// How a text stops being Rust.
#[derive(Clone, Copy, Debug)]
pub enum Malformed {
    UnclosedQuote,
    NoToken,
    BracketsTooDeep { deepest: usize },
    OtherBracket,
    BracketClosesNothing,
    UnclosedBracket,
}

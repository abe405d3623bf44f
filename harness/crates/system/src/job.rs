//! What to run.

use std::ffi::OsString;
use std::fs::File;
use std::io::PipeReader;
use std::path::PathBuf;
use std::time::Duration;

use super::Limits;
use harness_text::ByteSize;

/// A program and the conditions that it runs under.
#[derive(Clone, Debug)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, String)>,
    pub folder: OsString,
    pub limits: Limits,
    /// How long it may work and sleep in all.
    pub wall_cap: Duration,
    pub stack: ByteSize,
    /// On Unix, the system refuses it more memory than this, even untouched.
    pub most_reserved: Option<ByteSize>,
    pub output_limit: ByteSize,
    /// How many bytes of standard error to keep.
    pub stderr_capacity: usize,
    /// The runner of the program that this one talks to. Waiting for it to work is not sleeping.
    pub partner: Option<u32>,
    /// It may write only below this folder and open no network connection, where the system can see to that.
    pub confined_to: Option<OsString>,
}

impl Job {
    pub fn new(program: impl Into<OsString>, folder: impl Into<PathBuf>, limits: Limits) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            folder: folder.into().into(),
            limits,
            wall_cap: limits.wall_cap(),
            stack: limits.memory,
            most_reserved: None,
            output_limit: ByteSize::mb(256),
            stderr_capacity: 8 * 1024,
            partner: None,
            confined_to: None,
        }
    }

    /// A compiler or another tool, whose limits only guard against a runaway.
    pub fn tool(program: impl Into<OsString>, folder: impl Into<PathBuf>) -> Self {
        let limits = Limits {
            time: Duration::from_secs(300),
            memory: ByteSize::mb(4096),
        };
        Self {
            stack: ByteSize::mb(32),
            stderr_capacity: 32 * 1024,
            ..Self::new(program, folder, limits)
        }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }
}

pub enum Input {
    Nothing,
    /// The program reads it as a file, and cannot change it.
    File(File),
    /// A file that nobody needs afterwards. The program gets that very one, and moves its position.
    Disposable(File),
    Pipe(PipeReader),
}

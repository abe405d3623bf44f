//! A program that is ready to run, and the placeholders in languages' commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_function::Binding;

use super::{BuildPlan, Flavour};
use crate::model::{ByteSize, Limits};
use crate::process::Job;
use crate::source::map::SourceMap;
use crate::text::names::Root;

/// What placeholders stand for.
#[derive(Clone, Debug, Default)]
pub struct Values(pub Vec<(&'static str, OsString)>);

impl Values {
    pub fn and(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.0.insert(0, (name, value.into()));
        self
    }

    /// One pass, so that braces in a user's path stay as they are.
    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let value =
                |(name, rest)| Some((&self.0.iter().find(|known| known.0 == name)?.1, rest));
            match piece.split_once('}').and_then(value) {
                Some((value, rest)) => filled.extend([value.as_os_str(), rest.as_ref()]),
                None => filled.push(format!("{{{piece}")),
            }
        }
        filled
    }
}

/// What a started interpreter needs to run a program.
#[derive(Debug)]
pub struct Hosting {
    pub plan: BuildPlan,
    /// A script, or a folder of classes.
    pub target: PathBuf,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// What reports call it.
    pub name: String,
    /// Changes whenever what it is built from does.
    pub fingerprint: String,
    /// What its build left.
    pub folder: PathBuf,
    pub flavour: Flavour,
    pub is_borrowed: bool,
    /// What it calls, if it is the driver of a function.
    pub call: Option<Arc<Binding>>,
    pub hosting: Option<Arc<Hosting>>,
    /// The name that its crashes have for the user's file.
    pub(super) copy: Option<String>,
    /// The warnings of a C or C++ compiler.
    pub compiler_output: String,
    pub(super) executable: OsString,
    pub(super) arguments: Vec<String>,
    pub(super) values: Option<Values>,
    pub(super) environment: Vec<(String, String)>,
    /// A command runs where the user stands, since its arguments may be relative paths.
    pub(super) home: Option<OsString>,
}

impl Program {
    /// Makes the places in what it printed name the user's file.
    pub fn in_source(&self, text: &str, root: &Root) -> String {
        match &self.copy {
            Some(copy) if !self.name.ends_with(copy) => {
                SourceMap::line_for_line(&root.0.join(&self.name)).translate(text, copy, root)
            }
            _ => text.to_owned(),
        }
    }

    pub fn set_variable(&mut self, name: &str, value: &str) {
        self.environment.retain(|(known, _)| known != name);
        self.environment.push((name.into(), value.into()));
    }

    pub fn runs_in_scratch(&self) -> bool {
        self.home.is_none()
    }

    /// A job that runs it in `scratch`.
    pub fn job(&self, scratch: &Path, limits: Limits) -> Job {
        let mut job = Job::new(
            &self.executable,
            self.home.as_deref().map_or(scratch, Path::new),
            limits,
        );
        job.environment.clone_from(&self.environment);
        if self.is_borrowed {
            // The files that it is asked to write lie beside its own folder.
            job.confined_to = Some(scratch.parent().unwrap_or(scratch).into());
        }
        let Some(values) = self.values.as_ref().filter(|_| !self.arguments.is_empty()) else {
            return job.with(&self.arguments);
        };
        let megabytes = |size: ByteSize| (size.0 >> 20).max(8).to_string();
        // The JVM refuses a larger stack.
        let thread_stack = limits.memory.min(ByteSize::mb(1024));
        let values = values
            .clone()
            .and("memory_mb", megabytes(limits.memory))
            .and("thread_stack_mb", megabytes(thread_stack));
        job.with(self.arguments.iter().map(|word| values.fill(word)))
    }
}

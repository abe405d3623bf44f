//! What the output of a problem's program depends on, so that it is remembered only as long as those files last.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::build::{BuildPlan, Flavour, Program};
use crate::judge::CaseRunner;
use crate::store::{Fingerprint, Kept};

/// With more files around it than this, a program's outputs are not remembered.
const MOST_NEIGHBOURS: usize = 500;
/// A script with one of these may load code from anywhere.
const FAR_IMPORTS: [&str; 7] = [
    "sys.path",
    "importlib",
    "exec(",
    "'../",
    "\"../",
    "require('/",
    "require(\"/",
];

pub struct Sources {
    files: Vec<PathBuf>,
    pub fingerprint: Fingerprint,
    /// As they were when the fingerprint was taken.
    dates: Vec<Option<SystemTime>>,
}

/// One run of a program, as the judge's memo knows it.
pub struct Rerun<'a> {
    pub sources: &'a Sources,
    pub key: Fingerprint,
}

impl Sources {
    /// `None` if they are not known.
    pub fn of(program: &Program, plan: &BuildPlan) -> Option<Self> {
        files_read_by(plan).map(|files| Self {
            dates: dates_of(&files),
            fingerprint: Fingerprint::default()
                .text(&program.fingerprint)
                .files(&files),
            files,
        })
    }

    /// After an edit, an output is that of another program than the fingerprint says.
    pub fn are_current(&self) -> bool {
        dates_of(&self.files) == self.dates
    }

    /// `given` is all else that the run depends on.
    pub fn rerun(&self, given: &Fingerprint) -> Rerun<'_> {
        let key = self.fingerprint.clone().text(given.finish());
        Rerun { sources: self, key }
    }
}

impl Rerun<'_> {
    /// What it printed in an earlier check, and what that took. The time counts as work once more, so that this check
    /// tries the same inputs, only sooner.
    pub fn recall(&self, runner: &mut CaseRunner) -> Option<Kept> {
        let kept = runner.judge.memo.get(&self.key)?;
        runner.runner.charge(kept.cost);
        Some(kept)
    }

    pub fn keep(&self, runner: &CaseRunner, output: &[u8], cost: Duration) {
        if self.sources.are_current() {
            runner.judge.memo.put(&self.key, output, cost);
        }
    }
}

/// The files that a program may read as it runs: a script can import what lies beside it.
fn files_read_by(plan: &BuildPlan) -> Option<Vec<PathBuf>> {
    let is_script = plan
        .language
        .run
        .0
        .iter()
        .any(|word| word.contains("{source}"));
    if !is_script || plan.flavour != Flavour::Local {
        return Some(Vec::new());
    }
    let real = plan.source.canonicalize().ok()?;
    let mut folders = vec![
        real.parent()?.to_owned(),
        plan.source.parent()?.canonicalize().ok()?,
    ];
    for variable in ["PYTHONPATH", "NODE_PATH"] {
        folders.extend(std::env::split_paths(
            &std::env::var_os(variable).unwrap_or_default(),
        ));
    }
    folders.dedup();
    let mut files = Vec::new();
    for folder in folders {
        let entries = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let found = entries
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files.extend(
            found
                .take(MOST_NEIGHBOURS + 1)
                .map(|entry| entry.into_path()),
        );
    }
    let imports_from_afar = |file: &PathBuf| {
        file.extension() == real.extension()
            && fs::read_to_string(file)
                .is_ok_and(|text| FAR_IMPORTS.iter().any(|it| text.contains(it)))
    };
    (files.len() <= MOST_NEIGHBOURS && !files.iter().any(imports_from_afar)).then_some(files)
}

fn dates_of(files: &[PathBuf]) -> Vec<Option<SystemTime>> {
    files
        .iter()
        .map(|file| file.metadata().and_then(|it| it.modified()).ok())
        .collect()
}

//! One problem's folder: its own programs and its labelled attempts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::cases::{self, FoundCases};
use super::errors::WorkspaceError;
use super::{Settings, Workspace, naming};
use crate::model::{Result, Verdict};
use crate::text::names::{composed, natural};

#[derive(Clone, Debug)]
pub struct Problem {
    pub id: String,
    /// `cases/<id>`, where all that is saved goes. It may not exist yet.
    pub folder: PathBuf,
    /// What came from archives and READMEs, under `target/`. A file in `folder` hides its namesake here.
    pub borrowed: Option<PathBuf>,
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Reference,
    Generator,
    Fixed,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    /// What the names of such programs start with.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Generator => "generator",
            Self::Fixed => "fixed",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }
}

pub struct Attempt {
    pub source: PathBuf,
    /// `None` expects any failure.
    pub expected: Option<Verdict>,
}

impl Problem {
    fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.folder].into_iter().chain(&self.borrowed)
    }

    /// Whether it has any files, of its own or borrowed.
    pub fn exists(&self) -> bool {
        self.folders().any(|folder| folder.is_dir())
    }

    /// Whether this is one of its files.
    pub fn holds(&self, path: &Path) -> bool {
        self.folders().any(|folder| path.starts_with(folder))
    }

    /// Whether this is one of the files that it has from an archive or a README.
    pub fn borrows(&self, path: &Path) -> bool {
        self.borrowed
            .as_ref()
            .is_some_and(|folder| path.starts_with(folder))
    }

    /// Where to read a file such as `input.spec`, which need not exist.
    pub fn file(&self, name: &str) -> PathBuf {
        let mut paths = self.folders().map(|folder| folder.join(name));
        paths
            .find(|path| path.symlink_metadata().is_ok())
            .unwrap_or_else(|| self.folder.join(name))
    }

    pub fn cases(&self, workspace: &Workspace) -> Result<FoundCases> {
        let mut found = cases::find(&self.folder, &workspace.root)?;
        if let Some(folder) = &self.borrowed {
            let own: HashSet<String> = found.cases.iter().map(|it| it.name.clone()).collect();
            let mut cases = cases::find(folder, &workspace.root)?.cases;
            cases.retain(|case| !own.contains(&case.name));
            found.cases.extend(cases);
            found.cases.sort_by(|a, b| natural(&a.name, &b.name));
        }
        Ok(found)
    }

    /// The problem's programs of one role, in natural order of their names.
    pub fn programs(&self, role: Role, workspace: &Workspace) -> Result<Vec<PathBuf>> {
        let mut files = self.files_in("programs");
        files.retain(|file| label(file).starts_with(role.name()));
        let gives_the_verdict = matches!(role, Role::Checker | Role::Interactor);
        let is_own = |file: &PathBuf| file.starts_with(&self.folder);
        if gives_the_verdict && files.iter().any(|it| is_own(it) && !is_header_or_note(it)) {
            files.retain(is_own);
        }
        let (sources, others): (Vec<PathBuf>, Vec<PathBuf>) = files
            .into_iter()
            .partition(|file| is_source(file, workspace));

        if gives_the_verdict && let [first, second, ..] = &sources[..] {
            let (first, second) = (workspace.root.name(first), workspace.root.name(second));
            return Err(WorkspaceError::TwoPrograms {
                role,
                first,
                second,
            }
            .into());
        }
        // Going on without a program in an unknown language would give wrong verdicts.
        if sources.is_empty()
            && (gives_the_verdict || role == Role::Validator)
            && let Some(unknown) = others.iter().find(|file| !is_header_or_note(file))
        {
            workspace.language(unknown, &self.settings, &[])?;
        }
        Ok(sources)
    }

    /// The files that are named for a role, and that no language takes.
    pub fn programs_in_unknown_languages(&self, role: Role, workspace: &Workspace) -> Vec<PathBuf> {
        let mut files = self.files_in("programs");
        files.retain(|file| {
            label(file).starts_with(role.name())
                && !is_source(file, workspace)
                && !is_header_or_note(file)
        });
        files
    }

    pub fn attempts(&self, workspace: &Workspace) -> Result<Vec<Attempt>> {
        use Verdict::*;
        let verdicts = [
            Accepted,
            WrongAnswer,
            Presentation,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
            CompileError,
        ];
        let mut attempts = Vec::new();
        for source in self.files_in("attempts") {
            if !is_source(&source, workspace) {
                continue;
            }
            let label = label(&source);
            let code = label.split(['_', '-']).next().unwrap_or_default();
            let expected = verdicts
                .into_iter()
                .find(|verdict| verdict.code().eq_ignore_ascii_case(code));
            if expected.is_none() && !label.starts_with("rejected") {
                let file = workspace.root.name(&source);
                return Err(WorkspaceError::AttemptWithoutVerdict { file }.into());
            }
            attempts.push(Attempt { source, expected });
        }
        Ok(attempts)
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = Vec::new();
        for home in self.folders() {
            let hiding = files.len();
            for entry in home.join(folder).read_dir().into_iter().flatten().flatten() {
                let name = entry.file_name();
                let is_hidden = files[..hiding].iter().any(|own| own.ends_with(&name));
                if !is_hidden && !naming::is_litter(&name.to_string_lossy()) {
                    files.push(entry.path());
                }
            }
        }
        files.sort_by(|a, b| natural(&label(a), &label(b)).then_with(|| a.cmp(b)));
        files
    }
}

/// A file's stem in lower case, which starts with its role or its verdict.
fn label(file: &Path) -> String {
    composed(file.file_stem().unwrap_or_default()).to_lowercase()
}

fn is_source(file: &Path, workspace: &Workspace) -> bool {
    workspace.config.catalog.name_for(file, &[]).is_some()
}

fn is_header_or_note(file: &Path) -> bool {
    let extension = file.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("h" | "hpp" | "md" | "txt"))
}

//! Keeping an input as a case: whole or not at all, never over another file, and never twice.
//!
//! Both files are complete before they get their names, and the input, which makes the case, gets its name
//! last. A lock keeps two harnesses from choosing the same name.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use harness_text::clean;

use super::WorkflowError;
use crate::judge::evidence::made_by::{MadeBy, Maker};
use crate::model::{Context, Result};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Problem, Workspace};

/// The files of a case that is not saved yet. Saving moves them.
pub struct NewCase {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// `None` if the answer is a person's.
    pub maker: Option<Maker>,
}

/// The cases of one problem, which no other harness adds to while this lives.
pub struct LockedCases<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    pub cases: Vec<Case>,
    _lock: File,
}

impl<'a> LockedCases<'a> {
    pub fn of(folder: &Path, workspace: &'a Workspace) -> Result<Self> {
        let lock = File::create(workspace.state().join("saving.lock"))?;
        // Where locks do not work, `place` still refuses to overwrite.
        let _ = lock.lock();
        Ok(Self {
            workspace,
            folder: folder.to_owned(),
            cases: cases::find(folder, &workspace.root)?.cases,
            _lock: lock,
        })
    }

    pub fn of_problem(problem: &Problem, workspace: &'a Workspace) -> Result<Self> {
        let mut locked = Self::of(&problem.folder, workspace)?;
        locked.cases = problem.cases(workspace)?.cases;
        Ok(locked)
    }

    /// The case that has this input already.
    pub fn twin(&self, input: &Path) -> Option<&Case> {
        self.cases
            .iter()
            .find(|case| clean::same(&case.input, input).unwrap_or(false))
    }

    /// Saves `name.in` and `name.out` in a folder.
    pub fn save(&self, folder: &Path, name: &str, new: &NewCase) -> Result<Case> {
        let cannot = || WorkflowError::CannotSave {
            folder: self.workspace.root.name(folder),
        };
        fs::create_dir_all(folder).with_context(cannot)?;
        let mut case = Case {
            name: name.to_owned(),
            input: folder.join(format!("{name}.in")),
            answer: None,
        };
        self.add_answer(&mut case, new)?;
        if let Err(error) = place(&new.input, &case.input) {
            let _ = case.answer.map(fs::remove_file);
            return Err(error).with_context(cannot);
        }
        Ok(case)
    }

    /// Gives a case with no answer that of `new`, if it has one and the case's naming is the usual one.
    pub fn add_answer(&self, case: &mut Case, new: &NewCase) -> Result<()> {
        // An answer beside a borrowed input would go with the next cleaning.
        let is_usual = case.input.extension().is_some_and(|it| it == "in")
            && !case.input.starts_with(self.workspace.state());
        if let Some(answer) = &new.answer
            && case.answer.is_none()
            && is_usual
        {
            let path = case.input.with_extension("out");
            let folder = self.workspace.root.name(path.parent().unwrap_or(&path));
            let root = &self.workspace.root;
            // The record comes first, so that no answer is ever taken for a person's by accident.
            MadeBy::read(&self.folder, root)?.record(&path, answer, new.maker.clone(), root)?;
            place(answer, &path).context(WorkflowError::CannotSave { folder })?;
            case.answer = Some(path);
        }
        Ok(())
    }
}

/// Whether no file in the folder has this name, with any extension and in any letter case.
pub fn is_free(folder: &Path, name: &str) -> bool {
    let start = format!("{}.", name.to_lowercase());
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    !entries.any(|entry| {
        entry
            .file_name()
            .to_string_lossy()
            .to_lowercase()
            .starts_with(&start)
    })
}

/// `stem`, or else `stem-2`, `stem-3` and so on.
pub fn free_name(folder: &Path, stem: &str) -> String {
    let (mut name, mut number) = (stem.to_owned(), 1);
    while !is_free(folder, &name) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

/// Makes a finished file appear at `path` in one step.
fn place(file: &Path, path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    if fs::rename(file, path).is_ok() {
        return Ok(());
    }
    // Another drive takes a copy, which is hidden until it is complete.
    let hidden = path.with_file_name(format!(".saving-{}", std::process::id()));
    let placed = fs::copy(file, &hidden).and_then(|_| fs::rename(&hidden, path));
    let _ = fs::remove_file(hidden);
    placed
}

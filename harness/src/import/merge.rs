//! Adding an import to a problem that exists.
//!
//! Each file is complete before it gets its name, and the order is such that the process may be killed between any
//! two: programs, then settings, then cases, and of a case the answer first. It is the input that makes a case, so
//! none is ever seen without its answer, or judged without its checker. Importing again does the rest.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use harness_system::patiently;
use harness_text::clean;

use super::limits::LARGEST_SMALL_FILE;
use super::notes::Kept;
use super::package::{Package, SETTINGS_FILE, Setting};
use super::{ids, settings_file, statement};
use crate::model::{Context, FileError, Result};
use crate::text::document::Document;
use crate::workspace::cases::{self, Case};
use crate::workspace::{Problem, Role, Workspace};

/// An import in its hidden folder.
pub struct Staged {
    pub problem: Problem,
    pub cases: Vec<Case>,
    /// How many there are.
    pub files: usize,
}

pub struct Merge<'a> {
    staged: &'a Staged,
    folder: &'a Path,
    workspace: &'a Workspace,
    /// The problem's own, by their names in lower case.
    own_cases: HashMap<String, Case>,
    moves: Vec<Move>,
    pub kept: Vec<Kept>,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
    /// A copy of the file that is replaced. Without one, `to` must be free.
    backup: Option<PathBuf>,
}

impl<'a> Merge<'a> {
    pub fn plan(
        package: &Package,
        staged: &'a Staged,
        folder: &'a Path,
        workspace: &'a Workspace,
    ) -> Result<Self> {
        let own_cases = cases::find(folder, &workspace.root)?.cases.into_iter();
        let mut merge = Self {
            staged,
            folder,
            workspace,
            own_cases: own_cases
                .map(|case| (case.name.to_lowercase(), case))
                .collect(),
            moves: Vec::new(),
            kept: Vec::new(),
        };
        merge.plan_files(package)?;
        merge.plan_settings(package)?;
        for case in &staged.cases {
            merge.plan_case(case);
        }
        Ok(merge)
    }

    /// Whether something would be added to a problem that has cases, none of them the import's.
    pub fn may_mix_two_problems(&self) -> bool {
        let is_shared = |case: &Case| {
            let own = self.own_cases.get(&case.name.to_lowercase());
            own.is_some_and(|own| is_same(&case.input, &own.input))
        };
        !self.moves.is_empty()
            && !self.own_cases.is_empty()
            && !self.staged.cases.iter().any(is_shared)
    }

    /// Where a staged file belongs.
    fn home(&self, staged: &Path) -> PathBuf {
        self.folder.join(
            staged
                .strip_prefix(&self.staged.problem.folder)
                .unwrap_or(staged),
        )
    }

    fn own_programs(&self, role: Role) -> Result<Vec<PathBuf>> {
        let own = Problem {
            folder: self.folder.to_owned(),
            ..self.staged.problem.clone()
        };
        own.programs(role, self.workspace)
    }

    fn plan_files(&mut self, package: &Package) -> Result<()> {
        // A problem has one checker and one interactor, whatever they are called.
        let mut rivals = HashMap::new();
        for role in [Role::Checker, Role::Interactor] {
            if let Some(own) = self.own_programs(role)?.pop()
                && let Some(offered) = self.staged.problem.programs(role, self.workspace)?.pop()
            {
                rivals.insert(offered, own);
            }
        }
        for path in package.files.keys() {
            let from = self.staged.problem.folder.join(ids::portable_path(path));
            let to = rivals.remove(&from).unwrap_or_else(|| self.home(&from));
            if !exists(&to) {
                self.moves.push(Move::new(from, to));
            } else if path != statement::FILE && !is_same(&from, &to) {
                // Two sources seldom spell one statement alike, so that is not worth a word.
                self.kept.push(Kept::File(self.workspace.root.name(&to)));
            }
        }
        Ok(())
    }

    /// Adds only to a file that an import wrote and nobody edited.
    fn plan_settings(&mut self, package: &Package) -> Result<()> {
        let offered = self.fitting_settings(package)?;
        if offered.is_empty() {
            return Ok(());
        }
        let from = self.staged.problem.folder.join(SETTINGS_FILE);
        let to = self.home(&from);
        if !exists(&to) {
            fs::write(&from, settings_file::render(&offered))?;
            self.moves.push(Move::new(from, to));
            return Ok(());
        }
        let own = Document::read(&to, self.workspace.root.name(&to), LARGEST_SMALL_FILE)?;
        let mut unedited = settings_file::unedited(&own.text).filter(|_| !to.is_symlink());
        let mut is_longer = false;
        let mut differing = Vec::new();
        for setting in offered {
            if let Some(settings) = &mut unedited
                && settings.iter().all(|known| known.key != setting.key)
            {
                settings.push(setting);
                is_longer = true;
            } else if !["title", "link"].contains(&setting.key.as_str())
                && own.text.lines().all(|line| line != setting.line())
            {
                differing.push(setting.line());
            }
        }
        if !differing.is_empty() {
            self.kept.push(Kept::Settings {
                file: own.name.clone(),
                offered: differing,
            });
        }
        if let Some(settings) = unedited
            && is_longer
        {
            fs::write(&from, settings_file::render(&settings))?;
            self.workspace.config.read_layer(&from, own.name)?;
            let backup = from.with_extension("before");
            fs::copy(&to, &backup)?;
            self.moves.push(Move {
                from,
                to,
                backup: Some(backup),
            });
        }
        Ok(())
    }

    /// The exit status that the import's validators accept with may not be that of the problem's own.
    fn fitting_settings(&self, package: &Package) -> Result<Vec<Setting>> {
        let mut settings = package.settings.clone();
        if package.setting("validator_success").is_some() {
            let offered = self
                .staged
                .problem
                .programs(Role::Validator, self.workspace)?;
            let is_offered = |own: &PathBuf| offered.iter().any(|staged| is_same(staged, own));
            if !self.own_programs(Role::Validator)?.iter().all(is_offered) {
                settings.retain(|setting| setting.key != "validator_success");
            }
        }
        Ok(settings)
    }

    /// A case is taken or left as a whole, so that no answer lands beside an input that was edited.
    fn plan_case(&mut self, case: &Case) {
        let root = &self.workspace.root;
        let own = self.own_cases.get(&case.name.to_lowercase());
        let input = own.map_or_else(|| self.home(&case.input), |own| own.input.clone());
        let mut moves = Vec::new();
        if let Some(answer) = &case.answer {
            match own.and_then(|own| own.answer.clone()) {
                Some(own) => moves.push(Move::new(answer.clone(), own)),
                None if input == self.home(&case.input) => {
                    moves.push(Move::new(answer.clone(), self.home(answer)))
                }
                // The user's input has another naming, which this answer would not pair with.
                None => self.kept.push(Kept::InputWithoutAnswer(root.name(&input))),
            }
        }
        moves.push(Move::new(case.input.clone(), input));
        let (there, missing): (Vec<_>, Vec<_>) = moves.into_iter().partition(|it| exists(&it.to));
        match there.iter().rfind(|it| !is_same(&it.from, &it.to)) {
            Some(differing) => self.kept.push(Kept::File(root.name(&differing.to))),
            None => self.moves.extend(missing),
        }
    }

    /// Returns the number of files. After a failure, all is as it was.
    pub fn carry_out(&self) -> Result<usize> {
        let mut new_folders = Vec::new();
        for (done, next) in self.moves.iter().enumerate() {
            if let Err(error) = next.carry_out(&mut new_folders) {
                for earlier in self.moves[..done].iter().rev() {
                    let _ = earlier.take_back();
                }
                for folder in new_folders.iter().rev() {
                    let _ = fs::remove_dir(folder);
                }
                return Err(error)
                    .context(FileError::CannotWrite(self.workspace.root.name(&next.to)));
            }
        }
        Ok(self.moves.len())
    }
}

impl Move {
    fn new(from: PathBuf, to: PathBuf) -> Self {
        Self {
            from,
            to,
            backup: None,
        }
    }

    fn carry_out(&self, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
        let folders = self.to.ancestors().skip(1);
        let missing: Vec<&Path> = folders.take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            new_folders.push(folder.to_owned());
        }
        // Unlike a rename, a link spares a file that was saved a moment ago. Not every disk has links.
        if self.backup.is_none() {
            match fs::hard_link(&self.from, &self.to) {
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {}
                result => return result,
            }
        }
        patiently(|| fs::rename(&self.from, &self.to))
    }

    fn take_back(&self) -> io::Result<()> {
        match &self.backup {
            Some(backup) => fs::rename(backup, &self.to),
            None => fs::remove_file(&self.to),
        }
    }
}

/// A broken link counts too.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_same(staged: &Path, own: &Path) -> bool {
    own.is_file() && clean::same(staged, own).unwrap_or(false)
}

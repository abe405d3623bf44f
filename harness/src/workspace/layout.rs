//! Where a workspace keeps its problems and solutions. Everything else asks here.
//!
//! ```text
//! cases/<id>/                       a problem's cases, settings and programs
//! solutions/src/bin/<id>.rs         a Rust solution, which needs no folder of cases to be listed
//! solutions/src/bin/<id>/main.rs    the same, in several files
//! solutions/**/<id>.<extension>     a solution in any language, if cases/<id> exists or the id is boj_<number>
//! ```
//!
//! Solutions that lie anywhere else are found by `survey`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::errors::WorkspaceError;
use super::languages::{Catalog, Family, Language};
use super::{Material, cases, naming};
use crate::model::{ByteSize, Result};
use crate::text::document::{decode, read_bounded};
use crate::text::names::{Root, composed};

/// A problem whose files were found, and not yet read.
#[derive(Clone, Debug)]
pub struct Listed {
    pub id: String,
    /// Where its cases are, or would be.
    pub folder: PathBuf,
    pub solutions: Vec<PathBuf>,
    /// What lies beside its solutions, sorted.
    pub materials: Vec<Material>,
    /// As the name of a solution or of its folder has it. It may be empty.
    pub title: String,
    /// Whether a solution of it was found outside this layout.
    pub is_surveyed: bool,
}

/// How the `problem.toml` that an import writes starts.
pub const IMPORTED: &str = "# Imported";

impl Listed {
    pub fn new(id: String, folder: PathBuf) -> Self {
        Self {
            id,
            folder,
            solutions: Vec::new(),
            materials: Vec::new(),
            title: String::new(),
            is_surveyed: false,
        }
    }

    /// Whether archives and READMEs stand behind its folder. What `new` copied there is the user's to prune.
    pub fn borrows(&self) -> bool {
        let was_copied = || {
            let settings = read_bounded(&self.folder.join("problem.toml"), ByteSize::mb(1));
            settings.is_ok_and(|bytes| decode(&bytes).starts_with(IMPORTED))
        };
        self.is_surveyed || self.id.starts_with("boj_") && !was_copied()
    }
}

pub struct Layout {
    /// Holds a folder for each problem.
    pub cases: PathBuf,
    pub solutions: PathBuf,
}

/// What a source file's path says that it is.
enum Source {
    /// A binary of the Cargo package, which is always a solution.
    Binary { id: String },
    /// A solution if there is such a problem, and otherwise a helper.
    Loose { id: String },
    /// A module of a binary.
    Module,
}

/// Archives may have the cases of such a problem, so it needs no folder.
fn is_baekjoon_id(id: &str) -> bool {
    id.strip_prefix("boj_")
        .is_some_and(|number| number.parse::<u32>().is_ok())
}

impl Layout {
    pub fn standard(root: &Root) -> Self {
        Self {
            cases: root.0.join("cases"),
            solutions: root.0.join("solutions"),
        }
    }

    pub(super) fn problem_folder(&self, id: &str) -> PathBuf {
        self.cases.join(id)
    }

    pub(super) fn new_solution(&self, id: &str, language: &Language, extension: &str) -> PathBuf {
        let folder = match language.family {
            Some(Family::Rust) => self.binaries(),
            _ => self.solutions.clone(),
        };
        folder.join(format!("{id}.{extension}"))
    }

    pub(super) fn manifest(&self) -> PathBuf {
        self.solutions.join("Cargo.toml")
    }

    /// Every problem with its solutions, by its id.
    pub(super) fn problems(
        &self,
        catalog: &Catalog,
        root: &Root,
    ) -> Result<BTreeMap<String, Listed>> {
        let mut problems = self.problems_with_a_folder(root)?;
        for file in self.source_files(catalog, root)? {
            let id = match self.classify(&file) {
                Source::Binary { id } => id,
                Source::Loose { id } if problems.contains_key(&id) || is_baekjoon_id(&id) => id,
                Source::Loose { .. } | Source::Module => continue,
            };
            let listed = problems
                .entry(id.clone())
                .or_insert_with(|| Listed::new(id.clone(), self.problem_folder(&id)));
            listed.solutions.push(file);
        }
        Ok(problems)
    }

    fn binaries(&self) -> PathBuf {
        self.solutions.join("src").join("bin")
    }

    fn problems_with_a_folder(&self, root: &Root) -> Result<BTreeMap<String, Listed>> {
        let mut problems = BTreeMap::new();
        for entry in self.cases.read_dir().into_iter().flatten().flatten() {
            let (id, folder) = (composed(entry.file_name()), entry.path());
            // The entry's own type costs no system call, but it does not follow a link.
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir())
                || folder.is_dir()
                || cases::is_lost_folder(&folder);
            if naming::is_litter(&id) || !is_folder {
                continue;
            }
            let listed = Listed::new(id.clone(), folder);
            if let Some(twin) = problems.insert(id, listed) {
                let folder = root.name(&twin.folder);
                return Err(WorkspaceError::TwoUnicodeForms { folder }.into());
            }
        }
        Ok(problems)
    }

    /// The files in a known language, without the library and what package managers keep.
    fn source_files(&self, catalog: &Catalog, root: &Root) -> Result<Vec<PathBuf>> {
        if !self.solutions.is_dir() {
            return Ok(Vec::new());
        }
        let skip = |path: &Path| {
            let is_library = path.parent() == Some(Path::new("src")) && !path.ends_with("bin");
            is_library || path == Path::new("target") || path.ends_with("node_modules")
        };
        let mut files = cases::walk(&self.solutions, root, skip)?;
        files.retain(|file| catalog.name_for(file, &[]).is_some());
        files.sort();
        Ok(files)
    }

    fn classify(&self, file: &Path) -> Source {
        let id = composed(file.file_stem().unwrap_or_default());
        let Ok(inside) = file.strip_prefix(self.binaries()) else {
            return Source::Loose { id };
        };
        match inside.iter().collect::<Vec<_>>()[..] {
            [_] => Source::Binary { id },
            [folder, name] if name == "main.rs" => Source::Binary {
                id: composed(folder),
            },
            _ if file.extension().is_some_and(|extension| extension == "rs") => Source::Module,
            _ => Source::Loose { id },
        }
    }
}

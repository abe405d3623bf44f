//! What is on disk: the root, its configuration, and the problems, solutions and cases below it.
//! Nothing is registered anywhere. A problem exists because its files do.

mod accepted;
pub mod cases;
pub mod clues;
mod collection;
pub mod config;
mod description;
pub mod errors;
mod functions;
mod identify;
mod index;
pub mod languages;
mod layer;
mod layout;
pub mod many_answers;
pub mod naming;
mod problem;
mod settings;
pub mod sites;
mod survey;
#[cfg(test)]
mod tests;
mod toml_syntax;
mod toml_tree;
pub mod values;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::model::{Context, Result};
use crate::store::{self, Shelf, Store};
use crate::text::names::Root;
pub use crate::text::names::absolute;
use config::{Config, Layer};
pub use description::Description;
use errors::WorkspaceError;
pub use identify::{Identified, Identity, Material, Surroundings, is_readme};
pub use index::Index;
pub use languages::Language;
pub use layout::{IMPORTED, Layout, Listed};
pub use problem::{Attempt, Problem, Role};
pub use settings::Settings;
pub use survey::{PassedOver, Survey};
pub use values::Protocol;

pub const CONFIG_FILE: &str = "judge.toml";

pub struct Workspace {
    /// The folder of `judge.toml`, or the current one where there is none.
    pub root: Root,
    pub exists: bool,
    pub config: Config,
    pub layout: Layout,
    pub store: Store,
    /// The archives, once one was searched for accepted solutions.
    collections: OnceLock<Vec<collection::Collection>>,
}

impl Workspace {
    /// The nearest workspace upward, or the built-in defaults outside one.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().context(WorkspaceError::CurrentFolderGone)?;
        let marked = here
            .ancestors()
            .find(|folder| folder.join(CONFIG_FILE).symlink_metadata().is_ok());
        Self::at(marked.unwrap_or(&here))
    }

    /// The workspace whose root this folder is, or would be.
    pub fn at(folder: &Path) -> Result<Self> {
        let file = folder.join(CONFIG_FILE);
        let exists = file.symlink_metadata().is_ok();
        let config = if exists {
            Config::read(&file)?
        } else {
            Config::built_in()?
        };
        let root = Root(folder.to_owned());
        let state = if exists {
            folder.join("target").join("harness")
        } else {
            store::users_folder()
        };
        Ok(Self {
            store: Store::at(state),
            collections: OnceLock::new(),
            exists,
            layout: Layout::standard(&root),
            root,
            config,
        })
    }

    pub fn require(&self) -> Result<()> {
        if !self.exists {
            return Err(WorkspaceError::NoWorkspace.into());
        }
        Ok(())
    }

    /// Where a problem's cases are, or would be.
    pub fn problem_folder(&self, id: &str) -> PathBuf {
        self.layout.problem_folder(id)
    }

    /// Where what the archives and READMEs have of a problem is kept, once it was needed.
    pub fn borrowed_folder(&self, id: &str) -> PathBuf {
        self.store.shelf(Shelf::Problems).join(id)
    }

    /// The folders that `solutions` in `judge.toml` names.
    pub fn solution_folders(&self) -> Vec<PathBuf> {
        let folders = self.config.solutions.iter();
        folders.map(|it| absolute(&self.path(it))).collect()
    }

    /// Where a solution that does not exist yet belongs. The extension has no dot.
    pub fn new_solution_path(&self, id: &str, language: &Language, extension: &str) -> PathBuf {
        self.layout.new_solution(id, language, extension)
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.0.join(relative)
    }

    /// Where builds, scratch folders and all else that can be made again are kept.
    pub fn state(&self) -> PathBuf {
        self.store.folder().to_owned()
    }

    /// The Cargo package whose library and dependencies Rust solutions may use.
    pub fn manifest(&self) -> Option<PathBuf> {
        Some(self.layout.manifest()).filter(|manifest| self.exists && manifest.is_file())
    }

    /// Reads the problem in `folder`, with every layer of settings applied in order.
    pub fn problem(&self, id: &str, folder: &Path, flags: &Layer) -> Result<Problem> {
        self.problem_of(id, folder, None, None, flags)
    }

    /// The same with what it has borrowed so far. A folder of `cases` may have a `problem.toml` too.
    pub fn listed_problem(
        &self,
        listed: &Listed,
        cases: Option<&Path>,
        flags: &Layer,
    ) -> Result<Problem> {
        let borrowed = Some(self.borrowed_folder(&listed.id))
            .filter(|folder| folder.is_dir() && listed.borrows());
        self.problem_of(&listed.id, &listed.folder, borrowed, cases, flags)
    }

    fn problem_of(
        &self,
        id: &str,
        folder: &Path,
        borrowed: Option<PathBuf>,
        cases: Option<&Path>,
        flags: &Layer,
    ) -> Result<Problem> {
        let mut settings = Settings::default();
        settings.apply(&self.config.defaults);
        if sites::Site::of_id(id) == Some(sites::Site::Swea) {
            settings.judge = "swea".into();
        }
        let mut folders: Vec<&Path> = borrowed.as_deref().into_iter().chain([folder]).collect();
        if let Some(cases) = cases
            && cases != folder
        {
            folders.push(cases);
        }
        for folder in folders {
            let file = folder.join("problem.toml");
            if file.symlink_metadata().is_ok() {
                settings.apply(&self.config.read_layer(&file, self.root.name(&file))?);
            }
        }
        if let Some(overrides) = self.config.overrides(id) {
            settings.apply(overrides);
        }
        settings.apply(flags);
        settings.customs = self.config.catalog.customs(&settings.judge);
        settings.usual_compare = self.config.catalog.comparison(&settings.judge);
        Ok(Problem {
            id: id.to_owned(),
            folder: folder.to_owned(),
            borrowed,
            settings,
        })
    }

    /// The language of a source file. `preferred` decides among those that share its extension.
    pub fn language(
        &self,
        source: &Path,
        settings: &Settings,
        preferred: &[String],
    ) -> Result<Language> {
        let catalog = &self.config.catalog;
        let name = catalog.name_for(source, preferred).with_context(|| {
            WorkspaceError::UnknownExtension {
                file: self.root.name(source),
                known: catalog
                    .extensions()
                    .into_iter()
                    .map(str::to_owned)
                    .collect(),
            }
        })?;
        catalog.language(name, &settings.judge)
    }
}

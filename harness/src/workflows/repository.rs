//! What the workflows make of a repository that keeps its solutions in its own way.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::events::Reporter;
use crate::events::overview::Inventory;
use crate::import::archives::Shelves;
use crate::workspace::{Index, Listed, Material, PassedOver, Workspace};

/// With more folders than this, `judge.toml` names the root.
const MOST_FOLDERS: usize = 8;

#[derive(Clone, Debug)]
pub enum RepositoryMessage {
    UnknownProblem {
        file: String,
    },
    UnclearProblem {
        file: String,
        ids: Vec<String>,
    },
    /// Neither the archives nor the README have any.
    NoExamples {
        id: String,
        can_hunt: bool,
    },
    NothingToImport {
        id: String,
        has_archives: bool,
    },
    /// `init` changes no file, so these lines are for the user to add.
    ConfigLacks {
        lines: Vec<String>,
    },
    PassedOver {
        /// The most frequent first.
        extensions: Vec<ExtensionCount>,
        nameless: usize,
        first_nameless: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub struct ExtensionCount {
    pub extension: String,
    pub files: usize,
}

impl Inventory {
    pub(super) fn in_index(index: &Index, workspace: &Workspace) -> Self {
        let shelves = Shelves::of(workspace);
        let solved = || index.problems.iter().filter(|it| !it.solutions.is_empty());
        let is_archived = |listed: &&Listed| {
            shelves.has(&listed.id) || !workspace.accepted(&listed.id, "").is_empty()
        };
        let single = || solved().filter(|it| it.solutions.len() == 1);
        let example = single().find(is_archived).or(single().next());
        let has_archives = !workspace.config.archives.is_empty();
        Self {
            solutions: solved().map(|it| it.solutions.len()).sum(),
            problems: solved().count(),
            archived: has_archives.then(|| solved().filter(is_archived).count()),
            example: example.map(|it| it.id.clone()),
        }
    }
}

/// Whether there are solutions outside the standard layout. Nameless files in a Cargo project are just its code.
pub(super) fn has_own_ways(index: &Index, workspace: &Workspace) -> bool {
    let PassedOver {
        other_languages,
        nameless,
    } = &index.passed_over;
    let is_outside = |file: &PathBuf| !file.starts_with(&workspace.layout.solutions);
    index.problems.iter().any(|listed| listed.is_surveyed)
        || !workspace.path("Cargo.toml").exists()
            && nameless.iter().chain(other_languages).any(is_outside)
}

/// The value of `solutions` that finds these solutions again, and those that will be put beside them.
pub(super) fn folders_to_list(index: &Index, root: &Path) -> Vec<PathBuf> {
    let whole = vec![PathBuf::from(".")];
    let mut folders = BTreeSet::new();
    for listed in index.problems.iter().filter(|listed| listed.is_surveyed) {
        let is_at_the_top = |material: &Material| match material {
            Material::Folder(folder) => folder.parent() == Some(root),
            Material::Readme(file) => file.ancestors().nth(2) == Some(root),
            Material::TestSuite(file) => file.ancestors().nth(3) == Some(root),
        };
        if listed.materials.iter().any(is_at_the_top) {
            return whole;
        }
        for file in &listed.solutions {
            let folder = file.parent().and_then(|it| it.strip_prefix(root).ok());
            match folder.and_then(|folder| folder.iter().next()) {
                Some(top) => folders.insert(PathBuf::from(top)),
                None => return whole,
            };
        }
    }
    // So that they are still counted.
    for file in &index.passed_over.other_languages {
        let folder = file.parent().and_then(|it| it.strip_prefix(root).ok());
        folders.extend(folder.and_then(|it| it.iter().next()).map(PathBuf::from));
    }
    // After `week3` or `1000-1999` comes another.
    let is_numbered = |it: &PathBuf| {
        it.to_string_lossy()
            .contains(|it: char| it.is_ascii_digit())
    };
    if folders.len() > MOST_FOLDERS || folders.iter().any(is_numbered) {
        return whole;
    }
    folders.into_iter().collect()
}

/// Counts the files that cannot be judged, in one line.
pub(super) fn tell_of(passed_over: &PassedOver, workspace: &Workspace, reporter: &dyn Reporter) {
    let mut extensions: Vec<ExtensionCount> = Vec::new();
    for file in &passed_over.other_languages {
        let extension = file.extension().unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        match extensions.iter_mut().find(|it| it.extension == extension) {
            Some(count) => count.files += 1,
            None => extensions.push(ExtensionCount {
                extension,
                files: 1,
            }),
        }
    }
    extensions.sort_by_key(|it| std::cmp::Reverse(it.files));
    let nameless = &passed_over.nameless;
    if !extensions.is_empty() || !nameless.is_empty() {
        let message = RepositoryMessage::PassedOver {
            extensions,
            nameless: nameless.len(),
            first_nameless: nameless.first().map(|file| workspace.root.name(file)),
        };
        reporter.note(message.into());
    }
}

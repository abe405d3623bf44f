//! Looking through a repository for solutions, wherever their author put them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::errors::CaseFault;
use super::identify::{Identified, Identity, Slug, Surroundings, is_readme};
use super::{CONFIG_FILE, Workspace, absolute, naming};
use crate::model::Result;
use crate::text::names::composed;

const DEEPEST: usize = 32;
const MOST_ENTRIES: usize = 500_000;
/// What tools keep, and other people wrote.
const TOOL_FOLDERS: [&str; 6] = [
    "target",
    "node_modules",
    "venv",
    "site-packages",
    "CMakeFiles",
    "vendor",
];
/// Languages that judges take and that have no built-in definition.
#[rustfmt::skip]
const OTHER_EXTENSIONS: [&str; 24] = [
    "sql", "cs", "swift", "rb", "ts", "php", "scala", "hs", "lua", "pl", "r", "d", "dart", "ml", "fs", "vb", "pas",
    "ex", "erl", "rkt", "gs", "aheui", "bf", "ada",
];
/// The first words of what lies in a problem's folder and does not solve it.
#[rustfmt::skip]
const HELPERS: [&str; 16] = [
    "gen", "generator", "generate", "brute", "naive", "checker", "validator", "interactor", "stress", "test", "tests",
    "init", "lib", "mod", "build", "template",
];

#[derive(Default)]
pub struct Survey {
    pub solutions: Vec<Located>,
    pub passed_over: PassedOver,
}

pub struct Located {
    pub file: PathBuf,
    pub problem: Identified,
}

/// The files that look like solutions and cannot be judged.
#[derive(Clone, Debug, Default)]
pub struct PassedOver {
    /// In a language that is not defined, such as SQL.
    pub other_languages: Vec<PathBuf>,
    /// Their problem is not known, or not clear.
    pub nameless: Vec<PathBuf>,
}

struct Walk<'a> {
    workspace: &'a Workspace,
    /// The workspace's own folders, and the archives.
    skipped: Vec<PathBuf>,
    entries: usize,
    survey: Survey,
}

impl Survey {
    /// Links to folders are not followed, so that no file is met twice.
    pub fn of(folders: &[PathBuf], workspace: &Workspace) -> Result<Self> {
        // An archive may lie around the workspace, whose own solutions nobody has accepted yet.
        let mut clones = vec![workspace.root.0.clone()];
        for archive in &workspace.config.archives {
            clones.push(absolute(&workspace.path(archive)));
        }
        let mut skipped = vec![workspace.layout.cases.clone(), workspace.path("templates")];
        skipped.extend_from_slice(&clones);
        let mut walk = Walk {
            workspace,
            skipped,
            entries: 0,
            survey: Self::default(),
        };
        for (at, folder) in folders.iter().enumerate() {
            let holds_it = |other: &PathBuf| folder != other && folder.starts_with(other);
            if folders.iter().any(holds_it) || folders[..at].contains(folder) {
                continue;
            }
            let outer = match folder.parent() {
                // Where a workspace or an archive was cloned to says nothing about it.
                Some(parent) if !clones.contains(folder) => {
                    Surroundings::of(parent, &workspace.root.0)
                }
                _ => Surroundings::default(),
            };
            walk.folder(folder, &outer, 0)?;
        }
        walk.survey.part_namesakes();
        Ok(walk.survey)
    }

    /// Problems of LeetCode that share a number, and not a slug, must not be judged on each other's examples.
    /// One whose folder and heading agree keeps the number. The others take their other number, or else their slug.
    fn part_namesakes(&mut self) {
        let mut claims: HashMap<String, Vec<Slug>> = HashMap::new();
        for Located { problem, .. } in &self.solutions {
            if let Some(slug) = &problem.slug {
                claims
                    .entry(problem.id.clone())
                    .or_default()
                    .push(slug.clone());
            }
        }
        let all = || claims.values().flatten();
        for Located { problem, .. } in &mut self.solutions {
            let Some(slug) = &problem.slug else { continue };
            let is_rival = |other: &&Slug| other.text != slug.text;
            let gives_way = |other: &Slug| slug.other_id.is_none() && other.other_id.is_some();
            if claims[&problem.id].iter().filter(is_rival).all(gives_way) {
                continue;
            }
            let is_free = |id: &String| {
                !claims.contains_key(id)
                    && all()
                        .filter(is_rival)
                        .all(|it| it.other_id != slug.other_id)
            };
            let by_slug = format!("leetcode_{}", slug.text.replace('-', "_"));
            problem.id = slug.other_id.clone().filter(is_free).unwrap_or(by_slug);
        }
    }
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path, outer: &Surroundings, depth: usize) -> Result<()> {
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            self.entries += 1;
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.file_name());
            } else {
                files.push(entry.file_name());
            }
        }
        if self.entries > MOST_ENTRIES {
            let (folder, most) = (self.workspace.root.0.display().to_string(), MOST_ENTRIES);
            return Err(CaseFault::TooManyFiles { folder, most }.into());
        }
        let is_another_workspace = depth > 0 && files.iter().any(|name| name == CONFIG_FILE);
        if is_another_workspace || depth > DEEPEST {
            return Ok(());
        }
        files.sort();
        folders.sort();
        let readme = files.iter().find(|name| is_readme(name.as_ref()));
        let surroundings = outer.enter(folder, readme.map(|name| folder.join(name)).as_deref());
        for name in files {
            self.file(folder, name.as_ref(), &surroundings);
        }
        for name in folders {
            let (path, name) = (folder.join(&name), name.to_string_lossy());
            let is_skipped = |it: &PathBuf| it.as_os_str() == path.as_os_str();
            // A title may end in a tilde, as an editor's backup of a file does.
            if !naming::is_litter(name.trim_end_matches('~'))
                && !TOOL_FOLDERS.contains(&name.as_ref())
                && !self.skipped.iter().any(is_skipped)
            {
                self.folder(&path, &surroundings, depth + 1)?;
            }
        }
        Ok(())
    }

    fn file(&mut self, folder: &Path, name: &Path, surroundings: &Surroundings) {
        let spelled = name.to_string_lossy();
        let Some((stem, extension)) = spelled.rsplit_once('.') else {
            return;
        };
        // Most files are these, and they are the quickest to rule out.
        let is_case = stem.starts_with("input") || stem.starts_with("output");
        let is_untitled = stem.is_empty() && surroundings.is_of_a_problem();
        let is_litter = naming::is_litter(&spelled) && !is_untitled;
        if extension == "md" || extension == "txt" && is_case || is_litter {
            return;
        }
        let (file, passed_over) = (folder.join(name), &mut self.survey.passed_over);
        if self.workspace.config.catalog.name_for(name, &[]).is_none() {
            // BaekjoonHub saves a language that it does not know as text.
            let is_titled = ["txt", "undefined"].contains(&extension)
                && surroundings.is_of_a_problem()
                && surroundings.has_title(&composed(stem));
            if is_titled || OTHER_EXTENSIONS.contains(&extension.to_lowercase().as_str()) {
                passed_over.other_languages.push(file);
            }
            return;
        }
        match surroundings.identify(&file) {
            Identity::Known(problem) => {
                let is_helper = problem.is_by_folder
                    && is_helper(&file, stem)
                    && !surroundings.has_title(&composed(stem));
                if !is_helper {
                    self.survey.solutions.push(Located { file, problem });
                }
            }
            Identity::Unknown if is_helper(&file, stem) => {}
            Identity::Unknown | Identity::Unclear(_) => passed_over.nameless.push(file),
        }
    }
}

fn is_helper(file: &Path, stem: &str) -> bool {
    let mut words = stem.split(|it: char| !it.is_alphabetic());
    let first = words.find(|word| !word.is_empty()).unwrap_or_default();
    let is_rust_module = file.extension().is_some_and(|it| it == "rs")
        && stem != "main"
        && file.with_file_name("main.rs").exists();
    is_rust_module || HELPERS.iter().any(|it| it.eq_ignore_ascii_case(first))
}

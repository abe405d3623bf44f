//! `init`: make a folder a workspace, without touching a file that is there.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::repository::{self, RepositoryMessage};
use super::{WorkflowError, WorkflowWarning};
use crate::disk;
use crate::events::overview::{InitialFile, Initialisation, Inventory};
use crate::events::{Event, Reporter, Status};
use crate::model::{Context, FileError, Result};
use crate::process;
use crate::text::document::decode;
use crate::text::names::slashed;
use crate::workspace::{CONFIG_FILE, Index, Survey, Workspace, absolute};

const HEAD: &str =
    "# This file marks the root of the workspace. Later wins: [defaults], a problem's own
# cases/<id>/problem.toml, [problems.<id>], flags.

# Local clones that limits, cases and programs come from.
";
const DEFAULTS: &str = r#"
[defaults]
judge = "baekjoon"
time_limit = "2s"
memory_limit = "256MB"
"#;
const ROOT_MANIFEST: &str = "[workspace]\nmembers = [\"solutions\"]\nresolver = \"2\"\n";
const MANIFEST: &str = r#"[package]
name = "solutions"
version = "0.1.0"
# The edition that Baekjoon compiles with.
edition = "2021"
publish = false
"#;
const LIBRARY: [(&str, &str); 4] = [
    (
        "solutions/src/lib.rs",
        include_str!("../../templates/library/lib.rs"),
    ),
    (
        "solutions/src/grid.rs",
        include_str!("../../templates/library/grid.rs"),
    ),
    (
        "solutions/src/io.rs",
        include_str!("../../templates/library/io.rs"),
    ),
    (
        "solutions/src/modular.rs",
        include_str!("../../templates/library/modular.rs"),
    ),
];

pub struct Options {
    pub folder: Option<PathBuf>,
    pub archives: Vec<PathBuf>,
}

pub fn init(options: &Options, reporter: &dyn Reporter) -> Result<Status> {
    let folder = options.folder.as_deref();
    let root = absolute(folder.unwrap_or(Path::new(".")));
    let archives = archives_from(&root, &options.archives)?;
    let mut workspace = Workspace::at(&root)?;
    let mut new_archives = archives.clone();
    new_archives.retain(|archive| !workspace.config.archives.contains(archive));
    workspace.config.archives.extend(new_archives.clone());
    let survey = Survey::of(std::slice::from_ref(&root), &workspace)?;
    let index = Index::with(survey, &workspace)?;
    let solutions = repository::folders_to_list(&index, &root);

    let mut files = vec![
        (CONFIG_FILE, config(&archives, &solutions)),
        (".gitignore", "/target\n".into()),
    ];
    // A Cargo workspace would be of no use to the solutions that are there, and would break their packages.
    let is_repository = repository::has_own_ways(&index, &workspace);
    if !is_repository {
        files.extend(cargo_project(&root));
    }
    let report = Initialisation {
        folder: folder.map(|it| it.display().to_string()),
        files: create_all(&root, files)?,
        found: is_repository.then(|| Inventory::in_index(&index, &workspace)),
    };
    if is_repository {
        // The user's own .gitignore stays as it is. Without this one, builds only show up as untracked.
        let _ = disk::create(&root.join("target/.gitignore"), b"*\n");
    } else {
        fs::create_dir_all(&workspace.layout.cases).with_context(|| {
            FileError::CannotCreate(workspace.layout.cases.display().to_string())
        })?;
    }
    reporter.report(Event::Initialised(&report));
    if is_repository {
        repository::tell_of(&index.passed_over, &workspace, reporter);
    }
    if !options.archives.is_empty() && !process::can_confine() {
        reporter.warn(WorkflowWarning::CannotConfine.into());
    }
    if workspace.exists {
        let mut lines = Vec::new();
        if !new_archives.is_empty() {
            lines.push(line("archives", &workspace.config.archives));
        }
        if workspace.config.solutions.is_empty() && !solutions.is_empty() {
            lines.push(line("solutions", &solutions));
        }
        if !lines.is_empty() {
            reporter.warn(RepositoryMessage::ConfigLacks { lines }.into());
        }
    }
    Ok(Status::Passed)
}

/// The archives as `judge.toml` names them, which is from the root.
fn archives_from(root: &Path, typed: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_here = absolute(Path::new(".")) == root;
    let mut archives = Vec::new();
    for archive in typed {
        if !archive.is_dir() {
            return Err(WorkflowError::NoSuchFolder(archive.display().to_string()).into());
        }
        let whole = absolute(archive);
        archives.push(match root.parent().map(|it| whole.strip_prefix(it)) {
            _ if is_here => archive.components().collect(),
            Some(Ok(beside)) => Path::new("..").join(beside),
            _ => whole,
        });
    }
    Ok(archives)
}

fn config(archives: &[PathBuf], solutions: &[PathBuf]) -> String {
    let mut text = HEAD.to_owned();
    if archives.is_empty() {
        text += "# archives = [\"../testcase-ac\"]\n";
    } else {
        text += &format!("{}\n", line("archives", archives));
    }
    if !solutions.is_empty() {
        text += "\n# The folders to find solutions in, besides solutions/.\n";
        text += &format!("{}\n", line("solutions", solutions));
    }
    text + DEFAULTS
}

fn line(key: &str, paths: &[PathBuf]) -> String {
    // A JSON string is a TOML string, but for this one character.
    let quoted = |path: &PathBuf| {
        Value::from(slashed(path))
            .to_string()
            .replace('\x7f', "\\u007f")
    };
    let paths: Vec<String> = paths.iter().map(quoted).collect();
    format!("{key} = [{}]", paths.join(", "))
}

/// The files of the `solutions` package. One that is there is the user's, and gets no library of ours.
fn cargo_project(root: &Path) -> Vec<(&'static str, String)> {
    let has = |name: &str| root.join(name).symlink_metadata().is_ok();
    if has("solutions/Cargo.toml") {
        return Vec::new();
    }
    let mut manifest = MANIFEST.to_owned();
    if has("Cargo.toml") && !lists_solutions(&root.join("Cargo.toml")) {
        manifest += "\n# This package is no part of the Cargo project around it.\n[workspace]\n";
    }
    let mut files = vec![
        ("Cargo.toml", ROOT_MANIFEST.into()),
        ("solutions/Cargo.toml", manifest),
    ];
    if !has(LIBRARY[0].0) {
        files.extend(LIBRARY.map(|(name, text)| (name, text.into())));
    }
    files
}

/// Makes all the files that are missing, or none: a second try would take those of the first for the user's.
fn create_all(root: &Path, files: Vec<(&'static str, String)>) -> Result<Vec<InitialFile>> {
    let mut done: Vec<InitialFile> = Vec::new();
    for (name, text) in files {
        let path = root.join(name);
        let is_new = path.symlink_metadata().is_err();
        if is_new && let Err(error) = disk::create(&path, text.as_bytes()) {
            for file in done.iter().filter(|file| file.is_new) {
                let _ = fs::remove_file(root.join(file.name));
            }
            return Err(error).context(FileError::CannotWrite(path.display().to_string()));
        }
        done.push(InitialFile { name, is_new });
    }
    Ok(done)
}

/// Whether a Cargo workspace counts `solutions` among its members.
fn lists_solutions(manifest: &Path) -> bool {
    let table = fs::read(manifest)
        .ok()
        .and_then(|bytes| decode(&bytes).parse::<toml::Table>().ok())
        .unwrap_or_default();
    let members = table
        .get("workspace")
        .and_then(|workspace| workspace.get("members")?.as_array());
    let mut names = members
        .into_iter()
        .flatten()
        .filter_map(toml::Value::as_str);
    names.any(|name| {
        matches!(
            name.trim_start_matches("./").trim_end_matches('/'),
            "solutions" | "*"
        )
    })
}

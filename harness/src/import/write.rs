//! Putting a package into `cases/`, whole or not at all, and never over a file of the user's.
//!
//! The package is first written to a hidden folder, where the judge's own readers must accept it. A new problem
//! then takes one rename. One that exists gets the files that it lacks from `merge`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use harness_system::patiently;

use super::content::Content;
use super::errors::WriteError;
use super::limits::{LARGEST_IMPORT, MOST_FILES};
use super::merge::{Merge, Staged};
use super::notes::Kept;
use super::package::{Package, SETTINGS_FILE};
use super::{ids, settings_file};
use crate::model::{Context, FileError, Result};
use crate::process::Cancel;
use crate::process::scratch::Scratch;
use crate::text::names::{Root, slashed};
use crate::workspace::config::Layer;
use crate::workspace::sites::Site;
use crate::workspace::{Role, Workspace, cases};

/// What became of a package.
pub struct Imported {
    pub id: String,
    pub package: Package,
    /// How many files were written.
    pub written: usize,
    pub kept: Vec<Kept>,
}

struct Destination {
    id: String,
    /// Whether a problem that has this id is sure to be the same one.
    is_sure: bool,
}

/// Without `id`, the package's own is used.
pub fn write(
    mut package: Package,
    id: Option<&str>,
    workspace: &Workspace,
    cancel: &Cancel,
) -> Result<Imported> {
    let destination = match id {
        Some(id) => Destination {
            id: id.into(),
            is_sure: true,
        },
        None => own_destination(&package, workspace)?,
    };
    let cases = &workspace.layout.cases;
    let is_new = !workspace.problem_folder(&destination.id).exists();
    // Mere cases say nothing about the judge of a problem that is here already.
    let describes =
        !package.settings.is_empty() || is_new && !package.files.contains_key(SETTINGS_FILE);
    if describes && Site::of_id(&destination.id) == Some(Site::Swea) {
        package.set_text("judge", "swea");
    }
    if describes && !package.is_baekjoon && !destination.id.starts_with("boj_") {
        package.set_text("judge", "plain");
    }
    let had_cases = cases.exists();
    let hidden = cases.join(".importing");
    // Another import may remove the hidden folder just as this one enters it.
    let scratch = Scratch::new(&hidden).or_else(|_| Scratch::new(&hidden));
    let result =
        scratch.and_then(|scratch| place(package, destination, &scratch, workspace, cancel));
    let _ = fs::remove_dir(&hidden);
    if !had_cases {
        let _ = fs::remove_dir(cases);
    }
    result
}

/// Two problems of different contests may both be called `a`. The later one gets its title added.
fn own_destination(package: &Package, workspace: &Workspace) -> Result<Destination> {
    let id = package.id.clone().context(WriteError::NoId)?;
    if id.strip_prefix("boj_").and_then(ids::number).is_some() {
        return Ok(Destination { id, is_sure: true });
    }
    let path = workspace.problem_folder(&id).join(SETTINGS_FILE);
    let present = workspace.config.read_layer(&path, String::new()).ok();
    let title = package
        .setting("title")
        .and_then(|title| serde_json::from_str::<String>(title).ok());
    Ok(match (title, present.and_then(|layer| layer.title)) {
        (Some(title), Some(known)) if title == known => Destination { id, is_sure: true },
        (Some(title), Some(_)) => {
            let start: String = id.chars().take(40).collect();
            let id = ids::slug(&format!("{start} {title}")).unwrap_or(id);
            Destination { id, is_sure: false }
        }
        _ => Destination { id, is_sure: false },
    })
}

fn place(
    package: Package,
    Destination { id, is_sure }: Destination,
    scratch: &Scratch,
    workspace: &Workspace,
    cancel: &Cancel,
) -> Result<Imported> {
    let hidden = scratch.folder()?;
    let staged = stage_checked(&package, &hidden, workspace, cancel)?;
    cancel.check()?;
    let folder = workspace.problem_folder(&id);
    if folder.symlink_metadata().is_err() {
        patiently(|| fs::rename(&hidden, &folder))
            .with_context(|| FileError::CannotCreate(format!("cases/{id}")))?;
        return Ok(Imported {
            id,
            package,
            written: staged.files,
            kept: Vec::new(),
        });
    }
    let merge = Merge::plan(&package, &staged, &folder, workspace)?;
    if !is_sure && merge.may_mix_two_problems() {
        return Err(WriteError::MayBeAnother { id }.into());
    }
    let written = merge.carry_out()?;
    Ok(Imported {
        id,
        package,
        written,
        kept: merge.kept,
    })
}

/// Writes a package to an empty folder, and sees that the judge's own readers accept it.
pub(super) fn stage_checked(
    package: &Package,
    hidden: &Path,
    workspace: &Workspace,
    cancel: &Cancel,
) -> Result<Staged> {
    let files = stage(package, hidden, cancel)?;
    let staged = load(hidden, files, workspace).map_err(|reason| WriteError::Unreadable {
        reason,
        hidden_folder: workspace.root.name(hidden) + "/",
    })?;
    if staged.cases.len() < package.cases.len() {
        return Err(WriteError::UnusableCaseNames.into());
    }
    Ok(staged)
}

/// Returns the number of files.
fn stage(package: &Package, hidden: &Path, cancel: &Cancel) -> Result<usize> {
    let settings = Content::Bytes(settings_file::render(&package.settings).into());
    let mut files: Vec<(PathBuf, &Content)> = Vec::new();
    for (path, content) in &package.files {
        files.push((ids::portable_path(path), content));
    }
    if !package.settings.is_empty() {
        files.push((SETTINGS_FILE.into(), &settings));
    }
    for case in &package.cases {
        files.push((
            ids::portable_path(&format!("{}.in", case.name)),
            &case.input,
        ));
        if let Some(answer) = &case.answer {
            files.push((ids::portable_path(&format!("{}.out", case.name)), answer));
        }
    }
    if files.len() > MOST_FILES {
        return Err(WriteError::TooManyFiles { limit: MOST_FILES }.into());
    }
    let sizes = files.iter().map(|(_, content)| content.size());
    if sizes.fold(0, u64::saturating_add) > LARGEST_IMPORT.0 {
        return Err(FileError::TooLarge {
            limit: LARGEST_IMPORT,
        }
        .into());
    }
    for (path, content) in &files {
        cancel.check()?;
        copy(content, &hidden.join(path)).with_context(|| WriteError::CannotCopy(slashed(path)))?;
    }
    Ok(files.len())
}

fn copy(content: &Content, to: &Path) -> Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    // The byte after the last is asked for, because only then does a zip check an empty file.
    let source = content.open()?.take(content.size() + 1);
    io::copy(
        &mut io::BufReader::with_capacity(1 << 16, source),
        &mut File::create_new(to)?,
    )?;
    Ok(())
}

/// Reads the hidden folder as the judge will.
fn load(hidden: &Path, files: usize, workspace: &Workspace) -> Result<Staged> {
    let problem = workspace.problem("", hidden, &Layer::default())?;
    problem.attempts(workspace)?;
    problem.programs(Role::Checker, workspace)?;
    problem.programs(Role::Interactor, workspace)?;
    let cases = cases::find(hidden, &Root(hidden.to_owned()))?.cases;
    Ok(Staged {
        problem,
        cases,
        files,
    })
}

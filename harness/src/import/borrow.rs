//! Importing a problem when it is first needed, to a folder under `target/` that stands behind `cases/<id>`.
//!
//! The sources are read anew each time, which takes a few milliseconds, and the folder is written only when they
//! have changed. So it follows an archive that is updated, and may be deleted at any time.

use std::fs::{self, File};
use std::path::Path;

use harness_system::patiently;

use super::content::Content;
use super::errors::SourceError;
use super::gather::gather;
use super::package::{Package, SETTINGS_FILE};
use super::{Imported, review, write};
use crate::model::{Context, Diagnostic, FileError, Result};
use crate::process::Cancel;
use crate::process::scratch::Scratch;
use crate::store::{Fingerprint, Shelf};
use crate::workspace::config::Layer;
use crate::workspace::sites::Site;
use crate::workspace::{Listed, Workspace};

/// Holds the fingerprint of what the folder was made from.
const STAMP: &str = ".sources";

/// Brings the problem's borrowed folder up to date, and returns the warnings for whoever judges by it.
pub fn borrow(listed: &Listed, workspace: &Workspace) -> Result<Vec<Diagnostic>> {
    if !listed.borrows() {
        return Ok(Vec::new());
    }
    let folder = workspace.store.named_entry(Shelf::Problems, &listed.id);
    let mut gathered = gather(&listed.id, &listed.materials, workspace);
    // To go on without a source might be to judge without its checker.
    if let Some(error) = gathered.errors.pop() {
        return Err(error);
    }
    gathered.packages.extend(of_site(&listed.id));
    if gathered.packages.is_empty() {
        let _ = fs::remove_dir_all(&folder);
        return Ok(gathered.warnings);
    }
    let whole = combined(&listed.id, &gathered.packages);
    let print = fingerprint(&whole);
    if !is_current(&folder, &print) {
        let source = gathered.packages[0].source.clone();
        replace(&folder, &whole, &print, workspace).context(SourceError::CannotImport(source))?;
    }
    let imported = |package| Imported {
        id: listed.id.clone(),
        package,
        written: 0,
        kept: Vec::new(),
    };
    let imports: Vec<Imported> = gathered.packages.into_iter().map(imported).collect();
    let problem = workspace.listed_problem(listed, None, &Layer::default())?;
    let doubt = review::doubt_about_verdicts(&problem, &imports, workspace)?;
    gathered.warnings.extend(doubt);
    gathered.warnings.extend(review::doubt_about_references(
        &problem, &imports, workspace,
    )?);
    Ok(gathered.warnings)
}

/// What holds for all problems of Programmers, LeetCode or SWEA, with or without a README.
pub fn of_site(id: &str) -> Option<Package> {
    let (site, (profile, _)) = (Site::of_id(id)?, id.split_once('_')?);
    let mut package = Package {
        source: id.to_owned(),
        ..Package::default()
    };
    if site != Site::Swea {
        package.set("function", "true");
    }
    package.set_text("judge", profile);
    Some(package)
}

/// Of each setting and each file, the first package's counts.
fn combined(id: &str, packages: &[Package]) -> Package {
    let mut whole = Package::default();
    for package in packages {
        for setting in &package.settings {
            whole.set(&setting.key, &setting.value);
        }
        for (path, content) in &package.files {
            whole.files.entry(path.clone()).or_insert(content.clone());
        }
        whole.cases.extend(package.cases.iter().cloned());
    }
    if whole.files.contains_key(SETTINGS_FILE) {
        whole.settings.clear();
    } else if !id.starts_with("boj_") && !packages.iter().any(|it| it.is_baekjoon) {
        whole.set_text("judge", "plain");
    }
    whole
}

fn fingerprint(package: &Package) -> String {
    let mut print = Fingerprint::default();
    for setting in &package.settings {
        print = print.text(setting.line());
    }
    for (path, content) in &package.files {
        print = with_content(print.text(path), content);
    }
    for case in &package.cases {
        print = with_content(print.text(&case.name), &case.input);
        if let Some(answer) = &case.answer {
            print = with_content(print, answer);
        }
    }
    print.finish()
}

fn with_content(print: Fingerprint, content: &Content) -> Fingerprint {
    match content {
        Content::Bytes(bytes) => print.text(bytes),
        Content::File(path) => print.content(path),
        Content::Zipped(entry) => print.text(entry.checksum.to_le_bytes()),
    }
}

fn is_current(folder: &Path, print: &str) -> bool {
    fs::read_to_string(folder.join(STAMP)).is_ok_and(|known| known == print)
}

fn replace(folder: &Path, package: &Package, print: &str, workspace: &Workspace) -> Result<()> {
    let scratch = Scratch::new(&workspace.state().join("scratch"))?;
    let (fresh, stale) = (scratch.folder()?, scratch.folder()?);
    write::stage_checked(package, &fresh, workspace, &Cancel::default())?;
    fs::write(fresh.join(STAMP), print)?;

    let lock = File::create(workspace.state().join("borrowing.lock"))?;
    let _ = lock.lock();
    // Another harness may have been quicker, and be judging by the folder now.
    if is_current(folder, print) {
        return Ok(());
    }
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    let _ = patiently(|| fs::rename(folder, stale.join("stale")));
    patiently(|| fs::rename(&fresh, folder))
        .with_context(|| FileError::CannotCreate(workspace.root.name(folder)))
}

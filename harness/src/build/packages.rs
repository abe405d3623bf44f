//! Which Cargo package gives a Rust source its library and its dependencies.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::model::ByteSize;
use crate::store::{Fingerprint, Shelf, Store};
use crate::text::document::{decode, read_bounded};
use crate::workspace::Workspace;

const MANIFEST: &str = "Cargo.toml";
const LARGEST_MANIFEST: ByteSize = ByteSize::mb(1);

pub struct CargoPackage {
    pub manifest: PathBuf,
    /// Where its builds are kept.
    pub home: PathBuf,
    /// What a source that uses it is likely to hold.
    marks: Vec<String>,
    /// Whether it is the workspace's `solutions`, and not one that the user had before.
    is_standard: bool,
}

pub struct Packages {
    standard: Option<PathBuf>,
    root: PathBuf,
    store: Store,
    cases: PathBuf,
}

impl Packages {
    pub fn of(workspace: &Workspace) -> Self {
        Self {
            standard: workspace.manifest(),
            root: workspace.root.0.clone(),
            store: workspace.store.clone(),
            cases: workspace.layout.cases.clone(),
        }
    }

    /// The package that the source lies in, or else the workspace's own, which any source may use.
    pub fn for_source(&self, path: &Path, text: &[u8]) -> Option<CargoPackage> {
        let standard = self.standard.clone().map(|manifest| CargoPackage {
            home: self.home_of(&manifest),
            manifest,
            marks: vec!["solutions::".into()],
            is_standard: true,
        });
        let belongs_to_a_problem =
            path.starts_with(&self.cases) || path.starts_with(self.store.folder());
        if belongs_to_a_problem || standard.as_ref().is_some_and(|it| it.is_named_in(text)) {
            return standard;
        }
        self.around(path).or(standard)
    }

    fn home_of(&self, manifest: &Path) -> PathBuf {
        let key = Fingerprint::default().text(manifest.as_os_str().as_encoded_bytes());
        self.store.entry(Shelf::Packages, &key)
    }

    /// The nearest package, if it has anything to give.
    fn around(&self, path: &Path) -> Option<CargoPackage> {
        let manifests = path.ancestors().skip(1).map(|folder| folder.join(MANIFEST));
        let manifest = manifests.into_iter().find(|it| it.is_file())?;
        // A package above a workspace with its own is not that workspace's.
        let is_above = self.standard.is_some()
            && !manifest.starts_with(&self.root)
            && path.starts_with(&self.root);
        if is_above || Some(&manifest) == self.standard.as_ref() {
            return None;
        }
        let text = decode(&read_bounded(&manifest, LARGEST_MANIFEST).ok()?);
        let marks = match text.parse::<toml::Table>() {
            Ok(table) => crate_names(&table, &manifest),
            // Cargo says what is wrong with it.
            Err(_) => vec![String::new()],
        };
        if marks.is_empty() {
            return None;
        }
        Some(CargoPackage {
            home: self.home_of(&manifest),
            manifest,
            marks,
            is_standard: false,
        })
    }
}

/// The names of a package's library and dependencies, as far as its manifest tells them.
fn crate_names(table: &toml::Table, manifest: &Path) -> Vec<String> {
    let Some(package) = table.get("package") else {
        return Vec::new();
    };
    let mut names: Vec<&str> = Vec::new();
    let library = table.get("lib");
    if library.is_some() || manifest.with_file_name("src").join("lib.rs").is_file() {
        let name = library
            .and_then(|it| it.get("name"))
            .or(package.get("name"));
        names.extend(name.and_then(toml::Value::as_str));
    }
    let targets = table.get("target").and_then(toml::Value::as_table);
    let lists = targets
        .into_iter()
        .flat_map(|it| it.values())
        .map(|it| it.get("dependencies"));
    for list in lists.chain([table.get("dependencies")]) {
        if let Some(list) = list.and_then(toml::Value::as_table) {
            names.extend(list.keys().map(String::as_str));
        }
    }
    let in_code = |name: &str| name.trim_end_matches("-rs").replace('-', "_");
    names.into_iter().map(in_code).collect()
}

impl CargoPackage {
    pub fn is_named_in(&self, text: &[u8]) -> bool {
        let holds = |mark: &String| memchr::memmem::find(text, mark.as_bytes()).is_some();
        self.marks.iter().any(holds)
    }

    /// To be held while Cargo runs.
    pub fn lock_files(&self) -> io::Result<LockFiles> {
        let mut files = Vec::new();
        for folder in self.manifest.ancestors().skip(1) {
            let path = folder.join("Cargo.lock");
            if !folder.join(MANIFEST).is_file() {
                continue;
            }
            if path.is_file() {
                files.push(LockFile::Present {
                    content: fs::read(&path)?,
                    path,
                });
            } else if !self.is_standard && path.symlink_metadata().is_err() {
                files.push(LockFile::Absent(path));
            }
        }
        Ok(LockFiles(files))
    }
}

/// Puts each `Cargo.lock` back as it was, since judging leaves a repository as it finds it. Cargo brings one that is
/// out of date up to date, and can only be told to refuse instead.
pub struct LockFiles(Vec<LockFile>);

enum LockFile {
    Present { path: PathBuf, content: Vec<u8> },
    Absent(PathBuf),
}

impl Drop for LockFiles {
    fn drop(&mut self) {
        for file in &self.0 {
            let _ = match file {
                LockFile::Absent(path) => fs::remove_file(path),
                LockFile::Present { path, content } => match fs::read(path) {
                    Ok(now) if now == *content => Ok(()),
                    _ => fs::write(path, content),
                },
            };
        }
    }
}

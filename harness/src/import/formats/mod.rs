//! The formats, and how a source is matched to one. To add a format, write its file and list it in [`FORMATS`].

mod baekjoon;
mod baekjoon_readme;
mod boj_archive;
mod cargo_compete;
pub mod companion;
pub mod folder;
mod function_sites;
mod json;
mod kattis;
mod page;
mod swea;
mod testcase_ac;

use std::path::Path;

use serde_json::Value;

use super::errors::SourceError;
use super::ids;
use super::limits::LARGEST_DOCUMENT;
use super::package::{Package, SETTINGS_FILE};
use super::paths;
use super::tree::Tree;
use super::zip;
use crate::model::{Context, Diagnostic, FileError, Result};
use crate::text::document::Document;
use crate::workspace::clues::without_front_matter;
use crate::workspace::{Workspace, absolute};

/// The first that fits reads the source. A folder that none fits is searched for cases.
const FORMATS: &[Format] = &[
    Format::File {
        fits: cargo_compete::fits,
        read: cargo_compete::read,
    },
    Format::Text {
        fits: baekjoon_readme::fits,
        read: baekjoon_readme::read,
    },
    Format::Text {
        fits: function_sites::is_programmers,
        read: function_sites::programmers,
    },
    Format::Text {
        fits: function_sites::is_leetcode,
        read: function_sites::leetcode,
    },
    Format::Text {
        fits: swea::fits,
        read: swea::read,
    },
    Format::Page { read: page::read },
    Format::Json {
        key: "tests",
        read: companion::read,
    },
    Format::Json {
        key: "samples",
        read: boj_archive::read,
    },
    Format::Folder {
        mark: kattis::MARK,
        fits: kattis::fits,
        read: kattis::read,
    },
    Format::Folder {
        mark: testcase_ac::MARK,
        fits: testcase_ac::fits,
        read: testcase_ac::read,
    },
];

enum Format {
    /// A file that is known by its path, and needs those around it.
    File {
        fits: fn(&Path) -> bool,
        read: fn(&Path, &Workspace) -> Result<Package>,
    },
    /// A text that is known by what it says, such as a README.
    Text {
        fits: fn(&str) -> bool,
        read: fn(&str) -> Result<Package>,
    },
    /// A page in HTML.
    Page { read: fn(&str) -> Result<Package> },
    /// A JSON object that has this key.
    Json {
        key: &'static str,
        read: fn(&Value) -> Result<Package>,
    },
    /// A folder or a zip. A file called `mark` shows where in it a problem starts.
    Folder {
        mark: &'static str,
        fits: fn(&Tree) -> bool,
        read: fn(&Folder) -> Result<Package>,
    },
}

/// What the reader of a folder is given.
struct Folder<'a> {
    problem: &'a Tree,
    /// All that the user named, of which the problem may be a part.
    whole: &'a Tree,
    workspace: &'a Workspace,
}

pub fn read(source: &Path, workspace: &Workspace) -> Result<Package> {
    let source = absolute(source);
    let name = workspace.root.name(&source);
    let mut package =
        of_path(&source, workspace).with_context(|| SourceError::CannotImport(name.clone()))?;
    package.say_whether_special();
    if package.id.is_none() {
        package.id = ids::of_path(&source, &workspace.root.0);
    }
    package.source = name;
    Ok(package)
}

/// A whole problem that was copied from a browser, if the text is one.
pub fn pasted(text: &str, is_function: bool) -> Result<Option<Package>> {
    let mut package = match is_function {
        true => function_sites::pasted(text),
        false => swea::fits(text).then(|| swea::read(text)).transpose()?,
    };
    package.iter_mut().for_each(Package::say_whether_special);
    Ok(package)
}

fn of_path(source: &Path, workspace: &Workspace) -> Result<Package> {
    let metadata = source.metadata()?;
    if metadata.is_dir() {
        return of_tree(&Tree::of_folder(source, &workspace.root)?, workspace);
    }
    if !metadata.is_file() {
        return Err(FileError::NotOrdinary.into());
    }
    for format in FORMATS {
        if let Format::File { fits, read } = format
            && fits(source)
        {
            return read(source, workspace);
        }
    }
    if zip::is_zip(source)? {
        return of_tree(&Tree::of_zip(source)?, workspace);
    }
    if let Some(folder) = source.parent()
        && is_mark(&source.file_name().unwrap_or_default().to_string_lossy())
    {
        return of_tree(&Tree::of_folder(folder, &workspace.root)?, workspace);
    }
    let name = workspace.root.name(source);
    of_text(&Document::read(source, name, LARGEST_DOCUMENT)?.text)
}

fn is_mark(name: &str) -> bool {
    FORMATS
        .iter()
        .any(|format| matches!(format, Format::Folder { mark, .. } if *mark == name))
}

fn of_text(text: &str) -> Result<Package> {
    // A collection's README goes on with the editorial, which would spoil the problem.
    let text = without_front_matter(text)
        .split("<!-- description:end -->")
        .next()
        .unwrap_or_default();
    let first = text
        .trim_start()
        .chars()
        .next()
        .context(SourceError::Empty)?;
    if first == '{' {
        return of_json(&json::parse(text)?);
    }
    for format in FORMATS {
        match format {
            Format::Text { fits, read } if fits(text) => return read(text),
            Format::Page { read } if first == '<' => return read(text),
            _ => {}
        }
    }
    Err(SourceError::UnknownFormat.into())
}

fn of_json(object: &Value) -> Result<Package> {
    let mut keys = Vec::new();
    for format in FORMATS {
        if let Format::Json { key, read } = format {
            if object.get(key).is_some() {
                return read(object);
            }
            keys.push(*key);
        }
    }
    Err(SourceError::UnknownJson { keys }.into())
}

fn of_tree(whole: &Tree, workspace: &Workspace) -> Result<Package> {
    let marked = marked_folder(whole)?;
    let problem = &whole.below(marked.unwrap_or_else(|| paths::shared_folder(whole.files.keys())));
    for format in FORMATS {
        if let Format::Folder { fits, read, .. } = format
            && fits(problem)
        {
            return read(&Folder {
                problem,
                whole,
                workspace,
            });
        }
    }

    // `in/1.txt` is a case only with its folder's name, so a folder is entered only for its mark.
    let cases = folder::read(if marked.is_some() { problem } else { whole })?;
    let Documents { described, failure } = documents(problem)?;
    if let Some(described) = described
        && !cases.files.contains_key(SETTINGS_FILE)
    {
        return Ok(described.with(cases));
    }
    if !cases.cases.is_empty() || !cases.files.is_empty() {
        return Ok(cases);
    }
    let inner_zip = whole.files.keys().find(|path| path.ends_with(".zip"));
    Err(match (failure, inner_zip) {
        (Some(failure), _) => failure,
        (None, Some(inner)) => SourceError::OnlyInnerZip(inner.clone()).into(),
        (None, None) => SourceError::NoCases.into(),
    })
}

/// The folder in which some file shows that a problem starts.
fn marked_folder(whole: &Tree) -> Result<Option<&str>> {
    let mut folders = Vec::new();
    for path in whole.files.keys() {
        let name = paths::file_name(path);
        if is_mark(name) || [boj_archive::FILE, SETTINGS_FILE].contains(&name) {
            folders.push(paths::parent(path));
        }
    }
    folders.sort_unstable();
    folders.dedup();
    match folders[..] {
        [] => Ok(None),
        [only] | [only @ "", ..] => Ok(Some(only)),
        [first, second, ..] => Err(several(first, second)),
    }
}

/// What came of the pages and JSON files at the top of a folder.
#[derive(Default)]
struct Documents {
    described: Option<Package>,
    /// Why the last that could not be read could not.
    failure: Option<Diagnostic>,
}

fn documents(problem: &Tree) -> Result<Documents> {
    let mut documents = Documents::default();
    let mut described_by = "";
    for path in problem.files.keys() {
        let extension = paths::extension(path).to_lowercase();
        if path.contains('/') || !["html", "htm", "json"].contains(&extension.as_str()) {
            continue;
        }
        let result = problem
            .text(path, LARGEST_DOCUMENT)
            .and_then(|text| of_text(&text));
        match (
            result.context(SourceError::InFile(path.clone())),
            &documents.described,
        ) {
            (Err(failure), _) => documents.failure = Some(failure),
            (Ok(package), None) => {
                documents.described = Some(package);
                described_by = path;
            }
            // One problem may be there in two languages.
            (Ok(package), Some(known)) if package.id.is_some() && package.id == known.id => {}
            (Ok(_), Some(_)) => return Err(several(described_by, path)),
        }
    }
    Ok(documents)
}

fn several(first: &str, second: &str) -> Diagnostic {
    SourceError::SeveralProblems {
        first: first.into(),
        second: second.into(),
    }
    .into()
}

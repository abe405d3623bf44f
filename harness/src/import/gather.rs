//! All that the archives and the files beside its solutions have of one problem.

use std::collections::HashSet;
use std::path::Path;

use super::errors::AnotherProblem;
use super::limits::LARGEST_SMALL_FILE;
use super::package::{Case, Need, Package};
use super::tree::Tree;
use super::{archives, formats};
use crate::model::{Diagnostic, Result};
use crate::text::document::decode;
use crate::workspace::{Material, Workspace};

#[derive(Default)]
pub struct Gathered {
    /// The most trusted first. No two have a case in common.
    pub packages: Vec<Package>,
    /// About a README or a folder of cases that cannot be read.
    pub warnings: Vec<Diagnostic>,
    /// About sources that are sure to be meant, and cannot be read.
    pub errors: Vec<Diagnostic>,
}

pub fn gather(id: &str, materials: &[Material], workspace: &Workspace) -> Gathered {
    let mut gathered = Gathered::default();
    let holds_a_solution = |folder: &Path| {
        workspace
            .accepted(id, "")
            .iter()
            .any(|it| it.source.starts_with(folder))
    };
    for source in archives::find(id, workspace) {
        match from_archive(&source, id, workspace) {
            Ok(package) => gathered.packages.push(package),
            Err(_) if holds_a_solution(&source) => {}
            Err(error) => gathered.errors.push(error),
        }
    }
    let archived = gathered.packages.len();
    for material in materials {
        let (read, faults) = match material {
            Material::Readme(path) => (formats::read(path, workspace), &mut gathered.warnings),
            Material::TestSuite(path) => (formats::read(path, workspace), &mut gathered.errors),
            Material::Folder(path) => (cases_in(path, workspace), &mut gathered.warnings),
        };
        match read {
            Ok(package) => gathered.packages.push(package),
            Err(error) => faults.push(error),
        }
    }
    add_readmes_of_others(id, &mut gathered.packages, workspace);
    // What people keep of an interactive problem is a dialogue, and no case.
    if gathered
        .packages
        .iter()
        .any(|it| it.need == Need::Interactor)
    {
        for package in &mut gathered.packages[archived..] {
            package.cases.clear();
        }
    }
    drop_repeated_cases(&mut gathered.packages);
    gathered
        .packages
        .retain(|it| !(it.cases.is_empty() && it.files.is_empty() && it.settings.is_empty()));
    gathered
}

/// The statement and the examples that lie beside an accepted solution, where the problem lacks them so far.
fn add_readmes_of_others(id: &str, packages: &mut Vec<Package>, workspace: &Workspace) {
    const MOST_READ: usize = 3;
    let link = packages
        .iter()
        .find_map(|it| it.setting("link"))
        .unwrap_or_default();
    let mut readmes = Vec::from_iter(
        workspace
            .accepted(id, link)
            .into_iter()
            .filter_map(|it| it.readme),
    );
    readmes.dedup();
    for readme in readmes.into_iter().take(MOST_READ) {
        let has_statement = packages.iter().any(Package::has_statement);
        let has_cases = packages.iter().any(|it| !it.cases.is_empty());
        if has_statement && has_cases {
            return;
        }
        // A collection in another language may have an English one too.
        let english = readme.with_file_name("README_EN.md");
        if let Ok(package) = formats::read(
            if english.is_file() { &english } else { &readme },
            workspace,
        ) && (!has_statement && package.has_statement()
            || !has_cases && !package.cases.is_empty())
        {
            packages.push(package);
        }
    }
}

fn from_archive(source: &Path, id: &str, workspace: &Workspace) -> Result<Package> {
    let package = formats::read(source, workspace)?;
    match package.id {
        Some(found) if package.is_baekjoon && id.starts_with("boj_") && found != id => {
            Err(Diagnostic::new(AnotherProblem {
                source: package.source,
                found,
                wanted: id.to_owned(),
            }))
        }
        _ => Ok(package),
    }
}

/// The cases among a user's own files.
fn cases_in(folder: &Path, workspace: &Workspace) -> Result<Package> {
    let mut tree = Tree::of_folder(folder, &workspace.root)?;
    // A lone `output.txt` is most often what the solution itself last wrote.
    tree.files.remove("output.txt");
    tree.files.remove("out.txt");
    let mut cases = formats::folder::read(&tree)?.cases;
    cases.retain(|case| case.answer.is_some());
    Ok(Package {
        source: workspace.root.name(folder),
        cases,
        ..Package::default()
    })
}

/// Sources repeat the examples, with other blanks at the ends of lines and under other names.
fn drop_repeated_cases(packages: &mut [Package]) {
    if packages.iter().filter(|it| !it.cases.is_empty()).count() < 2 {
        return;
    }
    let words = |case: &Case| {
        let text = decode(&case.input.bytes(LARGEST_SMALL_FILE).ok()?);
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let (mut answered, mut names) = (HashSet::new(), HashSet::new());
    for package in packages {
        package
            .cases
            .retain(|case| words(case).is_none_or(|words| !answered.contains(&words)));
        for case in &mut package.cases {
            if case.answer.is_some() {
                answered.extend(words(case));
            }
            let (stem, mut number) = (case.name.clone(), 1);
            while !names.insert(case.name.to_lowercase()) {
                number += 1;
                case.name = format!("{stem}-{number}");
            }
        }
    }
}

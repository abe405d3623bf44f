//! A plain folder of cases in any naming, or the folder of a problem from another workspace.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::path::Path;

use harness_text::clean;

use crate::import::errors::SourceError;
use crate::import::notes::{FormatName, LeftOut};
use crate::import::package::{Case, Need, Package, SETTINGS_FILE};
use crate::import::paths;
use crate::import::tree::Tree;
use crate::import::{ids, statement};
use crate::model::{ByteSize, Result};
use crate::workspace::naming::{self, Named, Side};

/// Two answers to one input are compared in memory.
const LARGEST_TWIN: ByteSize = ByteSize::mb(256);

/// A file that is named like a side of a case.
struct CaseFile<'a> {
    named: Named,
    path: &'a str,
}

pub fn read(tree: &Tree) -> Result<Package> {
    let mut package = Package::new(FormatName::FolderOfCases);
    let root = paths::shared_folder(tree.files.keys());
    let mut rest = Vec::new();
    for (path, content) in &tree.files {
        let inner = path[root.len()..].trim_start_matches('/');
        if [SETTINGS_FILE, "input.spec", statement::FILE].contains(&inner)
            || is_among_programs(inner)
        {
            package.files.insert(inner.into(), content.clone());
        } else {
            rest.push(path.as_str());
        }
    }
    let others = add_cases(&mut package, tree, &rest)?;
    if others
        .iter()
        .any(|path| ["check", "checker"].contains(&paths::stem(path)))
    {
        package.needs(Need::Checker);
    }
    if let [first, more @ ..] = others.as_slice() {
        package.leave(LeftOut::NotCases {
            first: (*first).to_owned(),
            more: more.len(),
        });
    }
    Ok(package)
}

fn is_among_programs(path: &str) -> bool {
    path.starts_with("programs/") || path.starts_with("attempts/")
}

/// Pairs inputs with answers, and returns the paths that are neither.
pub fn add_cases<'a>(
    package: &mut Package,
    tree: &Tree,
    paths: &[&'a str],
) -> Result<Vec<&'a str>> {
    let mut groups = BTreeMap::<String, Vec<CaseFile>>::new();
    let mut others = Vec::new();
    for &path in paths {
        match naming::classify(Path::new(path)) {
            Some(named) => groups
                .entry(named.key.to_lowercase())
                .or_default()
                .push(CaseFile { named, path }),
            None => others.push(path),
        }
    }
    let mut cases = Vec::new();
    for group in groups.values() {
        let (answers, inputs): (Vec<_>, Vec<_>) = group
            .iter()
            .partition(|file| file.named.side == Side::Answer);
        if inputs.is_empty() {
            for answer in &answers {
                package.leave(LeftOut::LoneAnswer(answer.path.into()));
            }
        }
        for input in &inputs {
            if input.named.side == Side::Bare && answers.is_empty() {
                others.push(input.path);
                continue;
            }
            // Where `A.in` and `a.in` both exist, each keeps the answer that is spelled like it.
            let belongs = |key: &String| {
                *key == input.named.key || inputs.iter().all(|other| other.named.key != *key)
            };
            let own = answers.iter().filter(|answer| belongs(&answer.named.key));
            let own: Vec<&str> = own.map(|answer| answer.path).collect();
            check_agreement(tree, input.path, &own)?;
            cases.push(Case {
                name: input.named.name.clone(),
                input: tree.files[input.path].clone(),
                answer: own.first().map(|&path| tree.files[path].clone()),
            });
        }
    }
    add_renamed(package, cases);
    Ok(others)
}

fn check_agreement(tree: &Tree, input: &str, answers: &[&str]) -> Result<()> {
    for pair in answers.windows(2) {
        if cleaned(tree, pair[0])? != cleaned(tree, pair[1])? {
            return Err(SourceError::DifferentAnswers {
                first: pair[0].into(),
                second: pair[1].into(),
                input: input.into(),
            }
            .into());
        }
    }
    Ok(())
}

/// Gives the cases short names that every system accepts and tells apart.
fn add_renamed(package: &mut Package, cases: Vec<Case>) {
    let shared = paths::shared_folder(cases.iter().map(|case| &case.name)).len();
    let mut taken = HashSet::new();
    for case in cases {
        let parts = case.name[shared..].trim_start_matches('/').split('/');
        let mut name = parts.map(ids::portable).collect::<Vec<_>>().join("/");
        if is_among_programs(&name) {
            name.insert(0, '_');
        }
        if !taken.insert(name.to_lowercase()) {
            name = format!("{name}_{}", package.cases.len() + 1);
        }
        package.cases.push(Case { name, ..case });
    }
}

fn cleaned(tree: &Tree, path: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    clean::reader(Box::new(&tree.bytes(path, LARGEST_TWIN)?[..]))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

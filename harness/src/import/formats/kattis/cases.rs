//! The test data of a package. Each case has arguments of its own there, and a problem here has one set.

use std::collections::{BTreeMap, HashSet};

use crate::import::errors::KattisError;
use crate::import::notes::LeftOut;
use crate::import::package::{Case, Package};
use crate::import::programs::Programs;
use crate::import::yaml::Yaml;
use crate::model::Result;

/// The arguments of the cases that were taken.
pub struct Arguments {
    pub solution: Vec<String>,
    pub output_validator: Vec<String>,
    /// Every variant that some case has.
    pub input_validators: HashSet<InputArguments>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct InputArguments {
    for_all: Vec<String>,
    by_name: BTreeMap<String, Vec<String>>,
}

impl InputArguments {
    pub fn of(&self, validator: &str) -> &[String] {
        self.by_name.get(validator).unwrap_or(&self.for_all)
    }
}

/// The arguments of one case.
#[derive(Default)]
struct CaseArguments {
    solution: Vec<String>,
    output_validator: Vec<String>,
    input_validators: InputArguments,
}

impl CaseArguments {
    /// What a deeper folder or the case itself says wins. The legacy format says `flags` for `args`.
    fn apply(&mut self, yaml: &Yaml, programs: &Programs) {
        let words = |value: &Yaml| -> Vec<String> {
            value
                .words()
                .iter()
                .map(|word| programs.fill(word))
                .collect()
        };
        if let Some(value) = yaml.get("args") {
            self.solution = words(value);
        }
        if let Some(value) = yaml
            .get("output_validator_args")
            .or(yaml.get("output_validator_flags"))
        {
            self.output_validator = words(value.get("flags").unwrap_or(value));
        }
        if let Some(value) = yaml
            .get("input_validator_args")
            .or(yaml.get("input_validator_flags"))
        {
            let mut by_name = BTreeMap::new();
            for (name, own) in value.entries() {
                by_name.insert(name.to_owned(), words(own));
            }
            if let Some(name) = value["name"].text() {
                by_name.insert(name.to_owned(), words(&value["flags"]));
            }
            self.input_validators = InputArguments {
                for_all: words(value),
                by_name,
            };
        }
    }
}

struct CaseWithArguments {
    case: Case,
    arguments: CaseArguments,
}

/// Takes the cases that have the most usual arguments.
pub fn add(package: &mut Package, programs: &Programs) -> Result<Arguments> {
    let mut found = find(package, programs)?;
    if found.is_empty() {
        return Err(KattisError::NoData.into());
    }
    let all = found.len();
    let solution = keep_most_usual(&mut found, |arguments| &arguments.solution);
    if found.len() < all {
        package.leave(LeftOut::OtherArguments {
            cases: all - found.len(),
        });
    }
    let all = found.len();
    let output_validator = keep_most_usual(&mut found, |arguments| &arguments.output_validator);
    if found.len() < all {
        package.leave(LeftOut::OtherFlags {
            cases: all - found.len(),
        });
    }

    let mut input_validators = HashSet::new();
    let (mut seen, mut links) = (HashSet::new(), 0);
    for CaseWithArguments { case, arguments } in found {
        input_validators.insert(arguments.input_validators);
        let answer = case.answer.as_ref().and_then(|answer| answer.identity());
        if case
            .input
            .identity()
            .is_none_or(|input| seen.insert((input, answer)))
        {
            package.cases.push(case);
        } else {
            links += 1;
        }
    }
    if links > 0 {
        package.leave(LeftOut::Links { cases: links });
    }
    Ok(Arguments {
        solution,
        output_validator,
        input_validators,
    })
}

fn find(package: &mut Package, programs: &Programs) -> Result<Vec<CaseWithArguments>> {
    let tree = programs.tree;
    let mut group_files = BTreeMap::new();
    let mut found = Vec::new();
    for (path, input) in tree.inside("data") {
        let Some(name) = path.strip_suffix(".in") else {
            continue;
        };
        let is_judged = name.starts_with("sample/") || name.starts_with("secret/");
        if !is_judged || name.contains(".files/") {
            continue;
        }
        if tree.has_folder(&format!("data/{name}.files")) {
            package.leave(LeftOut::CaseWithFiles(format!("data/{path}")));
            continue;
        }
        let mut arguments = CaseArguments::default();
        let mut folder = "data".to_owned();
        for part in name.split('/') {
            for file in [
                format!("{folder}/testdata.yaml"),
                format!("{folder}/test_group.yaml"),
            ] {
                if !group_files.contains_key(&file) {
                    group_files.insert(file.clone(), Yaml::read(tree, &file)?);
                }
                arguments.apply(&group_files[&file], programs);
            }
            folder = format!("{folder}/{part}");
        }
        arguments.apply(&Yaml::read(tree, &format!("data/{name}.yaml"))?, programs);
        let answer = tree.files.get(&format!("data/{name}.ans")).cloned();
        let case = Case {
            name: name.into(),
            input: input.clone(),
            answer,
        };
        found.push(CaseWithArguments { case, arguments });
    }
    Ok(found)
}

/// Drops the cases that differ from most in some arguments, and returns those of the rest.
fn keep_most_usual(
    found: &mut Vec<CaseWithArguments>,
    part: fn(&CaseArguments) -> &[String],
) -> Vec<String> {
    let mut votes = BTreeMap::<&[String], usize>::new();
    for case in found.iter() {
        *votes.entry(part(&case.arguments)).or_default() += 1;
    }
    let (usual, _) = votes
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .unwrap_or_default();
    let usual = usual.to_vec();
    found.retain(|case| part(&case.arguments) == usual);
    usual
}

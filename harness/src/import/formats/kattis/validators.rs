//! A package's input validators, and its output validator, which is a checker or an interactor here.

use std::collections::BTreeSet;

use harness_compare::Tolerance;

use super::Metadata;
use super::cases::Arguments;
use crate::import::errors::KattisError;
use crate::import::notes::{LeftOut, Unusable};
use crate::import::package::{Need, Package};
use crate::import::programs::Programs;
use crate::import::{paths, tolerance};
use crate::model::{Context, Result};

pub fn add_for_output(
    package: &mut Package,
    programs: &Programs,
    metadata: &Metadata,
    arguments: &Arguments,
) -> Result<()> {
    let tree = programs.tree;
    let mut flags = metadata.yaml["validator_flags"].words();
    flags.extend_from_slice(&arguments.output_validator);
    let is_declared = metadata.is("custom") || metadata.is("interactive");
    let candidates = if tree.has_folder("output_validator") {
        vec!["output_validator".into()]
    } else if is_declared || !metadata.is_legacy() && tree.has_folder("output_validators") {
        tree.children("output_validators")
    } else {
        return set_comparison(package, &flags);
    };

    package.needs(Need::ToleranceOrChecker);
    let name = match package.need {
        Need::Interactor => "programs/interactor",
        _ => "programs/checker",
    };
    let mut has_one = false;
    for path in candidates
        .into_iter()
        .filter(|path| !paths::is_header(path))
    {
        if has_one {
            package.leave(LeftOut::Program {
                path,
                why: Unusable::SecondChecker,
            });
            continue;
        }
        has_one = programs.take(package, &path, name)?;
        for script in [format!("{path}/build"), format!("{path}/run")] {
            if has_one && tree.files.contains_key(&script) {
                package.leave(LeftOut::BuildScript(script));
            }
        }
    }
    package.set_text("protocol", "kattis");
    package.set_words("checker_args", &flags);
    if !has_one {
        package.set_text("compare", "tokens");
    }
    Ok(())
}

/// What Kattis's default validator does under these flags.
fn set_comparison(package: &mut Package, flags: &[String]) -> Result<()> {
    let (mut absolute, mut relative) = (None, None);
    let mut mode = "tokens";
    let mut ignore_case = true;
    let mut words = flags.iter().flat_map(|flag| flag.split_whitespace());
    while let Some(flag) = words.next() {
        let mut bound = || {
            let bound = words.next().and_then(|number| number.parse::<f64>().ok());
            bound.with_context(|| KattisError::FlagWithoutNumber(flag.into()))
        };
        match flag {
            "case_sensitive" => ignore_case = false,
            "space_change_sensitive" => mode = "spaces",
            "float_absolute_tolerance" => absolute = Some(bound()?),
            "float_relative_tolerance" => relative = Some(bound()?),
            "float_tolerance" => {
                absolute = Some(bound()?);
                relative = absolute;
            }
            _ => package.leave(LeftOut::UnknownFlag { flag: flag.into() }),
        }
    }
    package.set_text("compare", mode);
    package.set("ignore_case", &ignore_case.to_string());
    if absolute.is_some() || relative.is_some() {
        if Tolerance::new(absolute, relative).is_err() {
            return Err(KattisError::ImpossibleTolerance.into());
        }
        package.set("tolerance", &tolerance::in_toml(absolute, relative));
        package.set("exact_integers", "false");
    }
    Ok(())
}

/// All validators of a problem get the same arguments here, so the first that is taken decides them.
pub fn add_for_input(
    package: &mut Package,
    programs: &Programs,
    arguments: &Arguments,
) -> Result<()> {
    let tree = programs.tree;
    let mut decided: Option<&[String]> = None;
    for path in [
        tree.children("input_validators"),
        tree.children("input_format_validators"),
    ]
    .concat()
    {
        if paths::is_header(&path) {
            continue;
        }
        let name = paths::stem(&path);
        let variants: BTreeSet<&[String]> = arguments
            .input_validators
            .iter()
            .map(|it| it.of(name))
            .collect();
        // Groups narrow the bounds through arguments, so a case without any shows that none are needed.
        let own = variants
            .first()
            .copied()
            .filter(|first| variants.len() == 1 || first.is_empty());
        if own.is_none() || decided.is_some() && decided != own {
            package.leave(LeftOut::Program {
                path,
                why: Unusable::VaryingArguments,
            });
            continue;
        }
        let to = format!("programs/validator_{name}").replace("_validator", "");
        if programs.take(package, &path, &to)? {
            decided = own;
            if variants.len() > 1 {
                package.leave(LeftOut::ValidatorArguments);
            }
        }
    }
    if let Some(own) = decided {
        package.set_words("validator_args", &[own, &arguments.solution].concat());
        // A validator that ends with 0 has not confirmed the input.
        package.set("validator_success", "42");
    }
    Ok(())
}

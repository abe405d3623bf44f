//! A few fixed inputs for a problem that has witnesses and no example, so that `all` and `run` can judge it.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use harness_system::patiently;

use super::hunting::confirmed_inputs;
use super::required;
use crate::events::{Progress, Reporter};
use crate::inputs::{Described, Inputs, Made, Request};
use crate::judge::evidence::Validators;
use crate::judge::{CaseRunner, Judge};
use crate::model::Result;
use crate::store::{Fingerprint, Shelf};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Problem, Role, Workspace};

const MOST_EDGES: usize = 8;
/// Random inputs grow with their step.
const RANDOM_STEPS: [u64; 6] = [10, 30, 60, 100, 150, 200];
const LARGEST_INPUT: usize = 64 << 10;

/// Whether something can make its inputs, and something else their answers.
pub fn can_be_made(problem: &Problem, workspace: &Workspace) -> bool {
    let has = |role| {
        problem
            .programs(role, workspace)
            .is_ok_and(|it| !it.is_empty())
    };
    let has_inputs =
        problem.file("input.spec").exists() || has(Role::Validator) || has(Role::Generator);
    has_inputs
        && !has(Role::Interactor)
        && (has(Role::Reference) || !problem.accepted(workspace).is_empty())
}

/// They have no answers, and are named `made/1`, `made/2` and so on. There are none if no input was valid.
pub fn made_cases(judge: &Judge, problem: &Problem, reporter: &dyn Reporter) -> Result<Vec<Case>> {
    let workspace = judge.workspace;
    let mut sources = vec![problem.file("input.spec")];
    sources.extend(
        judge
            .plans(problem, &Inputs::ROLES)?
            .into_iter()
            .map(|it| it.source),
    );
    let key = Fingerprint::default()
        .files(&sources)
        .text(problem.settings.validator_args.join("\n"));
    let folder = workspace.store.entry(Shelf::MadeCases, &key);
    if !folder.is_dir() {
        reporter.progress(Progress::MakingCases(&problem.id));
        let fresh = judge.builder.scratch.folder()?;
        write_inputs(judge, problem, &fresh.join("made"), reporter)?;
        fs::create_dir_all(workspace.store.shelf(Shelf::MadeCases))?;
        patiently(|| match fs::rename(&fresh, &folder) {
            // Another harness was quicker.
            Err(_) if folder.is_dir() => Ok(()),
            moved => moved,
        })?;
    }
    Ok(cases::find(&folder, &workspace.root)?.cases)
}

fn write_inputs(
    judge: &Judge,
    problem: &Problem,
    folder: &Path,
    reporter: &dyn Reporter,
) -> Result<()> {
    // A description has edges, and spares the build of every generator.
    let mut inputs = Inputs::only(Vec::new(), required(Validators::of(judge, problem)?)?);
    inputs.described = inputs
        .validators
        .description
        .clone()
        .map(Described::written);
    inputs.learn(judge, problem)?;
    if inputs.described.is_none() {
        inputs = confirmed_inputs(judge, problem, reporter)?.0;
    }
    let mut requests: Vec<Request> = inputs.edges();
    requests.retain(|request| !request.is_large());
    requests.truncate(MOST_EDGES);
    let sources = inputs.sources();
    requests.extend(
        RANDOM_STEPS
            .iter()
            .zip(sources.iter().cycle())
            .filter_map(|(&step, it)| it.random(1, step)),
    );

    fs::create_dir_all(folder)?;
    let (mut runner, mut seen) = (CaseRunner::new(judge)?, HashSet::new());
    for request in requests {
        if let Made::Valid(input) = inputs.make(&mut runner, &request)?
            && input.bytes.len() <= LARGEST_INPUT
            && seen.insert(input.bytes.clone())
        {
            fs::write(folder.join(format!("{}.in", seen.len())), input.bytes)?;
        }
    }
    Ok(())
}

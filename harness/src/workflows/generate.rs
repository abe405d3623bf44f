//! `gen`: print or save a random, edge or largest input.

use std::path::Path;

use harness_spec::Recipe;

use super::saving::{self, LockedCases, NewCase};
use super::{Choice, Notice, WorkflowError, new_judge, new_seed, required};
use crate::events::{Event, Reporter, Status};
use crate::inputs::{Inputs, Made, Request, ValidInput};
use crate::judge::evidence::Witnesses;
use crate::judge::evidence::made_by::GENERATED;
use crate::judge::{CaseRunner, Checker, Judge};
use crate::model::Result;
use crate::process::Cancel;
use crate::text::names::suggest;
use crate::workspace::{Problem, Workspace};

/// How many inputs a validator may turn down before `gen` gives up.
const TRIES: u64 = 200;
/// As far into a hunt as inputs have a readable size.
const RANDOM_STEP: u64 = 150;

pub struct Options {
    pub problem: Option<String>,
    pub wanted: Wanted,
    pub seed: Option<u64>,
    pub saves: bool,
}

#[derive(PartialEq)]
pub enum Wanted {
    Random,
    Largest,
    Edge(String),
    EdgeNames,
}

pub fn generate(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let problem = &Choice::of(options.problem.clone())
        .resolve(workspace)?
        .problem;
    let judge = new_judge(workspace, None, reporter, cancel)?;
    judge.prebuild(&judge.plans(problem, &Inputs::ROLES)?)?;
    let (inputs, warnings) = super::hunting::confirmed_inputs(&judge, problem, reporter)?;
    super::warn_of(warnings, reporter);
    if inputs.sources().is_empty() {
        return Err(WorkflowError::NoInputs {
            id: problem.id.clone(),
            folder: workspace.root.name(&problem.folder),
        }
        .into());
    }
    if options.wanted == Wanted::EdgeNames {
        let names: String = inputs
            .edges()
            .iter()
            .map(|edge| edge.name() + "\n")
            .collect();
        if names.is_empty() {
            return Err(WorkflowError::NoEdgesWithoutDescription.into());
        }
        reporter.report(Event::Product(names.as_bytes()));
        return Ok(Status::Passed);
    }

    let (mut runner, seed) = (
        CaseRunner::new(&judge)?,
        options.seed.unwrap_or_else(new_seed),
    );
    let input = make(&inputs, &mut runner, &options.wanted, seed)?;
    if !options.saves {
        reporter.report(Event::Product(&input.bytes));
        return Ok(Status::Passed);
    }
    let stem = match &options.wanted {
        Wanted::Edge(name) => Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        Wanted::Largest => "largest".to_owned(),
        Wanted::Random | Wanted::EdgeNames => format!("random-{seed}"),
    };
    reporter.done(save(&judge, &mut runner, problem, input, &stem)?.into());
    Ok(Status::Passed)
}

fn make(
    inputs: &Inputs,
    runner: &mut CaseRunner,
    wanted: &Wanted,
    seed: u64,
) -> Result<ValidInput> {
    let tries = if matches!(wanted, Wanted::Edge(_)) {
        1
    } else {
        TRIES
    };
    for offset in 0..tries {
        let request = choose(inputs, runner, wanted, seed.wrapping_add(offset))?;
        match inputs.make(runner, &request)? {
            Made::Valid(input) => return Ok(*input),
            Made::TurnedDown | Made::Nothing => {}
            Made::Fault(why) => return Err(why),
        }
    }
    Err(WorkflowError::ValidatorTakesNone.into())
}

fn choose<'a>(
    inputs: &'a Inputs,
    runner: &mut CaseRunner,
    wanted: &Wanted,
    seed: u64,
) -> Result<Request<'a>> {
    let by_seed = |count: usize| (seed % count as u64) as usize;
    match (wanted, &inputs.described) {
        (Wanted::Edge(name), _) => {
            let mut edges = inputs.edges();
            let names: Vec<String> = edges.iter().map(Request::name).collect();
            match names.iter().position(|it| it == name) {
                Some(index) => Ok(edges.swap_remove(index)),
                None => Err(WorkflowError::NoSuchEdge {
                    name: name.clone(),
                    suggestion: suggest(name, names.iter().map(String::as_str)),
                }
                .into()),
            }
        }
        (Wanted::Largest, Some(described)) => Ok(described.request(described.spec().largest(seed))),
        (Wanted::Largest, None) => longest_edge(inputs, runner),
        (_, Some(described)) => Ok(described.request(Recipe::random(seed, RANDOM_STEP))),
        _ if inputs.generators.is_empty() => Ok(Request::Printed {
            by: &inputs.fixed[by_seed(inputs.fixed.len())],
            seed: None,
        }),
        _ => Ok(Request::Printed {
            by: &inputs.generators[by_seed(inputs.generators.len())],
            seed: Some(seed),
        }),
    }
}

fn longest_edge<'a>(inputs: &'a Inputs, runner: &mut CaseRunner) -> Result<Request<'a>> {
    let (mut longest, mut length) = (None, 0);
    for edge in inputs.edges() {
        let size = match inputs.make(runner, &edge)? {
            Made::Valid(input) => input.bytes.len(),
            _ => 0,
        };
        if size >= length {
            (longest, length) = (Some(edge), size);
        }
    }
    longest.ok_or_else(|| WorkflowError::NoLargestWithoutDescription.into())
}

fn save(
    judge: &Judge,
    runner: &mut CaseRunner,
    problem: &Problem,
    input: ValidInput,
    stem: &str,
) -> Result<Notice> {
    let (workspace, checker) = (judge.workspace, required(Checker::of(judge, problem)?)?);
    let witnesses = Witnesses::of(judge, problem, Vec::new(), None)?;
    let settled = required(witnesses.settle(runner, &checker, &input.file)?)?;
    let (answer, maker) = settled.map(|it| (it.answer, it.maker)).unzip();
    let new = NewCase {
        input: input.file,
        answer,
        maker,
    };
    let locked = LockedCases::of_problem(problem, workspace)?;
    if let Some(twin) = locked.twin(&new.input) {
        return Ok(Notice::GeneratedBefore(workspace.root.name(&twin.input)));
    }
    let folder = problem.folder.join(GENERATED);
    let case = locked.save(&folder, &saving::free_name(&folder, stem), &new)?;
    Ok(Notice::Generated {
        file: workspace.root.name(&case.input),
        has_answer: case.answer.is_some(),
    })
}

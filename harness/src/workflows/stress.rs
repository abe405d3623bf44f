//! `stress`: hunt for the smallest input that breaks a solution.

use std::sync::Arc;
use std::time::Duration;

use super::hunting::{HuntOptions, why_nothing_was_compared};
use super::{WorkflowError, WorkflowWarning, new_judge, new_seed, settle_time_limit, warn_of};
use crate::build::{Failure, Flavour};
use crate::bundle;
use crate::events::hunting::{NothingCompared, StressReport};
use crate::events::{Event, Progress, Reporter, Status};
use crate::hunt::{Budget, Tally};
use crate::judge::{Builds, Checker};
use crate::model::{Diagnostic, Result};
use crate::process::Cancel;
use crate::workspace::Workspace;

const USUAL_TIME: Duration = Duration::from_secs(10);

pub struct Options {
    pub hunt: HuntOptions,
    pub time: Option<Duration>,
    pub runs: Option<usize>,
    pub seed: Option<u64>,
}

pub fn stress(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let mut target = options.hunt.choice.resolve(workspace)?;
    let source = target.solution(workspace)?;
    warn_of(target.warnings, reporter);
    let judge = new_judge(workspace, options.hunt.jobs, reporter, cancel)?;
    settle_time_limit(&judge, &mut target.problem, reporter)?;
    let (problem, name) = (&target.problem, workspace.root.name(&source));
    let (plan, limits) = judge.solution_plan(problem, &source)?;
    reporter.progress(Progress::Building(&name));

    let mut plans = options.hunt.plans(&judge, problem, &plan)?;
    plans.extend(judge.plans(problem, &Checker::ROLES)?);
    plans.push(plan.clone());
    let mut bundle = None;
    if let Ok(made) = bundle::make(&judge.builder, &plan)? {
        plans.extend(judge.instrumented_plans(problem, &made)?);
        // Counted runs are not steered, so they need the tracer only to explain a wrong answer.
        plans.retain(|plan| options.runs.is_none() || plan.flavour != Flavour::Traced);
        bundle = Some(Arc::new(made));
    }
    judge.prebuild(&plans)?;
    let witnesses = options.hunt.witnesses(&judge, problem, &plan, &[])?;
    let mut setup = options.hunt.set_up(&judge, problem, witnesses, reporter)?;
    warn_of(std::mem::take(&mut setup.warnings), reporter);
    if setup.inputs.sources().is_empty() {
        return Err(WorkflowError::NoInputs {
            id: problem.id.clone(),
            folder: workspace.root.name(&problem.folder),
        }
        .into());
    }

    let seed = options.seed.unwrap_or_else(new_seed);
    let mut report = StressReport {
        problem: problem.id.clone(),
        seed,
        tally: Tally::default(),
        counterexample: None,
        growth: None,
        references: Vec::new(),
        fault: None,
        status: Status::Failed,
    };
    let judged = match judge.builder.build(&plan)? {
        Ok(program) => judge.executable(program, &plan.language, limits)?,
        Err(Failure::Unavailable(why)) => return Err(why),
        Err(Failure::Rejected(errors)) => {
            report.fault =
                Some(Diagnostic::new(WorkflowError::DoesNotCompile(name)).because(errors));
            reporter.report(Event::Stressed(&report));
            return Ok(Status::Failed);
        }
    };
    let mut builds = Builds::new(plan, judged);
    if let Some(bundle) = &bundle {
        if problem.settings.overflow_checks {
            builds.add(judge.build_with_checks(bundle, limits)?);
        }
        builds.to_trace = Some(Arc::clone(bundle));
    }
    let wants_checks =
        problem.settings.overflow_checks && !builds.plan.language.checked.0.is_empty();
    if wants_checks && builds.of(Flavour::Checked).is_none() {
        reporter.warn(WorkflowWarning::NoChecksWithoutBundle.into());
    }

    let budget = match options.runs {
        Some(runs) => Budget::Runs {
            runs,
            time: options.time,
        },
        None => Budget::Time(options.time.unwrap_or(USUAL_TIME)),
    };
    let findings = setup.hunt(&judge, problem, &builds, budget, seed, reporter)?;
    warn_of(findings.warnings, reporter);
    report.tally = findings.tally;
    report.fault = findings.fault;
    report.growth = findings.growth;
    let keep = |found| options.hunt.keep(&judge, problem, &builds, found, reporter);
    report.references = setup.witnesses.reports();
    let (tally, mut suspect) = (report.tally, None);
    match findings.best {
        Some(found) if found.is_proof() => report.counterexample = Some(keep(found)),
        Some(found) => suspect = Some(setup.suspect(found, keep)),
        None if report.fault.is_none() && tally.compared + tally.compared_in_vain == 0 => {
            report.fault = Some(why_nothing_was_compared(&tally, &judge, problem).into());
        }
        None if tally.compared == 0 && tally.compared_in_vain > 0 => {
            reporter.warn(NothingCompared::OnlyWithItself.into())
        }
        None => {}
    }
    report.status = match (&report.counterexample, &report.fault, &suspect) {
        (Some(_), ..) => Status::Failed,
        (None, Some(_), _) => Status::CouldNotJudge,
        (None, None, Some(_)) => Status::Suspect,
        (None, None, None) => Status::Passed,
    };
    reporter.report(Event::Stressed(&report));
    if let Some(suspect) = &suspect {
        reporter.report(Event::Suspected(suspect));
    }
    Ok(report.status)
}

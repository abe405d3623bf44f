//! `stress`: hunt for the smallest input that breaks a solution.

use std::sync::Arc;
use std::time::Duration;

use super::check::Suspect;
use super::hunting::{Builds, FailedCase, HuntOptions, NothingCompared};
use super::{
    Event, Progress, Reporter, Status, WorkflowError, WorkflowWarning, new_judge, new_seed,
    settle_time_limit, warn_of,
};
use crate::build::Failure;
use crate::bundle;
use crate::hunt::{Budget, Doubt, Growth, Tally};
use crate::judge::Checker;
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

pub struct Report {
    pub problem: String,
    pub seed: u64,
    pub tally: Tally,
    pub counterexample: Option<FailedCase>,
    pub growth: Option<Growth>,
    /// Why the hunt could not do all of its work.
    pub fault: Option<Diagnostic>,
    pub status: Status,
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

    let wants_checks = problem.settings.overflow_checks && !plan.language.checked.0.is_empty();
    let mut plans = options.hunt.plans(&judge, problem)?;
    plans.extend(judge.plans(problem, &Checker::ROLES)?);
    plans.push(plan.clone());
    let mut bundle = None;
    if wants_checks && let Ok(made) = bundle::make(&judge.builder, &plan)? {
        plans.extend(made.checked_plans().into_iter().take(1));
        bundle = Some(Arc::new(made));
    }
    judge.prebuild(&plans)?;
    let mut setup = options.hunt.set_up(&judge, problem, reporter)?;
    warn_of(std::mem::take(&mut setup.warnings), reporter);
    if setup.inputs.sources().is_empty() {
        return Err(WorkflowError::NoInputs {
            id: problem.id.clone(),
            folder: workspace.root.name(&problem.folder),
        }
        .into());
    }

    let seed = options.seed.unwrap_or_else(new_seed);
    let mut report = Report {
        problem: problem.id.clone(),
        seed,
        tally: Tally::default(),
        counterexample: None,
        growth: None,
        fault: None,
        status: Status::Failed,
    };
    let plain = match judge.builder.build(&plan)? {
        Ok(program) => judge.executable(program, &plan.language, limits)?,
        Err(Failure::Unavailable(why)) => return Err(why),
        Err(Failure::Rejected(errors)) => {
            report.fault =
                Some(Diagnostic::new(WorkflowError::DoesNotCompile(name)).because(errors));
            reporter.report(Event::Stressed(&report));
            return Ok(Status::Failed);
        }
    };
    let with_checks = match &bundle {
        Some(bundle) => judge.build_with_checks(bundle, limits)?,
        None => None,
    };
    if wants_checks && with_checks.is_none() {
        reporter.warn(WorkflowWarning::NoChecksWithoutBundle.into());
    }

    let budget = match options.runs {
        Some(runs) => Budget::Runs {
            runs,
            time: options.time,
        },
        None => Budget::Time(options.time.unwrap_or(USUAL_TIME)),
    };
    let builds = Builds {
        plan,
        plain,
        with_checks,
    };
    let findings = setup.hunt(&judge, &builds, budget, seed, reporter)?;
    warn_of(findings.warnings, reporter);
    report.tally = findings.tally;
    report.fault = findings.fault;
    report.growth = findings.growth;
    let keep = |found| options.hunt.keep(&judge, problem, &builds, found, reporter);
    if let Some(found) = findings.counterexample {
        report.counterexample = Some(keep(found));
    } else {
        if report.fault.is_none() && report.tally.compared == 0 {
            report.fault = Some(NothingCompared::of(&report.tally, &judge, problem).into());
        }
        report.status = if report.fault.is_some() {
            Status::CouldNotJudge
        } else {
            Status::Passed
        };
    }
    reporter.report(Event::Stressed(&report));
    if let Some(found) = findings
        .near_miss
        .filter(|_| report.counterexample.is_none())
    {
        reporter.report(Event::Suspected(&Suspect {
            case: keep(found),
            doubt: Doubt::NarrowTimeOut,
            draft: None,
        }));
    }
    Ok(report.status)
}

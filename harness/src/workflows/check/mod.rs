//! `check`: try the very file that will be uploaded, in five steps.

mod advice;
mod hunt_step;
mod steps;

use std::time::Duration;

use super::hunting::HuntOptions;
use super::{new_judge, settle_time_limit, warn_of};
use crate::disk;
use crate::events::check::{Mark, Remark, Report, Step, StepName};
use crate::events::{Event, Reporter, Status};
use crate::model::Result;
use crate::process::{Cancel, clipboard};
use crate::workspace::Workspace;
pub use advice::Advice;
use steps::Checking;

pub struct Options {
    pub hunt: HuntOptions,
    /// For random inputs.
    pub time: Duration,
    pub seed: u64,
    pub copies: bool,
}

pub fn check(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let mut target = options.hunt.choice.resolve(workspace)?;
    warn_of(target.warnings.clone(), reporter);
    let judge = new_judge(workspace, options.hunt.jobs, reporter, cancel)?;
    settle_time_limit(&judge, &mut target.problem, reporter)?;
    let (plan, limits) = judge.solution_plan(&target.problem, &target.solution(workspace)?)?;
    // The file of an earlier pass must not be taken for the result of this one.
    let upload = judge
        .builder
        .state
        .join("upload")
        .join(&target.problem.id)
        .join(&plan.language.file);
    if upload != plan.source {
        let _ = std::fs::remove_file(&upload);
    }

    let mut checking = Checking::new(options, &judge, &target, limits, reporter);
    let text = checking.run(&plan)?;
    warn_of(checking.warnings, reporter);
    let mut report = Report {
        problem: target.problem.id.clone(),
        solution: workspace.root.name(&plan.source),
        folder: workspace.root.name(&target.problem.folder),
        limits,
        reach: checking.reach,
        growth: checking.growth,
        references: checking.references,
        status: checking.status,
        steps: checking.steps,
        upload: None,
        is_copied: false,
    };
    for &name in &StepName::ALL[report.steps.len()..] {
        report.steps.push(Step {
            name,
            mark: Mark::Skipped,
            remarks: vec![Remark::EarlierStepFailed],
        });
    }
    if let Some(text) = text {
        disk::replace(&upload, &text)?;
        report.upload = Some(workspace.root.name(&upload));
        if options.copies {
            match clipboard::copy(&text) {
                Ok(()) => report.is_copied = true,
                Err(error) => reporter.warn(error),
            }
        }
    }
    reporter.report(Event::Checked(&report));
    Ok(report.status)
}

/// Builds and learns all that a check needs of the problem, so that the check finds it in the store. One job leaves
/// the other cores to the user, who is still typing.
pub fn prepare(
    workspace: &Workspace,
    options: &HuntOptions,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let target = options.choice.resolve(workspace)?;
    let judge = new_judge(workspace, Some(1), reporter, cancel)?;
    let (plan, _) = judge.solution_plan(&target.problem, &target.solution(workspace)?)?;
    judge.prebuild(&options.plans(&judge, &target.problem, &plan)?)?;
    let witnesses = options.witnesses(&judge, &target.problem, &plan, &[])?;
    let setup = options.set_up_with_guesses(&judge, &target.problem, witnesses, reporter)?;
    // The second is heard before the solution is blamed.
    setup.witnesses.first_two(&judge, &setup.checker)?;
    Ok(Status::Passed)
}

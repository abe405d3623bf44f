//! `verify`: test the tests.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Choice, WorkflowError, new_judge, settle_time_limit, warn_of};
use crate::events::verify::{Consequence, Fact, Finding, Subject};
use crate::events::{Event, Progress, Reporter, Status, command};
use crate::import;
use crate::inputs::{Inputs, Made, Request};
use crate::judge::evidence::Validity;
use crate::judge::pool::{self, lock};
use crate::judge::{
    AfterFailure, CaseRunner, Checker, Entry, Judge, Origin, Solution, SolutionResult,
    reference_limits,
};
use crate::model::{Result, Verdict};
use crate::process::Cancel;
use crate::workspace::cases::Case;
use crate::workspace::config::Layer;
use crate::workspace::{Attempt, Index, Problem, Role, Workspace};

const SEEDS_TRIED: u64 = 5;

pub struct Options {
    pub problem: Option<String>,
    pub jobs: Option<usize>,
}

pub fn verify(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let mut problems = Vec::new();
    if options.problem.is_some() {
        problems.push(
            Choice::of(options.problem.clone())
                .resolve(workspace)?
                .problem,
        );
    } else {
        for listed in Index::read(workspace)?.problems {
            // What is only borrowed is not the user's to mend.
            if listed.folder.is_dir() {
                warn_of(import::borrow(&listed, workspace)?, reporter);
                problems.push(workspace.listed_problem(&listed, None, &Layer::default())?);
            }
        }
    }
    let judge = new_judge(workspace, options.jobs, reporter, cancel)?;
    let mut statuses = Vec::new();
    for problem in &mut problems {
        settle_time_limit(&judge, problem, reporter)?;
        let findings = verify_problem(&judge, problem, reporter)?;
        if !findings.is_empty() {
            reporter.report(Event::ProblemVerified {
                id: &problem.id,
                findings: &findings,
            });
        }
        statuses.extend(findings.iter().map(|finding| finding.status));
    }
    let Some(&worst) = statuses.iter().max() else {
        return Err(WorkflowError::NothingToVerify.into());
    };
    reporter.report(Event::Verified(&statuses));
    Ok(worst)
}

fn verify_problem(
    judge: &Judge,
    problem: &Problem,
    reporter: &dyn Reporter,
) -> Result<Vec<Finding>> {
    let found = problem.cases(judge.workspace)?;
    warn_of(found.warnings, reporter);
    let (cases, attempts) = (&found.cases, problem.attempts(judge.workspace)?);
    judge.prebuild(&judge.plans(
        problem,
        &[&Inputs::ROLES[..], &Checker::ROLES, &[Role::Reference]].concat(),
    )?)?;
    let mut findings = match Inputs::of(judge, problem)? {
        Ok(inputs) => verify_inputs(judge, &inputs, cases, reporter)?,
        Err(failure) => vec![Finding {
            subject: Subject::Inputs,
            status: Status::CouldNotJudge,
            fact: Fact::Error(failure.diagnostic()),
        }],
    };
    if !cases.is_empty() {
        findings.extend(verify_references(judge, problem, cases)?);
    }
    let mut entries = Vec::new();
    for attempt in &attempts {
        entries.push(Entry {
            problem,
            solution: judge.solution(problem, &attempt.source)?,
            cases,
        });
    }
    let results = judge.run(&entries, AfterFailure::SkipTheRest, &|_| {})?;
    for (attempt, result) in attempts.iter().zip(&results) {
        findings.push(of_attempt(attempt, result));
    }
    Ok(findings)
}

/// Validates every case, and a few inputs from each source.
fn verify_inputs(
    judge: &Judge,
    inputs: &Inputs,
    cases: &[Case],
    reporter: &dyn Reporter,
) -> Result<Vec<Finding>> {
    let can_validate = !inputs.validators.is_empty();
    let cases = if can_validate { cases } else { &[] };
    let mut requests = inputs.edges();
    requests.retain(
        |request| !matches!(request, Request::Described { recipe, .. } if recipe.is_large()),
    );
    for generator in &inputs.generators {
        requests.extend((1..=SEEDS_TRIED).map(|seed| Request::Printed {
            by: generator,
            seed: Some(seed),
        }));
    }
    let (faults, turned_down) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
    pool::run(cases.len() + requests.len(), judge.jobs, &|tasks| {
        let mut runner = CaseRunner::new(judge)?;
        while let Some(task) = tasks.next() {
            let (subject, status, fact) = if let Some(case) = cases.get(task) {
                reporter.progress(Progress::Validating(&case.name));
                let (input, _) = runner.clean(&case.input, "input")?;
                let subject = Subject::Case(case.name.clone());
                match inputs.validators.validate(&mut runner, &input)? {
                    Validity::Valid => continue,
                    Validity::Invalid(why) => (subject, Status::Failed, Fact::InvalidInput(why)),
                    Validity::Unknown(why) => (subject, Status::CouldNotJudge, Fact::Error(why)),
                }
            } else {
                match inputs.make(&mut runner, &requests[task - cases.len()])? {
                    Made::Valid(_) | Made::Nothing => continue,
                    Made::TurnedDown => {
                        turned_down.fetch_add(1, Ordering::Relaxed);
                        continue;
                    }
                    Made::Fault(why) => (Subject::Generated, Status::Failed, Fact::Error(why)),
                }
            };
            lock(&faults).push((
                task,
                Finding {
                    subject,
                    status,
                    fact,
                },
            ));
        }
        Ok(())
    })?;
    let mut faults = std::mem::take(&mut *lock(&faults));
    faults.sort_by_key(|(task, _)| *task);
    let mut findings: Vec<Finding> = faults.into_iter().map(|(_, finding)| finding).collect();
    warn_of(inputs.warnings.clone(), reporter);
    if findings.is_empty() && can_validate {
        let turned_down = turned_down.into_inner();
        let fact = Fact::ValidInputs {
            cases: cases.len(),
            generated: requests.len() - turned_down,
            turned_down,
        };
        findings.push(Finding {
            subject: Subject::Inputs,
            status: Status::Passed,
            fact,
        });
    }
    Ok(findings)
}

fn verify_references(judge: &Judge, problem: &Problem, cases: &[Case]) -> Result<Vec<Finding>> {
    let mut entries = Vec::new();
    for plan in judge.plans(problem, &[Role::Reference])? {
        let solution = Solution {
            name: judge.workspace.root.name(&plan.source),
            origin: Origin::Source(plan.into()),
            limits: reference_limits(&problem.settings),
        };
        entries.push(Entry {
            problem,
            solution,
            cases,
        });
    }
    let mut findings = Vec::new();
    for (number, mut result) in judge
        .run(&entries, AfterFailure::GoOn, &|_| {})?
        .into_iter()
        .enumerate()
    {
        // The first one gives the missing answers, and agreeing with itself proves nothing.
        let mut is_its_own = cases
            .iter()
            .map(|case| number == 0 && case.answer.is_none());
        result
            .cases
            .retain(|case| is_its_own.next() != Some(true) || case.verdict.is_failure());
        if !result.cases.is_empty() || result.cause.is_some() {
            let (status, fact) = of_reference(&result);
            findings.push(Finding {
                subject: file_name(&result),
                status,
                fact,
            });
        }
    }
    Ok(findings)
}

fn file_name(result: &SolutionResult) -> Subject {
    Subject::Program(
        result
            .solution
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .to_owned(),
    )
}

fn of_reference(result: &SolutionResult) -> (Status, Fact) {
    if let Some(cause) = &result.cause {
        return (Status::CouldNotJudge, Fact::Error(cause.clone().into()));
    }
    for judged in &result.cases {
        let (case, cause) = (judged.name.clone(), judged.cause.as_deref().cloned());
        // Judging goes on past an outdated answer and past references that differ, but both are faults here.
        if let Some(warning) = &judged.warning {
            return (Status::Failed, Fact::Error(warning.clone()));
        } else if judged.has_wrong_output() {
            return (Status::Failed, Fact::Disagrees { case, cause });
        } else if judged.verdict.is_failure()
            && !matches!(judged.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        {
            return (Status::CouldNotJudge, Fact::Crashes { case, cause });
        }
    }
    match result.count(Verdict::Accepted) {
        0 => (Status::CouldNotJudge, Fact::TooSlowForAll),
        answers => (
            Status::Passed,
            Fact::Agrees {
                answers,
                too_slow: result.cases.len() - answers,
            },
        ),
    }
}

fn of_attempt(attempt: &Attempt, result: &SolutionResult) -> Finding {
    let (verdict, cause) = (result.verdict, result.first_cause().cloned());
    let (status, so) = match attempt.expected {
        _ if verdict == Verdict::JudgeError => {
            (Status::CouldNotJudge, Consequence::NotJudged(cause))
        }
        None if verdict == Verdict::CompileError => (Status::Passed, Consequence::TestsNoCase),
        None if verdict.is_failure() => (Status::Passed, Consequence::AsExpected),
        Some(expected) if expected == verdict => (Status::Passed, Consequence::AsExpected),
        Some(expected) if verdict.is_failure() => (
            Status::Failed,
            Consequence::Expected {
                verdict: expected,
                cause,
            },
        ),
        Some(Verdict::Accepted) => (Status::Failed, Consequence::NoAnswers),
        _ => (
            Status::Failed,
            Consequence::NotCaught {
                hunt: command(&["stress", &result.problem, "--solution", &result.solution]),
            },
        ),
    };
    let case = result.first_failure().map(|case| case.name.clone());
    Finding {
        subject: file_name(result),
        status,
        fact: Fact::Got { verdict, case, so },
    }
}

//! `all` and `run`: judge solutions on their cases.

use std::io::Read;
use std::sync::Mutex;
use std::time::Instant;

use harness_text::clean;

use super::made_cases::{can_be_made, made_cases};
use super::{
    Choice, Overrides, WorkflowError, WorkflowWarning, new_judge, repository, settle_time_limit,
    warn_of,
};
use crate::disk;
use crate::events::judging::{Caseless, Labels, Report};
use crate::events::{CommandWords, Event, Progress, Reporter, Status, command};
use crate::import;
use crate::judge::pool::{self, lock};
use crate::judge::{AfterFailure, Entry, Hint, Judge, Origin, SolutionResult, Summary};
use crate::model::{ByteSize, Diagnostic, Result, Verdict};
use crate::process::Cancel;
use crate::store::{Fingerprint, Shelf};
use crate::text::names::{composed, natural, suggest};
use crate::workspace::cases::Case;
use crate::workspace::{Index, Listed, Problem, Workspace, absolute};

pub struct AllOptions {
    pub shard: Shard,
    pub overrides: Overrides,
    pub jobs: Option<usize>,
    pub after_failure: AfterFailure,
}

/// Every `count`-th problem, starting with the `number`-th.
#[derive(Clone, Copy)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

pub struct RunOptions {
    pub choice: Choice,
    pub command: Option<String>,
    /// The names of the cases to judge; all if there are none.
    pub picked: Vec<String>,
    /// For `watch`: start with the case that failed last.
    pub is_watched: bool,
    /// Show all of the one case that is picked, or under `watch` of the one that fails.
    pub is_verbose: bool,
    pub jobs: Option<usize>,
    pub after_failure: AfterFailure,
}

/// One problem of `all`.
struct Task<'a> {
    listed: &'a Listed,
    problem: Problem,
    cases: Vec<Case>,
}

pub fn all(
    workspace: &Workspace,
    options: &AllOptions,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let index = Index::read(workspace)?;
    warn_of(workspace.config.idle_overrides(&index.ids()), reporter);
    if !workspace.config.archives.is_empty() && index.problems.iter().any(Listed::borrows) {
        warn_of(import::archives::missing(workspace), reporter);
    }
    repository::tell_of(&index.passed_over, workspace, reporter);
    let (solved, unsolved): (Vec<&Listed>, Vec<&Listed>) = index
        .problems
        .iter()
        .partition(|listed| !listed.solutions.is_empty());
    let (mut tasks, mut unmade, mut lack_cases) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_broken_sources = false;
    for &listed in solved
        .iter()
        .skip(options.shard.number - 1)
        .step_by(options.shard.count)
    {
        cancel.check()?;
        if listed.is_surveyed {
            reporter.progress(Progress::Importing(&listed.id));
        }
        let doubts = match import::borrow(listed, workspace) {
            Ok(doubts) => doubts,
            // One broken source in an archive must not stop thousands of problems.
            Err(error) => {
                reporter.error(error);
                has_broken_sources = true;
                continue;
            }
        };
        let problem = workspace.listed_problem(listed, None, &options.overrides.layer)?;
        let found = problem.cases(workspace)?;
        warn_of(found.warnings, reporter);
        let task = Task {
            problem,
            cases: found.cases,
            listed,
        };
        if !task.cases.is_empty() {
            warn_of(doubts, reporter);
            tasks.push(task);
        } else if can_be_made(&task.problem, workspace) {
            warn_of(doubts, reporter);
            unmade.push(task);
        } else {
            lack_cases.push(listed);
        }
    }
    let ids = |problems: &[&Listed]| problems.iter().map(|it| it.id.clone()).collect();
    if !unsolved.is_empty() {
        reporter.warn(WorkflowWarning::LackSolutions(ids(&unsolved)).into());
    }
    if !lack_cases.is_empty() {
        reporter.warn(WorkflowWarning::LackCases(ids(&lack_cases)).into());
    }
    // A shard may be empty, but not all of them.
    let has_cases = |it: &&Listed| {
        let problem = import::borrow(it, workspace)
            .and_then(|_| workspace.listed_problem(it, None, &options.overrides.layer));
        problem.is_ok_and(|it| {
            it.cases(workspace)
                .is_ok_and(|found| !found.cases.is_empty())
                || can_be_made(&it, workspace)
        })
    };
    if tasks.is_empty() && unmade.is_empty() && !solved.iter().any(has_cases) {
        return Err(WorkflowError::NothingToJudge.into());
    }

    let judge = new_judge(workspace, options.jobs, reporter, cancel)?;
    let named = |task: &Task| {
        let names = task
            .listed
            .solutions
            .iter()
            .map(|it| workspace.root.name(it));
        (task.problem.id.clone(), names.collect())
    };
    let mut report = Report::new(Labels::of(&Vec::from_iter(
        tasks.iter().chain(&unmade).map(named),
    )));
    judge_tasks(
        &judge,
        &mut tasks,
        options.after_failure,
        &mut report,
        reporter,
    )?;
    // Making cases takes seconds for each problem, so these come last, a few at a time.
    for some in unmade.chunks_mut(judge.jobs) {
        let began = Instant::now();
        make_cases(&judge, some, reporter)?;
        report.elapsed += began.elapsed();
        judge_tasks(&judge, some, options.after_failure, &mut report, reporter)?;
    }
    let failed = Vec::from_iter(
        unmade
            .iter()
            .filter(|it| it.cases.is_empty())
            .map(|it| it.listed),
    );
    if !failed.is_empty() {
        reporter.warn(WorkflowWarning::LackCases(ids(&failed)).into());
    }
    if report.results.is_empty() && !failed.is_empty() {
        return Err(WorkflowError::NothingToJudge.into());
    }
    lack_cases.extend(failed);
    report
        .results
        .sort_by(|a, b| natural(&a.problem, &b.problem));
    report.overrides.clone_from(&options.overrides.words);
    if has_broken_sources {
        report.status = Status::CouldNotJudge;
    }
    for listed in lack_cases {
        for source in &listed.solutions {
            report.caseless.push(Caseless {
                problem: listed.id.clone(),
                solution: workspace.root.name(source),
            });
        }
    }
    Ok(announce(&report, reporter))
}

fn judge_tasks(
    judge: &Judge,
    tasks: &mut [Task],
    after_failure: AfterFailure,
    report: &mut Report,
    reporter: &dyn Reporter,
) -> Result<()> {
    let mut entries = Vec::new();
    for Task {
        listed,
        problem,
        cases,
    } in tasks.iter_mut().filter(|it| !it.cases.is_empty())
    {
        settle_time_limit(judge, problem, reporter)?;
        for source in &listed.solutions {
            entries.push(Entry {
                solution: judge.solution(problem, source)?,
                problem,
                cases,
            });
        }
    }
    judge_entries(judge, &entries, after_failure, report, reporter)
}

/// Side by side. A problem whose programs fail stays without cases, and is no reason to stop.
fn make_cases(judge: &Judge, tasks: &mut [Task], reporter: &dyn Reporter) -> Result<()> {
    let slots = Vec::from_iter(tasks.iter_mut().map(Mutex::new));
    pool::run(slots.len(), judge.jobs, &|queue| {
        while let Some(at) = queue.next() {
            let mut task = lock(&slots[at]);
            task.cases = made_cases(judge, &task.problem, reporter).unwrap_or_default();
        }
        Ok(judge.builder.cancel.check()?)
    })
}

pub fn run(
    workspace: &Workspace,
    options: &RunOptions,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let mut target = options.choice.resolve(workspace)?;

    let found = target.cases(workspace)?;
    // That the problem is unknown is an error here, and no warning.
    let is_repeated = |it: &Diagnostic| it.find::<repository::RepositoryMessage>().is_some();
    target.warnings.retain(|warning| !is_repeated(warning));
    warn_of([found.warnings, target.warnings.clone()].concat(), reporter);
    let mut judge = new_judge(workspace, options.jobs, reporter, cancel)?;
    let mut cases = found.cases;
    if cases.is_empty() && options.choice.cases.is_none() && can_be_made(&target.problem, workspace)
    {
        cases = made_cases(&judge, &target.problem, reporter)?;
    }
    if cases.is_empty() {
        return Err(target.why_no_cases(workspace));
    }
    let mut cases = pick(cases, &options.picked)?;
    let memo = workspace.store.entry(
        Shelf::Watch,
        &Fingerprint::default().text(&target.problem.id),
    );
    if options.is_watched
        && let Ok(last) = std::fs::read_to_string(&memo)
    {
        cases.sort_by_key(|case| case.name != last);
    }

    settle_time_limit(&judge, &mut target.problem, reporter)?;
    let is_one_case = !options.picked.is_empty() && cases.len() == 1;
    judge.records = options.is_verbose && (is_one_case || options.is_watched);
    let (problem, cases) = (&target.problem, &cases);
    let mut entries = Vec::new();
    if let Some(line) = &options.command {
        entries.push(Entry {
            problem,
            solution: judge.command(problem, line)?,
            cases,
        });
    } else {
        for source in target.solutions()? {
            entries.push(Entry {
                problem,
                solution: judge.solution(problem, source)?,
                cases,
            });
        }
    }
    let names = entries.iter().map(|it| it.solution.name.clone()).collect();
    let mut report = Report::new(Labels::of(&[(problem.id.clone(), names)]));
    judge_entries(
        &judge,
        &entries,
        options.after_failure,
        &mut report,
        reporter,
    )?;
    let began = Instant::now();
    for (entry, result) in entries.iter().zip(&mut report.results) {
        if let Origin::Source(plan) = &entry.solution.origin {
            judge.explain_first_failure(problem, plan, cases, result)?;
        }
    }
    report.elapsed += began.elapsed();
    report.selection = selection(options, entries.len());
    report.overrides.clone_from(&options.choice.overrides.words);
    if options.is_watched
        && let Some(failed) = report
            .results
            .iter()
            .find_map(SolutionResult::first_failure)
    {
        disk::replace(&memo, failed.name.as_bytes())?;
    }
    Ok(announce(&report, reporter))
}

fn selection(options: &RunOptions, solutions: usize) -> CommandWords {
    let (choice, mut words) = (&options.choice, Vec::new());
    if solutions == 1 || choice.cases.is_some() {
        words.extend(choice.problem.clone());
    }
    if let Some(path) = &choice.solution {
        words.extend(command(&["--solution", &path.to_string_lossy()]));
    }
    if let Some(line) = &options.command {
        words.extend(command(&["--command", line]));
    }
    if let Some(path) = &choice.cases {
        words.extend(command(&["--cases", &path.to_string_lossy()]));
    }
    words
}

fn judge_entries(
    judge: &Judge,
    entries: &[Entry],
    after_failure: AfterFailure,
    report: &mut Report,
    reporter: &dyn Reporter,
) -> Result<()> {
    let (began, labels) = (Instant::now(), &report.labels);
    let announce =
        |result: &SolutionResult| reporter.report(Event::SolutionJudged { result, labels });
    let mut results = judge.run(entries, after_failure, &announce)?;
    for (entry, result) in entries.iter().zip(&mut results) {
        review(
            judge.workspace,
            entry.problem,
            entry.cases,
            result,
            reporter,
        );
    }
    report.results.extend(results);
    report.elapsed += began.elapsed();
    if !report.results.is_empty() {
        report.status = Summary::of(&report.results).into();
    }
    Ok(())
}

fn announce(report: &Report, reporter: &dyn Reporter) -> Status {
    reporter.report(Event::Judged(report));
    if report.status == Status::CouldNotJudge
        && report
            .results
            .iter()
            .all(|it| it.verdict == Verdict::Unchecked)
    {
        reporter.error(WorkflowError::NothingChecked.into());
    }
    report.status
}

/// Passes on the warnings about cases. A case that was typed by hand may be at fault itself, which the
/// problem's description can tell.
pub(super) fn review(
    workspace: &Workspace,
    problem: &Problem,
    cases: &[Case],
    result: &mut SolutionResult,
    reporter: &dyn Reporter,
) {
    warn_of(
        result
            .cases
            .iter_mut()
            .filter_map(|case| case.warning.take())
            .collect(),
        reporter,
    );
    let mut pairs = cases.iter().zip(&mut result.cases);
    let Some((case, failed)) = pairs.find(|(_, it)| it.verdict.is_failure()) else {
        return;
    };
    let mut input = Vec::new();
    if failed
        .evidence
        .as_ref()
        .is_some_and(|it| it.input_size <= ByteSize::mb(16))
        && let Ok(Some(description)) = problem.description(workspace)
        && clean::open(&case.input)
            .and_then(|mut file| file.read_to_end(&mut input))
            .is_ok()
        && let Some(objection) = description.objection(&input)
    {
        failed.add_hint(Hint::InvalidInput(objection));
    }
}

/// The cases that the names mean, or all if there are no names.
pub(super) fn pick(cases: Vec<Case>, names: &[String]) -> Result<Vec<Case>> {
    let mut wanted = vec![names.is_empty(); cases.len()];
    for name in names {
        let (path, name) = (absolute(name.as_ref()), composed(name));
        let folder = format!("{}/", name.trim_end_matches('/'));
        let ending = format!("/{name}").to_lowercase();
        // The first way that fits any case is the one.
        let ways: [&dyn Fn(&Case) -> bool; 3] = [
            &|case| case.name == name,
            &|case| {
                case.name.starts_with(&folder)
                    || case.input == path
                    || composed(case.input.file_name().unwrap_or_default()) == name
            },
            &|case| format!("/{}", case.name).to_lowercase().ends_with(&ending),
        ];
        let Some(way) = ways.into_iter().find(|way| cases.iter().any(way)) else {
            let suggestion = suggest(&name, cases.iter().map(|case| case.name.as_str()));
            return Err(WorkflowError::NoSuchCase { name, suggestion }.into());
        };
        for (wanted, case) in wanted.iter_mut().zip(&cases) {
            *wanted |= way(case);
        }
    }
    let picked = cases.into_iter().zip(wanted).filter(|(_, wanted)| *wanted);
    Ok(picked.map(|(case, _)| case).collect())
}

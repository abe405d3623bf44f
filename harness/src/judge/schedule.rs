//! Judging many solutions at once, with results that do not depend on how the work was shared.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::evidence::CaseWitnesses;
use super::evidence::made_by::FOUND;
use super::in_a_row;
use super::pool::{self, lock};
use super::{
    AfterFailure, CaseResult, CaseRunner, Cause, Checker, Entry, Executable, Hint, Judge, Origin,
    Progress, SolutionResult,
};
use crate::build::{Built, Failure, built};
use crate::bundle;
use crate::model::{Result, Verdict};
use crate::store::Shelf;
use crate::workspace::cases::Case;

/// Solutions are built and judged in waves of this many for each job, so that verdicts come while others wait to be
/// built, and yet no run is timed beside a compiler.
const WAVE: usize = 4;
/// Evidence is kept for this many cases of a solution, so that memory does not grow with failures.
const CASES_WITH_EVIDENCE: usize = 20;

/// A solution that is being judged.
struct Submission<'a> {
    entry: &'a Entry<'a>,
    programs: Programs,
    witnesses: CaseWitnesses<'a>,
    /// Its place among the entries.
    index: usize,
    cases: Mutex<Vec<Option<CaseResult>>>,
    remaining: AtomicUsize,
    first_failure: AtomicUsize,
}

impl Submission<'_> {
    fn has_failed_before(&self, case: usize) -> bool {
        case > self.first_failure.load(Ordering::SeqCst)
    }
}

/// All that is built to judge one solution.
struct Programs {
    solution: Executable,
    /// Where the judge itself runs such a build: for the cases that a hunt saved for a crash.
    with_checks: Option<Executable>,
    checker: Checker,
}

struct Schedule<'a> {
    judge: &'a Judge<'a>,
    after_failure: AfterFailure,
    is_parallel: bool,
    is_beside_builds: bool,
    done: &'a AtomicUsize,
    total: usize,
}

#[derive(Clone, Copy)]
enum Task {
    Case(usize),
    AllCases,
}

/// Results arrive in any order, and are announced in that of the entries.
struct Results<'a> {
    finished: Vec<Option<SolutionResult>>,
    announced: usize,
    announce: &'a (dyn Fn(&SolutionResult) + Sync),
}

impl Results<'_> {
    fn add(&mut self, index: usize, result: SolutionResult) {
        self.finished[index] = Some(result);
        while let Some(Some(result)) = self.finished.get(self.announced) {
            (self.announce)(result);
            self.announced += 1;
        }
    }
}

impl Judge<'_> {
    /// Judges every entry, and announces each result as soon as those before it are in.
    pub fn run(
        &self,
        entries: &[Entry],
        after_failure: AfterFailure,
        announce: &(dyn Fn(&SolutionResult) + Sync),
    ) -> Result<Vec<SolutionResult>> {
        let (mut results, mut rest, mut length) = (Vec::new(), entries, 1);
        let (done, total) = (
            AtomicUsize::new(0),
            entries.iter().map(|it| it.cases.len()).sum(),
        );
        while !rest.is_empty() {
            let (wave, later) = rest.split_at(length.min(rest.len()));
            let schedule = Schedule {
                judge: self,
                after_failure,
                is_parallel: self.jobs.min(wave.iter().map(|it| it.cases.len()).sum()) > 1,
                is_beside_builds: self.is_building(),
                done: &done,
                total,
            };
            results.extend(self.run_wave(wave, &schedule, announce)?);
            (rest, length) = (later, WAVE * self.jobs);
        }
        Ok(results)
    }

    fn run_wave(
        &self,
        entries: &[Entry],
        schedule: &Schedule,
        announce: &(dyn Fn(&SolutionResult) + Sync),
    ) -> Result<Vec<SolutionResult>> {
        let (mut plans, mut witnesses) = (Vec::new(), Vec::new());
        for entry in entries {
            let of_entry = CaseWitnesses::of(self, entry)?;
            plans.extend(self.plans(entry.problem, &Checker::ROLES)?);
            plans.extend(of_entry.first_plan());
            witnesses.push(of_entry);
            if let Origin::Source(plan) = &entry.solution.origin {
                plans.push((**plan).clone());
            }
        }
        self.prebuild(&plans)?;

        let mut results = Results {
            finished: vec![None; entries.len()],
            announced: 0,
            announce,
        };
        let mut submissions = Vec::new();
        for (index, (entry, witnesses)) in entries.iter().zip(witnesses).enumerate() {
            match self.programs(entry)? {
                Err(failure) => results.add(index, unbuilt(self, entry, failure)),
                Ok(_) if entry.cases.is_empty() => {
                    results.add(index, result_of(self, entry, Vec::new()))
                }
                Ok(programs) => submissions.push(Submission {
                    entry,
                    programs,
                    witnesses,
                    index,
                    cases: Mutex::new(vec![None; entry.cases.len()]),
                    remaining: entry.cases.len().into(),
                    first_failure: usize::MAX.into(),
                }),
            }
        }
        let mut tasks = Vec::new();
        for submission in &submissions {
            if schedule.goes_in_a_row(submission) {
                tasks.push((submission, Task::AllCases));
            } else {
                let cases = 0..submission.entry.cases.len();
                tasks.extend(cases.map(|case| (submission, Task::Case(case))));
            }
        }

        let results = Mutex::new(results);
        pool::run(tasks.len(), self.jobs, &|queue| {
            let mut runner = CaseRunner::new(self)?;
            while let Some(index) = queue.next() {
                let (submission, task) = tasks[index];
                let count = schedule.work(&mut runner, submission, task)?;
                if submission.remaining.fetch_sub(count, Ordering::SeqCst) == count {
                    let cases = schedule.settle(&mut runner, submission)?;
                    lock(&results).add(submission.index, result_of(self, submission.entry, cases));
                }
            }
            Ok(())
        })?;
        let finished = std::mem::take(&mut lock(&results).finished);
        Ok(finished.into_iter().flatten().collect())
    }

    /// Whether a case is one of those that stand in for a problem's examples.
    pub(super) fn has_made(&self, case: &Case) -> bool {
        case.input
            .starts_with(self.workspace.store.shelf(Shelf::MadeCases))
    }

    fn programs(&self, entry: &Entry) -> Result<Built<Programs>> {
        let checker = built!(Checker::of(self, entry.problem)?);
        let solution = built!(self.build(&entry.solution)?);
        let mut with_checks = None;
        if let Origin::Source(plan) = &entry.solution.origin
            && entry.problem.settings.overflow_checks
            && plan.language.judge_runs_checks
            && entry.cases.iter().any(was_saved_for_a_crash)
            && let Ok(bundle) = bundle::make(&self.builder, plan)?
        {
            with_checks = self.build_with_the_judges_checks(&Arc::new(bundle), solution.limits)?;
        }
        Ok(Ok(Programs {
            solution,
            with_checks,
            checker,
        }))
    }
}

/// A hunt names what it saves after the verdict: `found/re`, `found/re-2`.
pub fn was_saved_for_a_crash(case: &Case) -> bool {
    case.name
        .split_once('/')
        .is_some_and(|(folder, name)| folder == FOUND && name.split('-').next() == Some("re"))
}

fn result_of(judge: &Judge, entry: &Entry, cases: Vec<CaseResult>) -> SolutionResult {
    let mut verdict = Verdict::overall(cases.iter().map(|case| case.verdict));
    if !verdict.is_failure() && cases.iter().any(|case| case.suspicion.is_some()) {
        verdict = Verdict::Unchecked;
    }
    SolutionResult {
        problem: entry.problem.id.clone(),
        solution: entry.solution.name.clone(),
        verdict,
        limits: entry.solution.limits,
        cause: None,
        cases,
        are_cases_made: entry.cases.first().is_some_and(|it| judge.has_made(it)),
    }
}

fn unbuilt(judge: &Judge, entry: &Entry, failure: Failure) -> SolutionResult {
    let (verdict, cause) = match failure {
        Failure::Rejected(errors) => (Verdict::CompileError, Cause::DoesNotCompile(errors)),
        Failure::Unavailable(why) => (Verdict::JudgeError, Cause::CannotJudge(why)),
    };
    SolutionResult {
        verdict,
        cause: Some(cause),
        ..result_of(judge, entry, Vec::new())
    }
}

impl Schedule<'_> {
    /// Side by side, cases keep the cores busy anyway. And a queued case could not be skipped.
    fn goes_in_a_row(&self, submission: &Submission) -> bool {
        let programs = &submission.programs;
        !self.is_parallel
            && submission.entry.cases.len() > 1
            && !self.judge.records
            && self.after_failure == AfterFailure::GoOn
            && programs.with_checks.is_none()
            && submission
                .witnesses
                .are_needless(&programs.checker, submission.entry.cases)
            && in_a_row::suits(&programs.solution, &programs.checker)
    }

    /// Gives how many cases it has dealt with.
    fn work(&self, runner: &mut CaseRunner, submission: &Submission, task: Task) -> Result<usize> {
        let (programs, cases) = (&submission.programs, submission.entry.cases);
        let Task::Case(case) = task else {
            let mut receive = |case, result| self.receive(submission, case, result);
            runner.judge_in_a_row(&programs.solution, &programs.checker, cases, &mut receive)?;
            return Ok(cases.len());
        };
        if self.after_failure == AfterFailure::SkipTheRest && submission.has_failed_before(case) {
            self.count_a_case();
        } else {
            let _shared = self.judge.machine.read();
            self.receive(submission, case, self.judge_case(runner, submission, case)?);
        }
        Ok(1)
    }

    fn count_a_case(&self) {
        (self.judge.progress)(Progress::Judging {
            done: self.done.fetch_add(1, Ordering::Relaxed) + 1,
            total: self.total,
        });
    }

    fn receive(&self, submission: &Submission, case: usize, mut result: CaseResult) {
        self.count_a_case();
        if result.verdict.is_failure() {
            submission.first_failure.fetch_min(case, Ordering::SeqCst);
        }
        let mut cases = lock(&submission.cases);
        if result.evidence.is_some() && submission.has_failed_before(case) {
            let mut earlier = cases[..case]
                .iter()
                .flatten()
                .filter(|it| it.evidence.is_some());
            if earlier.nth(CASES_WITH_EVIDENCE - 1).is_some() {
                result.evidence = None;
            }
        }
        cases[case] = Some(result);
    }

    /// Goes through the cases in order, and makes their results those of a single job.
    fn settle(&self, runner: &mut CaseRunner, submission: &Submission) -> Result<Vec<CaseResult>> {
        // Cores that share a cache or a circuit slow each other, and that counts as CPU time.
        let is_doubtful = |result: &CaseResult| {
            (self.is_parallel || self.is_beside_builds)
                && matches!(result.cause.as_deref(), Some(Cause::TooMuchTime { .. }))
        };
        let (mut settled, mut has_failed) = (Vec::new(), false);
        let results = std::mem::take(&mut *lock(&submission.cases));
        for (case, result) in results.into_iter().enumerate() {
            let result = match result {
                _ if has_failed && self.after_failure == AfterFailure::SkipTheRest => {
                    CaseResult::unrun(&submission.entry.cases[case].name, Verdict::Skipped, None)
                }
                Some(result) if has_failed || !is_doubtful(&result) => result,
                _ => {
                    let _alone = self.judge.machine.write();
                    self.judge_case(runner, submission, case)?
                }
            };
            has_failed |= result.verdict.is_failure();
            settled.push(result);
        }
        let (programs, cases) = (&submission.programs, submission.entry.cases);
        runner.settle_together(&programs.solution, &programs.checker, cases, &mut settled)?;
        Ok(settled)
    }

    fn judge_case(
        &self,
        runner: &mut CaseRunner,
        submission: &Submission,
        case: usize,
    ) -> Result<CaseResult> {
        let (entry, programs) = (submission.entry, &submission.programs);
        let case = &entry.cases[case];
        let result =
            submission
                .witnesses
                .judge(runner, &programs.solution, &programs.checker, case)?;
        if let Some(with_checks) = &programs.with_checks
            && was_saved_for_a_crash(case)
            && !result.verdict.is_failure()
        {
            let mut again = runner.judge(with_checks, &programs.checker, case)?;
            if with_checks.stops(&again) {
                again.add_hint(Hint::OnlyWithChecks);
                again.usage = result.usage;
                return submission.witnesses.unless_invalid(runner, case, again);
            }
        }
        Ok(result)
    }
}

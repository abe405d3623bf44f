//! LeetCode makes all its calls in one process, so a static field or a global keeps what an earlier test left there.
//!
//! That needs no reference: a function that answers one way alone and another way after other calls is wrong once.

use std::fs;
use std::path::Path;

use super::case_runner::Prepared;
use super::checker::Ruling;
use super::evidence::TIME_MARGIN;
use super::{CaseResult, CaseRunner, Checker, Executable, Hint};
use crate::model::{Result, Run, Verdict};
use crate::process::Input;
use crate::workspace::cases::Case;
use crate::workspace::languages::Custom;

/// So much of an earlier input is shown.
const SHOWN: usize = 200;
/// A single earlier call is looked for among so many.
const MOST_PAIRS: usize = 20;

/// The calls before the one that failed.
#[derive(Clone, Debug)]
pub enum Earlier {
    /// The arguments of one that is enough.
    One(String),
    Several(usize),
}

/// One process, and the answers that it gave.
struct Sitting {
    prepared: Prepared,
    run: Run,
    answers: Vec<String>,
}

impl Executable {
    pub fn shares_a_process(&self, checker: &Checker) -> bool {
        self.program.call.is_some()
            && !self.has_checks()
            && checker.settings.customs.contains(&Custom::OneProcess)
    }
}

impl CaseRunner<'_> {
    /// Takes cases that pass alone. Gives the place and the result of the first that fails after the others.
    pub fn judge_together(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        cases: &[&Case],
    ) -> Result<Option<(usize, CaseResult)>> {
        let Some(all) = self.sit(executable, checker, cases)? else {
            return Ok(None);
        };
        for (index, case) in cases.iter().enumerate().skip(1) {
            let answer = all.answers.get(index);
            if answer.is_none() && all.verdict() == Verdict::TimeLimit {
                return self.too_slow_together(executable, checker, &cases[..=index], all);
            }
            let is_right = match (answer, &case.answer) {
                (Some(_), _) if checker.has_many_answers => true,
                (Some(answer), Some(known)) => self.agrees(checker, case, known, answer)?,
                (Some(answer), None) => case.input == cases[0].input && *answer == all.answers[0],
                (None, _) => false,
            };
            if !is_right
                && let Some(result) = self.changed(executable, checker, &cases[..=index])?
            {
                return Ok(Some((index, result)));
            }
            if answer.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// `None` if a case does not fit the function.
    fn sit(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        cases: &[&Case],
    ) -> Result<Option<Sitting>> {
        let inputs = Vec::from_iter(cases.iter().map(|case| case.input.as_path()));
        let (Ok(Some(calls)), Some(last)) =
            (self.calls(&executable.program, &inputs, None), cases.last())
        else {
            return Ok(None);
        };
        let (mut prepared, _) = self.prepare(executable, &checker.settings, last)?;
        // The driver frees nothing between tests, and the site's sum is only guessed at.
        prepared.job.limits.memory.0 *= 4;
        prepared.job.limits.time = executable.limits.time.mul_f64(TIME_MARGIN);
        prepared.job.wall_cap = prepared.job.limits.wall_cap();
        let (run, output) =
            self.run_for_output(&prepared.job, Input::Nothing, Some(&calls), "together")?;
        let answers = fs::read_to_string(output)?;
        let answers = answers.lines().map(str::to_owned).collect();
        Ok(Some(Sitting {
            prepared,
            run,
            answers,
        }))
    }

    fn agrees(
        &mut self,
        checker: &Checker,
        case: &Case,
        known: &Path,
        answer: &str,
    ) -> Result<bool> {
        Ok(self.ruling_on(checker, case, known, answer)?.verdict == Verdict::Accepted)
    }

    fn ruling_on(
        &mut self,
        checker: &Checker,
        case: &Case,
        known: &Path,
        answer: &str,
    ) -> Result<Ruling> {
        let output = self.write("after-others", answer.as_bytes())?;
        self.rule(checker, &case.input, known, &output)
    }

    /// The failure of the last case, if the others are its cause, with as few of them as it takes.
    fn changed(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        cases: &[&Case],
    ) -> Result<Option<CaseResult>> {
        let Some((&last, earlier)) = cases.split_last() else {
            return Ok(None);
        };
        let mut answer_alone = || -> Result<Option<String>> {
            let alone = self.sit(executable, checker, &[last])?;
            Ok(alone.and_then(|mut it| it.answers.pop()))
        };
        let (Some(first), Some(second)) = (answer_alone()?, answer_alone()?) else {
            return Ok(None);
        };
        let alone = self.write("alone", first.as_bytes())?;
        // An answer that changes by itself says nothing of state.
        if !checker.has_many_answers && !self.agrees(checker, last, &alone, &second)? {
            return Ok(None);
        }
        let last = Case {
            answer: Some(alone),
            ..last.clone()
        };
        let Some(mut result) = self.fails_after(executable, checker, earlier, &last)? else {
            return Ok(None);
        };
        let mut cause = Earlier::Several(earlier.len());
        for &one in earlier.iter().rev().take(MOST_PAIRS) {
            if let Some(after_one) = self.fails_after(executable, checker, &[one], &last)? {
                let input = String::from_utf8_lossy(&fs::read(&one.input)?).into_owned();
                let arguments = Vec::from_iter(input.lines()).join(", ");
                (result, cause) = (
                    after_one,
                    Earlier::One(arguments.chars().take(SHOWN).collect()),
                );
                break;
            }
        }
        result.add_hint(Hint::KeepsState(cause));
        Ok(Some(result))
    }

    fn fails_after(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        earlier: &[&Case],
        last: &Case,
    ) -> Result<Option<CaseResult>> {
        let sitting = self.sit(executable, checker, &[earlier, &[last]].concat())?;
        let (Some(sitting), Some(alone)) = (sitting, &last.answer) else {
            return Ok(None);
        };
        let ruling = match sitting.answers.get(earlier.len()) {
            Some(_) if checker.has_many_answers => return Ok(None),
            Some(answer) => self.ruling_on(checker, last, alone, answer)?,
            None if sitting.answers.len() < earlier.len() => return Ok(None),
            None => Ruling::new(Verdict::Accepted, None),
        };
        let result = self.conclude(executable, last, &sitting.prepared, &sitting.run, ruling)?;
        let counts = result.has_wrong_output() || result.verdict == Verdict::RuntimeError;
        Ok(counts.then_some(result))
    }

    fn too_slow_together(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        cases: &[&Case],
        mut sitting: Sitting,
    ) -> Result<Option<(usize, CaseResult)>> {
        // Another job on the next core may have slowed it.
        match self.sit(executable, checker, cases)? {
            Some(again) if again.verdict() == Verdict::TimeLimit => {
                sitting.prepared = again.prepared
            }
            _ => return Ok(None),
        }
        let (index, ruling) = (cases.len() - 1, Ruling::new(Verdict::Accepted, None));
        sitting.prepared.job.limits.time = executable.limits.time;
        let mut result = self.conclude(
            executable,
            cases[index],
            &sitting.prepared,
            &sitting.run,
            ruling,
        )?;
        result.add_hint(Hint::TimeAddsUp);
        Ok(Some((index, result)))
    }

    /// Makes one result a failure, if the cases fail in one process in their order or in the reverse.
    pub(super) fn settle_together(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        cases: &[Case],
        results: &mut [CaseResult],
    ) -> Result<()> {
        if !executable.shares_a_process(checker) || results.iter().any(|it| it.verdict.is_failure())
        {
            return Ok(());
        }
        let has_run = |at: &usize| results[*at].verdict != Verdict::Skipped;
        let mut order = Vec::from_iter((0..results.len()).filter(has_run));
        if order.len() < 2 {
            return Ok(());
        }
        for _ in 0..2 {
            let ordered = Vec::from_iter(order.iter().map(|&at| &cases[at]));
            if let Some((place, result)) = self.judge_together(executable, checker, &ordered)? {
                results[order[place]] = result;
                break;
            }
            order.reverse();
        }
        Ok(())
    }
}

impl Sitting {
    fn verdict(&self) -> Verdict {
        Verdict::of(&self.run, self.prepared.job.limits, Verdict::Accepted)
    }
}

//! The judge's own build, held against the limits and the witnesses' answer.

use std::time::Duration;

use harness_spec::Size;
use harness_text::clean;

use super::{Oracle, Ruling};
use crate::hunt::Hunt;
use crate::hunt::answer_key::AnswerKey;
use crate::hunt::trial::{ReferenceRun, Trial};
use crate::inputs::DescriptionOrigin;
use crate::judge::evidence::{Pace, Symptom, TIME_MARGIN};
use crate::judge::{CaseResult, CaseRunner, Cause, Estimate, Hint};
use crate::model::Result;

pub struct JudgesBuild<'a>(pub &'a Hunt<'a>);

impl<'a> Oracle<'a> for JudgesBuild<'a> {
    fn rule<'t>(
        &self,
        runner: &mut CaseRunner,
        key: &AnswerKey<'a>,
        trial: &mut Trial<'t>,
    ) -> Result<Ruling>
    where
        'a: 't,
    {
        let (build, checker) = (self.0.builds.judged(), self.0.checker);
        if !trial.is_timed
            && let Some(result) = runner.pass_warm(build, checker, &trial.case)?
        {
            trial.result = Some(result);
            return Ok(Ruling::Pass);
        }
        let (limit, mut lenient) = (build.limits.time, build.clone());
        lenient.limits.time = limit.mul_f64(TIME_MARGIN);
        let mut result = runner.judge(&lenient, checker, &trial.case)?;
        // Nobody is blamed on the word of a warm run.
        if result.verdict.is_failure() && trial.reference == ReferenceRun::Warm {
            let warm = trial.case.answer.take();
            trial.reference = ReferenceRun::NotAsked;
            if let Some(ruling) = key.ask_within(runner, trial, key.time_for_reference())? {
                return Ok(ruling);
            }
            let stands = match (&warm, &trial.case.answer) {
                (Some(warm), Some(fresh)) => clean::same(warm, fresh)?,
                _ => false,
            };
            if !stands {
                result = runner.judge(&lenient, checker, &trial.case)?;
            }
        }
        match result.cause.as_deref_mut() {
            Some(Cause::CannotJudge(why)) => return Ok(Ruling::fault(why.clone(), trial)),
            Some(Cause::TooMuchTime { limit: shown }) => *shown = limit,
            _ => {}
        }
        trial.result = Some(result.clone());
        let estimate = self.estimate(&result);
        let symptom = if result.has_wrong_output() {
            Symptom::WrongOutput
        } else if result.verdict.is_failure()
            && !matches!(result.cause.as_deref(), Some(Cause::TooMuchTime { .. }))
        {
            Symptom::Breakdown
        } else if result.verdict.is_failure() || result.usage.cpu > limit {
            match key.pace(runner, trial)? {
                Pace::TooSlow(name) => return Ok(Ruling::BeyondTheTests(name)),
                _ if !result.verdict.is_failure() => Symptom::NarrowTimeOut,
                Pace::Unknown if self.has_many_tests(trial) => Symptom::TimeOutOnManyTests,
                _ => Symptom::Breakdown,
            }
        } else if estimate.on_the_judge() > lenient.limits.time {
            Symptom::CostlyWrites
        } else {
            return Ok(Ruling::Pass);
        };
        if !result.verdict.is_failure() {
            result.become_time_out(limit, &trial.input.bytes);
        }
        if symptom == Symptom::CostlyWrites {
            result.cause = Some(Cause::TooManyWrites(estimate).into());
            result.add_hint(Hint::BufferOutput);
        }
        key.weigh(runner, trial, build, result, symptom)
    }
}

impl JudgesBuild<'_> {
    fn estimate(&self, result: &CaseResult) -> Estimate {
        let cost = self
            .0
            .builds
            .plan
            .language
            .microseconds_a_write
            .map_or(0.0, |it| it.0);
        Estimate {
            here: result.usage.cpu,
            writes: result.output.writes,
            for_writes: Duration::from_secs_f64(result.output.writes as f64 * cost / 1e6),
        }
    }

    /// Statements often leave the number of tests open, and a validator's author then picks a generous bound.
    fn has_many_tests(&self, trial: &Trial) -> bool {
        const MANY: i64 = 100;
        let Some(described) = self
            .0
            .inputs
            .described
            .as_ref()
            .filter(|it| it.origin == DescriptionOrigin::Validator)
        else {
            return false;
        };
        let counts_tests = |size: &Size| {
            let name = size.name.to_lowercase();
            ["t", "tc", "tt"].contains(&name.as_str())
                || name.contains("test")
                || name.contains("case")
        };
        let measure = described.spec().measure(&trial.input.bytes);
        described.spec().sizes().first().is_some_and(counts_tests)
            && measure.is_some_and(|it| it.sizes[0] > MANY)
    }
}

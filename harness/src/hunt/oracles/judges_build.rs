//! The judge's own build, held against the limits and the witnesses' answer.

use std::sync::Mutex;
use std::time::Duration;

use harness_spec::Size;
use harness_text::clean;

use super::{Oracle, Ruling};
use crate::hunt::Hunt;
use crate::hunt::answer_key::AnswerKey;
use crate::hunt::trial::{ReferenceRun, Trial};
use crate::inputs::DescriptionOrigin;
use crate::judge::evidence::{Symptom, TIME_MARGIN};
use crate::judge::pool::lock;
use crate::judge::{CaseResult, CaseRunner, Cause, Estimate, Hint, SlowPart, measure_scale};
use crate::model::{Result, Verdict};
use crate::source::{self, python};
use crate::workspace::languages::Family;

pub struct JudgesBuild<'a> {
    hunt: &'a Hunt<'a>,
    /// How many times as long the judge takes, as last measured.
    scale: Mutex<f64>,
    reads_with_input: bool,
}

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
        let (build, checker) = (self.hunt.builds.judged(), self.hunt.checker);
        if !trial.is_timed
            && let Some(result) = runner.pass_warm(build, checker, &trial.case)?
        {
            trial.result = Some(result);
            return Ok(Ruling::Pass);
        }
        let mut result = self.judge(runner, trial)?;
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
                result = self.judge(runner, trial)?;
            }
        }
        if was_cut_short(trial, &result) {
            return Ok(Ruling::CutShort);
        }
        let limit = build.limits.time;
        match result.cause.as_deref_mut() {
            Some(Cause::CannotJudge(why)) => return Ok(Ruling::fault(why.clone(), trial)),
            Some(Cause::TooMuchTime { limit: shown }) => *shown = limit,
            _ => {}
        }
        trial.result = Some(result.clone());
        let (language, scale) = (&self.hunt.builds.plan.language, *lock(&self.scale));
        let estimate = Estimate::new(
            result.usage.cpu,
            result.output.writes,
            self.lines_read_slowly(trial),
            scale,
            language,
        );
        let (is_cut_off, plainly) = (result.verdict.is_failure(), limit.mul_f64(TIME_MARGIN));
        let is_slow_on_both = estimate.here.min(estimate.for_work) > limit;
        let symptom = if result.has_wrong_output() {
            Symptom::WrongOutput
        } else if is_cut_off && !is_time_out(&result) {
            Symptom::Breakdown
        } else if is_cut_off || is_slow_on_both || estimate.for_work > plainly {
            if let Some(name) = key.too_slow_as_well(runner, trial)? {
                return Ok(Ruling::BeyondTheTests(name));
            }
            match is_cut_off {
                true if self.has_many_tests(trial) => Symptom::TimeOutOnManyTests,
                true => Symptom::Breakdown,
                false if is_slow_on_both && estimate.here <= plainly => Symptom::NarrowTimeOut,
                false => Symptom::EstimatedTimeOut,
            }
        } else if estimate.on_the_judge() > plainly {
            Symptom::EstimatedTimeOut
        } else {
            return Ok(Ruling::Pass);
        };
        if !is_cut_off {
            result.become_time_out(limit, &trial.input.bytes);
        }
        if symptom == Symptom::EstimatedTimeOut {
            result.cause = Some(Cause::TooSlowOnTheJudge(estimate).into());
            if estimate.is_much_writing() {
                result.add_hint(Hint::BufferOutput);
            } else if estimate.is_much_reading() {
                result.add_hint(Hint::Slow(SlowPart::PythonInput, Family::Python));
            }
        }
        key.weigh(runner, trial, build, result, symptom)
    }
}

fn was_cut_short(trial: &Trial, result: &CaseResult) -> bool {
    trial.time_beside_others.is_some() && result.verdict == Verdict::TimeLimit
}

fn is_time_out(result: &CaseResult) -> bool {
    matches!(result.cause.as_deref(), Some(Cause::TooMuchTime { .. }))
}

impl<'a> JudgesBuild<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Self {
        let plan = &hunt.builds.plan;
        let source = source::read(&plan.source).unwrap_or_default();
        Self {
            hunt,
            scale: Mutex::new(1.0),
            reads_with_input: plan.language.family == Some(Family::Python)
                && python::reads_only_with_input(&String::from_utf8_lossy(&source)),
        }
    }

    /// Lines that only a generous number of tests brings are not held against it.
    fn lines_read_slowly(&self, trial: &Trial) -> u64 {
        const FEW: usize = 1000;
        let count = || memchr::memchr_iter(b'\n', &trial.input.bytes).count();
        let lines = self
            .reads_with_input
            .then(count)
            .filter(|&lines| lines > FEW && !self.has_many_tests(trial));
        lines.unwrap_or(0) as u64
    }

    /// Cuts a run that is alone off only when it is plainly too slow, both here and on the judge.
    fn judge(&self, runner: &mut CaseRunner, trial: &Trial) -> Result<CaseResult> {
        /// A smaller change of the scale is noise, and not worth another run.
        const NOISE: f64 = 1.15;
        let build = self.hunt.builds.judged();
        let mut judge_within = |time: Duration| {
            let mut build = build.clone();
            build.limits.time = time;
            runner.judge(&build, self.hunt.checker, &trial.case)
        };
        let lenient = |scale: f64| build.limits.time.mul_f64(TIME_MARGIN / scale.min(1.0));
        let before = *lock(&self.scale);
        let result = judge_within(trial.time_beside_others.unwrap_or(lenient(before)))?;
        if result.usage.cpu < build.limits.time / 2 || was_cut_short(trial, &result) {
            return Ok(result);
        }
        let now = measure_scale(&self.hunt.builds.plan.language);
        *lock(&self.scale) = now;
        match is_time_out(&result) && now * NOISE < before.min(1.0) {
            true => judge_within(lenient(now)),
            false => Ok(result),
        }
    }

    /// Statements often leave the number of tests open, and a validator's author then picks a generous bound. An
    /// accepted solution that keeps up says nothing for that bound, since a quick one keeps up with any.
    fn has_many_tests(&self, trial: &Trial) -> bool {
        const MANY: i64 = 100;
        let Some(described) = self
            .hunt
            .inputs
            .described
            .as_ref()
            .filter(|it| it.origin == DescriptionOrigin::Validator)
        else {
            return false;
        };
        let counts_tests = |size: &Size| {
            let name = size.name.to_lowercase();
            let is_named_so = ["t", "tc", "tt"].contains(&name.as_str())
                || name.contains("test")
                || name.contains("case");
            size.is_open_ended || is_named_so
        };
        let measure = described.spec().measure(&trial.input.bytes);
        described.spec().sizes().first().is_some_and(counts_tests)
            && measure.is_some_and(|it| it.sizes[0] > MANY)
    }
}

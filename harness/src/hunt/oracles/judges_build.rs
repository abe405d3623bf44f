//! The judge's own build, held against the limits and the witnesses' answer.

use harness_text::clean;

use super::{Oracle, Ruling};
use crate::hunt::Hunt;
use crate::hunt::answer_key::AnswerKey;
use crate::hunt::trial::{ReferenceRun, Trial};
use crate::judge::evidence::{Symptom, TIME_MARGIN};
use crate::judge::{CaseRunner, Cause};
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
        let symptom = if result.has_wrong_output() {
            Symptom::WrongOutput
        } else if result.verdict.is_failure() {
            Symptom::Breakdown
        } else if result.usage.cpu > limit {
            result.become_time_out(limit, &trial.input.bytes);
            Symptom::NarrowTimeOut
        } else {
            return Ok(Ruling::Pass);
        };
        key.weigh(runner, trial, build, result, symptom)
    }
}

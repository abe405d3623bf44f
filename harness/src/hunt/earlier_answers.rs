//! The answers that the lead gave in earlier checks.

use std::time::Duration;

use super::trial::{ReferenceRun, Trial};
use crate::judge::CaseRunner;
use crate::judge::evidence::{Reference, Rerun};
use crate::model::Result;
use crate::store::{Fingerprint, Memo};
use crate::text::document::read_bounded;
use crate::workspace::Settings;

/// What the memo may have of the lead's work on one input.
pub struct Earlier<'a> {
    answer: Rerun<'a>,
    warm_answer: Rerun<'a>,
    /// Its cost is the time that was allowed.
    time_out: Rerun<'a>,
}

impl<'a> Earlier<'a> {
    pub fn of(reference: &'a Reference, settings: &Settings, input: &[u8]) -> Option<Self> {
        let input = Fingerprint::default().text(input);
        Some(Self {
            answer: reference.rerun(settings, &input, "answer")?,
            warm_answer: reference.rerun(settings, &input, "warm answer")?,
            time_out: reference.rerun(settings, &input, "time-out")?,
        })
    }

    /// Whether it had what the trial needs.
    pub fn recall(
        &self,
        runner: &mut CaseRunner,
        trial: &mut Trial,
        allowed: Duration,
    ) -> Result<bool> {
        let time_out = runner.judge.memo.get(&self.time_out.key);
        let (kept, run) = if let Some(kept) = self.answer.recall(runner) {
            (kept.bytes, ReferenceRun::Took(kept.cost))
        } else if !trial.times_reference
            && let Some(kept) = self.warm_answer.recall(runner)
        {
            (kept.bytes, ReferenceRun::Warm)
        } else if time_out.is_some_and(|it| it.cost >= allowed.mul_f64(0.8)) {
            runner.runner.charge(allowed);
            trial.reference = ReferenceRun::TooSlow;
            return Ok(true);
        } else {
            return Ok(false);
        };
        (trial.case.answer, trial.reference) = (Some(runner.write("kept-answer", &kept)?), run);
        Ok(true)
    }

    pub fn keep(&self, runner: &CaseRunner, trial: &Trial, cost: Duration, allowed: Duration) {
        let (rerun, cost) = match trial.reference {
            ReferenceRun::Took(time) => (&self.answer, time),
            ReferenceRun::Warm => (&self.warm_answer, cost),
            ReferenceRun::TooSlow => return self.time_out.keep(runner, b"", allowed),
            ReferenceRun::NotAsked => return,
        };
        if let Some(Ok(answer)) = trial
            .case
            .answer
            .as_ref()
            .map(|it| read_bounded(it, Memo::LARGEST_RESULT))
        {
            rerun.keep(runner, &answer, cost);
        }
    }
}

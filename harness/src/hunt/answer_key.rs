//! Getting the witnesses' answers to made inputs, without waiting long for a slow one.

use std::sync::Mutex;
use std::time::Duration;

use super::earlier_answers::Earlier;
use super::oracles::Ruling;
use super::trial::{ReferenceRun, Trial};
use super::{Hunt, HuntMessage};
use crate::build::Failure;
use crate::judge::evidence::{Answer, Question, Trust};
use crate::judge::pool::lock;
use crate::judge::{CaseRunner, reference_limits};
use crate::model::{Limits, Result};

/// In `check`, waiting longer for one input of hundreds would cost many of the others.
const TIME_FOR_ONE_OF_MANY: Duration = Duration::from_millis(200);

pub struct AnswerKey<'a> {
    pub(super) hunt: &'a Hunt<'a>,
    patience: Mutex<Patience>,
}

/// How long the reference may take. It halves each time that the reference is too slow, so that one which
/// cannot do large inputs soon stops wasting the hunt's time, and still does the small ones.
struct Patience {
    allowed: Duration,
    quickest: Duration,
}

impl<'a> AnswerKey<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Self {
        let allowed = (hunt.checker.settings.limits.time * 2).max(Duration::from_secs(1));
        let quickest = Duration::MAX;
        let patience = Mutex::new(Patience { allowed, quickest });
        Self { hunt, patience }
    }

    pub fn time_for_reference(&self) -> Duration {
        lock(&self.patience).allowed
    }

    fn time_for(&self, trial: &Trial) -> Duration {
        let Patience { allowed, quickest } = *lock(&self.patience);
        match trial.is_one_of_many {
            true => allowed.min(
                quickest
                    .saturating_mul(4)
                    .saturating_add(TIME_FOR_ONE_OF_MANY),
            ),
            false => allowed,
        }
    }

    pub(super) fn question<'q>(&'q self, trial: &Trial<'q>, time: Duration) -> Question<'q> {
        let checker = self.hunt.checker;
        Question {
            checker,
            input: &trial.input.file,
            limits: Limits {
                time,
                ..reference_limits(&checker.settings)
            },
            is_guessed: trial.input.is_guessed,
        }
    }

    /// Gives the trial its answer, if there is one. A ruling means that the input cannot be used.
    pub fn ask<'t>(&self, runner: &mut CaseRunner, trial: &mut Trial<'t>) -> Result<Option<Ruling>>
    where
        'a: 't,
    {
        let Hunt {
            judge,
            checker,
            witnesses,
            ..
        } = *self.hunt;
        let lead = witnesses.lead(judge, checker)?;
        let Some((witness, reference)) = lead.map_err(Failure::diagnostic)? else {
            return Ok(None);
        };
        // Patience is measured by the quickest run, so there has to be one.
        trial.times_reference |= lock(&self.patience).quickest == Duration::MAX;
        let time = self.time_for(trial);
        let earlier = judge
            .memo
            .is_open()
            .then(|| Earlier::of(&reference, &checker.settings, &trial.input.bytes))
            .flatten();
        let (mut ruling, before) = (None, runner.runner.cpu_used());
        if let Some(earlier) = &earlier
            && earlier.recall(runner, trial, time)?
        {
            trial.witness = trial.case.answer.is_some().then_some(witness);
        } else {
            if !trial.times_reference
                && let Some(answer) = runner.answer_warm(
                    &reference.program,
                    &checker.settings,
                    &trial.input.file,
                    "warm-answer",
                )?
            {
                (trial.case.answer, trial.witness) = (Some(answer), Some(witness));
                trial.reference = ReferenceRun::Warm;
            } else {
                ruling = self.ask_within(runner, trial, time)?;
            }
            if let Some(earlier) =
                earlier.filter(|_| trial.witness.is_none_or(|it| it.name == witness.name))
            {
                earlier.keep(runner, trial, runner.runner.cpu_used() - before, time);
            }
        }
        self.adjust_patience(trial);
        Ok(ruling)
    }

    fn adjust_patience(&self, trial: &Trial) {
        let mut patience = lock(&self.patience);
        match trial.reference {
            ReferenceRun::Took(time) => patience.quickest = patience.quickest.min(time),
            ReferenceRun::TooSlow if !trial.is_one_of_many => {
                let least = patience
                    .quickest
                    .saturating_mul(4)
                    .saturating_add(Duration::from_millis(50));
                patience.allowed = (patience.allowed / 2).max(least).min(patience.allowed);
            }
            ReferenceRun::NotAsked | ReferenceRun::Warm | ReferenceRun::TooSlow => {}
        }
    }

    /// The same, in a process of its own.
    pub fn ask_within<'t>(
        &self,
        runner: &mut CaseRunner,
        trial: &mut Trial<'t>,
        time: Duration,
    ) -> Result<Option<Ruling>>
    where
        'a: 't,
    {
        let asked = self
            .hunt
            .witnesses
            .ask(runner, self.question(trial, time))?;
        let Some(reply) = asked.map_err(Failure::diagnostic)? else {
            return Ok(None);
        };
        match reply.answer {
            Answer::File(path) => {
                (trial.case.answer, trial.witness) = (Some(path), Some(reply.by));
                trial.reference = ReferenceRun::Took(reply.usage.cpu);
            }
            Answer::TooSlow => trial.reference = ReferenceRun::TooSlow,
            // Another solution's crash is its own affair.
            Answer::Failed(_) if reply.by.trust == Trust::Unproven => {}
            Answer::Failed(why) if reply.by.trust.is_the_users() => {
                return Ok(Some(Ruling::fault(why, trial)));
            }
            Answer::Failed(why) => {
                let why = HuntMessage::InputSetAside(HuntMessage::fault_on(why, trial));
                return Ok(Some(Ruling::SetAside(why.into())));
            }
        }
        Ok(None)
    }
}

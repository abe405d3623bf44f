//! Getting the witnesses' answers to made inputs, without waiting long for a slow one.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::oracles::Ruling;
use super::trial::{ReferenceRun, Trial};
use super::{Budget, Hunt, HuntMessage};
use crate::build::Failure;
use crate::judge::evidence::{Answer, Charge, Outcome, Pace, Question, Symptom, Testimony, Trust};
use crate::judge::pool::lock;
use crate::judge::{CaseResult, CaseRunner, Executable, JudgeWarning, reference_limits};
use crate::model::{Limits, Result};

/// What a witness gets for an input on which the solution has failed without it.
const TIME_FOR_A_LATE_ANSWER: Duration = Duration::from_secs(1);

pub struct AnswerKey<'a> {
    hunt: &'a Hunt<'a>,
    patience: Mutex<Patience>,
}

/// How long the reference may take. It halves each time that the reference is too slow, so that one which
/// cannot do large inputs soon stops wasting the hunt's time, and still does the small ones.
struct Patience {
    allowed: Duration,
    quickest: Duration,
}

fn is_worth_keeping(answer: &Path, time: Duration) -> bool {
    const QUICKEST: Duration = Duration::from_millis(8);
    const LARGEST: u64 = 4 << 20;
    time >= QUICKEST && answer.metadata().is_ok_and(|it| it.len() <= LARGEST)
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

    fn question<'q>(&'q self, trial: &Trial<'q>, time: Duration) -> Question<'q> {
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
        if !trial.is_timed
            && let Some(answer) = runner.answer_warm(
                &reference.program,
                &checker.settings,
                &trial.input.file,
                "warm-answer",
            )?
        {
            (trial.case.answer, trial.witness) = (Some(answer), Some(witness));
            trial.reference = ReferenceRun::Warm;
            return Ok(None);
        }
        // Only `check` tries the same inputs each time.
        let kept = match self.hunt.budget {
            Budget::Shares(_) => {
                reference.kept_answer(&judge.workspace.store, &checker.settings, &trial.input.file)
            }
            Budget::Time(_) | Budget::Runs { .. } => None,
        };
        let mut ruling = None;
        if let Some(kept) = &kept
            && let Some(time) = kept.time()
        {
            (trial.case.answer, trial.witness) = (Some(kept.file.clone()), Some(witness));
            (trial.reference, trial.time_saved) = (ReferenceRun::Took(time), time);
        } else {
            ruling = self.ask_within(runner, trial, self.time_for_reference())?;
            if let (Some(kept), ReferenceRun::Took(time)) = (kept, trial.reference)
                && trial.witness.is_some_and(|it| it.name == witness.name)
                && let Some(answer) = trial.case.answer.take_if(|it| is_worth_keeping(it, time))
            {
                trial.case.answer = Some(kept.keep(answer, time));
            }
        }
        let mut patience = lock(&self.patience);
        match trial.reference {
            ReferenceRun::Took(time) => patience.quickest = patience.quickest.min(time),
            ReferenceRun::TooSlow => {
                let least = patience
                    .quickest
                    .saturating_mul(4)
                    .saturating_add(Duration::from_millis(50));
                patience.allowed = (patience.allowed / 2).max(least).min(patience.allowed);
            }
            ReferenceRun::NotAsked | ReferenceRun::Warm => {}
        }
        Ok(ruling)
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

    /// Whether an accepted solution keeps its own time limit on the input.
    pub fn pace(&self, runner: &mut CaseRunner, trial: &Trial) -> Result<Pace> {
        let limit = self.hunt.checker.settings.limits.time;
        match (trial.witness, trial.reference) {
            (Some(witness), ReferenceRun::Took(time))
                if witness.as_maker().borrowed && time <= limit =>
            {
                Ok(Pace::InTime)
            }
            _ => self
                .hunt
                .witnesses
                .pace(runner, self.question(trial, limit)),
        }
    }

    /// Weighs a failure of one build by the rules of evidence, once all the witnesses are asked.
    pub fn weigh<'t>(
        &self,
        runner: &mut CaseRunner,
        trial: &mut Trial<'t>,
        build: &Executable,
        mut result: CaseResult,
        symptom: Symptom,
    ) -> Result<Ruling>
    where
        'a: 't,
    {
        if trial.reference == ReferenceRun::NotAsked
            && let Some(ruling) = self.ask_within(runner, trial, TIME_FOR_A_LATE_ANSWER)?
        {
            return Ok(ruling);
        }
        let mut testimony = Testimony::default();
        if let (Some(witness), Some(answer)) = (trial.witness, &trial.case.answer) {
            // A slow second witness must not hold up the report of a time-out.
            let time = match symptom {
                Symptom::WrongOutput => self.time_for_reference(),
                _ => TIME_FOR_A_LATE_ANSWER,
            };
            let heard =
                self.hunt
                    .witnesses
                    .consult(runner, self.question(trial, time), witness, answer)?;
            testimony = heard.map_err(Failure::diagnostic)?;
        }
        let charge = Charge {
            symptom,
            is_input_guessed: trial.input.is_guessed,
            has_many_answers: self.hunt.checker.has_many_answers,
            testimony: &testimony,
        };
        let doubts = match charge.weigh() {
            Outcome::Stands(doubts) => doubts,
            Outcome::SetAside(disagreement) => {
                let input = format!("`{}`", trial.start().replace('\n', " / "));
                return Ok(Ruling::SetAside(
                    JudgeWarning::ReferencesDiffer {
                        disagreement,
                        input,
                    }
                    .into(),
                ));
            }
        };
        if let (Symptom::WrongOutput, Some(evidence)) = (symptom, &mut result.evidence) {
            evidence.witnesses = testimony.names();
        }
        let mut finding = trial.finding(build.program.flavour, result, doubts)?;
        if !testimony.settles_the_answer() || self.hunt.checker.has_many_answers {
            finding.answer = None;
        }
        Ok(Ruling::Objection(finding))
    }
}

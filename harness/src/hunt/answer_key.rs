//! Getting the witnesses' answers to made inputs, without waiting long for a slow one.

use std::io::Write;
use std::sync::Mutex;
use std::time::Duration;

use super::earlier_answers::Earlier;
use super::oracles::Ruling;
use super::trial::{ReferenceRun, Trial};
use super::{Hunt, HuntMessage};
use crate::build::Failure;
use crate::judge::evidence::{Answer, Charge, Outcome, Question, Symptom, Testimony, Trust};
use crate::judge::pool::lock;
use crate::judge::{CaseResult, CaseRunner, Executable, JudgeWarning, reference_limits};
use crate::model::{Limits, Result, Verdict};

/// What a witness gets for an input on which the solution has failed without it.
const TIME_FOR_A_LATE_ANSWER: Duration = Duration::from_secs(1);

/// In `check`, waiting longer for one input of hundreds would cost many of the others.
const TIME_FOR_ONE_OF_MANY: Duration = Duration::from_millis(200);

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

    /// One of the accepted solutions, if none of them keeps its own time limit on the input.
    pub fn too_slow_as_well(
        &self,
        runner: &mut CaseRunner,
        trial: &Trial,
    ) -> Result<Option<String>> {
        let limit = self.hunt.checker.settings.limits.time;
        match (trial.witness, trial.reference) {
            (Some(witness), ReferenceRun::Took(time))
                if witness.as_maker().borrowed && time <= limit =>
            {
                Ok(None)
            }
            _ => self
                .hunt
                .witnesses
                .too_slow_for_all(runner, self.question(trial, limit)),
        }
    }

    /// Whether a borrowed witness overlooks an empty string in the input, as `cin >> text` does. It then reads
    /// the rest out of step, and it was accepted all the same, so the judge had no such input.
    fn overlooks_an_empty_string(&self, runner: &mut CaseRunner, trial: &Trial) -> Result<bool> {
        let (Some(described), Some(witness), Some(answer)) = (
            &self.hunt.inputs.described,
            trial.witness,
            &trial.case.answer,
        ) else {
            return Ok(false);
        };
        let input = &trial.input.bytes;
        let mut lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
        if witness.trust.is_the_users()
            || !lines.any(<[u8]>::is_empty)
            || !described.spec().allows_an_empty_string()
        {
            return Ok(false);
        }
        let (closed_up, mut file) = runner.create("no-empty-lines")?;
        let lines = input.split_inclusive(|&byte| byte == b'\n');
        file.write_all(&Vec::from_iter(lines.filter(|line| *line != b"\n")).concat())?;
        let question = Question {
            input: &closed_up,
            ..self.question(trial, TIME_FOR_A_LATE_ANSWER)
        };
        self.hunt.witnesses.gives(runner, question, witness, answer)
    }

    /// What the other witnesses say of the trial's answer.
    fn hear(&self, runner: &mut CaseRunner, trial: &Trial, symptom: Symptom) -> Result<Testimony> {
        let (Some(witness), Some(answer)) = (trial.witness, &trial.case.answer) else {
            return Ok(Testimony::default());
        };
        // A slow second witness must not hold up the report of a time-out.
        let time = match symptom {
            Symptom::WrongOutput => self.time_for_reference(),
            _ => TIME_FOR_A_LATE_ANSWER,
        };
        let question = self.question(trial, time);
        let heard = self
            .hunt
            .witnesses
            .consult(runner, question, witness, answer)?;
        Ok(heard.map_err(Failure::diagnostic)?)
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
        if let Some(witness) = trial.witness
            && self.overlooks_an_empty_string(runner, trial)?
        {
            let why = HuntMessage::EmptyLineOverlooked(witness.name.clone());
            return Ok(Ruling::SetAside(why.into()));
        }
        let mut testimony = self.hear(runner, trial, symptom)?;
        // A time-out is dear to find again, and does not hang on the answer. So the next lead is asked at once.
        if result.verdict == Verdict::TimeLimit
            && testimony.is_outvoted()
            && !trial.input.is_guessed
        {
            (trial.case.answer, trial.witness) = (None, None);
            if let Some(ruling) = self.ask_within(runner, trial, TIME_FOR_A_LATE_ANSWER)? {
                return Ok(ruling);
            }
            let again = self.hear(runner, trial, symptom)?;
            if !again.dissenters.is_empty() {
                testimony = again;
            }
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

//! Hearing all the witnesses on an input that the solution has failed, before it is blamed.

use std::time::Duration;

use super::HuntMessage;
use super::answer_key::AnswerKey;
use super::oracles::Ruling;
use super::trial::{ReferenceRun, Trial};
use crate::build::Failure;
use crate::judge::evidence::{Charge, Outcome, Question, Symptom, Testimony};
use crate::judge::{CaseResult, CaseRunner, Executable, JudgeWarning};
use crate::model::{Result, Verdict};

/// What a witness gets for an input on which the solution has failed without it.
const TIME_FOR_A_LATE_ANSWER: Duration = Duration::from_secs(1);

impl<'a> AnswerKey<'a> {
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
        let lines = input.split_inclusive(|&byte| byte == b'\n');
        let closed_up = Vec::from_iter(lines.filter(|line| *line != b"\n")).concat();
        // Where that is a valid input too, the same answer may well be right.
        if described.spec().validate(&closed_up).is_ok() {
            return Ok(false);
        }
        let closed_up = runner.write("no-empty-lines", &closed_up)?;
        let question = Question {
            input: &closed_up,
            ..self.question(trial, TIME_FOR_A_LATE_ANSWER)
        };
        self.hunt.witnesses.gives(runner, question, witness, answer)
    }

    /// What the other witnesses say of the trial's answer.
    fn hear(
        &self,
        runner: &mut CaseRunner,
        trial: &Trial,
        result: &CaseResult,
        symptom: Symptom,
    ) -> Result<Testimony> {
        let (Some(witness), Some(answer)) = (trial.witness, &trial.case.answer) else {
            return Ok(Testimony::default());
        };
        // A slow second witness must not hold up the report of a time-out.
        let time = match symptom {
            Symptom::WrongOutput => self.time_for_reference(),
            _ => TIME_FOR_A_LATE_ANSWER,
        };
        let question = self.question(trial, time);
        let at_stake = result.verdict != Verdict::TimeLimit || trial.input.is_guessed;
        let heard = self
            .hunt
            .witnesses
            .consult(runner, question, witness, answer, at_stake)?;
        heard.map_err(Failure::diagnostic)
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
        let mut testimony = self.hear(runner, trial, &result, symptom)?;
        // A time-out is dear to find again, and does not hang on the answer. So the next lead is asked at once.
        if result.verdict == Verdict::TimeLimit
            && testimony.is_outvoted()
            && !trial.input.is_guessed
        {
            (trial.case.answer, trial.witness) = (None, None);
            if let Some(ruling) = self.ask_within(runner, trial, TIME_FOR_A_LATE_ANSWER)? {
                return Ok(ruling);
            }
            let again = self.hear(runner, trial, &result, symptom)?;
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

//! What one valid input shows about the solution.

use std::fs::{self, File};
use std::io::Read;
use std::sync::Mutex;
use std::time::Duration;

use harness_text::clean;

use super::{Counterexample, Doubt, Hunt};
use crate::inputs::ValidInput;
use crate::judge::pool::lock;
use crate::judge::{
    Answer, CaseResult, CaseRunner, Cause, Disagreement, Executable, reference_limits,
};
use crate::model::{Diagnostic, Limits, Result, Verdict};
use crate::workspace::cases::Case;

/// This machine is not the judge's, so a made input is a time-out only at this many times the limit.
pub const TIME_MARGIN: f64 = 1.25;
/// What a reference gets for an input on which the solution has failed without it.
const TIME_FOR_A_LATE_ANSWER: Duration = Duration::from_secs(1);

pub struct Evaluator<'a> {
    hunt: &'a Hunt<'a>,
    patience: Mutex<Patience>,
}

/// How long the reference may take. It halves each time that the reference is too slow, so that one which
/// cannot do large inputs soon stops wasting the hunt's time, and still does the small ones.
struct Patience {
    allowed: Duration,
    quickest: Duration,
}

/// A valid input, and what the reference made of it.
pub struct Question<'a> {
    pub input: &'a ValidInput,
    pub case: Case,
    pub reference: ReferenceRun,
    /// Its time and memory are wanted, so every program is started afresh.
    pub is_timed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceRun {
    NotAsked,
    Took(Duration),
    /// It answered without a process of its own, which proves nothing against the solution.
    Warm,
    TooSlow,
}

pub enum Evaluation {
    Passed(CaseResult),
    /// It passed the time limit by too little to count.
    NearMiss(Box<Counterexample>),
    Failed(Box<Counterexample>),
    /// The solution failed, but the references disagree, so nobody is blamed.
    SetAside(Disagreement),
    /// One of the problem's own programs failed.
    Fault(Diagnostic),
}

impl<'a> Question<'a> {
    pub fn new(input: &'a ValidInput, name: String, is_timed: bool) -> Self {
        Self {
            input,
            is_timed,
            case: Case {
                name,
                input: input.file.clone(),
                answer: None,
            },
            reference: ReferenceRun::NotAsked,
        }
    }

    /// The largest magnitude in the answer, or else in the start of the solution's output.
    pub fn largest_number(&self, result: &CaseResult) -> f64 {
        const READ: u64 = 1 << 20;
        let mut text = Vec::new();
        if let Some(Ok(file)) = self.case.answer.as_ref().map(File::open) {
            let _ = file.take(READ).read_to_end(&mut text);
        } else if let Some(output) = result.evidence.as_ref().and_then(|it| it.output.as_ref()) {
            text.clone_from(output);
        }
        let words = text
            .split(u8::is_ascii_whitespace)
            .filter(|word| word.len() < 40);
        let numbers = words.filter_map(|word| str::from_utf8(word).ok()?.parse::<f64>().ok());
        numbers
            .filter(|number| number.is_finite())
            .fold(0.0, |largest, number| number.abs().max(largest))
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Self {
        let allowed = (hunt.checker.settings.limits.time * 2).max(Duration::from_secs(1));
        Self {
            hunt,
            patience: Mutex::new(Patience {
                allowed,
                quickest: Duration::MAX,
            }),
        }
    }

    pub fn time_for_reference(&self) -> Duration {
        lock(&self.patience).allowed
    }

    fn reference_limits(&self, time: Duration) -> Limits {
        Limits {
            time,
            ..reference_limits(&self.hunt.checker.settings)
        }
    }

    /// Gets the reference's answer, and gives its failure if it crashed.
    pub fn ask(
        &self,
        runner: &mut CaseRunner,
        question: &mut Question,
    ) -> Result<Option<Diagnostic>> {
        if !question.is_timed
            && let Some(answers) = self.hunt.answers
        {
            let (reference, settings) = (&answers.references.first, &self.hunt.checker.settings);
            question.case.answer = runner.answer_warm(reference, settings, &question.input.file)?;
            if question.case.answer.is_some() {
                question.reference = ReferenceRun::Warm;
                return Ok(None);
            }
        }
        let fault = self.ask_within(runner, question, self.time_for_reference())?;
        let mut patience = lock(&self.patience);
        match question.reference {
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
        Ok(fault)
    }

    fn ask_within(
        &self,
        runner: &mut CaseRunner,
        question: &mut Question,
        time: Duration,
    ) -> Result<Option<Diagnostic>> {
        let Some(answers) = self.hunt.answers else {
            return Ok(None);
        };
        let (settings, limits) = (&self.hunt.checker.settings, self.reference_limits(time));
        let (answer, usage) = runner.answer(
            &answers.references.first,
            settings,
            limits,
            &question.input.file,
        )?;
        match answer {
            Answer::File(path) => {
                question.case.answer = Some(path);
                question.reference = ReferenceRun::Took(usage.cpu);
            }
            Answer::TooSlow => question.reference = ReferenceRun::TooSlow,
            // Another solution's crash is its own affair.
            Answer::Failed(_) if answers.are_second_opinions => {}
            Answer::Failed(why) => return Ok(Some(why)),
        }
        Ok(None)
    }

    /// Runs one build of the solution. Before a failure counts, all the references are asked.
    pub fn evaluate(
        &self,
        runner: &mut CaseRunner,
        executable: &Executable,
        question: &mut Question,
    ) -> Result<Evaluation> {
        let (checker, limit) = (self.hunt.checker, executable.limits.time);
        if !question.is_timed
            && let Some(result) = runner.pass_warm(executable, checker, &question.case)?
        {
            return Ok(Evaluation::Passed(result));
        }
        let mut lenient = executable.clone();
        lenient.limits.time = limit.mul_f64(TIME_MARGIN);
        let mut result = runner.judge(&lenient, checker, &question.case)?;
        if executable.fails(&result) && question.reference == ReferenceRun::Warm {
            let warm = question.case.answer.take();
            question.reference = ReferenceRun::NotAsked;
            if let Some(fault) = self.ask_within(runner, question, self.time_for_reference())? {
                return Ok(Evaluation::Fault(fault));
            }
            let stands = match (&warm, &question.case.answer) {
                (Some(warm), Some(fresh)) => clean::same(warm, fresh)?,
                _ => false,
            };
            if !stands {
                result = runner.judge(&lenient, checker, &question.case)?;
            }
        }
        match result.cause.as_deref_mut() {
            Some(Cause::CannotJudge(why)) if !executable.program.has_checks => {
                return Ok(Evaluation::Fault(why.clone()));
            }
            Some(Cause::TooMuchTime { limit: shown }) => *shown = limit,
            _ => {}
        }
        if !executable.fails(&result) {
            if result.usage.cpu <= limit || executable.program.has_checks {
                return Ok(Evaluation::Passed(result));
            }
            result.become_time_out(limit, &question.input.bytes);
            let mut found = self.counterexample(executable, question, result)?;
            found.doubt = Some(Doubt::NarrowTimeOut);
            return Ok(Evaluation::NearMiss(found));
        }

        if question.reference == ReferenceRun::NotAsked
            && let Some(fault) = self.ask_within(runner, question, TIME_FOR_A_LATE_ANSWER)?
        {
            return Ok(Evaluation::Fault(fault));
        }
        if let (Some(answers), Some(answer)) = (self.hunt.answers, &question.case.answer)
            && !answers.are_second_opinions
        {
            // A slow second reference must not hold up the report of a time-out.
            let time = if result.has_wrong_output() {
                self.time_for_reference()
            } else {
                TIME_FOR_A_LATE_ANSWER
            };
            let limits = self.reference_limits(time);
            if let Some(disagreement) = runner.disagreement(
                &answers.references,
                checker,
                limits,
                &question.case.input,
                answer,
            )? {
                return Ok(Evaluation::SetAside(disagreement));
            }
        }
        Ok(Evaluation::Failed(
            self.counterexample(executable, question, result)?,
        ))
    }

    fn counterexample(
        &self,
        executable: &Executable,
        question: &Question,
        result: CaseResult,
    ) -> Result<Box<Counterexample>> {
        let input = question.input;
        let mut answer = question.case.answer.as_ref().map(fs::read).transpose()?;
        let mut doubt = None;
        if let Some(answers) = self.hunt.answers.filter(|it| it.are_second_opinions) {
            answer = None;
            if result.has_wrong_output() {
                doubt = Some(Doubt::OtherSolution(answers.references.first.name.clone()));
            }
        }
        if input.is_guessed {
            doubt = Some(Doubt::Draft);
        }
        Ok(Box::new(Counterexample {
            input: input.bytes.clone(),
            answer,
            result,
            needs_checks: executable.program.has_checks,
            doubt,
            found_by: question.case.name.clone(),
            first_size: input.bytes.len(),
            recipe: None,
            summary: input.described.as_ref().map(|it| it.summary.clone()),
            was_cut_short: false,
        }))
    }
}

impl Counterexample {
    pub(super) fn is_time_out(&self) -> bool {
        self.result.verdict == Verdict::TimeLimit
    }
}

//! Asking the witnesses. One answers, and the others are asked before anyone is blamed.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use harness_text::clean;

use super::made_by::Maker;
use super::reference::{Answer, Reference};
use super::rules::Testimony;
use super::{Witness, Witnesses};
use crate::build::{Built, Failure, built};
use crate::judge::{CaseRunner, Cause, Checker, Disagreement, reference_limits};
use crate::model::{Limits, Result, Usage, Verdict};

/// With this many voices no more borrowed witnesses are built: three can outvote a fourth, and two can tie.
const ENOUGH_VOICES: usize = 4;
/// If this many crash on one input, it is the input that is at fault.
const MOST_CRASHES: usize = 3;

/// A clean input for the witnesses.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub checker: &'a Checker,
    pub input: &'a Path,
    pub limits: Limits,
    /// Nothing but a draft says that it is valid, so a witness's crash speaks against it.
    pub is_guessed: bool,
}

pub struct Reply<'a> {
    pub by: &'a Witness,
    /// A file lasts until the runner is asked again.
    pub answer: Answer,
    pub usage: Usage,
}

pub struct Settled {
    /// It lasts until the runner is asked again.
    pub answer: PathBuf,
    pub maker: Maker,
}

impl Witnesses {
    /// The lead's reply, or if it crashes on an input that is surely valid, that of the next who does not.
    pub fn ask(
        &self,
        runner: &mut CaseRunner,
        question: Question,
    ) -> Result<Built<Option<Reply<'_>>>> {
        let Some((lead, reference)) = built!(self.lead(runner.judge, question.checker)?) else {
            return Ok(Ok(None));
        };
        let reply = Reply::of(lead, &reference, runner, question, "expected")?;
        if matches!(reply.answer, Answer::Failed(_)) && !question.is_guessed {
            for other in self.beside(lead).take(MOST_CRASHES - 1) {
                if let Some(reference) =
                    built!(self.believed(other, runner.judge, question.checker)?)
                    && let second @ Reply {
                        answer: Answer::File(_),
                        ..
                    } = Reply::of(other, &reference, runner, question, "expected")?
                {
                    return Ok(Ok(Some(second)));
                }
            }
        }
        Ok(Ok(Some(reply)))
    }

    fn beside<'a>(&'a self, first: &'a Witness) -> impl Iterator<Item = &'a Witness> {
        self.all
            .iter()
            .filter(|it| it.name != first.name && !it.is_last_resort())
    }

    /// Asks the others about the answer that `first` gave. Where that answer is `at_stake`, more of them are asked.
    /// Otherwise it only has to show that the input keeps its promises, and two who agree do that.
    pub fn consult(
        &self,
        runner: &mut CaseRunner,
        question: Question,
        first: &Witness,
        answer: &Path,
        at_stake: bool,
    ) -> Result<Built<Testimony>> {
        let (checker, input) = (question.checker, question.input);
        let mut testimony = Testimony::default();
        testimony.backers.push(first.voice());
        for other in self.beside(first) {
            let voices = || testimony.backers.iter().chain(&testimony.dissenters);
            let is_agreed = testimony.backers.len() > 1 && testimony.dissenters.is_empty();
            let adds_nothing = voices().count() >= ENOUGH_VOICES
                || is_agreed && !at_stake
                // On a guessed input, one author's two languages may still tell of a broken promise.
                || !question.is_guessed && voices().any(|it| it.author == other.author);
            if adds_nothing && !other.trust.is_the_users() {
                continue;
            }
            let Some(reference) = built!(self.believed(other, runner.judge, checker)?) else {
                continue;
            };
            let agrees = |runner: &mut CaseRunner, theirs: &Path| -> Result<bool> {
                Ok(runner.rule(checker, input, answer, theirs)?.verdict != Verdict::WrongAnswer)
            };
            let warm = runner.answer_warm(
                &reference.program,
                &checker.settings,
                input,
                "second-answer",
            )?;
            let backs = match warm {
                Some(theirs) if agrees(runner, &theirs)? => true,
                _ => {
                    match Reply::of(other, &reference, runner, question, "second-answer")?.answer {
                        Answer::File(theirs) => agrees(runner, &theirs)?,
                        Answer::Failed(_) if question.is_guessed => false,
                        // One that is slow has nothing against the input, and the next may be as slow.
                        Answer::TooSlow if !at_stake && !other.trust.is_the_users() => break,
                        Answer::Failed(_) | Answer::TooSlow => continue,
                    }
                }
            };
            match backs {
                true => testimony.backers.push(other.voice()),
                false => testimony.dissenters.push(other.voice()),
            }
        }
        if testimony.is_outvoted() && !question.is_guessed {
            first.is_outvoted.store(true, Ordering::Relaxed);
        }
        Ok(Ok(testimony))
    }

    /// Whether the first two witnesses crash on an input or differ, which they would not on one of the judge's.
    pub fn dispute(&self, runner: &mut CaseRunner, question: Question) -> Result<bool> {
        let (checker, mut answers) = (question.checker, Vec::new());
        for ((witness, reference), file) in self
            .first_two(runner.judge, checker)?
            .into_iter()
            .zip(["expected", "second-answer"])
        {
            answers.push(
                match runner.answer_warm(
                    &reference.program,
                    &checker.settings,
                    question.input,
                    file,
                )? {
                    Some(answer) => answer,
                    None => match Reply::of(witness, &reference, runner, question, file)?.answer {
                        Answer::File(answer) => answer,
                        Answer::TooSlow | Answer::Failed(_) => return Ok(true),
                    },
                },
            );
        }
        Ok(match &answers[..] {
            [first, second] if !checker.has_many_answers => {
                runner.rule(checker, question.input, first, second)?.verdict == Verdict::WrongAnswer
            }
            _ => false,
        })
    }

    /// Whether a witness gives this answer to another input too.
    pub fn gives(
        &self,
        runner: &mut CaseRunner,
        question: Question,
        witness: &Witness,
        answer: &Path,
    ) -> Result<bool> {
        let Ok(Some(reference)) = self.believed(witness, runner.judge, question.checker)? else {
            return Ok(false);
        };
        match Reply::of(witness, &reference, runner, question, "second-answer")?.answer {
            Answer::File(theirs) => Ok(clean::same(answer, &theirs)?),
            Answer::Failed(_) | Answer::TooSlow => Ok(false),
        }
    }

    /// Times them, each under its own language's limit, and names one if none keeps it: the judge cannot have had
    /// such an input. The user's own may be slow on purpose, and have no say.
    pub fn too_slow_for_all(
        &self,
        runner: &mut CaseRunner,
        question: Question,
    ) -> Result<Option<String>> {
        let mut slow = None;
        for (witness, reference) in self.first_two(runner.judge, question.checker)? {
            let time = question
                .checker
                .settings
                .limits_for(&witness.plan.language)
                .time;
            let limits = Limits {
                time,
                ..question.limits
            };
            match Reply::of(
                witness,
                &reference,
                runner,
                Question { limits, ..question },
                "second-answer",
            )?
            .answer
            {
                Answer::File(_) => return Ok(None),
                Answer::TooSlow => slow = Some(witness.name.clone()),
                Answer::Failed(_) => {}
            }
        }
        Ok(slow)
    }

    /// An answer that may be saved: the witnesses agree on it, and are enough. It fails if they crash or differ.
    pub fn settle(
        &self,
        runner: &mut CaseRunner,
        checker: &Checker,
        input: &Path,
    ) -> Result<Built<Option<Settled>>> {
        let question = Question {
            checker,
            input,
            limits: reference_limits(&checker.settings),
            is_guessed: false,
        };
        let (by, answer) = match built!(self.ask(runner, question)?) {
            Some(Reply {
                by,
                answer: Answer::File(answer),
                ..
            }) => (by, answer),
            Some(Reply {
                answer: Answer::Failed(why),
                ..
            }) => return Ok(Err(Failure::Unavailable(why))),
            _ => return Ok(Ok(None)),
        };
        let testimony = built!(self.consult(runner, question, by, &answer, true)?);
        if let (Some(dissenter), false) = (testimony.dissenters.first(), checker.has_many_answers) {
            let (first, second) = (by.name.clone(), dissenter.name.clone());
            let why = Cause::ReferencesDiffer(Disagreement { first, second });
            return Ok(Err(Failure::Unavailable(why.into())));
        }
        let maker = by.as_maker();
        Ok(Ok(testimony
            .settles_the_answer()
            .then_some(Settled { answer, maker })))
    }
}

impl<'a> Reply<'a> {
    fn of(
        by: &'a Witness,
        reference: &Reference,
        runner: &mut CaseRunner,
        question: Question,
        file: &str,
    ) -> Result<Self> {
        let Question {
            checker,
            input,
            limits,
            ..
        } = question;
        let (answer, usage) =
            runner.run_reference(&reference.program, &checker.settings, limits, input, file)?;
        Ok(Self { by, answer, usage })
    }
}

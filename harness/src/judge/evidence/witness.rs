//! One witness: a program that gives answers. It is built and tested when its answer is first needed.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::made_by::Maker;
use super::reference::{Answer, Reference};
use super::rules::{Trust, Voice};
use super::same_text::essence;
use crate::build::BuildPlan;
use crate::judge::pool::lock;
use crate::judge::{CaseRunner, Cause, Checker, Judge, reference_limits};
use crate::model::{Diagnostic, Limits, Result, Verdict};
use crate::source::LARGEST_SOURCE;
use crate::text::document::Document;
use crate::workspace::Role;
use crate::workspace::cases::Case;

/// A source file that may become a witness.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub source: PathBuf,
    pub trust: Trust,
    /// The repository that it comes from. All that one holds is by one author.
    pub repository: Option<PathBuf>,
}

pub struct Witness {
    pub name: String,
    pub trust: Trust,
    /// It has the solution's own text, so that their agreement shows nothing.
    pub repeats_the_solution: bool,
    pub(super) author: usize,
    pub(super) plan: BuildPlan,
    /// More authors have contradicted one of its answers than backed it.
    pub(super) is_outvoted: AtomicBool,
    pub(super) standing: Mutex<Option<Standing>>,
}

#[derive(Clone)]
pub(super) enum Standing {
    Believed {
        reference: Arc<Reference>,
        examples_passed: usize,
    },
    Dismissed(Diagnostic),
    /// It is the user's own, and nothing can be judged until it is mended.
    Blamed(Diagnostic),
}

#[derive(Debug)]
pub enum WitnessFault {
    Empty(String),
    DoesNotCompile(String),
    FailsExample {
        name: String,
        answer: String,
        cause: Option<Box<Cause>>,
    },
    UnknownLanguage(String),
    RepeatsTheSolution,
    /// The warning that a witness is not used.
    Dismissed(Diagnostic),
}

/// A source without its comments and blanks, unless it cannot be read.
pub(super) fn text_of(plan: &BuildPlan) -> Option<Vec<u8>> {
    let document = Document::read(&plan.source, String::new(), LARGEST_SOURCE).ok()?;
    Some(essence(&document.text, plan.language.family))
}

impl Witness {
    pub(super) fn voice(&self) -> Voice {
        Voice {
            name: self.name.clone(),
            author: self.author,
            trust: self.trust,
        }
    }

    pub fn as_maker(&self) -> Maker {
        Maker {
            program: self.name.clone(),
            borrowed: self.plan.is_borrowed,
        }
    }

    /// Such a witness answers only where no other does, and has no say against another.
    pub(super) fn is_last_resort(&self) -> bool {
        self.repeats_the_solution || matches!(self.trust, Trust::Unproven | Trust::Maker)
    }

    /// The first thread to ask tests it, while the others wait.
    pub(super) fn standing(
        &self,
        judge: &Judge,
        checker: &Checker,
        examples: &[Case],
    ) -> Result<Standing> {
        let mut known = lock(&self.standing);
        match &*known {
            Some(standing) => Ok(standing.clone()),
            None => Ok(known.insert(self.test(judge, checker, examples)?).clone()),
        }
    }

    fn test(&self, judge: &Judge, checker: &Checker, examples: &[Case]) -> Result<Standing> {
        let failed = |why: Diagnostic| match self.trust.is_the_users() {
            true => Standing::Blamed(why),
            false => Standing::Dismissed(why),
        };
        if text_of(&self.plan).is_some_and(|text| text.is_empty()) {
            return Ok(failed(WitnessFault::Empty(self.name.clone()).into()));
        }
        let reference = match judge.own_program(&self.plan, Role::Reference)? {
            Ok(program) => Arc::new(Reference::new(program, &self.plan)),
            Err(failure) if self.trust == Trust::Named => return Ok(failed(failure.diagnostic())),
            Err(failure) => return Ok(Standing::Dismissed(failure.diagnostic())),
        };
        let (mut runner, settings) = (CaseRunner::new(judge)?, &checker.settings);
        let limits = Limits {
            time: (settings.limits.time * 2).max(Duration::from_secs(1)),
            ..reference_limits(settings)
        };
        let mut examples_passed = 0;
        for (input, given) in examples
            .iter()
            .filter_map(|it| Some((&it.input, it.answer.as_ref()?)))
        {
            let (input, _) = runner.clean(input, "asked")?;
            let output = match runner.remembered_answer(&reference, settings, limits, &input)? {
                Answer::File(output) => output,
                // The examples grow, and a plain solution may be meant for small inputs only.
                Answer::TooSlow => break,
                Answer::Failed(_) if self.trust.is_the_users() && examples_passed > 0 => break,
                Answer::Failed(why) => return Ok(failed(why)),
            };
            let ruling = runner.rule(checker, &input, given, &output)?;
            if matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::Presentation)
                && !checker.has_many_answers
            {
                let fault = WitnessFault::FailsExample {
                    name: self.name.clone(),
                    answer: judge.workspace.root.name(given),
                    cause: ruling.cause.map(Box::new),
                };
                return Ok(failed(fault.into()));
            }
            examples_passed += 1;
        }
        Ok(Standing::Believed {
            reference,
            examples_passed,
        })
    }
}

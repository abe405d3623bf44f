//! Judging a case whose input or answer a program made, and which so may be at fault itself.

use std::path::{Path, PathBuf};

use harness_text::clean;

use super::made_by::{MadeBy, Provenance};
use super::reference::Answer;
use super::rules::{Charge, Outcome, Symptom, TIME_MARGIN, Testimony, Trust};
use super::validity::{Validators, Validity};
use super::witness::{Candidate, Standing, Witness};
use super::{Question, Witnesses};
use crate::build::{BuildPlan, Built, Failure, built};
use crate::judge::{
    CaseResult, CaseRunner, Cause, Checker, Disagreement, Entry, Executable, Judge, JudgeWarning,
    Origin, reference_limits,
};
use crate::model::{Result, Verdict};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role};

/// Who can speak about the cases of one entry.
pub struct CaseWitnesses<'a> {
    problem: &'a Problem,
    made_by: MadeBy,
    /// `None` where people gave all the answers.
    witnesses: Option<Witnesses>,
}

/// A witness's answer to a case.
struct Fresh<'a> {
    by: &'a Witness,
    answer: Answer,
    /// It is no reference of the problem and has passed no example, so it may solve another problem by now.
    is_stranger: bool,
}

impl<'a> CaseWitnesses<'a> {
    pub fn of(judge: &Judge, entry: &Entry<'a>) -> Result<Self> {
        let (problem, workspace) = (entry.problem, judge.workspace);
        let made_by = MadeBy::read(&problem.folder, &workspace.root)?;
        let mut witnesses = None;
        if !entry.cases.iter().all(|case| made_by.is_given(case)) {
            let makers = made_by
                .makers()
                .filter(|it| !it.borrowed)
                .map(|it| Candidate {
                    source: workspace.root.0.join(&it.program),
                    trust: Trust::Maker,
                    repository: None,
                });
            let makers =
                makers.filter(|it| it.source.is_file() && judge.plan(problem, &it.source).is_ok());
            // `verify` judges the references themselves, and none of them is then left out.
            let references = problem.programs(Role::Reference, workspace)?;
            let solution = match &entry.solution.origin {
                Origin::Source(plan) => Some(&**plan),
                Origin::Built(executable) => executable.bundle.as_ref().map(|it| &it.plan),
            };
            let solution = solution.filter(|plan| !references.contains(&plan.source));
            witnesses = Some(Witnesses::of(judge, problem, makers.collect(), solution)?);
        }
        Ok(Self {
            problem,
            made_by,
            witnesses,
        })
    }

    /// Whether a plain comparison with its own answer settles every case.
    pub fn are_needless(&self, checker: &Checker, cases: &[Case]) -> bool {
        self.witnesses.is_none()
            && !checker.has_many_answers
            && !cases.iter().any(|it| self.made_by.was_saved(&it.input))
    }

    pub fn first_plan(&self) -> Option<BuildPlan> {
        self.witnesses.as_ref()?.first_plan()
    }

    pub fn judge(
        &self,
        runner: &mut CaseRunner,
        executable: &Executable,
        checker: &Checker,
        case: &Case,
    ) -> Result<CaseResult> {
        let result = match &self.witnesses {
            Some(witnesses) if !self.made_by.is_given(case) => {
                self.judge_by(witnesses, runner, executable, checker, case)?
            }
            _ => Ok(by_its_own_answer(
                runner.judge(executable, checker, case)?,
                checker,
            )),
        };
        let result = result.unwrap_or_else(|failure| {
            let cause = Cause::CannotJudge(failure.diagnostic());
            CaseResult::unrun(&case.name, Verdict::JudgeError, Some(cause))
        });
        self.unless_invalid(runner, case, result)
    }

    /// The description or the validator may have been mended since the input was saved.
    pub fn unless_invalid(
        &self,
        runner: &mut CaseRunner,
        case: &Case,
        result: CaseResult,
    ) -> Result<CaseResult> {
        if (result.verdict.is_failure() || result.suspicion.is_some())
            && self.made_by.was_saved(&case.input)
            && let Ok(Ok(validators)) = Validators::of(runner.judge, self.problem)
        {
            let (input, _) = runner.clean(&case.input, "asked")?;
            if let Validity::Invalid(why) = validators.validate(runner, &input)? {
                let input = runner.judge.workspace.root.name(&case.input);
                let mut skipped = CaseResult::unrun(&case.name, Verdict::Skipped, None);
                skipped.warning = Some(JudgeWarning::NoLongerValid { input, why }.into());
                return Ok(skipped);
            }
        }
        Ok(result)
    }

    /// The witnesses give a missing answer, and overrule one that a program made.
    fn judge_by(
        &self,
        witnesses: &Witnesses,
        runner: &mut CaseRunner,
        executable: &Executable,
        checker: &Checker,
        case: &Case,
    ) -> Result<Built<CaseResult>> {
        let root = &runner.judge.workspace.root;
        let is_made = runner.judge.has_made(case);
        let (input, _) = runner.clean(&case.input, "asked")?;
        let question = Question {
            checker,
            input: &input,
            limits: reference_limits(&checker.settings),
            is_guessed: false,
        };
        let fresh = match self.fresh_answer(witnesses, runner, question, case)? {
            Err(failure) if case.answer.is_none() => return Ok(Err(failure)),
            fresh => fresh.unwrap_or(None),
        };
        let (by, answer, is_stranger) = match (fresh, &case.answer) {
            (
                Some(Fresh {
                    by,
                    answer: Answer::File(answer),
                    is_stranger,
                }),
                _,
            ) => (by, answer, is_stranger),
            (
                Some(Fresh {
                    by,
                    answer: Answer::Failed(why),
                    ..
                }),
                None,
            ) if by.trust.is_the_users() => {
                return Ok(Err(Failure::Unavailable(why)));
            }
            // With nobody to vouch for it, a made input may break a promise that its validator does not check.
            _ if is_made => return Ok(Ok(CaseResult::unrun(&case.name, Verdict::Skipped, None))),
            (fresh, _) => {
                let mut result = runner.judge(executable, checker, case)?;
                if let (
                    Verdict::Unchecked,
                    Some(Fresh {
                        answer: Answer::TooSlow,
                        ..
                    }),
                ) = (result.verdict, fresh)
                {
                    result.cause = Some(Cause::ReferenceTooSlow(question.limits).into());
                }
                return Ok(Ok(by_its_own_answer(result, checker)));
            }
        };

        let mut outdated: Option<&PathBuf> = None;
        if let Some(saved) = &case.answer
            && !clean::same(&answer, saved)?
            && runner.rule(checker, &input, saved, &answer)?.verdict != Verdict::Accepted
        {
            outdated = Some(saved);
        }
        let answered = Case {
            answer: Some(
                outdated
                    .map_or(case.answer.as_ref().unwrap_or(&answer), |_| &answer)
                    .clone(),
            ),
            ..case.clone()
        };
        let mut result = runner.judge(executable, checker, &answered)?;
        let is_narrow = is_made && result.verdict == Verdict::TimeLimit && {
            let mut lenient = executable.clone();
            lenient.limits.time = lenient.limits.time.mul_f64(TIME_MARGIN);
            !runner
                .judge(&lenient, checker, &answered)?
                .verdict
                .is_failure()
        };
        result.warning =
            outdated.map(|saved| JudgeWarning::OutdatedAnswer(root.name(saved)).into());
        let symptom = match result.verdict {
            _ if result.has_wrong_output() => Symptom::WrongOutput,
            _ if is_narrow => Symptom::NarrowTimeOut,
            verdict if is_made && verdict.is_failure() && verdict != Verdict::JudgeError => {
                Symptom::Breakdown
            }
            _ => return Ok(Ok(result)),
        };
        if let Some(saved) = outdated.filter(|_| is_stranger) {
            let (first, second) = (by.name.clone(), root.name(saved));
            return Ok(Ok(set_aside(
                result,
                Disagreement { first, second },
                &root.name(&case.input),
            )));
        }
        let mut testimony = built!(witnesses.consult(runner, question, by, &answer, true)?);
        if case.answer.is_some() && outdated.is_none() {
            // Only a proof is saved, so the witness need not carry this answer alone.
            testimony.backers[0].trust = by.trust.max(Trust::Maker);
        }
        Ok(Ok(weighed(
            result,
            symptom,
            checker,
            &testimony,
            &root.name(&case.input),
        )))
    }

    /// From the program that made the case's answer, or if that is gone, from the lead.
    fn fresh_answer<'w>(
        &self,
        witnesses: &'w Witnesses,
        runner: &mut CaseRunner,
        question: Question,
        case: &Case,
    ) -> Result<Built<Option<Fresh<'w>>>> {
        let (judge, checker) = (runner.judge, question.checker);
        let provenance = case
            .answer
            .as_deref()
            .map(|it: &Path| self.made_by.provenance(it));
        let mut asked = None;
        if let Some(Provenance::Program(maker)) = provenance
            && let Some(witness) = witnesses.named(&maker.program)
            && let Standing::Believed {
                reference,
                examples_passed,
            } = witnesses.standing(witness, judge, checker)?
        {
            asked = Some((
                witness,
                reference,
                witness.trust == Trust::Maker && examples_passed == 0,
            ));
        } else if let Some((witness, reference)) = built!(witnesses.lead(judge, checker)?) {
            asked = Some((witness, reference, false));
        }
        let Some((by, reference, is_stranger)) = asked else {
            return Ok(Ok(None));
        };
        let answer = runner.remembered_answer(
            &reference,
            &checker.settings,
            question.limits,
            question.input,
        )?;
        Ok(Ok(Some(Fresh {
            by,
            answer,
            is_stranger,
        })))
    }
}

fn by_its_own_answer(result: CaseResult, checker: &Checker) -> CaseResult {
    match result.has_wrong_output() {
        true => weighed(
            result,
            Symptom::WrongOutput,
            checker,
            &Testimony::default(),
            "",
        ),
        false => result,
    }
}

/// A failure stays one only if the evidence proves it.
fn weighed(
    mut result: CaseResult,
    symptom: Symptom,
    checker: &Checker,
    testimony: &Testimony,
    input: &str,
) -> CaseResult {
    let charge = Charge {
        symptom,
        is_input_guessed: false,
        has_many_answers: checker.has_many_answers,
        testimony,
    };
    match charge.weigh() {
        Outcome::SetAside(disagreement) => return set_aside(result, disagreement, input),
        Outcome::Stands(doubts) => result.become_suspicion(doubts),
    }
    if let (Symptom::WrongOutput, Some(evidence)) = (symptom, &mut result.evidence) {
        evidence.witnesses = testimony.names();
    }
    result
}

fn set_aside(mut result: CaseResult, disagreement: Disagreement, input: &str) -> CaseResult {
    result.verdict = Verdict::Unchecked;
    result.cause = Some(Cause::ReferencesDiffer(disagreement.clone()).into());
    if let Some(evidence) = &mut result.evidence {
        evidence.hints.clear();
    }
    let input = input.to_owned();
    result.warning = Some(
        JudgeWarning::ReferencesDiffer {
            disagreement,
            input,
        }
        .into(),
    );
    result
}

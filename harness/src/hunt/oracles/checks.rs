//! The build with checks. It stops at an overflow or a bad index that the judge's build may get away with, and it
//! answers otherwise where memory is read before it is set.

use super::{Oracle, Ruling};
use crate::hunt::answer_key::AnswerKey;
use crate::hunt::trial::Trial;
use crate::hunt::{Budget, Hunt, USUAL_TIME};
use crate::judge::evidence::Answer;
use crate::judge::{CaseRunner, Executable};
use crate::model::Result;
use crate::workspace::cases::Case;

pub struct Checks<'a> {
    pub hunt: &'a Hunt<'a>,
    pub build: &'a Executable,
}

impl<'a> Oracle<'a> for Checks<'a> {
    fn rule<'t>(
        &self,
        runner: &mut CaseRunner,
        key: &AnswerKey<'a>,
        trial: &mut Trial<'t>,
    ) -> Result<Ruling>
    where
        'a: 't,
    {
        let checker = self.hunt.checker;
        if runner
            .pass_warm(self.build, checker, &trial.case)?
            .is_some()
        {
            return Ok(Ruling::Pass);
        }
        let case = self.with_an_answer(runner, &trial.case)?;
        let mut build = self.build.clone();
        if let Budget::Shares(time) = self.hunt.budget {
            // Checks can make a slow solution twenty times slower, and one input is not worth a whole hunt.
            build.limits.time = build.limits.time.min(time.max(USUAL_TIME));
        }
        let result = runner.judge(&build, checker, &case)?;
        if !self.build.objects(&result) {
            return Ok(Ruling::Pass);
        }
        let symptom = runner.symptom_of_checks(self.build, checker, &case, &result)?;
        key.weigh(runner, trial, self.build, result, symptom)
    }
}

impl Checks<'_> {
    /// Where no witness has answered, the judge's build does.
    fn with_an_answer(&self, runner: &mut CaseRunner, case: &Case) -> Result<Case> {
        let Hunt {
            builds, checker, ..
        } = self.hunt;
        let (mut case, judged) = (case.clone(), builds.judged());
        if case.answer.is_none()
            && self.build.fills_memory()
            && checker.interactor.is_none()
            && !checker.has_many_answers
            && let (Answer::File(own), _) = runner.run_reference(
                &judged.program,
                &checker.settings,
                judged.limits,
                &case.input,
                "own-answer",
            )?
        {
            case.answer = Some(own);
        }
        Ok(case)
    }
}

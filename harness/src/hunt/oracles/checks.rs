//! The build with checks, which stops at an overflow or a bad index that the judge's build may get away with.

use super::{Oracle, Ruling};
use crate::hunt::Hunt;
use crate::hunt::answer_key::AnswerKey;
use crate::hunt::trial::Trial;
use crate::judge::{CaseRunner, Executable};
use crate::model::Result;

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
        let result = runner.judge(self.build, self.hunt.checker, &trial.case)?;
        if !self.build.fails(&result) {
            return Ok(Ruling::Pass);
        }
        key.weigh(
            runner,
            trial,
            self.build,
            result,
            self.hunt.builds.symptom_of_checks(),
        )
    }
}

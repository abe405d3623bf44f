//! State between calls: a made input in one process with an example, as a site that shares one would run them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{Oracle, Ruling};
use crate::hunt::Hunt;
use crate::hunt::answer_key::AnswerKey;
use crate::hunt::trial::Trial;
use crate::judge::CaseRunner;
use crate::judge::evidence::Doubt;
use crate::model::{Result, Verdict};

/// Each costs a fresh process, and state that is kept shows on nearly any input.
const MOST_INPUTS: usize = 5;
const LARGEST_INPUT: usize = 16 << 10;

pub struct KeptState<'a> {
    hunt: &'a Hunt<'a>,
    tried: AtomicUsize,
    /// Then it is asked for as long as the finding is shrunk.
    has_objected: AtomicBool,
}

impl<'a> KeptState<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Self {
        Self {
            hunt,
            tried: AtomicUsize::new(0),
            has_objected: AtomicBool::new(false),
        }
    }
}

impl<'a> Oracle<'a> for KeptState<'a> {
    fn rule<'t>(
        &self,
        runner: &mut CaseRunner,
        _: &AnswerKey<'a>,
        trial: &mut Trial<'t>,
    ) -> Result<Ruling>
    where
        'a: 't,
    {
        let (build, Some(example)) = (self.hunt.builds.judged(), self.hunt.examples.first()) else {
            return Ok(Ruling::Pass);
        };
        if trial.input.bytes.len() > LARGEST_INPUT
            || self.tried.fetch_add(1, Relaxed) >= MOST_INPUTS && !self.has_objected.load(Relaxed)
        {
            return Ok(Ruling::Pass);
        }
        // Its first call tells what it answers alone, where no witness does.
        let calls = [&trial.case, example, &trial.case];
        let failure = runner.judge_together(build, self.hunt.checker, &calls)?;
        // The time of one made input is the first oracle's concern.
        let Some((_, mut result)) = failure.filter(|it| it.1.verdict != Verdict::TimeLimit) else {
            return Ok(Ruling::Pass);
        };
        self.has_objected.store(true, Relaxed);
        result.name.clone_from(&trial.case.name);
        let doubts = Vec::from_iter(trial.input.is_guessed.then_some(Doubt::Draft));
        let mut finding = trial.finding(build.program.flavour, result, doubts)?;
        // No witness was needed, and none was weighed.
        (finding.answer, finding.maker) = (None, None);
        Ok(Ruling::Objection(finding))
    }
}

//! Oracles say whether a solution fails on an input. To add one, give it a file here and a line in [`all`].

mod checks;
mod judges_build;
mod kept_state;

use super::answer_key::AnswerKey;
use super::trial::Trial;
use super::{Finding, Hunt, HuntMessage};
use crate::build::Flavour;
use crate::judge::CaseRunner;
use crate::model::{Diagnostic, Result};

pub trait Oracle<'a>: Sync {
    fn rule<'t>(
        &self,
        runner: &mut CaseRunner,
        key: &AnswerKey<'a>,
        trial: &mut Trial<'t>,
    ) -> Result<Ruling>
    where
        'a: 't;
}

pub enum Ruling {
    Pass,
    /// A verdict, or with a doubt a suspicion or a lead.
    Objection(Box<Finding>),
    /// The run took long beside others, which shows nothing yet.
    CutShort,
    /// The input settles nothing, for this reason.
    SetAside(Diagnostic),
    /// The solution is too slow, and so is this accepted one.
    BeyondTheTests(String),
    /// One of the problem's own programs failed.
    Fault(Diagnostic),
}

impl Ruling {
    pub fn fault(why: Diagnostic, trial: &Trial) -> Self {
        Self::Fault(HuntMessage::fault_on(why, trial))
    }
}

/// The first sees every input. The others cost a run of their own, and see the thorough probes that it passes.
pub fn all<'a>(hunt: &'a Hunt<'a>) -> Vec<Box<dyn Oracle<'a> + 'a>> {
    let mut oracles: Vec<Box<dyn Oracle>> = vec![Box::new(judges_build::JudgesBuild::new(hunt))];
    if let Some(build) = hunt.builds.of(Flavour::Checked) {
        oracles.push(Box::new(checks::Checks { hunt, build }));
    }
    if hunt.builds.judged().shares_a_process(hunt.checker) {
        oracles.push(Box::new(kept_state::KeptState::new(hunt)));
    }
    oracles
}

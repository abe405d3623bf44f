//! One valid input on its way through the oracles, and what is known of it so far.

use std::fs;
use std::time::Duration;

use super::Finding;
use crate::build::Flavour;
use crate::inputs::ValidInput;
use crate::judge::CaseResult;
use crate::judge::evidence::{Doubt, Witness};
use crate::model::Result;
use crate::workspace::cases::Case;

pub struct Trial<'a> {
    pub input: &'a ValidInput,
    /// Its answer is that of `witness`.
    pub case: Case,
    pub witness: Option<&'a Witness>,
    pub reference: ReferenceRun,
    /// Its time and memory are wanted, so the solution is started afresh.
    pub is_timed: bool,
    pub times_reference: bool,
    /// `None` if it is not to be traced.
    pub time_for_tracing: Option<Duration>,
    /// Its answer is not worth a long wait.
    pub is_one_of_many: bool,
    /// After this, a run beside others is cut short.
    pub time_beside_others: Option<Duration>,
    /// How the judge's build fared.
    pub result: Option<CaseResult>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ReferenceRun {
    #[default]
    NotAsked,
    Took(Duration),
    /// It answered without a process of its own, which proves nothing against the solution.
    Warm,
    TooSlow,
}

impl<'a> Trial<'a> {
    pub fn new(input: &'a ValidInput, name: String, is_timed: bool) -> Self {
        Self {
            input,
            case: Case {
                name,
                input: input.file.clone(),
                answer: None,
            },
            witness: None,
            reference: ReferenceRun::NotAsked,
            is_timed,
            times_reference: false,
            time_for_tracing: None,
            is_one_of_many: false,
            time_beside_others: None,
            result: None,
        }
    }

    /// The first lines of the input, for a message.
    pub fn start(&self) -> String {
        let bytes = &self.input.bytes;
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
        start.lines().take(5).collect::<Vec<_>>().join("\n")
    }

    pub fn finding(
        &self,
        flavour: Flavour,
        result: CaseResult,
        doubts: Vec<Doubt>,
    ) -> Result<Box<Finding>> {
        Ok(Box::new(Finding {
            input: self.input.bytes.clone(),
            answer: self.case.answer.as_ref().map(fs::read).transpose()?,
            maker: self.witness.map(Witness::as_maker),
            result,
            flavour,
            doubts,
            oracle: 0,
            found_by: self.case.name.clone(),
            first_size: self.input.bytes.len(),
            recipe: None,
            summary: self.input.described.as_ref().map(|it| it.summary.clone()),
            was_cut_short: false,
        }))
    }
}

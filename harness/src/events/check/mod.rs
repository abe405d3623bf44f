//! What `check` finds.

mod reach;
mod step;

use super::Status;
use crate::hunt::Growth;
use crate::judge::evidence::WitnessReport;
use crate::model::Limits;
pub use reach::{NextStep, Reach, Source};
pub use step::{Mark, Remark, Step, StepName};

pub struct Report {
    pub problem: String,
    pub solution: String,
    /// The problem's folder.
    pub folder: String,
    pub limits: Limits,
    pub status: Status,
    pub reach: Reach,
    pub growth: Option<Growth>,
    pub references: Vec<WitnessReport>,
    /// All five, also those that a failure kept from running.
    pub steps: Vec<Step>,
    /// The file to upload, if it passed.
    pub upload: Option<String>,
    pub is_copied: bool,
}

impl Report {
    pub fn skipped(&self) -> usize {
        self.steps
            .iter()
            .filter(|step| matches!(step.mark, Mark::Skipped | Mark::Suspect))
            .count()
    }
}

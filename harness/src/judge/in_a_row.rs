//! Judging cases one after another with no pause between them.
//!
//! On a tiny case, opening its files and waking the keeper take a third as long as the program does. So the next
//! case is prepared and queued while one runs. The programs still run one at a time, and in order.

use std::mem::swap;

use super::case_runner::Prepared;
use super::{CaseResult, CaseRunner, Checker, Executable};
use crate::model::Result;
use crate::process::{Runner, Started};
use crate::workspace::cases::Case;

/// Whether a case needs nothing but one run, whose output is compared as it comes.
pub(super) fn suits(executable: &Executable, checker: &Checker) -> bool {
    Runner::CAN_QUEUE
        && executable.program.call.is_none()
        && checker.program.is_none()
        && checker.interactor.is_none()
        && checker.settings.output_file.is_none()
}

impl CaseRunner<'_> {
    pub(super) fn judge_in_a_row(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        cases: &[Case],
        receive: &mut dyn FnMut(usize, CaseResult),
    ) -> Result<()> {
        // Two cases are under way at a time, and they take turns with the folders.
        let scratch = &self.judge.builder.scratch;
        let (mut other_folder, mut other_room) = (scratch.folder()?, scratch.folder()?);
        let mut running: Option<(usize, Prepared, Started)> = None;
        for index in 0..=cases.len() {
            let mut queued = None;
            if let Some(case) = cases.get(index) {
                swap(&mut self.folder, &mut other_folder);
                swap(&mut self.room, &mut other_room);
                let (prepared, input) = self.prepare(executable, &checker.settings, case)?;
                let started = self.runner.start(&prepared.job, input)?;
                queued = Some((index, prepared, started));
            }
            if let Some((index, prepared, started)) = running {
                let case = &cases[index];
                let (run, ruling) =
                    self.rule_while_it_runs(&prepared.job, started, &checker.settings, case)?;
                receive(
                    index,
                    self.conclude(executable, case, &prepared, &run, ruling)?,
                );
            }
            running = queued;
        }
        Ok(())
    }
}

//! What each command does. A workflow is a plain function over a workspace: it tells a [`Reporter`] what
//! happens, stops when it is cancelled, and knows neither the command line nor the terminal.

pub mod add;
pub mod bundle;
pub mod check;
pub mod describe;
pub mod doctor;
pub mod exec;
pub mod generate;
pub mod hunting;
pub mod import;
pub mod init;
pub mod judging;
pub mod list;
pub mod listen;
mod made_cases;
mod messages;
pub mod new;
pub mod repository;
mod saving;
pub mod show;
pub mod stress;
mod target;
pub mod verify;
pub mod vscode;
pub mod watch;

use crate::build::{Built, Failure};
use crate::events::{Progress, Reporter};
use crate::judge::Judge;
use crate::model::{Diagnostic, Result};
use crate::process::Cancel;
use crate::workspace::{Problem, Workspace};
pub use messages::{Notice, WorkflowError, WorkflowWarning};
pub use target::{Choice, Overrides};

fn new_judge<'a>(
    workspace: &'a Workspace,
    jobs: Option<usize>,
    reporter: &'a dyn Reporter,
    cancel: &Cancel,
) -> Result<Judge<'a>> {
    Judge::new(workspace, jobs, cancel, move |progress| {
        reporter.progress(Progress::Judge(progress))
    })
}

/// Gives a problem the time limit that its accepted attempts imply, if it asks for that.
fn settle_time_limit(judge: &Judge, problem: &mut Problem, reporter: &dyn Reporter) -> Result<()> {
    if let Some(warning) = judge.measure_time_limit(problem)? {
        reporter.warn(warning.into());
    }
    Ok(())
}

/// For what a workflow cannot go on without.
fn required<T>(built: Built<T>) -> Result<T> {
    built.map_err(Failure::diagnostic)
}

fn warn_of(warnings: Vec<Diagnostic>, reporter: &dyn Reporter) {
    for warning in warnings {
        reporter.warn(warning);
    }
}

/// Short enough to type again.
fn new_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000
}

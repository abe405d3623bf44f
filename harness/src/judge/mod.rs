//! Running solutions on cases and deciding their verdicts. Judging emits events and prints nothing.

mod case_runner;
mod cause;
mod checker;
mod checks;
mod clock;
mod crash;
pub mod diagnose;
pub mod evidence;
mod explain;
mod files;
mod footprint;
mod functions;
mod in_a_row;
mod interactive;
mod mistake;
mod one_process;
pub mod pool;
mod programs;
mod protocol;
mod recording;
mod reserved;
mod result;
mod schedule;
mod solution;
mod time_limit;
pub mod trace;
mod warm;
mod warnings;

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, RwLock};

use crate::build::Builder;
use crate::model::{ByteSize, Result};
use crate::process::Cancel;
use crate::store::Memo;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Workspace};
pub use case_runner::CaseRunner;
pub use cause::{Cause, Disagreement, Hint, JudgeError, JudgeWarning};
pub use checker::Checker;
pub use clock::{Estimate, measure_scale};
pub use crash::Crash;
pub use explain::{
    Counts, CrashLine, FaultLine, FaultReason, HotLine, OpenedFile, SlowPart, SourceLine,
};
pub use functions::Calls;
pub use mistake::Mistake;
pub use one_process::Earlier;
pub use programs::{own_job, reference_limits};
pub use recording::{Recording, Stream};
pub use result::{CaseResult, Evidence, OutputStats, SolutionResult, Summary};
pub use schedule::was_saved_for_a_crash;
pub use solution::{Builds, Executable, Origin, Solution};
pub use warnings::CompilerWarning;

/// One solution and the cases to judge it on.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub solution: Solution,
    pub cases: &'a [Case],
}

#[derive(Clone, Copy, PartialEq)]
pub enum AfterFailure {
    GoOn,
    SkipTheRest,
}

#[derive(Clone, Copy)]
pub enum Progress<'a> {
    Building {
        name: &'a str,
        done: usize,
        total: usize,
    },
    Judging {
        done: usize,
        total: usize,
    },
    /// Looking for the line that a failure comes from.
    Explaining,
}

pub struct Judge<'a> {
    pub workspace: &'a Workspace,
    pub builder: Builder,
    pub jobs: usize,
    /// Whether each case's streams are kept whole, passing or not. That is slower.
    pub records: bool,
    /// It is open during the hunt of a `check`, which alone tries the same inputs each time.
    pub memo: Memo,
    /// Shared by ordinary runs and by builds in the background, and taken whole by a run that needs it to itself.
    machine: RwLock<()>,
    builds_in_the_background: AtomicBool,
    /// What each language's runtime was measured to hold.
    idle_memory: Mutex<HashMap<String, Option<ByteSize>>>,
    progress: Box<dyn Fn(Progress) + Sync + 'a>,
}

impl<'a> Judge<'a> {
    /// By default there is one job for each core.
    pub fn new(
        workspace: &'a Workspace,
        jobs: Option<usize>,
        cancel: &Cancel,
        progress: impl Fn(Progress) + Sync + 'a,
    ) -> Result<Self> {
        cancel.catch_ctrl_c();

        Ok(Self {
            workspace,
            builder: Builder::new(workspace, cancel)?,
            jobs: jobs.unwrap_or_else(pool::cores),
            records: false,
            memo: Memo::default(),
            machine: RwLock::default(),
            builds_in_the_background: false.into(),
            idle_memory: Mutex::default(),
            progress: Box::new(progress),
        })
    }
}

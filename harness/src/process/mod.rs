//! Starting programs, measuring them, and leaving none behind. This module reports facts and decides
//! nothing. What differs between systems is in `harness_system`.

pub mod again;
mod cancel;
pub mod clipboard;
mod output;
pub mod scratch;

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use harness_system as system;
pub use harness_system::{
    CAVEATS, Caveat, Ending, Input, Job, RELAY_THREAD, Trap, can_confine, ending, keyboard,
    reserve_stack, run_attached, serve_if_keeper,
};

use crate::model::{Context, Result, Run};
pub use cancel::{Cancel, Cancelled, INTERRUPTED_STATUS};
pub use output::Output;

/// The harness's own failure to run a program.
#[derive(Debug)]
pub enum ProcessError {
    CannotPrepare,
    CannotRun(String),
    CannotStartAgain,
    NoClipboard,
}

/// Runs one program at a time.
pub struct Runner {
    system: system::Runner,
    cancel: Cancel,
    cpu_used: Duration,
    started: u64,
}

/// A job that is running, or waiting for the one before it.
pub struct Started {
    pipe: system::Pipe,
    switch: Switch,
}

impl Runner {
    /// Whether [`Self::start`] may come before the last job is finished.
    pub const CAN_QUEUE: bool = system::Runner::CAN_QUEUE;

    pub fn new(cancel: &Cancel) -> Result<Self> {
        let runner = system::Runner::new().context(ProcessError::CannotPrepare)?;
        cancel.register(runner.switch());
        Ok(Self {
            system: runner,
            cancel: cancel.clone(),
            cpu_used: Duration::ZERO,
            started: 0,
        })
    }

    /// By all the programs that it has run.
    pub fn cpu_used(&self) -> Duration {
        self.cpu_used
    }

    /// Counts the work of a program that another runner started for this one.
    pub fn charge(&mut self, cpu: Duration) {
        self.cpu_used += cpu;
    }

    /// What [`Job::partner`] calls this runner.
    pub fn id(&self) -> u32 {
        self.system.id()
    }

    /// Ends the running program from another thread.
    pub fn switch(&self) -> Switch {
        Switch {
            system: Arc::clone(self.system.switch()),
            up_to: ALL_RUNS,
        }
    }

    /// Runs a job while `consume` reads its output, which is drained if that stops early. An error is
    /// the harness's failure or a program that could not start, never the program's own.
    pub fn run<T>(
        &mut self,
        job: &Job,
        input: Input,
        consume: impl FnOnce(&mut Output) -> io::Result<T>,
    ) -> Result<(Run, T)> {
        let started = self.start(job, input)?;
        self.finish(job, started, consume)
    }

    /// The first half of [`Self::run`].
    pub fn start(&mut self, job: &Job, input: Input) -> Result<Started> {
        self.cancel.check()?;
        let pipe = self
            .system
            .start(job, input)
            .with_context(|| cannot_run(job))?;
        self.started += 1;
        let switch = Switch {
            up_to: self.started,
            ..self.switch()
        };
        if self.cancel.is_set() {
            switch.stop();
        }
        Ok(Started { pipe, switch })
    }

    /// The second half. Jobs are finished in the order of their starts.
    pub fn finish<T>(
        &mut self,
        job: &Job,
        Started { pipe, switch }: Started,
        consume: impl FnOnce(&mut Output) -> io::Result<T>,
    ) -> Result<(Run, T)> {
        let cannot = || cannot_run(job);
        let mut output = Output::new(pipe, job, switch.clone());
        let consumed = consume(&mut output).and_then(|value| output.drain().map(|()| value));
        if consumed.is_err() {
            switch.stop();
        }
        let run = self.system.wait();
        self.cancel.check()?;
        let run = Run {
            too_much_output: output.exceeded(),
            ..run.with_context(cannot)?
        };
        self.cpu_used += run.usage.cpu;
        Ok((run, consumed.with_context(cannot)?))
    }

    /// Runs a job with no input, and returns all that it prints.
    pub fn capture(&mut self, job: &Job) -> Result<(Run, Vec<u8>)> {
        self.run(job, Input::Nothing, |output| {
            let mut bytes = Vec::new();
            output.read_to_end(&mut bytes).map(|_| bytes)
        })
    }
}

fn cannot_run(job: &Job) -> ProcessError {
    ProcessError::CannotRun(job.program.display().to_string())
}

const ALL_RUNS: u64 = u64::MAX;

#[derive(Clone)]
pub struct Switch {
    system: Arc<system::Switch>,
    /// The number of the last run that it may end.
    up_to: u64,
}

impl Switch {
    /// Does nothing between runs.
    pub fn stop(&self) {
        self.system.stop(self.up_to);
    }
}

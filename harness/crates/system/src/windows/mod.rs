//! Windows.
//!
//! A program starts suspended, joins a *job object* of its own, and only then runs, so all that it starts
//! is in that job too. The job sums their CPU time and ends them together. Windows ends them as well when
//! the job's last handle closes, which is why even a killed harness leaves nothing behind.
//!
//! While the harness reads the output, one thread watches the program and another reads its standard
//! error. The watcher ends the job as soon as the program has ended, and that closes every copy of both
//! pipes, whoever held it.

mod endings;
mod family;
mod stack;
mod threads;
mod watch;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Pipes::CreatePipe;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};
use windows_sys::core::BOOL;

use super::{Input, Job};
use crate::Caveat;
use crate::{Exit, Run};
pub use endings::{ending, on_interrupt};
use family::Family;
use harness_text::clean::UnixLines;
pub use stack::reserve_stack;
use watch::Watch;

pub const CAVEATS: &[Caveat] = &[
    Caveat::CoarseClock,
    Caveat::WorkingSet,
    Caveat::UntouchedAllocation,
    Caveat::StackOnlyWhenCompiled,
    Caveat::CarriageReturns,
    Caveat::ShortLong,
    Caveat::NoSanitizers,
    Caveat::NoNativeHotLine,
    Caveat::PythonStartsAfresh,
];

const PIPE_SIZE: u32 = 1 << 20;

/// A program's output as it would be on the judge, where a line ends with LF alone.
pub type Pipe = UnixLines<PipeReader>;

pub struct Runner {
    switch: Arc<Switch>,
    watch: Option<Watch>,
}

/// Holds its runner's id.
pub struct Switch(u32);

impl Switch {
    pub fn stop(&self, _up_to: u64) {
        watch::stop(self.0);
    }
}

impl Runner {
    pub const CAN_QUEUE: bool = false;

    pub fn new() -> io::Result<Self> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        family::prepare_harness();
        Ok(Self {
            switch: Arc::new(Switch(NEXT.fetch_add(1, Ordering::Relaxed))),
            watch: None,
        })
    }

    pub fn id(&self) -> u32 {
        self.switch.0
    }

    pub fn switch(&self) -> &Arc<Switch> {
        &self.switch
    }

    /// Returns the program's output, which ends when the program has. The calling thread must read it.
    pub fn start(&mut self, job: &Job, input: Input) -> io::Result<Pipe> {
        let input: Stdio = match input {
            Input::Nothing => File::open("NUL")?.into(),
            Input::File(file) | Input::Disposable(file) => file.into(),
            Input::Pipe(pipe) => pipe.into(),
        };
        let ((output, output_writer), (errors, errors_writer)) = (pipe()?, pipe()?);
        let mut command = command(job);
        command
            .stdin(input)
            .stdout(output_writer)
            .stderr(errors_writer);
        // A backtrace would cost a panicking solution time and memory that the judge does not charge.
        // A job may still ask for one.
        if job
            .environment
            .iter()
            .all(|(name, _)| name != "RUST_BACKTRACE")
        {
            command.env_remove("RUST_BACKTRACE");
        }
        // Microsoft's linkers share one server for debug files, unless this differs. Ending one job would
        // then break another's build.
        command.env(
            "_MSPDBSRV_ENDPOINT_",
            format!("harness-{}-{}", std::process::id(), self.id()),
        );
        // In a group of its own it does not hear Ctrl-C, which would look like its own crash.
        let family = Family::around(
            command
                .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
                .spawn()?,
        )?;
        // It holds our copies of the pipes' writing ends.
        drop(command);
        self.watch = Some(Watch::start(self.id(), family, job, errors)?);
        Ok(output)
    }

    pub fn wait(&mut self) -> io::Result<Run> {
        self.watch
            .take()
            .ok_or_else(|| io::Error::other(crate::Interference::WatcherLost))?
            .finish()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        watch::stop(self.id());
    }
}

pub fn this_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A job object does here what a keeper does elsewhere.
pub fn serve_if_keeper() {}

/// Runs a job on the harness's own output and, without a file, its input; with no limit.
pub fn run_attached(job: &Job, input: Option<std::fs::File>) -> io::Result<Exit> {
    let mut command = command(job);
    if let Some(file) = input {
        command.stdin(file);
    }
    family::prepare_harness();
    let family = Family::around(command.creation_flags(CREATE_SUSPENDED).spawn()?)?;
    family.resume()?;
    family.exit_code().map(Exit::Code)
}

/// A pipe's size is fixed when it is made here, so every pipe is wide already.
pub fn widen(_pipe: &Pipe) {}

fn command(job: &Job) -> Command {
    let mut command = Command::new(&job.program);
    command
        .args(&job.arguments)
        .envs(job.environment.iter().cloned())
        .current_dir(&job.folder);
    command
}

/// The standard library's pipes hold only 4 KB.
fn pipe() -> io::Result<(Pipe, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the call fills in two new handles, which nothing else owns.
    unsafe {
        check(CreatePipe(&mut reader, &mut writer, null(), PIPE_SIZE))?;
        Ok((UnixLines::new(own(reader)?.into()), own(writer)?.into()))
    }
}

fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// # Safety
///
/// `handle` is what a call has just returned: null if it failed, or else a handle that nothing owns.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Windows has nothing as light as the other two systems have.
pub fn can_confine() -> bool {
    false
}

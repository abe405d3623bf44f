//! Linux and macOS.
//!
//! The harness does not start programs itself. Each runner owns a *keeper*: this same binary, started
//! again, which starts one program at a time, watches it and reports. That solves three problems.
//!
//! - A child's peak memory starts at its parent's resident size, and the keeper stays small.
//! - Whatever the program leaves behind is a descendant of the keeper and of nothing else.
//! - The keeper has a process group of its own. When the harness ends, even by `SIGKILL`, the keeper
//!   sees their socket close, ends the program and leaves.
//!
//! The program's input and output travel over the socket as open files, so no byte of them passes
//! through the keeper.

mod codec;
#[cfg_attr(target_os = "linux", path = "confine_linux.rs")]
#[cfg_attr(target_os = "macos", path = "confine_macos.rs")]
mod confine;
mod inbox;
mod keeper;
mod launch;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;
mod signals;
mod wire;

use std::fs::File;
use std::io::{self, PipeReader};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Input, Job};
use crate::{Exit, Run};
pub use confine::can_confine;
use harness_text::ByteSize;
pub use os::{CAVEATS, this_binary, widen};
pub use signals::{ending, on_interrupt};

const KEEPER_FLAG: &str = "--keeper";

pub type Pipe = PipeReader;

pub struct Runner {
    keeper: Child,
    replies: UnixStream,
    switch: Arc<Switch>,
}

/// The writing side of the socket.
pub struct Switch(Mutex<Sender>);

struct Sender {
    socket: UnixStream,
    jobs_sent: u64,
}

impl Switch {
    fn sender(&self) -> MutexGuard<'_, Sender> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the runs up to this number, of those that were started so far. They count from 1.
    pub fn stop(&self, up_to: u64) {
        let sender = self.sender();
        // A keeper that is gone has nothing to stop.
        let _ = wire::send_stop(&sender.socket, up_to.min(sender.jobs_sent));
    }
}

impl Runner {
    /// Whether a job may be started before the last one has ended. It then waits for its turn.
    pub const CAN_QUEUE: bool = true;

    pub fn new() -> io::Result<Self> {
        let (replies, theirs) = UnixStream::pair()?;
        let switch = Arc::new(Switch(Mutex::new(Sender {
            socket: replies.try_clone()?,
            jobs_sent: 0,
        })));
        let keeper = Command::new(this_binary()?)
            .arg(KEEPER_FLAG)
            // A backtrace would cost a panicking solution time and memory that the judge does not charge.
            .env_remove("RUST_BACKTRACE")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self {
            keeper,
            replies,
            switch,
        })
    }

    pub fn id(&self) -> u32 {
        self.keeper.id()
    }

    pub fn switch(&self) -> &Arc<Switch> {
        &self.switch
    }

    /// Returns the program's output, which ends when the program has.
    pub fn start(&mut self, job: &Job, input: Input) -> io::Result<PipeReader> {
        let input: OwnedFd = match input {
            Input::Nothing => File::open("/dev/null")?.into(),
            Input::File(file) => os::guarded(file)?.into(),
            Input::Disposable(file) => file.into(),
            Input::Pipe(pipe) => pipe.into(),
        };
        let (reader, writer) = io::pipe()?;
        let mut sender = self.switch.sender();
        wire::send_job(&sender.socket, job, [input.as_fd(), writer.as_fd()])?;
        sender.jobs_sent += 1;
        Ok(reader)
    }

    pub fn wait(&mut self) -> io::Result<Run> {
        wire::receive_run(&self.replies)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.replies.shutdown(Shutdown::Both);
        let _ = self.keeper.wait();
    }
}

/// Never returns in a keeper.
pub fn serve_if_keeper() {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|flag| flag == KEEPER_FLAG)
    {
        std::process::exit(keeper::serve().is_err().into());
    }
}

/// Runs a job on the harness's own output and, without a file, its input; with its stack but no other limit.
pub fn run_attached(job: &Job, input: Option<std::fs::File>) -> io::Result<Exit> {
    let (mut command, stack) = (command(job), job.stack);
    if let Some(file) = input {
        command.stdin(file);
    }
    // SAFETY: between fork and exec, the closure makes only plain system calls.
    unsafe {
        command.pre_exec(move || {
            set_stack(stack);
            os::die_with_parent();
            Ok(())
        });
    }
    command.status().map(|status| exit_of(status.into_raw()))
}

/// The stack is set when a program starts here, so its file needs no change.
pub fn reserve_stack(_binary: &std::path::Path, _size: ByteSize) -> io::Result<()> {
    Ok(())
}

fn command(job: &Job) -> Command {
    let mut command = Command::new(&job.program);
    command
        .args(&job.arguments)
        .envs(job.environment.iter().cloned())
        .current_dir(&job.folder);
    command
}

fn exit_of(status: i32) -> Exit {
    if libc::WIFSIGNALED(status) {
        Exit::Signal(libc::WTERMSIG(status))
    } else {
        Exit::Code(libc::WEXITSTATUS(status))
    }
}

/// Sets the stack that children inherit, as far as the system allows. It is never unlimited, because
/// that gives new threads only 2 MB.
fn set_stack(size: ByteSize) {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: both calls get a valid `rlimit`.
    unsafe {
        libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
        limit.rlim_cur = (size.max(ByteSize::mb(1)).0.next_multiple_of(1 << 14) as libc::rlim_t)
            .min(limit.rlim_max);
        libc::setrlimit(libc::RLIMIT_STACK, &limit);
    }
}

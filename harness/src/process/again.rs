//! The harness, started again for work that may have to be dropped half way.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use super::ProcessError;
use crate::model::{Context, Result};

/// It shares our terminal, and ends when this is dropped or we are killed.
pub struct Again(Child);

impl Again {
    /// The command must call [`follow_parent`].
    pub fn start(arguments: &[&str]) -> Result<Self> {
        spawn(arguments, Stdio::piped, Stdio::inherit).map(Self)
    }

    /// The same, with nothing shown.
    pub fn start_silently(arguments: &[&str]) -> Result<Self> {
        spawn(arguments, Stdio::piped, Stdio::null).map(Self)
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Again {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// Starts a silent harness that goes on when this one has ended.
pub fn leave_running(arguments: &[&str]) -> Result<()> {
    spawn(arguments, Stdio::null, Stdio::null).map(drop)
}

fn spawn(arguments: &[&str], input: fn() -> Stdio, output: fn() -> Stdio) -> Result<Child> {
    let started = super::system::this_binary().and_then(|it| {
        Command::new(it)
            .args(arguments)
            .stdin(input())
            .stdout(output())
            .stderr(output())
            .spawn()
    });
    started.context(ProcessError::CannotStartAgain)
}

/// Ends this process, and with it all that it runs, when its standard input ends.
pub fn follow_parent() {
    std::thread::spawn(|| {
        let _ = std::io::stdin().read_to_end(&mut Vec::new());
        std::process::exit(super::INTERRUPTED_STATUS.into());
    });
}

//! Signals: catching them, and telling what they mean.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::sync::atomic::{AtomicI32, Ordering};

use libc::c_int;

use crate::Exit;
use crate::{Ending, Trap};

/// The harness awaits one signal, and so does a keeper.
static PIPE: AtomicI32 = AtomicI32::new(-1);

/// A pipe that gets a byte whenever the signal arrives.
pub fn pipe_for(signal: c_int) -> io::Result<PipeReader> {
    extern "C" fn notify(_: c_int) {
        // SAFETY: `write` may be called in a handler.
        unsafe { libc::write(PIPE.load(Ordering::Relaxed), [0_u8].as_ptr().cast(), 1) };
    }
    let (reader, writer) = io::pipe()?;
    set_nonblocking(&writer);
    PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
    handle(signal, notify);
    Ok(reader)
}

/// Unlike ignoring signals, this is not inherited by the programs that we start.
pub fn survive(signals: &[c_int]) {
    extern "C" fn nothing(_: c_int) {}
    signals.iter().for_each(|&signal| handle(signal, nothing));
}

fn handle(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: `sigaction` is plain data, and both handlers are safe to run at any moment.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
}

pub fn set_nonblocking(file: &impl AsRawFd) {
    // SAFETY: the file is open.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
}

pub fn on_interrupt(respond: Box<dyn Fn() + Send + Sync>) {
    // Without the pipe, Ctrl-C ends the harness at once, and the keepers still clean up.
    if let Ok(mut pipe) = pipe_for(libc::SIGINT) {
        std::thread::spawn(move || pipe.read_exact(&mut [0]).map(|()| respond()));
    }
}

pub fn ending(exit: Exit) -> Ending {
    let (trap, name) = match exit {
        Exit::Signal(libc::SIGSEGV) => (Trap::Segmentation, "SIGSEGV"),
        Exit::Signal(libc::SIGBUS) => (Trap::Bus, "SIGBUS"),
        Exit::Signal(libc::SIGABRT) => (Trap::Abort, "SIGABRT"),
        Exit::Signal(libc::SIGFPE) => (Trap::DivisionByZero, "SIGFPE"),
        Exit::Signal(libc::SIGILL) => (Trap::IllegalInstruction, "SIGILL"),
        Exit::Signal(libc::SIGTRAP) => (Trap::IllegalInstruction, "SIGTRAP"),
        Exit::Signal(libc::SIGKILL) => (Trap::Killed, "SIGKILL"),
        Exit::Signal(libc::SIGPIPE) => (Trap::BrokenPipe, "SIGPIPE"),
        Exit::Signal(number) => return Ending::Signal(number),
        Exit::Code(code) => return Ending::Status(code),
        Exit::Stopped(_) => return Ending::Stopped,
    };
    Ending::Trap {
        trap,
        code: name.into(),
    }
}

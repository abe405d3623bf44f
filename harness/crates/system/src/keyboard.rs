//! Single keys from standard input, without Enter and without echo.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver};

/// It arrives as a key, so that whoever reads can put the terminal back before ending.
pub const CTRL_C: char = '\x03';

/// The terminal is as it was once this is dropped.
pub struct Keyboard {
    keys: Receiver<char>,
    before: Option<system::Mode>,
}

impl Keyboard {
    /// Keys may come through a pipe too. `None` for a terminal that is not ours, as in the background.
    pub fn open() -> Option<Self> {
        let mut before = None;
        if io::stdin().is_terminal() {
            before = Some(system::take_keys()?);
        }
        let (sender, keys) = mpsc::channel();
        std::thread::spawn(move || {
            // A letter's bytes arrive together.
            let mut bytes = [0; 64];
            while let Ok(count @ 1..) = io::stdin().read(&mut bytes) {
                for key in String::from_utf8_lossy(&bytes[..count]).chars() {
                    let _ = sender.send(key);
                }
            }
        });
        Some(Self { keys, before })
    }

    pub fn is_terminal(&self) -> bool {
        self.before.is_some()
    }

    /// Does not wait.
    pub fn pressed(&self) -> Option<char> {
        self.keys.try_recv().ok()
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(mode) = &self.before {
            system::set(mode);
        }
    }
}

#[cfg(unix)]
mod system {
    pub type Mode = libc::termios;

    /// Gives the mode to go back to.
    pub fn take_keys() -> Option<Mode> {
        // SAFETY: `termios` is plain data, and the calls only read the state of standard input.
        let before = unsafe {
            let mut mode: Mode = std::mem::zeroed();
            let is_ours = libc::tcgetpgrp(0) == libc::getpgrp();
            (is_ours && libc::tcgetattr(0, &mut mode) == 0).then_some(mode)?
        };
        let mut mode = before;
        mode.c_lflag &= !(libc::ICANON | libc::ECHO);
        mode.c_cc[libc::VMIN] = 1;
        mode.c_cc[libc::VTIME] = 0;
        mode.c_cc[libc::VINTR] = libc::_POSIX_VDISABLE;
        set(&mode);
        Some(before)
    }

    pub fn set(mode: &Mode) {
        // SAFETY: the mode is a valid one.
        unsafe { libc::tcsetattr(0, libc::TCSANOW, mode) };
    }
}

#[cfg(windows)]
mod system {
    use windows_sys::Win32::System::Console::{
        ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT, GetConsoleMode, GetStdHandle,
        STD_INPUT_HANDLE, SetConsoleMode,
    };

    pub type Mode = u32;

    /// Gives the mode to go back to.
    pub fn take_keys() -> Option<Mode> {
        let mut before = 0;
        // SAFETY: the call fills in a number.
        if unsafe { GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mut before) } == 0 {
            return None;
        }
        set(&(before & !(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT)));
        Some(before)
    }

    pub fn set(mode: &Mode) {
        // SAFETY: a plain call.
        unsafe { SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), *mode) };
    }
}

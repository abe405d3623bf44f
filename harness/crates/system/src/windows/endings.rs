//! Ctrl-C, and what exit codes mean.

use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{self as codes, FALSE, TRUE};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

use crate::Exit;
use crate::{Ending, Trap};

/// What Microsoft's C++ and GCC's raise for a `throw`.
const CPP_EXCEPTIONS: [i32; 2] = [0xE06D_7363_u32 as i32, 0x2047_4343];

pub fn on_interrupt(respond: Box<dyn Fn() + Send + Sync>) {
    static RESPOND: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
    /// Windows calls it on a new thread. A closed window ends the harness at once, and its jobs with it.
    extern "system" fn handle(event: u32) -> BOOL {
        let (CTRL_C_EVENT | CTRL_BREAK_EVENT, Some(respond)) = (event, RESPOND.get()) else {
            return FALSE;
        };
        respond();
        TRUE
    }
    RESPOND.get_or_init(|| respond);
    // SAFETY: the handler is a plain function. Without it, Ctrl-C ends the harness as a closed window does.
    unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) };
}

pub fn ending(exit: Exit) -> Ending {
    let code = match exit {
        Exit::Code(code) | Exit::Signal(code) => code,
        Exit::Stopped(_) => return Ending::Stopped,
    };
    let trap = match code {
        codes::STATUS_ACCESS_VIOLATION | codes::STATUS_IN_PAGE_ERROR => Trap::AccessViolation,
        codes::STATUS_STACK_OVERFLOW => Trap::StackOverflow,
        codes::STATUS_STACK_BUFFER_OVERRUN | codes::STATUS_FATAL_APP_EXIT => Trap::Abort,
        codes::STATUS_HEAP_CORRUPTION => Trap::HeapCorruption,
        codes::STATUS_INTEGER_DIVIDE_BY_ZERO => Trap::DivisionByZero,
        codes::STATUS_INTEGER_OVERFLOW => Trap::DivisionOverflow,
        codes::STATUS_ILLEGAL_INSTRUCTION
        | codes::STATUS_PRIVILEGED_INSTRUCTION
        | codes::STATUS_BREAKPOINT => Trap::IllegalInstruction,
        codes::STATUS_NO_MEMORY | codes::STATUS_COMMITMENT_LIMIT => Trap::OutOfMemory,
        codes::STATUS_DLL_NOT_FOUND
        | codes::STATUS_ENTRYPOINT_NOT_FOUND
        | codes::STATUS_INVALID_IMAGE_FORMAT => Trap::MissingLibrary,
        codes::STATUS_CONTROL_C_EXIT => Trap::Interrupted,
        _ if CPP_EXCEPTIONS.contains(&code) => Trap::Abort,
        3 => return Ending::StatusOrAbort,
        // `return -1` is not one of the codes that Windows makes.
        ..-0xFFFF => return Ending::SystemStatus(code),
        _ => return Ending::Status(code),
    };
    Ending::Trap {
        trap,
        code: format!("{code:#X}"),
    }
}

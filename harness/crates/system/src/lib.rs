//! What each system does in its own way to start, watch and end a program. It has all the `unsafe` of the project.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod current;
mod facts;
mod job;
pub mod keyboard;
mod meter;
mod run;
mod workload;

use std::io;
use std::time::Duration;

pub use current::{
    CAVEATS, Pipe, Runner, Switch, can_confine, ending, on_interrupt, reserve_stack, run_attached,
    serve_if_keeper, this_binary, widen,
};
pub use facts::{Caveat, Ending, Interference, Trap};
pub use job::{Input, Job};
pub use run::{Captured, Exit, Limits, Run, Stop, Usage};
pub use workload::time_of_the_workload;

/// The name for threads that carry bytes between partners. Waiting for one is not sleeping either.
pub const RELAY_THREAD: &str = "relay";

/// Tries again for a moment while Windows says that a file is in use. An antivirus opens every new program.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const DENIED_OR_SHARED: [Option<i32>; 2] = [Some(5), Some(32)];
    for pause in (0..10).map(|doublings| Duration::from_millis(2 << doublings)) {
        match attempt() {
            Err(error) if cfg!(windows) && DENIED_OR_SHARED.contains(&error.raw_os_error()) => {
                std::thread::sleep(pause);
            }
            result => return result,
        }
    }
    attempt()
}

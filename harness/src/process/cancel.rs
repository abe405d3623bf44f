//! Calling work off. Running programs are stopped, and whoever waits for one gets an error that unwinds
//! to `main`, removing scratch folders on the way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::time::Duration;

use super::system;

pub const INTERRUPTED_STATUS: u8 = 130;

/// The error of work that was called off.
#[derive(Debug)]
pub struct Cancelled;

/// Passed to all that starts programs or takes long. Its clones are one and the same signal.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Signal>);

#[derive(Default)]
struct Signal {
    is_set: AtomicBool,
    ignores_ctrl_c: AtomicBool,
    switches: Mutex<Vec<Weak<system::Switch>>>,
}

impl Cancel {
    pub fn is_set(&self) -> bool {
        self.0.is_set.load(Ordering::SeqCst)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_set() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// Stops every program that runs under this signal, and all that would start later.
    pub fn set(&self) {
        self.0.is_set.store(true, Ordering::SeqCst);
        let switches = self
            .0
            .switches
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        for switch in switches.iter().filter_map(Weak::upgrade) {
            switch.stop(super::ALL_RUNS);
        }
    }

    /// From now on, Ctrl-C sets this signal instead of ending the harness at once.
    pub fn catch_ctrl_c(&self) {
        static CAUGHT: Once = Once::new();
        let cancel = self.clone();
        let respond = move || {
            if cancel.0.ignores_ctrl_c.load(Ordering::SeqCst) {
                return;
            }
            cancel.set();
            // In case the main thread is blocked on something other than a program.
            std::thread::sleep(Duration::from_secs(3));
            std::process::exit(INTERRUPTED_STATUS.into());
        };
        CAUGHT.call_once(|| system::on_interrupt(Box::new(respond)));
    }

    /// From now on, Ctrl-C is left to the program that has the terminal.
    pub fn ignore_ctrl_c(&self) {
        self.catch_ctrl_c();
        self.0.ignores_ctrl_c.store(true, Ordering::SeqCst);
    }

    pub(super) fn register(&self, switch: &Arc<system::Switch>) {
        let mut switches = self
            .0
            .switches
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        switches.retain(|known| known.strong_count() > 0);
        switches.push(Arc::downgrade(switch));
    }
}

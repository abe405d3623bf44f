//! Whatever says if an input is valid. A validator that is compiled against `probe.h` also says which
//! of its lines refused the input, which lets the search meet its checks one at a time.

use std::time::Duration;

/// Stands in for `testlib.h`.
pub const PROBE_HEADER: &str = include_str!("probe.h");
/// The line of a failure that has none: a crash, a hang, or a plain no.
pub const NO_LINE: usize = 0;
/// The status of `probe.h` after any failure. It is not 3, which `abort` gives on Windows.
const FAILED: i32 = 77;

pub trait Oracle {
    /// A failure to give any answer, which ends the search.
    type Error;

    fn judge(&mut self, input: &[u8]) -> Result<Findings, Self::Error>;

    /// The processor time of all its answers so far.
    fn time_spent(&self) -> Duration {
        Duration::ZERO
    }
}

/// A function that only says whether an input is valid.
impl<E, F: FnMut(&[u8]) -> Result<bool, E>> Oracle for F {
    type Error = E;

    fn judge(&mut self, input: &[u8]) -> Result<Findings, E> {
        Ok(Findings {
            failed: if self(input)? { vec![] } else { vec![NO_LINE] },
            ending: Ending::Finished,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Findings {
    /// The lines of the checks that failed, in order.
    pub failed: Vec<usize>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It read all of the input.
    Finished,
    /// A read failed, or it quit.
    Stopped,
    Crashed,
    Hung,
}

impl Findings {
    /// From what a validator with `probe.h` printed before it ended by itself.
    pub fn of_exit(printed: &[u8], status: i32) -> Findings {
        let has_read_all = String::from_utf8_lossy(printed)
            .lines()
            .any(|line| line == "end");
        let ending = match status {
            // Some judges want a valid input to end with 42.
            0 | 42 | FAILED if has_read_all => Ending::Finished,
            0..=2 | FAILED => Ending::Stopped,
            _ => Ending::Crashed,
        };
        Findings::of_run(printed, ending)
    }

    pub fn of_run(printed: &[u8], ending: Ending) -> Findings {
        let mut failed: Vec<usize> = String::from_utf8_lossy(printed)
            .lines()
            .filter_map(|line| line.strip_prefix("failed ")?.parse().ok())
            .collect();
        if failed.is_empty() && ending != Ending::Finished {
            failed.push(NO_LINE);
        }
        Findings { failed, ending }
    }
}

//! The words that every other module uses: units, the facts of a run, and the verdict.

mod run;
mod units;
mod verdict;

pub use run::{Captured, Exit, Limits, Run, Stop, Usage};
pub use units::{ByteSize, parse_time, show_time};
pub use verdict::Verdict;

//! What a run on this machine would take on the judge's.

use std::time::Duration;

use crate::workspace::languages::Language;
use crate::workspace::values::Factor;

/// Programs differ too much for one workload to be believed beyond these.
const LEAST_SCALE: f64 = 0.5;
const MOST_SCALE: f64 = 3.0;

/// How many times as long the judge takes, by a short workload that runs now. It is 1 where the profile has no figure.
pub fn measure_scale(language: &Language) -> f64 {
    language.judge_workload.map_or(1.0, |there| {
        let scale = there
            .0
            .div_duration_f64(harness_system::time_of_the_workload());
        scale.clamp(LEAST_SCALE, MOST_SCALE)
    })
}

/// A run's time here, and what it would be on the judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub here: Duration,
    pub for_work: Duration,
    pub writes: u64,
    pub for_writes: Duration,
    /// Those of the input that Python's `input()` reads.
    pub lines: u64,
    pub for_lines: Duration,
}

impl Estimate {
    pub fn new(here: Duration, writes: u64, lines: u64, scale: f64, language: &Language) -> Self {
        let cost = |count: u64, each: Option<Factor>| {
            Duration::from_secs_f64(count as f64 * each.map_or(0.0, |it| it.0) / 1e6)
        };
        Self {
            here,
            for_work: here.mul_f64(scale),
            writes,
            for_writes: cost(writes, language.microseconds_a_write),
            lines,
            for_lines: cost(lines, language.microseconds_an_input),
        }
    }

    pub fn on_the_judge(&self) -> Duration {
        self.for_work + self.for_writes + self.for_lines
    }

    pub fn is_much_writing(&self) -> bool {
        self.for_writes > (self.for_work / 5).max(self.for_lines)
    }

    pub fn is_much_reading(&self) -> bool {
        self.for_lines > (self.for_work / 5).max(self.for_writes)
    }
}

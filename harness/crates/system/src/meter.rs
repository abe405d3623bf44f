//! When to stop a running program, from samples of it.

use std::time::Duration;

use crate::{Limits, Stop};
use harness_text::ByteSize;

pub const INTERVAL: Duration = Duration::from_millis(10);
/// A program may pass its memory limit by this much, so that a full stack can still report itself.
const GRACE: ByteSize = ByteSize::mb(16);

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    /// The resident size of its largest process.
    pub memory: ByteSize,
    /// It is running, waiting for a core, or waiting for the harness.
    pub awake: bool,
}

pub struct Meter {
    limits: Limits,
    wall_cap: Duration,
    asleep: Duration,
}

impl Meter {
    pub fn new(limits: Limits, wall_cap: Duration) -> Self {
        Self {
            limits,
            wall_cap,
            asleep: Duration::ZERO,
        }
    }

    /// How long to wait between samples. Compilers and servers have minutes, and need no close watch.
    #[cfg(unix)]
    pub fn interval(&self) -> Duration {
        (self.limits.time / 5000).clamp(INTERVAL, INTERVAL * 10)
    }

    /// The wall clock counts only work and sleep, so a busy machine cannot run it down.
    pub fn observe(&mut self, sample: Sample, since_last: Duration) -> Option<Stop> {
        if !sample.awake {
            // A long pause between samples is a starved meter or a closed laptop.
            self.asleep += since_last.min(INTERVAL * 10);
        }
        if sample.memory.0 > self.limits.memory.0.saturating_add(GRACE.0) {
            Some(Stop::Memory)
        } else if sample.cpu > self.limits.time {
            Some(Stop::Time)
        } else {
            (sample.cpu + self.asleep > self.wall_cap).then_some(Stop::Wall)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleeping_runs_down_the_wall_clock_and_waiting_for_a_core_does_not() {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory: ByteSize::mb(64),
        };
        let samples_until_stopped = |awake| {
            let mut meter = Meter::new(limits, limits.wall_cap());
            (1..10_000).find(|_| {
                meter
                    .observe(
                        Sample {
                            awake,
                            ..Sample::default()
                        },
                        INTERVAL,
                    )
                    .is_some()
            })
        };
        assert_eq!(
            (samples_until_stopped(false), samples_until_stopped(true)),
            (Some(301), None)
        );
    }
}

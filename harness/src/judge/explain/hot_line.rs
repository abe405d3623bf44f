//! Where a slow solution spends its time, from samples of its stack during one more run.

use std::collections::HashMap;
use std::time::Duration;

use super::sampler::{Moment, Samples, Stack};
use super::slow_part::{self, SlowPart};
use super::{Investigation, SourceLine};
use crate::bundle;
use crate::model::Result;
use crate::workspace::languages::Family;

/// Between these, a run is sampled for as long as its limit.
const LEAST_SAMPLING_TIME: Duration = Duration::from_millis(400);
const MOST_SAMPLING_TIME: Duration = Duration::from_secs(1);
/// The JVM's start and its compiler count as CPU time too.
const JAVA_SAMPLING_TIME: Duration = Duration::from_millis(1500);
/// Its sampler ends the run itself after a second, and needs the rest to start and to write.
const NODE_SAMPLING_TIME: Duration = Duration::from_secs(3);
const FEWEST_SAMPLES: usize = 15;
/// Below this share the time is spread, and no line deserves the blame.
const SMALLEST_SHARE: f64 = 0.3;
/// A smaller input may lie in a buffer, so how far it has been read means nothing.
const LARGE_INPUT: u64 = 256 << 10;

#[derive(Clone, Debug)]
pub struct HotLine {
    pub at: SourceLine,
    /// Of the samples, where 1 is all.
    pub share: f64,
    /// What makes it slow, where the samples show that.
    pub slow_part: Option<SlowPart>,
}

impl Investigation<'_> {
    pub(super) fn hot_line(&self) -> Result<Option<HotLine>> {
        let Some(family) = self.plan.language.family else {
            return Ok(None);
        };
        let Ok(bundle) = bundle::make(&self.judge.builder, self.plan)? else {
            return Ok(None);
        };
        let time = match family {
            Family::Java => JAVA_SAMPLING_TIME,
            Family::Node => NODE_SAMPLING_TIME,
            _ => self
                .limits()
                .time
                .clamp(LEAST_SAMPLING_TIME, MOST_SAMPLING_TIME),
        };
        let Some(samples) = self.sample(&bundle, Moment::Ticks(time))? else {
            return Ok(None);
        };
        if was_only_reading(&samples, self.limits().time) {
            return Ok(None);
        }
        // The start of a run goes to loading and reading.
        let stacks = &samples.stacks[samples.stacks.len() / 3..];
        let Some(line) = hottest(stacks) else {
            return Ok(None);
        };
        let on_line: Vec<&Stack> = stacks.iter().filter(|it| it.line == Some(line)).collect();
        let source = String::from_utf8_lossy(&bundle.text);
        Ok(SourceLine::in_bundle(&bundle, line).map(|at| HotLine {
            share: on_line.len() as f64 / stacks.len() as f64,
            slow_part: slow_part::slow_part(family, &at.text, &source, &on_line),
            at,
        }))
    }
}

/// Whether it was still reading, at a pace that takes less than half the limit. The slow part comes later then.
fn was_only_reading(samples: &Samples, limit: Duration) -> bool {
    let (read, size) = (samples.bytes_read, samples.input_size);
    size > LARGE_INPUT
        && (1..size).contains(&read)
        && samples.cpu.as_secs_f64() * size as f64 / (read as f64) < limit.as_secs_f64() / 2.0
}

fn hottest(stacks: &[Stack]) -> Option<usize> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for line in stacks.iter().filter_map(|stack| stack.line) {
        *counts.entry(line).or_default() += 1;
    }
    let (line, count) = counts
        .into_iter()
        .max_by_key(|&(line, count)| (count, line))?;
    let last_quarter = &stacks[stacks.len() * 3 / 4..];
    let is_sure = stacks.len() >= FEWEST_SAMPLES
        && count as f64 >= stacks.len() as f64 * SMALLEST_SHARE
        && last_quarter.iter().any(|stack| stack.line == Some(line));
    is_sure.then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_is_named_on_doubtful_samples() {
        let hottest_of = |count: usize, line_at: fn(usize) -> usize| {
            let stack = |at| Stack {
                line: Some(line_at(at)),
                ..Stack::default()
            };
            hottest(&(0..count).map(stack).collect::<Vec<_>>())
        };
        assert_eq!(hottest_of(100, |at| 7 + at % 3 / 2), Some(7));
        assert_eq!(hottest_of(5, |_| 7), None, "too few");
        assert_eq!(hottest_of(100, |at| at % 5), None, "spread");
        assert_eq!(hottest_of(100, |at| at / 60), None, "over already");
    }
}

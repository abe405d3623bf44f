//! What the traced runs of a hunt have done all together, and which runs are worth tracing.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::probe::Probe;
use crate::judge::trace::Trace;

const TIME_FOR_THE_FIRST: Duration = Duration::from_secs(1);
const TIME_FOR_A_TRACE: Duration = Duration::from_millis(300);
/// A *spare* trace is one that no strategy asked for. They stop while tracing has over one part in this many of all work.
const SPARE_SHARE: u32 = 8;
const LARGEST_SPARE: usize = 4 << 10;
const TIME_FOR_A_SPARE: Duration = Duration::from_millis(100);

/// Something that a run did, and that may set failing runs apart from passing ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Deed {
    RanBlock(u64),
    /// The comparison at this site met two equal values.
    Tied(u64),
}

pub fn deeds(trace: &Trace) -> HashSet<Deed> {
    let ties = trace
        .comparisons
        .iter()
        .filter(|it| it.relation() == Ordering::Equal);
    let blocks = trace.blocks.iter().map(|&site| Deed::RanBlock(site));
    blocks.chain(ties.map(|it| Deed::Tied(it.site))).collect()
}

#[derive(Clone, Default)]
pub struct Coverage {
    pub blocks: HashSet<u64>,
    pub traces: usize,
    /// How many of the runs whose answer was right did each deed.
    pub passing_deeds: HashMap<Deed, usize>,
    pub passing: usize,
    /// Runs that did not come to their end.
    broken_off: usize,
    quickest: Option<Duration>,
    work: Duration,
}

impl Coverage {
    pub fn count_run(&mut self, trace: Option<&Trace>, cost: Duration, is_right: bool) {
        // One of the first runs may be slow, and must not use up the share of all the others.
        self.work += cost.min(TIME_FOR_A_SPARE);
        let Some(trace) = trace else {
            self.broken_off += 1;
            return;
        };
        self.traces += 1;
        self.quickest = Some(self.quickest.unwrap_or(cost).min(cost));
        self.blocks.extend(&trace.blocks);
        if is_right {
            self.passing += 1;
            for deed in deeds(trace) {
                *self.passing_deeds.entry(deed).or_default() += 1;
            }
        }
    }

    /// How long a traced run of an input may take, or `None` if it is not worth one.
    pub fn time_for(&self, probe: &Probe, size: usize, all_work: Duration) -> Option<Duration> {
        let is_cheap = !probe.request.is_large()
            && size <= LARGEST_SPARE
            && self.work * SPARE_SHARE <= all_work;
        match probe.is_traced {
            true => Some(self.time_for_a_trace()),
            false => is_cheap.then(|| self.beyond_the_start(TIME_FOR_A_SPARE)),
        }
    }

    pub fn time_for_a_trace(&self) -> Duration {
        self.beyond_the_start(TIME_FOR_A_TRACE)
    }

    fn beyond_the_start(&self, time: Duration) -> Duration {
        self.quickest
            .map_or(TIME_FOR_THE_FIRST, |quickest| quickest * 4 + time)
    }

    /// A solution that fills large tables first is too slow for its tracer on every input.
    pub fn is_hopeless(&self) -> bool {
        self.traces == 0 && self.broken_off >= 2
    }
}

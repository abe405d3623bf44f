//! What the traced runs of a hunt have done, all together.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use crate::judge::trace::Trace;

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
    /// Runs that were to be traced, and did not come to their end.
    pub broken_off: usize,
    pub quickest: Option<Duration>,
    /// How many of the runs whose answer was right did each deed.
    pub passing_deeds: HashMap<Deed, usize>,
    pub passing: usize,
}

impl Coverage {
    pub fn add(&mut self, trace: &Trace, is_right: bool) {
        self.traces += 1;
        self.blocks.extend(&trace.blocks);
        if is_right {
            self.passing += 1;
            for deed in deeds(trace) {
                *self.passing_deeds.entry(deed).or_default() += 1;
            }
        }
    }

    /// For a run that may take `extra` more than it takes the solution to start.
    pub fn time_for_tracing(&self, extra: Duration) -> Duration {
        const AT_FIRST: Duration = Duration::from_secs(1);
        self.quickest
            .map_or(AT_FIRST, |quickest| quickest * 4 + extra)
    }

    /// A solution that fills large tables first is too slow for its tracer on every input.
    pub fn is_hopeless(&self) -> bool {
        self.traces == 0 && self.broken_off >= 2
    }
}

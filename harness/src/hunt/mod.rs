//! The hunt for an input that breaks a solution.
//!
//! A hunt has five parts, each behind one small interface:
//!
//! - *sources* (`inputs`) make inputs: from a recipe, by a generator, or as an edit of an earlier input;
//! - *oracles* say whether the solution fails on one, and how surely;
//! - *observers* report the facts of a run that passed;
//! - the *corpus* keeps the inputs that showed something new, and the *record* the best of them for the next check;
//! - *shrinkers* make a finding small while its oracle still objects.
//!
//! `strategies` choose the next input, in the time that `schedule` gives them. `search` takes one input through
//! the parts, `batch` shares that work among threads, and `ledger` keeps the count. Traces of the solution add up
//! to `coverage`, set the `goals` to steer by, and let `contrast` explain a wrong answer.

mod answer_key;
mod batch;
mod contrast;
mod corpus;
mod coverage;
mod earlier_answers;
mod findings;
mod goals;
mod growth;
mod ladder;
mod ledger;
mod observers;
mod oracles;
mod probe;
mod record;
mod schedule;
mod search;
mod shrink;
mod strategies;
mod trial;
mod weighing;

use std::time::Duration;

use crate::inputs::Inputs;
use crate::judge::evidence::Witnesses;
use crate::judge::pool::lock;
use crate::judge::trace::Tracer;
use crate::judge::{Builds, Checker, Evidence, Judge};
use crate::model::{ByteSize, Result};
use crate::workspace::cases::Case;
pub use findings::{Finding, Findings, HuntMessage, Insight, Tally};
pub use growth::{Growth, Point};
pub use schedule::USUAL_TIME;
use search::Search;

pub struct Hunt<'a> {
    pub judge: &'a Judge<'a>,
    pub inputs: &'a Inputs,
    pub checker: &'a Checker,
    pub witnesses: &'a Witnesses,
    pub builds: &'a Builds,
    /// The corpus starts with their inputs.
    pub examples: &'a [Case],
    /// If not, only crashes and limits are looked for.
    pub compares: bool,
    pub budget: Budget,
    pub seed: u64,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Clone, Copy)]
pub enum Budget {
    /// For `check`: every strategy once, each with a share of this time. Only work counts toward it, so a
    /// busy machine takes longer and tries as much.
    Shares(Duration),
    /// Every strategy, and then random inputs until this much time has passed.
    Time(Duration),
    /// The edge inputs and then random ones, which are the same on any machine.
    Runs { runs: usize, time: Option<Duration> },
}

#[derive(Clone, Copy)]
pub enum Progress {
    Hunting(Tally),
    Shrinking { size: ByteSize, tries: usize },
}

impl<'a> Hunt<'a> {
    /// An interactive solution has none, since it cannot run alone.
    fn tracer(&self) -> Option<&'a Tracer> {
        match self.checker.interactor {
            Some(_) => None,
            None => self.builds.tracer(self.judge),
        }
    }

    /// Counted runs are the same on any machine, so nothing that was seen may choose them.
    fn is_steered(&self) -> bool {
        !matches!(self.budget, Budget::Runs { .. })
    }

    pub fn run(&self) -> Result<Findings> {
        let search = Search::new(self)?;
        let mut explored = strategies::explore(&search);
        // What a draft has shown may still be proved by the problem's own generators.
        if explored.is_ok()
            && self.inputs.has_programs()
            && search.ledger().go_on_without_the_draft()
        {
            explored = strategies::explore(&search);
        }
        let mut findings = search.findings();
        if !findings.best.as_ref().is_some_and(Finding::is_proof) {
            explored?;
        }
        if let Some(best) = &mut findings.best {
            let first = best.input.clone();
            shrink::shrink(&search, best, findings.tally.runs)?;
            if best.result.has_wrong_output()
                && !best.is_lead()
                && let Some(evidence) = &mut best.result.evidence
            {
                // The finding stands whatever happens here.
                let _ = contrast::explain(&search, &best.input, &first, evidence);
            }
            lock(&search.record).note_failure(best);
        }
        lock(&search.record).keep(self);
        Ok(findings)
    }

    /// Explains a wrong answer that an earlier hunt has found.
    pub fn explain(&self, input: &[u8], evidence: &mut Evidence) -> Result<()> {
        contrast::explain(&Search::new(self)?, input, input, evidence)
    }
}

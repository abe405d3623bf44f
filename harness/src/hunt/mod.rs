//! The hunt for an input that breaks a solution.
//!
//! A hunt has three parts. *Sources* (`inputs`) can make inputs. *Strategies* choose which to make next, in the
//! order of [`strategies::explore`]. One *evaluator* says what an input shows, the same way for every strategy
//! and for the shrinker. `batch` shares the work among threads, `search` keeps to the budget, and `ledger` keeps the count.

mod batch;
mod evaluator;
mod findings;
mod growth;
mod ladder;
mod ledger;
mod search;
mod shrink;
mod strategies;

use std::time::Duration;

use crate::inputs::Inputs;
use crate::judge::{Checker, Executable, Judge, References};
use crate::model::{ByteSize, Result};
pub use findings::{Counterexample, Doubt, Findings, HuntMessage, Tally};
pub use growth::{Growth, Point};
use search::Search;

pub struct Hunt<'a> {
    pub judge: &'a Judge<'a>,
    pub inputs: &'a Inputs,
    pub checker: &'a Checker,
    pub answers: Option<&'a Answers>,
    pub solution: &'a Executable,
    pub with_checks: Option<&'a Executable>,
    pub budget: Budget,
    pub seed: u64,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// Where the answers to made inputs come from.
pub struct Answers {
    pub references: References,
    /// They are the user's other solutions, which prove nothing.
    pub are_second_opinions: bool,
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

impl Hunt<'_> {
    pub fn run(&self) -> Result<Findings> {
        let search = Search::new(self);
        let explored = strategies::explore(&search);
        let mut findings = search.findings();
        match &mut findings.counterexample {
            Some(found) => shrink::shrink(&search.evaluator, self, found, findings.tally.runs)?,
            None => explored?,
        }
        Ok(findings)
    }
}

//! Trying a strategy's inputs on all cores, until one fails or its time is spent.
//!
//! Cores that share a cache or a circuit slow each other, and that counts as CPU time. And if every core waited out
//! the time limit, one time-out would cost as much as several. So a run that takes long is cut short, and its input
//! gets a turn of its own, with nothing else running.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::ladder::{self, Purpose};
use super::observers::Observation;
use super::probe::Probe;
use super::schedule::Allowance;
use super::search::{Search, Share, Tried};
use crate::inputs::Request;
use crate::judge::CaseRunner;
use crate::judge::pool::{self, lock};
use crate::model::Result;

/// A batch ends when this many of its inputs in a row could not be used.
const MOST_UNUSABLE: usize = 1000;
/// The same for inputs that were tried before. A problem with few inputs has then had them all.
const MOST_REPEATS: usize = 200;

/// A probe that has been taken from the strategy.
struct Turn<'p> {
    number: usize,
    probe: Probe<'p>,
    was_cut_short: bool,
}

/// Tries the probes in order, until one fails, `probe` has no more, or the time is spent. Gives how many it took.
pub fn try_each<'p>(
    search: &Search,
    time: Allowance,
    probe: &(dyn Fn(usize) -> Option<Probe<'p>> + Sync),
    observe: &(dyn Fn(&Probe, Observation) + Sync),
) -> Result<usize> {
    let mut share = search.share(time);
    let (next, taken) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let (slow, put_back) = (Mutex::new(Vec::new()), Mutex::new(Vec::<Turn>::new()));
    search.ledger().unusable_in_a_row = 0;
    search.ledger().repeats_in_a_row = 0;
    search.ledger().suspected_at = None;
    let next_turn = |share: Share| {
        let goes_on = may_go_on(search, share);
        // A run that was cut short is settled even when the time is up.
        let is_owed = |turn: &mut Turn| goes_on || turn.was_cut_short && !search.has_found_enough();
        let earlier = lock(&put_back).pop_if(is_owed);
        if earlier.is_some() || !goes_on {
            return earlier;
        }
        let number = next.fetch_add(1, Ordering::SeqCst);
        let probe = probe(number)?;
        taken.fetch_add(1, Ordering::SeqCst);
        Some(Turn {
            number,
            probe,
            was_cut_short: false,
        })
    };
    let work = |runner: &mut CaseRunner, share: Share| -> Result<()> {
        while lock(&slow).is_empty() {
            let Some(turn) = next_turn(share) else { break };
            if turn.probe.is_full_size() && search.has_come_near_the_limit() {
                lock(&slow).push(turn);
                break;
            }
            match search.try_on(runner, &turn.probe, Some(turn.number))? {
                Tried::Whole(Some(seen)) => observe(&turn.probe, seen),
                Tried::Whole(None) => {}
                Tried::CutShort => lock(&slow).push(Turn {
                    was_cut_short: true,
                    ..turn
                }),
            }
        }
        Ok(())
    };
    loop {
        let jobs = search.hunt.judge.jobs;
        pool::run(jobs, jobs, &|_| search.with_runner(|it| work(it, share)))?;
        // The first goes alone. If it passes, the others get more time beside each other.
        let mut waiting = lock(&put_back);
        let is_done = lock(&slow).is_empty() || search.has_found_enough();
        waiting.append(&mut lock(&slow));
        waiting.sort_by_key(|turn| (turn.was_cut_short, Reverse(turn.number)));
        let Some(turn) = waiting.pop_if(|_| !is_done) else {
            return Ok(taken.into_inner() - waiting.len());
        };
        if let Some(seen) = try_alone(search, &turn, &mut share)? {
            observe(&turn.probe, seen);
        }
    }
}

fn may_go_on(search: &Search, share: Share) -> bool {
    !search.is_over()
        && !search.is_spent(share)
        && search.ledger().unusable_in_a_row < MOST_UNUSABLE
        && search.ledger().repeats_in_a_row < MOST_REPEATS
}

/// A shape that is slow unlike those before is grown from small sizes. That finds a time-out on a smaller input, or on
/// a larger one.
fn try_alone(search: &Search, turn: &Turn, share: &mut Share) -> Result<Option<Observation>> {
    let is_the_first = search.ledger().findings.tally.runs == 0;
    if let Request::Described { by, recipe } = &turn.probe.request
        && turn.was_cut_short
        && !is_the_first
    {
        let before = search.share(Allowance::ENDLESS);
        let mut ladder = ladder::climb(search, by, recipe, Purpose::Confirm)?;
        *share = search.leave_out(*share, before);
        if search.ledger().ended_at.is_some() || ladder.ceiling.is_some_and(|it| it < recipe.scale)
        {
            return Ok(None);
        }
        // The time need not grow with the sizes, so an input that the ladder has stepped over is still tried.
        if let Some(top) = ladder.rungs.pop_if(|it| recipe.scaled(it.scale) == *recipe)
            && (!turn.probe.compares || search.has_come_near_the_limit())
        {
            return Ok(Some(top.observation));
        }
    }
    search.try_alone(&Probe {
        is_timed: turn.probe.is_timed || turn.was_cut_short,
        ..turn.probe.clone()
    })
}

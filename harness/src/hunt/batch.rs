//! Trying a strategy's inputs on all cores, until one fails or its time is spent.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::ladder::{self, Purpose};
use super::observers::Observation;
use super::probe::Probe;
use super::schedule::Allowance;
use super::search::Search;
use crate::inputs::Request;
use crate::judge::CaseRunner;
use crate::judge::pool::{self, lock};
use crate::model::Result;

/// A batch ends when this many of its inputs in a row could not be used.
const MOST_UNUSABLE: usize = 1000;
/// The same for inputs that were tried before. A problem with few inputs has then had them all.
const MOST_REPEATS: usize = 200;

/// Tries the probes in order, until one fails, `probe` has no more, or the time is spent. Gives how many it took.
pub fn try_each<'p>(
    search: &Search,
    time: Allowance,
    probe: &(dyn Fn(usize) -> Option<Probe<'p>> + Sync),
    observe: &(dyn Fn(&Probe, Observation) + Sync),
) -> Result<usize> {
    let share = search.share(time);
    let (next, taken) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let failed_probe = Mutex::new(None);
    search.ledger().unusable_in_a_row = 0;
    search.ledger().repeats_in_a_row = 0;
    search.ledger().suspected_at = None;
    let work = |runner: &mut CaseRunner| -> Result<()> {
        while !search.is_over()
            && !search.is_spent(share)
            && search.ledger().unusable_in_a_row < MOST_UNUSABLE
            && search.ledger().repeats_in_a_row < MOST_REPEATS
        {
            let number = next.fetch_add(1, Ordering::SeqCst);
            let Some(probe) = probe(number) else { break };
            taken.fetch_add(1, Ordering::SeqCst);
            match search.try_on(runner, &probe, Some(number))? {
                Some(observation) => observe(&probe, observation),
                None if search.ledger().ended_at == Some(number) => {
                    *lock(&failed_probe) = Some(probe)
                }
                None => {}
            }
        }
        Ok(())
    };
    while !search.is_over() {
        let jobs = search.hunt.judge.jobs;
        pool::run(jobs, jobs, &|_| search.with_runner(work))?;
        let Some(probe) = lock(&failed_probe).take() else {
            break;
        };
        confirm(search, probe)?;
    }
    Ok(taken.into_inner())
}

/// Cores that share a cache or a circuit slow each other, and that counts as CPU time. So a time-out has to
/// happen again with nothing else running. Growing the input from small sizes does that and shrinks it too.
fn confirm(search: &Search, probe: Probe) -> Result<()> {
    let mut ledger = search.ledger();
    let Some(first) = ledger.findings.best.take_if(|found| found.is_time_out()) else {
        return Ok(());
    };
    ledger.ended_at = None;
    drop(ledger);
    let again = Probe {
        is_edge: false,
        compares: false,
        is_thorough: false,
        is_timed: true,
        is_traced: false,
        ..probe
    };
    let confirmed = match &again.request {
        Request::Described { by, recipe } => {
            ladder::climb(search, by, recipe, Purpose::Confirm)?;
            // The time need not grow with the sizes, and then the ladder may have stepped over this input.
            let was_a_rung = *recipe == recipe.scaled(1.0);
            match was_a_rung || search.ledger().ended_at.is_some() {
                true => Ok(()),
                false => search.try_alone(&again).map(drop),
            }
        }
        _ => search.try_alone(&again).map(drop),
    };
    if let Some(found) = &mut search.ledger().findings.best {
        found.first_size = first.first_size.max(found.first_size);
    }
    confirmed
}

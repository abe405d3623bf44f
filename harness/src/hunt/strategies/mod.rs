//! Which inputs to try, and in what order: quick and small ones first, since they show most mistakes.

mod climb;
mod edges;
mod random;
mod refused;

use std::time::Duration;

use super::Budget;
use super::ladder::{self, Purpose};
use super::schedule::{Allowance, Stage};
use super::search::Search;
use crate::inputs::Described;
use crate::model::Result;
use climb::{Objective, Population};
use edges::FullSize;
use random::Random;

/// What an input of a modest size may cost beyond the smallest, so that hundreds can be tried.
const MODEST_COST: Duration = Duration::from_millis(50);
/// An input of the full size that costs less than this is not worth saving.
const CHEAP: Duration = Duration::from_millis(500);

pub fn explore(search: &Search) -> Result<()> {
    let mut random = Random::new(search);
    let time = |stage: Stage| stage.time(search.hunt.budget);
    if let Budget::Runs { .. } = search.hunt.budget {
        edges::all(search)?;
        return random.run(Allowance::ENDLESS);
    }
    if let Some(described) = search.described() {
        edges::small(search)?;
        random.run(time(Stage::SmallRandom))?;
        large(search, described)?;
        random::edits(search, described, time(Stage::Edits))?;
        random.run(time(Stage::LastRandom))?;
    } else {
        edges::fixed(search)?;
        random.run(time(Stage::GeneratorsAlone))?;
    }
    if let Budget::Time(_) = search.hunt.budget {
        random.run(Allowance::ENDLESS)?;
    }
    Ok(())
}

/// From the middle sizes to the worst case.
fn large(search: &Search, described: &Described) -> Result<()> {
    let time = |stage: Stage| stage.time(search.hunt.budget);
    let mut recipes = described.spec().edges();
    recipes.retain(|recipe| recipe.is_large());
    let Some(first) = recipes.first().filter(|_| !search.is_over()) else {
        return edges::fixed(search);
    };
    search.ledger().findings.tally.edges_left = recipes.len();
    let ladder = ladder::climb(search, described, first, Purpose::Explore)?;
    // Fixed inputs are often the largest. The ladder shows a time-out on a smaller one, and sooner.
    edges::fixed(search)?;

    let comparing = ladder.scale_costing(MODEST_COST, true);
    let mut compared = Population::new(search, described, comparing, true);
    compared.survey(&recipes, time(Stage::ModestEdges))?;
    // With a slow reference, times need larger inputs than outputs can be compared on.
    let timing = ladder.scale_costing(MODEST_COST, false);
    let mut timed = Population::new(search, described, timing, false);
    if timing > comparing * 2.0 {
        timed.survey(&recipes, time(Stage::ModestTimedEdges))?;
    } else {
        timed = compared.without_reference();
    }

    let full = FullSize {
        search,
        described,
        reference_scale: ladder.reference_scale,
        ceiling: ladder.ceiling,
    };
    let winners = |timed: &Population, compared: &Population| {
        let mut probes = full.timed(&timed.best(Objective::Time, 1));
        probes.extend(full.compared(&compared.best(Objective::LargestNumber, 1)));
        probes.extend(full.timed(&timed.best(Objective::Time, 2)));
        probes.extend(full.timed(&timed.best(Objective::Memory, 1)));
        probes
    };
    // Where that is cheap, the worst so far are tried at once, since most time-outs need no more.
    if ladder
        .rungs
        .last()
        .is_some_and(|top| top.observation.cost < CHEAP)
    {
        edges::try_all(
            search,
            &winners(&timed, &compared),
            time(Stage::EarlyWinners),
        )?;
    }
    random::middle_sizes(
        search,
        described,
        first,
        comparing,
        time(Stage::MiddleSizes),
    )?;
    timed.climb(
        &[Objective::Time, Objective::Time, Objective::Memory],
        time(Stage::ClimbOnCost),
    )?;
    compared.climb(&[Objective::LargestNumber], time(Stage::ClimbOnNumbers))?;
    full.finish(winners(&timed, &compared), &recipes, time(Stage::FullSize))?;
    refused::try_smaller(&full, time(Stage::RefusedEdges))
}

//! From the middle sizes to the worst case.

use std::time::Duration;

use harness_spec::Recipe;

use super::climb::{Objective, Population};
use super::edges::{self, FullSize};
use super::{random, refused, steer};
use crate::hunt::ladder::{self, Ladder, Purpose};
use crate::hunt::schedule::{Allowance, Stage};
use crate::hunt::search::Search;
use crate::inputs::Described;
use crate::model::Result;

/// What an input of a modest size may cost beyond the smallest, so that hundreds can be tried.
const MODEST_COST: Duration = Duration::from_millis(50);
/// Steps are counted at about this size, where a square already stands out from a logarithm.
const SIZE_FOR_STEPS: f64 = 1000.0;
/// A traced run of a modest input would be too slow to climb with, so it gets this many times less.
const SLOWING_OF_A_TRACE: f64 = 4.0;

fn large_edges(described: &Described) -> Vec<Recipe> {
    let mut recipes = described.spec().edges();
    recipes.retain(|recipe| recipe.is_large());
    recipes
}

/// The plainest of the large edges, at growing sizes.
pub fn first_ladder(search: &Search, described: &Described) -> Result<Ladder> {
    let recipes = large_edges(described);
    let Some(first) = recipes.first().filter(|_| !search.is_stopped()) else {
        return Ok(Ladder::default());
    };
    search.ledger().findings.tally.edges_left = recipes.len();
    ladder::climb(search, described, first, Purpose::Explore)
}

pub fn explore(search: &Search, described: &Described, ladder: &Ladder) -> Result<()> {
    let time = |stage: Stage| stage.time(search.hunt.budget);
    let recipes = large_edges(described);
    let Some(first) = recipes.first().filter(|_| !search.is_over()) else {
        return Ok(());
    };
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
    // A shape that stands out already need not wait for the climbs.
    let slowest = timed.best(
        Objective::Time,
        timed.has_an_outlier(Objective::Time).into(),
    );
    edges::try_all(search, &full.timed(&slowest), Allowance::ENDLESS)?;
    random::middle_sizes(
        search,
        described,
        first,
        comparing,
        time(Stage::MiddleSizes),
    )?;
    let scale = (SIZE_FOR_STEPS / described.largest_size_of(first).max(1) as f64)
        .min(timing / SLOWING_OF_A_TRACE);
    let most_steps = most_steps(search, described, &recipes, scale)?;
    timed.survey(&most_steps, Allowance::ENDLESS)?;
    timed.climb(
        &[Objective::Time, Objective::Time, Objective::Memory],
        time(Stage::ClimbOnCost),
    )?;
    compared.climb(&[Objective::LargestNumber], time(Stage::ClimbOnNumbers))?;
    let winners = [
        full.timed(&timed.best(Objective::Time, 1)),
        full.compared(&compared.best(Objective::LargestNumber, 1)),
        full.timed(&most_steps),
        full.timed(&timed.best(Objective::Time, 2)),
        full.timed(&timed.best(Objective::Memory, 1)),
    ]
    .concat();
    let mut allowance = time(Stage::FullSize);
    // Far below the limit, a new level of time is no reason to go on.
    if search.ledger().findings.tally.peak.cpu * 4 < search.hunt.builds.judged().limits.time {
        allowance.most = allowance.least;
    }
    full.finish(winners, &recipes, allowance)?;
    steer::trace_the_largest(
        search,
        described,
        first.scaled(ladder.scale_costing(MODEST_COST * 2, false)),
    )?;
    refused::try_smaller(&full, time(Stage::RefusedEdges))
}

/// The shape that takes the most steps at a small scale, if it takes far more than most do.
fn most_steps(
    search: &Search,
    described: &Described,
    recipes: &[Recipe],
    scale: f64,
) -> Result<Vec<Recipe>> {
    if !search.can_trace() {
        return Ok(Vec::new());
    }
    let mut counted = Population::traced(search, described, scale);
    counted.survey(recipes, Stage::CountedEdges.time(search.hunt.budget))?;
    counted.climb(
        &[Objective::Steps],
        Stage::ClimbOnSteps.time(search.hunt.budget),
    )?;
    Ok(counted.best(
        Objective::Steps,
        counted.has_an_outlier(Objective::Steps).into(),
    ))
}

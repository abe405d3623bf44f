//! Which inputs to try, and in what order: quick and small ones first, since they show most mistakes.

mod climb;
mod edges;
mod large;
mod random;
mod refused;
mod steer;

use super::Budget;
use super::schedule::{Allowance, Stage, USUAL_TIME};
use super::search::Search;
use crate::model::Result;
use random::Random;

pub fn explore(search: &Search) -> Result<()> {
    let mut random = Random::new(search);
    let time = |stage: Stage| stage.time(search.hunt.budget);
    if let Budget::Runs { .. } = search.hunt.budget {
        edges::all(search)?;
        return random.run(Allowance::ENDLESS);
    }
    edges::kept(search)?;
    if let Some(described) = search.described() {
        edges::small(search)?;
        random.run(time(Stage::FirstRandom))?;
        // A slow solution mostly shows here, and should not wait for the search for rare mistakes.
        let ladder = large::first_ladder(search, described)?;
        // Fixed inputs are often the largest. The ladder shows a time-out on a smaller one, and sooner.
        edges::fixed(search)?;
        random.run(time(Stage::SmallRandom))?;
        steer::values(search, described, time(Stage::Values))?;
        steer::comparisons(search, described, time(Stage::Comparisons))?;
        large::explore(search, described, &ladder)?;
        steer::sizes(search, described, time(Stage::Sizes))?;
        random::edits(search, described, time(Stage::Edits))?;
        steer::comparisons(search, described, time(Stage::NewComparisons))?;
        // Once every line has run, more random inputs are tried only if the user asks for more time.
        match search.hunt.budget {
            Budget::Shares(time) if time <= USUAL_TIME && search.has_run_every_line() => {}
            _ => random.run(time(Stage::LastRandom))?,
        }
    } else {
        edges::fixed(search)?;
        random.run(time(Stage::GeneratorsAlone))?;
    }
    if let Budget::Time(_) = search.hunt.budget {
        random.run(Allowance::ENDLESS)?;
    }
    Ok(())
}

//! The ways to come by smaller inputs.

use std::time::{Duration, Instant};

use harness_spec::{Retest, blind};

use super::{Bench, Shrinker};
use crate::inputs::{InputSource, Made};
use crate::model::Result;

/// A smaller start makes the edits after it quicker.
pub(super) const ALL: [&dyn Shrinker; 2] = [&MoreSeeds, &Edits];

/// A generator may fail with a smaller input for another seed.
struct MoreSeeds;

impl Shrinker for MoreSeeds {
    fn shrink(&self, bench: &mut Bench) -> Result<()> {
        const MOST_SEEDS: usize = 400;
        let (hunt, began) = (bench.search.hunt, Instant::now());
        if bench.best.recipe.is_some()
            || bench.is_guessed()
            || hunt.inputs.validators.description.is_some()
        {
            return Ok(());
        }
        // A description will do most of the work.
        let time = Duration::from_millis(if hunt.inputs.described.is_some() {
            500
        } else {
            2000
        });
        let generators = &hunt.inputs.generators;
        for (number, generator) in
            (bench.runs..bench.runs + MOST_SEEDS).zip(generators.iter().cycle())
        {
            let Some(request) = generator.random(hunt.seed, (number / generators.len()) as u64)
            else {
                break;
            };
            let made = hunt.inputs.make(&mut bench.runner, &request)?;
            let is_smaller =
                matches!(&made, Made::Valid(input) if input.bytes.len() < bench.best.input.len());
            if is_smaller && bench.test(made)? == Retest::Stop || began.elapsed() > time {
                break;
            }
        }
        Ok(())
    }
}

/// By the structure of a description, or else by any edit that a validator takes.
struct Edits;

impl Shrinker for Edits {
    fn shrink(&self, bench: &mut Bench) -> Result<()> {
        let inputs = bench.search.hunt.inputs;
        let (start, breaks_a_limit) = (bench.best.input.clone(), bench.best.breaks_a_limit());
        let described = inputs.able_to_edit(&start, bench.is_guessed());
        let mut failure = None;
        let mut test = |input: &[u8]| {
            let tested = bench
                .admit(input.to_vec())
                .and_then(|made| bench.test(made));
            tested.unwrap_or_else(|error| {
                failure = Some(error);
                Retest::Stop
            })
        };
        if let Some(described) = described
            && let Some(mut lines) = described.description.lines_of(&start)
        {
            let mut test = |lines: &[u8]| match described.description.input_of(lines.to_vec()) {
                Some(input) => test(&input),
                None => Retest::Passes,
            };
            if breaks_a_limit {
                lines = described.spec().shrink_sizes(&lines, &mut test).into();
            }
            described.spec().shrink(&lines, &mut test);
        } else if !inputs.validators.is_empty() {
            // With nothing to validate it, any edit could make it invalid.
            blind::shrink(&start, &mut test);
        }
        failure.map_or(Ok(()), Err)
    }
}

//! Leaves out valid values, or at last sizes, so that the largest inputs pass.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sampler::{Sample, Stage, WORK_BUDGET, failures};
use super::{MEDIUM, MOST_GUESSES_KEPT, Refusal, Search};
use crate::validator::candidate::Candidate;
use crate::validator::guess::{self, Cost, Guess};

/// What a restriction costs besides its values, the worst first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Harm {
    lowers_a_size: bool,
    broken_checks: usize,
}

impl<E> Search<'_, E> {
    pub(super) fn restrict(&mut self, candidate: &mut Candidate) -> Result<(), E> {
        let mut given_up = BTreeSet::new();
        for _ in 0..MOST_GUESSES_KEPT {
            if !self.sampler.can_afford(Stage::Restrictions)
                || self.sampler.large_passing(candidate)?.is_some()
            {
                break;
            }
            let samples = self
                .sampler
                .samples(candidate, &candidate.large_recipes())?;
            let failures = failures(&samples);
            let times = |line: usize| failures.iter().filter(|other| **other == line).count();
            let open = failures.iter().filter(|line| !given_up.contains(*line));
            let Some(&line) = open.min_by_key(|&&line| Reverse(times(line))) else {
                break;
            };
            let before = &samples[0];
            match self.best_restriction(candidate, &Refusal { line, before })? {
                Some(better) => *candidate = better,
                None => drop(given_up.insert(line)),
            }
        }
        Ok(())
    }

    /// The first guess that meets the check and does no other harm, or failing that the least harmful.
    fn best_restriction(
        &mut self,
        old: &Candidate,
        refusal: &Refusal,
    ) -> Result<Option<Candidate>, E> {
        // Half of what is left is kept for the last resort, which is to lower a size.
        let work_limit = self.sampler.work + WORK_BUDGET.saturating_sub(self.sampler.work) / 2;
        let mut tries = Vec::new();
        for guess in guess::guesses(&old.schema, self.checks, refusal.line) {
            tries.extend(self.apply(&guess, old).map(|new| (guess, new)));
        }
        // Those that shut out the fewest of the known valid inputs come first.
        tries.sort_by_cached_key(|(guess, new)| match guess.cost {
            Cost::Sizes => usize::MAX,
            _ => self.sampler.losses(old, new),
        });
        let mut best: Option<(Harm, Candidate)> = None;
        for (guess, mut new) in tries {
            if !self.sampler.can_afford(Stage::Restrictions)
                || guess.cost == Cost::Sizes && best.is_some()
            {
                break;
            }
            if self.sampler.work > work_limit && guess.cost < Cost::Sizes {
                continue;
            }
            let Some(sample) = self.met_twice(refusal, &guess, &new)? else {
                continue;
            };
            new.schema.has_lowered_size |= new.lowers_a_size_of(old)
                || guess.remade.is_none() && sample.is_much_smaller_than(refusal.before);
            let is_broken =
                |line: &&usize| refusal.before.is_finished() && !refusal.before.fails_at(**line);
            let harm = Harm {
                lowers_a_size: new.schema.has_lowered_size && !old.schema.has_lowered_size,
                broken_checks: sample.findings.failed.iter().filter(is_broken).count(),
            };
            if harm == Harm::default() {
                return Ok(Some(new));
            }
            if best.as_ref().is_none_or(|(least, _)| harm < *least) {
                best = Some((harm, new));
            }
        }
        Ok(best.map(|(_, candidate)| candidate))
    }

    /// The second large sample that meets the check. One may miss it, while samples are cheap.
    fn met_twice(
        &mut self,
        refusal: &Refusal,
        guess: &Guess,
        new: &Candidate,
    ) -> Result<Option<Sample>, E> {
        let (mut is_met_once, mut may_miss) = (false, self.sampler.most_bytes <= MEDIUM);
        for recipe in new.large_recipes() {
            let sample = self.sampler.sample(new, &recipe)?;
            match sample.filter(|sample| self.is_met(refusal, guess, sample)) {
                Some(sample) if is_met_once => return Ok(Some(sample)),
                Some(_) => is_met_once = true,
                None if may_miss => may_miss = false,
                None => break,
            }
        }
        Ok(None)
    }
}

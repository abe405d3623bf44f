//! Finds the usual conditions, such as sorted, distinct, a tree or connected. One is kept if it meets a
//! check on every sample, and shuts out no input that is known to be valid.

use std::collections::BTreeSet;

use super::sampler::{Stage, failures};
use super::{MOST_GUESSES_KEPT, Refusal, Search};
use crate::validator::candidate::Candidate;
use crate::validator::guess::{self, Cost, Guess};

/// A check that fails on fewer than one sample in this many may be met by luck, so it needs a likelier cause.
const SELDOM: usize = 5;
/// A guess under which more recipes give no input is too hard to generate.
const MOST_MISSING: usize = 4;

impl<E> Search<'_, E> {
    pub(super) fn meet_usual_conditions(
        &mut self,
        mut candidate: Candidate,
    ) -> Result<Candidate, E> {
        let mut given_up = BTreeSet::new();
        for _ in 0..MOST_GUESSES_KEPT {
            let samples = self.sampler.samples(&candidate, &candidate.all_recipes())?;
            let failures = failures(&samples);
            let Some(&line) = failures.iter().find(|line| !given_up.contains(*line)) else {
                break;
            };
            let times = failures.iter().filter(|other| **other == line).count();
            let dearest = if times * SELDOM < samples.len() {
                Cost::Usual
            } else {
                Cost::Unusual
            };
            let before = &samples[0];
            match self.usual_condition(&candidate, &Refusal { line, before }, dearest)? {
                Some(better) => candidate = better,
                None => drop(given_up.insert(line)),
            }
        }
        Ok(candidate)
    }

    fn usual_condition(
        &mut self,
        old: &Candidate,
        refusal: &Refusal,
        dearest: Cost,
    ) -> Result<Option<Candidate>, E> {
        for guess in guess::guesses(&old.schema, self.checks, refusal.line) {
            if guess.cost > dearest || !self.sampler.can_afford(Stage::UsualGuesses) {
                break;
            }
            if let Some(mut new) = self.apply(&guess, old)
                && (guess.remade.is_some() || self.sampler.losses(old, &new) == 0)
                && self.is_always_met(refusal, &guess, &new)?
            {
                // There are only so many distinct rows, and then that is the validator's bound too.
                new.schema.has_lowered_size |=
                    guess.cost > Cost::Usual && new.lowers_a_size_of(old);
                return Ok(Some(new));
            }
        }
        Ok(None)
    }

    fn is_always_met(
        &mut self,
        refusal: &Refusal,
        guess: &Guess,
        new: &Candidate,
    ) -> Result<bool, E> {
        let recipes = new.all_recipes();
        let Some(large) = self.sampler.sample(new, &recipes[0])? else {
            return Ok(false);
        };
        // Nearly any check is met by an input with next to nothing in it.
        let is_emptied = guess.cost > Cost::Usual
            && guess.remade.is_none()
            && large.is_much_smaller_than(refusal.before);
        if is_emptied || !self.is_met(refusal, guess, &large) {
            return Ok(false);
        }
        let mut missing = 0;
        for recipe in &recipes[1..] {
            match self.sampler.sample(new, recipe)? {
                Some(sample) if self.is_met(refusal, guess, &sample) => {}
                // Another check stopped it.
                Some(sample) if !sample.is_finished() && !sample.fails_at(refusal.line) => {}
                None if missing < MOST_MISSING => missing += 1,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

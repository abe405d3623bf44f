//! Shows a candidate's inputs to the oracle, and keeps count of what that costs.

use std::time::Duration;

use harness_spec::Recipe;

use crate::validator::candidate::Candidate;
use crate::validator::oracle::{Ending, Findings, Oracle};

/// In bytes of input. Work is counted and not timed, so that a busy machine learns the same.
pub const WORK_BUDGET: usize = 10 << 20;
pub const WORK_OF_A_RUN: usize = 6 << 10;
/// Only a slow oracle gets this far.
const TIME_BUDGET: Duration = Duration::from_secs(3);
const MOST_VALID: usize = 48;
const LONGEST_VALID: usize = 512;

/// What the budget is spent on. Each stage stops short of the next, so that the next can run.
#[derive(Clone, Copy)]
pub enum Stage {
    UsualGuesses,
    Restrictions,
    /// Judging the result, which may go over the budget.
    LastLook,
}

pub struct Sample {
    pub findings: Findings,
    pub bytes: usize,
    tokens: usize,
}

impl Sample {
    pub fn fails_at(&self, line: usize) -> bool {
        self.findings.failed.contains(&line)
    }

    pub fn passes(&self) -> bool {
        self.findings.failed.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.findings.ending == Ending::Finished
    }

    /// Shorter values alone do not count, unless they are long texts.
    pub fn is_much_smaller_than(&self, other: &Sample) -> bool {
        self.bytes * 2 < other.bytes
            && (self.tokens * 2 < other.tokens || other.tokens * 20 < other.bytes)
    }
}

/// The line of every failure, in order, as often as it fails.
pub fn failures(samples: &[Sample]) -> Vec<usize> {
    samples
        .iter()
        .flat_map(|sample| sample.findings.failed.clone())
        .collect()
}

pub struct Sampler<'a, E> {
    oracle: &'a mut dyn Oracle<Error = E>,
    /// Inputs that the oracle accepts: the problem's own, and then those that the search comes upon.
    valid: Vec<Vec<u8>>,
    /// How many of them came with the problem.
    examples: usize,
    /// How long an input may be.
    pub most_bytes: usize,
    pub work: usize,
}

impl<'a, E> Sampler<'a, E> {
    pub fn new(oracle: &'a mut dyn Oracle<Error = E>, examples: &[Vec<u8>]) -> Result<Self, E> {
        let mut valid = Vec::new();
        for example in examples {
            let findings = oracle.judge(example)?;
            if findings.ending == Ending::Hung {
                break;
            }
            if findings.failed.is_empty() {
                valid.push(example.clone());
            }
        }
        Ok(Self {
            oracle,
            examples: valid.len(),
            valid,
            most_bytes: 0,
            work: 0,
        })
    }

    pub fn can_afford(&self, stage: Stage) -> bool {
        let (work, time) = match stage {
            Stage::UsualGuesses => (WORK_BUDGET / 2, TIME_BUDGET),
            Stage::Restrictions => (WORK_BUDGET, TIME_BUDGET),
            Stage::LastLook => (WORK_BUDGET * 3 / 2, TIME_BUDGET * 3 / 2),
        };
        self.work <= work && self.oracle.time_spent() <= time
    }

    /// How many valid inputs the change shuts out.
    pub fn losses(&self, old: &Candidate, new: &Candidate) -> usize {
        let is_lost = |input: &&Vec<u8>| !new.accepts(input) && old.accepts(input);
        self.valid.iter().filter(is_lost).count()
    }

    pub fn fits_an_example(&self, candidate: &Candidate) -> bool {
        self.valid[..self.examples]
            .iter()
            .any(|example| candidate.accepts(example))
    }

    /// `None` if the recipe gives no input.
    pub fn sample(&mut self, candidate: &Candidate, recipe: &Recipe) -> Result<Option<Sample>, E> {
        // No input, or one that falls far short, has taken the generator many tries.
        let Ok(input) = candidate.spec.generate(recipe, self.most_bytes) else {
            self.work += 8 * (self.most_bytes + WORK_OF_A_RUN);
            return Ok(None);
        };
        let bytes = input.len();
        let is_short = recipe.is_large() && bytes * 8 < self.most_bytes;
        self.work += WORK_OF_A_RUN + if is_short { 4 * self.most_bytes } else { bytes };
        let sample = Sample {
            findings: self.oracle.judge(&input)?,
            bytes,
            tokens: input
                .iter()
                .filter(|byte| byte.is_ascii_whitespace())
                .count(),
        };
        let has_room = bytes <= LONGEST_VALID && self.valid.len() < MOST_VALID;
        if sample.passes() && has_room && !self.valid.contains(&input) {
            self.valid.push(input);
        }
        Ok(Some(sample))
    }

    pub fn samples(&mut self, candidate: &Candidate, recipes: &[Recipe]) -> Result<Vec<Sample>, E> {
        let mut samples = Vec::new();
        for recipe in recipes {
            samples.extend(self.sample(candidate, recipe)?);
            if !self.can_afford(Stage::LastLook) {
                break;
            }
        }
        Ok(samples)
    }

    /// The length of the first input that passes.
    pub fn first_passing(
        &mut self,
        candidate: &Candidate,
        recipes: &[Recipe],
    ) -> Result<Option<usize>, E> {
        for recipe in recipes {
            match self.sample(candidate, recipe)? {
                Some(sample) if sample.passes() => return Ok(Some(sample.bytes)),
                _ if !self.can_afford(Stage::LastLook) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn large_passing(&mut self, candidate: &Candidate) -> Result<Option<usize>, E> {
        self.first_passing(candidate, &candidate.large_recipes())
    }
}

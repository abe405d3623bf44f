//! Tries a candidate's inputs on the oracle, and guesses a condition for each check that they fail.
//!
//! First come the `usual` conditions, which are likely to be just what a check asks. A check that still
//! stops all the largest inputs then gets guesses that `restrict` the description. Any other failure is
//! left for the validator to filter out.

mod restrict;
mod sampler;
mod usual;

use harness_spec::Recipe;

use self::sampler::{Sample, Sampler, WORK_OF_A_RUN};
use super::candidate::Candidate;
use super::guess::Guess;
use super::layout::Block;
use super::oracle::{Ending, NO_LINE, Oracle};
use super::schema::{Check, Schema};
use super::{Learned, Obstacle};

/// Nearly all is learned from inputs of this many bytes.
const SMALL: usize = 2 << 10;
/// Most values that are rare enough to miss in a small input come up in one of this many.
const MEDIUM: usize = 32 << 10;
/// For checks that were not understood, which may only fail on a large input.
const LARGE: usize = 512 << 10;
const LONGEST_SMALLEST_INPUT: usize = 16 << 20;
const MOST_SEEDS: u64 = 40;
const MOST_GUESSES_KEPT: usize = 24;

pub struct Search<'a, E> {
    sampler: Sampler<'a, E>,
    checks: &'a [Check],
    /// The description says all that the checks do, so larger inputs have nothing more to show.
    is_explained: bool,
}

/// A check that fails, and a sample from before any guess at it.
struct Refusal<'a> {
    line: usize,
    before: &'a Sample,
}

impl<'a, E> Search<'a, E> {
    pub fn new(
        oracle: &'a mut dyn Oracle<Error = E>,
        checks: &'a [Check],
        examples: &[Vec<u8>],
    ) -> Result<Self, E> {
        Ok(Self {
            sampler: Sampler::new(oracle, examples)?,
            checks,
            is_explained: checks
                .iter()
                .all(|check| check.is_read || check.holds.is_known()),
        })
    }

    pub fn run(
        mut self,
        schema: Schema,
        blocks: Vec<Block>,
    ) -> Result<Result<Learned, Obstacle>, E> {
        let Some(first) = self.first_candidate(schema, blocks) else {
            return Ok(Err(Obstacle::NotUnderstood));
        };
        let samples = self.sampler.samples(&first, &first.small_recipes()[..2])?;
        let hangs = |sample: &Sample| obstacle(sample) == Obstacle::Hangs;
        if !samples.is_empty() && samples.iter().all(hangs) {
            return Ok(Err(Obstacle::Hangs));
        }
        let exact = self.meet_usual_conditions(first)?;
        let mut best = exact.clone();
        let passes_when_large = self.grow(&mut best)?;
        if !passes_when_large {
            let (before, after) = (self.valid_bytes(&exact)?, self.valid_bytes(&best)?);
            if before == 0 && after == 0 {
                let sample = self.sampler.sample(&exact, &exact.small_recipes()[0])?;
                return Ok(Err(sample
                    .as_ref()
                    .map_or(Obstacle::NotUnderstood, obstacle)));
            }
            // What was given up may have bought nothing.
            if before >= after {
                best = exact.clone();
            }
        }
        Ok(Ok(Learned {
            has_true_bounds: passes_when_large && best.schema.has_true_bounds(),
            wider: Some(exact.text).filter(|exact| *exact != best.text),
            text: best.text,
        }))
    }

    /// With those of the schema's requirements that can be met and that the examples agree with.
    fn first_candidate(&mut self, mut schema: Schema, blocks: Vec<Block>) -> Option<Candidate> {
        let requirements = std::mem::take(&mut schema.requirements);
        let mut candidate = Candidate::new(schema, blocks.into())?;
        let smallest = candidate.spec.edges().into_iter().next()?;
        let smallest = candidate.spec.generate(&smallest, LONGEST_SMALLEST_INPUT);
        // There has to be room for more than the smallest input.
        let most_bytes = SMALL.max(2 * smallest.map_or(0, |input| input.len()));
        self.sampler.most_bytes = most_bytes;

        let can_generate = |candidate: &Candidate| {
            let gives_input = |recipe: &Recipe| candidate.spec.generate(recipe, most_bytes).is_ok();
            candidate.large_recipes().iter().any(gives_input)
        };
        for requirement in requirements {
            let mut schema = candidate.schema.clone();
            schema.requirements.push(requirement);
            match candidate.with(schema) {
                Some(stricter)
                    if self.sampler.losses(&candidate, &stricter) == 0
                        && can_generate(&stricter) =>
                {
                    self.is_explained &= stricter.text != candidate.text;
                    candidate = stricter;
                }
                _ => self.is_explained = false,
            }
        }
        Some(candidate)
    }

    /// Lets inputs get longer step by step, restricts the candidate wherever none passes, and says if the last did.
    fn grow(&mut self, candidate: &mut Candidate) -> Result<bool, E> {
        let (small, mut passing) = (self.sampler.most_bytes, None);
        for bytes in [SMALL, MEDIUM]
            .into_iter()
            .chain((!self.is_explained).then_some(LARGE))
        {
            self.sampler.most_bytes = small.max(bytes);
            passing = self.sampler.large_passing(candidate)?;
            if passing.is_none() {
                self.restrict(candidate)?;
                passing = self.sampler.large_passing(candidate)?;
            }
            // An input that leaves most of its room unused has reached the bounds.
            if passing.is_none_or(|length| length * 8 < self.sampler.most_bytes) {
                break;
            }
        }
        self.sampler.most_bytes = small;
        Ok(passing.is_some())
    }

    /// How many bytes of its samples are valid. If none of the usual ones is, more tiny ones are tried.
    fn valid_bytes(&mut self, candidate: &Candidate) -> Result<usize, E> {
        let samples = self
            .sampler
            .samples(candidate, &candidate.small_recipes())?;
        let passing = samples.iter().filter(|sample| sample.passes());
        let bytes = passing.map(|sample| sample.bytes).sum();
        if bytes > 0 {
            return Ok(bytes);
        }
        let tiny: Vec<Recipe> = (2..MOST_SEEDS)
            .flat_map(|seed| [0, 6, 12].map(|step| Recipe::random(seed, step)))
            .collect();
        Ok(self.sampler.first_passing(candidate, &tiny)?.unwrap_or(0))
    }

    fn apply(&mut self, guess: &Guess, old: &Candidate) -> Option<Candidate> {
        self.sampler.work += WORK_OF_A_RUN / 8;
        let new = old.with(guess.applied_to(&old.schema)?)?;
        // Digits pass the checks on many a text. If no example fits any more, the token is not a number.
        let takes_text_for_a_number = guess
            .remade
            .is_some_and(|id| new.schema.fields[id].is_integer())
            && self.sampler.fits_an_example(old)
            && !self.sampler.fits_an_example(&new);
        (new.text != old.text && !takes_text_for_a_number).then_some(new)
    }

    /// Whether the guess has done its job on this sample, and the run did not end before that could show.
    fn is_met(&self, refusal: &Refusal, guess: &Guess, sample: &Sample) -> bool {
        let is_new = |line: &usize| !refusal.before.fails_at(*line);
        let has_stopped_anew = !sample.is_finished()
            && refusal.before.is_finished()
            && sample.findings.failed.last().is_some_and(is_new);
        let refuses_remade_field = |check: &Check| {
            guess
                .remade
                .is_some_and(|id| check.holds.fields().iter().eq([&id]))
                && check.lines.clone().any(|line| sample.fails_at(line))
        };
        !sample.fails_at(refusal.line)
            && !has_stopped_anew
            && !self.checks.iter().any(refuses_remade_field)
    }
}

/// What to report if every input ends like this one.
fn obstacle(sample: &Sample) -> Obstacle {
    match (sample.findings.failed.first(), sample.findings.ending) {
        (Some(&NO_LINE), Ending::Hung) => Obstacle::Hangs,
        (Some(&NO_LINE), Ending::Crashed) => Obstacle::Crashes,
        (Some(&NO_LINE) | None, _) => Obstacle::NotUnderstood,
        (Some(&line), _) => Obstacle::RefusesAll { line },
    }
}

//! Tries a draft's inputs on the validator, and guesses a condition for each check that they fail.
//!
//! First come the guesses that are likely to be just what a check asks: one is kept if it satisfies
//! the check on every sample, and the examples fit it. A check that still stops all the largest inputs
//! then gets guesses that give something up. Any other failure is left for the validator to filter out.

mod sacrifice;

use std::collections::BTreeSet;
use std::time::Duration;

use harness_spec::Recipe;

use super::draft::Draft;
use super::errors::Obstacle;
use super::guess::{self, Cost, Guess};
use super::layout::Block;
use super::outline::{Check, Outline};
use super::probe::{Ending, Findings, Probe};
use crate::model::Result;

/// Nearly all is learned within the first budget. The others show what only large inputs break.
const BUDGETS: [usize; 3] = [2 << 10, 32 << 10, 512 << 10];
const LARGEST_BUDGET: usize = 16 << 20;
/// The search ends when its inputs come to this many bytes. Work is counted and not timed, so that a
/// busy machine learns the same.
const MOST_WORK: usize = 10 << 20;
const WORK_OF_A_RUN: usize = 6 << 10;
const MOST_VALIDATOR_TIME: Duration = Duration::from_secs(3);
const MOST_SEEDS: u64 = 40;
const MOST_GUESSES_KEPT: usize = 24;
const MOST_WITNESSES: usize = 48;
const LONGEST_WITNESS: usize = 512;

pub struct Found {
    pub draft: Draft,
    /// The text before anything was given up, if something was.
    pub wider: Option<String>,
    /// The validator accepted one of the largest inputs that were tried.
    pub passes_when_large: bool,
}

pub struct Search<'a> {
    probe: Probe,
    blocks: &'a [Block],
    checks: &'a [Check],
    /// Inputs that the validator accepts: the problem's own, and then those that the search comes upon.
    examples: Vec<Vec<u8>>,
    /// How many of them, the first, came with the problem.
    given_examples: usize,
    /// The description says all that the checks do, so larger inputs have nothing more to show.
    is_explained: bool,
    budget: usize,
    work: usize,
}

struct Sample {
    findings: Findings,
    bytes: usize,
    tokens: usize,
}

impl Sample {
    fn fails_at(&self, line: usize) -> bool {
        self.findings.failed.contains(&line)
    }

    fn passes(&self) -> bool {
        self.findings.failed.is_empty()
    }

    fn is_much_smaller_than(&self, other: &Sample) -> bool {
        self.bytes * 2 < other.bytes
            && (self.tokens * 2 < other.tokens || other.tokens * 20 < other.bytes)
    }
}

impl<'a> Search<'a> {
    pub fn new(
        probe: Probe,
        blocks: &'a [Block],
        checks: &'a [Check],
        examples: Vec<Vec<u8>>,
    ) -> Self {
        let is_explained = checks
            .iter()
            .all(|check| check.is_read || check.holds.is_known());
        Self {
            probe,
            blocks,
            checks,
            given_examples: examples.len(),
            examples,
            is_explained,
            budget: BUDGETS[0],
            work: 0,
        }
    }

    pub fn run(mut self, outline: Outline) -> Result<Result<Found, Obstacle>> {
        let Some(mut draft) = self.first_draft(outline) else {
            return Ok(Err(Obstacle::NotUnderstood));
        };
        let first = self.samples(&draft, &draft.small_recipes()[..2])?;
        if !first.is_empty()
            && first
                .iter()
                .all(|sample| sample.fails_at(0) && sample.findings.ending == Ending::Hung)
        {
            return Ok(Err(Obstacle::Hangs));
        }
        draft = self.meet_usual_conditions(draft)?;
        let (exact, first_budget) = (Draft::new(draft.outline.clone(), self.blocks), self.budget);
        let Some(exact) = exact else {
            return Ok(Err(Obstacle::NotUnderstood));
        };
        let mut passes_when_large = false;
        for budget in &BUDGETS[..if self.is_explained { 2 } else { 3 }] {
            self.budget = first_budget.max(*budget);
            let mut passing = self.first_passing(&draft, &draft.large_recipes())?;
            if passing.is_none() {
                draft = self.make_large_inputs_pass(draft)?;
                passing = self.first_passing(&draft, &draft.large_recipes())?;
            }
            passes_when_large = passing.is_some();
            if passing.is_none_or(|sample| sample.bytes * 8 < self.budget) {
                break;
            }
        }
        self.budget = first_budget;
        if !passes_when_large {
            // What was given up may have bought nothing.
            let (before, after) = (self.passes(&exact)?, self.passes(&draft)?);
            if before == 0 && after == 0 {
                return self.obstacle(&exact).map(Err);
            }
            if before >= after {
                return Ok(Ok(Found {
                    draft: exact,
                    wider: None,
                    passes_when_large,
                }));
            }
        }
        let wider = Some(exact.text).filter(|exact| *exact != draft.text);
        Ok(Ok(Found {
            draft,
            wider,
            passes_when_large,
        }))
    }

    /// How many bytes of its samples are valid. If none of the usual ones is, more tiny ones are tried.
    fn passes(&mut self, draft: &Draft) -> Result<usize> {
        let samples = self.samples(draft, &draft.small_recipes())?;
        let bytes = samples
            .iter()
            .filter(|sample| sample.passes())
            .map(|sample| sample.bytes)
            .sum();
        if bytes > 0 {
            return Ok(bytes);
        }
        let tiny: Vec<Recipe> = (2..MOST_SEEDS)
            .flat_map(|seed| [0, 6, 12].map(|step| Recipe::random(seed, step)))
            .collect();
        Ok(self
            .first_passing(draft, &tiny)?
            .map_or(0, |sample| sample.bytes))
    }

    /// Not even the last look at the result may go on.
    fn is_spent(&self) -> bool {
        self.work > MOST_WORK * 3 / 2 || self.probe.spent > MOST_VALIDATOR_TIME * 3 / 2
    }

    /// No more guesses are tried.
    fn is_worn_out(&self) -> bool {
        self.work > MOST_WORK || self.probe.spent > MOST_VALIDATOR_TIME
    }

    /// With those of the outline's requirements that can be met and that the examples agree with.
    fn first_draft(&mut self, mut outline: Outline) -> Option<Draft> {
        let requirements = std::mem::take(&mut outline.requirements);
        let mut draft = Draft::new(outline, self.blocks)?;
        let smallest = draft.spec.edges().into_iter().next()?;
        // There has to be room for more than the smallest input.
        self.budget = BUDGETS[0].max(
            2 * draft
                .spec
                .generate(&smallest, LARGEST_BUDGET)
                .map_or(0, |input| input.len()),
        );

        for requirement in requirements {
            let text = draft.text.clone();
            let mut outline = draft.outline.clone();
            outline.requirements.push(requirement);
            let can_generate = |draft: &Draft| {
                draft
                    .large_recipes()
                    .iter()
                    .any(|recipe| draft.spec.generate(recipe, self.budget).is_ok())
            };
            if let Some(stricter) = Draft::new(outline, self.blocks)
                .filter(|it| self.losses(&draft, it) == 0 && can_generate(it))
            {
                draft = stricter;
            }
            self.is_explained &= draft.text != text;
        }
        Some(draft)
    }

    /// How many valid inputs the change shuts out.
    fn losses(&self, draft: &Draft, changed: &Draft) -> usize {
        let is_lost = |example: &&Vec<u8>| {
            changed.spec.validate(example).is_err() && draft.spec.validate(example).is_ok()
        };
        self.examples.iter().filter(is_lost).count()
    }

    /// `None` if the recipe gives no input.
    fn sample(&mut self, draft: &Draft, recipe: &Recipe) -> Result<Option<Sample>> {
        let Ok(input) = draft.spec.generate(recipe, self.budget) else {
            self.work += 8 * (self.budget + WORK_OF_A_RUN);
            return Ok(None);
        };
        // An input that falls far short of its budget may have taken the generator many tries.
        let is_short = recipe.is_large() && input.len() * 8 < self.budget;
        self.work += WORK_OF_A_RUN
            + if is_short {
                4 * self.budget
            } else {
                input.len()
            };
        let tokens = input
            .iter()
            .filter(|byte| byte.is_ascii_whitespace())
            .count();
        let sample = Sample {
            findings: self.probe.run(&input)?,
            bytes: input.len(),
            tokens,
        };
        if sample.passes()
            && input.len() <= LONGEST_WITNESS
            && self.examples.len() < MOST_WITNESSES
            && !self.examples.contains(&input)
        {
            self.examples.push(input);
        }
        Ok(Some(sample))
    }

    fn samples(&mut self, draft: &Draft, recipes: &[Recipe]) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for recipe in recipes {
            samples.extend(self.sample(draft, recipe)?);
            if self.is_spent() {
                break;
            }
        }
        Ok(samples)
    }

    fn first_passing(&mut self, draft: &Draft, recipes: &[Recipe]) -> Result<Option<Sample>> {
        for recipe in recipes {
            match self.sample(draft, recipe)? {
                Some(sample) if sample.passes() => return Ok(Some(sample)),
                _ if self.is_spent() => break,
                _ => {}
            }
        }
        Ok(None)
    }

    fn meet_usual_conditions(&mut self, mut draft: Draft) -> Result<Draft> {
        let mut given_up = BTreeSet::new();
        for _ in 0..MOST_GUESSES_KEPT {
            let samples = self.samples(
                &draft,
                &[draft.large_recipes(), draft.small_recipes()].concat(),
            )?;
            let mut lines = samples
                .iter()
                .flat_map(|sample| &sample.findings.failed)
                .copied();
            let Some(line) = lines.find(|line| !given_up.contains(line)) else {
                break;
            };
            let failures = samples
                .iter()
                .filter(|sample| sample.fails_at(line))
                .count();
            // What fails seldom may be put right by luck, so it needs a likelier cause.
            let dearest = if failures * 5 >= samples.len() {
                Cost::Unusual
            } else {
                Cost::Usual
            };
            let mut better = None;
            for guess in guess::guesses(&draft.outline, self.checks, line) {
                if better.is_some()
                    || guess.cost > dearest
                    || self.work > MOST_WORK / 2
                    || self.is_worn_out()
                {
                    break;
                }
                if let Some(mut changed) = self
                    .apply(&guess, &draft)
                    .filter(|it| guess.remade.is_some() || self.losses(&draft, it) == 0)
                    && self.always_satisfies(&changed, &guess, line, &samples[0])?
                {
                    // There are only so many distinct rows, and then that is the validator's bound too.
                    changed.outline.has_lowered_size |=
                        guess.cost > Cost::Usual && changed.lowers_a_size_of(&draft);
                    better = Some(changed);
                }
            }
            match better {
                Some(better) => draft = better,
                None => drop(given_up.insert(line)),
            }
        }
        Ok(draft)
    }

    fn apply(&mut self, guess: &Guess, draft: &Draft) -> Option<Draft> {
        self.work += WORK_OF_A_RUN / 8;
        Draft::new(guess.applied_to(&draft.outline)?, self.blocks).filter(|changed| {
            changed.text != draft.text && !self.takes_text_for_a_number(guess, draft, changed)
        })
    }

    /// Digits pass the checks on many a text. If no example fits any more, the token is not a number.
    fn takes_text_for_a_number(&self, guess: &Guess, draft: &Draft, changed: &Draft) -> bool {
        let given = &self.examples[..self.given_examples];
        let fits_one = |draft: &Draft| given.iter().any(|it| draft.spec.validate(it).is_ok());
        guess
            .remade
            .is_some_and(|id| changed.outline.fields[id].is_integer())
            && fits_one(draft)
            && !fits_one(changed)
    }

    /// Whether the guess has done its job on this sample, and the run did not end before that could show.
    fn is_satisfied(&self, sample: &Sample, guess: &Guess, line: usize, before: &Sample) -> bool {
        let is_about = |failed: &usize, field| {
            let about = |check: &&Check| {
                check.lines.contains(failed) && check.holds.fields().iter().eq([&field])
            };
            self.checks.iter().any(|check| about(&check))
        };
        let has_stopped_anew = sample.findings.ending != Ending::Finished
            && sample.findings.failed.last().is_some_and(|last| {
                !before.fails_at(*last) && before.findings.ending == Ending::Finished
            });
        !sample.fails_at(line)
            && !has_stopped_anew
            && guess
                .remade
                .is_none_or(|field| !sample.findings.failed.iter().any(|it| is_about(it, field)))
    }

    fn always_satisfies(
        &mut self,
        changed: &Draft,
        guess: &Guess,
        line: usize,
        before: &Sample,
    ) -> Result<bool> {
        let mut missing = 0;
        for (number, recipe) in [changed.large_recipes(), changed.small_recipes()]
            .concat()
            .iter()
            .enumerate()
        {
            let is_good = match self.sample(changed, recipe)? {
                Some(sample)
                    if number == 0
                        && guess.cost > Cost::Usual
                        && guess.remade.is_none()
                        && sample.is_much_smaller_than(before) =>
                {
                    false
                }
                Some(sample) => {
                    self.is_satisfied(&sample, guess, line, before)
                        || sample.findings.ending != Ending::Finished
                            && !sample.fails_at(line)
                            && number > 0
                }
                None => {
                    missing += 1;
                    number > 0 && missing < 5
                }
            };
            if !is_good {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn obstacle(&mut self, draft: &Draft) -> Result<Obstacle> {
        let Some(sample) = self.samples(draft, &draft.small_recipes()[..1])?.pop() else {
            return Ok(Obstacle::NotUnderstood);
        };
        Ok(
            match (sample.findings.failed.first(), sample.findings.ending) {
                (Some(0), Ending::Hung) => Obstacle::Hangs,
                (Some(0), Ending::Crashed) => Obstacle::Crashes,
                (Some(0) | None, _) => Obstacle::NotUnderstood,
                (Some(&line), _) => Obstacle::RefusesAll { line },
            },
        )
    }
}

//! The generator: walks the description and writes an input.
//!
//! Values are built to fit: `plan` prepares a repeat's columns before its first row, and `draw`
//! narrows each value so that the later ones stay possible. What still fails is tried again with
//! looser choices, first the row and then the whole input, on a limited supply of steps.

mod aim;
mod budget;
pub mod collide;
mod demands;
mod distinct;
mod draw;
pub mod fields;
pub mod fit;
pub mod graph;
mod lane;
pub mod pattern;
mod plan;
pub mod recipe;
pub mod shape;
pub mod style;
pub mod summary;
pub mod terrain;

use std::ops::Range;

use harness_text::ByteSize;

use self::budget::Cap;
use self::distinct::Seen;
use self::fit::Fit;
use self::lane::Lane;
use self::recipe::Branching;
use self::recipe::Recipe;
use self::style::{Anchor, Spread};
use self::summary::Summary;
use super::errors::{Fault, SpecError};
use super::interval::Outlook;
use super::model::{Choice, Condition, Kind, Layout, Model, Node, Repeat};
use super::reach::Measure;
use super::state::State;
use super::{read, write};
use crate::rng::Rng;

const MAX_BYTES: usize = 1 << 30;
const MAX_ATTEMPTS: u32 = 400;
const MAX_ROW_ATTEMPTS: u32 = 40;
/// Steps that failed attempts may take in all. Half way there, only small inputs are still tried.
const MAX_WASTE: u64 = 24_000_000;
/// Every number up to 8 divides it, so a branch that is taken modulo their count is drawn evenly.
const ANY_BRANCH: usize = 840;

enum Stuck {
    /// This part of the description could not be met; other choices may do better.
    At(Range<usize>),
    OutOfSteps(Range<usize>),
    TooLong,
}

pub struct Generated {
    pub input: Vec<u8>,
    pub measure: Measure,
    pub summary: Summary,
}

#[derive(Clone, Copy, Default)]
struct Retry {
    /// How many tries have failed here.
    failures: u32,
    /// The spread that values use in place of their own.
    spread: Option<Spread>,
}

struct Generator<'a> {
    model: &'a Model,
    recipe: &'a Recipe,
    rng: Rng,
    state: State<'a>,
    lanes: Vec<Lane>,
    /// The current row of each repeat around this place.
    rows: Vec<usize>,
    /// How many rows each of those has.
    counts: Vec<usize>,
    out: Vec<u8>,
    limit: usize,
    cap: Cap,
    /// The branch that choices favour, and one in how many times they take any.
    favourite_branch: usize,
    odds_of_any_branch: u64,
    retry: Retry,
    /// For each of the latest edges, how far apart its ends lie in the graph's shape.
    distances: Vec<u32>,
    steps: u64,
    most_written: usize,
    /// The most that a size has been above its smallest value.
    most_extra: u64,
}

pub fn generate(model: &Model, recipe: &Recipe, budget: usize) -> Result<Generated, SpecError> {
    let budget = budget.min(MAX_BYTES);
    if Outlook::over(model, &model.ranges).bytes(&model.body).lo > budget as i128 {
        return Err(too_large(model, budget));
    }
    let has_set_sizes = recipe.large && recipe.sizes.is_some();
    let mut cap = if has_set_sizes {
        Cap::NONE
    } else {
        Cap::fitting(model, recipe, budget.min(recipe.bytes))
    };
    let fit = if has_set_sizes || recipe.scale < 1.0 || !recipe.fixed_sizes.is_empty() {
        fit::fit(model, recipe, budget)
    } else {
        Fit::default()
    };
    // A small input is given up on sooner.
    let patience = MAX_WASTE.min(100_000 + 24 * budget as u64);
    let (mut failures, mut waste, mut blamed) = (0, 0, None);
    for attempt in 0..MAX_ATTEMPTS {
        let mut generator = Generator::new(model, recipe, &fit, attempt, cap, budget);
        generator.loosen(failures);
        match generator.input() {
            Ok(generated) => return Ok(generated),
            Err(Stuck::TooLong) if cap.extra == 0 && cap.limits => failures += 1,
            Err(Stuck::TooLong) => {
                cap = Cap {
                    extra: cap.extra.min(generator.most_extra) / 2,
                    limits: true,
                }
            }
            Err(Stuck::At(span) | Stuck::OutOfSteps(span)) => {
                failures += 1;
                blamed = Some(span);
            }
        }
        // However long one attempt is, some are left.
        waste += generator
            .steps
            .max(generator.most_written as u64 / 4)
            .min(patience / 4);
        if waste > patience {
            break;
        } else if waste > patience / 2 {
            cap = Cap {
                extra: cap.extra.min(100),
                limits: true,
            };
        }
    }
    Err(match blamed {
        Some(span) => Fault::GaveUp.at(&span),
        None => too_large(model, budget),
    })
}

/// Blames the repeat that needs the most bytes.
pub fn too_large(model: &Model, limit: usize) -> SpecError {
    let outlook = Outlook::over(model, &model.ranges);
    let worst = (0..model.repeats.len()).max_by_key(|&id| outlook.bytes(&[Node::Repeat(id)]).lo);
    let span = worst.map_or(0..0, |id| model.repeats[id].span.clone());
    let limit = ByteSize(limit as u64);
    Fault::SmallestTooLarge { limit }.at(&span)
}

fn line_from(model: &Model, start: usize) -> Range<usize> {
    let rest = model.quote(&(start..model.text.len()));
    start..start + rest.lines().next().unwrap_or_default().len()
}

impl<'a> Generator<'a> {
    fn new(
        model: &'a Model,
        recipe: &'a Recipe,
        fit: &Fit,
        attempt: u32,
        cap: Cap,
        limit: usize,
    ) -> Self {
        let mut rng = Rng::new(recipe.seed, attempt.into());
        let lanes = (0..model.vars.len())
            .map(|var| Lane::new(model, var, recipe, fit, &mut rng))
            .collect();
        let (favourite_branch, odds_of_any_branch) = match recipe.branching {
            Some(Branching::Only(branch) | Branching::Phases(branch)) => (branch, u64::MAX),
            None if recipe.sizes.is_some() => (rng.index(ANY_BRANCH), 1),
            None => (rng.index(ANY_BRANCH), 1 + rng.magnitude(7)),
        };
        Generator {
            model,
            recipe,
            rng,
            state: State::new(model),
            lanes,
            rows: Vec::new(),
            counts: Vec::new(),
            out: Vec::new(),
            limit,
            cap,
            favourite_branch,
            odds_of_any_branch,
            retry: Retry::default(),
            distances: Vec::new(),
            steps: 0,
            most_written: 0,
            most_extra: 0,
        }
    }

    fn input(&mut self) -> Result<Generated, Stuck> {
        let model = self.model;
        self.nodes(&model.body)?;
        if self.out.len() > self.limit {
            return Err(Stuck::TooLong);
        }
        let features = self.features();
        // The check can use the memory of the columns and the plans.
        self.state = State::new(model);
        self.lanes.clear();
        let peaks = read::peaks(model, &self.out)
            .map_err(|misfit| Stuck::At(line_from(model, misfit.source)))?;
        let measure = Measure::new(model, &peaks, &self.out);
        Ok(Generated {
            summary: Summary::new(model, features, &measure),
            measure,
            input: std::mem::take(&mut self.out),
        })
    }

    fn loosen(&mut self, failures: u32) {
        if failures > 0 {
            let spread = if failures % 2 == 1 {
                Spread::Any
            } else {
                Spread::random(&mut self.rng)
            };
            self.retry = Retry {
                failures: failures.max(self.retry.failures),
                spread: Some(spread),
            };
        }
    }

    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Stuck> {
        for node in nodes {
            self.steps += 1;
            match node {
                Node::Field(var) => self.field(*var)?,
                Node::Repeat(id) => self.repeat(&self.model.repeats[*id])?,
                Node::Choice(choice) => self.choice(choice)?,
                Node::Let(var) => {
                    let value = self.state.derive(*var).ok_or_else(|| self.stuck_at(*var))?;
                    self.spend(*var, value);
                }
                Node::Require(condition, _) if self.state.eval(condition) == Some(1) => {}
                Node::Require(_, span) => return Err(Stuck::At(span.clone())),
                Node::EndLine(_) => self.out.push(b'\n'),
            }
        }
        Ok(())
    }

    fn choice(&mut self, choice: &Choice) -> Result<(), Stuck> {
        let count = choice.branches.len();
        let free = self.retry.failures > 0 || self.rng.one_in(self.odds_of_any_branch);
        let branch = if free {
            self.rng.index(count)
        } else {
            (self.favourite_branch + self.phase(count)) % count
        };
        self.nodes(&choice.branches[branch])
    }

    /// Which of so many stretches the current row lies in, if the recipe has any.
    fn phase(&self, phases: usize) -> usize {
        match (self.recipe.branching, self.rows.last(), self.counts.last()) {
            (Some(Branching::Phases(_)), Some(row), Some(count)) => row * phases / count,
            _ => 0,
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Result<(), Stuck> {
        let count = self
            .state
            .count(repeat)
            .ok_or_else(|| Stuck::At(repeat.span.clone()))?;
        self.afford(count)?;
        self.state.enter(repeat);
        let unplanned = self.plan(repeat, count)?;
        let letter = (repeat.layout == Layout::Letters && count > 0)
            .then(|| &self.model.vars[repeat.vars.end - 1]);
        if let Some(var) = letter {
            write::gap(&mut self.out, var);
        }
        let start = self.out.len();
        if !(unplanned.is_empty() && self.plain_array(repeat, count)?) {
            self.rows.push(0);
            self.counts.push(count);
            let rows = self.rows(repeat, count, &unplanned);
            self.rows.pop();
            self.counts.pop();
            rows?;
        }
        if let Some(Kind::Words(letters)) = letter.map(|var| &var.kind) {
            write::fill_outer_spaces(&mut self.out, start, letters);
        }
        Ok(())
    }

    /// Refuses before the work is done: every value takes at least a byte.
    #[inline]
    fn afford(&mut self, values: usize) -> Result<(), Stuck> {
        self.most_written = self.most_written.max(self.out.len());
        let empty_rows = self.steps > 8 * self.limit as u64 + MAX_WASTE;
        if self.out.len().saturating_add(values) > self.limit || empty_rows {
            Err(Stuck::TooLong)
        } else {
            Ok(())
        }
    }

    /// `unplanned` are the `distinct` conditions that only trying again can meet.
    fn rows(
        &mut self,
        repeat: &'a Repeat,
        count: usize,
        unplanned: &[&Condition],
    ) -> Result<(), Stuck> {
        let outer = self.retry;
        let mut marks = Vec::new();
        let mut seen = Seen::new(unplanned, count);
        // The last of many distinct rows is hard to hit.
        let attempts = match unplanned {
            [] => MAX_ROW_ATTEMPTS,
            _ => (count as u32)
                .saturating_mul(20)
                .saturating_add(MAX_ROW_ATTEMPTS),
        };
        let mut redrawn = 0;
        for row in 0..count {
            self.rows[repeat.level()] = row;
            self.state.save(&repeat.vars, &mut marks);
            let (start, mut failures) = (self.out.len(), 0);
            while let Err(stuck) = self.row(repeat, row, &mut seen) {
                let Stuck::At(span) = stuck else {
                    return Err(stuck);
                };
                failures += 1;
                self.afford(0)?;
                let written = self.most_written as u64;
                if self.steps > 50_000 + (40 * written).min(MAX_WASTE / 4 + 2 * written) {
                    return Err(Stuck::OutOfSteps(span));
                }
                if failures >= attempts {
                    self.retry = outer;
                    return Err(Stuck::At(span));
                }
                self.out.truncate(start);
                self.state.restore(&repeat.vars, &marks);
                self.loosen(failures);
            }
            redrawn += usize::from(failures > 0);
            self.retry = outer;
            self.afford(0)?;
        }
        if redrawn > count / 4 {
            self.lanes[repeat.vars.clone()]
                .iter_mut()
                .for_each(|lane| lane.blurred = true);
        }
        Ok(())
    }

    fn row(&mut self, repeat: &Repeat, row: usize, seen: &mut Option<Seen>) -> Result<(), Stuck> {
        let start = self.out.len();
        self.state.begin_row(repeat, row);
        self.share_out(repeat);
        if let Some(seen) = seen {
            seen.begin_row(&self.state);
        }
        self.nodes(&repeat.body)?;
        if repeat.sentinel.is_some() && read::at_sentinel(repeat, &self.out[start..]) {
            return Err(Stuck::At(repeat.span.clone()));
        }
        let clash = seen
            .as_mut()
            .and_then(|seen| seen.add_row(&self.state, repeat));
        clash.map_or(Ok(()), |condition| Err(Stuck::At(condition.span.clone())))
    }

    /// The spread that a variable uses now. Sizes keep to their own for the first few failures.
    #[inline(always)]
    fn spread(&self, var: usize) -> Spread {
        let lane = &self.lanes[var];
        match (self.retry.failures, lane.spread) {
            (0..4, own) if lane.sized => own,
            (failures @ 4..12, Spread::Near(anchor @ (Anchor::Low | Anchor::High), _))
                if lane.sized =>
            {
                Spread::Near(anchor, failures.into())
            }
            (_, own) => self.retry.spread.unwrap_or(own),
        }
    }
}

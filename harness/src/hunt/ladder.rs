//! One recipe at growing sizes, with nothing else running.
//!
//! The times tell how large the next step may be. So a slow solution is stopped once, at about the smallest
//! size that is too much for it, and a slow reference is not waited for.

use std::time::Duration;

use harness_spec::Recipe;

use super::growth::{self, Growth, Point};
use super::observers::Observation;
use super::probe::Probe;
use super::search::Search;
use super::trial::ReferenceRun;
use crate::inputs::Described;
use crate::judge::evidence::TIME_MARGIN;
use crate::model::Result;

/// The first sizes lie close together, since a search of all subsets or orders explodes among them.
const FIRST_SIZES: [f64; 7] = [4.0, 8.0, 12.0, 18.0, 27.0, 40.0, 100.0];
const USUAL_STEP: f64 = 4.0;
/// A range as wide as 10^18 takes longer steps, so that it needs no more than about this many.
const MOST_STEPS: f64 = 10.0;
/// A step aims at this many times what counts as a time-out, so that the saved case fails on a faster day too.
const OVERSHOOT: f64 = 1.8;
const LONGEST_LADDER: usize = 40;
/// Reading the items takes linear time already, so a slower growth than this is noise.
const LEAST_EXPONENT_OF_A_COUNT: f64 = 0.65;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Explore,
    /// The recipe has been slow once, beside other work.
    Confirm,
}

pub struct Rung {
    /// The fraction of the recipe's full sizes.
    pub scale: f64,
    pub observation: Observation,
}

#[derive(Default)]
pub struct Ladder {
    pub rungs: Vec<Rung>,
    /// The largest scale that the reference can do, if that is less than all.
    pub reference_scale: Option<f64>,
    /// The largest scale that was seen to lie within the real tests, if a larger one does not.
    pub ceiling: Option<f64>,
}

struct Climber<'a, 'hunt> {
    search: &'a Search<'hunt>,
    described: &'a Described,
    recipe: &'a Recipe,
    purpose: Purpose,
    ladder: Ladder,
}

pub fn climb(
    search: &Search,
    described: &Described,
    recipe: &Recipe,
    purpose: Purpose,
) -> Result<Ladder> {
    let mut climber = Climber {
        search,
        described,
        recipe,
        purpose,
        ladder: Ladder::default(),
    };
    let top = described.largest_size_of(recipe).max(1) as f64;
    let mut scale = 0.0;
    for step in 1..=LONGEST_LADDER {
        scale = if step == LONGEST_LADDER {
            1.0
        } else {
            climber.next_scale(scale, top)
        };
        if climber.is_beyond_the_tests(scale)? {
            climber.find_the_ceiling(scale)?;
            break;
        }
        if scale >= 1.0 || climber.has_ended() {
            break;
        }
    }
    if let Some(growth) = climber.growth()? {
        search.ledger().findings.growth = Some(growth);
    } else if purpose == Purpose::Confirm && search.ledger().ended_at.is_some() {
        // That of another recipe would not explain this time-out.
        search.ledger().findings.growth = None;
    }
    Ok(climber.ladder)
}

impl Ladder {
    fn series(&self, seconds: impl Fn(&Observation) -> Option<Duration>) -> Vec<(f64, f64)> {
        let point = |rung: &Rung| Some((rung.scale, seconds(&rung.observation)?.as_secs_f64()));
        self.rungs.iter().filter_map(point).collect()
    }

    fn solution_times(&self) -> Vec<(f64, f64)> {
        self.series(|it| Some(it.usage.cpu))
    }

    fn reference_times(&self) -> Vec<(f64, f64)> {
        self.series(reference_time)
    }

    /// The scale at which an input costs about `cost` more than the smallest does.
    pub fn scale_costing(&self, cost: Duration, with_reference: bool) -> f64 {
        let reference = |it: &Observation| {
            reference_time(it)
                .filter(|_| with_reference)
                .unwrap_or_default()
        };
        let costs = self.series(|it| Some(it.cost + reference(it)));
        let floor = costs
            .iter()
            .map(|&(_, cost)| cost)
            .fold(f64::INFINITY, f64::min);
        let allowed = floor + cost.as_secs_f64();
        let last_within = costs
            .iter()
            .rposition(|&(_, cost)| cost <= allowed)
            .unwrap_or(0);
        let scale = match costs[last_within.min(costs.len())..] {
            [(low, cheap), (high, dear), ..] => {
                low * (high / low).powf((allowed / cheap).ln() / (dear / cheap).ln())
            }
            [(only, _)] => only,
            [] => 1.0,
        };
        let most = self.reference_scale.filter(|_| with_reference);
        // A power of two hides the noise of times, so that the next check meets the same inputs.
        scale.min(most.unwrap_or(1.0)).log2().floor().exp2()
    }
}

fn reference_time(observation: &Observation) -> Option<Duration> {
    match observation.reference {
        ReferenceRun::Took(time) => Some(time),
        _ => None,
    }
}

/// The scale at which a series of times will come to `seconds`, once it has begun to rise.
fn scale_taking(times: &[(f64, f64)], seconds: f64) -> Option<f64> {
    let [.., before, last] = growth::risen_times(times)[..] else {
        return None;
    };
    Some(last.0 * (seconds / last.1).powf(1.0 / growth::slope(before, last).max(1.0)))
}

impl Climber<'_, '_> {
    fn has_ended(&self) -> bool {
        let is_slow = |rung: &Rung| self.search.is_near_the_limit(rung.observation.usage.cpu);
        // Where the smallest input is slow already, the size is not what takes the time.
        let is_always_slow = self.ladder.rungs.first().is_some_and(is_slow);
        match self.purpose {
            Purpose::Explore if is_always_slow => self.search.is_over(),
            Purpose::Explore => self.search.is_stopped(),
            // A time-out is settled even when the hunt's time is up.
            Purpose::Confirm => is_always_slow || self.search.ledger().ended_at.is_some(),
        }
    }

    fn next_scale(&self, scale: f64, top: f64) -> f64 {
        let size = scale * top;
        let step = USUAL_STEP.max((top / 100.0).powf(1.0 / MOST_STEPS));
        let mut next = FIRST_SIZES
            .into_iter()
            .find(|&first| first > size * 1.01)
            .unwrap_or(size * step)
            / top;
        let (times, limit) = (
            self.ladder.solution_times(),
            self.search.hunt.builds.judged().limits.time.as_secs_f64(),
        );
        if let Some(too_much) = scale_taking(&times, limit * TIME_MARGIN * OVERSHOOT) {
            // A run of nearly the limit would be waited for in vain, so the step goes past it.
            let is_near = scale_taking(&times, limit / 3.0).is_some_and(|slow| next >= slow);
            if is_near {
                next = too_much.max(scale * 1.1);
            }
        }
        // A rung just below the top would cost nearly as much as the top.
        if next > 0.6 { 1.0 } else { next }
    }

    /// Takes a step, and tells whether it was too much for the accepted solutions as well.
    fn is_beyond_the_tests(&mut self, scale: f64) -> Result<bool> {
        let count = |search: &Search| search.ledger().findings.tally.beyond_the_tests;
        let before = count(self.search);
        self.step(scale)?;
        Ok(count(self.search) > before)
    }

    /// Between the last rung and an input beyond the tests, one may be too much for the solution alone.
    fn find_the_ceiling(&mut self, mut beyond: f64) -> Result<()> {
        const HALVINGS: usize = 2;
        let mut within = self
            .ladder
            .rungs
            .last()
            .map_or(beyond / USUAL_STEP, |rung| rung.scale);
        for _ in 0..HALVINGS {
            let middle = (within * beyond).sqrt();
            match self.is_beyond_the_tests(middle)? {
                _ if self.has_ended() || self.search.has_found_enough() => break,
                true => beyond = middle,
                false if self.ladder.rungs.iter().any(|it| it.scale == middle) => within = middle,
                // It was set aside, as a larger one would be.
                false => break,
            }
        }
        self.ladder.ceiling = Some(within);
        Ok(())
    }

    fn step(&mut self, scale: f64) -> Result<()> {
        let allowed = match self.purpose {
            Purpose::Explore => self.search.key.time_for_reference(),
            Purpose::Confirm => Duration::from_millis(200),
        };
        let times = self.ladder.reference_times();
        let last = self.ladder.rungs.last().map_or(0.0, |rung| rung.scale);
        if self.ladder.reference_scale.is_none()
            && scale_taking(&times, allowed.as_secs_f64()).is_some_and(|most| most < scale)
        {
            self.ladder.reference_scale =
                scale_taking(&times, allowed.as_secs_f64() / 3.0).map(|it| it.max(last));
        }
        // Where a time-out is foreseen, waiting for the answer first would only delay it.
        let limit = self.search.hunt.builds.judged().limits.time.as_secs_f64();
        let is_in_time =
            scale_taking(&self.ladder.solution_times(), limit).is_none_or(|most| scale < most);
        let Some(observation) = self.try_recipe(
            self.recipe.scaled(scale),
            self.ladder.reference_scale.is_none() && is_in_time,
        )?
        else {
            return Ok(());
        };
        if observation.reference == ReferenceRun::TooSlow {
            self.ladder.reference_scale = Some(last);
        }
        let at = self.ladder.rungs.partition_point(|rung| rung.scale < scale);
        self.ladder.rungs.insert(at, Rung { scale, observation });
        Ok(())
    }

    fn try_recipe(&self, recipe: Recipe, compares: bool) -> Result<Option<Observation>> {
        self.search.try_alone(&Probe {
            compares,
            is_timed: true,
            times_reference: true,
            is_awaited: true,
            ..Probe::plain(self.described.request(recipe))
        })
    }

    fn growth(&mut self) -> Result<Option<Growth>> {
        // Measuring goes on after a time-out, and what it might find must not take the time-out's place.
        let found = self.search.ledger().findings.best.clone();
        if found.as_ref().is_some_and(|it| !it.breaks_a_limit()) {
            return Ok(None);
        }
        let growth = self.measure_growth();
        if found.is_some() {
            self.search.ledger().findings.best = found;
        }
        growth
    }

    fn measure_growth(&mut self) -> Result<Option<Growth>> {
        // Three points that stand out from the noise are needed, and a steep rise leaves fewer.
        for fraction in [0.5, 0.7] {
            let risen = growth::risen_times(&self.ladder.solution_times());
            if let (1 | 2, Some(&(scale, 0.016..))) = (risen.len(), risen.last()) {
                self.step(scale * fraction)?;
            }
        }
        let sizes = self.described.spec().sizes();
        let points_of = |index: usize| -> Vec<Point> {
            let point = |Rung { observation, .. }: &Rung| {
                Some(Point {
                    size: *observation.measure.as_ref()?.sizes.get(index)?,
                    time: observation.usage.cpu,
                    memory: observation.usage.memory,
                    reference_time: reference_time(observation),
                })
            };
            self.ladder.rungs.iter().filter_map(point).collect()
        };
        let mut growing: Vec<usize> = (0..sizes.len()).collect();
        growing.retain(|&index| Growth::of(points_of(index), Vec::new(), 0).is_some());
        let growing = self.that_matter(growing)?;
        let Some(&first) = growing.first() else {
            return Ok(None);
        };
        let names = growing
            .iter()
            .map(|&index| sizes[index].name.clone())
            .collect();
        let growth = Growth::of(points_of(first), names, sizes[first].largest);
        Ok(growth.filter(|it| !sizes[first].is_count || it.exponent > LEAST_EXPONENT_OF_A_COUNT))
    }

    /// Those of the sizes that the time hangs on: a quarter of such a size, alone, makes the run much quicker.
    fn that_matter(&self, candidates: Vec<usize>) -> Result<Vec<usize>> {
        const MOST_TRIED: usize = 4;
        let risen = growth::risen_times(&self.ladder.solution_times());
        let clear = risen
            .iter()
            .find(|&&(_, seconds)| seconds > 0.03)
            .or(risen.last());
        let rung =
            clear.and_then(|&(scale, _)| self.ladder.rungs.iter().find(|rung| rung.scale == scale));
        let (Some(rung), Some(&(_, net)), 2..=MOST_TRIED) = (rung, clear, candidates.len()) else {
            return Ok(candidates);
        };
        let (sizes, mut matter) = (self.described.spec().sizes(), Vec::new());
        for &index in &candidates {
            let Some(value) = rung.observation.measure.as_ref().map(|it| it.sizes[index]) else {
                continue;
            };
            let smaller = self
                .recipe
                .scaled(rung.scale)
                .with_size(&sizes[index], (value / 4).max(sizes[index].smallest));
            if let Some(observation) = self.try_recipe(smaller, false)?
                && rung
                    .observation
                    .usage
                    .cpu
                    .saturating_sub(observation.usage.cpu)
                    .as_secs_f64()
                    > net * 0.45
            {
                matter.push(index);
            }
        }
        Ok(if matter.is_empty() {
            candidates
        } else {
            matter
        })
    }
}

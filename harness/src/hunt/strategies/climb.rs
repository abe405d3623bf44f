//! The search for the worst case: at a modest size, change the best recipes a little, and keep what is worse
//! for the solution.

use std::sync::Mutex;

use harness_spec::Recipe;

use crate::hunt::batch;
use crate::hunt::observers::Observation;
use crate::hunt::probe::Probe;
use crate::hunt::schedule::Allowance;
use crate::hunt::search::Search;
use crate::inputs::{Described, Request};
use crate::judge::pool::lock;
use crate::model::Result;

/// One step in this many starts afresh, so that the search does not stay on one hill.
const FRESH_SHARE: usize = 4;
/// Steps start from this many of the best in turn, since one measurement can be luck.
const PARENTS: usize = 2;

#[derive(Clone, Copy)]
pub enum Objective {
    Time,
    /// Those of a trace. They miss what a built-in function does, but are exact however small the input.
    Steps,
    Memory,
    /// The largest number in the answer, which finds overflows and an infinity that is too small.
    LargestNumber,
}

impl Objective {
    fn of(self, observation: &Observation) -> f64 {
        match self {
            Self::Time => observation.usage.cpu.as_secs_f64(),
            Self::Steps => observation
                .trace
                .as_ref()
                .map_or(0.0, |trace| trace.steps as f64),
            Self::Memory => observation.usage.memory.in_mb(),
            Self::LargestNumber => observation.largest_number,
        }
    }
}

/// Recipes that were tried at one scale.
pub struct Population<'a, 'hunt> {
    search: &'a Search<'hunt>,
    described: &'a Described,
    scale: f64,
    compares: bool,
    is_traced: bool,
    members: Mutex<Vec<Member>>,
}

#[derive(Clone)]
struct Member {
    recipe: Recipe,
    observation: Observation,
}

impl<'a, 'hunt> Population<'a, 'hunt> {
    pub fn new(
        search: &'a Search<'hunt>,
        described: &'a Described,
        scale: f64,
        compares: bool,
    ) -> Self {
        Self {
            search,
            described,
            scale,
            compares,
            is_traced: false,
            members: Mutex::default(),
        }
    }

    /// Its members have their steps counted, and are not timed.
    pub fn traced(search: &'a Search<'hunt>, described: &'a Described, scale: f64) -> Self {
        Self {
            is_traced: true,
            ..Self::new(search, described, scale, false)
        }
    }

    /// The same members, whose offspring are only timed.
    pub fn without_reference(&self) -> Self {
        Self {
            compares: false,
            members: Mutex::new(lock(&self.members).clone()),
            ..*self
        }
    }

    /// Tries each of the recipes.
    pub fn survey(&mut self, recipes: &[Recipe], time: Allowance) -> Result<()> {
        self.try_each(time, &|number| {
            Some(Probe {
                is_edge: !self.is_traced,
                is_thorough: self.compares,
                ..self.probe(recipes.get(number)?)
            })
        })
    }

    /// The objectives take turns.
    pub fn climb(&mut self, objectives: &[Objective], time: Allowance) -> Result<()> {
        let (spec, known) = (self.described.spec(), lock(&self.members).len());
        self.try_each(time, &|number| {
            let seed = self
                .search
                .hunt
                .seed
                .wrapping_mul(7_919)
                .wrapping_add((known * 1_000 + number) as u64);
            let best = self.best(objectives[number % objectives.len()], PARENTS);
            let recipe = match best.get(number / objectives.len() % PARENTS) {
                Some(parent) if !number.is_multiple_of(FRESH_SHARE) => spec.neighbour(parent, seed),
                _ => spec.mixed(seed),
            };
            Some(self.probe(&recipe))
        })
    }

    pub fn best(&self, objective: Objective, count: usize) -> Vec<Recipe> {
        let members = lock(&self.members);
        let mut ranked: Vec<&Member> = members.iter().collect();
        ranked.sort_by(|a, b| {
            objective
                .of(&b.observation)
                .total_cmp(&objective.of(&a.observation))
        });
        ranked
            .into_iter()
            .take(count)
            .map(|member| member.recipe.clone())
            .collect()
    }

    /// Whether the best is twice as bad for the solution as a quarter of the members are.
    pub fn has_an_outlier(&self, objective: Objective) -> bool {
        let mut values = Vec::from_iter(
            lock(&self.members)
                .iter()
                .map(|it| objective.of(&it.observation)),
        );
        values.sort_by(f64::total_cmp);
        values
            .last()
            .is_some_and(|&best| best > 2.0 * values[values.len() / 4])
    }

    fn probe(&self, recipe: &Recipe) -> Probe<'a> {
        Probe {
            compares: self.compares,
            is_timed: !self.is_traced,
            is_traced: self.is_traced,
            ..Probe::plain(self.described.request(recipe.scaled(self.scale)))
        }
    }

    fn try_each(
        &self,
        time: Allowance,
        probe: &(dyn Fn(usize) -> Option<Probe<'a>> + Sync),
    ) -> Result<()> {
        let keep = |probe: &Probe, observation| {
            if let Request::Described { recipe, .. } = &probe.request {
                lock(&self.members).push(Member {
                    recipe: recipe.clone(),
                    observation,
                });
            }
        };
        batch::try_each(self.search, time, probe, &keep).map(drop)
    }
}

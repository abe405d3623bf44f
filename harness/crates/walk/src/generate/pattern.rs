//! Patterns over a whole column. They are only preferred: where a condition forbids a value, the condition wins.

use super::Generator;
use super::aim::Goal;
use super::collide::Table;
use super::graph::Wiring;
use super::style::Order;
use super::terrain::Terrain;
use crate::model::{Kind, Repeat, VarId};
use crate::state::narrow;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pattern {
    Ordered(Order),
    /// This many runs of equal values.
    Runs(usize),
    /// This many values, over and over.
    Period(usize),
    /// Equal values but for one.
    OddOne(Spot),
    Palindrome,
    /// Two values in the order that makes polynomial hashes modulo 2^64 collide.
    ThueMorse,
    /// Each value is its position moved on by `shift`, which links the rows into one chain.
    Counting {
        shift: i64,
    },
    /// The start of the earlier string with the same letters.
    Echo {
        odd: Option<Spot>,
    },
    Colliding(Table),
    /// `palette` chooses which values are the floor and the walls.
    Grid {
        terrain: Terrain,
        palette: usize,
    },
    /// On the first end of an edge.
    Graph(Wiring),
    /// A weight that grows with how far apart the edge's ends lie, so that detours are cheaper.
    ByDistance {
        squared: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spot {
    First,
    Middle,
    Last,
}

impl Generator<'_> {
    /// The pattern that a variable uses now. After a failure it has none.
    pub(super) fn pattern(&self, var: VarId) -> Option<Pattern> {
        self.lanes[var].pattern.filter(|_| self.retry.failures == 0)
    }

    pub(super) fn plan_pattern(&mut self, repeat: &Repeat, id: VarId, count: usize) {
        let var = &self.model.vars[id];
        let pattern = match var.twin {
            Some(twin) if twin.is_equal => Some(Pattern::Echo { odd: None }),
            _ => self.pattern(id),
        };
        let Some(pattern) = pattern else { return };
        let depth = if matches!(pattern, Pattern::Grid { .. }) {
            2
        } else {
            1
        };
        let is_ordered = Self::required_order(repeat, id).is_some()
            || repeat.trends.iter().any(|trend| trend.var == id);
        let has_pattern = self.lanes[id]
            .aims
            .iter()
            .any(|aim| matches!(aim.goal, Goal::Pattern(_)));
        if var.scope.repeats.len() != repeat.level() + depth
            || is_ordered
            || has_pattern
            || self.is_planned(id)
            || matches!(var.kind, Kind::Big(_))
        {
            return;
        }
        // A list such as `1 | 2 | 5` is patterned by position.
        let bounds = self.outlook(repeat).within_bounds(id);
        let (lo, hi) = match var.members.len() {
            0 => (narrow(bounds.lo), narrow(bounds.hi)),
            members => (0, members as i64 - 1),
        };
        let values = match pattern {
            Pattern::Grid { terrain, palette } => {
                self.terrain(repeat, id, terrain, palette, count, (lo, hi))
            }
            _ => self.column(id, pattern, count, (lo, hi)),
        };
        let Some(mut values) = values else { return };
        if !var.members.is_empty() {
            values
                .iter_mut()
                .for_each(|value| *value = var.members[(*value).clamp(lo, hi) as usize]);
        }
        self.lanes[id].shown = Some(pattern);
        self.aim(repeat, id, &repeat.span, Goal::Pattern(values));
    }

    fn column(
        &mut self,
        id: VarId,
        pattern: Pattern,
        count: usize,
        (lo, hi): (i64, i64),
    ) -> Option<Vec<i64>> {
        let (spread, rng) = (self.spread(id), &mut self.rng);
        let other_than = |value: i64| match value {
            _ if value == hi => lo,
            _ if value == lo && !self.model.is_letter(id) => hi,
            _ => value + 1,
        };
        let mut draws = |count: usize| {
            let mut values: Vec<i64> = (0..count).map(|_| spread.draw(rng, lo, hi)).collect();
            if let [first, second, ..] = &mut values[..]
                && first == second
            {
                *second = other_than(*first);
            }
            values
        };
        let spoil = |mut values: Vec<i64>, spot| {
            let at = match spot {
                Spot::First => 0,
                Spot::Middle => count / 2,
                Spot::Last => count - 1,
            };
            values[at] = other_than(values[at]);
            values
        };
        let positions = 0..count;
        Some(match pattern {
            Pattern::Runs(runs) => {
                let values = draws(runs.min(count));
                positions
                    .map(|at| values[at * values.len() / count])
                    .collect()
            }
            Pattern::Period(period) => draws(period.min(count))
                .into_iter()
                .cycle()
                .take(count)
                .collect(),
            Pattern::OddOne(spot) => spoil(draws(1).repeat(count), spot),
            Pattern::Palindrome => {
                let half = draws(count.div_ceil(2));
                positions.map(|at| half[at.min(count - 1 - at)]).collect()
            }
            Pattern::ThueMorse => {
                let two = draws(2);
                positions
                    .map(|at| two[at.count_ones() as usize % 2])
                    .collect()
            }
            Pattern::Counting { shift } => {
                let length = (i128::from(hi) - i128::from(lo) + 1).min(count as i128) as i64;
                positions
                    .map(|at| lo + (at as i64 + shift).rem_euclid(length))
                    .collect()
            }
            Pattern::Echo { odd } => {
                let twin = self.model.vars[id].twin?.var;
                let text = self
                    .state
                    .column(twin, self.model.vars[twin].scope.repeats.len() - 1);
                let values: Vec<i64> = positions
                    .map(|at| text.get(at % text.len().max(1)))
                    .collect::<Option<_>>()?;
                match odd {
                    Some(spot) => spoil(values, spot),
                    None => values,
                }
            }
            Pattern::Colliding(table) => table.keys(count, lo, hi, false)?,
            Pattern::ByDistance { squared } => {
                let distances = Some(&self.distances).filter(|all| all.len() == count)?;
                let far = |distance: u32| {
                    i128::from(distance.max(1) - 1).pow(if squared { 2 } else { 1 })
                };
                let farthest = far(*distances.iter().max()?).max(1);
                let lightest = 1.max(lo).min(hi);
                let weight = |&distance| {
                    narrow(
                        i128::from(lightest) + i128::from(hi - lightest) * far(distance) / farthest,
                    )
                };
                distances.iter().map(weight).collect()
            }
            Pattern::Ordered(_) | Pattern::Graph(_) | Pattern::Grid { .. } => return None,
        })
    }
}

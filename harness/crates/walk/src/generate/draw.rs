//! Picks one value: within its bounds, true to its repeat's plan, and leaving the rest possible.

use super::aim::{Aim, Goal, Plant};
use super::style::{Order, Spread};
use super::{Generator, Stuck};
use crate::interval::{Interval, Outlook};
use crate::model::{Guard, Kind, Layout, Node, Repeat, VarId};
use crate::write;

/// How far to look around a rejected value, enough for `n % 1000 == 0`.
const MAX_DISTANCE: i128 = 1024;
const MAX_REDRAWS: usize = 24;

impl Generator<'_> {
    pub(super) fn stuck_at(&self, var: VarId) -> Stuck {
        Stuck::At(self.model.vars[var].span.clone())
    }

    #[inline(always)]
    pub(super) fn field(&mut self, id: VarId) -> Result<(), Stuck> {
        let (var, lane) = (&self.model.vars[id], &self.lanes[id]);
        let value = match (&lane.aims[..], &var.sure) {
            ([], Some(sure)) if !lane.sized => {
                let range = self.state.between(sure).filter(|(lo, hi)| lo <= hi);
                range.map(|(lo, hi)| self.spread(id).draw(&mut self.rng, lo, hi))
            }
            // The last check of the whole input catches a plan that strays from its bounds.
            (
                [
                    Aim {
                        goal: Goal::Plan(values),
                        level,
                        direct: true,
                        ..
                    },
                ],
                _,
            ) => values.get(self.rows[*level]).copied(),
            (
                [
                    Aim {
                        goal: Goal::Pattern(values),
                        level,
                        direct: true,
                        ..
                    },
                ],
                Some(sure),
            ) if self.retry.failures == 0 => {
                let range = self.state.between(sure).filter(|(lo, hi)| lo <= hi);
                range
                    .zip(values.get(self.rows[*level]))
                    .map(|((lo, hi), &value)| value.clamp(lo, hi))
            }
            _ => None,
        };
        let Some(value) = value else {
            return self.careful_field(id);
        };
        self.put(id, value);
        Ok(())
    }

    #[inline(always)]
    fn put(&mut self, id: VarId, value: i64) {
        let var = &self.model.vars[id];
        self.state.set(id, value);
        if matches!(var.kind, Kind::Words(_)) && self.model.is_letter(id) {
            write::value(&mut self.out, &var.kind, value);
        } else {
            write::field(&mut self.out, var, value);
        }
    }

    fn careful_field(&mut self, id: VarId) -> Result<(), Stuck> {
        let var = &self.model.vars[id];
        if let Kind::Big(bounds) = &var.kind {
            let [lo, hi] = self.state.big_bounds(bounds);
            if lo > hi {
                return Err(self.stuck_at(id));
            }
            let digits = self
                .cap
                .digits()
                .min(self.lanes[id].ceiling.max(2) as usize - 1);
            let value = self.spread(id).draw_big(&mut self.rng, lo, hi, digits);
            write::big(&mut self.out, var, &value);
            self.steps += value.length() as u64;
            self.state.bigs[id] = value;
            return self.afford(0);
        }
        let (lo, hi) = self
            .state
            .bounds(id)
            .filter(|(lo, hi)| lo <= hi)
            .ok_or_else(|| self.stuck_at(id))?;
        let value = self.constrained(
            id,
            Interval {
                lo: lo.into(),
                hi: hi.into(),
            },
        )?;
        self.put(id, value);
        self.spend(id, value);
        Ok(())
    }

    /// Whether every value within its bounds will do.
    #[inline]
    pub(super) fn is_free(&self, id: VarId) -> bool {
        let var = &self.model.vars[id];
        var.guards.is_empty() && !var.has_holes() && !self.lanes[id].sized
    }

    /// Writes an array or a string in one go, if none of its values needs attention of its own.
    pub(super) fn plain_array(&mut self, repeat: &Repeat, count: usize) -> Result<bool, Stuck> {
        let [Node::Field(id)] = repeat.body[..] else {
            return Ok(false);
        };
        let var = &self.model.vars[id];
        let plain = self.is_free(id) && !matches!(var.kind, Kind::Big(_));
        if !plain || repeat.counter.is_some() || repeat.sentinel.is_some() || count == 0 {
            return Ok(false);
        }
        let (lo, hi) = self
            .state
            .bounds(id)
            .filter(|(lo, hi)| lo <= hi)
            .ok_or_else(|| self.stuck_at(id))?;
        let (mut planned, mut avoided) = (&[][..], Vec::new());
        for aim in &self.lanes[id].aims {
            let start = match aim.goal {
                _ if aim.level == repeat.level() => 0,
                Goal::Pattern(_) => self.rows[aim.level] * count,
                _ => self.state.column(id, aim.level).len(),
            };
            let untouched = |planted: &[Plant]| {
                let next = planted.partition_point(|plant| plant.position < start);
                planted
                    .get(next)
                    .is_none_or(|plant| plant.position >= start + count)
            };
            match &aim.goal {
                Goal::Pattern(_) if self.retry.failures > 0 => {}
                Goal::Plan(values) | Goal::Pattern(values) => {
                    planned = values.get(start..).unwrap_or_default()
                }
                Goal::Element { indexes, .. } if !indexes.starts_with(&self.rows[aim.level..]) => {}
                Goal::Counts { planted, reserved } if untouched(planted) => {
                    avoided.extend_from_slice(reserved)
                }
                _ => return Ok(false),
            }
        }
        let Some(spare) = (lo..=hi).find(|value| !avoided.contains(value)) else {
            return Ok(false);
        };
        let (spread, bounds) = (self.spread(id), lo..=hi);
        let (spread, (lo, hi)) = if let Spread::Near(..) = spread {
            (Spread::Any, spread.window(lo, hi, 1))
        } else {
            (spread, (lo, hi))
        };
        let mut batch = [0; 32];
        for start in (0..count).step_by(batch.len()) {
            let batch = &mut batch[..(count - start).min(32)];
            match planned.get(start..start + batch.len()) {
                Some(values) => {
                    for (value, &planned) in batch.iter_mut().zip(values) {
                        *value = planned.clamp(*bounds.start(), *bounds.end());
                    }
                }
                None => spread.fill(&mut self.rng, lo, hi, batch),
            }
            for &unwanted in &avoided {
                batch
                    .iter_mut()
                    .for_each(|value| *value = if *value == unwanted { spare } else { *value });
            }
            self.state.extend(id, batch.iter().copied());
            write::run(&mut self.out, var, repeat.layout == Layout::Letters, batch);
        }
        self.steps += count as u64;
        self.afford(0).map(|()| true)
    }

    pub(super) fn order(&self, var: VarId) -> Order {
        if self.retry.failures > 0 {
            Order::Shuffled
        } else {
            self.lanes[var].order
        }
    }

    fn constrained(&mut self, id: VarId, bounds: Interval) -> Result<i64, Stuck> {
        let (mut range, mut preferred) = (bounds, Interval::ANY);
        for aim in &self.lanes[id].aims {
            let target = self.aim_at(id, aim, bounds);
            range = range.intersect(target.required);
            preferred = preferred.intersect(target.preferred);
            if range.lo > range.hi {
                return Err(Stuck::At(aim.span.clone()));
            }
            if let Goal::Plan(_) = aim.goal {
                let value = range.lo as i64;
                return if self.state.excludes(id, value) {
                    Err(self.stuck_at(id))
                } else {
                    Ok(value)
                };
            }
        }
        // Narrowing costs many evaluations, so ordinary values first try their luck without it.
        if !self.lanes[id].sized {
            let value = self.pick(id, range, preferred);
            if self.accepts(id, value) {
                return Ok(value);
            }
        }
        let range = self.narrowed(id, range)?;
        // A hole in the middle of the range may be too wide to walk out of.
        if self.spread(id) == Spread::Any && !self.lanes[id].sized {
            for _ in 0..MAX_REDRAWS {
                let value = self.pick(id, range, preferred);
                if self.accepts(id, value) {
                    return Ok(value);
                }
            }
        }
        let first = self.pick(id, range, preferred);
        let sign = if self.rng.one_in(2) { 1 } else { -1 };
        let nearby = (0..=MAX_DISTANCE.min(range.hi - range.lo))
            .flat_map(|distance| [sign * distance, -sign * distance]);
        for value in nearby.skip(1).map(|offset| i128::from(first) + offset) {
            self.steps += 1;
            if (range.lo..=range.hi).contains(&value) && self.accepts(id, value as i64) {
                return Ok(value as i64);
            }
        }
        let point = Outlook::at(&self.state, id, Interval::point(first.into()));
        let broken = self.model.vars[id]
            .guards
            .iter()
            .find(|guard| !point.allows(&guard.holds));
        Err(broken.map_or_else(|| self.stuck_at(id), |guard| Stuck::At(guard.span.clone())))
    }

    fn pick(&mut self, id: VarId, range: Interval, preferred: Interval) -> i64 {
        let var = &self.model.vars[id];
        let inside = |value: i128| value.max(range.lo).min(range.hi) as i64;
        let (mut lo, mut hi) = (inside(preferred.lo), inside(preferred.hi.max(preferred.lo)));
        if matches!(var.kind, Kind::Count) {
            (lo, hi) = (lo.max(0), hi.max(0));
        }
        let spread = self.spread(id);
        if self.lanes[id].sized {
            // Sizes that are too small to meet the conditions creep up as tries fail.
            let slack = self.retry.failures.saturating_sub(3);
            let ceiling = self.lanes[id].ceiling.max(lo).saturating_add(slack.into());
            let reach = self.recipe.reach.saturating_add(slack.into());
            let reach = if self.recipe.fixed_size(id).is_some() {
                u64::MAX
            } else {
                reach
            };
            hi = hi
                .min(lo.saturating_add_unsigned(reach.min(self.cap.on(var.usage))))
                .min(ceiling);
        }
        if !var.stretches.is_empty() {
            (lo, hi) = self.stretch(id, lo, hi).unwrap_or((lo, hi));
        }
        let members = &var.members[var.members.partition_point(|&member| member < lo)..];
        let value = match members.partition_point(|&member| member <= hi) {
            0 => spread.draw(&mut self.rng, lo, hi),
            count => members[spread.draw(&mut self.rng, 0, count as i64 - 1) as usize],
        };
        if self.lanes[id].sized {
            self.most_extra = self.most_extra.max(value.abs_diff(lo));
        }
        // The neighbour of an excluded value would otherwise come twice as often as the rest.
        if spread == Spread::Any && !var.except.is_empty() && self.state.excludes(id, value) {
            return spread.draw(&mut self.rng, lo, hi);
        }
        value
    }

    /// One part of a list such as `-1 | 2..=n`, cut to these bounds. A long part is a little likelier.
    fn stretch(&mut self, id: VarId, lo: i64, hi: i64) -> Option<(i64, i64)> {
        let spread = self.spread(id);
        let parts = self
            .state
            .stretches(&self.model.vars[id])
            .map(|(first, last)| (first.max(lo), last.min(hi)))
            .filter(|(first, last)| first <= last);
        match spread {
            Spread::LOW => parts.min_by_key(|&(first, _)| first),
            Spread::HIGH => parts.max_by_key(|&(_, last)| last),
            _ => parts.max_by_key(|&(first, last)| {
                self.rng.up_to(if first == last { 500 } else { 1000 })
            }),
        }
    }

    fn accepts(&self, id: VarId, value: i64) -> bool {
        !self.state.excludes(id, value)
            && !self.lanes[id]
                .aims
                .iter()
                .any(|aim| self.forbids(id, aim, value))
            && self.may_hold(id, Interval::point(value.into()))
    }

    fn may_hold(&self, id: VarId, values: Interval) -> bool {
        let outlook = Outlook::at(&self.state, id, values);
        self.model.vars[id]
            .guards
            .iter()
            .all(|guard| outlook.allows(&guard.holds))
    }

    /// Cuts from both ends of `range` the values under which some guard cannot hold.
    fn narrowed(&mut self, id: VarId, mut range: Interval) -> Result<Interval, Stuck> {
        for (Guard { holds, span }, [low_cut, high_cut]) in self.model.vars[id]
            .guards
            .iter()
            .zip(&mut self.lanes[id].cuts)
        {
            let possible = |lo, hi| Outlook::at(&self.state, id, Interval { lo, hi }).allows(holds);
            if !possible(range.lo, range.hi) {
                return Err(Stuck::At(span.clone()));
            }
            *low_cut = shortest(range.hi - range.lo, *low_cut, |length| {
                possible(range.lo, range.lo + length)
            });
            range.lo += *low_cut;
            *high_cut = shortest(range.hi - range.lo, *high_cut, |length| {
                possible(range.hi - length, range.hi)
            });
            range.hi -= *high_cut;
            self.steps += u64::from((*low_cut + *high_cut + 1).ilog2());
        }
        Ok(range)
    }
}

/// The smallest length, up to `most`, that is `possible`. The search starts at `guess`.
fn shortest(most: i128, guess: i128, possible: impl Fn(i128) -> bool) -> i128 {
    let (mut lo, mut hi) = (-1, most);
    let mut guesses = [guess, guess - 1].into_iter();
    while hi - lo > 1 {
        let middle = guesses
            .find(|&guess| lo < guess && guess < hi)
            .unwrap_or((lo + hi) / 2);
        (lo, hi) = if possible(middle) {
            (lo, middle)
        } else {
            (middle, hi)
        };
    }
    hi
}

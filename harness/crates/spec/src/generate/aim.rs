//! What a repeat's plan asks of each single value.
//!
//! An aim is looked up by the position in its column, never used up, so a row can be tried again.

use std::ops::Range;

use super::Generator;
use super::style::{Order, Spread};
use crate::interval::Interval;
use crate::model::{Fold, Kind, Op, Repeat, VarId};

pub struct Aim {
    pub goal: Goal,
    pub span: Range<usize>,
    pub level: usize,
    /// Whether the position in the column is just the row.
    pub direct: bool,
    /// The fewest values that the column will have.
    pub cells: usize,
}

pub enum Goal {
    /// Every value, chosen beforehand.
    Plan(Vec<i64>),
    /// The same, but only as far as the conditions allow, and not on a second try.
    Wish(Vec<i64>),
    /// Sorted value by value: `sign` is 1 going up, and `gap` is 1 when no two may be equal.
    Slope { sign: i128, gap: i128 },
    /// In this order as far as the other conditions let it be: each row prefers its own part of the range.
    Drift { order: Order, range: Interval },
    /// Strings in this order: the first letters of each spell the number of its row.
    Spell { order: Order, rows: usize },
    /// A symmetric matrix with rows of this length.
    Mirror { length: usize },
    /// `sums[i]` is the sum of the first `i + 1` values.
    Quota { total: Interval, sums: Vec<i128> },
    /// Values planted by position, and those that may stand nowhere else.
    Tally {
        planted: Vec<Plant>,
        reserved: Vec<i64>,
    },
    /// A comparison for the value at these indexes.
    Pin {
        indexes: Vec<usize>,
        op: Op,
        value: i128,
    },
    /// What `min` or `max` says of every value.
    Fence(Interval),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Plant {
    pub position: usize,
    pub value: i64,
}

impl Generator<'_> {
    #[inline]
    fn position(&self, var: VarId, aim: &Aim) -> usize {
        if aim.direct {
            self.rows[aim.level]
        } else if matches!(aim.goal, Goal::Wish(_)) {
            self.rows[aim.level] * self.counts[aim.level + 1] + self.rows[aim.level + 1]
        } else {
            self.state.column(var, aim.level).len()
        }
    }

    fn is_at(&self, aim: &Aim, indexes: &[usize]) -> bool {
        self.rows[aim.level..].iter().rev().eq(indexes.iter().rev())
    }

    /// What an aim requires of the next value, and what it would prefer.
    #[inline]
    pub(super) fn aim_at(&self, var: VarId, aim: &Aim, bounds: Interval) -> (Interval, Interval) {
        let exactly =
            |value: Option<i64>| value.map_or(Interval::ANY, |value| Interval::point(value.into()));
        let later = |position: usize| aim.cells.saturating_sub(position + 1) as i128;
        let required = match &aim.goal {
            Goal::Plan(values) => exactly(values.get(self.position(var, aim)).copied()),
            Goal::Wish(values) => {
                let wished = values
                    .get(self.position(var, aim))
                    .filter(|_| self.retry.failures == 0);
                return (Interval::ANY, exactly(wished.copied()));
            }
            Goal::Fence(allowed) => *allowed,
            Goal::Pin { indexes, op, value } if self.is_at(aim, indexes) => {
                Interval::meeting(*op, *value)
            }
            Goal::Pin { .. } => Interval::ANY,
            Goal::Tally { planted, .. } => {
                let found =
                    planted.binary_search_by_key(&self.position(var, aim), |plant| plant.position);
                exactly(found.ok().map(|at| planted[at].value))
            }
            Goal::Slope { sign, gap } => {
                let column = self.state.column(var, aim.level);
                let (start, end) = if *sign > 0 {
                    (bounds.lo, bounds.hi)
                } else {
                    (-bounds.hi, -bounds.lo)
                };
                let start = column
                    .iter()
                    .next_back()
                    .map_or(start, |last| start.max(sign * i128::from(last) + gap));
                let later = later(column.len());
                let end = (end - gap * later).max(start);
                let step = (end - start) * 2 / (later + 1).max(2) + 1;
                let oriented = |lo: i128, hi: i128| {
                    if *sign > 0 {
                        Interval { lo, hi }
                    } else {
                        Interval { lo: -hi, hi: -lo }
                    }
                };
                return (oriented(start, end), oriented(start, start + step));
            }
            Goal::Mirror { length } => exactly(self.state.mirrored(var, aim.level, *length)),
            Goal::Drift { order, range } => {
                let cells = aim.cells.max(1);
                let rank = order.rank(self.position(var, aim), cells) as i128;
                let edge = |rank: i128| {
                    range.lo + (range.hi - range.lo + 1).saturating_mul(rank) / cells as i128
                };
                return (
                    Interval::ANY,
                    Interval {
                        lo: edge(rank),
                        hi: edge(rank + 1) - 1,
                    },
                );
            }
            Goal::Spell { order, rows } => {
                let (base, place) = (bounds.hi + 1, self.rows[aim.level + 1].min(64) as u32);
                let (rank, rows) = (
                    order.rank(self.rows[aim.level], *rows) as i128,
                    *rows as i128,
                );
                let weight = base.saturating_pow(place);
                let digit = Some(weight)
                    .filter(|&weight| weight < rows)
                    .map(|weight| rank * weight * base / rows % base);
                return (Interval::ANY, digit.map_or(Interval::ANY, Interval::point));
            }
            Goal::Quota { total, sums } => {
                let position = self.position(var, aim);
                let spent = position
                    .checked_sub(1)
                    .and_then(|last| sums.get(last))
                    .copied()
                    .unwrap_or(0);
                let (need, room, later) = (
                    total.lo.saturating_sub(spent),
                    total.hi.saturating_sub(spent),
                    later(position),
                );
                let rest = |each: i128| each.saturating_mul(later);
                let required = Interval {
                    lo: need.saturating_sub(rest(bounds.hi)),
                    hi: room.saturating_sub(rest(bounds.lo)),
                };
                let rising = self.lanes[var]
                    .aims
                    .iter()
                    .any(|aim| matches!(aim.goal, Goal::Slope { sign: 1, .. }));
                let share = room.div_euclid(later + 1);
                let share = if rising || self.spread(var) == Spread::HIGH {
                    share
                } else {
                    share.saturating_mul(2).max(share)
                };
                // With no end to the column in sight, the lower limit is left to later values.
                let required = if position < aim.cells {
                    required
                } else {
                    Interval {
                        lo: i128::MIN,
                        ..required
                    }
                };
                return (
                    required,
                    if self.lanes[var].even || rising {
                        Interval {
                            hi: share,
                            ..Interval::ANY
                        }
                    } else {
                        Interval::ANY
                    },
                );
            }
        };
        (required, Interval::ANY)
    }

    #[inline]
    pub(super) fn forbids(&self, var: VarId, aim: &Aim, value: i64) -> bool {
        match &aim.goal {
            Goal::Pin {
                indexes,
                op: Op::Ne,
                value: other,
            } => *other == value.into() && self.is_at(aim, indexes),
            Goal::Tally { planted, reserved } => {
                reserved.contains(&value)
                    && planted
                        .binary_search(&Plant {
                            position: self.position(var, aim),
                            value,
                        })
                        .is_err()
            }
            _ => false,
        }
    }

    /// Counts a value that has just been set toward its sums.
    #[inline]
    pub(super) fn spend(&mut self, var: VarId, value: i64) {
        for aim in &mut self.lanes[var].aims {
            if let Goal::Quota { sums, .. } = &mut aim.goal {
                sums.truncate(self.state.column(var, aim.level).len().saturating_sub(1));
                sums.push(sums.last().unwrap_or(&0) + i128::from(value));
            }
        }
    }

    /// Tells the fields behind a `let` how much of its sum this row may use.
    #[inline]
    pub(super) fn share_out(&mut self, repeat: &Repeat) {
        for var in repeat
            .demands
            .iter()
            .filter(|demand| demand.column.fold == Fold::Sum)
            .map(|demand| demand.column.var)
        {
            let range = self.model.ranges[var];
            let quota = |aim: &&Aim| aim.direct && matches!(aim.goal, Goal::Quota { .. });
            if let (Kind::Derived { .. }, Some(aim)) = (
                &self.model.vars[var].kind,
                self.lanes[var].aims.iter().find(quota),
            ) {
                let (required, preferred) = self.aim_at(var, aim, range);
                self.state.room[var] = if self.retry.failures > 0 {
                    required.hi
                } else {
                    required.hi.min(preferred.hi.max(range.lo))
                };
            }
        }
    }
}

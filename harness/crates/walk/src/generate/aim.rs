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
    Pattern(Vec<i64>),
    /// Sorted value by value: `sign` is 1 going up, and `gap` is 1 when no two may be equal.
    Sorted { sign: i128, gap: i128 },
    /// In this order as far as the other conditions let it be: each row prefers its own part of the range.
    LooseOrder { order: Order, range: Interval },
    /// Strings in this order: the first letters of each spell the number of its row.
    StringOrder { order: Order, rows: usize },
    /// A symmetric matrix with rows of this length.
    Symmetric { length: usize },
    /// `sums[i]` is the sum of the first `i + 1` values.
    Sum { total: Interval, sums: Vec<i128> },
    /// Values planted by position, and those that may stand nowhere else.
    Counts {
        planted: Vec<Plant>,
        reserved: Vec<i64>,
    },
    /// A comparison for the value at these indexes.
    Element {
        indexes: Vec<usize>,
        op: Op,
        value: i128,
    },
    /// What `min` or `max` says of every value.
    Within(Interval),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Plant {
    pub position: usize,
    pub value: i64,
}

/// Where the next value must lie, and where it should if it can.
pub struct Target {
    pub required: Interval,
    pub preferred: Interval,
}

impl Target {
    const ANY: Target = Target {
        required: Interval::ANY,
        preferred: Interval::ANY,
    };

    fn requiring(required: Interval) -> Target {
        Target {
            required,
            ..Target::ANY
        }
    }

    fn preferring(preferred: Interval) -> Target {
        Target {
            preferred,
            ..Target::ANY
        }
    }
}

impl Aim {
    fn cells_after(&self, position: usize) -> i128 {
        self.cells.saturating_sub(position + 1) as i128
    }
}

fn exactly(value: Option<i64>) -> Interval {
    value.map_or(Interval::ANY, |value| Interval::point(value.into()))
}

/// Part number `rank` of a range that is cut into equal `parts`.
fn share_of(range: Interval, rank: usize, parts: usize) -> Interval {
    let edge = |rank: usize| {
        range.lo + (range.hi - range.lo + 1).saturating_mul(rank as i128) / parts as i128
    };
    Interval {
        lo: edge(rank),
        hi: edge(rank + 1) - 1,
    }
}

/// The digit at `place` of the fraction `rank / rows` in `base`, while it still tells rows apart.
fn digit_of(rank: usize, rows: usize, place: usize, base: i128) -> Interval {
    let (weight, rows) = (base.saturating_pow(place.min(64) as u32), rows as i128);
    if weight < rows {
        Interval::point(rank as i128 * weight * base / rows % base)
    } else {
        Interval::ANY
    }
}

impl Generator<'_> {
    #[inline]
    fn position(&self, var: VarId, aim: &Aim) -> usize {
        if aim.direct {
            self.rows[aim.level]
        } else if matches!(aim.goal, Goal::Pattern(_)) {
            self.rows[aim.level] * self.counts[aim.level + 1] + self.rows[aim.level + 1]
        } else {
            self.state.column(var, aim.level).len()
        }
    }

    fn is_at(&self, aim: &Aim, indexes: &[usize]) -> bool {
        self.rows[aim.level..].iter().rev().eq(indexes.iter().rev())
    }

    /// What an aim asks of the next value, which lies within `bounds`.
    #[inline]
    pub(super) fn aim_at(&self, var: VarId, aim: &Aim, bounds: Interval) -> Target {
        let position = || self.position(var, aim);
        match &aim.goal {
            Goal::Plan(values) => Target::requiring(exactly(values.get(position()).copied())),
            Goal::Pattern(_) if self.retry.failures > 0 => Target::ANY,
            Goal::Pattern(values) => Target::preferring(exactly(values.get(position()).copied())),
            Goal::Within(allowed) => Target::requiring(*allowed),
            Goal::Element { indexes, op, value } if self.is_at(aim, indexes) => {
                Target::requiring(Interval::meeting(*op, *value))
            }
            Goal::Element { .. } => Target::ANY,
            Goal::Counts { planted, .. } => {
                let found = planted.binary_search_by_key(&position(), |plant| plant.position);
                Target::requiring(exactly(found.ok().map(|at| planted[at].value)))
            }
            Goal::Symmetric { length } => {
                Target::requiring(exactly(self.state.mirrored(var, aim.level, *length)))
            }
            Goal::Sorted { sign, gap } => self.next_in_order(var, aim, bounds, *sign, *gap),
            Goal::LooseOrder { order, range } => {
                let cells = aim.cells.max(1);
                Target::preferring(share_of(*range, order.rank(position(), cells), cells))
            }
            Goal::StringOrder { order, rows } => {
                let rank = order.rank(self.rows[aim.level], *rows);
                let place = self.rows[aim.level + 1];
                Target::preferring(digit_of(rank, *rows, place, bounds.hi + 1))
            }
            Goal::Sum { total, sums } => self.next_summand(var, aim, bounds, *total, sums),
        }
    }

    /// It leaves room for the later values, and prefers a step that spreads them over that room.
    #[inline]
    fn next_in_order(
        &self,
        var: VarId,
        aim: &Aim,
        bounds: Interval,
        sign: i128,
        gap: i128,
    ) -> Target {
        // A falling column is a rising one of the negated values.
        let oriented = |lo: i128, hi: i128| match sign {
            1 => Interval { lo, hi },
            _ => Interval { lo: -hi, hi: -lo },
        };
        let bounds = oriented(bounds.lo, bounds.hi);
        let column = self.state.column(var, aim.level);
        let start = match column.iter().next_back() {
            Some(last) => bounds.lo.max(sign * i128::from(last) + gap),
            None => bounds.lo,
        };
        let later = aim.cells_after(column.len());
        let end = (bounds.hi - gap * later).max(start);
        let step = (end - start) * 2 / (later + 1).max(2) + 1;
        Target {
            required: oriented(start, end),
            preferred: oriented(start, start + step),
        }
    }

    /// It leaves a sum that the later values can make, and may prefer to keep near an even share.
    #[inline]
    fn next_summand(
        &self,
        var: VarId,
        aim: &Aim,
        bounds: Interval,
        total: Interval,
        sums: &[i128],
    ) -> Target {
        let position = self.position(var, aim);
        let before = position.checked_sub(1).and_then(|last| sums.get(last));
        let spent = before.copied().unwrap_or(0);
        let (need, room) = (
            total.lo.saturating_sub(spent),
            total.hi.saturating_sub(spent),
        );
        let later = aim.cells_after(position);

        let mut target = Target::ANY;
        target.required.hi = room.saturating_sub(bounds.lo.saturating_mul(later));
        // With no end to the column in sight, the lower limit is left to later values.
        if position < aim.cells {
            target.required.lo = need.saturating_sub(bounds.hi.saturating_mul(later));
        }
        let lane = &self.lanes[var];
        let rises = |aim: &Aim| matches!(aim.goal, Goal::Sorted { sign: 1, .. });
        let rising = lane.aims.iter().any(rises);
        let share = room.div_euclid(later + 1);
        if rising || lane.even && self.spread(var) == Spread::HIGH {
            target.preferred.hi = share;
        } else if lane.even {
            target.preferred.hi = share.saturating_mul(2).max(share);
        }
        target
    }

    #[inline]
    pub(super) fn forbids(&self, var: VarId, aim: &Aim, value: i64) -> bool {
        match &aim.goal {
            Goal::Element {
                indexes,
                op: Op::Ne,
                value: other,
            } => *other == value.into() && self.is_at(aim, indexes),
            Goal::Counts { planted, reserved } => {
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
            if let Goal::Sum { sums, .. } = &mut aim.goal {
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
            let is_sum = |aim: &&Aim| aim.direct && matches!(aim.goal, Goal::Sum { .. });
            if let (Kind::Derived { .. }, Some(aim)) = (
                &self.model.vars[var].kind,
                self.lanes[var].aims.iter().find(is_sum),
            ) {
                let Target {
                    required,
                    preferred,
                } = self.aim_at(var, aim, range);
                self.state.room[var] = if self.retry.failures > 0 {
                    required.hi
                } else {
                    required.hi.min(preferred.hi.max(range.lo))
                };
            }
        }
    }
}

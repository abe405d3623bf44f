//! Builds in the requirements on a column's sum, counts, extremes and single elements.

use super::aim::{Aim, Goal, Plant};
use super::style::Spread;
use super::{Generator, Stuck};
use crate::interval::Interval;
use crate::model::{Demand, Fold, Op, Repeat, VarId};
use crate::state::narrow;

/// How often a value may come in its column.
struct Tally {
    value: i64,
    allowed: Interval,
}

impl Generator<'_> {
    pub(super) fn plan_demands(&mut self, repeat: &Repeat, var: VarId) -> Result<(), Stuck> {
        let (mut total, mut tallies) = (None, Vec::<Tally>::new());
        for Demand { column, op, value } in repeat
            .demands
            .iter()
            .filter(|demand| demand.column.var == var)
        {
            let stuck = || Stuck::At(repeat.span.clone());
            let value = self.state.eval(value).ok_or_else(stuck)?;
            let allowed = Interval::meeting(*op, value);
            match column.fold {
                Fold::Sum => total = Some(allowed.intersect(total.unwrap_or(Interval::ANY))),
                Fold::Min => self.aim(
                    repeat,
                    var,
                    &repeat.span,
                    Goal::Within(Interval {
                        hi: i128::MAX,
                        ..allowed
                    }),
                ),
                Fold::Max => self.aim(
                    repeat,
                    var,
                    &repeat.span,
                    Goal::Within(Interval {
                        lo: i128::MIN,
                        ..allowed
                    }),
                ),
                Fold::Count => {
                    let needle = narrow(self.state.eval(&column.needle).ok_or_else(stuck)?);
                    let allowed = if *op == Op::Ne && value == 0 {
                        Interval::meeting(Op::Gt, 0)
                    } else {
                        allowed
                    };
                    match tallies.iter_mut().find(|tally| tally.value == needle) {
                        Some(tally) => tally.allowed = tally.allowed.intersect(allowed),
                        None => tallies.push(Tally {
                            value: needle,
                            allowed,
                        }),
                    }
                }
                Fold::Item => {
                    let indexes = column
                        .indexes
                        .iter()
                        .map(|index| self.state.eval(index)?.try_into().ok());
                    let indexes = indexes.collect::<Option<Vec<usize>>>().ok_or_else(stuck)?;
                    self.require_element(repeat, var, indexes, *op, value);
                }
                Fold::Len => {}
            }
            if *op == Op::Eq && matches!(column.fold, Fold::Min | Fold::Max) {
                tallies.push(Tally {
                    value: narrow(value),
                    allowed: Interval::meeting(Op::Gt, 0),
                });
            }
        }
        if let Some(total) = total {
            self.aim(
                repeat,
                var,
                &repeat.span,
                Goal::Sum {
                    total,
                    sums: Vec::new(),
                },
            );
        }
        if tallies.is_empty() {
            Ok(())
        } else {
            self.plant(repeat, var, &tallies)
        }
    }

    fn require_element(
        &mut self,
        repeat: &Repeat,
        var: VarId,
        indexes: Vec<usize>,
        op: Op,
        value: i128,
    ) {
        // A planned column, such as a permutation, keeps its values and swaps a fitting one in.
        let movable = Self::required_order(repeat, var).is_none()
            && repeat.conditions.iter().all(|other| other.vars.len() == 1);
        if let (
            Some(Aim {
                goal: Goal::Plan(values),
                direct: true,
                ..
            }),
            &[at],
        ) = (self.lanes[var].aims.first_mut(), &indexes[..])
        {
            let fits = |&other: &usize| op.apply(values[other].into(), value) == Some(1);
            let start = self.rng.index(values.len());
            if movable
                && at < values.len()
                && let Some(other) = [at]
                    .into_iter()
                    .chain(start..values.len())
                    .chain(0..start)
                    .find(fits)
            {
                values.swap(at, other);
            }
            return;
        }
        self.aim(
            repeat,
            var,
            &repeat.span,
            Goal::Element { indexes, op, value },
        );
    }

    /// Decides how often each counted value comes, and where.
    fn plant(&mut self, repeat: &Repeat, var: VarId, tallies: &[Tally]) -> Result<(), Stuck> {
        let cells = self.outlook(repeat).cells(var, repeat.level());
        self.afford(cells.lo.try_into().unwrap_or(usize::MAX))?;
        let least = |allowed: &Interval| allowed.lo.clamp(0, cells.lo);
        let mut spare = cells.lo
            - tallies
                .iter()
                .map(|tally| least(&tally.allowed))
                .sum::<i128>();
        let (mut values, mut reserved) = (Vec::new(), Vec::new());
        let fitting = if spare >= 0 { tallies } else { &[] };
        for Tally { value, allowed } in fitting {
            let mut times = least(allowed);
            if allowed.hi < cells.hi {
                let spread = if self.recipe.sizes.is_some() && self.retry.failures == 0 {
                    Spread::HIGH
                } else {
                    Spread::Any
                };
                let extra = spread.draw(
                    &mut self.rng,
                    0,
                    allowed.hi.saturating_sub(times).clamp(0, spare) as i64,
                );
                (times, spare) = (times + i128::from(extra), spare - i128::from(extra));
                reserved.push(*value);
            }
            values.extend(std::iter::repeat_n(*value, times as usize));
        }
        self.rng.shuffle(&mut values);
        // Bounds such as `0..=i-1` force the value on the first rows, so some retries put it there.
        let room = if self.retry.failures % 4 == 1 {
            values.len() as u64
        } else {
            cells.lo as u64
        };
        let positions = self
            .rng
            .sample(values.len(), room.saturating_sub(1))
            .unwrap_or_default();
        let planted = positions
            .into_iter()
            .map(|position| position as usize)
            .zip(values)
            .map(|(position, value)| Plant { position, value })
            .collect();
        self.aim(
            repeat,
            var,
            &repeat.span,
            Goal::Counts { planted, reserved },
        );
        Ok(())
    }
}

//! Edits of several values at once, for bugs that live in a difference, a sum, a ratio or an order.

use std::rc::Rc;

use super::{Gain, Shrinker};
use crate::edit::rows;
use crate::model::{Kind, Op, Usage};
use crate::read::{Tag, Tape};
use crate::state::narrow;

/// With up to this many values every pair is tried; with more, only neighbours.
const FEW_VALUES: usize = 24;

impl Shrinker<'_> {
    pub(super) fn move_together(&mut self) {
        self.begin_search();
        let mut base = Rc::clone(&self.best);
        let mut groups = self.groups(&base);
        let mut next = 0;
        while let Some(group) = groups.get(next).filter(|_| !self.should_move_on()) {
            let misses = self.misses;
            self.move_group(&base, group);
            // One group is one miss, however many tests it took.
            self.misses = self.misses.min(misses + 1);
            if !Rc::ptr_eq(&base, &self.best) {
                base = Rc::clone(&self.best);
                groups = self.groups(&base);
            }
            next += 1;
        }
    }

    /// Sets of cells that may belong together, the large ones first.
    fn groups(&mut self, tape: &Tape) -> Vec<Vec<usize>> {
        self.work(4 * tape.cells.len());
        let var = |cell: usize| {
            self.editable(&tape.cells[cell])
                .map(|var| &self.model.vars[var])
        };
        let cells: Vec<usize> = (0..tape.cells.len())
            .filter(|&cell| var(cell).is_some())
            .collect();
        let amount = |&cell: &usize| {
            var(cell).is_some_and(|var| {
                var.usage != Usage::Size && matches!(var.kind, Kind::Number { .. })
            })
        };
        let mut groups = vec![cells.iter().copied().filter(amount).collect()];
        groups.extend((0..self.model.vars.len()).map(|id| {
            tape.column(id)
                .filter(|&cell| var(cell).is_some())
                .collect()
        }));
        for repeat in
            (0..tape.cells.len()).filter(|&cell| matches!(tape.cells[cell].tag, Tag::Repeat(_)))
        {
            groups.push(
                (repeat..tape.cells[repeat].end as usize)
                    .filter(amount)
                    .collect(),
            );
            groups.extend(
                rows(self.model, tape, repeat)
                    .filter(|row| row.len() > 1)
                    .map(|row| row.filter(amount).collect()),
            );
        }
        let mut by_value = cells.clone();
        by_value.sort_by_key(|&cell| tape.cells[cell].value);
        for equal in by_value.chunk_by(|&a, &b| tape.cells[a].value == tape.cells[b].value) {
            groups.push(
                equal
                    .iter()
                    .copied()
                    .filter(|&cell| var(cell).is_some_and(|var| var.usage != Usage::Size))
                    .collect(),
            );
            groups.push(equal.to_vec());
        }
        let reach = if cells.len() <= FEW_VALUES {
            FEW_VALUES
        } else {
            2
        };
        for (at, &first) in cells.iter().enumerate() {
            let movable = self
                .editable(&tape.cells[first])
                .is_some_and(|var| tape.cells[first].value != self.simplest(var));
            groups.extend(
                cells[at + 1..]
                    .iter()
                    .take(reach)
                    .filter(|_| movable)
                    .map(|&second| vec![first, second]),
            );
        }
        groups.retain(|group| group.len() > 1);
        groups
    }

    /// Stops at the first kind of move that helps.
    fn move_group(&mut self, base: &Tape, cells: &[usize]) -> bool {
        let value = |cell: usize| i128::from(base.cells[cell].value);
        let offset = |cell: usize| {
            value(cell)
                - self
                    .editable(&base.cells[cell])
                    .map_or(0, |var| self.simplest(var).into())
        };
        let Some(lead) = cells
            .iter()
            .map(|&cell| offset(cell))
            .find(|&offset| offset != 0)
        else {
            return false;
        };
        let (step, most) = (-lead.signum(), lead.abs());
        let shift = |step: i128| cells.iter().map(|&cell| (cell, step)).collect::<Vec<_>>();
        let mapped = |f: &dyn Fn(i128) -> i128| {
            cells
                .iter()
                .map(|&cell| (cell, narrow(f(value(cell)))))
                .collect::<Vec<_>>()
        };
        let common = cells
            .iter()
            .fold(0, |common, &cell| {
                Op::Gcd.apply(common, value(cell)).unwrap_or(1)
            })
            .max(1);
        let mut jumps = vec![
            mapped(&|value| value + step * most),
            mapped(&|value| value / common),
            mapped(&|value| value / 2),
        ];
        let mut slides = vec![(shift(step), most), (shift(2 * step), most / 2)];
        if let &[a, b] = cells {
            slides.push((vec![(a, step), (b, -step)], most));
            slides.push((
                vec![(a, -value(a) / common), (b, -value(b) / common)],
                common - 1,
            ));
            // With the second as far out as it goes, a product lets the first fall furthest.
            slides.push((vec![(a, step), (b, value(b).signum() << 64)], most));
            jumps.push(vec![(a, narrow(value(b))), (b, narrow(value(a)))]);
            // Swapping two labels everywhere keeps a graph's shape.
            let labels = (0..base.cells.len()).filter(|&cell| {
                self.editable(&base.cells[cell])
                    .is_some_and(|var| self.model.vars[var].usage == Usage::Value)
            });
            let swapped = labels.filter(|&cell| [value(a), value(b)].contains(&value(cell)));
            jumps.push(
                swapped
                    .map(|cell| (cell, narrow(value(a) + value(b) - value(cell))))
                    .collect(),
            );
        }
        jumps
            .iter()
            .any(|changes| self.try_values(base, changes) == Gain::Better)
            || slides
                .iter()
                .any(|(steps, most)| self.slide(base, steps, *most))
    }

    /// Adds to each cell its step, as many times up to `most` as still fails. Says whether any did.
    pub(super) fn slide(&mut self, base: &Tape, steps: &[(usize, i128)], most: i128) -> bool {
        let mut fails_at = |times: i128| {
            let moved = |&(cell, step): &(usize, i128)| {
                (
                    cell,
                    narrow(
                        step.saturating_mul(times)
                            .saturating_add(base.cells[cell].value.into()),
                    ),
                )
            };
            self.try_values(base, &steps.iter().map(moved).collect::<Vec<_>>())
        };
        if most < 1 || fails_at(1) != Gain::Better {
            return false;
        }
        let (mut fails, mut passes) = (1, most + 1);
        let mut next = most;
        while passes - fails > 1 {
            (fails, passes) = if matches!(fails_at(next), Gain::Better | Gain::Same) {
                (next, passes)
            } else {
                (fails, next)
            };
            next = (fails + passes) / 2;
        }
        true
    }
}

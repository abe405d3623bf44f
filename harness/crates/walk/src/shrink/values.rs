//! Edits that bring values toward zero: whole columns first, then one value at a time.

use std::rc::Rc;

use super::{Gain, Grain, Shrinker};
use crate::big::Big;
use crate::edit::Edit;
use crate::model::{Fold, Kind, Usage, VarId};
use crate::read::{Tag, Tape};
use crate::state::narrow;

/// An input of up to this many cells is worth trying many values one by one.
const FEW_CELLS: usize = 8;

impl Shrinker<'_> {
    pub(super) fn simplify_columns(&mut self) {
        for (id, var) in self.model.vars.iter().enumerate() {
            let plain = matches!(var.kind, Kind::Number { .. } | Kind::Words(_))
                && var.usage != Usage::Size;
            if !plain || var.scope.repeats.is_empty() || self.stopped {
                continue;
            }
            let simplest = self.simplest(id);
            self.work(self.best.cells.len() / 8);
            self.sweep(self.best.column(id).count(), &|tape, at, length| {
                let mut cells = tape
                    .column(id)
                    .filter(|&cell| tape.cells[cell].value != simplest)
                    .skip(at)
                    .peekable();
                cells.peek()?;
                let mut edit = Edit::of(tape);
                cells
                    .take(length)
                    .for_each(|cell| edit.values[cell] = simplest);
                Some(edit)
            });
            let base = Rc::clone(&self.best);
            self.renumber(&base, &base.column(id).collect::<Vec<_>>(), simplest);
        }
    }

    /// Replaces values by their ranks from `first`, which keeps every comparison among them.
    pub(super) fn renumber(&mut self, base: &Tape, cells: &[usize], first: i64) {
        let mut values: Vec<i64> = cells.iter().map(|&cell| base.cells[cell].value).collect();
        values.sort_unstable();
        values.dedup();
        let rank =
            |cell: usize| values.partition_point(|&value| value < base.cells[cell].value) as i64;
        self.try_values(
            base,
            &cells
                .iter()
                .map(|&cell| (cell, first.saturating_add(rank(cell))))
                .collect::<Vec<_>>(),
        );
    }

    pub(super) fn lower_each(&mut self) {
        let mut cell = 0;
        // Patience is counted in cells here, since each takes a search of its own.
        let mut fruitless = 0;
        while let Some(&found) = self
            .best
            .cells
            .get(cell)
            .filter(|_| !self.stopped && fruitless < self.round.patience)
        {
            let (base, silence) = (Rc::clone(&self.best), self.silence);
            self.begin_search();
            match (found.tag, self.editable(&found)) {
                (_, Some(var)) if found.value != self.simplest(var) => self.lower(cell, var),
                (Tag::Field(var), _)
                    if matches!(self.model.vars[usize::from(var)].kind, Kind::Big(_)) =>
                {
                    self.lower_big(cell)
                }
                (Tag::Choice, _) => {
                    for branch in 0..found.value + 3 {
                        if self.try_values(&base, &[(cell, branch)]) == Gain::Better {
                            break;
                        }
                    }
                }
                _ => {}
            }
            fruitless = if Rc::ptr_eq(&base, &self.best) {
                fruitless + usize::from(self.silence != silence)
            } else {
                0
            };
            cell += 1;
        }
    }

    fn lower(&mut self, cell: usize, var: VarId) {
        let base = Rc::clone(&self.best);
        let (value, simplest) = (
            i128::from(base.cells[cell].value),
            i128::from(self.simplest(var)),
        );
        let (sign, distance) = ((value - simplest).signum(), (value - simplest).abs());
        let thorough = self.round.grain == Grain::Candidates && base.cells.len() <= FEW_CELLS;
        // Where a sum is required, the next value of the column makes up for this one.
        let summed = self
            .model
            .repeats
            .iter()
            .flat_map(|repeat| &repeat.demands)
            .any(|demand| demand.column.var == var && demand.column.fold == Fold::Sum);
        let next = base
            .find(cell + 1..base.cells.len(), var)
            .filter(|_| summed);
        let set = |shrinker: &mut Self, new: i128| match (
            shrinker.try_values(&base, &[(cell, narrow(new))]),
            next,
        ) {
            (Gain::Invalid, Some(next)) => {
                let rest = i128::from(base.cells[next].value) + value - new;
                shrinker.try_values(&base, &[(cell, narrow(new)), (next, narrow(rest))])
            }
            (gain, _) => gain,
        };

        // A bug is often about a remainder or a digit, which halving would never find.
        let small = (0..=distance.min(if thorough { 24 } else { 2 }))
            .flat_map(|offset| [simplest + offset, simplest - offset]);
        let digits = (1..19)
            .map(|digits| 10i128.pow(digits))
            .take_while(|&power| power <= distance)
            .map(|power| value % power);
        if small
            .chain(digits)
            .chain([-value, value / 10])
            .any(|other| set(self, other) == Gain::Better)
        {
            return;
        }
        let probes = (4000 / base.cells.len() as i128).clamp(2, 1024);
        let (mut passes, mut fails) = (0, distance);
        while fails - passes > 1 && !self.stopped {
            // The square root finds the number of digits first.
            let middle = if fails > 4 * (passes + 1) {
                (passes + 1).saturating_mul(fails).isqrt()
            } else {
                (passes + fails) / 2
            };
            let mut tried = (middle..fails.min(middle + probes))
                .map(|offset| (offset, set(self, simplest + sign * offset)));
            match tried.find(|(_, gain)| *gain != Gain::Invalid) {
                Some((offset, Gain::Worse)) => passes = offset,
                None if middle + probes < fails => passes = middle,
                _ => fails = middle,
            }
        }
        if thorough && Rc::ptr_eq(&base, &self.best) {
            let mut halvings = (1..distance.max(1).ilog2()).rev().map(|bits| value >> bits);
            if halvings.any(|other| set(self, other) == Gain::Better) {
                return;
            }
            (2..=16).any(|step| self.slide(&base, &[(cell, -sign * step)], distance / step));
        }
    }

    fn lower_big(&mut self, cell: usize) {
        let base = Rc::clone(&self.best);
        let value = &base.bigs[base.cells[cell].value as usize];
        let set = |shrinker: &mut Self, value: &Big| {
            let edit = Edit {
                big: Some((cell, value.clone())),
                ..Edit::of(&base)
            };
            shrinker.attempt(&base, &edit)
        };
        let lengths = (0..usize::BITS)
            .map(|bits| 1 << bits)
            .take_while(|&length| length < value.length());
        let shorter = lengths.flat_map(|length| [value.tail(length), value.head(length)]);
        let mut simple = [Big::of(0), Big::of(1), value.negated()]
            .into_iter()
            .chain(shorter);
        if simple.any(|other| set(self, &other) == Gain::Better) {
            return;
        }
        let (mut passes, mut fails) = (Big::default(), value.clone());
        while !self.stopped {
            let length = (passes.length() + fails.length()) / 2;
            let middle = match passes.length() + 1 < fails.length() {
                true => Big::new(fails.is_negative(), vec![9; length]),
                false => passes.plus(&fails).half(),
            };
            if middle == passes || middle == fails {
                return;
            }
            match set(self, &middle) {
                Gain::Better | Gain::Same => fails = middle,
                Gain::Worse | Gain::Invalid => passes = middle,
            }
        }
    }
}

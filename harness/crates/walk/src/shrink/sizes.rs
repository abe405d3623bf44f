//! The pass that removes rows, one size at a time.

use std::rc::Rc;

use super::{Gain, Grain, Shrinker};
use crate::edit::{Cut, Dimension};
use crate::model::Usage;
use crate::read::Tape;

/// Up to this size, two repeats of one size are also tried with different rows removed.
const MAX_SKEWED: usize = 8;

impl Shrinker<'_> {
    pub(super) fn cut_sizes(&mut self) {
        // An edit leaves the cells before its size where they were.
        let mut cell = 0;
        while let Some(&found) = self.best.cells.get(cell).filter(|_| !self.stopped) {
            let size = self
                .editable(&found)
                .filter(|&var| self.model.vars[var].usage != Usage::Value);
            if let Some(var) =
                size.filter(|&var| i128::from(found.value) > self.model.ranges[var].lo)
            {
                self.work(self.model.vars.len());
                self.cut_dimension(&Dimension::new(self.model, var, cell));
            }
            cell += 1;
        }
    }

    fn cut_dimension(&mut self, dimension: &Dimension) {
        let fine = self.round.grain >= Grain::Values;
        let length = |tape: &Tape| {
            dimension
                .repeats(tape)
                .map(|(cell, _)| tape.cells[cell].value as usize)
                .max()
                .unwrap_or(0)
        };
        let labelled = dimension.labels.contains(&true);
        if let Some(edges) = dimension.edge_lists(&self.best).first() {
            self.sweep(
                self.best.cells[edges.cell].value as usize,
                &|tape, at, length| dimension.contract(tape, at, length),
            );
        }
        let short_by_one = length(&self.best) as i64 + 1 == self.best.cells[dimension.cell].value;
        let mut cuts = vec![Cut::Plain];
        if labelled {
            cuts.push(Cut::Renumber(short_by_one.into()));
        }
        if fine {
            cuts.push(Cut::Carry);
        }
        for cut in cuts {
            self.sweep(length(&self.best), &|tape, at, length| {
                dimension.cut(tape, at, length, cut)
            });
        }
        let size = length(&self.best);
        if fine && size <= MAX_SKEWED && dimension.repeats(&self.best).nth(1).is_some() {
            let base = Rc::clone(&self.best);
            let mut edits = (0..size * size)
                .filter_map(|pair| dimension.cut(&base, pair / size, 1, Cut::Skew(pair % size)));
            edits.any(|edit| self.attempt(&base, &edit) == Gain::Better);
        }
        if labelled {
            let base = Rc::clone(&self.best);
            self.renumber(
                &base,
                &dimension.label_cells(&base).collect::<Vec<_>>(),
                dimension.first_label,
            );
        }
    }
}

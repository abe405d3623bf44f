//! Shrinks by size alone, in a handful of tests, for failures that take a whole time limit to show.

use std::rc::Rc;

use super::{Gain, Shrinker};
use crate::edit::Dimension;
use crate::model::Usage;
use crate::order::sort_few;
use crate::sizer;

impl Shrinker<'_> {
    /// Bisects the sizes outside every repeat, then the first of each size inside one.
    pub(super) fn cut_tails(&mut self) {
        let model = self.model;
        let mut sizes: Vec<_> = sizer::sizes(model).collect();
        sort_few(&mut sizes, |&var| {
            (
                model.vars[var].scope.repeats.len(),
                model.vars[var].usage != Usage::Size,
            )
        });
        for var in sizes {
            let cell = self
                .best
                .cells
                .iter()
                .position(|cell| self.editable(cell) == Some(var));
            if let Some(cell) = cell {
                self.bisect(
                    &Dimension::new(model, var, cell),
                    cell,
                    model.ranges[var].lo.max(0) as i64,
                );
            }
        }
    }

    /// Ends within a third of the least size that fails. A test that passes is the cheaper kind, so
    /// the first step is long, and the next ones find the number of digits before the rest.
    fn bisect(&mut self, dimension: &Dimension, cell: usize, smallest: i64) {
        let mut passes = smallest - 1;
        let mut next = self.best.cells[cell].value / 4;
        loop {
            let fails = self.best.cells[cell].value;
            if self.stopped || fails.saturating_sub(passes) <= (fails / 3).max(1) {
                return;
            }
            let keep = next.clamp(passes + 1, fails - 1);
            let base = Rc::clone(&self.best);
            let mut gains = dimension
                .without_tail(&base, keep as usize)
                .map(|edit| self.attempt(&base, &edit));
            let gain = gains.find(|&gain| gain != Gain::Invalid);
            if gain != Some(Gain::Better) || self.best.cells[cell].value >= fails {
                passes = keep;
            }
            let (lo, hi) = (
                i128::from(passes.max(1)),
                i128::from(self.best.cells[cell].value.max(1)),
            );
            next = (lo * hi).isqrt() as i64;
        }
    }
}

//! Keeps an input of random sizes within a number of bytes, by one cap on all its sizes.

use super::recipe::Recipe;
use super::style::Spread;
use crate::interval::{Interval, Outlook};
use crate::model::{Kind, Model, Usage};

#[derive(Clone, Copy, PartialEq)]
pub struct Cap {
    /// How far above its smallest value a size may go.
    pub extra: u64,
    /// Whether that holds for `Usage::Limit` too, as it must when such a value forces sizes up.
    pub limits: bool,
}

impl Cap {
    pub const NONE: Cap = Cap {
        extra: u64::MAX,
        limits: false,
    };

    /// The loosest cap under which no input is longer than `bytes`, or else the tightest.
    pub fn fitting(model: &Model, recipe: &Recipe, bytes: usize) -> Cap {
        let fits = |extra, limits| Cap { extra, limits }.longest(model, recipe) <= bytes as i128;
        if fits(u64::MAX, false) {
            return Cap::NONE;
        }
        let limits = !fits(0, false);
        let (mut lo, mut hi) = (0, bytes as u64);
        while lo < hi {
            let middle = hi - (hi - lo) / 2;
            (lo, hi) = if fits(middle, limits) {
                (middle, hi)
            } else {
                (lo, middle - 1)
            };
        }
        Cap { extra: lo, limits }
    }

    pub fn on(self, usage: Usage) -> u64 {
        if usage == Usage::Size || usage == Usage::Limit && self.limits {
            self.extra
        } else {
            u64::MAX
        }
    }

    /// How many digits an integer beyond 64 bits may have.
    pub fn digits(self) -> usize {
        self.extra
            .saturating_add(20)
            .try_into()
            .unwrap_or(usize::MAX)
    }

    fn longest(self, model: &Model, recipe: &Recipe) -> i128 {
        let mut ranges: Vec<Interval> = Vec::with_capacity(model.vars.len());
        for (id, var) in model.vars.iter().enumerate() {
            let outlook = Outlook::over(model, &ranges);
            let range = outlook.within_bounds(id);
            let extra = match var.kind {
                Kind::Big(_) => self.digits() as u64,
                Kind::Derived { .. } => u64::MAX,
                _ if recipe
                    .style(id)
                    .is_some_and(|style| style.spread == Spread::LOW) =>
                {
                    0
                }
                _ if var.usage == Usage::Size => self.extra.min(recipe.reach),
                _ => self.on(var.usage),
            };
            let hi = range.hi.min(
                outlook
                    .of(&var.lo)
                    .hi
                    .max(range.lo)
                    .saturating_add(extra.into()),
            );
            ranges.push(Interval { hi, ..range });
        }
        Outlook::over(model, &ranges).bytes(&model.body).hi
    }
}

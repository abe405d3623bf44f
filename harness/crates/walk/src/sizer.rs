//! Chooses sizes one at a time before anything is generated, each so that the others stay possible.
//!
//! It reasons with intervals, and takes a size inside a repeat to be the same on every row.

use super::interval::{Interval, Outlook};
use super::model::{Expr, Kind, Model, Usage, VarId};
use super::state::narrow;

/// How far to look for a value that fits, enough for `n % 1000 == 0`.
const MAX_DISTANCE: i128 = 1024;

#[derive(Clone)]
pub struct Sizer<'a> {
    model: &'a Model,
    allowed: Vec<Interval>,
    /// The repeats that must have a row, since a size inside them has been chosen.
    entered: Vec<bool>,
}

/// Everything that the running time may hang on: counts, limits, long integers and lone numbers.
pub fn sizes(model: &Model) -> impl Iterator<Item = VarId> {
    (0..model.vars.len()).filter(|&id| {
        let var = &model.vars[id];
        let is_lone = var.scope.repeats.is_empty()
            && matches!(var.hi, Expr::Num(_))
            && var.members.is_empty();
        let counts = match var.kind {
            Kind::Count | Kind::Big(_) => true,
            Kind::Number { decimals: 0, .. } => var.usage != Usage::Value || is_lone,
            Kind::Number { .. } | Kind::Words(_) | Kind::Derived { .. } => false,
        };
        let occurs = || Outlook::over(model, &model.ranges).cells(id, 0).hi > 0;
        counts && model.ranges[id].single().is_none() && model.ranges[id].hi > 0 && occurs()
    })
}

impl<'a> Sizer<'a> {
    pub fn new(model: &'a Model) -> Self {
        Sizer {
            model,
            allowed: model.ranges.clone(),
            entered: vec![false; model.repeats.len()],
        }
    }

    /// What each variable can still be, if any input is left.
    pub fn ranges(&self) -> Option<Vec<Interval>> {
        let model = self.model;
        let mut ranges = Vec::with_capacity(model.vars.len());
        for (id, &allowed) in self.allowed.iter().enumerate() {
            let range = Outlook::over(model, &ranges)
                .within_bounds(id)
                .intersect(allowed);
            let is_chosen = allowed != model.ranges[id];
            if is_chosen && !self.has_value(id, range, &ranges) {
                return None;
            }
            ranges.push(if range.lo <= range.hi { range } else { allowed });
        }
        let outlook = Outlook::over(model, &ranges);
        let rows = |id: usize| outlook.of(&model.repeats[id].count);
        let has_rows = (0..model.repeats.len()).all(|id| !self.entered[id] || rows(id).hi > 0);
        let facts_hold = model.facts.iter().all(|fact| {
            let is_reached = fact
                .repeats
                .iter()
                .all(|&id| self.entered[id] || rows(id).lo > 0);
            !is_reached || outlook.allows(&fact.holds)
        });
        (has_rows && facts_hold).then_some(ranges)
    }

    fn has_value(&self, id: VarId, range: Interval, earlier: &[Interval]) -> bool {
        let (var, outlook) = (&self.model.vars[id], Outlook::over(self.model, earlier));
        let meets = |lo: i128, hi: i128| lo.max(range.lo) <= hi.min(range.hi);
        let is_member =
            var.members.is_empty() || var.members.iter().any(|&it| meets(it.into(), it.into()));
        let in_stretch = var.stretches.is_empty()
            || var
                .stretches
                .iter()
                .any(|[lo, hi]| meets(outlook.of(lo).lo, outlook.of(hi).hi));
        let is_excepted =
            range.lo == range.hi && var.except.iter().any(|other| outlook.of(other) == range);
        range.lo <= range.hi && is_member && in_stretch && !is_excepted
    }

    fn allows(&mut self, var: VarId, lo: i128, hi: i128) -> bool {
        let before = std::mem::replace(&mut self.allowed[var], Interval { lo, hi });
        let possible = self.ranges().is_some();
        self.allowed[var] = before;
        possible
    }

    /// The value nearest to `wanted` that `var` can still take, from below if there is one.
    pub fn nearest(&self, var: VarId, wanted: i64) -> Option<i64> {
        let mut probe = self.inside(var);
        let range = probe.ranges()?[var];
        let wanted = i128::from(wanted).clamp(range.lo, range.hi);
        if probe.allows(var, wanted, wanted) {
            return Some(narrow(wanted));
        }
        let goes_down = probe.allows(var, range.lo, wanted);
        // The stretch from `wanted` to `far` holds a possible value, and that to `near` holds none.
        let (mut near, mut far) = (wanted, if goes_down { range.lo } else { range.hi });
        while near.abs_diff(far) > 1 {
            let middle = near.midpoint(far);
            if probe.allows(var, wanted.min(middle), wanted.max(middle)) {
                far = middle;
            } else {
                near = middle;
            }
        }
        let around = (0..=MAX_DISTANCE).flat_map(|distance| [far - distance, far + distance]);
        around
            .filter(|value| (range.lo..=range.hi).contains(value))
            .find(|&value| probe.allows(var, value, value))
            .map(narrow)
    }

    /// Fixes `var` as near to `wanted` as it can be.
    pub fn choose(&mut self, var: VarId, wanted: i64) -> Option<i64> {
        let value = self.nearest(var, wanted)?;
        *self = self.inside(var);
        self.allowed[var] = Interval::point(value.into());
        Some(value)
    }

    /// The same, but with a row in each repeat around `var`.
    fn inside(&self, var: VarId) -> Self {
        let mut inside = self.clone();
        for &id in &self.model.vars[var].scope.repeats {
            inside.entered[id] = true;
            if let Expr::Var(count) = self.model.repeats[id].count {
                inside.allowed[count].lo = inside.allowed[count].lo.max(1);
            }
        }
        inside
    }
}

/// The largest value that a size has in any valid input, or a little more where that is hard to tell.
pub fn attainable(model: &Model, var: VarId) -> i64 {
    let bound = narrow(model.ranges[var].hi);
    Sizer::new(model).nearest(var, bound).unwrap_or(bound)
}

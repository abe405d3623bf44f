//! Prepares a repeat's columns before its first row, so that its conditions hold by construction.

use std::ops::Range;

use super::aim::{Aim, Goal};
use super::pattern::Pattern;
use super::style::Order;
use super::{Generator, Stuck};
use crate::brackets::Brackets;
use crate::interval::{Interval, Outlook};
use crate::model::{Condition, Fold, Graph, Kind, Repeat, Rule, Trend, VarId};
use crate::order::sort_few;
use crate::state::narrow;

impl<'a> Generator<'a> {
    /// Returns the `distinct` conditions that it could not provide for.
    pub(super) fn plan(
        &mut self,
        repeat: &'a Repeat,
        count: usize,
    ) -> Result<Vec<&'a Condition>, Stuck> {
        for var in repeat.vars.clone() {
            self.lanes[var]
                .aims
                .retain(|aim| aim.level < repeat.level());
        }
        let mut unplanned = Vec::new();
        if count == 0 {
            return Ok(unplanned);
        }
        for graph in &repeat.pairs {
            self.plan_graph(repeat, graph, count)?;
        }
        for condition in &repeat.conditions {
            let is_on = |graph: &Graph| condition.vars.iter().all(|var| graph.ends.contains(var));
            let is_wired = |graph: &Graph| {
                is_on(graph)
                    && condition.vars.len() == 2
                    && self.is_planned(graph.ends[0])
                    && matches!(self.pattern(graph.ends[0]), Some(Pattern::Graph(_)))
            };
            let by_graph = repeat.graph.iter().any(is_on) || repeat.pairs.iter().any(is_wired);
            match condition.rule {
                Rule::Distinct if !by_graph && !self.plan_distinct(repeat, condition)? => {
                    unplanned.push(condition)
                }
                Rule::Symmetric => self.aim(
                    repeat,
                    condition.vars[0],
                    &condition.span,
                    Goal::Symmetric { length: count },
                ),
                Rule::Balanced => self.plan_brackets(repeat, condition, count),
                _ => {}
            }
        }
        for trend in &repeat.trends {
            self.plan_trend(repeat, trend, count);
        }
        for var in repeat.vars.clone() {
            if !repeat.demands.is_empty() {
                self.plan_demands(repeat, var)?;
            }
            self.plan_pattern(repeat, var, count);
            self.plan_order(repeat, var, count);
        }
        Ok(unplanned)
    }

    pub(super) fn outlook(&self, repeat: &Repeat) -> Outlook<'_> {
        let first = repeat.vars.start;
        Outlook::at(
            &self.state,
            first,
            Outlook::at(&self.state, first, Interval::ANY).within_bounds(first),
        )
    }

    pub(super) fn aim(&mut self, repeat: &Repeat, var: VarId, span: &Range<usize>, goal: Goal) {
        let cells = self
            .outlook(repeat)
            .cells(var, repeat.level())
            .lo
            .try_into()
            .unwrap_or(usize::MAX);
        // A pattern for a field in a choice goes by the row, whichever branch that takes.
        let is_by_row = matches!(goal, Goal::Pattern(_))
            && self.model.vars[var].scope.repeats.len() == repeat.level() + 1;
        let direct = is_by_row || self.model.is_direct(var, repeat);
        self.lanes[var].aims.push(Aim {
            goal,
            span: span.clone(),
            level: repeat.level(),
            direct,
            cells,
        });
    }

    pub(super) fn is_planned(&self, var: VarId) -> bool {
        self.lanes[var]
            .aims
            .iter()
            .any(|aim| matches!(aim.goal, Goal::Plan(_)))
    }

    /// The bounds of a variable that may take any value within the same bounds on every row.
    fn steady_bounds(&self, repeat: &Repeat, id: VarId) -> Option<(i64, i64)> {
        let var = &self.model.vars[id];
        let drawn = matches!(var.kind, Kind::Number { .. } | Kind::Words(_));
        let steady = drawn && self.is_free(id) && repeat.knows(&var.lo) && repeat.knows(&var.hi);
        if !steady {
            return None;
        }
        self.state.bounds(id).filter(|(lo, hi)| lo <= hi)
    }

    pub(super) fn required_order(repeat: &Repeat, var: VarId) -> Option<Order> {
        if repeat.has(Rule::Sorted, &[var]) {
            Some(Order::Sorted)
        } else if repeat.has(Rule::Descending, &[var]) {
            Some(Order::Reversed)
        } else {
            None
        }
    }

    fn plan_brackets(&mut self, repeat: &Repeat, condition: &Condition, count: usize) {
        let var = condition.vars[0];
        let (spread, last) = (self.spread(var), narrow(self.model.ranges[var].hi));
        let mut letters: Vec<i64> = (0..count)
            .map(|_| spread.draw(&mut self.rng, 0, last))
            .collect();
        if let Some(brackets) = Brackets::of(&self.model.vars[var]) {
            brackets.mend(&mut letters);
        }
        self.aim(repeat, var, &condition.span, Goal::Plan(letters));
    }

    fn plan_trend(&mut self, repeat: &Repeat, &Trend { var, rises, step }: &Trend, rows: usize) {
        let order = if rises {
            Order::Sorted
        } else {
            Order::Reversed
        };
        let goal = if self.model.is_direct(var, repeat) {
            let bounds = self.outlook(repeat).within_bounds(var);
            let (lo, hi) = self.spread(var).window(
                narrow(bounds.lo),
                narrow(bounds.hi),
                step.saturating_mul(rows as u64),
            );
            Goal::LooseOrder {
                order,
                range: Interval {
                    lo: lo.into(),
                    hi: hi.into(),
                },
            }
        } else {
            Goal::StringOrder { order, rows }
        };
        self.aim(repeat, var, &repeat.span, goal);
    }

    /// Samples without replacement, from all the combinations of the condition's fields.
    fn plan_distinct(&mut self, repeat: &Repeat, condition: &Condition) -> Result<bool, Stuck> {
        // The first field counts most in a combination's number, so it can come out sorted.
        let mut vars = condition.vars.clone();
        sort_few(&mut vars, |&var| {
            Self::required_order(repeat, var).is_none()
        });
        if vars
            .iter()
            .any(|&var| vars.len() > 1 && repeat.has(Rule::Distinct, &[var]))
        {
            return Ok(true);
        }
        let Some(cells) = self.outlook(repeat).cells(vars[0], repeat.level()).single() else {
            return Ok(false);
        };
        let cells = cells.try_into().unwrap_or(usize::MAX);
        self.afford(cells)?;
        let (mut windows, mut most) = (Vec::new(), 0u64);
        for &var in &vars {
            let string = self.model.is_letter(var) && !self.model.is_direct(var, repeat);
            let counted = repeat
                .demands
                .iter()
                .any(|it| it.column.var == var && it.column.fold == Fold::Count);
            let usable = !string && !counted && !self.is_planned(var);
            let Some((lo, hi)) = self.steady_bounds(repeat, var).filter(|_| usable) else {
                return Ok(false);
            };
            if let (Some(pattern @ Pattern::Colliding(table)), [_]) = (self.pattern(var), &vars[..])
                && repeat.demands.is_empty()
                && Self::required_order(repeat, var).is_none()
                && let Some(keys) = table.keys(cells, lo, hi, true)
            {
                self.lanes[var].shown = Some(pattern);
                self.aim(repeat, var, &condition.span, Goal::Plan(keys));
                return Ok(true);
            }
            let hi = if vars.len() == 1 {
                self.affordable(repeat, var, cells).clamp(lo, hi)
            } else {
                hi
            };
            let (lo, hi) = self.spread(var).window(lo, hi, cells as u64);
            // With more combinations than 64 bits can number, drawing again is hardly ever needed.
            let gaps = hi.abs_diff(lo);
            let Some(product) =
                (u128::from(most) * u128::from(gaps) + u128::from(most) + u128::from(gaps))
                    .try_into()
                    .ok()
            else {
                return Ok(false);
            };
            most = product;
            windows.push((lo, u128::from(gaps) + 1));
        }
        let mut numbers = self
            .rng
            .sample(cells, most)
            .ok_or_else(|| Stuck::At(condition.span.clone()))?;
        let order = Self::required_order(repeat, vars[0]).unwrap_or(self.order(vars[0]));
        order.arrange(&mut self.rng, &mut numbers);
        self.show_order(repeat, vars[0], order);
        self.steps += cells as u64;
        for (&var, &(lo, size)) in vars.iter().zip(&windows).rev() {
            let split = |number: &mut u64| {
                let (rest, digit) = u64::try_from(size)
                    .map_or((0, *number), |size| (*number / size, *number % size));
                *number = rest;
                lo.wrapping_add_unsigned(digit)
            };
            let values = numbers.iter_mut().map(split).collect();
            self.aim(repeat, var, &condition.span, Goal::Plan(values));
        }
        Ok(true)
    }

    /// The highest value up to which any `cells` different values stay within a limit on their sum.
    fn affordable(&self, repeat: &Repeat, var: VarId, cells: usize) -> i64 {
        let sums = repeat
            .demands
            .iter()
            .filter(|demand| demand.column.var == var && demand.column.fold == Fold::Sum);
        let limits = sums.filter_map(|demand| {
            Some(Interval::meeting(demand.op, self.state.eval(&demand.value)?).hi)
        });
        let cells = cells.max(1) as i128;
        narrow(
            limits
                .min()
                .unwrap_or(i128::MAX)
                .saturating_add(cells * (cells - 1) / 2)
                .div_euclid(cells),
        )
    }

    /// Meets `sorted` and `descending`, and gives other columns the order that the recipe likes.
    fn plan_order(&mut self, repeat: &Repeat, var: VarId, count: usize) {
        let required = Self::required_order(repeat, var);
        let order = required.unwrap_or(self.order(var));
        let has_order = self.lanes[var].aims.iter().any(|aim| {
            matches!(
                aim.goal,
                Goal::LooseOrder { .. } | Goal::StringOrder { .. } | Goal::Pattern(_)
            )
        });
        if order == Order::Shuffled || self.is_planned(var) || has_order && required.is_none() {
            return;
        }
        let distinct = repeat
            .conditions
            .iter()
            .any(|condition| condition.rule == Rule::Distinct && condition.vars.contains(&var));
        let free =
            self.lanes[var].aims.is_empty() && !distinct && self.model.is_direct(var, repeat);
        if free && let Some((lo, hi)) = self.steady_bounds(repeat, var) {
            let spread = self.spread(var);
            let mut values: Vec<i64> = (0..count)
                .map(|_| spread.draw(&mut self.rng, lo, hi))
                .collect();
            values.sort_unstable();
            order.arrange(&mut self.rng, &mut values);
            self.show_order(repeat, var, order);
            self.aim(repeat, var, &repeat.span, Goal::Plan(values));
        } else if required.is_some() {
            let (sign, gap) = (
                if order == Order::Sorted { 1 } else { -1 },
                repeat.has(Rule::Distinct, &[var]).into(),
            );
            self.aim(repeat, var, &repeat.span, Goal::Sorted { sign, gap });
        } else if self.recipe.order.is_some()
            && self.model.is_direct(var, repeat)
            && self.can_drift(repeat, var)
        {
            let range = self.outlook(repeat).within_bounds(var);
            self.aim(repeat, var, &repeat.span, Goal::LooseOrder { order, range });
            self.show_order(repeat, var, order);
        }
    }

    /// Notes for the summary an order that the recipe chose.
    fn show_order(&mut self, repeat: &Repeat, var: VarId, order: Order) {
        if order != Order::Shuffled && Self::required_order(repeat, var).is_none() {
            self.lanes[var].shown = Some(Pattern::Ordered(order));
        }
    }

    fn can_drift(&self, repeat: &Repeat, id: VarId) -> bool {
        let var = &self.model.vars[id];
        let is_drawn =
            matches!(var.kind, Kind::Number { .. } | Kind::Words(_)) && !self.lanes[id].sized;
        is_drawn && repeat.knows(&var.lo) && repeat.knows(&var.hi)
    }
}

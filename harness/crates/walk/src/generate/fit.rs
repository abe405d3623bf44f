//! Settles how large each size of a recipe gets, so that its input fits a number of bytes.

use super::recipe::{Effort, Recipe};
use super::style::{Anchor, Spread};
use crate::interval::{Interval, Outlook};
use crate::model::{Expr, Kind, Layout, Model, Node, Repeat, Usage, VarId};
use crate::order::sort_few;
use crate::sizer::{self, Sizer};
use crate::state::narrow;

/// The budget that the edges are planned for.
pub const LARGEST_INPUT: usize = 64 << 20;
/// Most inputs are cut down to this, to be quick to try, unless twice as much holds the whole.
const USUAL_BYTES: usize = 8 << 20;
/// How far from zero values may go where an input has no room for longer ones.
const SHORT_VALUES: [u64; 7] = [999_999_999_998, 999_999_998, 999_998, 9998, 998, 98, 8];

#[derive(Clone, Default)]
pub struct Fit {
    /// For each variable, the size that was chosen for it.
    pub chosen: Vec<Option<i64>>,
    /// Whether the generator must be held to those. If not, it gets there by itself.
    pub binds: bool,
    /// The spread that takes the place of random values, to keep them short.
    pub short: Option<Spread>,
    ranges: Vec<Interval>,
}

struct Fitter<'a> {
    model: &'a Model,
    recipe: &'a Recipe,
    /// The sizes, in the order in which they are chosen.
    sizes: Vec<VarId>,
    favoured: Option<VarId>,
}

pub fn fit(model: &Model, recipe: &Recipe, budget: usize) -> Fit {
    let mut sizes: Vec<VarId> = sizer::sizes(model).collect();
    sort_few(&mut sizes, |&var| {
        (
            recipe.favoured != Some(var),
            anchor(model, recipe, var).is_none(),
            !is_count(model, var),
        )
    });
    let mut fitter = Fitter {
        model,
        recipe,
        sizes,
        favoured: recipe.favoured,
    };
    let full = fitter.within(budget);
    if recipe.scale == 1.0 && recipe.fixed_sizes.is_empty() {
        full
    } else {
        fitter.rescaled(full)
    }
}

/// Where the first sizes would leave little for later ones, makes room for a shape to show: one
/// test in place of many, and a square in place of one long row.
pub fn balanced(model: &Model, mut recipe: Recipe) -> Recipe {
    for var in sizer::sizes(model).filter(|&var| is_count(model, var)) {
        let full = fit(model, &recipe, LARGEST_INPUT);
        let Some(chosen) = full.chosen[var] else {
            continue;
        };
        if chosen >= sizer::attainable(model, var) / 2 {
            continue;
        }
        for outer in model
            .repeats_of(var, 0)
            .flat_map(|repeat| repeat.count.vars())
        {
            recipe = recipe.anchored(outer, Anchor::Low);
        }
        let is_width =
            |repeat: &Repeat| repeat.layout != Layout::Lines && repeat.count == Expr::Var(var);
        let rows = model
            .repeats
            .iter()
            .filter(|repeat| is_width(repeat))
            .find_map(|row| row.scope.repeats.last());
        if let Some(Expr::Var(height)) = rows.map(|&id| &model.repeats[id].count)
            && *height < var
            && model.vars[*height].scope == model.vars[var].scope
        {
            let chosen = fit(model, &recipe, LARGEST_INPUT).chosen;
            if chosen[*height] > chosen[var].map(|width| width.saturating_mul(100)) {
                recipe = recipe.anchored(*height, Anchor::Root);
            }
        }
    }
    recipe
}

/// The least that an input takes whose sizes are all as large as a usual input has room for.
pub fn fewest_bytes_at_full_size(model: &Model) -> usize {
    let usual = Recipe {
        effort: Effort::Usual,
        ..Recipe::largest(0)
    };
    let ranges = fit(model, &usual, LARGEST_INPUT).ranges;
    Outlook::over(model, &ranges)
        .bytes(&model.body)
        .lo
        .try_into()
        .unwrap_or(usize::MAX)
}

fn is_count(model: &Model, var: VarId) -> bool {
    model.vars[var].usage == Usage::Size || matches!(model.vars[var].kind, Kind::Big(_))
}

/// Where the recipe puts a count or a limit, if not at its largest.
pub fn anchor(model: &Model, recipe: &Recipe, var: VarId) -> Option<Anchor> {
    match recipe.style(var)?.spread {
        Spread::Near(anchor, _)
            if anchor != Anchor::High && model.vars[var].usage != Usage::Value =>
        {
            Some(anchor)
        }
        _ => None,
    }
}

impl Fitter<'_> {
    fn within(&mut self, budget: usize) -> Fit {
        let recipe = self.recipe;
        let budget = budget.min(recipe.bytes);
        let whole = self.settle(None);
        let fitting = match recipe.effort {
            Effort::Usual => self
                .holds(&whole, budget.min(2 * USUAL_BYTES))
                .then_some(whole),
            Effort::Reach | Effort::Fill => self.shortened(whole, budget),
        };
        if let Some(fit) = fitting {
            return fit;
        }
        let target = if recipe.effort == Effort::Fill {
            budget
        } else {
            budget.min(USUAL_BYTES)
        };
        if self.favoured.is_some() {
            let alone = self.settle(Some(0));
            if !self.holds(&alone, target) {
                match self.shortened(alone, budget) {
                    Some(fit) => return fit,
                    None => self.favoured = None,
                }
            }
        }
        let (mut fits, mut too_much) = (0, target as i64 + 1);
        while too_much - fits > 1 {
            let middle = fits.midpoint(too_much);
            if self.holds(&self.settle(Some(middle)), target) {
                fits = middle;
            } else {
                too_much = middle;
            }
        }
        self.settle(Some(fits))
    }

    /// With the longest values that leave room for these sizes.
    fn shortened(&self, fit: Fit, budget: usize) -> Option<Fit> {
        let longest = |widths: &[u64], budget: usize| {
            let spreads = widths
                .iter()
                .map(|&width| Some(Spread::Near(Anchor::Zero, width)));
            let mut fits = [None].into_iter().chain(spreads).map(|short| Fit {
                short,
                ..fit.clone()
            });
            fits.find(|fit| self.holds(fit, budget))
        };
        // Values of a few digits tell as much as long ones, and are read sooner.
        let modest = match self.recipe.effort {
            Effort::Reach => longest(&SHORT_VALUES[..5], budget.min(LARGEST_INPUT / 2)),
            _ => None,
        };
        modest
            .or_else(|| longest(&SHORT_VALUES, budget))
            .or_else(|| longest(&[0], budget))
    }

    /// Chooses every size, with counts at most `extra` above their smallest.
    fn settle(&self, extra: Option<i64>) -> Fit {
        let (model, recipe) = (self.model, self.recipe);
        let mut fit = self.choose(&self.sizes, |sizer, var| {
            let range = model.ranges[var];
            let wanted = match anchor(model, recipe, var) {
                Some(anchor) => {
                    let lo = sizer.nearest(var, i64::MIN)?;
                    anchor.place(lo, sizer.nearest(var, i64::MAX)?.max(lo))
                }
                None => i64::MAX,
            };
            match extra {
                Some(extra) if is_count(model, var) && self.favoured != Some(var) => {
                    Some(wanted.min(narrow(range.lo + i128::from(extra))))
                }
                _ => Some(wanted),
            }
        });
        let has_anchor = self
            .sizes
            .iter()
            .any(|&var| anchor(model, recipe, var).is_some());
        fit.binds = extra.is_some() || self.favoured.is_some() || has_anchor;
        fit
    }

    fn rescaled(&self, full: Fit) -> Fit {
        let recipe = self.recipe;
        let mut order = self.sizes.clone();
        sort_few(&mut order, |&var| recipe.fixed_size(var).is_none());
        let scaled = self.choose(&order, |_, var| {
            let scaled = |size: i64| {
                if recipe.scale == 1.0 {
                    size
                } else {
                    (size as f64 * recipe.scale).ceil() as i64
                }
            };
            // The range of a long integer has room for its sign.
            let sign = i64::from(matches!(self.model.vars[var].kind, Kind::Big(_)));
            recipe
                .fixed_size(var)
                .map(|size| size.saturating_add(sign))
                .or(full.chosen[var].map(scaled))
        });
        Fit {
            short: full.short,
            ..scaled
        }
    }

    fn choose(&self, order: &[VarId], wanted: impl Fn(&Sizer, VarId) -> Option<i64>) -> Fit {
        let mut sizer = Sizer::new(self.model);
        let mut chosen = vec![None; self.model.vars.len()];
        for &var in order {
            chosen[var] = wanted(&sizer, var).and_then(|wanted| sizer.choose(var, wanted));
        }
        let ranges = sizer.ranges().unwrap_or_else(|| self.model.ranges.clone());
        Fit {
            chosen,
            binds: true,
            short: None,
            ranges,
        }
    }

    fn holds(&self, fit: &Fit, bytes: usize) -> bool {
        let model = self.model;
        let mut ranges = fit.ranges.clone();
        for (id, var) in model.vars.iter().enumerate() {
            let repeats = || model.repeats_of(id, 0);
            let is_end = repeats()
                .flat_map(|repeat| &repeat.graph)
                .any(|graph| graph.ends.contains(&id));
            if var.usage != Usage::Value || is_end || !matches!(var.kind, Kind::Number { .. }) {
                continue;
            }
            let is_constrained = repeats().any(|repeat| {
                !repeat.trends.is_empty()
                    || repeat.conditions.iter().any(|it| it.vars.contains(&id))
            });
            let different = if is_constrained {
                narrow(Outlook::over(model, &fit.ranges).cells(id, 0).hi)
            } else {
                1
            };
            let spread = match self.recipe.spread(id) {
                Some(Spread::Any) | None if !var.scope.repeats.is_empty() => fit.short,
                spread => spread,
            };
            if let Some(spread) = spread {
                let (lo, hi) = spread.window(
                    narrow(ranges[id].lo),
                    narrow(ranges[id].hi),
                    different as u64,
                );
                ranges[id] = Interval {
                    lo: lo.into(),
                    hi: hi.into(),
                };
            }
        }
        let outlook = Outlook::over(model, &ranges);
        outlook
            .bytes(&model.body)
            .hi
            .saturating_sub(filled_lines(model, &outlook, &model.body))
            <= bytes as i128
    }
}

/// The lines that surely end in a token. Their line break takes the place of the blank counted with it.
fn filled_lines(model: &Model, outlook: &Outlook, nodes: &[Node]) -> i128 {
    let mut lines: i128 = 0;
    for (position, node) in nodes.iter().enumerate() {
        let more = match (node, nodes.get(position + 1)) {
            (Node::Field(_), Some(Node::EndLine(_))) => 1,
            (&Node::Repeat(id), next) => {
                let repeat = &model.repeats[id];
                let rows = outlook.of(&repeat.count).lo.max(0);
                match repeat.layout {
                    Layout::Lines => {
                        rows.saturating_mul(filled_lines(model, outlook, &repeat.body))
                    }
                    _ => (rows > 0 && matches!(next, Some(Node::EndLine(_)))).into(),
                }
            }
            _ => 0,
        };
        lines = lines.saturating_add(more).min(i64::MAX.into());
    }
    lines
}

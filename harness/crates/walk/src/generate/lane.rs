//! How one variable is drawn throughout an input.

use super::aim::Aim;
use super::fit::{self, Fit};
use super::pattern::Pattern;
use super::recipe::Recipe;
use super::style::{Anchor, Order, Spread};
use crate::model::{Expr, Kind, Model, Usage, VarId};
use crate::rng::{Rng, odds};

pub struct Lane {
    pub spread: Spread,
    pub order: Order,
    pub pattern: Option<Pattern>,
    /// Whether it is capped like a size.
    pub sized: bool,
    /// The most that it may be, unless its bounds force it higher.
    pub ceiling: i64,
    /// Whether a sum is shared out evenly, or goes to the first rows.
    pub even: bool,
    pub aims: Vec<Aim>,
    /// For each guard, how much it last cut from each end of the range. The next row is often alike.
    pub cuts: Vec<[i128; 2]>,
    /// The pattern that it really got, and for a graph on how many vertices.
    pub shown: Option<Pattern>,
    pub vertices: u64,
    /// Whether so many rows were drawn again that its style no longer shows.
    pub blurred: bool,
}

impl Lane {
    pub fn new(model: &Model, id: VarId, recipe: &Recipe, fit: &Fit, rng: &mut Rng) -> Lane {
        let (var, style) = (&model.vars[id], recipe.style(id));
        let has_set_sizes = recipe.sizes.is_some();
        let sized = match var.usage {
            Usage::Size => true,
            Usage::Limit => has_set_sizes || !rng.one_in(4),
            Usage::Value => false,
        };
        // An even draw seldom reaches the cap, or stays near the floor.
        let random_size = rng.weighted(&[
            odds(2, Spread::HIGH),
            odds(1, Spread::Magnitudes),
            odds(1, Spread::Landmarks),
            odds(4, Spread::Any),
        ]);
        let chosen = fit.chosen.get(id).copied().flatten().filter(|_| fit.binds);
        let is_placed = recipe.fixed_size(id).is_some() || fit::anchor(model, recipe, id).is_some();
        let as_length = recipe
            .letters
            .and_then(|_| length_among_twins(model, id, rng));
        let spread = match style {
            _ if chosen.is_some() && is_placed => Spread::HIGH,
            Some(style) => style.spread,
            None if sized => recipe.sizes.or(as_length).unwrap_or(random_size),
            None => {
                let letters = recipe.letters.filter(|_| model.is_letter(id));
                letters
                    .or(recipe.values)
                    .unwrap_or_else(|| Spread::random(rng))
            }
        };
        let may_shorten = !sized
            && spread == Spread::Any
            && !var.scope.repeats.is_empty()
            && matches!(var.kind, Kind::Number { .. });
        let pattern = style.and_then(|style| style.pattern);
        let order = match pattern {
            Some(Pattern::Ordered(order)) => order,
            _ => recipe.order.unwrap_or_else(|| Order::random(rng)),
        };
        Lane {
            spread: fit.short.filter(|_| may_shorten).unwrap_or(spread),
            order,
            pattern,
            sized: sized || chosen.is_some(),
            ceiling: chosen.unwrap_or(i64::MAX),
            even: has_set_sizes || !rng.one_in(4),
            aims: Vec::new(),
            cuts: vec![[0; 2]; var.guards.len()],
            shown: None,
            vertices: 0,
            blurred: false,
        }
    }
}

/// Of two strings with the same letters, the first is long and the second mostly short, so that it is found there often.
fn length_among_twins(model: &Model, id: VarId, rng: &mut Rng) -> Option<Spread> {
    let is_length_of = |letter: VarId| {
        let string = model.vars[letter].scope.repeats.last();
        string.is_some_and(|&string| model.repeats[string].count == Expr::Var(id))
    };
    for (letter, var) in model.vars.iter().enumerate() {
        match var.twin {
            Some(twin) if is_length_of(twin.var) => return Some(Spread::HIGH),
            Some(_) if is_length_of(letter) && !rng.one_in(3) => {
                return Some(Spread::Near(Anchor::Low, 2));
            }
            _ => {}
        }
    }
    None
}

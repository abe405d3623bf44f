//! Large edges that a validator turns down, at the largest size that it takes.
//!
//! A statement may bound something that only follows from the input, such as the length of the answer. The
//! worst input then lies somewhere below the bounds of the sizes.

use std::collections::HashSet;

use harness_spec::Recipe;

use super::edges::{self, FullSize};
use crate::hunt::schedule::Allowance;
use crate::model::Result;

/// Each halves the range of magnitudes, so these are enough even for a size near 10^18.
const HALVINGS: usize = 10;
/// An edge that is valid only below this size is wrong in its shape, not in its size.
const LEAST_SIZE: f64 = 16.0;

pub fn try_smaller(full: &FullSize, time: Allowance) -> Result<()> {
    let search = full.search;
    let mut refused = std::mem::take(&mut search.ledger().refused_edges);
    let mut names = HashSet::new();
    refused.retain(|recipe| names.insert(recipe.scaled(1.0).name()));
    let share = search.share(time);
    for recipe in &refused {
        if search.is_over() || search.is_spent(share) {
            break;
        }
        if let Some(scale) = largest_valid_scale(full, recipe)? {
            edges::try_all(search, &[full.at(recipe, scale)], time)?;
        }
    }
    Ok(())
}

fn largest_valid_scale(full: &FullSize, recipe: &Recipe) -> Result<Option<f64>> {
    let is_valid = |scale| full.search.is_valid(&full.at(recipe, scale).request);
    let mut valid = LEAST_SIZE / full.described.largest_size_of(recipe).max(1) as f64;
    let mut invalid = 1.0;
    if valid >= invalid || !is_valid(valid)? {
        return Ok(None);
    }
    for _ in 0..HALVINGS {
        let middle = (valid * invalid).sqrt();
        if is_valid(middle)? {
            valid = middle;
        } else {
            invalid = middle;
        }
        // Validating large inputs is slow, and a little more would show nothing new.
        if invalid < valid * 1.2 {
            break;
        }
    }
    Ok(Some(valid))
}

//! Edits of a valid input's structure, which the mutator and the shrinker share.
//!
//! An `Edit` says which values change and which rows come or go, and `replay` writes the result and mends what that
//! broke.

mod dimension;
mod replay;

pub use self::dimension::{Cut, Dimension};
pub use self::replay::{Edit, Insertion, replay, rows};
use crate::model::{Kind, Model, VarId};
use crate::read::Cell;

/// The variable of a cell whose value can be edited as a plain integer.
pub fn editable(model: &Model, cell: &Cell) -> Option<VarId> {
    cell.var().filter(|&var| {
        model.ranges[var].single().is_none() && !matches!(model.vars[var].kind, Kind::Big(_))
    })
}

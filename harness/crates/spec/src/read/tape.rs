//! The structure of a valid input, in the form that the shrinker edits.

use crate::big::Big;

/// Fields, repeats and choices, flattened in reading order.
#[derive(Clone, Default)]
pub struct Tape {
    pub cells: Vec<Cell>,
    pub bigs: Vec<Big>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub tag: Tag,
    /// The position after the cell and all that it holds.
    pub end: u32,
    /// A field's value (for a big one, its position in `bigs`), a repeat's count, or a branch.
    pub value: i64,
}

/// The numbers are small to keep a cell at 16 bytes; the parser's limits see that they fit.
#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    Field(u16),
    Repeat(u16),
    Choice,
}

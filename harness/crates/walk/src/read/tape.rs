//! The structure of a valid input, in the form that the mutator edits.

use std::ops::Range;

use crate::big::Big;
use crate::model::{Kind, Model, VarId};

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

impl Cell {
    pub fn var(&self) -> Option<VarId> {
        match self.tag {
            Tag::Field(var) => Some(var.into()),
            _ => None,
        }
    }
}

impl Tape {
    pub fn cells_of(
        &self,
        var: VarId,
        among: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> {
        among.filter(move |&cell| self.cells[cell].tag == Tag::Field(var as u16))
    }

    pub fn find(&self, among: Range<usize>, var: VarId) -> Option<usize> {
        self.cells_of(var, among).next()
    }

    pub fn column(&self, var: VarId) -> impl Iterator<Item = usize> {
        self.cells_of(var, 0..self.cells.len())
    }

    /// Copies a row of `from` to the end, where only an insertion leads to it, and gives its cells.
    pub fn append(&mut self, model: &Model, from: &Tape, row: Range<usize>) -> Range<usize> {
        let start = self.cells.len();
        for mut cell in from.cells[row.clone()].iter().copied() {
            cell.end = (cell.end as usize - row.start + start) as u32;
            if let Some(Kind::Big(_)) = cell.var().map(|var| &model.vars[var].kind) {
                self.bigs.push(from.bigs[cell.value as usize].clone());
                cell.value = self.bigs.len() as i64 - 1;
            }
            self.cells.push(cell);
        }
        start..self.cells.len()
    }
}

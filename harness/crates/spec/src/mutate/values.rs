//! Random edits that leave every size as it is.

use harness_walk::big::Big;
use harness_walk::model::{Kind, Model, Usage, VarId};
use harness_walk::read::{Cell, Tag, Tape};
use harness_walk::state::narrow;

use super::{Edit, Mutator, editable};

/// The variable of a cell that can be edited without adding or dropping rows.
pub fn plain(model: &Model, cell: &Cell) -> Option<VarId> {
    editable(model, cell).filter(|&var| model.vars[var].usage != Usage::Size)
}

pub fn values(tape: &Tape, var: VarId) -> Vec<i64> {
    tape.column(var)
        .map(|cell| tape.cells[cell].value)
        .collect()
}

impl Mutator<'_> {
    pub(super) fn change(&mut self) -> Option<Edit> {
        let (model, tape) = (self.model, self.tape);
        let is_big = |cell: &Cell| {
            cell.var()
                .is_some_and(|var| matches!(model.vars[var].kind, Kind::Big(_)))
        };
        let at = self.any_cell(|cell| {
            cell.tag == Tag::Choice || is_big(cell) || plain(model, cell).is_some()
        })?;
        let cell = tape.cells[at];
        let mut edit = Edit::of(tape);
        match cell.var() {
            Some(_) if is_big(&cell) => {
                edit.big = Some((at, self.big_near(&tape.bigs[cell.value as usize])));
            }
            Some(var) => edit.values[at] = self.value_for(var, cell.value, &values(tape, var)),
            // A cell does not know how many branches there are, and `replay` refuses one too many.
            None => edit.values[at] = self.rng.up_to(cell.value as u64 + 2) as i64,
        }
        Some(edit)
    }

    pub(super) fn swap(&mut self) -> Option<Edit> {
        let (model, tape) = (self.model, self.tape);
        let first = self.any_cell(|cell| plain(model, cell).is_some())?;
        let second = self.any_cell(|cell| cell.tag == tape.cells[first].tag)?;
        let mut edit = Edit::of(tape);
        edit.values.swap(first, second);
        Some(edit)
    }

    pub(super) fn overwrite(&mut self) -> Option<Edit> {
        let (model, tape) = (self.model, self.tape);
        let first = self.any_cell(|cell| plain(model, cell).is_some())?;
        let var = tape.cells[first].var()?;
        let theirs = values(self.other, var);
        let theirs = theirs.iter().skip(self.rng.index(theirs.len()));
        let ours = tape.cells_of(var, first..tape.cells.len());
        let mut edit = Edit::of(tape);
        for (cell, &value) in ours.zip(theirs).take(self.stretch()) {
            edit.values[cell] = value;
        }
        Some(edit)
    }

    /// Something to put in place of `old`. The bounds that hold just there are not known until
    /// `replay` gets there, so the values in `column` stand in for them.
    pub(super) fn value_for(&mut self, var: VarId, old: i64, column: &[i64]) -> i64 {
        let range = self.model.ranges[var];
        let (lo, hi) = (narrow(range.lo), narrow(range.hi));
        let sign = self.rng.pick(&[-1, 1]);
        let mut seen = || {
            column
                .get(self.rng.index(column.len()))
                .copied()
                .unwrap_or(old)
        };
        let (seen, also_seen) = (seen(), seen());
        match self.rng.up_to(5) {
            0 => old.saturating_add(sign),
            1 => old.saturating_add(sign * self.rng.magnitude(hi.abs_diff(lo) / 2) as i64),
            2 => self.rng.pick(&[lo, hi, 0, old.saturating_neg()]),
            3 => seen,
            4 => self.between(seen, also_seen),
            _ => self.between(lo, hi),
        }
    }

    fn between(&mut self, a: i64, b: i64) -> i64 {
        a.min(b)
            .saturating_add_unsigned(self.rng.up_to(a.abs_diff(b)))
    }

    fn big_near(&mut self, old: &Big) -> Big {
        match self.rng.up_to(3) {
            0 => old.half(),
            1 => old.plus(old),
            2 => old.negated(),
            _ => old.plus(&Big::of(self.rng.pick(&[-1, 1]))),
        }
    }
}

//! The mutator: picks an edit of a valid input. `mutate` picks one at random, and `nudge` one with an aim.

mod grow;
mod nudge;
mod values;

use harness_walk::edit::{Cut, Dimension, Edit, editable, replay, rows};
use harness_walk::model::{Model, Usage};
use harness_walk::read::{self, Cell, Tape};
use harness_walk::rng::{Odds, Rng, odds};

use self::grow::Origin;
pub use self::nudge::{IntegerField, Nudge, integer_fields, nudge};

/// The most rows or values in one edit.
const MAX_STRETCH: u64 = 8;
const MAX_MOVES: usize = 24;
/// Conditions refuse some moves more often than others, which would be rare if they had one try.
const TRIES_PER_MOVE: usize = 4;
/// Cells that all tries may go through, so that a large input is given up on sooner.
const MAX_WORK: usize = 20_000_000;

#[derive(Clone, Copy)]
enum Move {
    Change,
    /// Two values of a column trade places, which is how a permutation can change.
    Swap,
    /// Values of the other input replace some of this one, which needs no size that can grow.
    Overwrite,
    Delete,
    Insert(Origin),
}

const MOVES: [Odds<Move>; 7] = [
    // It has the most ways to go.
    odds(3, Move::Change),
    odds(1, Move::Swap),
    odds(1, Move::Overwrite),
    odds(1, Move::Delete),
    odds(1, Move::Insert(Origin::Fresh)),
    odds(1, Move::Insert(Origin::Duplicate)),
    odds(1, Move::Insert(Origin::Other)),
];

struct Mutator<'a> {
    model: &'a Model,
    tape: &'a Tape,
    /// Empty if there is no other input.
    other: &'a Tape,
    rng: Rng,
}

pub fn mutate(model: &Model, input: &[u8], other: &[u8], seed: u64) -> Option<Vec<u8>> {
    let tape = read::record(model, input)?;
    let mut mutator = Mutator {
        model,
        tape: &tape,
        other: &read::record(model, other).unwrap_or_default(),
        rng: Rng::new(seed, 0),
    };
    // An input that only lost its spare blanks is no new one.
    let unedited = replay(model, &tape, &Edit::of(&tape));
    let moves = MAX_WORK / (TRIES_PER_MOVE * tape.cells.len().max(1));
    for _ in 0..moves.clamp(2, MAX_MOVES) {
        let chosen = mutator.rng.weighted(&MOVES);
        for _ in 0..TRIES_PER_MOVE {
            if let Some(text) = mutator.make(chosen)
                && text != input
                && Some(&text) != unedited.as_ref()
                && read::check(model, &text).is_ok()
            {
                return Some(text);
            }
        }
    }
    None
}

impl<'a> Mutator<'a> {
    fn make(&mut self, chosen: Move) -> Option<Vec<u8>> {
        let edit = match chosen {
            Move::Change => self.change()?,
            Move::Swap => self.swap()?,
            Move::Overwrite => self.overwrite()?,
            Move::Delete => self.delete()?,
            Move::Insert(origin) => return self.insert(origin),
        };
        replay(self.model, self.tape, &edit)
    }

    fn delete(&mut self) -> Option<Edit> {
        let dimension = self.any_dimension()?;
        let at = self
            .rng
            .index(self.tape.cells[dimension.cell].value.max(0) as usize);
        let length = self.stretch();
        match self.rng.up_to(2) {
            0 if !dimension.edge_lists(self.tape).is_empty() => {
                dimension.contract(self.tape, at, length)
            }
            1 => dimension.cut(self.tape, at, length, Cut::Renumber(0)),
            _ => dimension.cut(self.tape, at, length, Cut::Plain),
        }
    }

    fn any_dimension(&mut self) -> Option<Dimension<'a>> {
        let model = self.model;
        let cell = self.any_cell(|cell| {
            editable(model, cell).is_some_and(|var| model.vars[var].usage == Usage::Size)
        })?;
        Some(Dimension::new(model, self.tape.cells[cell].var()?, cell))
    }

    /// Each field is as likely as any other, so that a lone `k` is not lost beside a long array.
    fn any_cell(&mut self, suits: impl Fn(&Cell) -> bool) -> Option<usize> {
        let mut by_field = vec![Vec::new(); self.model.vars.len() + 1];
        for (at, cell) in self.tape.cells.iter().enumerate() {
            if suits(cell) {
                by_field[cell.var().map_or(0, |var| var + 1)].push(at);
            }
        }
        by_field.retain(|cells| !cells.is_empty());
        let cells = by_field.get(self.rng.index(by_field.len()))?;
        Some(self.rng.pick(cells))
    }

    /// A length, most often a short one.
    fn stretch(&mut self) -> usize {
        self.rng.magnitude(MAX_STRETCH - 1) as usize + 1
    }
}

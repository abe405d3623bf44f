//! Edits with an aim: to bring a value of the input, or one that moves with it, to a wanted one.

use harness_walk::generate;
use harness_walk::model::{Kind, Model, Usage, VarId};
use harness_walk::read::{self, Cell, Tag, Tape};
use harness_walk::rng::{Rng, odds};
use harness_walk::state::narrow;

use super::grow::Origin;
use super::values::plain;
use super::{Dimension, Edit, Mutator, editable, replay};
use crate::{LARGEST_INPUT, Recipe};

/// More rows than this make an input too slow to steer with.
const MOST_ROWS: i64 = 5000;
const TRIES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Nudge {
    /// A program saw `from`, and `to` would take it elsewhere. A letter counts as its code.
    Number { from: i64, to: i64 },
    /// The same for text. With an empty `from`, any text may give way.
    Text { from: String, to: String },
    /// A value for this field, wherever it is.
    Put { field: IntegerField, value: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntegerField {
    pub least: i64,
    pub most: i64,
    /// Whether the input's length grows with it.
    pub is_count: bool,
    var: VarId,
}

pub fn integer_fields(model: &Model) -> Vec<IntegerField> {
    let is_integer = |var: &VarId| {
        matches!(
            model.vars[*var].kind,
            Kind::Number { decimals: 0, .. } | Kind::Count
        )
    };
    let field = |var: VarId| IntegerField {
        least: narrow(model.ranges[var].lo),
        most: narrow(model.ranges[var].hi),
        is_count: model.vars[var].usage == Usage::Size,
        var,
    };
    (0..model.vars.len())
        .filter(is_integer)
        .map(field)
        .collect()
}

pub fn nudge(model: &Model, input: &[u8], nudge: &Nudge, seed: u64) -> Option<Vec<u8>> {
    let tape = read::record(model, input)?;
    let mut mutator = Mutator {
        model,
        tape: &tape,
        other: &Tape::default(),
        rng: Rng::new(seed, 0),
    };
    for _ in 0..TRIES {
        let text = match nudge {
            Nudge::Number { from, to } => mutator.move_number(*from, *to),
            Nudge::Text { from, to } => replace_text(input, from, to, &mut mutator.rng),
            Nudge::Put { field, value } => mutator.put(field.var, *value),
        };
        if let Some(text) = text.filter(|it| it != input && read::check(model, it).is_ok()) {
            return Some(text);
        }
    }
    None
}

impl Mutator<'_> {
    fn move_number(&mut self, from: i64, to: i64) -> Option<Vec<u8>> {
        let (model, gap) = (self.model, to.checked_sub(from)?);
        // Programs often count from 0 where the input counts from 1.
        let slack = self.rng.weighted(&[odds(2, 0), odds(1, 1)]);
        let moved = |cell: &Cell| {
            let seen = as_seen(model, cell).filter(|seen| seen.abs_diff(from) <= slack)?;
            stored(model, cell.var()?, seen.checked_add(gap)?)
        };
        // One time in four, a match is taken for chance.
        if let Some(at) = self
            .any_cell(|cell| moved(cell).is_some())
            .filter(|_| !self.rng.one_in(4))
        {
            return self.set(at, moved(&self.tape.cells[at])?);
        }
        // Most results hang on the values, and a few on how many there are.
        let wants_a_size = self.rng.one_in(5);
        let first = self.any_cell(|cell| {
            editable(model, cell).is_some() && plain(model, cell).is_none() == wants_a_size
        });
        let first = first.or_else(|| self.any_cell(|cell| editable(model, cell).is_some()))?;
        if plain(model, &self.tape.cells[first]).is_none() || self.rng.one_in(2) {
            return self.spread(first, gap);
        }
        self.shift_half(first, gap)
    }

    /// Where a result hangs on one or two values of a column, this moves just the right one every few times.
    /// A value with no room that way moves the other: a difference also grows when what it subtracts shrinks.
    fn shift_half(&mut self, first: usize, gap: i64) -> Option<Vec<u8>> {
        let (model, tape) = (self.model, self.tape);
        let var = plain(model, &tape.cells[first])?;
        let mut edit = Edit::of(tape);
        for cell in tape.column(var).filter(|_| self.rng.one_in(2)) {
            let old = edit.values[cell];
            let ways = [old.checked_add(gap), old.checked_sub(gap)];
            let moved = ways.into_iter().find_map(|new| stored(model, var, new?));
            edit.values[cell] = moved.unwrap_or(old);
        }
        self.in_order(first, edit)
    }

    /// Adds `gap` to a value, and what does not fit there to others of its column.
    fn spread(&mut self, first: usize, mut gap: i64) -> Option<Vec<u8>> {
        let (model, tape) = (self.model, self.tape);
        let Some(var) = plain(model, &tape.cells[first]) else {
            // Where so many rows are too many, twice as many may still come nearer.
            let size = tape.cells[first].value;
            let wanted = Some(size.saturating_add(gap)).filter(|it| (0..=MOST_ROWS).contains(it));
            return self.set(first, wanted.unwrap_or(size.saturating_mul(2)));
        };
        let (least, most) = (narrow(model.ranges[var].lo), narrow(model.ranges[var].hi));
        let mut edit = Edit::of(tape);
        for cell in tape
            .cells_of(var, first..tape.cells.len())
            .chain(tape.cells_of(var, 0..first))
        {
            let old = edit.values[cell];
            edit.values[cell] = old.saturating_add(gap).max(least).min(most);
            gap -= edit.values[cell].saturating_sub(old);
        }
        self.in_order(first, edit)
    }

    fn put(&mut self, var: VarId, value: i64) -> Option<Vec<u8>> {
        if self.model.vars[var].usage == Usage::Size {
            return self.afresh(var, value);
        }
        let at = self.any_cell(|cell| cell.var() == Some(var))?;
        let mut edit = self.with_value(at, value);
        // A field that an earlier one bounds needs room there first.
        for bound in self.model.vars[var].hi.vars() {
            if let Some(cell) = self.tape.cells_of(bound, 0..at).next_back()
                && plain(self.model, &self.tape.cells[cell]).is_some()
            {
                edit.values[cell] = edit.values[cell].max(value);
            }
        }
        self.in_order(at, edit)
    }

    fn set(&mut self, at: usize, value: i64) -> Option<Vec<u8>> {
        let (model, tape, cell) = (self.model, self.tape, self.tape.cells[at]);
        let var = cell.var()?;
        if model.vars[var].usage != Usage::Size {
            let edit = self.with_value(at, value);
            return self.in_order(at, edit);
        }
        let value = Some(value.min(narrow(model.ranges[var].hi)))
            .filter(|it| (0..=MOST_ROWS).contains(it))?;
        let dimension = Dimension::new(model, var, at);
        let resized = if value > cell.value {
            self.grow(
                &dimension,
                cell.value as usize,
                (value - cell.value) as usize,
                Origin::Fresh,
            )
        } else {
            dimension
                .without_tail(tape, value as usize)
                .find_map(|edit| replay(model, tape, &edit))
        };
        resized
            .filter(|it| read::check(model, it).is_ok())
            .or_else(|| self.afresh(var, value))
    }

    /// A value may matter only when it is asked for later, so half the time a like field gets it too.
    fn with_value(&mut self, at: usize, value: i64) -> Edit {
        let (model, tape) = (self.model, self.tape);
        let mut edit = Edit::of(tape);
        edit.values[at] = value;
        let range_of = |cell: &Cell| {
            plain(model, cell).map(|var| (model.ranges[var].lo, model.ranges[var].hi))
        };
        let is_like = |cell: &Cell| {
            cell.tag != tape.cells[at].tag
                && range_of(cell).is_some()
                && range_of(cell) == range_of(&tape.cells[at])
        };
        if let Some(echo) = self.any_cell(is_like).filter(|_| self.rng.one_in(2)) {
            edit.values[echo] = value;
        }
        edit
    }

    /// A new input with this size, and the other sizes in proportion.
    fn afresh(&mut self, var: VarId, value: i64) -> Option<Vec<u8>> {
        let sizes = harness_walk::reach::sizes(self.model);
        let size = sizes.iter().find(|size| size.var == var)?;
        let recipe =
            Recipe::largest(self.rng.bits()).scaled(value as f64 / size.largest.max(1) as f64);
        let made = generate::generate(
            self.model,
            &recipe.with_size(size, value),
            LARGEST_INPUT / 16,
        );
        Some(made.ok()?.input)
    }

    /// The edited input, with the column of `cell` sorted again if it has to be.
    fn in_order(&self, cell: usize, mut edit: Edit) -> Option<Vec<u8>> {
        let (model, tape) = (self.model, self.tape);
        let valid =
            |edit: &Edit| replay(model, tape, edit).filter(|it| read::check(model, it).is_ok());
        valid(&edit).or_else(|| {
            let holds_it = |at: &usize| {
                matches!(tape.cells[*at].tag, Tag::Repeat(_)) && tape.cells[*at].end as usize > cell
            };
            let repeat = (0..cell).rfind(holds_it)?;
            let column = Vec::from_iter(tape.cells_of(
                tape.cells[cell].var()?,
                repeat..tape.cells[repeat].end as usize,
            ));
            let mut values = Vec::from_iter(column.iter().map(|&at| edit.values[at]));
            values.sort_unstable();
            if !column.is_sorted_by_key(|&at| tape.cells[at].value) {
                values.reverse();
            }
            for (at, value) in column.into_iter().zip(values) {
                edit.values[at] = value;
            }
            valid(&edit)
        })
    }
}

/// The number that a program has once it has read a cell.
fn as_seen(model: &Model, cell: &Cell) -> Option<i64> {
    match &model.vars[editable(model, cell)?].kind {
        Kind::Words(words) => Some((*words.bytes.as_ref()?.get(cell.value as usize)?).into()),
        _ => Some(cell.value),
    }
}

/// The reverse, if the field can ever hold it.
fn stored(model: &Model, var: VarId, seen: i64) -> Option<i64> {
    let range = model.ranges[var];
    match &model.vars[var].kind {
        Kind::Words(words) => words.find(&[u8::try_from(seen).ok()?]),
        _ => (range.lo..=range.hi).contains(&seen.into()).then_some(seen),
    }
}

/// Writes `to` over a part of a word, or in place of all of it. Then a number that told its length follows.
fn replace_text(input: &[u8], from: &str, to: &str, rng: &mut Rng) -> Option<Vec<u8>> {
    let text = str::from_utf8(input).ok()?;
    let mut words = Vec::from_iter(text.split_inclusive([' ', '\n']).map(str::to_owned));
    let is_number = |word: &str| word.trim_end().bytes().all(|byte| byte.is_ascii_digit());
    let suits = |at: &usize| {
        words[*at].contains(from) && (!from.is_empty() || is_number(&words[*at]) == is_number(to))
    };
    let places = Vec::from_iter((0..words.len()).filter(suits));
    let at = *places.get(rng.index(places.len()))?;
    let length = words[at].trim_end().len();
    let part = match length.checked_sub(to.len()) {
        _ if !from.is_empty() => words[at]
            .find(from)
            .map(|start| start..start + from.len())?,
        Some(spare) if rng.one_in(2) => {
            let start = rng.index(spare + 1);
            start..start + to.len()
        }
        _ => 0..length,
    };
    words[at].get(part.clone())?;
    words[at].replace_range(part, to);
    let (old, new) = (length.to_string(), words[at].trim_end().len().to_string());
    if let Some(count) = words[..at].iter_mut().rfind(|word| word.trim_end() == old)
        && rng.one_in(2)
    {
        count.replace_range(..old.len(), &new);
    }
    Some(words.concat().into_bytes())
}

//! From a case to the lines that its description would have for it.

use std::cell::Cell;
use std::collections::HashMap;

use harness_compare::value::{Spelling, Value};
use harness_spec::syntax::{
    Alternative, Count, ExprKind, Item, ItemKind, Statement, StatementKind,
};

use super::{Passing, Variable, count_of, evaluate, fields_in, fields_of};

pub struct Lines {
    pub text: Vec<u8>,
    /// No field had to be guessed, so if the lines are not valid, neither is the case.
    pub is_certain: bool,
}

impl Passing {
    /// `None` if the case has another shape, or the description has more than the arguments can tell.
    pub fn lines(&self, case: &[u8]) -> Option<Lines> {
        let written = str::from_utf8(case)
            .ok()?
            .lines()
            .filter(|it| !it.trim().is_empty());
        let values = written.map(|line| Value::parse(line, Spelling::Json).ok());
        let values = self.unfolded(values.collect::<Option<_>>()?)?;
        let mut writer = Writer {
            passing: self,
            text: String::new(),
            gaps: Vec::new(),
            known: HashMap::new(),
            open: HashMap::new(),
        };
        writer.statements(&self.tree.statements, &Vec::from_iter(&values))?;

        let (mut text, mut copied) = (String::new(), 0);
        for gap in &writer.gaps {
            text += &writer.text[copied..gap.at];
            text += &gap.value.or(gap.guess)?.to_string();
            copied = gap.at;
        }
        Some(Lines {
            text: (text + &writer.text[copied..]).into_bytes(),
            is_certain: self.operations.is_none()
                && writer.gaps.iter().all(|gap| gap.value.is_some()),
        })
    }
}

/// The place of a field that is not passed.
struct Gap {
    at: usize,
    value: Option<i128>,
    guess: Option<i128>,
}

struct Writer<'a> {
    passing: &'a Passing,
    text: String,
    gaps: Vec<Gap>,
    known: HashMap<Variable<'a>, i128>,
    /// The gaps that wait for a length to give their value.
    open: HashMap<Variable<'a>, usize>,
}

impl<'a> Writer<'a> {
    /// `values` are the arguments at the depth that is being written.
    fn statements(&mut self, statements: &'a [Statement], values: &[&Value]) -> Option<()> {
        for statement in statements {
            match &statement.kind {
                StatementKind::Line(items) => {
                    let start = self.text.len();
                    for item in items {
                        self.item(item, None, values)?;
                    }
                    if self.text.len() > start {
                        self.text.pop();
                    }
                    self.text.push('\n');
                }
                StatementKind::Repeat { count, body, .. } => {
                    let write = |it: &mut Self, _, row: &[&Value]| it.statements(body, row);
                    self.rows(count, &fields_of(body), None, values, write)?;
                }
                StatementKind::Let { name, value } => {
                    if let Some(value) = evaluate(value, &|it| self.known.get(&it).copied()) {
                        self.known.insert(Variable::Value(&name.text), value);
                    }
                }
                StatementKind::Choice(_) => return None,
                StatementKind::Require(_) | StatementKind::Remark => {}
            }
        }
        Some(())
    }

    fn rows(
        &mut self,
        count: &'a Count,
        fields: &[&str],
        length: Option<usize>,
        values: &[&Value],
        mut write_row: impl FnMut(&mut Self, usize, &[&Value]) -> Option<()>,
    ) -> Option<()> {
        let positions = self.passing.positions(fields);
        let columns = positions.iter().map(|&at| values[at].items());
        let columns: Vec<&[Value]> = columns.collect::<Option<_>>()?;
        let length = length.or(columns.first().map(|it| it.len()))?;
        if columns.iter().any(|it| it.len() != length) {
            return None;
        }
        self.settle(count, length);
        let mut row = values.to_vec();
        for index in 0..length {
            for (&at, column) in positions.iter().zip(&columns) {
                row[at] = &column[index];
            }
            write_row(self, index, &row)?;
        }
        Some(())
    }

    /// Gives the open field in a count, such as `n` in `n - 1`, the value that makes it this length.
    fn settle(&mut self, count: &'a Count, length: usize) -> Option<()> {
        let asked = Cell::new(None);
        let with = |value: i128| {
            count_of(count, &|name| {
                if self.open.contains_key(&name) && asked.get().is_none_or(|it| it == name) {
                    asked.set(Some(name));
                    return Some(value);
                }
                self.known.get(&name).copied()
            })
        };
        let (base, length) = (with(0)?, length as i128);
        let value = length
            .checked_sub(base)?
            .checked_div(with(1)?.checked_sub(base)?)?;
        if with(value)? == length {
            let name = asked.get()?;
            self.gaps[self.open.remove(&name)?].value = Some(value);
            self.known.insert(name, value);
        }
        Some(())
    }

    /// Writes the item with a blank after each token. `given` is its part of the array around it.
    fn item(&mut self, item: &'a Item, given: Option<&Value>, values: &[&Value]) -> Option<()> {
        let value = self.passing.position(item).map(|at| values[at]).or(given);
        let name = item.name.as_ref().map(|name| Variable::Value(&name.text));
        match (&item.kind, value) {
            (ItemKind::Single { alternatives, .. }, None) => {
                let (Alternative::Value(least) | Alternative::Range(least, _)) =
                    alternatives.first()?;
                let guess = evaluate(least, &|it| self.known.get(&it).copied());
                let is_fixed = matches!(alternatives[..], [Alternative::Value(_)]);
                let value = guess.filter(|_| is_fixed);
                if let Some(name) = name {
                    self.open.insert(name, self.gaps.len());
                }
                let at = self.text.len();
                self.gaps.push(Gap { at, value, guess });
            }
            (ItemKind::Single { alternatives, .. }, Some(value)) => {
                let has_words = matches!(alternatives.first()?, Alternative::Value(it) if matches!(it.kind, ExprKind::Text(_)));
                match (value, name) {
                    (Value::List(_), _) => return None,
                    // A description of a tree's values says nothing of its gaps.
                    (Value::Null, _) if !has_words => return None,
                    (Value::Text(text), _) => self.text += text,
                    (Value::Bool(truth), _) if !has_words => {
                        self.text += if *truth { "1" } else { "0" }
                    }
                    (Value::Integer(number), Some(name)) => {
                        self.known.insert(name, (*number).into());
                        self.text += &number.to_string();
                    }
                    _ => self.text += &value.to_string(),
                }
            }
            (ItemKind::String { count, .. }, Some(value)) => {
                let text = letters(value)?;
                self.settle(count, text.chars().count());
                self.text += &text;
            }
            (ItemKind::Permutation { first, last, .. }, Some(Value::List(items))) => {
                // Its last value is as good as a count.
                if let ExprKind::Field { name, .. } = &last.kind
                    && let Some(gap) = self.open.remove(&Variable::Value(&name.text))
                {
                    let first = first
                        .as_ref()
                        .map_or(Some(1), |it| evaluate::<i128>(it, &|_| None))?;
                    self.gaps[gap].value = Some(first + items.len() as i128 - 1);
                }
                self.text
                    .extend(items.iter().map(|item| format!("{item} ")));
                return Some(());
            }
            (ItemKind::Array { items, count, .. }, None | Some(Value::List(_))) => {
                let given = value.and_then(Value::items);
                let flat = given.filter(|it| {
                    items.len() > 1 && it.first().is_some_and(|first| first.items().is_none())
                });
                let records = flat.map(|it| {
                    Vec::from_iter(it.chunks(items.len()).map(|row| Value::List(row.to_vec())))
                });
                let rows = records.as_deref().or(given);
                let write = |it: &mut Self, index: usize, row: &[&Value]| match (&items[..], rows) {
                    ([only], Some(rows)) => it.item(only, Some(&rows[index]), row),
                    (_, Some(rows)) => {
                        let parts = rows[index].items().filter(|it| it.len() == items.len())?;
                        items
                            .iter()
                            .zip(parts)
                            .try_for_each(|(item, part)| it.item(item, Some(part), row))
                    }
                    (_, None) => items.iter().try_for_each(|item| it.item(item, None, row)),
                };
                return self.rows(
                    count,
                    &fields_in(items),
                    rows.map(<[_]>::len),
                    values,
                    write,
                );
            }
            _ => return None,
        }
        self.text.push(' ');
        Some(())
    }
}

/// A text, or a list of letters as one.
fn letters(value: &Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text.clone()),
        Value::List(items) => items.iter().map(letters).collect(),
        _ => None,
    }
}

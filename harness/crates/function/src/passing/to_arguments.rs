//! From the lines of a valid input to a case.

use std::collections::HashMap;

use harness_compare::value::{Spelling, Value};
use harness_spec::syntax::{
    Alternative, Count, ExprKind, Item, ItemKind, Statement, StatementKind,
};

use super::{Passing, Variable, count_of, evaluate, fields_in, fields_of};
use crate::signature::Type;

impl Passing {
    /// `None` if the description has a form that is not followed here, such as a choice of lines.
    pub fn arguments(&self, lines: &[u8]) -> Option<Vec<u8>> {
        let mut reader = Reader {
            passing: self,
            lines: str::from_utf8(lines).ok()?,
            line: "",
            known: HashMap::new(),
            found: vec![Value::Null; self.arguments.len()],
        };
        reader.statements(&self.tree.statements)?;
        if !reader.lines.trim().is_empty() {
            return None;
        }
        let values = reader.found.into_iter().zip(&self.arguments);
        let values = values.map(|(value, argument)| adapted(value, &argument.kind));
        let values = self.folded(values.collect())?;
        let written = values.iter().map(|value| format!("{value}\n"));
        Some(written.collect::<String>().into_bytes())
    }
}

fn adapted(value: Value, kind: &Type) -> Value {
    match (value, kind) {
        // `[y: 0..=9, x: 0..=9; 1]` is one flat pair where the examples are flat.
        (Value::List(rows), Type::List(inner))
            if !matches!(**inner, Type::List(_))
                && rows.first().is_some_and(|row| row.items().is_some()) =>
        {
            let items = rows.iter().filter_map(Value::items).flatten().cloned();
            adapted(Value::List(items.collect()), kind)
        }
        (Value::List(items), Type::List(inner)) => {
            Value::List(items.into_iter().map(|item| adapted(item, inner)).collect())
        }
        (Value::Text(text), Type::List(_)) => {
            let letters = text.chars().map(|letter| Value::Text(letter.into()));
            adapted(Value::List(letters.collect()), kind)
        }
        (Value::Text(text), Type::Bool) => Value::Bool(text == "true" || text == "1"),
        (Value::Integer(number), Type::Bool) => Value::Bool(number != 0),
        (number @ (Value::Integer(_) | Value::Number(_)), Type::Text) => {
            Value::Text(number.to_string())
        }
        (value, _) => value,
    }
}

struct Reader<'a> {
    passing: &'a Passing,
    /// Those after the present one.
    lines: &'a str,
    line: &'a str,
    known: HashMap<Variable<'a>, i128>,
    /// What each argument was last, at the depth that is being read.
    found: Vec<Value>,
}

impl<'a> Reader<'a> {
    fn statements(&mut self, statements: &'a [Statement]) -> Option<()> {
        for statement in statements {
            match &statement.kind {
                StatementKind::Line(items) => {
                    (self.line, self.lines) =
                        self.lines.split_once('\n').unwrap_or((self.lines, ""));
                    for item in items {
                        self.item(item)?;
                    }
                    if !self.line.trim().is_empty() {
                        return None;
                    }
                }
                StatementKind::Repeat { count, body, .. } => {
                    let has_more = |it: &Self| !it.lines.is_empty();
                    self.rows(count, &fields_of(body), has_more, |it| it.statements(body))?;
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

    /// Reads a repeat or an array. The arguments among its fields become columns.
    fn rows(
        &mut self,
        count: &'a Count,
        fields: &[&str],
        has_more: fn(&Self) -> bool,
        mut read_row: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let positions = self.passing.positions(fields);
        let mut columns = vec![Vec::new(); positions.len()];
        let known = |it| self.known.get(&it).copied();
        let total = count_of(count, &known);
        let counter = match count {
            Count::Each { counter, first, .. } => Some((&counter.text, evaluate(first, &known)?)),
            _ => None,
        };
        let mut row = 0;
        while total.map_or_else(|| has_more(self), |total| row < total) {
            if let Some((name, first)) = counter {
                self.known.insert(Variable::Value(name), first + row);
            }
            let left = self.lines.len() + self.line.len();
            read_row(self)?;
            if total.is_none() && left == self.lines.len() + self.line.len() {
                return None;
            }
            for (column, &at) in columns.iter_mut().zip(&positions) {
                column.push(std::mem::replace(&mut self.found[at], Value::Null));
            }
            row += 1;
        }
        for (column, at) in columns.into_iter().zip(positions) {
            self.found[at] = Value::List(column);
        }
        Some(())
    }

    fn token(&mut self) -> &'a str {
        let token;
        (token, self.line) = self.line.split_once(' ').unwrap_or((self.line, ""));
        token
    }

    /// The value of an item that is no argument itself, for the array around it.
    fn item(&mut self, item: &'a Item) -> Option<Value> {
        let value = match &item.kind {
            _ if item.glued => return None,
            ItemKind::Single { alternatives, .. } => {
                let token = self.token();
                let is_this_word = |it: &Alternative| matches!(it, Alternative::Value(word) if matches!(&word.kind, ExprKind::Text(text) if text == token));
                match Value::parse(token, Spelling::Json) {
                    Ok(value) if token == "null" || !alternatives.iter().any(is_this_word) => value,
                    _ => Value::Text(token.to_owned()),
                }
            }
            ItemKind::String { letters, .. } if letters.contains(' ') => {
                Value::Text(std::mem::take(&mut self.line).to_owned())
            }
            ItemKind::String { .. } => Value::Text(self.token().to_owned()),
            ItemKind::Permutation { first, last, .. } => {
                let known = |it| self.known.get(&it).copied();
                let first = first.as_ref().map_or(Some(1), |it| evaluate(it, &known))?;
                let numbers = (first..=evaluate(last, &known)?)
                    .map(|_| self.token().parse().map(Value::Integer));
                Value::List(numbers.collect::<Result<_, _>>().ok()?)
            }
            ItemKind::Array { items, count, .. } => {
                let mut rows = Vec::new();
                self.rows(
                    count,
                    &fields_in(items),
                    |it| !it.line.is_empty(),
                    |it| {
                        rows.push(match &items[..] {
                            [only] => it.item(only)?,
                            _ => Value::List(
                                items
                                    .iter()
                                    .map(|item| it.item(item))
                                    .collect::<Option<_>>()?,
                            ),
                        });
                        Some(())
                    },
                )?;
                Value::List(rows)
            }
        };
        if let Some(name) = &item.name {
            match &value {
                Value::Integer(number) => self
                    .known
                    .insert(Variable::Value(&name.text), (*number).into()),
                Value::Text(text) => self
                    .known
                    .insert(Variable::Length(&name.text), text.chars().count() as i128),
                Value::List(items) => self
                    .known
                    .insert(Variable::Length(&name.text), items.len() as i128),
                _ => None,
            };
        }
        match self.passing.position(item) {
            Some(at) => {
                self.found[at] = value;
                Some(Value::Null)
            }
            None => Some(value),
        }
    }
}

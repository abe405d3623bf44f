//! What kind of value an argument is: a number or a text, a list, a grid, or a list of records.

use harness_compare::value::Value;

use crate::draft::DraftError;
use crate::draft::expr::{constant, names};
use crate::draft::statement::{
    Claim, Extent, Fact, Parameter, Path, Section, Statement, Vocabulary,
};

/// No record has more columns.
const MOST_COLUMNS: usize = 8;
/// Rows that are all this short are records such as `[from, to, cost]`, even with no word on it.
const USUAL_COLUMNS: usize = 4;

pub struct Argument {
    pub name: String,
    /// How many lists lie inside each other.
    pub depth: usize,
    pub leaf: Leaf,
    /// How long its innermost lists are if they are records, and else 0.
    pub columns: usize,
    /// Whether its texts were lists of single letters.
    pub is_spelled_out: bool,
    /// One for each example.
    pub values: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leaf {
    Integer,
    Real,
    Boolean,
    Text,
}

impl Argument {
    /// Nothing if its values are of several kinds.
    pub fn new<'v>(name: &str, values: impl Iterator<Item = &'v Value>) -> Option<Self> {
        let values: Vec<Value> = values.map(without_gaps).collect();
        let (mut level, mut depth) = (Vec::from_iter(&values), 0);
        while level.iter().any(|value| value.items().is_some()) {
            let lists: Vec<&[Value]> = level
                .iter()
                .map(|value| value.items())
                .collect::<Option<_>>()?;
            (level, depth) = (lists.into_iter().flatten().collect(), depth + 1);
        }
        let leaf = match level.first() {
            Some(Value::Text(_)) => Leaf::Text,
            Some(Value::Bool(_)) => Leaf::Boolean,
            _ if level.iter().any(|value| value.is_real()) => Leaf::Real,
            _ => Leaf::Integer,
        };
        let is_alike = |value: &&Value| match value {
            Value::Text(_) => leaf == Leaf::Text,
            Value::Bool(_) => leaf == Leaf::Boolean,
            _ => matches!(leaf, Leaf::Integer | Leaf::Real) && value.as_f64().is_some(),
        };
        level.iter().all(is_alike).then(|| Self {
            name: name.to_owned(),
            depth,
            leaf,
            columns: 0,
            is_spelled_out: false,
            values: values.clone(),
        })
    }

    pub fn parameter(&self) -> Parameter<'_> {
        Parameter {
            name: &self.name,
            depth: self.depth,
            width: self.width(),
        }
    }

    /// For each example, what lies so many lists down.
    pub fn at_level(&self, level: usize) -> Vec<Vec<&Value>> {
        let descend = |value| {
            (0..level).fold(vec![value], |lists: Vec<&Value>, _| {
                lists
                    .into_iter()
                    .filter_map(Value::items)
                    .flatten()
                    .collect()
            })
        };
        self.values.iter().map(descend).collect()
    }

    /// The length of all its innermost lists, if that could be a record's.
    fn width(&self) -> Option<usize> {
        let lists = self.at_level(self.depth.checked_sub(1)?).concat();
        let mut lengths = lists.iter().filter_map(|list| list.items()).map(<[_]>::len);
        let first = lengths
            .next()
            .filter(|first| (2..=MOST_COLUMNS).contains(first))?;
        lengths.all(|length| length == first).then_some(first)
    }

    /// Decides what the examples leave open: whether short rows are records, and letters a text.
    pub fn settle(
        &mut self,
        statement: &Statement,
        vocabulary: &Vocabulary,
    ) -> Result<(), DraftError> {
        let is_letter =
            |value: &&Value| matches!(value, Value::Text(text) if text.chars().count() == 1);
        let are_letters =
            self.leaf == Leaf::Text && self.at_level(self.depth).concat().iter().all(is_letter);
        if self.depth > 0 && are_letters && self.claims_on_length(statement, self.depth).is_empty()
        {
            self.values = self
                .values
                .iter()
                .map(|value| joined(value, self.depth))
                .collect();
            self.depth -= 1;
            self.is_spelled_out = true;
        } else if let Some(width) = self
            .width()
            .filter(|&width| self.has_records(width, statement, vocabulary))
        {
            self.columns = width;
        }
        if self.depth > 2 {
            return Err(DraftError::CannotDraft(self.name.clone()));
        }
        Ok(())
    }

    fn has_records(&self, width: usize, statement: &Statement, vocabulary: &Vocabulary) -> bool {
        let level = self.depth - 1;
        let on_width = self.claims_on_length(statement, level);
        let is_fixed =
            |claim: &&Claim| matches!(&claim.fact, Fact::Equal(value) if constant(value).is_some());
        if !on_width.iter().all(is_fixed) {
            return false;
        }
        let picks_column = |path: &Path| {
            path.indexes
                .get(level)
                .is_some_and(|index| index.parse::<usize>().is_ok_and(|index| index > 0))
        };
        let is_picked = statement.claims.iter().any(|claim| {
            claim.section != Section::Story && self.paths(claim).iter().any(picks_column)
        });
        if is_picked || vocabulary.column_name(&self.name, 0).is_some() {
            return true;
        }
        let is_square = width > 2
            && self
                .values
                .iter()
                .all(|rows| rows.items().is_some_and(|rows| rows.len() == width));
        let has_sides = statement
            .claims
            .iter()
            .any(|claim| matches!(claim.fact, Fact::Sides(_)));
        self.depth == 2
            && !is_square
            && (!on_width.is_empty() || width <= USUAL_COLUMNS && !has_sides)
    }

    /// The parts of this argument that a claim is about.
    fn paths(&self, claim: &Claim) -> Vec<Path> {
        let mut said: Vec<String> = claim.subject.names().map(str::to_owned).collect();
        if let Fact::Holds(holds) = &claim.fact {
            said.extend(names(holds));
        }
        let paths = said.iter().filter_map(|name| Path::of_name(name));
        paths.filter(|path| path.argument == self.name).collect()
    }

    fn claims_on_length<'s>(&self, statement: &'s Statement, level: usize) -> Vec<&'s Claim> {
        let is_it = |path: &Path| path.extent != Extent::Value && path.indexes.len() == level;
        let is_measure = |claim: &&Claim| {
            claim.section != Section::Story
                && matches!(claim.fact, Fact::Bound { .. } | Fact::Equal(_))
        };
        let claims = statement.claims.iter().filter(is_measure);
        claims
            .filter(|claim| self.paths(claim).iter().any(is_it))
            .collect()
    }
}

/// Only the values of a tree are drafted here.
fn without_gaps(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::List(
            items
                .iter()
                .filter(|item| **item != Value::Null)
                .map(without_gaps)
                .collect(),
        ),
        _ => value.clone(),
    }
}

/// With each list of letters as a text.
fn joined(value: &Value, depth: usize) -> Value {
    let items = value.items().unwrap_or_default().iter();
    match depth {
        1 => Value::Text(items.map(token).collect()),
        _ => Value::List(items.map(|item| joined(item, depth - 1)).collect()),
    }
}

/// A value as a description's line has it. For a list, its length.
pub fn token(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Bool(truth) => u8::from(*truth).to_string(),
        Value::List(items) => items.len().to_string(),
        _ => value.to_string(),
    }
}

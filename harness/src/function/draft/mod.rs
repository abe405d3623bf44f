//! Drafts an `input.spec` for a function problem. The examples give the shape, and the constraints the bounds.
//!
//! It starts from a description of the examples alone. Each claim of the text then replaces a part of it, and
//! stays if every example is still valid.

mod constraints;
mod phrases;
mod writing;

use harness_compare::value::Value;
use harness_spec::Spec;
use harness_spec::syntax::{Tree, is_free_name};

use super::errors::PassingError;
use super::passing::Passing;
use super::signature::{Type, words};
use super::starter::type_of;
use crate::model::Result;
use constraints::Claim;
use phrases::{letters_for, rules_for};

const MOST_CLAIMS: usize = 300;
/// Rows that are all this short, or shorter, are records such as `[from, to, cost]`.
const MOST_COLUMNS: usize = 5;

#[derive(Clone)]
pub struct Draft {
    arguments: Vec<Argument>,
    /// The single numbers and the lengths come first, in the order in which they are written.
    fields: Vec<Field>,
    /// Conditions on those, such as `denominator != 0`.
    requirements: Vec<String>,
}

#[derive(Clone)]
struct Argument {
    name: String,
    /// How many lengths it has: 2 for a list of lists, and for a list of texts.
    depth: usize,
    leaf: Leaf,
    /// Of its rows, if they are records.
    columns: usize,
    /// Its rows are all as long as each other.
    is_rectangle: bool,
    rules: Vec<String>,
}

#[derive(Clone, PartialEq)]
enum Leaf {
    Integer,
    Real,
    Letters(String),
    /// Nothing is known of the texts, but that these occur.
    Words(Vec<String>),
}

#[derive(Clone)]
struct Field {
    name: String,
    role: Role,
    lower: Bound,
    upper: Bound,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A single number or a length, which has a line of its own.
    Head,
    /// A length that differs from row to row.
    RowLength,
    Element,
}

#[derive(Clone)]
struct Bound {
    known: Option<String>,
    /// How far the examples go.
    seen: i64,
    quote: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Lower,
    Upper,
    Both,
}

impl Argument {
    fn length(&self, level: usize) -> String {
        format!(
            "{}_{}",
            self.name,
            if level == 0 { "length" } else { "width" }
        )
    }

    fn value(&self) -> String {
        match self.depth {
            0 => self.name.clone(),
            _ => format!("{}_value", self.name),
        }
    }

    fn column(&self, index: usize) -> String {
        format!("{}_{index}", self.name)
    }

    fn has_field(&self, name: &str) -> bool {
        let mut own = vec![
            self.name.clone(),
            self.value(),
            self.length(0),
            self.length(1),
        ];
        own.extend((0..self.columns).map(|index| self.column(index)));
        own.iter().any(|it| it == name)
    }
}

/// The parts of some values, one level down. A text's parts are not listed.
fn parts<'a>(values: &[&'a Value]) -> Vec<&'a Value> {
    let items = values.iter().filter_map(|it| it.items()).flatten();
    items.filter(|it| **it != Value::Null).collect()
}

fn length(value: &Value) -> i64 {
    match value {
        Value::Text(text) => text.chars().count() as i64,
        _ => parts(&[value]).len() as i64,
    }
}

fn texts<'a>(values: &[&'a Value]) -> Vec<&'a str> {
    let mut found = Vec::new();
    for value in values {
        match value {
            Value::Text(text) => found.push(text.as_str()),
            _ => found.extend(texts(&parts(&[value]))),
        }
    }
    found
}

impl Field {
    fn new(name: String, role: Role, seen: impl Iterator<Item = i64> + Clone) -> Self {
        let bound = |seen: Option<i64>| Bound {
            known: None,
            seen: seen.unwrap_or(0),
            quote: String::new(),
        };
        let (lower, upper) = (bound(seen.clone().min()), bound(seen.max()));
        Self {
            name,
            role,
            lower,
            upper,
        }
    }

    fn of_numbers(name: String, role: Role, values: &[&Value]) -> Self {
        let reals = values.iter().filter_map(|it| it.as_f64());
        let mut field = Self::new(
            name,
            role,
            reals.flat_map(|it| [it.floor() as i64, it.ceil() as i64]),
        );
        if type_of(values) == Type::Bool {
            (field.lower.known, field.upper.known) = (Some("0".into()), Some("1".into()));
        }
        field
    }
}

impl Draft {
    pub fn new(statement: &str, names: &[String], examples: &[Vec<Value>]) -> Result<Self> {
        let mut draft = Self {
            arguments: Vec::new(),
            fields: Vec::new(),
            requirements: Vec::new(),
        };
        if examples.is_empty() || examples.iter().any(|it| it.len() != names.len()) {
            return Err(PassingError::NoExamples.into());
        }
        let seen = |index: usize| Vec::from_iter(examples.iter().map(|it| &it[index]));
        for (index, name) in names.iter().enumerate() {
            draft.arguments.push(shape(name, &seen(index))?);
        }
        // A row whose length has a range is no record, however short it is in the examples.
        let first_reading = constraints::read(statement, &draft.arguments);
        for argument in &mut draft.arguments {
            let is_range = |it: &Claim| it.side != Side::Both || it.bound.parse::<u8>().is_err();
            if first_reading
                .claims
                .iter()
                .any(|it| it.field == argument.length(1) && is_range(it))
            {
                argument.columns = 0;
            }
        }
        let said = constraints::read(statement, &draft.arguments);
        for index in 0..names.len() {
            draft.add_fields(index, &seen(index), &said);
        }
        draft.put_in_order(&said.claims);

        let accepts = |draft: &Self| draft.accepts(names, examples);
        if !accepts(&draft) {
            return Err(PassingError::NoShape.into());
        }
        for side in [Side::Both, Side::Lower, Side::Upper] {
            for claim in said
                .claims
                .iter()
                .take(MOST_CLAIMS)
                .filter(|it| it.side == side)
            {
                draft = draft.with_claim(claim).filter(accepts).unwrap_or(draft);
            }
        }
        for (index, name) in names.iter().enumerate() {
            for rule in rules_for(name, &said.lines) {
                let mut stricter = draft.clone();
                stricter.arguments[index].rules.push(rule.to_owned());
                draft = Some(stricter).filter(accepts).unwrap_or(draft);
            }
        }
        for condition in &said.conditions {
            draft = Some(draft.with_condition(condition))
                .filter(accepts)
                .unwrap_or(draft);
        }
        Ok(draft)
    }

    fn add_fields(&mut self, index: usize, seen: &[&Value], said: &constraints::Constraints) {
        let argument = &mut self.arguments[index];
        let rows = parts(seen);
        let has_claim = |field: String| said.claims.iter().any(|it| it.field == field);
        if let Leaf::Letters(letters) = &mut argument.leaf {
            let stated = letters_for(&argument.name, &said.lines);
            *letters += &stated;
            if stated.is_empty() && !has_claim(argument.length(argument.depth - 1)) {
                let mut words = Vec::from_iter(texts(seen).into_iter().map(str::to_owned));
                words.sort();
                words.dedup();
                if words.iter().all(|it| !it.is_empty() && !it.contains(' '))
                    && words.iter().any(|it| it.chars().count() > 1)
                {
                    argument.leaf = Leaf::Words(words);
                    argument.depth -= 1;
                }
            }
        }
        if argument.depth > 0 {
            self.fields.push(Field::new(
                argument.length(0),
                Role::Head,
                seen.iter().map(|it| length(it)),
            ));
        }
        if argument.depth > 1 && argument.columns == 0 {
            // Words that happen to be as long as each other are no grid.
            let is_tied = |it: &Claim| it.field == argument.length(1) && it.side == Side::Both;
            let is_grid = rows.iter().all(|it| it.items().is_some())
                || said.claims.iter().any(is_tied)
                || said.lines.iter().any(|it| {
                    it.replace(' ', "")
                        .ends_with(&format!("=={}[i].length", argument.name))
                });
            argument.is_rectangle &= is_grid;
            let role = if argument.is_rectangle {
                Role::Head
            } else {
                Role::RowLength
            };
            self.fields.push(Field::new(
                argument.length(1),
                role,
                rows.iter().map(|it| length(it)),
            ));
        }
        for column in 0..argument.columns {
            let values = Vec::from_iter(rows.iter().filter_map(|it| it.items()?.get(column)));
            self.fields.push(Field::of_numbers(
                argument.column(column),
                Role::Element,
                &values,
            ));
        }
        if argument.columns == 0 && matches!(argument.leaf, Leaf::Integer | Leaf::Real) {
            let (role, values) = match argument.depth {
                0 => (Role::Head, seen.to_vec()),
                1 => (Role::Element, rows),
                _ => (Role::Element, parts(&rows)),
            };
            self.fields
                .push(Field::of_numbers(argument.value(), role, &values));
        }
    }

    /// A field comes after those that its upper bound names.
    fn put_in_order(&mut self, claims: &[Claim]) {
        let (mut waiting, elements): (Vec<Field>, Vec<Field>) =
            self.fields.drain(..).partition(|it| it.role == Role::Head);
        while !waiting.is_empty() {
            let waits = |field: &Field| {
                let own = claims.iter().filter(|it| it.field == field.name);
                let mut bounds = own.filter(|it| {
                    it.side == Side::Upper || it.side == Side::Both && it.bound.contains(' ')
                });
                bounds
                    .any(|it| words(&it.bound).any(|name| waiting.iter().any(|it| it.name == name)))
            };
            let next = waiting.iter().position(|it| !waits(it)).unwrap_or(0);
            self.fields.push(waiting.remove(next));
        }
        self.fields.extend(elements);
    }

    /// `None` if the claim adds nothing.
    fn with_claim(&self, claim: &Claim) -> Option<Self> {
        let mut changed = self.clone();
        // What is said of all values holds for each column.
        let owner = self.arguments.iter().find(|it| it.value() == claim.field);
        let is_meant = |name: &str| {
            name == claim.field
                || owner.is_some_and(|it| (0..it.columns).any(|at| it.column(at) == name))
        };
        let mut is_new = false;
        for field in changed.fields.iter_mut().filter(|it| is_meant(&it.name)) {
            for (side, bound) in [
                (Side::Lower, &mut field.lower),
                (Side::Upper, &mut field.upper),
            ] {
                if bound.known.is_none() && (claim.side == side || claim.side == Side::Both) {
                    (bound.known, bound.quote) = (Some(claim.bound.clone()), claim.quote.clone());
                    is_new = true;
                }
            }
        }
        is_new.then_some(changed)
    }

    fn with_condition(&self, condition: &str) -> Self {
        let mut changed = self.clone();
        let are_ends =
            |it: &&mut Argument| condition == format!("{} != {}", it.column(0), it.column(1));
        match changed.arguments.iter_mut().find(are_ends) {
            Some(edges) => {
                edges
                    .rules
                    .push(format!("simple({}, {})", edges.column(0), edges.column(1)))
            }
            None => changed.requirements.push(condition.to_owned()),
        }
        changed
    }

    fn accepts(&self, names: &[String], examples: &[Vec<Value>]) -> bool {
        let text = self.written(None);
        let (Ok(tree), Ok(spec)) = (Tree::parse(&text), Spec::parse(&text)) else {
            return false;
        };
        let Ok(passing) = Passing::new(tree, names, examples) else {
            return false;
        };
        examples.iter().all(|values| {
            let case: String = values
                .iter()
                .map(|it| format!("{}\n", without_gaps(it)))
                .collect();
            let lines = passing.lines(case.as_bytes());
            lines.is_some_and(|it| spec.validate(&it.text).is_ok())
        })
    }

    pub fn is_complete(&self) -> bool {
        self.fields
            .iter()
            .all(|it| it.lower.known.is_some() && it.upper.known.is_some())
    }

    /// Whether the largest input of [`Self::guess`] is as large as the statement allows.
    pub fn knows_sizes(&self) -> bool {
        self.fields
            .iter()
            .all(|it| it.role == Role::Element || it.upper.known.is_some())
    }

    /// A description to hunt with: an unknown bound goes only as far as the examples do.
    pub fn guess(&self) -> Option<String> {
        let is_grounded = self.fields.iter().any(|it| !it.upper.quote.is_empty());
        is_grounded.then(|| self.written(None))
    }
}

/// A drafted tree has no `null`, so it is a complete one.
fn without_gaps(value: &Value) -> Value {
    match value {
        Value::List(_) => Value::List(parts(&[value]).into_iter().cloned().collect()),
        _ => value.clone(),
    }
}

fn shape(name: &str, seen: &[&Value]) -> Result<Argument> {
    let (mut kind, mut depth) = (type_of(seen), 0);
    while let Type::List(inner) = kind {
        (kind, depth) = (*inner, depth + 1);
    }
    let texts = texts(seen);
    let leaf = match kind {
        Type::Text => Leaf::Letters(texts.concat()),
        Type::Real => Leaf::Real,
        _ => Leaf::Integer,
    };
    // A list of single letters is described as a string.
    if kind == Type::Text && (depth == 0 || texts.iter().any(|it| it.chars().count() != 1)) {
        depth += 1;
    }
    if depth > 2 || !is_free_name(name) {
        return Err(PassingError::CannotDraft(name.to_owned()).into());
    }
    let widths = |values: &[&Value]| Vec::from_iter(parts(values).into_iter().map(length));
    let are_equal = |widths: &[i64]| widths.windows(2).all(|it| it[0] == it[1]);
    let all = widths(seen);
    let columns = all.first().map_or(0, |&it| it as usize);
    let has_records = depth == 2
        && leaf == Leaf::Integer
        && are_equal(&all)
        && (2..=MOST_COLUMNS).contains(&columns);
    Ok(Argument {
        name: name.to_owned(),
        depth,
        leaf,
        columns: if has_records { columns } else { 0 },
        is_rectangle: seen.iter().all(|it| are_equal(&widths(&[it]))),
        rules: Vec::new(),
    })
}

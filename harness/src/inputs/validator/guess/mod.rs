//! The conditions that might satisfy a check which the source did not explain, the weakest first.

mod numbers;
mod rows;
mod texts;
mod tokens;

use std::collections::BTreeSet;

use harness_spec::syntax::{Operator, Rule};

use super::outline::{Check, Field, Kind, Outline, Shape};
use super::term::{FieldId, Term};

/// How much a guess gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// Most likely it is just what the validator asks.
    Usual,
    /// It may be what the validator asks.
    Unusual,
    /// It leaves out valid inputs, but none of the sizes.
    Values,
    /// It lowers a size.
    Sizes,
}

#[derive(Clone, Debug)]
enum Edit {
    Shape(Shape),
    Require(Term),
    Replace(FieldId, Box<Field>),
}

impl Edit {
    fn replace(id: FieldId, field: Field) -> Self {
        Self::Replace(id, field.into())
    }
}

#[derive(Clone, Debug)]
pub struct Guess {
    pub cost: Cost,
    /// It makes a token into something else, so all the checks on that field must pass.
    pub remade: Option<FieldId>,
    edits: Vec<Edit>,
}

struct Guesser<'a> {
    outline: &'a Outline,
    checks: &'a [Check],
    /// What the failing check says, as far as that is known.
    failing: Vec<&'a Term>,
    /// The fields that it depends on, the last first.
    suspects: Vec<FieldId>,
    guesses: Vec<Guess>,
}

pub fn guesses(outline: &Outline, checks: &[Check], line: usize) -> Vec<Guess> {
    let failing: Vec<&Term> = checks
        .iter()
        .filter(|check| check.lines.contains(&line))
        .map(|check| &check.holds)
        .collect();
    let is_printed = |id: &FieldId| {
        !matches!(outline.fields[*id].kind, Kind::Rows | Kind::Derived(_))
            && !outline.fields[*id].name.is_empty()
    };
    let named: BTreeSet<FieldId> = failing
        .iter()
        .flat_map(|term| term.fields())
        .filter(is_printed)
        .collect();
    let mut guesser = Guesser {
        outline,
        checks,
        failing,
        suspects: named.iter().rev().copied().collect(),
        guesses: Vec::new(),
    };
    guesser.guess();

    // A field can bear on a check in ways that the walk did not follow.
    let from_suspects = guesser.guesses.len();
    let has_rows = named
        .iter()
        .any(|&id| !outline.fields[id].path().is_empty());
    guesser.suspects = (0..outline.fields.len())
        .rev()
        .filter(|id| is_printed(id) && !named.contains(id))
        .take(6)
        .collect();
    guesser.guess();
    if has_rows {
        guesser.guesses[from_suspects..]
            .iter_mut()
            .for_each(|guess| guess.cost = guess.cost.max(Cost::Values));
    }
    guesser.smaller_sizes();
    guesser.guesses.sort_by_key(|guess| guess.cost);
    guesser.guesses
}

impl Guess {
    /// `None` if it changes nothing, or leaves no input.
    pub fn applied_to(&self, outline: &Outline) -> Option<Outline> {
        let mut changed = outline.clone();
        for edit in &self.edits {
            match edit {
                Edit::Shape(shape) if changed.shapes.contains(shape) => {}
                Edit::Shape(shape) => changed.add_shape(shape),
                Edit::Require(condition) => changed.require(condition).ok()?,
                Edit::Replace(id, field) => changed.fields[*id].clone_from(field),
            }
        }
        Some(changed).filter(|changed| changed != outline)
    }
}

impl Outline {
    fn add_shape(&mut self, shape: &Shape) {
        if let [from, to] = shape.fields[..]
            && matches!(shape.rule, Rule::Tree | Rule::Simple | Rule::Acyclic)
        {
            let start = self.value(from);
            self.fields[to].except.retain(|other| *other != start);
        }
        let is_implied = |old: &Shape| {
            old.fields == shape.fields
                && matches!(
                    (shape.rule, old.rule),
                    (Rule::Tree, Rule::Simple | Rule::Connected | Rule::Distinct)
                        | (Rule::Simple, Rule::Distinct)
                )
        };
        self.shapes
            .retain(|old| old.over != shape.over || !is_implied(old));
        self.shapes.push(shape.clone());
    }
}

impl Guesser<'_> {
    fn guess(&mut self) {
        self.token_forms();
        self.row_shapes();
        self.single_values();
        self.letters();
        self.arranged_rows();
        self.narrower_values();
    }

    fn add(&mut self, cost: Cost, edits: Vec<Edit>) {
        self.guesses.push(Guess {
            cost,
            remade: None,
            edits,
        });
    }

    fn require(&mut self, cost: Cost, condition: Term) {
        self.add(cost, vec![Edit::Require(condition)]);
    }

    fn compared(&self, id: FieldId, operator: Operator, other: Term) -> Term {
        self.outline.value(id).with(operator, other)
    }

    fn smaller_sizes(&mut self) {
        let outline = self.outline;
        let in_counts: BTreeSet<FieldId> = outline
            .fields
            .iter()
            .flat_map(Field::path)
            .flat_map(|id| outline.loops[id].count.fields())
            .collect();
        let size = |id: FieldId| {
            if outline.fields[id].alphabet().is_some() {
                Term::Length(id)
            } else {
                outline.value(id)
            }
        };
        for &id in in_counts
            .iter()
            .filter(|&&id| outline.fields[id].kind == Kind::Rows)
        {
            // The line that ends the loop may have been counted too.
            self.require(
                Cost::Unusual,
                size(id).with(Operator::Lt, outline.fields[id].high.clone()),
            );
        }
        // One large test is worth more than many small ones.
        let holds_sizes = |id: &FieldId| {
            let is_inside = |size: &FieldId| {
                outline.fields[*size]
                    .loops
                    .iter()
                    .any(|&over| outline.loops[over].count == outline.value(*id))
            };
            outline.fields[*id].loops.is_empty() && in_counts.iter().any(is_inside)
        };
        if let Some(tests) = in_counts.iter().copied().find(holds_sizes) {
            self.require(
                Cost::Sizes,
                size(tests).with(
                    Operator::Le,
                    Term::Integer(outline.range_of_field(tests).low.max(1)),
                ),
            );
        }
        for extra in [10_000, 1000, 100, 20, 5, 2, 1, 0] {
            let capped = |&id: &FieldId| {
                Edit::Require(size(id).with(
                    Operator::Le,
                    Term::Integer(outline.range_of_field(id).low + extra),
                ))
            };
            let all: Vec<Edit> = in_counts.iter().rev().map(capped).collect();
            for edit in &all {
                self.add(Cost::Sizes, vec![edit.clone()]);
            }
            if all.len() > 1 {
                self.add(Cost::Sizes, all);
            }
        }
    }
}

//! The conditions that might satisfy a check which the source did not explain, the weakest first.

mod numbers;
mod rows;
mod texts;
mod tokens;

use std::collections::BTreeSet;

use harness_spec::syntax::{Operator, Rule};

use super::oracle::NO_LINE;
use super::pattern::Form;
use super::schema::{Check, Field, Kind, RowRule, Schema};
use super::term::{FieldId, LoopId, Term};

/// Guesses multiply with the fields that they are about.
const MOST_SUSPECTS: usize = 6;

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
enum Change {
    RowRule(RowRule),
    Require(Term),
    Replace(FieldId, Box<Field>),
}

impl Change {
    fn replace(id: FieldId, field: Field) -> Self {
        Self::Replace(id, field.into())
    }
}

#[derive(Clone, Debug)]
pub struct Guess {
    pub cost: Cost,
    /// It makes a token into something else, so all the checks on that field must pass.
    pub remade: Option<FieldId>,
    changes: Vec<Change>,
}

struct Guesser<'a> {
    schema: &'a Schema,
    checks: &'a [Check],
    /// What the failing check says, as far as that is known.
    failing: Vec<&'a Term>,
    /// The oracle did not say which check it is.
    is_blind: bool,
    /// The fields that it depends on, the last first.
    suspects: Vec<FieldId>,
    guesses: Vec<Guess>,
}

pub fn guesses(schema: &Schema, checks: &[Check], line: usize) -> Vec<Guess> {
    let failing: Vec<&Term> = checks
        .iter()
        .filter(|check| check.lines.contains(&line))
        .map(|check| &check.holds)
        .collect();
    let is_printed = |id: &FieldId| {
        !matches!(schema.fields[*id].kind, Kind::Rows | Kind::Derived(_))
            && !schema.fields[*id].name.is_empty()
    };
    let named: BTreeSet<FieldId> = failing
        .iter()
        .flat_map(|term| term.fields())
        .filter(is_printed)
        .collect();
    let mut guesser = Guesser {
        schema,
        checks,
        failing,
        is_blind: line == NO_LINE,
        suspects: named.iter().rev().copied().collect(),
        guesses: Vec::new(),
    };
    guesser.guess();

    // A field can bear on a check in ways that the walk did not follow.
    let from_suspects = guesser.guesses.len();
    let has_rows = named.iter().any(|&id| !schema.fields[id].path().is_empty());
    guesser.suspects = (0..schema.fields.len())
        .rev()
        .filter(|id| is_printed(id) && !named.contains(id))
        .take(MOST_SUSPECTS)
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
    pub fn applied_to(&self, schema: &Schema) -> Option<Schema> {
        let mut changed = schema.clone();
        for change in &self.changes {
            match change {
                Change::RowRule(row_rule) if changed.rules.contains(row_rule) => {}
                Change::RowRule(row_rule) => changed.add_rule(row_rule),
                Change::Require(condition) => changed.require(condition).ok()?,
                Change::Replace(id, field) => changed.fields[*id].clone_from(field),
            }
        }
        Some(changed).filter(|changed| changed != schema)
    }
}

impl Schema {
    fn add_rule(&mut self, row_rule: &RowRule) {
        if let [from, to] = row_rule.fields[..]
            && matches!(row_rule.rule, Rule::Tree | Rule::Simple | Rule::Acyclic)
        {
            let start = self.value(from);
            self.fields[to].except.retain(|other| *other != start);
        }
        let is_implied = |old: &RowRule| {
            old.fields == row_rule.fields
                && matches!(
                    (row_rule.rule, old.rule),
                    (Rule::Tree, Rule::Simple | Rule::Connected | Rule::Distinct)
                        | (Rule::Simple, Rule::Distinct)
                )
        };
        self.rules
            .retain(|old| old.over != row_rule.over || !is_implied(old));
        self.rules.push(row_rule.clone());
    }
}

impl<'a> Guesser<'a> {
    fn field(&self, id: FieldId) -> &'a Field {
        &self.schema.fields[id]
    }

    fn guess(&mut self) {
        self.token_forms();
        self.row_rules();
        self.single_values();
        self.letters();
        self.arranged_rows();
        self.narrower_values();
    }

    fn add(&mut self, cost: Cost, changes: Vec<Change>) {
        self.guesses.push(Guess {
            cost,
            remade: None,
            changes,
        });
    }

    fn require(&mut self, cost: Cost, condition: Term) {
        self.add(cost, vec![Change::Require(condition)]);
    }

    /// One guess that all these rules hold.
    fn rules(&mut self, cost: Cost, rules: &[Rule], fields: &[FieldId], over: LoopId) {
        let change = |&rule: &Rule| {
            let fields = fields.to_vec();
            Change::RowRule(RowRule { rule, fields, over })
        };
        self.add(cost, rules.iter().map(change).collect());
    }

    fn with_form(&self, id: FieldId, form: Form) -> Change {
        Change::replace(id, self.field(id).with_kind(Kind::Text(vec![form])))
    }

    fn compared(&self, id: FieldId, operator: Operator, other: impl Into<Term>) -> Term {
        self.schema.value(id).with(operator, other)
    }

    fn smaller_sizes(&mut self) {
        let schema = self.schema;
        let in_counts: BTreeSet<FieldId> = schema
            .fields
            .iter()
            .flat_map(Field::path)
            .flat_map(|id| schema.loops[id].count.fields())
            .collect();
        let at_most = |id: FieldId, most: Term| match schema.fields[id].alphabet() {
            Some(_) => Term::Length(id).with(Operator::Le, most),
            None => schema.value(id).with(Operator::Le, most),
        };
        let least = |id: FieldId| schema.range_of_field(id).low;
        for &id in &in_counts {
            // The line that ends the loop may have been counted too.
            if let Field {
                kind: Kind::Rows,
                high,
                ..
            } = self.field(id)
            {
                self.require(Cost::Unusual, at_most(id, high.clone().plus(-1)));
            }
        }
        // One large test is worth more than many small ones.
        let holds_sizes = |id: FieldId| {
            let mut around = in_counts
                .iter()
                .flat_map(|&size| &schema.fields[size].loops);
            schema.fields[id].loops.is_empty()
                && around.any(|&over| schema.loops[over].count == schema.value(id))
        };
        if let Some(&tests) = in_counts.iter().find(|&&id| holds_sizes(id)) {
            self.require(Cost::Sizes, at_most(tests, least(tests).max(1).into()));
        }
        for extra in [10_000, 1000, 100, 20, 5, 2, 1, 0] {
            let capped = |&id: &FieldId| Change::Require(at_most(id, (least(id) + extra).into()));
            let all: Vec<Change> = in_counts.iter().rev().map(capped).collect();
            for change in &all {
                self.add(Cost::Sizes, vec![change.clone()]);
            }
            if all.len() > 1 {
                self.add(Cost::Sizes, all);
            }
        }
    }
}

//! Guesses about single numbers: what they differ from, and narrower ranges.

use harness_spec::syntax::{Function, Operator};

use super::{Change, Cost, Guesser};
use crate::validator::schema::{Kind, Range};
use crate::validator::term::{FALSE, FieldId, TRUE, Term};

impl Guesser<'_> {
    fn numbers(&self) -> Vec<FieldId> {
        let is_number = |id: &FieldId| {
            self.schema.fields[*id].is_integer()
                || matches!(self.schema.fields[*id].kind, Kind::Real { .. })
        };
        self.suspects
            .iter()
            .copied()
            .filter(is_number)
            .take(6)
            .collect()
    }

    pub fn single_values(&mut self) {
        let numbers = self.numbers();
        for &id in &numbers {
            let (field, range) = (&self.schema.fields[id], self.schema.range_of_field(id));
            self.require(Cost::Unusual, self.compared(id, Operator::Ne, FALSE));
            for &other in numbers.iter().filter(|&&other| {
                other < id && field.loops.starts_with(&self.schema.fields[other].loops)
            }) {
                self.require(
                    Cost::Unusual,
                    self.compared(id, Operator::Ne, self.schema.value(other)),
                );
                for operator in [Operator::Ge, Operator::Le, Operator::Gt, Operator::Lt] {
                    self.require(
                        Cost::Values,
                        self.compared(id, operator, self.schema.value(other)),
                    );
                }
            }
            if !field.is_integer() {
                continue;
            }
            if self.failing.iter().all(|term| !term.is_known()) && range.high < 1 << 40 {
                self.require(
                    Cost::Unusual,
                    Term::call(Function::Prime, vec![self.schema.value(id)]),
                );
            }
            if range.size() <= 5 {
                for value in range.low..=range.high {
                    self.require(
                        Cost::Values,
                        self.compared(id, Operator::Ne, Term::Integer(value)),
                    );
                }
                self.counts(id, (range.low..=range.high).map(Term::Integer).collect());
            }
            if let Some(&over) = field.loops.last() {
                // A bound such as "what is left" is a limit on the sum.
                let sum = Term::Sum(self.schema.value(id).into(), over);
                self.require(Cost::Unusual, sum.with(Operator::Le, field.high.clone()));
            }
        }
    }

    /// That a value comes once, or at all, in some loop around the field.
    pub fn counts(&mut self, id: FieldId, values: Vec<Term>) {
        let field = &self.schema.fields[id];
        let each = if field.alphabet().is_some() {
            Term::read(id, field.path().len())
        } else {
            self.schema.value(id)
        };
        let loops = if field.alphabet().is_some() {
            field.path()
        } else {
            field.loops.clone()
        };
        for over in loops {
            for operator in [Operator::Ge, Operator::Eq] {
                for value in &values {
                    let count =
                        Term::Sum(each.clone().with(Operator::Eq, value.clone()).into(), over);
                    self.require(Cost::Unusual, count.with(operator, TRUE));
                }
            }
        }
    }

    pub fn narrower_values(&mut self) {
        let numbers = self.numbers();
        let in_rows: Vec<FieldId> = numbers
            .iter()
            .copied()
            .filter(|&id| !self.schema.fields[id].loops.is_empty())
            .collect();
        // Each by itself, and then all that are no sizes.
        let is_size = |id: &FieldId| {
            self.schema
                .loops
                .iter()
                .any(|it| it.count.fields().contains(id))
        };
        let mut groups: Vec<Vec<FieldId>> = numbers
            .iter()
            .filter(|id| !is_size(id))
            .map(|&id| vec![id])
            .collect();
        let together: Vec<FieldId> = groups
            .iter()
            .flatten()
            .copied()
            .filter(|id| in_rows.is_empty() || in_rows.contains(id))
            .collect();
        if together.len() > 1 {
            groups.push(together);
        }

        let mut narrowings: Vec<Box<dyn Fn(FieldId, Range) -> Term>> = Vec::new();
        let within = |id, low: i128, high: i128| {
            self.compared(id, Operator::Ge, Term::Integer(low)).with(
                Operator::And,
                self.compared(id, Operator::Le, Term::Integer(high)),
            )
        };
        narrowings.push(Box::new(|id, range| within(id, 1, range.high)));
        narrowings.push(Box::new(|id, range| {
            within(id, range.low.midpoint(range.high) + 1, range.high)
        }));
        narrowings.push(Box::new(|id, range| {
            within(id, range.low, range.low.midpoint(range.high))
        }));
        for reach in [1_000_000, 10_000, 100, 10, 1] {
            narrowings.push(Box::new(move |id, range| {
                within(
                    id,
                    (-reach).min(range.high - reach),
                    range.low.max(0) + reach,
                )
            }));
        }
        narrowings.push(Box::new(|id, _| {
            self.compared(id, Operator::Eq, self.schema.fields[id].high.clone())
        }));
        narrowings.push(Box::new(|id, _| {
            self.compared(id, Operator::Eq, self.schema.fields[id].low.clone())
        }));
        for value in [0, 1, 2] {
            narrowings.push(Box::new(move |id, _| within(id, value, value)));
        }
        let mut all = Vec::new();
        for narrowing in narrowings {
            for group in &groups {
                all.push(
                    group
                        .iter()
                        .map(|&id| Change::Require(narrowing(id, self.schema.range_of_field(id))))
                        .collect(),
                );
            }
        }
        // Two columns that must have no value in common.
        for pair in in_rows.windows(2) {
            let middle = self.schema.fields[pair[1]]
                .low
                .clone()
                .with(Operator::Add, self.schema.fields[pair[1]].high.clone())
                .with(Operator::Div, Term::Integer(2));
            all.insert(
                0,
                vec![
                    Change::Require(self.compared(pair[1], Operator::Le, middle.clone())),
                    Change::Require(self.compared(pair[0], Operator::Gt, middle)),
                ],
            );
        }
        for changes in all {
            self.add(Cost::Values, changes);
        }
    }
}

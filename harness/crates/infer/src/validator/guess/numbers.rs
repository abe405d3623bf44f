//! Guesses about single numbers: what they differ from, and narrower ranges.

use harness_spec::syntax::Function;
use harness_spec::syntax::Operator::{Add, And, Div, Eq, Ge, Gt, Le, Lt, Ne};

use super::{Change, Cost, Guesser, MOST_SUSPECTS};
use crate::validator::range::Range;
use crate::validator::term::{FieldId, Term};

/// A number with no more values than this names a kind of thing, such as a wall or a start.
const MOST_KINDS: i128 = 5;
/// Larger primes take the generator too long to find.
const LARGEST_PRIME: i128 = 1 << 40;

impl Guesser<'_> {
    fn numbers(&self) -> Vec<FieldId> {
        let suspects = self.suspects.iter().copied();
        let numbers = suspects.filter(|&id| self.field(id).is_number());
        numbers.take(MOST_SUSPECTS).collect()
    }

    pub fn single_values(&mut self) {
        let numbers = self.numbers();
        for &id in &numbers {
            let (field, range) = (self.field(id), self.schema.range_of_field(id));
            self.require(Cost::Unusual, self.compared(id, Ne, 0));
            for &other in &numbers {
                if other < id && field.loops.starts_with(&self.field(other).loops) {
                    let other = self.schema.value(other);
                    self.require(Cost::Unusual, self.compared(id, Ne, other.clone()));
                    for operator in [Ge, Le, Gt, Lt] {
                        self.require(Cost::Values, self.compared(id, operator, other.clone()));
                    }
                }
            }
            if !field.is_integer() {
                continue;
            }
            if self.failing.iter().all(|term| !term.is_known()) && range.high < LARGEST_PRIME {
                let is_prime = Term::call(Function::Prime, vec![self.schema.value(id)]);
                self.require(Cost::Unusual, is_prime);
            }
            if range.size() <= MOST_KINDS {
                for value in range.low..=range.high {
                    self.require(Cost::Values, self.compared(id, Ne, value));
                }
                self.counts(id, (range.low..=range.high).map(Term::Integer).collect());
            }
            if let Some(&over) = field.loops.last() {
                // A bound such as "what is left" is a limit on the sum.
                let sum = Term::Sum(self.schema.value(id).into(), over);
                self.require(Cost::Unusual, sum.with(Le, field.high.clone()));
            }
        }
    }

    /// That a value or a letter comes at all, or just once, in some loop around the field.
    pub fn counts(&mut self, id: FieldId, values: Vec<Term>) {
        let field = self.field(id);
        let loops = field
            .alphabet()
            .map_or(field.loops.clone(), |_| field.path());
        let each = Term::read(id, loops.len());
        for over in loops {
            for operator in [Ge, Eq] {
                for value in &values {
                    let count = each.clone().count(value.clone(), over);
                    self.require(Cost::Unusual, count.with(operator, 1));
                }
            }
        }
    }

    /// Conditions that leave less and less of a number's range.
    fn narrowings(&self, id: FieldId) -> Vec<Term> {
        let (field, Range { low, high }) = (self.field(id), self.schema.range_of_field(id));
        let within = |low, high| {
            self.compared(id, Ge, low)
                .with(And, self.compared(id, Le, high))
        };
        let middle = low.midpoint(high);
        let mut all = vec![
            within(1, high),
            within(middle + 1, high),
            within(low, middle),
        ];
        for reach in [1_000_000, 10_000, 100, 10, 1] {
            all.push(within((-reach).min(high - reach), low.max(0) + reach));
        }
        all.extend([&field.high, &field.low].map(|end| self.compared(id, Eq, end.clone())));
        all.extend([0, 1, 2].map(|value| within(value, value)));
        all
    }

    pub fn narrower_values(&mut self) {
        let (mut numbers, mut in_rows) = (self.numbers(), self.numbers());
        in_rows.retain(|&id| !self.field(id).loops.is_empty());
        // Two columns that must have no value in common.
        for pair in in_rows.windows(2).rev() {
            let (later, earlier) = (pair[0], pair[1]);
            let field = self.field(earlier);
            let middle = field.low.clone().with(Add, field.high.clone()).with(Div, 2);
            let halves = [
                self.compared(earlier, Le, middle.clone()),
                self.compared(later, Gt, middle),
            ];
            self.add(Cost::Values, halves.map(Change::Require).into());
        }

        let loops = &self.schema.loops;
        numbers.retain(|id| !loops.iter().any(|it| it.count.fields().contains(id)));
        let narrowings: Vec<_> = numbers.iter().map(|&id| self.narrowings(id)).collect();
        for step in 0..narrowings.first().map_or(0, Vec::len) {
            // Each by itself, and then all the columns at once.
            let mut together = Vec::new();
            for (id, conditions) in numbers.iter().zip(&narrowings) {
                self.require(Cost::Values, conditions[step].clone());
                if in_rows.is_empty() || in_rows.contains(id) {
                    together.push(Change::Require(conditions[step].clone()));
                }
            }
            if together.len() > 1 {
                self.add(Cost::Values, together);
            }
        }
    }
}

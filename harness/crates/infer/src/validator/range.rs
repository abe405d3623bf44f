//! The least and the most that a term can be, by the bounds of its fields.

use harness_spec::syntax::{Function, Operator};

use super::schema::Schema;
use super::term::{FieldId, LoopId, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    const ANY: Self = Self {
        low: -(1 << 100),
        high: 1 << 100,
    };

    fn of(values: [i128; 4]) -> Self {
        let values = values.map(|value| value.clamp(Self::ANY.low, Self::ANY.high));
        Self {
            low: values.into_iter().fold(i128::MAX, i128::min),
            high: values.into_iter().fold(i128::MIN, i128::max),
        }
    }

    fn combine(self, other: Self, by: impl Fn(i128, i128) -> i128) -> Self {
        Self::of([
            by(self.low, other.low),
            by(self.low, other.high),
            by(self.high, other.low),
            by(self.high, other.high),
        ])
    }

    pub fn size(self) -> i128 {
        self.high - self.low + 1
    }
}

impl Schema {
    pub fn range_of_field(&self, id: FieldId) -> Range {
        self.range(&Term::Length(id))
    }

    pub fn range(&self, term: &Term) -> Range {
        self.range_within(term, 8)
    }

    fn range_within(&self, term: &Term, depth: usize) -> Range {
        let range = |term: &Term| self.range_within(term, depth);
        let between = |low: &Term, high: &Term| match depth.checked_sub(1) {
            Some(depth) => Range {
                low: self.range_within(low, depth).low,
                high: self.range_within(high, depth).high,
            },
            None => Range::ANY,
        };
        match term {
            Term::Integer(value) => Range::of([*value; 4]),
            Term::Real(value) => {
                Range::of([value.floor(), value.ceil(), *value, *value].map(|end| end as i128))
            }
            Term::Length(id) => between(&self.fields[*id].low, &self.fields[*id].high),
            Term::Read(read) if self.fields[read.field].is_text() => Range { low: 0, high: 255 },
            Term::Read(read) => range(&Term::Length(read.field)),
            Term::Counter(id) => between(&self.loops[*id].first, &self.loops[*id].last()),
            Term::Sum(summand, over) => {
                let path = summand
                    .fields()
                    .iter()
                    .map(|&id| self.fields[id].path())
                    .max_by_key(Vec::len)
                    .unwrap_or_default();
                let inner = path.iter().skip_while(|id| *id != over);
                let times = |total: Range, id: &LoopId| {
                    total.combine(
                        between(&self.loops[*id].count, &self.loops[*id].count),
                        i128::saturating_mul,
                    )
                };
                if path.contains(over) && matches!(**summand, Term::Read(_)) {
                    inner.fold(range(summand), times)
                } else {
                    Range::ANY
                }
            }
            _ if term.is_condition() => Range { low: 0, high: 1 },
            Term::Binary(operator, left, right) => match (operator, range(left), range(right)) {
                (Operator::Add, left, right) => left.combine(right, i128::saturating_add),
                (Operator::Sub, left, right) => left.combine(right, i128::saturating_sub),
                (Operator::Mul, left, right) => left.combine(right, i128::saturating_mul),
                (Operator::Div, left, right) if right.low > 0 && right.high > 0 => {
                    left.combine(right, i128::div_euclid)
                }
                (Operator::Rem, _, right) => Range {
                    low: 0,
                    high: right.high,
                },
                (Operator::Pow, left, right) if left.low > 0 => left
                    .combine(right, |base, exponent| {
                        base.saturating_pow(exponent.clamp(0, 127) as u32)
                    }),
                _ => Range::ANY,
            },
            Term::Call(Function::Min, parts) => {
                range(&parts[0]).combine(range(&parts[1]), i128::min)
            }
            Term::Call(Function::Max, parts) => {
                range(&parts[0]).combine(range(&parts[1]), i128::max)
            }
            Term::If(parts) => {
                let (then, otherwise) = (range(&parts[1]), range(&parts[2]));
                Range::of([then.low, then.high, otherwise.low, otherwise.high])
            }
            _ => Range::ANY,
        }
    }
}

//! Adds a condition to a schema: as narrower bounds, letters or words where it can, since those
//! are met by construction, and else as a requirement.

mod values;

use harness_spec::syntax::{Function, Operator};

use super::schema::{Field, Kind, Schema};
use super::term::{FALSE, FieldId, LoopId, Read, Term, mirrored};

/// No value can meet the condition.
#[derive(Debug)]
pub struct Impossible;

enum Narrowing {
    Done,
    DoesNotApply,
}

impl Schema {
    pub fn require(&mut self, condition: &Term) -> Result<(), Impossible> {
        for part in condition.split(Operator::And) {
            let part = &self.without_foregone_parts(part);
            if *part == FALSE {
                return Err(Impossible);
            }
            if part.integer().is_some() || !part.is_known() {
                continue;
            }
            if let Narrowing::DoesNotApply = self.narrow_bounds(part)?
                && let Narrowing::DoesNotApply = self.narrow_values(part)?
            {
                let part = self.with_named_summands(part);
                if !self.requirements.contains(&part) {
                    self.requirements.push(part);
                }
            }
        }
        Ok(())
    }

    /// Works out the comparisons that the bounds decide.
    pub fn without_foregone_parts(&self, condition: &Term) -> Term {
        condition.replace(&mut |part| {
            let Term::Binary(operator, left, right) = part else {
                return None;
            };
            let holds = |operator| match operator {
                Operator::Le => self.is_at_most(left, right),
                Operator::Ge => self.is_at_most(right, left),
                Operator::Lt => self.is_at_most(&left.clone().plus(1), right),
                _ => self.is_at_most(&right.clone().plus(1), left),
            };
            let is_numeric = |side: &Term| {
                side.is_known()
                    && !side.any(|part| match part {
                        Term::Read(read) => self.fields[read.field].is_text(),
                        Term::Length(id) => !matches!(self.fields[*id].kind, Kind::Text(_)),
                        other => matches!(other, Term::Text(_)),
                    })
            };
            if !operator.compares() || !is_numeric(left) || !is_numeric(right) {
                return None;
            }
            let differ = || holds(Operator::Lt) || holds(Operator::Gt);
            let are_equal = || holds(Operator::Le) && holds(Operator::Ge);
            let (always, never) = match operator {
                Operator::Eq => (are_equal(), differ()),
                Operator::Ne => (differ(), are_equal()),
                Operator::Le => (holds(Operator::Le), holds(Operator::Gt)),
                Operator::Lt => (holds(Operator::Lt), holds(Operator::Ge)),
                Operator::Ge => (holds(Operator::Ge), holds(Operator::Lt)),
                _ => (holds(Operator::Gt), holds(Operator::Le)),
            };
            (always || never).then(|| always.into())
        })
    }

    /// Whether `small <= large` surely holds.
    pub fn is_at_most(&self, small: &Term, large: &Term) -> bool {
        self.is_at_most_within(small, large, 3)
    }

    fn is_at_most_within(&self, small: &Term, large: &Term, depth: usize) -> bool {
        if let (Some(small), Some(large), None) = (
            small.real(),
            large.real(),
            small.integer().and(large.integer()),
        ) {
            return small <= large;
        }
        let ((small_rest, small_offset), (large_rest, large_offset)) =
            (small.split_offset(), large.split_offset());
        if small_rest == large_rest {
            return small_offset <= large_offset;
        }
        let (above, below) = (self.subject(small_rest), self.subject(large_rest));
        self.range(small).high <= self.range(large).low
            || depth > 0
                && above.is_some_and(|id| {
                    self.is_at_most_within(
                        &self.fields[id].high.clone().plus(small_offset),
                        large,
                        depth - 1,
                    )
                })
            || depth > 0
                && below.is_some_and(|id| {
                    self.is_at_most_within(
                        small,
                        &self.fields[id].low.clone().plus(large_offset),
                        depth - 1,
                    )
                })
    }

    /// For a comparison of a field with what is known before it.
    fn narrow_bounds(&mut self, condition: &Term) -> Result<Narrowing, Impossible> {
        let Term::Binary(operator, left, right) = condition else {
            return Ok(Narrowing::DoesNotApply);
        };
        for (side, operator, other) in
            [(left, *operator, right), (right, mirrored(*operator), left)]
        {
            let Some((id, operator, bound)) = self.isolate(side, operator, (**other).clone())
            else {
                continue;
            };
            if !operator.compares()
                || !self.is_known_before(&bound, id)
                || bound.any(|part| matches!(part, Term::Text(_)))
            {
                continue;
            }
            let step = match self.fields[id].kind {
                Kind::Real { decimals } if bound.real().is_some() => {
                    Term::Real(0.1f64.powi(decimals as i32))
                }
                Kind::Real { .. } => continue,
                _ if bound.any(|part| matches!(part, Term::Real(_))) => continue,
                _ => Term::Integer(1),
            };
            let (above, below) = (
                bound.clone().with(Operator::Add, step.clone()),
                bound.clone().with(Operator::Sub, step),
            );
            let Field {
                low, high, kind, ..
            } = self.fields[id].clone();
            match operator {
                Operator::Le => self.lower_high(id, bound),
                Operator::Lt => self.lower_high(id, below),
                Operator::Ge => self.raise_low(id, bound),
                Operator::Gt => self.raise_low(id, above),
                Operator::Ne if bound == low && low.real().is_some() => self.raise_low(id, above),
                Operator::Ne if bound == high && high.real().is_some() => {
                    self.lower_high(id, below)
                }
                Operator::Ne if kind != Kind::Integer => continue,
                Operator::Ne if self.fields[id].except.contains(&bound) => {}
                Operator::Ne => self.fields[id].except.push(bound),
                _ => {
                    self.require(&low.with(Operator::Le, bound.clone()))?;
                    self.require(&bound.clone().with(Operator::Le, high))?;
                    for other in std::mem::take(&mut self.fields[id].except) {
                        self.require(&bound.clone().with(Operator::Ne, other))?;
                    }
                    self.fields[id].set_range(kind, bound.clone(), bound);
                }
            }
            self.fields[id].step_over_exceptions();
            let range = self.range_of_field(id);
            return if range.low > range.high {
                Err(Impossible)
            } else {
                Ok(Narrowing::Done)
            };
        }
        Ok(Narrowing::DoesNotApply)
    }

    /// Turns `a + x <= b` into `x <= b - a`, for the last field `x`.
    fn isolate(
        &self,
        side: &Term,
        operator: Operator,
        bound: Term,
    ) -> Option<(FieldId, Operator, Term)> {
        let is_later = |one: &Term, other: &Term| one.fields().last() > other.fields().last();
        match side {
            Term::Binary(Operator::Add, left, right)
                if right.integer().is_some() || operator == Operator::Eq =>
            {
                let (inner, known) = if is_later(left, right) {
                    (left, right)
                } else {
                    (right, left)
                };
                self.isolate(
                    inner,
                    operator,
                    bound.with(Operator::Sub, (**known).clone()),
                )
            }
            _ => Some((self.subject(side)?, operator, bound)),
        }
    }

    fn lower_high(&mut self, id: FieldId, bound: Term) {
        let old = self.fields[id].high.clone();
        if self.is_at_most(&bound, &old) {
            self.fields[id].high = bound;
        } else if !self.is_at_most(&old, &bound) {
            self.fields[id].high = Term::call(Function::Min, vec![bound, old]);
        }
    }

    fn raise_low(&mut self, id: FieldId, bound: Term) {
        let old = self.fields[id].low.clone();
        if self.is_at_most(&old, &bound) {
            self.fields[id].low = bound;
        } else if !self.is_at_most(&bound, &old) {
            self.fields[id].low = Term::call(Function::Max, vec![bound, old]);
        }
    }

    /// The loops around the first place where the term has a value.
    fn deepest_loops(&self, term: &Term) -> Vec<LoopId> {
        let deepest =
            |all: Vec<Vec<LoopId>>| all.into_iter().max_by_key(Vec::len).unwrap_or_default();
        match term {
            Term::Sum(summand, over) => self
                .deepest_loops(summand)
                .into_iter()
                .take_while(|id| id != over)
                .collect(),
            Term::Binary(_, left, right) => {
                deepest(vec![self.deepest_loops(left), self.deepest_loops(right)])
            }
            _ => deepest(
                term.fields()
                    .iter()
                    .map(|&id| self.fields[id].loops.clone())
                    .collect(),
            ),
        }
    }

    /// The description sums only names, so anything else gets one.
    fn with_named_summands(&mut self, term: &Term) -> Term {
        term.replace(&mut |part| {
            let Term::Sum(summand, over) = part else {
                return None;
            };
            if matches!(**summand, Term::Read(_)) || counted(summand).is_some() {
                return Some(part.clone());
            }
            let summand = self.with_named_summands(summand);
            let loops = self.deepest_loops(&summand);
            let derived = Field::new("amount".into(), Kind::Derived(summand), loops);
            let id = self
                .fields
                .iter()
                .position(|field| *field == derived)
                .unwrap_or_else(|| self.add_field(derived));
            Some(Term::Sum(self.value(id).into(), *over))
        })
    }
}

/// The field and the value, if summing this counts how often the field has that value.
pub fn counted(summand: &Term) -> Option<(&Read, &Term)> {
    match summand {
        Term::Binary(Operator::Eq, left, value) => match &**left {
            Term::Read(read) if value.fields().is_empty() => Some((read, value)),
            _ => None,
        },
        _ => None,
    }
}

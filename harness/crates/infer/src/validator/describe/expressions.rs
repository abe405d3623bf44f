//! Terms as the description's expressions. Each gives `None` for what cannot be said at this place.

use harness_spec::syntax::{Expr, ExprKind, Function, Operator};

use super::Writer;
use crate::validator::narrow::counted;
use crate::validator::schema::Kind;
use crate::validator::term::{FALSE, LoopId, Read, TRUE, Term};

/// A million is `10^6`.
pub fn integer(value: i128) -> Expr {
    let exponent = value.unsigned_abs().checked_ilog10().unwrap_or(0);
    if exponent < 5 || value.unsigned_abs() != 10u128.pow(exponent) {
        return Expr::integer(value);
    }
    let power = Expr::integer(10).with(Operator::Pow, Expr::integer(exponent.into()));
    if value < 0 {
        ExprKind::Negate(power.into()).into()
    } else {
        power
    }
}

/// 1 if the condition holds and else 0, in arithmetic.
fn as_number(condition: &Term) -> Term {
    use Operator::{And, Eq, Ge, Gt, Le, Lt, Mul, Ne, Or, Sub};
    let at_most_one = |value| Term::call(Function::Min, vec![TRUE, value]);
    let is_positive = |value| at_most_one(Term::call(Function::Max, vec![FALSE, value]));
    let is_not_zero = |value| at_most_one(Term::call(Function::Abs, vec![value]));
    match condition.clone() {
        Term::Not(inner) => TRUE.with(Sub, as_number(&inner)),
        Term::Binary(And, left, right) => as_number(&left).with(Mul, as_number(&right)),
        Term::Binary(Or, left, right) => {
            Term::call(Function::Max, vec![as_number(&left), as_number(&right)])
        }
        Term::Binary(Gt, large, small) | Term::Binary(Lt, small, large) => {
            is_positive(large.with(Sub, *small))
        }
        Term::Binary(Ge, large, small) | Term::Binary(Le, small, large) => {
            is_positive(large.with(Sub, *small).plus(1))
        }
        Term::Binary(Ne, left, right) => is_not_zero(left.with(Sub, *right)),
        Term::Binary(Eq, left, right) => TRUE.with(Sub, is_not_zero(left.with(Sub, *right))),
        Term::Call(Function::Prime, _) => Term::unknown([condition]),
        number => is_not_zero(number),
    }
}

impl Writer {
    pub fn indicator(&mut self, condition: &Term) -> Option<Expr> {
        self.number(&as_number(condition))
    }

    pub fn condition(&mut self, term: &Term) -> Option<Expr> {
        match term {
            Term::Not(inner) if inner.is_condition() => {
                Some(ExprKind::Not(self.condition(inner)?.into()).into())
            }
            Term::Not(inner) => Some(self.number(inner)?.with(Operator::Eq, Expr::integer(0))),
            Term::Call(Function::Prime, number) => {
                Some(Expr::call(Function::Prime, vec![self.number(&number[0])?]))
            }
            Term::Binary(operator @ (Operator::And | Operator::Or), left, right) => Some(
                self.condition(left)?
                    .with(*operator, self.condition(right)?),
            ),
            Term::Binary(operator, left, right) if operator.compares() => match &**left {
                Term::Read(read) if self.is_text(read) => {
                    let right = match &**right {
                        Term::Read(other) if self.is_text(other) => self.read(other)?,
                        constant => self.value_of(read, constant)?,
                    };
                    // Words are ordered as they are listed, and not as in C++.
                    matches!(operator, Operator::Eq | Operator::Ne)
                        .then_some(self.read(read)?.with(*operator, right))
                }
                _ => Some(self.number(left)?.with(*operator, self.number(right)?)),
            },
            Term::If(parts) => {
                let [when, then, otherwise] = (**parts).clone();
                let then = when.clone().with(Operator::And, then);
                self.condition(
                    &then.with(Operator::Or, when.negated().with(Operator::And, otherwise)),
                )
            }
            number => Some(self.number(number)?.with(Operator::Ne, Expr::integer(0))),
        }
    }

    pub fn number(&mut self, term: &Term) -> Option<Expr> {
        Some(match term {
            _ if term.is_condition() => self.indicator(term)?,
            Term::Integer(value) => integer(*value),
            Term::Read(read) if !self.is_text(read) && self.schema.is_whole_value(read) => {
                self.read(read)?
            }
            Term::Length(id) => {
                let field = &self.schema.fields[*id];
                field
                    .alphabet()
                    .filter(|_| self.open.starts_with(&field.loops))?;
                Expr::call(Function::Len, vec![Expr::name(self.names.get(id)?)])
            }
            Term::Counter(id) => Expr::name(&self.counter(*id)?),
            Term::Sum(summand, over) => self.sum(summand, *over)?,
            Term::Call(function, arguments) => Expr::call(
                *function,
                arguments
                    .iter()
                    .map(|it| self.number(it))
                    .collect::<Option<_>>()?,
            ),
            Term::Binary(Operator::Add, left, right)
                if right.integer().is_some_and(|it| it < 0) =>
            {
                self.number(left)?
                    .with(Operator::Sub, integer(right.integer()?.checked_neg()?))
            }
            Term::Binary(Operator::Sub, left, right) if **left == FALSE => {
                ExprKind::Negate(self.number(right)?.into()).into()
            }
            Term::Binary(operator, left, right) => {
                self.number(left)?.with(*operator, self.number(right)?)
            }
            Term::If(parts) => {
                let [when, then, otherwise] = (**parts).clone();
                let change = then
                    .with(Operator::Sub, otherwise.clone())
                    .with(Operator::Mul, as_number(&when));
                self.number(&otherwise.with(Operator::Add, change))?
            }
            _ => return None,
        })
    }

    /// A bound of a real. `inward` rounds it to the decimals.
    pub fn real(&mut self, bound: &Term, decimals: u32, inward: fn(f64) -> f64) -> Option<Expr> {
        let Some(value) = bound.real() else {
            return self.number(bound);
        };
        let scaled = (value * 10f64.powi(decimals as i32)).clamp(-9e18, 9e18);
        // Validators widen their bounds by a hair, and binary fractions are off by less.
        let is_exact =
            (scaled - scaled.round()).abs() < 1e-6 && (value == 0.0 || scaled.round() != 0.0);
        Some(Expr::real(
            if is_exact {
                scaled.round()
            } else {
                inward(scaled)
            } as i128,
            decimals,
        ))
    }

    fn is_text(&self, read: &Read) -> bool {
        self.schema.fields[read.field].is_text()
    }

    /// A constant that the field is compared with.
    fn value_of(&self, read: &Read, constant: &Term) -> Option<Expr> {
        match constant {
            Term::Integer(number) if !self.is_text(read) => Some(integer(*number)),
            Term::Integer(letter) => Some(Expr::text(
                &char::from(u8::try_from(*letter).ok()?).to_string(),
            )),
            Term::Text(text) => Some(Expr::text(text)),
            _ => None,
        }
    }

    fn read(&mut self, read: &Read) -> Option<Expr> {
        let field = &self.schema.fields[read.field];
        let (path, name) = (field.path(), self.names.get(&read.field)?.clone());
        let is_finished = path
            .get(read.level)
            .is_none_or(|inner| !self.open.contains(inner));
        let mut indexes = &read.indexes[..];
        match &field.kind {
            _ if self.schema.is_whole_value(read) && field.alphabet().is_some() => {}
            Kind::Text(_) => drop(field.alphabet()?),
            // The first letter of a word of one letter is the word.
            Kind::Words(words)
                if !self.schema.is_whole_value(read)
                    && words.iter().all(|word| word.len() == 1) =>
            {
                indexes = indexes.split_last()?.1;
            }
            _ if !self.schema.is_whole_value(read) => return None,
            _ => {}
        }
        if !self.open.starts_with(&path[..read.level]) || !is_finished {
            return None;
        }
        Some(Expr::element(
            &name,
            indexes
                .iter()
                .map(|index| self.number(index))
                .collect::<Option<_>>()?,
        ))
    }

    fn counter(&mut self, id: LoopId) -> Option<String> {
        let count = self.schema.subject(&self.schema.loops[id].count);
        if !self.open.contains(&id)
            || count.is_some_and(|count| self.schema.fields[count].kind == Kind::Rows)
        {
            return None;
        }
        if !self.counters.contains_key(&id) {
            let mut names = ["i", "j", "k"]
                .into_iter()
                .map(String::from)
                .chain((2..).map(|number| format!("i{number}")));
            let is_free = |name: &String| {
                !self.counters.values().any(|it| it == name)
                    && !self.schema.fields.iter().any(|it| it.name == *name)
                    && !self.taken.contains(name)
            };
            let name = names.find(is_free)?;
            self.counters.insert(id, name);
        }
        self.counters.get(&id).cloned()
    }

    fn sum(&mut self, summand: &Term, over: LoopId) -> Option<Expr> {
        let (read, needle) = match (summand, counted(summand)) {
            (Term::Read(read), _) if !self.is_text(read) => (read, None),
            (_, Some((read, needle))) => (read, Some(needle)),
            _ => return None,
        };
        let field = &self.schema.fields[read.field];
        let path = field.path();
        let level = path.iter().position(|&id| id == over)?;
        let is_each = match field.kind {
            Kind::Words(_) => true,
            Kind::Text(_) => {
                field.alphabet().is_some() && read.indexes.is_empty() && read.level == path.len()
            }
            _ => read.indexes.is_empty() && read.level == field.loops.len(),
        };
        if !is_each || self.open.contains(&over) || !self.open.starts_with(&path[..level]) {
            return None;
        }
        let column = Expr::name(self.names.get(&read.field)?);
        let copies: Vec<_> = self
            .copies
            .iter()
            .filter(|copy| copy.field == read.field)
            .collect();
        match needle {
            None if copies.len() < 2 => Some(Expr::call(Function::Sum, vec![column])),
            Some(needle) if copies.len() < 2 => Some(Expr::call(
                Function::Count,
                vec![column, self.value_of(read, needle)?],
            )),
            None => None,
            Some(needle) => {
                let word = needle
                    .integer()
                    .and_then(|it| u8::try_from(it).ok())
                    .map(|it| Term::Text(char::from(it).into()));
                let copy = copies.iter().find(|copy| {
                    copy.value.as_ref() == Some(needle)
                        || copy.value.is_some() && copy.value == word
                })?;
                Some(Expr::call(Function::Len, vec![Expr::name(&copy.name)]))
            }
        }
    }
}

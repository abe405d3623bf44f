//! Expressions: operators, variables, and the arrays in which a validator keeps what it has read.

use harness_spec::syntax::Operator;

use super::Walker;
use crate::validator::cpp::Expression;
use crate::validator::term::{Component, FALSE, Read, TRUE, Term, UNKNOWN};

fn built_in(name: &str) -> Term {
    Term::Integer(match name {
        "true" => return TRUE,
        "false" => return FALSE,
        "INT_MAX" | "INT32_MAX" | "int::max" | "int32_t::max" => i32::MAX.into(),
        "INT_MIN" | "INT32_MIN" | "int::min" | "int32_t::min" | "int::lowest" => i32::MIN.into(),
        "UINT_MAX" | "UINT32_MAX" | "unsigned::max" | "unsignedint::max" | "uint32_t::max" => {
            u32::MAX.into()
        }
        "LLONG_MAX" | "LONG_LONG_MAX" | "INT64_MAX" | "longlong::max" | "int64_t::max"
        | "ll::max" => i64::MAX.into(),
        "LLONG_MIN" | "LONG_LONG_MIN" | "INT64_MIN" | "longlong::min" | "int64_t::min"
        | "ll::min" | "longlong::lowest" => i64::MIN.into(),
        "ULLONG_MAX" | "UINT64_MAX" | "unsignedlonglong::max" | "uint64_t::max" => u64::MAX.into(),
        _ => return UNKNOWN,
    })
}

/// Validators write `1e9` for an integer.
fn real(value: f64) -> Term {
    if value.fract() == 0.0 && value.abs() < 1e30 {
        Term::Integer(value as i128)
    } else {
        Term::Real(value)
    }
}

fn binary(symbol: &str, left: Term, right: Term) -> Term {
    let power_of_two = |exponent| Term::Integer(2).with(Operator::Pow, exponent);
    match Operator::ALL
        .into_iter()
        .find(|it| it.symbol() == symbol && *it != Operator::Pow)
    {
        // With the constant last, `'#' == c` looks like `c == '#'`.
        Some(operator @ (Operator::Eq | Operator::Ne))
            if left.fields().is_empty() && !right.fields().is_empty() =>
        {
            right.with(operator, left)
        }
        Some(operator) => left.with(operator, right),
        None if symbol == "<<" => left.with(Operator::Mul, power_of_two(right)),
        None if symbol == ">>" => left.with(Operator::Div, power_of_two(right)),
        None if symbol == "&" && right == TRUE => left.with(Operator::Rem, Term::Integer(2)),
        None if symbol == "|" && right.is_condition() => left.with(Operator::Or, right),
        None => Term::unknown([&left, &right]),
    }
}

fn member(whole: &Term, name: &str) -> Term {
    let Term::Compound(parts) = whole else {
        return Term::unknown([whole]);
    };
    let position = ["first", "second"].iter().position(|it| *it == name);
    let by_position = position
        .and_then(|at| parts.get(at))
        .filter(|part| part.name.is_empty());
    match parts.iter().find(|part| part.name == name).or(by_position) {
        Some(part) => part.value.clone(),
        None => Term::unknown([whole]),
    }
}

/// A variable, or a part of one.
#[derive(Default)]
pub struct Place {
    pub variable: usize,
    pub indexes: Vec<Term>,
    member: Option<String>,
}

impl Walker {
    pub fn evaluate(&mut self, expression: &Expression) -> Term {
        self.guarded(|walker| walker.evaluate_unguarded(expression))
            .unwrap_or(UNKNOWN)
    }

    pub fn evaluate_all(&mut self, expressions: &[Expression]) -> Vec<Term> {
        expressions
            .iter()
            .map(|expression| self.evaluate(expression))
            .collect()
    }

    fn evaluate_unguarded(&mut self, expression: &Expression) -> Term {
        match expression {
            Expression::Integer(value) => Term::Integer(*value),
            Expression::Real(value) => real(*value),
            Expression::Text(text) => Term::Text(text.clone()),
            Expression::Name(name) => match self.find(name) {
                Some(slot) => self.variables[slot].value.clone(),
                None => built_in(name),
            },
            Expression::Unary(operator, inner) => match (*operator, self.evaluate(inner)) {
                ("!", inner) => inner.negated(),
                ("-", inner) => FALSE.with(Operator::Sub, inner),
                ("+", inner) => inner,
                (_, inner) => Term::unknown([&inner]),
            },
            // `1.0` counts as an integer everywhere else.
            Expression::Binary("/", left, right)
                if [left, right]
                    .iter()
                    .any(|side| matches!(***side, Expression::Real(_))) =>
            {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                match left.real().zip(right.real()) {
                    Some((left, right)) => real(left / right),
                    None => Term::unknown([&left, &right]),
                }
            }
            Expression::Binary(symbol, left, right) => {
                binary(symbol, self.evaluate(left), self.evaluate(right))
            }
            Expression::Conditional(parts) => self
                .evaluate(&parts[0])
                .choose(self.evaluate(&parts[1]), self.evaluate(&parts[2])),
            Expression::Assign(target, value) => {
                let value = self.evaluate(value);
                self.assign(target, value.clone());
                value
            }
            Expression::Member(whole, name) => member(&self.evaluate(whole), name),
            Expression::Index(whole, index) => {
                let (whole, index) = (self.evaluate(whole), self.evaluate(index));
                self.element(&whole, &index)
            }
            Expression::List(parts) => Term::list(self.evaluate_all(parts)),
            Expression::Call(call) => self.call(call),
            Expression::Lambda(_) => UNKNOWN,
        }
    }

    pub fn is_column(&self, term: &Term) -> bool {
        matches!(term, Term::Read(read) if read.level + read.indexes.len() < self.schema.fields[read.field].loops.len())
    }

    pub fn element(&mut self, whole: &Term, index: &Term) -> Term {
        let found = match whole {
            Term::Read(read) => self.element_of_field(read.clone(), index),
            Term::Compound(parts)
                if !parts.is_empty() && parts.iter().all(|part| self.is_column(&part.value)) =>
            {
                let row = |part: &Component| Component {
                    name: part.name.clone(),
                    value: self.element(&part.value, index),
                };
                Some(Term::Compound(parts.iter().map(row).collect()))
            }
            Term::Compound(parts) => index
                .integer()
                .and_then(|at| Some(parts.get(at as usize)?.value.clone())),
            _ => None,
        };
        found.unwrap_or_else(|| Term::unknown([whole, index]))
    }

    fn element_of_field(&mut self, mut read: Read, index: &Term) -> Option<Term> {
        let over = *self.schema.fields[read.field]
            .path()
            .get(read.level + read.indexes.len())?;
        let row = index.clone().plus(-read.origins.pop().unwrap_or(0));
        if read.indexes.is_empty()
            && (row == self.schema.row(over) || self.scans_all_of(&row, over))
        {
            read.level += 1;
        } else {
            read.indexes.push(row);
        }
        Some(Term::Read(read))
    }

    /// The column of all rows, given the current row's value and the index that it is stored at.
    /// With no index, it is pushed.
    pub fn column(&self, value: &Term, index: Option<&Term>) -> Option<Term> {
        match value {
            Term::Compound(parts) => {
                let column = |part: &Component| {
                    Some(Component {
                        name: part.name.clone(),
                        value: self.column(&part.value, index)?,
                    })
                };
                parts
                    .iter()
                    .map(column)
                    .collect::<Option<_>>()
                    .map(Term::Compound)
            }
            Term::Read(read) if read.indexes.is_empty() => {
                let mut read = read.clone();
                read.level = read.level.checked_sub(1)?;
                let over = *self.schema.fields[read.field].loops.get(read.level)?;
                let origin = match index {
                    Some(index) => index
                        .clone()
                        .with(Operator::Sub, self.schema.row(over))
                        .integer()?,
                    None => Some(0).filter(|_| self.open.contains(&over))?,
                };
                if origin != 0 || !read.origins.is_empty() {
                    read.origins.push(origin.clamp(-1000, 1000));
                }
                Some(Term::Read(read))
            }
            _ => None,
        }
    }

    pub fn place(&mut self, target: &Expression) -> Option<Place> {
        Some(match target {
            Expression::Name(name) => Place {
                variable: self.find(name)?,
                ..Place::default()
            },
            Expression::Member(whole, name) => Place {
                member: Some(name.clone()),
                ..self.place(whole)?
            },
            Expression::Index(whole, index) => {
                let mut place = self.place(whole)?;
                place.indexes.push(self.evaluate(index));
                place
            }
            _ => return None,
        })
    }

    pub fn assign(&mut self, target: &Expression, value: Term) {
        if let Expression::List(targets) = target {
            for (at, target) in targets.iter().enumerate() {
                let part = match &value {
                    Term::Compound(parts) if parts.len() == targets.len() => {
                        parts[at].value.clone()
                    }
                    other => Term::unknown([other]),
                };
                self.assign(target, part);
            }
        } else if let Some(place) = self.place(target) {
            self.store(place, value);
        }
    }

    pub fn store(&mut self, place: Place, value: Term) {
        let name = place
            .member
            .clone()
            .unwrap_or_else(|| self.variables[place.variable].name.clone());
        self.name_after(&name, &value);
        let whole = place
            .indexes
            .iter()
            .rev()
            .try_fold(value.clone(), |row, index| self.column(&row, Some(index)));
        let Some(whole) = whole else {
            return self.blur(place.variable, &[place.indexes, vec![value]].concat());
        };
        let old = &mut self.variables[place.variable].value;
        match (place.member, old) {
            (None, old) => *old = whole,
            (Some(name), Term::Compound(parts)) => {
                parts.retain(|part| part.name != name);
                parts.push(Component { name, value: whole });
            }
            (Some(name), old) => *old = Term::Compound(vec![Component { name, value: whole }]),
        }
    }

    /// The variable has changed in some way that depends on these.
    pub fn blur(&mut self, variable: usize, causes: &[Term]) {
        let value = &mut self.variables[variable].value;
        *value = Term::unknown(causes.iter().chain([&*value]));
    }
}

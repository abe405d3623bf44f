//! What a C++ value is in terms of the input, as far as that is known.

use std::collections::BTreeSet;

use harness_spec::syntax::{Function, Operator};

pub type FieldId = usize;
pub type LoopId = usize;

/// A larger term is given up, so that `x = x * x` a few times over costs nothing.
const LARGEST: usize = 150;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// Also a letter, and true or false.
    Integer(i128),
    Real(f64),
    Text(String),
    Read(Read),
    /// Of this row's string.
    Length(FieldId),
    Counter(LoopId),
    /// Over all the rows of a loop.
    Sum(Box<Term>, LoopId),
    Call(Function, Vec<Term>),
    Not(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
    If(Box<[Term; 3]>),
    /// A number written out, as a part of a pattern.
    Digits(Box<Term>),
    /// A pair, a list or a struct. A list's parts have empty names.
    Compound(Vec<Component>),
    /// What a variable holds from the row before. It is settled when the loop ends.
    Carried(Carried),
    /// Whether the line or the file ends here.
    AtEnd,
    /// Only the fields that it depends on are known.
    Unknown(BTreeSet<FieldId>),
}

/// One value of a field, or a column of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Read {
    pub field: FieldId,
    /// In how many of the loops around the field the current row is meant.
    pub level: usize,
    /// The rows, from 0, that are meant in the loops after those.
    pub indexes: Vec<Term>,
    /// For the loops that are still left, the C++ index of the first row if it is not 0. Innermost first.
    pub origins: Vec<i128>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Component {
    pub name: String,
    pub value: Term,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    pub variable: usize,
    pub over: LoopId,
    pub start: Box<Term>,
}

pub const TRUE: Term = Term::Integer(1);
pub const FALSE: Term = Term::Integer(0);
pub const UNKNOWN: Term = Term::Unknown(BTreeSet::new());

/// `a < b` is `b > a`.
pub fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Lt => Operator::Gt,
        Operator::Le => Operator::Ge,
        Operator::Gt => Operator::Lt,
        Operator::Ge => Operator::Le,
        other => other,
    }
}

impl From<bool> for Term {
    fn from(holds: bool) -> Self {
        Self::Integer(holds.into())
    }
}

impl From<i128> for Term {
    fn from(value: i128) -> Self {
        Self::Integer(value)
    }
}

impl Term {
    pub fn letter(letter: &u8) -> Self {
        Self::Integer((*letter).into())
    }

    /// How often it has this value in the rows of a loop.
    pub fn count(self, value: Term, over: LoopId) -> Self {
        Self::Sum(self.with(Operator::Eq, value).into(), over)
    }

    pub fn read(field: FieldId, level: usize) -> Self {
        Self::Read(Read {
            field,
            level,
            indexes: Vec::new(),
            origins: Vec::new(),
        })
    }

    pub fn list(values: Vec<Term>) -> Self {
        Self::Compound(
            values
                .into_iter()
                .map(|value| Component {
                    name: String::new(),
                    value,
                })
                .collect(),
        )
    }

    pub fn unknown<'a>(sources: impl IntoIterator<Item = &'a Term>) -> Self {
        Self::Unknown(sources.into_iter().flat_map(Term::fields).collect())
    }

    pub fn integer(&self) -> Option<i128> {
        if let Self::Integer(value) = self {
            Some(*value)
        } else {
            None
        }
    }

    pub fn real(&self) -> Option<f64> {
        match self {
            Self::Integer(value) => Some(*value as f64),
            Self::Real(value) => Some(*value),
            _ => None,
        }
    }

    pub fn is_condition(&self) -> bool {
        match self {
            Self::Binary(operator, ..) => {
                operator.compares() || matches!(operator, Operator::And | Operator::Or)
            }
            other => matches!(other, Self::Not(_) | Self::Call(Function::Prime, _)),
        }
    }

    pub fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Term)) {
        see(self);
        match self {
            Self::Sum(inner, _) | Self::Not(inner) | Self::Digits(inner) => inner.visit(see),
            Self::Read(Read { indexes: parts, .. }) | Self::Call(_, parts) => {
                parts.iter().for_each(|part| part.visit(see));
            }
            Self::Binary(_, left, right) => {
                left.visit(see);
                right.visit(see);
            }
            Self::If(parts) => parts.iter().for_each(|part| part.visit(see)),
            Self::Compound(parts) => parts.iter().for_each(|part| part.value.visit(see)),
            Self::Carried(carried) => carried.start.visit(see),
            _ => {}
        }
    }

    pub fn any(&self, test: impl Fn(&Term) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |part| found |= test(part));
        found
    }

    pub fn is_known(&self) -> bool {
        !self.any(|part| {
            matches!(
                part,
                Self::Unknown(_) | Self::Carried(_) | Self::AtEnd | Self::Compound(_)
            )
        })
    }

    pub fn fields(&self) -> BTreeSet<FieldId> {
        let mut fields = BTreeSet::new();
        self.visit(&mut |part| match part {
            Self::Read(Read { field, .. }) | Self::Length(field) => fields.extend([*field]),
            Self::Unknown(sources) => fields.extend(sources),
            _ => {}
        });
        fields
    }

    /// With the parts for which `by` gives something replaced, and worked out anew.
    pub fn replace(&self, by: &mut dyn FnMut(&Term) -> Option<Term>) -> Term {
        if let Some(replaced) = by(self) {
            return replaced;
        }
        let mut all = |parts: &[Term]| Vec::from_iter(parts.iter().map(|part| part.replace(by)));
        match self {
            Self::Read(read) => Self::Read(Read {
                indexes: all(&read.indexes),
                ..read.clone()
            }),
            Self::Call(function, arguments) => Self::call(*function, all(arguments)),
            Self::Sum(inner, over) => Self::Sum(inner.replace(by).into(), *over),
            Self::Not(inner) => inner.replace(by).negated(),
            Self::Binary(operator, left, right) => {
                left.replace(by).with(*operator, right.replace(by))
            }
            Self::If(parts) => parts[0]
                .replace(by)
                .choose(parts[1].replace(by), parts[2].replace(by)),
            other => other.clone(),
        }
    }

    fn within_size(self) -> Term {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        if size > LARGEST {
            Self::unknown([&self])
        } else {
            self
        }
    }

    /// As something plus a constant.
    pub fn split_offset(&self) -> (&Term, i128) {
        match self {
            Self::Integer(value) => (&FALSE, *value),
            Self::Binary(Operator::Add, left, right) => {
                right.integer().map_or((self, 0), |offset| (left, offset))
            }
            _ => (self, 0),
        }
    }

    pub fn plus(self, offset: i128) -> Term {
        self.with(Operator::Add, offset)
    }

    /// The parts that `operator` joins at the top, as in `a && b && c`.
    pub fn split(&self, operator: Operator) -> Vec<&Term> {
        match self {
            Self::Binary(found, left, right) if *found == operator => {
                [left.split(operator), right.split(operator)].concat()
            }
            _ => vec![self],
        }
    }

    pub fn with(self, operator: Operator, right: impl Into<Term>) -> Term {
        use Operator::{Add, And, Div, Mul, Or, Sub};
        let right = right.into();
        if let Some(value) = constant(operator, &self, &right) {
            return value;
        }
        match (operator, self.integer(), right.integer()) {
            (And | Mul, Some(0), _) | (And | Mul, _, Some(0)) => return FALSE,
            (Or, Some(1), _) | (Or, _, Some(1)) => return TRUE,
            (And | Mul, Some(1), _) | (Or | Add, Some(0), _) => return right,
            (And | Mul | Div, _, Some(1)) | (Or | Add | Sub, _, Some(0)) => return self,
            _ => {}
        }
        // A sum keeps its constant last, so that `i + 1 - 1` is `i`.
        let ((left_rest, left_offset), (right_rest, right_offset)) =
            (self.split_offset(), right.split_offset());
        let offset = match operator {
            Add => left_offset.checked_add(right_offset),
            Sub if *left_rest != FALSE => left_offset.checked_sub(right_offset),
            _ => None,
        };
        let Some(offset) = offset.filter(|_| left_offset != 0 || right_offset != 0) else {
            if operator == Sub && self == right && self.is_known() {
                return FALSE;
            }
            return Self::Binary(operator, self.into(), right.into()).within_size();
        };
        match left_rest.clone().with(operator, right_rest.clone()) {
            rest if offset == 0 => rest,
            rest => constant(Add, &rest, &Self::Integer(offset))
                .unwrap_or_else(|| Self::Binary(Add, rest.into(), Self::Integer(offset).into())),
        }
    }

    pub fn negated(self) -> Term {
        use Operator::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
        match self {
            Self::Integer(value) => (value == 0).into(),
            Self::Not(inner) => *inner,
            Self::Binary(And, left, right) => left.negated().with(Or, right.negated()),
            Self::Binary(Or, left, right) => left.negated().with(And, right.negated()),
            Self::Binary(operator, left, right) if operator.compares() => {
                let opposite = match operator {
                    Eq => Ne,
                    Ne => Eq,
                    Lt => Ge,
                    Le => Gt,
                    Gt => Le,
                    _ => Lt,
                };
                Self::Binary(opposite, left, right)
            }
            other => Self::Not(other.into()),
        }
    }

    /// `self ? then : otherwise`
    pub fn choose(self, then: Term, otherwise: Term) -> Term {
        match (self.integer(), then.integer(), otherwise.integer()) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            _ if then == otherwise => then,
            (_, Some(1), Some(0)) if self.is_condition() => self,
            (_, Some(0), Some(1)) => self.negated(),
            (_, Some(0), _) if otherwise.is_condition() => {
                self.negated().with(Operator::And, otherwise)
            }
            (_, Some(1), _) if otherwise.is_condition() => self.with(Operator::Or, otherwise),
            _ => Self::If([self, then, otherwise].into()).within_size(),
        }
    }

    pub fn call(function: Function, arguments: Vec<Term>) -> Term {
        match (function, &arguments[..]) {
            (Function::Min, [Self::Integer(a), Self::Integer(b)]) => Self::Integer(*a.min(b)),
            (Function::Max, [Self::Integer(a), Self::Integer(b)]) => Self::Integer(*a.max(b)),
            (Function::Abs, [Self::Integer(value)]) => Self::Integer(value.saturating_abs()),
            _ => Self::Call(function, arguments).within_size(),
        }
    }
}

fn constant(operator: Operator, left: &Term, right: &Term) -> Option<Term> {
    use Operator::{Add, And, Div, Eq, Ge, Gt, Le, Lt, Mul, Ne, Or, Pow, Rem, Sub};
    let order = match (left, right) {
        (Term::Text(a), Term::Text(b)) if operator == Add => {
            return Some(if a.len() + b.len() > 10_000 {
                UNKNOWN
            } else {
                Term::Text(format!("{a}{b}"))
            });
        }
        (Term::Text(a), Term::Text(b)) => a.cmp(b),
        (Term::Integer(a), Term::Integer(b)) => a.cmp(b),
        _ => left.real()?.total_cmp(&right.real()?),
    };
    Some(match (operator, left.integer().zip(right.integer())) {
        (Eq, _) => order.is_eq().into(),
        (Ne, _) => order.is_ne().into(),
        (Lt, _) => order.is_lt().into(),
        (Le, _) => order.is_le().into(),
        (Gt, _) => order.is_gt().into(),
        (Ge, _) => order.is_ge().into(),
        (_, Some((a, b))) => {
            let value = match operator {
                And => Some((a != 0 && b != 0).into()),
                Or => Some((a != 0 || b != 0).into()),
                Add => a.checked_add(b),
                Sub => a.checked_sub(b),
                Mul => a.checked_mul(b),
                Div => a.checked_div(b),
                Rem => a.checked_rem(b),
                _ => b.try_into().ok().and_then(|b| a.checked_pow(b)),
            };
            value.map_or(UNKNOWN, Term::Integer)
        }
        (Add, None) => Term::Real(left.real()? + right.real()?),
        (Sub, None) => Term::Real(left.real()? - right.real()?),
        (Mul, None) => Term::Real(left.real()? * right.real()?),
        (Div, None) => Term::Real(left.real()? / right.real()?),
        (And | Or | Rem | Pow, None) => UNKNOWN,
    })
}

//! Expressions as they are written.

use super::{Function, Name, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// `?`: a bound that is not known yet.
    Unknown,
    Number(Number),
    Text(String),
    /// `n`, or `g[y][x]`.
    Field {
        name: Name,
        indexes: Vec<Expr>,
    },
    Call(Function, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Factorial(Box<Expr>),
    /// A comparison whose left side is a comparison is the chain `a < b <= c`.
    Binary(Operator, Box<Expr>, Box<Expr>),
}

/// `1.50` has the digits 150 and two decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub digits: i128,
    pub decimals: u32,
    /// How many whole digits it has if zeros pad them, as in `00`; else 0.
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self {
            kind,
            span: Span::default(),
        }
    }
}

impl Expr {
    pub fn unknown() -> Self {
        ExprKind::Unknown.into()
    }

    pub fn integer(value: i128) -> Self {
        Self::real(value, 0)
    }

    /// `real(-150, 2)` is `-1.50`.
    pub fn real(digits: i128, decimals: u32) -> Self {
        let size = Self::from(ExprKind::Number(Number {
            digits: digits.saturating_abs(),
            decimals,
            width: 0,
        }));
        match digits {
            ..0 => ExprKind::Negate(Box::new(size)).into(),
            _ => size,
        }
    }

    pub fn text(text: &str) -> Self {
        ExprKind::Text(text.to_owned()).into()
    }

    pub fn name(name: &str) -> Self {
        Self::element(name, Vec::new())
    }

    pub fn element(name: &str, indexes: Vec<Expr>) -> Self {
        let name = name.into();
        ExprKind::Field { name, indexes }.into()
    }

    pub fn call(function: Function, arguments: Vec<Expr>) -> Self {
        ExprKind::Call(function, arguments).into()
    }

    pub fn with(self, operator: Operator, right: Expr) -> Self {
        ExprKind::Binary(operator, Box::new(self), Box::new(right)).into()
    }

    /// Whether it is true or false, and not a value.
    pub fn is_condition(&self) -> bool {
        match &self.kind {
            ExprKind::Not(_) | ExprKind::Call(Function::Prime, _) => true,
            ExprKind::Binary(operator, ..) => operator.strength() <= Operator::Eq.strength(),
            _ => false,
        }
    }

    /// Whether `test` holds for it or for any part of it.
    pub fn any(&self, test: &dyn Fn(&ExprKind) -> bool) -> bool {
        test(&self.kind)
            || match &self.kind {
                ExprKind::Unknown | ExprKind::Number(_) | ExprKind::Text(_) => false,
                ExprKind::Field { indexes: parts, .. } | ExprKind::Call(_, parts) => {
                    parts.iter().any(|part| part.any(test))
                }
                ExprKind::Negate(inner) | ExprKind::Not(inner) | ExprKind::Factorial(inner) => {
                    inner.any(test)
                }
                ExprKind::Binary(_, left, right) => left.any(test) || right.any(test),
            }
    }
}

impl Operator {
    pub const ALL: [Self; 14] = [
        Self::Or,
        Self::And,
        Self::Eq,
        Self::Ne,
        Self::Lt,
        Self::Le,
        Self::Gt,
        Self::Ge,
        Self::Add,
        Self::Sub,
        Self::Mul,
        Self::Div,
        Self::Rem,
        Self::Pow,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::Pow => "^",
        }
    }

    /// How tightly it binds.
    pub(super) fn strength(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge => 3,
            Self::Add | Self::Sub => 4,
            Self::Mul | Self::Div | Self::Rem => 5,
            Self::Pow => 6,
        }
    }

    pub fn compares(self) -> bool {
        self.strength() == Self::Eq.strength()
    }
}

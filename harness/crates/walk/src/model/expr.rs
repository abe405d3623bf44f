//! Expressions: the bounds, counts and requirements of a description.

use super::{RepeatId, VarId};
use crate::primes::is_prime;

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Num(i128),
    Var(VarId),
    Column(Box<Column>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// While generating: how much of its sum a `let` may still spend on this row.
    Room(VarId),
    /// The number of the current row, from 0.
    Row(RepeatId),
    /// -1, 0 or 1, as the first comes before the second, is the same, or comes after it.
    Collate(Box<[Spelling; 2]>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Spelling {
    Text(String),
    /// The `Expr::Column` of one string's letters.
    String(Expr),
}

/// An expression as an offset from the rest of it, since most bounds are just `5`, `n` or `x + 1`.
#[derive(Debug, Default)]
pub struct Bound {
    pub base: Option<Expr>,
    pub offset: i64,
}

/// A variable seen from outside the repeat that is number `level` around it.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    pub var: VarId,
    pub level: usize,
    pub indexes: Vec<Expr>,
    pub fold: Fold,
    /// What `count` looks for.
    pub needle: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fold {
    Item,
    Sum,
    Min,
    Max,
    Len,
    Count,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Distance,
    /// Of the left side alone.
    Factorial,
    /// Of the left side alone.
    Prime,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

impl Default for Expr {
    fn default() -> Self {
        Expr::Num(0)
    }
}

impl Expr {
    /// Joins two expressions, and works out the result at once when it can.
    pub fn with(self, op: Op, right: Expr) -> Expr {
        if let (&Expr::Num(a), &Expr::Num(b)) = (&self, &right)
            && let Some(value) = op.apply(a, b)
        {
            return Expr::Num(value);
        }
        // Constant terms are gathered, so that `n - 1 + 1` is seen to be `n`.
        match (Expr::Binary(op, Box::new(self), Box::new(right))).split() {
            (rest, 0) => rest,
            (rest, offset) => {
                let op = if offset < 0 { Op::Sub } else { Op::Add };
                Expr::Binary(
                    op,
                    Box::new(rest),
                    Box::new(Expr::Num(i128::from(offset).abs())),
                )
            }
        }
    }

    /// Takes off the constants that are added last, as far as 64 bits hold them.
    fn split(mut self) -> (Expr, i64) {
        let mut offset = 0;
        while let Expr::Binary(op @ (Op::Add | Op::Sub), left, right) = &mut self
            && let Expr::Num(term) = **right
            && let Some(sum) = op
                .apply(offset.into(), term)
                .and_then(|sum| sum.try_into().ok())
        {
            (self, offset) = (std::mem::take(&mut **left), sum);
        }
        (self, offset)
    }

    /// How many integers lie from `self` to `last`.
    pub fn span_to(&self, last: &Expr) -> Expr {
        last.clone()
            .with(Op::Sub, self.clone().with(Op::Sub, Expr::Num(1)))
    }

    pub fn visit(&self, see: &mut dyn FnMut(&Expr)) {
        see(self);
        match self {
            Expr::Binary(_, left, right) => {
                left.visit(see);
                right.visit(see);
            }
            Expr::Column(column) => column
                .indexes
                .iter()
                .chain([&column.needle])
                .for_each(|e| e.visit(see)),
            Expr::Collate(sides) => {
                for side in sides.iter() {
                    if let Spelling::String(letters) = side {
                        letters.visit(see);
                    }
                }
            }
            Expr::Num(_) | Expr::Var(_) | Expr::Room(_) | Expr::Row(_) => {}
        }
    }

    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.visit(&mut |expr| match expr {
            Expr::Var(var) => vars.push(*var),
            Expr::Column(column) => vars.push(column.var),
            _ => {}
        });
        vars
    }
}

impl Column {
    /// Whether it lies in the row before the current one.
    pub fn is_previous(&self) -> bool {
        matches!(self.indexes.first(), Some(Expr::Binary(Op::Sub, row, _)) if matches!(**row, Expr::Row(_)))
    }
}

impl Bound {
    pub fn new(expr: Expr) -> Bound {
        match expr.split() {
            (Expr::Num(value), 0) if i64::try_from(value).is_ok() => Bound {
                base: None,
                offset: value as i64,
            },
            (base, offset) => Bound {
                base: Some(base),
                offset,
            },
        }
    }
}

impl Op {
    /// `None` on overflow, division by zero or a negative power.
    #[inline(always)]
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Op::Add => a.checked_add(b),
            Op::Sub => a.checked_sub(b),
            Op::Mul => a.checked_mul(b),
            Op::Div => a.checked_div_euclid(b),
            Op::Rem => a.checked_rem_euclid(b),
            Op::Pow => a.checked_pow(b.try_into().ok()?),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Gcd => {
                let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                a.try_into().ok()
            }
            Op::Distance => a.abs_diff(b).try_into().ok(),
            Op::Factorial => (1..=a).try_fold(1, i128::checked_mul).filter(|_| a >= 0),
            Op::Prime => Some(is_prime(a.max(0).try_into().ok()?).into()),
            Op::Eq => Some((a == b).into()),
            Op::Ne => Some((a != b).into()),
            Op::Lt => Some((a < b).into()),
            Op::Le => Some((a <= b).into()),
            Op::Gt => Some((a > b).into()),
            Op::Ge => Some((a >= b).into()),
            Op::And => Some((a != 0 && b != 0).into()),
            Op::Or => Some((a != 0 || b != 0).into()),
        }
    }

    /// The comparison that says the same with its sides swapped; `None` if this is not one.
    pub fn mirrored(self) -> Option<Op> {
        match self {
            Op::Eq | Op::Ne => Some(self),
            Op::Lt => Some(Op::Gt),
            Op::Le => Some(Op::Ge),
            Op::Gt => Some(Op::Lt),
            Op::Ge => Some(Op::Le),
            _ => None,
        }
    }
}

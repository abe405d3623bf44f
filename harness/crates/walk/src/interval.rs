//! What an expression can come to while some of its values are still unknown.
//!
//! The answer may be too wide but never too narrow, so "this cannot hold" is always true.

use super::model::{Column, Expr, Fold, Kind, Layout, Model, Node, Op, VarId};
use super::state::State;

/// Both ends are included. The ends of `i128` stand for "no limit". A condition is 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

/// How many unknown variables deep bounds are followed before their widest range is taken.
const DEPTH: usize = 2;

pub struct Outlook<'a> {
    model: &'a Model,
    ranges: &'a [Interval],
    /// The values before a variable, and the values that are being considered for it.
    drawn: Option<(&'a State<'a>, VarId, Interval)>,
}

impl Interval {
    pub const ANY: Interval = Interval {
        lo: i128::MIN,
        hi: i128::MAX,
    };

    pub fn point(value: i128) -> Interval {
        Interval {
            lo: value,
            hi: value,
        }
    }

    pub fn single(self) -> Option<i128> {
        (self.lo == self.hi && self.lo != i128::MIN && self.lo != i128::MAX).then_some(self.lo)
    }

    /// The values that make `x op value` true, apart from the hole that `!=` leaves.
    pub fn meeting(op: Op, value: i128) -> Interval {
        match op {
            Op::Eq => Interval::point(value),
            Op::Le => Interval {
                hi: value,
                ..Interval::ANY
            },
            Op::Lt => Interval {
                hi: value.saturating_sub(1),
                ..Interval::ANY
            },
            Op::Ge => Interval {
                lo: value,
                ..Interval::ANY
            },
            Op::Gt => Interval {
                lo: value.saturating_add(1),
                ..Interval::ANY
            },
            _ => Interval::ANY,
        }
    }

    pub fn intersect(self, other: Interval) -> Interval {
        Interval {
            lo: self.lo.max(other.lo),
            hi: self.hi.min(other.hi),
        }
    }

    fn magnitude(self) -> i128 {
        self.lo.saturating_abs().max(self.hi.saturating_abs())
    }

    fn apply(self, op: Op, b: Interval) -> Interval {
        let a = self;
        if let (Some(a), Some(b)) = (a.single(), b.single())
            && let Some(value) = op.apply(a, b)
        {
            return Interval::point(value);
        }
        let between = |lo, hi| Interval { lo, hi };
        let truth = |always: bool, possibly: bool| between(always.into(), possibly.into());
        let corners = |f: fn(i128, i128) -> i128| {
            let [p, q, r, s] = [f(a.lo, b.lo), f(a.lo, b.hi), f(a.hi, b.lo), f(a.hi, b.hi)];
            between(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        };
        match op {
            Op::Add => between(a.lo.saturating_add(b.lo), a.hi.saturating_add(b.hi)),
            Op::Sub => between(a.lo.saturating_sub(b.hi), a.hi.saturating_sub(b.lo)),
            Op::Mul => corners(product),
            Op::Div if b.lo.min(b.hi) > 0 => corners(i128::div_euclid),
            Op::Div => between(-a.magnitude(), a.magnitude()),
            Op::Rem => between(0, b.magnitude().max(1) - 1),
            Op::Pow if a.lo >= 0 => corners(power),
            Op::Pow => between(
                -power(a.magnitude().max(1), b.hi),
                power(a.magnitude().max(1), b.hi),
            ),
            Op::Min => between(a.lo.min(b.lo), a.hi.min(b.hi)),
            Op::Max => between(a.lo.max(b.lo), a.hi.max(b.hi)),
            Op::Gcd => between(0, a.magnitude().max(b.magnitude())),
            Op::Distance => {
                let gap = a.apply(Op::Sub, b);
                between(gap.lo.max(gap.hi.saturating_neg()).max(0), gap.magnitude())
            }
            Op::Factorial => corners(|a, b| Op::Factorial.apply(a.max(0), b).unwrap_or(i128::MAX)),
            Op::Prime => truth(false, a.hi >= 2),
            Op::Eq => truth(false, a.lo <= b.hi && b.lo <= a.hi),
            Op::Ne => truth(a.lo > b.hi || b.lo > a.hi, true),
            Op::Lt => truth(a.hi < b.lo, a.lo < b.hi),
            Op::Le => truth(a.hi <= b.lo, a.lo <= b.hi),
            Op::Gt => b.apply(Op::Lt, a),
            Op::Ge => b.apply(Op::Le, a),
            Op::And => a.apply(Op::Min, b),
            Op::Or => a.apply(Op::Max, b),
        }
    }
}

/// Checking a product of 128 bits for overflow is slow, and two of 64 bits need no check.
fn product(a: i128, b: i128) -> i128 {
    if i64::try_from(a).is_ok() && i64::try_from(b).is_ok() {
        a.wrapping_mul(b)
    } else {
        a.saturating_mul(b)
    }
}

fn power(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.clamp(0, 128) as u32)
}

impl<'a> Outlook<'a> {
    /// Before anything is drawn, with each variable anywhere in its entry of `ranges`.
    pub fn over(model: &'a Model, ranges: &'a [Interval]) -> Self {
        Outlook {
            model,
            ranges,
            drawn: None,
        }
    }

    /// With everything before `var` drawn, and `var` somewhere in `values`.
    pub fn at(state: &'a State<'a>, var: VarId, values: Interval) -> Self {
        Outlook {
            model: state.model,
            ranges: &state.model.ranges,
            drawn: Some((state, var, values)),
        }
    }

    pub fn of(&self, expr: &Expr) -> Interval {
        self.eval(expr, DEPTH)
    }

    pub fn allows(&self, condition: &Expr) -> bool {
        self.of(condition).hi > 0
    }

    /// What a variable's bounds allow.
    pub fn within_bounds(&self, var: VarId) -> Interval {
        self.bounded(var, DEPTH)
    }

    fn bounded(&self, var: VarId, depth: usize) -> Interval {
        let var = &self.model.vars[var];
        let lo = self.eval(&var.lo, depth).lo;
        let lo = if matches!(var.kind, Kind::Count) {
            lo.max(0)
        } else {
            lo
        };
        Interval {
            lo,
            hi: self.eval(&var.hi, depth).hi.max(lo),
        }
    }

    fn var(&self, var: VarId, depth: usize) -> Interval {
        match self.drawn {
            Some((state, next, _)) if var < next => Interval::point(state.now[var].into()),
            Some((_, next, values)) if var == next => values,
            Some(_) if depth > 0 && self.model.vars[var].brief => self.bounded(var, depth - 1),
            _ => self.ranges.get(var).copied().unwrap_or(Interval::ANY),
        }
    }

    /// Leaves are most of the work, so they are answered without a call.
    #[inline(always)]
    fn eval(&self, expr: &Expr, depth: usize) -> Interval {
        match (expr, &self.drawn) {
            (&Expr::Num(value), _) => Interval::point(value),
            (&Expr::Var(var), Some((state, next, _))) if var < *next => {
                Interval::point(state.now[var].into())
            }
            (&Expr::Var(var), Some((_, next, values))) if var == *next => *values,
            _ => self.eval_compound(expr, depth),
        }
    }

    fn eval_compound(&self, expr: &Expr, depth: usize) -> Interval {
        match expr {
            Expr::Num(value) => Interval::point(*value),
            Expr::Var(var) => self.var(*var, depth),
            Expr::Binary(op, left, right) => {
                self.eval(left, depth).apply(*op, self.eval(right, depth))
            }
            Expr::Column(column) => self.column(column, depth),
            Expr::Row(id) => match (&self.model.repeats[*id], self.drawn) {
                (repeat, Some((state, next, _))) if repeat.vars.contains(&next) => {
                    Interval::point(state.rows[repeat.level()] as i128)
                }
                _ => Interval::meeting(Op::Ge, 0),
            },
            Expr::Collate(_) => Interval { lo: -1, hi: 1 },
            Expr::Room(var) => self.drawn.map_or(Interval::ANY, |(state, ..)| {
                Interval::point(state.room[*var])
            }),
        }
    }

    fn column(&self, column: &Column, depth: usize) -> Interval {
        let mut view = Outlook { ..*self };
        if let Some((state, next, _)) = self.drawn
            && let Some(repeat) = self.model.repeats_of(column.var, column.level).next()
            && repeat.vars.start <= next
        {
            let exact = || state.fold(column, &|expr| self.eval(expr, depth).single());
            if (repeat.vars.end <= next || column.is_previous())
                && let Some(value) = exact()
            {
                return Interval::point(value);
            }
            // The latest row says nothing about the others.
            view.drawn = None;
        }
        let cells = || {
            view.cells_at(
                column.var,
                column.level + column.indexes.len(),
                depth.saturating_sub(1),
            )
        };
        match column.fold {
            Fold::Item | Fold::Min | Fold::Max => view.var(column.var, depth),
            Fold::Sum => cells().apply(Op::Mul, view.var(column.var, depth)),
            Fold::Len => cells(),
            Fold::Count => Interval {
                lo: 0,
                hi: cells().hi,
            },
        }
    }

    /// How many values the column of `var` at `level` has.
    pub fn cells(&self, var: VarId, level: usize) -> Interval {
        self.cells_at(var, level, DEPTH)
    }

    fn cells_at(&self, var: VarId, level: usize, depth: usize) -> Interval {
        let optional = self.model.vars[var]
            .scope
            .branches
            .iter()
            .any(|branch| branch.level > level);
        let once = Interval {
            lo: (!optional).into(),
            hi: 1,
        };
        self.model
            .repeats_of(var, level)
            .fold(once, |cells, repeat| {
                // A count may itself hold `len` of a column, so following counts could go on and on.
                let mut plain = true;
                repeat
                    .count
                    .visit(&mut |expr| plain &= !matches!(expr, Expr::Column(_)));
                let count = if plain {
                    self.eval(&repeat.count, depth)
                } else {
                    Interval::ANY
                };
                cells.apply(Op::Mul, count.apply(Op::Max, Interval::point(0)))
            })
    }

    /// The fewest and the most bytes that `nodes` print. A blank is counted with each token.
    pub fn bytes(&self, nodes: &[Node]) -> Interval {
        nodes.iter().fold(Interval::point(0), |total, node| {
            let bytes = match node {
                Node::Field(var) => self.field_bytes(*var),
                Node::Repeat(id) => {
                    let repeat = &self.model.repeats[*id];
                    let rows = self.of(&repeat.count).apply(Op::Max, Interval::point(0));
                    let blank = Interval {
                        lo: 0,
                        hi: (repeat.layout == Layout::Letters).into(),
                    };
                    // An empty row still takes time.
                    let row = self.bytes(&repeat.body).apply(Op::Max, Interval::point(1));
                    rows.apply(Op::Mul, row).apply(Op::Add, blank)
                }
                Node::Choice(choice) => {
                    let each = choice.branches.iter().map(|branch| self.bytes(branch));
                    let hull = each.reduce(|a, b| Interval {
                        lo: a.lo.min(b.lo),
                        hi: a.hi.max(b.hi),
                    });
                    hull.unwrap_or(Interval::point(0))
                }
                Node::EndLine(_) => Interval { lo: 0, hi: 1 },
                Node::Let(_) | Node::Require(..) => Interval::point(0),
            };
            total.apply(Op::Add, bytes)
        })
    }

    fn field_bytes(&self, id: VarId) -> Interval {
        let (var, range) = (&self.model.vars[id], self.var(id, 0));
        let widest = match &var.kind {
            Kind::Count => return Interval::point(0),
            Kind::Words(words) => words.list.iter().map(String::len).max().unwrap_or(0),
            // The parser gives a big integer the range of its lengths.
            Kind::Big(_) => range.hi as usize,
            _ => var.show(range.lo).len().max(var.show(range.hi).len()),
        };
        let blank = i128::from(!self.model.is_letter(id) && !var.glued.before);
        Interval {
            lo: 1 + blank,
            hi: widest as i128 + blank,
        }
    }
}

//! Turns guards such as `a + b <= 100` into bounds, so that a value is drawn once and not searched for.

use harness_walk::model::{Expr, Model, Op, VarId};

use super::graph::substitute;
use super::sources;

/// Bounds within which the variable meets all its guards, if each of them can be solved for it.
pub fn guarded_bounds(model: &Model, id: VarId) -> Option<[Expr; 2]> {
    let var = &model.vars[id];
    let mut bounds = [var.lo.clone(), var.hi.clone()];
    for guard in &var.guards {
        let Expr::Binary(op, left, right) = &guard.holds else {
            return None;
        };
        let (op, limit) = isolate(id, left, *op, (**right).clone())
            .or_else(|| isolate(id, right, op.mirrored()?, (**left).clone()))
            .filter(|(_, limit)| !sources(model, limit).contains(&id))?;
        let (upper, limit) = match op {
            Op::Le | Op::Ge => (op == Op::Le, limit),
            Op::Lt => (true, limit.with(Op::Sub, Expr::Num(1))),
            Op::Gt => (false, limit.with(Op::Add, Expr::Num(1))),
            _ => return None,
        };
        // Values that come later are taken at their most helpful.
        let limit = substitute(model, id, &limit, upper, &mut 40)?;
        let bound = &mut bounds[usize::from(upper)];
        if *bound != limit {
            *bound = bound
                .clone()
                .with(if upper { Op::Min } else { Op::Max }, limit);
        }
    }
    Some(bounds)
}

/// Rearranges `side op other` until only the variable is on the left.
fn isolate(id: VarId, side: &Expr, op: Op, other: Expr) -> Option<(Op, Expr)> {
    let Expr::Binary(sign @ (Op::Add | Op::Sub), a, b) = side else {
        return (*side == Expr::Var(id)).then_some((op, other));
    };
    match (a.vars().contains(&id), sign) {
        (true, Op::Add) => isolate(id, a, op, other.with(Op::Sub, (**b).clone())),
        (true, _) => isolate(id, a, op, other.with(Op::Add, (**b).clone())),
        (false, Op::Add) => isolate(id, b, op, other.with(Op::Sub, (**a).clone())),
        (false, _) => isolate(id, b, op.mirrored()?, (**a).clone().with(Op::Sub, other)),
    }
}

//! Finds the columns that a comparison with `previous` makes rise or fall.

use harness_walk::model::{Expr, Fold, Model, Op, RepeatId, Spelling, Trend, VarId};

use super::facts::Fact;
use super::{graph, sources};
use crate::Fault;

/// `now` is at least `gap` above `before` in the row before, or that far below it.
struct Step {
    now: VarId,
    before: VarId,
    rises: bool,
    gap: i128,
}

/// Notes the trends that a requirement sets, and returns what they imply for the number of rows.
pub fn find(model: &mut Model, fact: &Fact) -> Vec<Fact> {
    let mut implied = Vec::new();
    let (Some(&id), Expr::Binary(Op::Or, excuse, condition)) =
        (fact.scope.repeats.last(), &fact.holds)
    else {
        return implied;
    };
    if **excuse != Expr::Row(id).with(Op::Eq, Expr::Num(0))
        || fact.scope.branches != model.repeats[id].scope.branches
    {
        return implied;
    }
    let mut parts = vec![&**condition];
    while let Some(part) = parts.pop() {
        match part {
            Expr::Binary(Op::And, left, right) => parts.extend([&**left, right]),
            Expr::Binary(op, left, right) => {
                let step = match &**left {
                    Expr::Collate(sides) => string_step(*op, sides),
                    _ => number_step(*op, left, right),
                };
                if let Some(step) = step {
                    note(model, id, &step);
                    implied.extend(room_for_rows(model, id, &step, fact));
                }
            }
            _ => {}
        }
    }
    implied
}

fn string_step(op: Op, sides: &[Spelling; 2]) -> Option<Step> {
    let [
        Spelling::String(Expr::Column(a)),
        Spelling::String(Expr::Column(b)),
    ] = sides
    else {
        return None;
    };
    let is_order = matches!(op, Op::Lt | Op::Le | Op::Gt | Op::Ge);
    let rises = matches!(op, Op::Gt | Op::Ge) == b.is_previous();
    (is_order && a.var == b.var && a.indexes.len() + b.indexes.len() == 1).then_some(Step {
        now: a.var,
        before: a.var,
        rises,
        gap: 0,
    })
}

fn number_step(op: Op, left: &Expr, right: &Expr) -> Option<Step> {
    // As `added - taken >= 0`, term by term.
    let (added, taken, strict) = match op {
        Op::Gt | Op::Ge => (left, right, op == Op::Gt),
        Op::Lt | Op::Le => (right, left, op == Op::Lt),
        _ => return None,
    };
    let mut terms = vec![(added, true), (taken, false)];
    let (mut gap, mut now, mut before) = (i128::from(strict), Vec::new(), Vec::new());
    while let Some((term, positive)) = terms.pop() {
        match term {
            Expr::Binary(sign @ (Op::Add | Op::Sub), a, b) => {
                terms.extend([(&**a, positive), (b, positive == (*sign == Op::Add))])
            }
            Expr::Num(value) if positive => gap = gap.checked_sub(*value)?,
            Expr::Num(value) => gap = gap.checked_add(*value)?,
            Expr::Var(var) => now.push((*var, positive)),
            Expr::Column(column)
                if column.is_previous()
                    && column.fold == Fold::Item
                    && column.indexes.len() == 1 =>
            {
                before.push((column.var, positive))
            }
            _ => return None,
        }
    }
    match (&now[..], &before[..]) {
        (&[(now, rises)], &[(before, falls)]) if rises != falls && gap >= 0 => Some(Step {
            now,
            before,
            rises,
            gap,
        }),
        _ => None,
    }
}

/// In `l > previous(r)`, both rise, and so does whatever lies between them.
fn note(model: &mut Model, id: RepeatId, step: &Step) {
    let repeat = &model.repeats[id];
    let mut vars = vec![step.now];
    let mut room = step.gap.max(1);
    if step.now != step.before {
        vars.extend(sources(model, &Expr::Var(step.before)));
        vars.retain(|&var| model.is_direct(var, repeat));
        room = room.saturating_add(vars.len() as i128);
    }
    vars.retain(|var| repeat.vars.contains(var));
    vars.sort_unstable();
    vars.dedup();
    for var in vars {
        let trend = Trend {
            var,
            rises: step.rises,
            step: room.try_into().unwrap_or(u64::MAX),
        };
        model.repeats[id].trends.push(trend);
    }
}

fn room_for_rows(model: &Model, id: RepeatId, step: &Step, fact: &Fact) -> Option<Fact> {
    let (repeat, var) = (&model.repeats[id], &model.vars[step.now]);
    if step.now != step.before || step.gap == 0 || !model.is_direct(step.now, repeat) {
        return None;
    }
    let lo = graph::outer(model, repeat, &var.lo, false)?;
    let range = graph::outer(model, repeat, &var.hi, true)?.with(Op::Sub, lo);
    let steps = range
        .with(Op::Max, Expr::Num(0))
        .with(Op::Div, Expr::Num(step.gap));
    Some(Fact {
        holds: repeat
            .count
            .clone()
            .with(Op::Le, steps.with(Op::Add, Expr::Num(1))),
        scope: repeat.scope.clone(),
        span: fact.span.clone(),
        complaint: Fault::TooFewValues,
    })
}

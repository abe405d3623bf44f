//! Works out, once, what the generator must know ahead: which values are sizes, what each value
//! must leave possible for later ones, and which requirements can be built in. It also refuses
//! bounds that nothing can meet.

mod facts;
mod graph;
mod kin;
mod solve;
mod trend;

use harness_walk::generate::too_large;
use harness_walk::interval::Outlook;
use harness_walk::model::{
    Bound, Demand, Expr, Fold, Guard, Kind, Model, Op, Scope, SizeFact, Usage, VarId,
};

use self::facts::{Fact, distinct_sum_facts, range_facts, repeat_facts, requirements};
use super::{Fault, SpecError};

const MAX_SMALLEST_BYTES: usize = 1 << 30;
/// Guards only save retries, so a variable can do without those past this many.
const MAX_GUARDS: usize = 16;

pub fn analyse(model: &mut Model) -> Result<(), SpecError> {
    find_ranges(model)?;
    for id in 0..model.repeats.len() {
        model.repeats[id].graph = graph::find(model, &model.repeats[id])?;
    }
    let mut facts = Vec::new();
    (0..model.vars.len()).for_each(|var| range_facts(model, var, &mut facts));
    model
        .repeats
        .iter()
        .for_each(|repeat| repeat_facts(model, repeat, &mut facts));
    let implied = facts.len();
    requirements(model, &model.body, &Scope::default(), &mut facts);
    facts[implied..].iter().for_each(|fact| demand(model, fact));
    keep_columns(model, &facts[implied..]);
    let room: Vec<Fact> = facts[implied..]
        .iter()
        .flat_map(|fact| trend::find(model, fact))
        .collect();
    facts.extend(room);
    model
        .repeats
        .iter()
        .for_each(|repeat| distinct_sum_facts(model, repeat, &mut facts));
    let outlook = Outlook::over(model, &model.ranges);
    if let Some(fact) = facts.iter().find(|fact| !outlook.allows(&fact.holds)) {
        return Err(fact.complaint.clone().at(&fact.span));
    }
    if outlook.bytes(&model.body).lo > MAX_SMALLEST_BYTES as i128 {
        return Err(too_large(model, MAX_SMALLEST_BYTES));
    }

    facts.iter().for_each(|fact| guard(model, fact));
    assign_usages(model);
    model.facts = facts
        .iter()
        .filter_map(|fact| size_fact(model, fact))
        .collect();
    for id in 0..model.repeats.len() {
        model.repeats[id].pairs = kin::pairs(model, &model.repeats[id]);
    }
    let requirements: Vec<&Expr> = facts[implied..].iter().map(|fact| &fact.holds).collect();
    for id in 0..model.vars.len() {
        model.vars[id].twin = kin::twin(model, id, &requirements);
        if let Some(twin) = model.vars[id].twin {
            model.vars[twin.var].kept = true;
        }
    }
    for id in 0..model.vars.len() {
        let var = &model.vars[id];
        let whole = !var.has_holes() && !matches!(var.kind, Kind::Big(_));
        model.vars[id].sure = solve::guarded_bounds(model, id)
            .filter(|_| whole)
            .map(|ends| ends.map(Bound::new));
        model.vars[id].bounds =
            [&model.vars[id].lo, &model.vars[id].hi].map(|end| Bound::new(end.clone()));
    }
    Ok(())
}

/// Keeps a fact that may fail, unless it tells one row's size from another's.
fn size_fact(model: &Model, fact: &Fact) -> Option<SizeFact> {
    let mut tells_rows_apart = false;
    fact.holds.visit(&mut |part| match part {
        Expr::Row(_) => tells_rows_apart = true,
        Expr::Column(column) if !matches!(column.fold, Fold::Sum | Fold::Len) => {
            tells_rows_apart |= model.vars[column.var].usage != Usage::Value
        }
        _ => {}
    });
    let may_fail = Outlook::over(model, &model.ranges).of(&fact.holds).lo == 0;
    (may_fail && !tells_rows_apart && fact.scope.branches.is_empty()).then(|| SizeFact {
        holds: fact.holds.clone(),
        repeats: fact.scope.repeats.clone(),
    })
}

/// Marks the variables whose whole column is asked for.
fn keep_columns(model: &mut Model, requirements: &[Fact]) {
    let conditions = model.repeats.iter().flat_map(|repeat| &repeat.conditions);
    let mut kept: Vec<VarId> = conditions.flat_map(|it| it.vars.clone()).collect();
    let bounds = model.vars.iter().flat_map(|var| {
        [&var.lo, &var.hi]
            .into_iter()
            .chain(&var.except)
            .chain(var.stretches.as_flattened())
    });
    let counts = model.repeats.iter().map(|repeat| &repeat.count);
    for expr in bounds
        .chain(counts)
        .chain(requirements.iter().map(|fact| &fact.holds))
    {
        expr.visit(&mut |part| {
            if let Expr::Column(column) = part {
                kept.push(column.var)
            }
        });
    }
    for var in kept {
        model.vars[var].kept = true;
    }
}

fn find_ranges(model: &mut Model) -> Result<(), SpecError> {
    for id in 0..model.vars.len() {
        let range = Outlook::over(model, &model.ranges).within_bounds(id);
        if i64::try_from(range.lo).is_err() || i64::try_from(range.hi).is_err() {
            return Err(Fault::Beyond64Bits.at(&model.vars[id].span));
        }
        model.ranges.push(range);
    }
    Ok(())
}

/// Hands a requirement such as `sum(n) <= 10^5` or `g[0][0] == 0` to the repeat that can build it in.
fn demand(model: &mut Model, fact: &Fact) {
    let Expr::Binary(op, left, right) = &fact.holds else {
        return;
    };
    let Some(mirrored) = op.mirrored() else {
        return;
    };
    for (side, op, value) in [(left, *op, right), (right, mirrored, left)] {
        let Expr::Column(column) = &**side else {
            continue;
        };
        let id = model.vars[column.var].scope.repeats[column.level];
        let repeat = &model.repeats[id];
        let known = column
            .indexes
            .iter()
            .chain([&column.needle, value])
            .all(|expr| repeat.knows(expr));
        if !known
            || repeat.scope != fact.scope
            || (column.fold == Fold::Item) == column.indexes.is_empty()
        {
            continue;
        }
        let var = &model.vars[column.var];
        if column.fold == Fold::Sum
            && matches!(var.kind, Kind::Derived { .. })
            && model.is_direct(column.var, repeat)
        {
            let holds = var.lo.clone().with(Op::Le, Expr::Room(column.var));
            for part in sources(model, &holds)
                .into_iter()
                .filter(|part| repeat.vars.contains(part))
                .collect::<Vec<_>>()
            {
                model.vars[part].guards.push(Guard {
                    holds: holds.clone(),
                    span: fact.span.clone(),
                });
            }
        }
        model.repeats[id].demands.push(Demand {
            column: (**column).clone(),
            op,
            value: (**value).clone(),
        });
    }
}

/// The variables whose single value bears on `expr`, directly or through bounds and counts.
fn sources(model: &Model, expr: &Expr) -> Vec<VarId> {
    let mut seen = vec![false; model.vars.len()];
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        let mut found = Vec::new();
        expr.visit(&mut |part| match part {
            Expr::Var(var) => found.push((*var, usize::MAX)),
            Expr::Column(column) => found.push((column.var, column.level)),
            _ => {}
        });
        for (var, level) in found {
            if !std::mem::replace(&mut seen[var], true) {
                pending.extend([&model.vars[var].lo, &model.vars[var].hi]);
                pending.extend(model.repeats_of(var, level).map(|repeat| &repeat.count));
            }
        }
    }
    (0..seen.len()).filter(|&var| seen[var]).collect()
}

/// Makes each variable that bears on a fact respect it.
fn guard(model: &mut Model, fact: &Fact) {
    let trivial =
        matches!(&fact.holds, Expr::Binary(Op::Eq | Op::Le | Op::Ge, left, right) if left == right);
    if trivial || Outlook::over(model, &model.ranges).of(&fact.holds).lo > 0 {
        return;
    }
    // Inside a repeat that has no rows, nothing needs to hold.
    let excused = |depth: usize| {
        let counts = fact.scope.repeats[depth..]
            .iter()
            .map(|&id| model.repeats[id].count.clone());
        counts.fold(fact.holds.clone(), |holds, count| {
            count.with(Op::Le, Expr::Num(0)).with(Op::Or, holds)
        })
    };
    let mut guards = Vec::new();
    for id in sources(model, &excused(0)) {
        let Scope { repeats, branches } = &model.vars[id].scope;
        let reached = fact.scope.repeats.starts_with(repeats) && fact.scope.branches == *branches;
        if reached && model.vars[id].guards.len() < MAX_GUARDS {
            let guard = excused(repeats.len());
            // A value is within its own bounds anyway.
            if model.vars[id].span != fact.span && sources(model, &guard).contains(&id) {
                guards.push((id, guard));
            }
        }
    }
    for (id, holds) in guards {
        let span = fact.span.clone();
        model.vars[id].guards.push(Guard { holds, span });
    }
}

fn assign_usages(model: &mut Model) {
    let mut usages = vec![Usage::Value; model.vars.len()];
    for repeat in &model.repeats {
        let mut sizes = repeat.count.vars();
        sizes.extend(
            repeat
                .graph
                .iter()
                .filter(|graph| graph.connected)
                .flat_map(|graph| graph.last.vars()),
        );
        sizes.into_iter().for_each(|var| usages[var] = Usage::Size);
        for var in repeat
            .demands
            .iter()
            .filter(|demand| demand.column.fold == Fold::Sum)
            .flat_map(|demand| demand.value.vars())
        {
            usages[var] = usages[var].max(Usage::Limit);
        }
    }
    for (id, var) in model.vars.iter().enumerate().rev() {
        for other in var.hi.vars() {
            let deeper = var.scope.repeats.len() > model.vars[other].scope.repeats.len();
            let usage = match var.kind {
                Kind::Derived { .. } => usages[id],
                _ if deeper || usages[id] != Usage::Value => Usage::Limit,
                _ => Usage::Value,
            };
            usages[other] = usages[other].max(usage);
        }
    }
    model
        .vars
        .iter_mut()
        .zip(usages)
        .for_each(|(var, usage)| var.usage = usage);
}

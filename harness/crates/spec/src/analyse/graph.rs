//! Recognises the edges of a graph in a repeat, from its conditions and the bounds of their ends.

use std::cmp::Ordering;

use harness_walk::model::{Expr, Graph, Kind, Model, Node, Op, Repeat, Rule, Var, VarId};

use crate::{Fault, SpecError};

pub fn joins(graph: &Graph, vars: &[VarId]) -> bool {
    vars.len() == 2 && graph.ends.iter().all(|end| vars.contains(end))
}

/// How many different edges the graph can have.
pub fn capacity(graph: &Graph) -> Expr {
    let vertices = graph.first.span_to(&graph.last).with(Op::Max, Expr::Num(0));
    let pairs = vertices
        .clone()
        .with(Op::Mul, vertices.clone().with(Op::Sub, Expr::Num(1)));
    let pairs = if graph.directed {
        pairs
    } else {
        pairs.with(Op::Div, Expr::Num(2))
    };
    if graph.loops {
        pairs.with(Op::Add, vertices)
    } else {
        pairs
    }
}

pub fn find(model: &Model, repeat: &Repeat) -> Result<Option<Graph>, SpecError> {
    let is_graph_rule = |rule| {
        matches!(
            rule,
            Rule::Tree | Rule::Simple | Rule::Connected | Rule::Acyclic
        )
    };
    let mut rules = repeat
        .conditions
        .iter()
        .filter(|condition| is_graph_rule(condition.rule));
    let Some(condition) = rules.next() else {
        // Distinct pairs whose second field depends on the first are edges too.
        let graphs = repeat
            .conditions
            .iter()
            .filter(|condition| condition.rule == Rule::Distinct)
            .filter_map(|condition| describe(model, repeat, &condition.vars));
        return Ok(graphs.into_iter().find(|graph| {
            (!graph.loops || graph.order.is_ne()) && is_square(model, repeat, graph)
        }));
    };
    let Some(graph) = describe(model, repeat, &condition.vars) else {
        return Err(Fault::UnclearVertices.at(&condition.span));
    };
    match rules.find(|other| !joins(&graph, &other.vars)) {
        Some(other) => Err(Fault::SecondGraph.at(&other.span)),
        None => Ok(Some(graph)),
    }
}

/// Whether both ends range over the same vertices, apart from the one that a strict order takes.
pub fn is_square(model: &Model, repeat: &Repeat, graph: &Graph) -> bool {
    let [u, v] = graph.ends.map(|end| &model.vars[end]);
    let strict = graph.order.is_ne() && !graph.loops;
    let follows = |a: &Expr, b: &Expr| a.clone().with(Op::Sub, Expr::Num(1)) == *b;
    let alike = |a, b, upper| match (
        outer(model, repeat, a, upper),
        outer(model, repeat, b, upper),
    ) {
        (Some(a), Some(b)) => a == b || strict && (follows(&a, &b) || follows(&b, &a)),
        _ => false,
    };
    let whole = |var: &Var| {
        var.members.is_empty()
            && var.stretches.is_empty()
            && var.except.iter().all(|other| !repeat.knows(other))
    };
    alike(&u.lo, &v.lo, false) && alike(&u.hi, &v.hi, true) && whole(u) && whole(v)
}

pub fn describe(model: &Model, repeat: &Repeat, vars: &[VarId]) -> Option<Graph> {
    let &[a, b] = vars else { return None };
    let integer = |var: VarId| {
        model.vars[var].scope.repeats.len() == repeat.level() + 1
            && matches!(model.vars[var].kind, Kind::Number { decimals: 0, .. })
    };
    if !integer(a) || !integer(b) {
        return None;
    }
    let has = |rule| repeat.has(rule, &[a, b]) || repeat.has(rule, &[b, a]);
    let (u, v) = (&model.vars[a], &model.vars[b]);
    let end = |a: &Expr, b: &Expr, op| {
        let (a, b) = (
            outer(model, repeat, a, op == Op::Max)?,
            outer(model, repeat, b, op == Op::Max)?,
        );
        Some(if a == b { a } else { a.with(op, b) })
    };
    let (order, loops) =
        match relation(model, repeat, a, b).or_else(|| relation(model, repeat, b, a)?.mirrored()) {
            Some(Op::Lt) => (Ordering::Less, false),
            Some(Op::Le) => (Ordering::Less, true),
            Some(Op::Gt) => (Ordering::Greater, false),
            Some(Op::Ge) => (Ordering::Greater, true),
            other => (Ordering::Equal, other != Some(Op::Ne)),
        };
    let (tree, acyclic) = (has(Rule::Tree), has(Rule::Acyclic));
    let simple = tree || has(Rule::Simple);
    Some(Graph {
        ends: [a, b],
        first: end(&u.lo, &v.lo, Op::Min)?,
        last: end(&u.hi, &v.hi, Op::Max)?,
        loops: loops && !simple && !acyclic,
        parallel: !simple && !has(Rule::Distinct),
        directed: !simple && !acyclic && order.is_eq(),
        connected: tree || has(Rule::Connected),
        acyclic,
        rooted: tree && (repeat.has(Rule::Distinct, &[b]) || u.lo != v.lo),
        order,
    })
}

/// The comparison `a op b` that the bounds of `b`, or a `require` in the row, impose.
fn relation(model: &Model, repeat: &Repeat, a: VarId, b: VarId) -> Option<Op> {
    let (var, other) = (&model.vars[b], Expr::Var(a));
    let shifted = |op| other.clone().with(op, Expr::Num(1));
    let strict = var.except.contains(&other);
    let required = repeat.body.iter().find_map(|node| match node {
        Node::Require(Expr::Binary(op, left, right), _)
            if **left == other && **right == Expr::Var(b) =>
        {
            Some(*op)
        }
        _ => None,
    });
    if required.is_some() {
        required
    } else if var.lo == shifted(Op::Add) || var.lo == other && strict {
        Some(Op::Lt)
    } else if var.hi == shifted(Op::Sub) || var.hi == other && strict {
        Some(Op::Gt)
    } else if var.lo == other {
        Some(Op::Le)
    } else if var.hi == other {
        Some(Op::Ge)
    } else {
        strict.then_some(Op::Ne)
    }
}

/// The lowest or the highest that `expr` gets over all rows, in terms of what precedes the repeat.
pub fn outer(model: &Model, repeat: &Repeat, expr: &Expr, upper: bool) -> Option<Expr> {
    substitute(model, repeat.vars.start, expr, upper, &mut 40)
}

/// The same in terms of the variables before `first`.
pub fn substitute(
    model: &Model,
    first: VarId,
    expr: &Expr,
    upper: bool,
    steps: &mut u32,
) -> Option<Expr> {
    *steps = steps.checked_sub(1)?;
    match expr {
        _ if expr.vars().iter().all(|&var| var < first) => Some(expr.clone()),
        Expr::Var(var) => {
            let var = &model.vars[*var];
            substitute(
                model,
                first,
                if upper { &var.hi } else { &var.lo },
                upper,
                steps,
            )
        }
        Expr::Binary(op @ (Op::Add | Op::Sub | Op::Min | Op::Max), left, right) => {
            let left = substitute(model, first, left, upper, steps)?;
            Some(left.with(
                *op,
                substitute(model, first, right, upper != (*op == Op::Sub), steps)?,
            ))
        }
        _ => None,
    }
}

//! What holds in every valid input: the requirements, and what bounds and conditions imply.

use std::ops::Range;

use harness_walk::brackets::Brackets;
use harness_walk::model::{
    Branch, Demand, Expr, Fold, Kind, Layout, Model, Node, Op, Repeat, Rule, Scope, VarId,
};

use super::graph;
use crate::Fault;

/// Something that holds in every valid input, wherever `scope` is reached.
pub struct Fact {
    pub holds: Expr,
    pub scope: Scope,
    pub span: Range<usize>,
    /// What is wrong if it never can.
    pub complaint: Fault,
}

pub fn range_facts(model: &Model, id: VarId, facts: &mut Vec<Fact>) {
    let var = &model.vars[id];
    let mut add = |holds, complaint| {
        facts.push(Fact {
            holds,
            scope: var.scope.clone(),
            span: var.span.clone(),
            complaint,
        })
    };
    // `r: l..=n` is never empty after `l: 1..=n`, which intervals alone cannot see.
    let follows = matches!(var.lo, Expr::Var(other) if model.vars[other].hi == var.hi);
    if var.lo != var.hi && !follows && !matches!(var.kind, Kind::Derived { .. }) {
        add(
            var.lo.clone().with(Op::Le, var.hi.clone()),
            Fault::EmptyRange,
        );
    }
    for other in &var.except {
        let wide = var.lo.clone().with(Op::Lt, var.hi.clone());
        let holds = wide.with(Op::Or, var.lo.clone().with(Op::Ne, other.clone()));
        add(holds, Fault::NothingLeftByExcept);
    }
}

pub fn repeat_facts(model: &Model, repeat: &Repeat, facts: &mut Vec<Fact>) {
    let mut add = |holds, span: &Range<usize>, complaint| {
        facts.push(Fact {
            holds,
            scope: repeat.scope.clone(),
            span: span.clone(),
            complaint,
        });
    };
    let rows = |op, bound| repeat.count.clone().with(op, bound);
    add(
        rows(Op::Ge, Expr::Num(0)),
        &repeat.span,
        Fault::NegativeCount,
    );
    for condition in &repeat.conditions {
        let graph = repeat
            .graph
            .as_ref()
            .filter(|graph| graph::joins(graph, &condition.vars));

        let vertices = graph
            .map(|graph| graph.first.span_to(&graph.last))
            .unwrap_or_default();
        let spanning = vertices.with(Op::Sub, Expr::Num(1));
        match (condition.rule, graph) {
            (Rule::Tree, _) => {
                add(
                    rows(Op::Eq, spanning),
                    &condition.span,
                    Fault::NotATreesEdgeCount,
                );
            }
            (Rule::Connected, _) => {
                let complaint = Fault::TooFewEdges;
                add(rows(Op::Ge, spanning), &condition.span, complaint);
            }
            (Rule::Acyclic, _) => {
                let holds =
                    rows(Op::Le, Expr::Num(0)).with(Op::Or, spanning.with(Op::Ge, Expr::Num(1)));
                add(holds, &condition.span, Fault::TooFewValues);
            }
            (Rule::Simple | Rule::Distinct, Some(graph)) => add(
                rows(Op::Le, graph::capacity(graph)),
                &condition.span,
                Fault::TooFewValues,
            ),
            (Rule::Symmetric, _) => {
                for inner in model
                    .repeats_of(condition.vars[0], repeat.level() + 1)
                    .filter(|inner| repeat.knows(&inner.count))
                {
                    add(
                        rows(Op::Eq, inner.count.clone()),
                        &condition.span,
                        Fault::NotSquare,
                    );
                }
            }
            (Rule::Balanced, _)
                if Brackets::of(&model.vars[condition.vars[0]])
                    .is_some_and(|it| it.needs_even_length()) =>
            {
                add(
                    rows(Op::Rem, Expr::Num(2)).with(Op::Eq, Expr::Num(0)),
                    &condition.span,
                    Fault::OddBrackets,
                );
            }
            (Rule::Distinct, None) => {
                if let Some(holds) = enough_values(model, repeat, &condition.vars) {
                    add(holds, &condition.span, Fault::TooFewValues);
                }
            }
            _ => {}
        }
    }
}

/// Different values add up to at least the first few of their range, which limits how many there are.
pub fn distinct_sum_facts(model: &Model, repeat: &Repeat, facts: &mut Vec<Fact>) {
    for Demand { column, op, value } in &repeat.demands {
        let lo = &model.vars[column.var].lo;
        let limited = column.fold == Fold::Sum && matches!(op, Op::Le | Op::Lt | Op::Eq);
        if limited
            && repeat.has(Rule::Distinct, &[column.var])
            && model.is_direct(column.var, repeat)
            && repeat.knows(lo)
        {
            let ends = lo
                .clone()
                .with(Op::Mul, Expr::Num(2))
                .with(Op::Add, repeat.count.clone())
                .with(Op::Sub, Expr::Num(1));
            let least = ends
                .with(Op::Mul, repeat.count.clone())
                .with(Op::Div, Expr::Num(2));
            let holds = least.with(if *op == Op::Lt { Op::Lt } else { Op::Le }, value.clone());
            let complaint = Fault::SumTooSmall;
            facts.push(Fact {
                holds,
                scope: repeat.scope.clone(),
                span: repeat.span.clone(),
                complaint,
            });
        }
    }
}

/// That `vars` have together at least as many values as `distinct` needs.
fn enough_values(model: &Model, repeat: &Repeat, vars: &[VarId]) -> Option<Expr> {
    let mut needed = repeat.count.clone();
    let mut values = Expr::Num(1);
    for &id in vars.iter().take(8) {
        let var = &model.vars[id];
        let mut own = graph::outer(model, repeat, &var.lo, false)?
            .span_to(&graph::outer(model, repeat, &var.hi, true)?);
        if !var.members.is_empty() {
            own = Expr::Num(var.members.len() as i128);
        }
        for inner in model.repeats_of(id, repeat.level() + 1) {
            let count = |upper| graph::outer(model, repeat, &inner.count, upper);
            if inner.layout == Layout::Letters {
                own = strings(own, count(false)?, count(true)?);
            } else {
                needed = needed.with(Op::Mul, count(false)?);
            }
        }
        values = values.with(Op::Mul, own);
    }
    let always = vars.len() <= 8
        && vars
            .iter()
            .all(|&var| model.vars[var].scope.branches == repeat.scope.branches);
    always.then(|| needed.with(Op::Le, values.with(Op::Max, Expr::Num(0))))
}

/// How many strings of those lengths there are, or a number beyond any count.
fn strings(letters: Expr, shortest: Expr, longest: Expr) -> Expr {
    let Expr::Num(base @ 2..) = letters else {
        return shortest.span_to(&longest);
    };
    let enough = Expr::Num((64 / base.ilog2()).into());
    let power = |length: Expr| letters.clone().with(Op::Pow, length);
    let above = power(
        longest
            .with(Op::Min, enough.clone())
            .with(Op::Add, Expr::Num(1)),
    );
    above
        .with(Op::Sub, power(shortest.with(Op::Min, enough)))
        .with(Op::Div, Expr::Num(base - 1))
}

pub fn requirements(model: &Model, nodes: &[Node], scope: &Scope, facts: &mut Vec<Fact>) {
    for node in nodes {
        match node {
            Node::Require(condition, span) => {
                let mut parts = vec![condition];
                while let Some(part) = parts.pop() {
                    match part {
                        Expr::Binary(Op::And, left, right) => parts.extend([&**right, left]),
                        _ => facts.push(Fact {
                            holds: part.clone(),
                            scope: scope.clone(),
                            span: span.clone(),
                            complaint: Fault::Unsatisfiable,
                        }),
                    }
                }
            }
            Node::Repeat(id) => {
                let mut inner = scope.clone();
                inner.repeats.push(*id);
                requirements(model, &model.repeats[*id].body, &inner, facts);
            }
            Node::Choice(choice) => {
                for (branch, id) in choice.branches.iter().zip(&choice.ids) {
                    let mut inner = scope.clone();
                    inner.branches.push(Branch {
                        id: *id,
                        level: scope.repeats.len(),
                    });
                    requirements(model, branch, &inner, facts);
                }
            }
            Node::Field(_) | Node::Let(_) | Node::EndLine(_) => {}
        }
    }
}

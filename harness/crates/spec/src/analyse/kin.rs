//! Finds fields that belong together though no condition says so, for the generator to shape.

use harness_walk::model::{Expr, Graph, Kind, Model, Op, Repeat, Spelling, Twin, Usage, VarId};

use super::graph;

/// Pairs of neighbouring columns with the same range, which may well be the ends of edges.
pub fn pairs(model: &Model, repeat: &Repeat) -> Vec<Graph> {
    let mut pairs: Vec<Graph> = repeat.graph.iter().cloned().collect();
    let is_vertex = |id: VarId| {
        let var = &model.vars[id];
        var.scope.repeats.len() == repeat.level() + 1
            && var.usage == Usage::Value
            && model.ranges[id].hi - model.ranges[id].lo > 2
    };
    for v in repeat.vars.clone().skip(1) {
        let u = v - 1;
        let is_taken = pairs
            .iter()
            .any(|pair| pair.ends.contains(&u) || pair.ends.contains(&v));
        if !is_taken && is_vertex(u) && is_vertex(v) && model.vars[u].scope == model.vars[v].scope {
            let pair = graph::describe(model, repeat, &[u, v]);
            pairs.extend(pair.filter(|pair| graph::is_square(model, repeat, pair)));
        }
    }
    pairs
}

/// The latest finished string with the same letters, such as the text that a pattern is looked for in.
pub fn twin(model: &Model, id: VarId, requirements: &[&Expr]) -> Option<Twin> {
    let var = &model.vars[id];
    let is_twin = |&other: &VarId| {
        let scope = &model.vars[other].scope;
        model.is_letter(other)
            && var
                .scope
                .repeats
                .starts_with(&scope.repeats[..scope.repeats.len() - 1])
            && var.scope.branches.starts_with(&scope.branches)
            && matches!((&var.kind, &model.vars[other].kind), (Kind::Words(a), Kind::Words(b)) if a.list == b.list)
    };
    let other = (0..id)
        .rev()
        .filter(|_| model.is_letter(id))
        .find(is_twin)?;
    let equates_them = |holds: &&Expr| {
        let Expr::Binary(Op::Eq, left, _) = holds else {
            return false;
        };
        let vars = left.vars();
        matches!(&**left, Expr::Collate(sides) if matches!(**sides, [Spelling::String(_), Spelling::String(_)]))
            && vars.contains(&id)
            && vars.contains(&other)
    };
    Some(Twin {
        var: other,
        is_equal: requirements.iter().any(equates_them),
    })
}

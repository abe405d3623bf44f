//! Lowers requirements, and the conditions after `where`.

use std::ops::Range;

use harness_walk::brackets::Brackets;
use harness_walk::model::{Condition, Expr, Kind, Node, Op, RepeatId, Rule, VarId};

use super::{Lowered, Lowerer};
use crate::Fault;
use crate::syntax::{self, ExprKind, Function, Name, nearest};

/// The expression of a condition that speaks of one row at a time, and not of whole columns.
pub fn on_each_row(condition: &syntax::Condition) -> Option<&syntax::Expr> {
    let syntax::Condition::Holds(expr) = condition else {
        return None;
    };
    let is_bare_name = |it: &syntax::Expr| matches!(&it.kind, ExprKind::Field { indexes, .. } if indexes.is_empty());
    let is_about_a_row = expr.any(&|part| match part {
        ExprKind::Call(Function::Previous, _) => true,
        ExprKind::Call(Function::Prime, arguments) => arguments.iter().any(is_bare_name),
        _ => false,
    });
    is_about_a_row.then_some(expr)
}

impl Lowerer {
    /// One that looks at the row before is excused on the first row.
    pub(super) fn requirement(&self, condition: &syntax::Expr) -> Lowered<Node> {
        let mut holds = self.truth(self.typed(condition)?)?;
        let mut repeats = Vec::new();
        holds.visit(&mut |part| match part {
            Expr::Row(id) if !repeats.contains(id) => repeats.push(*id),
            _ => {}
        });
        for id in repeats {
            holds = Expr::Row(id).with(Op::Eq, Expr::Num(0)).with(Op::Or, holds);
        }
        Ok(Node::Require(holds, condition.span.0.clone()))
    }

    /// A condition that is an expression becomes a `require` among `nodes`.
    pub(super) fn condition(
        &mut self,
        id: RepeatId,
        condition: &syntax::Condition,
        nodes: &mut Vec<Node>,
    ) -> Lowered<()> {
        match condition {
            syntax::Condition::Rule { rule, fields, span } => {
                self.rule(id, *rule, fields, &span.0)?
            }
            syntax::Condition::Holds(expr) => {
                if let ExprKind::Field { name, .. } = &expr.kind
                    && self.resolve(name).is_err()
                    && let Some(nearest) = nearest(&name.text, Rule::ALL.map(Rule::name))
                {
                    let word = name.text.clone();
                    return Err(Fault::UnknownRule { word, nearest }.at(&name.span.0));
                }
                nodes.push(self.requirement(expr)?);
            }
        }
        Ok(())
    }

    fn rule(
        &mut self,
        id: RepeatId,
        rule: Rule,
        fields: &[Name],
        span: &Range<usize>,
    ) -> Lowered<()> {
        let inside = self.model.repeats[id].vars.clone();
        let mut vars = Vec::new();
        for name in fields {
            let var = self.resolve(name)?.var;
            if !inside.contains(&var) || vars.contains(&var) {
                return Err(Fault::NotAFieldOfRepeat(name.text.clone()).at(&name.span.0));
            }
            vars.push(var);
        }
        if fields.is_empty() {
            let is_printed = |&var: &VarId| {
                !matches!(
                    self.model.vars[var].kind,
                    Kind::Count | Kind::Derived { .. }
                )
            };
            vars.extend(inside.filter(is_printed));
        }
        if !self.suits(id, rule, &vars) {
            return Err(Fault::RuleMisused(rule).at(span));
        }
        if vars
            .iter()
            .any(|&var| matches!(self.model.vars[var].kind, Kind::Big(_)))
        {
            return Err(Fault::BigInExpression.at(span));
        }
        let span = span.clone();
        self.model.repeats[id]
            .conditions
            .push(Condition { rule, vars, span });
        Ok(())
    }

    fn suits(&self, id: RepeatId, rule: Rule, vars: &[VarId]) -> bool {
        let (model, repeat) = (&self.model, &self.model.repeats[id]);
        let is_direct = |&var: &VarId| model.is_direct(var, repeat);
        let is_matrix = |&var: &VarId| {
            let scope = &model.vars[var].scope;
            scope.repeats.len() == repeat.level() + 2 && scope.branches == repeat.scope.branches
        };
        let is_string = |var: &VarId| model.is_letter(*var) && is_matrix(var);
        let is_vertex = |var: &VarId| {
            is_direct(var) && matches!(model.vars[*var].kind, Kind::Number { decimals: 0, .. })
        };
        match (rule, vars) {
            (Rule::Sorted | Rule::Descending, [var]) => is_direct(var) || !model.is_letter(*var),
            (Rule::Distinct, [_]) => true,
            (Rule::Distinct, [_, ..]) => vars.iter().all(|var| is_direct(var) || is_string(var)),
            (Rule::Tree | Rule::Simple | Rule::Connected | Rule::Acyclic, [u, v]) => {
                is_vertex(u) && is_vertex(v)
            }
            (Rule::Symmetric, [var]) => is_matrix(var),
            (Rule::Balanced, [var]) => is_direct(var) && Brackets::of(&model.vars[*var]).is_some(),
            _ => false,
        }
    }
}

//! Turns a syntax tree into a model: finds what each name stands for, and checks the types.

mod condition;
mod expr;
mod field;
mod names;

use std::ops::Range;

use harness_walk::model::{
    Branch, Choice, Expr, Glue, Kind, Layout, Model, Node, Repeat, RepeatId, Scope,
};

use super::syntax::{self, Count, Statement, StatementKind, Tree};
use super::{Fault, SpecError};

type Lowered<T> = Result<T, SpecError>;

struct Lowerer {
    model: Model,
    scope: Scope,
    /// How many branches of choices there have been.
    branches: usize,
}

/// `tree` must have been parsed from `text`.
pub fn lower(tree: &Tree, text: &str) -> Lowered<Model> {
    let mut lowerer = Lowerer {
        model: Model {
            text: text.to_owned(),
            ..Model::default()
        },
        scope: Scope::default(),
        branches: 0,
    };
    let body = lowerer.statements(&tree.statements)?;
    if !body.iter().any(Node::prints) {
        return Err(Fault::NoInput.at(&(0..0)));
    }
    Ok(Model {
        body,
        ..lowerer.model
    })
}

fn between(first: &syntax::Expr, last: &syntax::Expr) -> Range<usize> {
    first.span.0.start..last.span.0.end
}

impl Lowerer {
    fn statements(&mut self, statements: &[Statement]) -> Lowered<Vec<Node>> {
        let mut nodes = Vec::new();
        for statement in statements {
            let span = &statement.span.0;
            match &statement.kind {
                StatementKind::Remark => {}
                StatementKind::Line(items) => {
                    nodes.extend(self.items(items, None)?);
                    nodes.push(Node::EndLine(span.clone()));
                }
                StatementKind::Repeat {
                    count,
                    conditions,
                    body,
                } => {
                    let id = self.begin_repeat(Layout::Lines, count, span, &mut nodes)?;
                    let body = self.block(body, span)?;
                    self.end_repeat(id, body, conditions, &mut nodes)?;
                }
                StatementKind::Choice(branches) => nodes.push(self.choice(branches, span)?),
                StatementKind::Require(conditions) => {
                    for condition in conditions {
                        nodes.push(self.requirement(condition)?);
                    }
                }
                StatementKind::Let { name, value } => {
                    let (expr, decimals) = self.number(self.value(value)?)?;
                    let kind = Kind::Derived { decimals };
                    nodes.push(Node::Let(self.declare(
                        Some(name),
                        span,
                        kind,
                        expr.clone(),
                        expr,
                    )?));
                }
            }
        }
        self.find_sentinels(&nodes, Layout::Lines)?;
        Ok(nodes)
    }

    fn block(&mut self, statements: &[Statement], head: &Range<usize>) -> Lowered<Vec<Node>> {
        let nodes = self.statements(statements)?;
        if !nodes.iter().any(Node::prints) {
            return Err(Fault::EmptyBlock.at(head));
        }
        Ok(nodes)
    }

    fn choice(&mut self, blocks: &[Vec<Statement>], span: &Range<usize>) -> Lowered<Node> {
        let first = self.model.vars.len();
        let (mut branches, mut ids) = (Vec::new(), Vec::new());
        for block in blocks {
            self.branches += 1;
            let (id, level) = (self.branches, self.scope.repeats.len());
            ids.push(id);
            self.scope.branches.push(Branch { id, level });
            branches.push(self.block(block, span)?);
            self.scope.branches.pop();
        }
        let vars = first..self.model.vars.len();
        Ok(Node::Choice(Choice {
            branches,
            ids,
            vars,
            span: span.clone(),
        }))
    }

    /// Steps inside a repeat. A count that is not printed becomes a field among `nodes`.
    fn begin_repeat(
        &mut self,
        layout: Layout,
        count: &Count,
        span: &Range<usize>,
        nodes: &mut Vec<Node>,
    ) -> Lowered<RepeatId> {
        match count {
            Count::Exactly(count) => Ok(self.enter_repeat(layout, self.integer(count)?, span)),
            Count::Between(fewest, most) => {
                let (lo, hi) = (self.integer(fewest)?, self.integer(most)?);
                let var = self.declare(None, &between(fewest, most), Kind::Count, lo, hi)?;
                nodes.push(Node::Field(var));
                let id = self.enter_repeat(layout, Expr::Var(var), span);
                self.model.repeats[id].open = Some(var);
                Ok(id)
            }
            Count::Each {
                counter,
                first,
                last,
            } => {
                let (lo, hi) = (self.integer(first)?, self.integer(last)?);
                let id = self.enter_repeat(layout, lo.span_to(&hi), span);
                let span = counter.span.0.start..last.span.0.end;
                let var =
                    self.declare(Some(counter), &span, Kind::Derived { decimals: 0 }, lo, hi)?;
                self.model.repeats[id].counter = Some(var);
                Ok(id)
            }
        }
    }

    fn enter_repeat(&mut self, layout: Layout, count: Expr, span: &Range<usize>) -> RepeatId {
        let (id, first) = (self.model.repeats.len(), self.model.vars.len());
        self.model.repeats.push(Repeat {
            span: span.clone(),
            layout,
            count,
            vars: first..first,
            scope: self.scope.clone(),
            ..Repeat::default()
        });
        self.scope.repeats.push(id);
        id
    }

    /// Steps out of a repeat, and adds it to `nodes` with its conditions.
    fn end_repeat(
        &mut self,
        id: RepeatId,
        mut body: Vec<Node>,
        conditions: &[syntax::Condition],
        nodes: &mut Vec<Node>,
    ) -> Lowered<()> {
        self.model.repeats[id].vars.end = self.model.vars.len();
        for condition in conditions.iter().filter_map(condition::on_each_row) {
            body.push(self.requirement(condition)?);
        }
        self.scope.repeats.pop();
        self.model.repeats[id].body = body;
        nodes.push(Node::Repeat(id));
        for condition in conditions {
            if condition::on_each_row(condition).is_none() {
                self.condition(id, condition, nodes)?;
            }
        }
        Ok(())
    }

    /// Tells each open repeat of that layout among `nodes` what ends it.
    fn find_sentinels(&mut self, nodes: &[Node], layout: Layout) -> Lowered<()> {
        for (position, node) in nodes.iter().enumerate() {
            let &Node::Repeat(id) = node else { continue };
            let repeat = &self.model.repeats[id];
            if repeat.open.is_none() || repeat.layout != layout {
                continue;
            }
            let after = nodes[position + 1..].iter().filter(|node| node.prints());
            let line = after
                .clone()
                .take_while(|node| !matches!(node, Node::EndLine(_)));
            let length = if layout == Layout::Lines {
                usize::MAX
            } else {
                1
            };
            let tokens = line.take(length).map(|node| match node {
                Node::Field(var) if self.model.vars[*var].glued == Glue::default() => {
                    self.model.vars[*var].literal()
                }
                _ => None,
            });
            let runs_to_the_end = layout == Layout::Tokens || self.scope == Scope::default();
            match tokens.collect::<Option<Vec<String>>>() {
                Some(tokens) if after.count() > 0 => self.model.repeats[id].sentinel = Some(tokens),
                Some(_) if runs_to_the_end => {}
                _ => return Err(Fault::EndlessRepeat.at(&repeat.span)),
            }
        }
        Ok(())
    }
}

//! Groups what a validator reads into lines, and its `if`s into choices of whole lines.

use harness_spec::syntax::Operator;

use super::schema::{Node, Schema};
use super::term::{FieldId, LoopId, Term};

/// A number with more values than this is a size or a value, and does not name a kind of line.
const MOST_KINDS: i128 = 16;
/// Each `if` of a line doubles it, so there has to be an end.
const MOST_BRANCHES: usize = 200;

#[derive(Clone, Debug)]
pub enum Block {
    Line(Vec<Piece>),
    Repeat(LoopId, Vec<Block>),
    /// There only if the condition holds.
    Optional(Term, Vec<Block>),
    Choice(Vec<Branch>),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub condition: Term,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Field(FieldId),
    Array(LoopId, Vec<Piece>),
    Optional(Term, Vec<Piece>),
}

/// Where an `if` cannot be described, only one side is kept, and the schema is narrowed to it.
pub fn lay_out(schema: &mut Schema) -> Vec<Block> {
    let nodes = std::mem::take(&mut schema.nodes);
    Grouper {
        schema,
        branches: 0,
    }
    .blocks(&nodes)
}

struct Grouper<'a> {
    schema: &'a mut Schema,
    branches: usize,
}

fn ends_lines(nodes: &[Node]) -> bool {
    Node::any(nodes, &|node| match node {
        Node::Loop(_, body) => body.contains(&Node::LineEndAfterLoop),
        other => matches!(other, Node::LineEnd | Node::MaybeLineEnd),
    })
}

fn end_line(line: &mut Vec<Piece>, blocks: &mut Vec<Block>) {
    if !line.is_empty() {
        blocks.push(Block::Line(std::mem::take(line)));
    }
}

impl Grouper<'_> {
    fn blocks(&mut self, nodes: &[Node]) -> Vec<Block> {
        let nodes = self.without_idle_ifs(nodes);
        let (mut blocks, mut line, mut rest) = (Vec::new(), Vec::new(), &nodes[..]);
        while let Some((node, after)) = rest.split_first() {
            if line.is_empty()
                && let Some((choice, taken)) = self.choice(rest)
            {
                blocks.push(choice);
                rest = &rest[taken..];
                continue;
            }
            rest = after;
            match node {
                Node::LineEnd => blocks.push(Block::Line(std::mem::take(&mut line))),
                Node::MaybeLineEnd => end_line(&mut line, &mut blocks),
                Node::Loop(id, body) if ends_lines(body) && Node::any_field(body) => {
                    end_line(&mut line, &mut blocks);
                    blocks.push(Block::Repeat(*id, self.blocks(body)));
                    if body.contains(&Node::MaybeLineEnd) && !body.contains(&Node::LineEnd) {
                        rest = rest.strip_prefix(&[Node::LineEnd]).unwrap_or(rest);
                    }
                }
                Node::If {
                    condition,
                    then,
                    otherwise,
                } if ends_lines(then) || ends_lines(otherwise) => {
                    end_line(&mut line, &mut blocks);
                    for (condition, side) in self.sides(condition, then, otherwise) {
                        let inside = self.blocks(side);
                        match condition {
                            Some(condition) => blocks.push(Block::Optional(condition, inside)),
                            None => blocks.extend(inside),
                        }
                    }
                }
                _ => {
                    line.extend(self.pieces(std::slice::from_ref(node)));
                    if matches!(node, Node::Loop(_, body) if body.contains(&Node::LineEndAfterLoop))
                    {
                        end_line(&mut line, &mut blocks);
                    }
                }
            }
        }
        end_line(&mut line, &mut blocks);
        blocks
    }

    fn pieces(&mut self, nodes: &[Node]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for node in &self.without_idle_ifs(nodes) {
            match node {
                Node::Field(id) => pieces.push(Piece::Field(*id)),
                Node::Loop(id, body) if Node::any_field(body) => {
                    pieces.push(Piece::Array(*id, self.pieces(body)))
                }
                Node::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    for (condition, side) in self.sides(condition, then, otherwise) {
                        let inside = self.pieces(side);
                        match condition {
                            _ if inside.is_empty() => {}
                            Some(condition) => pieces.push(Piece::Optional(condition, inside)),
                            None => pieces.extend(inside),
                        }
                    }
                }
                _ => {}
            }
        }
        pieces
    }

    /// The sides to describe, each with its condition, or with none if it is the only one.
    fn sides<'n>(
        &mut self,
        condition: &Term,
        then: &'n [Node],
        otherwise: &'n [Node],
    ) -> Vec<(Option<Term>, &'n [Node])> {
        let sides = [
            (condition.clone(), then),
            (condition.clone().negated(), otherwise),
        ];
        if self
            .schema
            .is_known_before(condition, first_field(&[then, otherwise].concat()))
        {
            let sides = sides.into_iter().filter(|side| !side.1.is_empty());
            return sides
                .map(|(condition, side)| (Some(condition), side))
                .collect();
        }
        let (condition, side) = &sides[usize::from(!Node::any_field(then))];
        let _ = self.schema.require(condition);
        vec![(None, side)]
    }

    /// Takes away an `if` that the bounds decide, or that only keeps an empty loop from starting.
    fn without_idle_ifs(&self, nodes: &[Node]) -> Vec<Node> {
        let mut kept = Vec::new();
        for node in nodes {
            let Node::If {
                condition,
                then,
                otherwise,
            } = node
            else {
                kept.push(node.clone());
                continue;
            };
            let only = match self.schema.without_foregone_parts(condition).integer() {
                Some(0) => otherwise,
                Some(_) => then,
                None if self.is_same_when(&condition.clone().negated(), then, otherwise) => then,
                None if self.is_same_when(condition, otherwise, then) => otherwise,
                None => {
                    kept.push(node.clone());
                    continue;
                }
            };
            kept.extend(self.without_idle_ifs(only));
        }
        kept
    }

    /// Whether `full` reads just what `empty` does when the condition holds.
    fn is_same_when(&self, condition: &Term, full: &[Node], empty: &[Node]) -> bool {
        let mut narrowed = self.schema.clone();
        let line_ends =
            |nodes: &[Node]| nodes.iter().filter(|node| **node == Node::LineEnd).count();
        !Node::any_field(empty)
            && line_ends(full) == line_ends(empty)
            && narrowed.require(condition).is_ok()
            && full.iter().all(|node| match node {
                Node::Loop(id, _) => narrowed.range(&narrowed.loops[*id].count).high <= 0,
                other => !Node::any_field(std::slice::from_ref(other)),
            })
    }

    /// If a field of the first line decides a later `if`: the choice, and how many nodes it takes.
    fn choice(&mut self, nodes: &[Node]) -> Option<(Block, usize)> {
        let line_end = nodes
            .iter()
            .position(|node| ends_lines(std::slice::from_ref(node)))
            .unwrap_or(nodes.len());
        let is_selector = |id: &FieldId, at: usize| {
            let is_kind = !self.schema.fields[*id].is_integer()
                || self.schema.range_of_field(*id).size() <= MOST_KINDS;
            nodes[..line_end].contains(&Node::Field(*id)) && (at <= line_end || is_kind)
        };
        let at = (0..nodes.len()).find(|&at| {
            matches!(&nodes[at], Node::If { condition, .. } if condition.is_known() && condition.fields().iter().any(|id| is_selector(id, at)))
        })?;
        let Node::If {
            condition,
            then,
            otherwise,
        } = &nodes[at]
        else {
            return None;
        };
        self.branches += 2;
        if self.branches > MOST_BRANCHES {
            return None;
        }
        let is_whole_lines = ends_lines(then) || ends_lines(otherwise);
        let rest_of_line = nodes[at..]
            .iter()
            .position(|node| matches!(node, Node::LineEnd | Node::MaybeLineEnd));
        let end = if is_whole_lines {
            at + 1
        } else {
            rest_of_line.map_or(nodes.len(), |length| at + length + 1)
        };

        let mut branches = Vec::new();
        for (condition, side) in [
            (condition.clone(), then),
            (condition.clone().negated(), otherwise),
        ] {
            let blocks = self.blocks(&[&nodes[..at], side, &nodes[at + 1..end]].concat());
            match &blocks[..] {
                [Block::Choice(inner)] => branches.extend(inner.iter().map(|branch| {
                    Branch {
                        condition: condition
                            .clone()
                            .with(Operator::And, branch.condition.clone()),
                        blocks: branch.blocks.clone(),
                    }
                })),
                _ => branches.push(Branch { condition, blocks }),
            }
        }
        Some((Block::Choice(branches), end))
    }
}

fn first_field(nodes: &[Node]) -> FieldId {
    let inside = |node: &Node| match node {
        Node::Field(id) => Some(*id),
        Node::Loop(_, body) if Node::any_field(body) => Some(first_field(body)),
        Node::If {
            then, otherwise, ..
        } => Some(first_field(&[&then[..], otherwise].concat())),
        _ => None,
    };
    nodes.iter().find_map(inside).unwrap_or(0)
}

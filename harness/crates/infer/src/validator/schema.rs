//! What is known of the input so far: its fields, loops and lines, and the conditions on them.

use std::ops::RangeInclusive;

use harness_spec::syntax::{Operator, Rule};

use super::pattern::{Form, Run, UNLIMITED};
use super::term::{FALSE, FieldId, LoopId, Read, Term};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    /// In the order in which they are read.
    pub fields: Vec<Field>,
    pub loops: Vec<Loop>,
    pub nodes: Vec<Node>,
    /// Those that bounds cannot say.
    pub requirements: Vec<Term>,
    pub rules: Vec<RowRule>,
    /// Some size is lower than the validator lets it be.
    pub has_lowered_size: bool,
    /// The fields for whose size no bound was found, so that one was made up.
    pub unlimited: Vec<FieldId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    /// Those around it, outermost first.
    pub loops: Vec<LoopId>,
    /// The loop over its letters, if it was read as text.
    pub letters: Option<LoopId>,
    /// Of a number, or of a string's length.
    pub low: Term,
    pub high: Term,
    pub except: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Integer,
    Real {
        decimals: u32,
    },
    Members(Vec<i128>),
    Words(Vec<String>),
    /// The first form is the one that is described.
    Text(Vec<Form>),
    /// How many rows a loop has that runs up to a sentinel or to the end.
    Rows,
    Derived(Term),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub count: Term,
    /// The counter's first value.
    pub first: Term,
}

/// What the validator reads, in its order.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Field(FieldId),
    Blank,
    LineEnd,
    /// A blank after each value, but a line end after the last one.
    LineEndAfterLoop,
    /// One that is only read between rows, or if the file goes on.
    MaybeLineEnd,
    Loop(LoopId, Vec<Node>),
    If {
        condition: Term,
        then: Vec<Node>,
        otherwise: Vec<Node>,
    },
}

/// A named condition on a loop, such as `tree(u, v)`.
#[derive(Clone, Debug, PartialEq)]
pub struct RowRule {
    pub rule: Rule,
    pub fields: Vec<FieldId>,
    pub over: LoopId,
}

/// An `ensure` or a read, and what must hold for it to pass.
#[derive(Clone, Debug)]
pub struct Check {
    pub lines: RangeInclusive<usize>,
    pub holds: Term,
    pub is_read: bool,
}

impl Kind {
    pub fn number(decimals: u32) -> Self {
        match decimals {
            0 => Self::Integer,
            _ => Self::Real { decimals },
        }
    }
}

impl Loop {
    /// The counter's last value.
    pub fn last(&self) -> Term {
        let end = self.first.clone().with(Operator::Add, self.count.clone());
        end.plus(-1)
    }
}

impl Field {
    pub fn new(name: String, kind: Kind, loops: Vec<LoopId>) -> Self {
        let (low, high) = (Term::Integer(0), Term::Integer(UNLIMITED));
        Self {
            name,
            kind,
            loops,
            letters: None,
            low,
            high,
            except: Vec::new(),
        }
    }

    /// The loops around one of its letters, or else around itself.
    pub fn path(&self) -> Vec<LoopId> {
        self.loops.iter().copied().chain(self.letters).collect()
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Members(_))
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || matches!(self.kind, Kind::Real { .. })
    }

    /// Whether it is a word or a string.
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text(_) | Kind::Words(_))
    }

    pub fn with_kind(&self, kind: Kind) -> Self {
        Self {
            kind,
            ..self.clone()
        }
    }

    pub fn with_range(&self, kind: Kind, low: Term, high: Term) -> Self {
        let mut field = self.clone();
        field.set_range(kind, low, high);
        field
    }

    /// Its letters, if it is a string of just one set.
    pub fn alphabet(&self) -> Option<&[u8]> {
        match &self.kind {
            Kind::Text(forms) if forms[0].len() == 1 => Some(&forms[0][0].letters),
            _ => None,
        }
    }

    /// Makes it a string of the first of these forms.
    pub fn set_forms(&mut self, forms: Vec<Form>) {
        let total = |end: fn(&Run) -> &Term| {
            forms[0]
                .iter()
                .fold(FALSE, |sum, run| sum.with(Operator::Add, end(run).clone()))
        };
        (self.low, self.high) = (total(|run| &run.shortest), total(|run| &run.longest));
        self.kind = Kind::Text(forms);
    }

    /// `2..=3 except 2` is `3`.
    pub fn step_over_exceptions(&mut self) {
        while let Some(at) = self
            .except
            .iter()
            .position(|it| it.integer().is_some() && (*it == self.low || *it == self.high))
        {
            match self.except.remove(at) {
                end if end == self.low => self.low = end.plus(1),
                end => self.high = end.plus(-1),
            }
        }
    }

    pub fn set_range(&mut self, kind: Kind, low: Term, high: Term) {
        (self.kind, self.low, self.high) = (kind, low, high);
        self.except.clear();
    }
}

impl Node {
    pub fn any(nodes: &[Node], test: &dyn Fn(&Node) -> bool) -> bool {
        nodes.iter().any(|node| {
            test(node)
                || match node {
                    Node::Loop(_, body) => Node::any(body, test),
                    Node::If {
                        then, otherwise, ..
                    } => Node::any(then, test) || Node::any(otherwise, test),
                    _ => false,
                }
        })
    }

    pub fn any_field(nodes: &[Node]) -> bool {
        Node::any(nodes, &|node| matches!(node, Node::Field(_)))
    }
}

impl Schema {
    pub fn has_true_bounds(&self) -> bool {
        // A token of any length may have turned out to be one of many values, which is no size.
        let is_size =
            |&id: &FieldId| matches!(self.fields[id].kind, Kind::Text(_)) || self.is_size(id);
        !self.has_lowered_size && !self.unlimited.iter().any(is_size)
    }

    /// Whether it is a count, or an integer that stands alone.
    pub fn is_size(&self, id: FieldId) -> bool {
        let field = &self.fields[id];
        let counts = |over: &LoopId| self.loops[*over].count.fields().contains(&id);
        field.is_integer() && field.loops.is_empty()
            || self.fields.iter().any(|it| it.loops.iter().any(counts))
    }

    pub fn add_field(&mut self, field: Field) -> FieldId {
        self.fields.push(field);
        self.fields.len() - 1
    }

    pub fn add_loop(&mut self, count: Term, first: Term) -> LoopId {
        self.loops.push(Loop { count, first });
        self.loops.len() - 1
    }

    /// The field's value in the current row.
    pub fn value(&self, field: FieldId) -> Term {
        Term::read(field, self.fields[field].loops.len())
    }

    /// The current row of a loop, from 0.
    pub fn row(&self, id: LoopId) -> Term {
        Term::Counter(id).with(Operator::Sub, self.loops[id].first.clone())
    }

    /// Whether it is one number, word or string, and not a column or a letter.
    pub fn is_whole_value(&self, read: &Read) -> bool {
        read.level + read.indexes.len() == self.fields[read.field].loops.len()
    }

    /// The field whose bounds are this term's: a number in the current row, or a length.
    pub fn subject(&self, term: &Term) -> Option<FieldId> {
        match term {
            Term::Length(id) => {
                Some(*id).filter(|&id| matches!(self.fields[id].kind, Kind::Text(_)))
            }
            Term::Read(read) if read.indexes.is_empty() && self.is_whole_value(read) => {
                let kind = &self.fields[read.field].kind;
                matches!(kind, Kind::Integer | Kind::Real { .. } | Kind::Rows).then_some(read.field)
            }
            _ => None,
        }
    }

    /// Whether the term has its value by the time that the field is read.
    pub fn is_known_before(&self, term: &Term, id: FieldId) -> bool {
        let around = &self.fields[id].loops;
        match term {
            Term::Sum(inner, over) => {
                inner.is_known()
                    && !around.contains(over)
                    && inner.fields().iter().all(|&it| it < id)
            }
            Term::Binary(_, left, right) => {
                self.is_known_before(left, id) && self.is_known_before(right, id)
            }
            _ => {
                term.is_known()
                    && !term.any(|part| match part {
                        Term::Counter(over) => !around.contains(over),
                        Term::Length(other) => {
                            *other >= id || !around.starts_with(&self.fields[*other].loops)
                        }
                        Term::Read(read) => {
                            let path = self.fields[read.field].path();
                            let is_unfinished = path
                                .get(read.level)
                                .is_some_and(|inner| around.contains(inner));
                            read.field >= id
                                || !self.fields[read.field].is_number()
                                || is_unfinished
                                || !self.is_whole_value(read)
                                || !around.starts_with(&path[..read.level])
                        }
                        _ => false,
                    })
            }
        }
    }
}

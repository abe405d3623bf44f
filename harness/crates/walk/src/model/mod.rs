//! The tree that a description becomes.
//!
//! Arrays and strings are repeats too, so every condition works on all three. Every value is an
//! integer: a real is scaled by its decimals, and a word or a letter is its position in its list.

mod expr;
mod keywords;

use std::collections::HashMap;
use std::ops::Range;

pub use self::expr::{Bound, Column, Expr, Fold, Op, Spelling};
pub use self::keywords::{Function, Rule};
use super::big::Big;
use super::interval::Interval;

/// Variables are numbered in the order in which an input gives them.
pub type VarId = usize;
pub type RepeatId = usize;

#[derive(Debug, Default)]
pub struct Model {
    pub text: String,
    pub body: Vec<Node>,
    pub vars: Vec<Var>,
    pub repeats: Vec<Repeat>,
    /// For each variable, every value that it can ever take.
    pub ranges: Vec<Interval>,
    /// What may hold sizes below their bounds.
    pub facts: Vec<SizeFact>,
}

#[derive(Debug)]
pub struct SizeFact {
    pub holds: Expr,
    /// It need not hold if one of these has no row.
    pub repeats: Vec<RepeatId>,
}

#[derive(Debug, Clone)]
pub enum Node {
    Field(VarId),
    Let(VarId),
    Repeat(RepeatId),
    Choice(Choice),
    Require(Expr, Range<usize>),
    EndLine(Range<usize>),
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub branches: Vec<Vec<Node>>,
    /// The number that stands for each branch in a `Scope`.
    pub ids: Vec<usize>,
    pub vars: Range<VarId>,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Var {
    pub name: String,
    pub span: Range<usize>,
    pub kind: Kind,
    pub lo: Expr,
    pub hi: Expr,
    /// `lo` and `hi` again, ready for use on every row.
    pub bounds: [Bound; 2],
    /// Bounds within which any value suits its guards too, where there are such.
    pub sure: Option<[Bound; 2]>,
    /// Whether its bounds are short enough to be worked out again for every guard that mentions it.
    pub brief: bool,
    pub except: Vec<Expr>,
    /// The values of `1 | 2 | 5`, sorted; empty for a range.
    pub members: Vec<i64>,
    /// The first and last values of each part of a list such as `-1 | 2..=n`, and else empty.
    pub stretches: Vec<[Expr; 2]>,
    pub scope: Scope,
    pub glued: Glue,
    pub usage: Usage,
    /// Whether something needs its whole column, and not just its latest value.
    pub kept: bool,
    pub guards: Vec<Guard>,
    pub twin: Option<Twin>,
}

/// For the letter of a string, that of an earlier string with the same letters.
#[derive(Debug, Clone, Copy)]
pub struct Twin {
    pub var: VarId,
    /// Whether a requirement says that the two are the same.
    pub is_equal: bool,
}

/// On which sides `~` joins an item to its neighbours.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Glue {
    pub before: bool,
    pub after: bool,
}

/// What must stay possible once a value is drawn, and where the description says so.
#[derive(Debug)]
pub struct Guard {
    pub holds: Expr,
    pub span: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Branch {
    pub id: usize,
    /// How many repeats lie around its choice.
    pub level: usize,
}

/// The repeats and the branches of choices around something, outermost first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scope {
    pub repeats: Vec<RepeatId>,
    pub branches: Vec<Branch>,
}

#[derive(Debug)]
pub enum Kind {
    /// `width` is the length that zeros pad it to, or 0.
    Number {
        decimals: u32,
        width: usize,
    },
    Words(Words),
    /// Beyond 64 bits. The variable's value is a position in a list of such numbers.
    Big([BigBound; 2]),
    /// The count of a repeat that the input does not print.
    Count,
    /// A `let`, or the counter of a repeat.
    Derived {
        decimals: u32,
    },
}

#[derive(Debug)]
pub enum BigBound {
    Fixed(Big),
    Var(VarId),
}

#[derive(Debug, PartialEq)]
pub struct Words {
    pub list: Vec<String>,
    /// One-byte words by that byte, since strings are read a letter at a time.
    ascii: Box<[Option<u32>; 256]>,
    /// The whole list, if each word is one byte.
    pub bytes: Option<Vec<u8>>,
    longer: HashMap<Vec<u8>, i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Value,
    /// It bounds sizes or repeated values, as a graph's `n` does.
    Limit,
    /// It counts a repeat.
    Size,
}

#[derive(Debug, Default)]
pub struct Repeat {
    pub span: Range<usize>,
    pub layout: Layout,
    pub count: Expr,
    /// The variable that stands for a count which is not printed.
    pub open: Option<VarId>,
    /// The tokens that end an open repeat; with none, the line or the file does.
    pub sentinel: Option<Vec<String>>,
    pub counter: Option<VarId>,
    pub body: Vec<Node>,
    pub vars: Range<VarId>,
    /// What lies around it.
    pub scope: Scope,
    pub conditions: Vec<Condition>,
    /// The edges that its conditions speak of.
    pub graph: Option<Graph>,
    /// Those, and any other two columns that may be edges.
    pub pairs: Vec<Graph>,
    pub demands: Vec<Demand>,
    pub trends: Vec<Trend>,
}

/// A column that a comparison with `previous` makes rise or fall, so it must save room for later rows.
#[derive(Debug, Clone, Copy)]
pub struct Trend {
    pub var: VarId,
    pub rises: bool,
    /// How much of the range one row may need.
    pub step: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    Lines,
    Tokens,
    Letters,
}

#[derive(Debug, Clone)]
pub struct Condition {
    pub rule: Rule,
    pub vars: Vec<VarId>,
    pub span: Range<usize>,
}

/// Everything that a repeat says about a pair of its fields, seen as edges.
#[derive(Debug, Clone)]
pub struct Graph {
    pub ends: [VarId; 2],
    pub first: Expr,
    pub last: Expr,
    pub loops: bool,
    /// Whether an edge may come twice.
    pub parallel: bool,
    /// Whether `u v` and `v u` are different edges.
    pub directed: bool,
    pub connected: bool,
    pub acyclic: bool,
    /// Whether every edge must lead away from the root.
    pub rooted: bool,
    /// `Less` when the bounds put the smaller end first, `Equal` when either may be.
    pub order: std::cmp::Ordering,
}

/// A requirement `column op value` whose value is known before the repeat, so it can be built in.
#[derive(Debug, Clone)]
pub struct Demand {
    pub column: Column,
    pub op: Op,
    pub value: Expr,
}

impl Node {
    pub fn prints(&self) -> bool {
        !matches!(self, Node::Let(_) | Node::Require(..))
    }
}

impl Model {
    pub fn quote(&self, span: &Range<usize>) -> &str {
        self.text.get(span.clone()).unwrap_or_default()
    }

    #[inline]
    pub fn is_letter(&self, var: VarId) -> bool {
        self.vars[var]
            .scope
            .repeats
            .last()
            .is_some_and(|&id| self.repeats[id].layout == Layout::Letters)
    }

    /// Whether `var` comes exactly once in each row of `repeat`.
    pub fn is_direct(&self, var: VarId, repeat: &Repeat) -> bool {
        let scope = &self.vars[var].scope;
        repeat.vars.contains(&var)
            && scope.repeats.len() == repeat.level() + 1
            && scope.branches == repeat.scope.branches
    }

    /// The repeats whose counts multiply to the number of values in a column.
    pub fn repeats_of(&self, var: VarId, level: usize) -> impl Iterator<Item = &Repeat> {
        self.vars[var]
            .scope
            .repeats
            .iter()
            .skip(level)
            .map(|&id| &self.repeats[id])
    }
}

impl Repeat {
    #[inline]
    pub fn level(&self) -> usize {
        self.scope.repeats.len()
    }

    pub fn has(&self, rule: Rule, vars: &[VarId]) -> bool {
        self.conditions
            .iter()
            .any(|condition| condition.rule == rule && condition.vars == vars)
    }

    pub fn is_tree(&self) -> bool {
        self.conditions
            .iter()
            .any(|condition| condition.rule == Rule::Tree)
    }

    /// Whether `expr` can be worked out before the first row.
    pub fn knows(&self, expr: &Expr) -> bool {
        expr.vars().iter().all(|&var| var < self.vars.start)
    }
}

impl Var {
    /// Whether some values between its bounds may be ruled out.
    #[inline]
    pub fn has_holes(&self) -> bool {
        !(self.except.is_empty() && self.members.is_empty() && self.stretches.is_empty())
    }

    /// The one token that it always is, if there is one.
    pub fn literal(&self) -> Option<String> {
        match (&self.kind, &self.lo) {
            (Kind::Words(words), _) if words.list.len() == 1 => words.list.first().cloned(),
            (Kind::Number { .. }, &Expr::Num(value)) if self.lo == self.hi => {
                Some(self.show(value))
            }
            _ => None,
        }
    }

    pub fn show(&self, value: i128) -> String {
        let mut text = Vec::new();
        super::write::value(&mut text, &self.kind, super::state::narrow(value));
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl Words {
    pub fn new(all: impl Iterator<Item = String>) -> Words {
        let mut words = Words {
            list: Vec::new(),
            ascii: Box::new([None; 256]),
            bytes: None,
            longer: HashMap::new(),
        };
        for word in all {
            if words.find(word.as_bytes()).is_none() {
                let position = words.list.len() as i64;
                match word.as_bytes() {
                    &[byte] => words.ascii[usize::from(byte)] = Some(position as u32),
                    bytes => {
                        words.longer.insert(bytes.to_vec(), position);
                    }
                }
                words.list.push(word);
            }
        }
        let joined = words.list.concat().into_bytes();
        Words {
            bytes: (joined.len() == words.list.len()).then_some(joined),
            ..words
        }
    }

    #[inline]
    pub fn find(&self, word: &[u8]) -> Option<i64> {
        match word {
            &[byte] => self.ascii[usize::from(byte)].map(i64::from),
            _ => self.longer.get(word).copied(),
        }
    }

    #[inline]
    pub fn space(&self) -> Option<i64> {
        self.find(b" ")
    }
}

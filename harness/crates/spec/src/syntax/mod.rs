//! A description as it is written: a tree that can be parsed, built and printed.
//!
//! Nothing here knows what a name stands for. [`Spec::from_tree`](super::Spec::from_tree) finds that out.

mod expr;
mod lex;
mod parse;
mod print;

use std::ops::Range;

pub use harness_walk::model::{Function, Rule};

pub use self::expr::{Expr, ExprKind, Number, Operator};
pub use self::lex::is_free_name;
pub use self::print::letter_set;
use super::SpecError;

/// `to_string()` gives the text of an `input.spec`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub statements: Vec<Statement>,
}

/// The bytes that a part was parsed from, or none if it was built. Equal trees may differ in these.
#[derive(Clone, Debug, Default)]
pub struct Span(pub Range<usize>);

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    /// What follows `#` at the end of its first line.
    pub comment: Option<String>,
    /// Of a repeat, only up to its count. Of a choice, its first `|`.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// One line of input. With no items, an empty line.
    Line(Vec<Item>),
    Repeat {
        count: Count,
        conditions: Vec<Condition>,
        body: Vec<Statement>,
    },
    /// Lines that start with `|`: each branch's statements.
    Choice(Vec<Vec<Statement>>),
    Require(Vec<Expr>),
    Let {
        name: Name,
        value: Expr,
    },
    /// A line with nothing but its comment.
    Remark,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: Option<Name>,
    pub kind: ItemKind,
    /// Whether `~` joins it to the item before.
    pub glued: bool,
    /// With its name and exceptions, and without its conditions.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// `1..=n except u`, `1 | 5`, `-1 | 2..=n`, `"YES" | "NO"`, `n + 1` or `"END"`.
    Single {
        alternatives: Vec<Alternative>,
        except: Vec<Expr>,
    },
    Array {
        items: Vec<Item>,
        count: Count,
        conditions: Vec<Condition>,
    },
    String {
        /// As between the quotes, such as `a-z0-9`. See [`letter_set`].
        letters: String,
        count: Count,
        conditions: Vec<Condition>,
    },
    Permutation {
        /// 1, if it is left out.
        first: Option<Expr>,
        last: Expr,
        conditions: Vec<Condition>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Alternative {
    Value(Expr),
    Range(Expr, Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Exactly(Expr),
    /// `1..=100`: the input does not print it.
    Between(Expr, Expr),
    /// `i in 2..=n`
    Each {
        counter: Name,
        first: Expr,
        last: Expr,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// With no fields, it is on all the fields inside.
    Rule {
        rule: Rule,
        fields: Vec<Name>,
        span: Span,
    },
    Holds(Expr),
}

impl Tree {
    pub fn new(statements: Vec<Statement>) -> Self {
        Self { statements }
    }

    /// Checks the grammar alone, so `?` and unknown names pass.
    pub fn parse(text: &str) -> Result<Self, SpecError> {
        parse::parse(text)
    }
}

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            span: Span::default(),
        }
    }
}

impl From<StatementKind> for Statement {
    fn from(kind: StatementKind) -> Self {
        Self {
            kind,
            comment: None,
            span: Span::default(),
        }
    }
}

impl Statement {
    pub fn line(items: Vec<Item>) -> Self {
        StatementKind::Line(items).into()
    }

    pub fn repeat(count: Count, conditions: Vec<Condition>, body: Vec<Statement>) -> Self {
        Self::from(StatementKind::Repeat {
            count,
            conditions,
            body,
        })
    }

    pub fn require(condition: Expr) -> Self {
        StatementKind::Require(vec![condition]).into()
    }

    pub fn remark(comment: &str) -> Self {
        Self::from(StatementKind::Remark).commented(comment)
    }

    pub fn commented(mut self, comment: &str) -> Self {
        self.comment = Some(comment.to_owned());
        self
    }
}

impl From<ItemKind> for Item {
    fn from(kind: ItemKind) -> Self {
        Self {
            name: None,
            kind,
            glued: false,
            span: Span::default(),
        }
    }
}

impl Item {
    pub fn one_of(alternatives: Vec<Alternative>) -> Self {
        Self::from(ItemKind::Single {
            alternatives,
            except: Vec::new(),
        })
    }

    pub fn range(lo: Expr, hi: Expr) -> Self {
        Self::one_of(vec![Alternative::Range(lo, hi)])
    }

    pub fn exactly(value: Expr) -> Self {
        Self::one_of(vec![Alternative::Value(value)])
    }

    pub fn array(items: Vec<Item>, count: Count, conditions: Vec<Condition>) -> Self {
        Self::from(ItemKind::Array {
            items,
            count,
            conditions,
        })
    }

    pub fn string(letters: &str, count: Count, conditions: Vec<Condition>) -> Self {
        Self::from(ItemKind::String {
            letters: letters.to_owned(),
            count,
            conditions,
        })
    }

    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }
}

impl Condition {
    pub fn rule(rule: Rule, fields: &[&str]) -> Self {
        Self::Rule {
            rule,
            fields: fields.iter().map(|&field| field.into()).collect(),
            span: Span::default(),
        }
    }
}

/// The candidate nearest to a misspelt word, if any is near.
pub(super) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let distance = |other: &str| strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase());
    candidates
        .into_iter()
        .filter(|other| !other.is_empty() && word.len().max(other.len()) < 100)
        .min_by_key(|other| distance(other))
        .filter(|other| distance(other) <= word.len().div_ceil(3))
}

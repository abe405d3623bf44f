//! What a statement says about the input, before it is known which field is meant.

use std::ops::Range;

use harness_spec::syntax::{Expr, Rule};

use super::Section;
use super::phrase::is_generic;

#[derive(Clone, Debug)]
pub struct Claim {
    pub subject: Subject,
    pub fact: Fact,
    /// The bytes of the statement that say it.
    pub span: Range<usize>,
    /// The byte that tells which phrase it belongs to.
    pub at: usize,
    /// The bytes of its whole sentence.
    pub sentence: Range<usize>,
    pub section: Section,
}

#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// One for each part of `N과 M` or "the width and the height". With none, the place decides.
    pub references: Vec<Reference>,
    pub aspect: Aspect,
    /// Whether it takes in all that fit, as "every number" does.
    pub is_sweeping: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reference {
    pub name: Option<String>,
    pub nouns: Vec<String>,
}

/// What about a field is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aspect {
    #[default]
    Value,
    Absolute,
    Length,
    Digits,
    /// How many lines, tests or values there are.
    Count,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub expr: Expr,
    /// How far the bound lies inside it: one for each `<` on the way.
    pub gap: i128,
}

#[derive(Clone, Debug)]
pub enum Fact {
    /// The nearest limit comes first: in `K ≤ N ≤ 8`, K has N and then 8.
    Bound {
        side: Side,
        limits: Vec<Limit>,
    },
    /// The lower bound that a word such as "positive" gives, unless there is a better one.
    Least(i128),
    /// A comparison of several fields, such as `N * M ≤ 10^6` or `u ≠ v`.
    Holds(Expr),
    Equal(Expr),
    /// The height and the width of a grid, or only that it is square.
    Sides(Option<[Expr; 2]>),
    OneOf(Vec<Expr>),
    Letters(String),
    /// `알파벳`, with no word on its case.
    Alphabet,
    /// These letters and no others.
    OnlyLetters(String),
    /// Something that the input has at least once.
    Occurs,
    Remainder {
        divisor: i128,
        remainder: i128,
    },
    NotMultipleOf(i128),
    Prime,
    Rule(Rule),
}

impl Subject {
    pub fn named(name: &str, aspect: Aspect) -> Self {
        let name = Some(name.to_owned());
        let references = vec![Reference {
            name,
            nouns: Vec::new(),
        }];
        Self {
            references,
            aspect,
            is_sweeping: false,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.references
            .iter()
            .filter_map(|reference| reference.name.as_deref())
    }
}

impl Reference {
    /// Whether it could mean any field, as "the numbers" does.
    pub fn is_vague(&self) -> bool {
        self.name.is_none() && self.nouns.iter().all(|noun| is_generic(noun))
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    pub fn opposite(self) -> Self {
        match self {
            Self::Lower => Self::Upper,
            Self::Upper => Self::Lower,
        }
    }
}

//! The layout of an input with no names and no bounds: lines, repeats, and which value counts what.

mod column;
mod read;
mod search;

pub use column::Column;
pub use read::{Example, columns};
pub use search::{Hints, search};

/// Fields are numbered in the order of the input, but a count that is not printed comes after its items.
pub type FieldId = usize;

/// [`Column::length_of`] has one bit for each.
const MOST_FIELDS: usize = 48;

#[derive(Clone, Debug)]
pub struct Shape {
    pub blocks: Vec<Block>,
    /// The lower, the simpler.
    pub cost: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Line(Vec<Item>),
    Repeat {
        count: Count,
        body: Vec<Block>,
        /// The line that follows the last round.
        sentinel: Option<String>,
    },
    /// A line whose first token says what follows it.
    Choice(Vec<Branch>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub key: String,
    pub fields: Vec<FieldId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Value(FieldId),
    Array(FieldId, Count),
    /// The whole line, blanks and all.
    Text(FieldId),
    /// The token that ends a list.
    Sentinel(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Fixed(usize),
    Field {
        field: FieldId,
        times: i64,
        plus: i64,
    },
    /// One in the first round of the repeat around it, two in the second, and so on.
    Round,
    /// Not printed. The field holds its bounds.
    Open(FieldId),
}

/// Where a field is in its shape.
#[derive(Clone, Debug)]
pub struct Place {
    pub role: Role,
    /// Lines and branches are numbered in their order.
    pub line: usize,
    /// The repeats around it, the outermost first.
    pub repeats: Vec<Repeat>,
    pub branch: Option<String>,
    /// Whether it says how many of something there are.
    pub is_count: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Value,
    Element(Count),
    Text,
    /// The bounds of an open count.
    Unprinted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    /// Repeats are numbered in the order in which they start.
    pub number: usize,
    pub count: Count,
}

impl Count {
    pub fn of(field: FieldId) -> Self {
        Self::Field {
            field,
            times: 1,
            plus: 0,
        }
    }
}

impl Place {
    /// Whether it has more than one value in an input.
    pub fn is_many(&self) -> bool {
        !self.repeats.is_empty() || matches!(self.role, Role::Element(_))
    }

    /// Whether a later field can use its value.
    pub fn is_visible_from(&self, later: &Place) -> bool {
        matches!(self.role, Role::Value | Role::Text)
            && later.repeats.starts_with(&self.repeats)
            && (self.branch.is_none() || self.line == later.line)
    }
}

/// The place of each field.
pub fn places(blocks: &[Block]) -> Vec<Place> {
    let mut walk = Walk::default();
    walk.blocks(blocks);
    walk.places
}

#[derive(Default)]
struct Walk {
    places: Vec<Place>,
    repeats: Vec<Repeat>,
    lines_seen: usize,
    repeats_seen: usize,
}

impl Walk {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Line(items) => {
                    self.lines_seen += 1;
                    items.iter().for_each(|item| self.item(item));
                }
                Block::Repeat { count, body, .. } => {
                    self.repeats.push(Repeat {
                        number: self.repeats_seen,
                        count: *count,
                    });
                    self.repeats_seen += 1;
                    self.blocks(body);
                    self.repeats.pop();
                    self.count(*count);
                }
                Block::Choice(branches) => {
                    for branch in branches {
                        self.lines_seen += 1;
                        for _ in &branch.fields {
                            self.field(Role::Value, Some(branch.key.clone()));
                        }
                    }
                }
            }
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Value(_) => self.field(Role::Value, None),
            Item::Text(_) => self.field(Role::Text, None),
            Item::Array(_, count) => {
                self.field(Role::Element(*count), None);
                self.count(*count);
            }
            Item::Sentinel(_) => {}
        }
    }

    fn count(&mut self, count: Count) {
        match count {
            Count::Field { field, .. } => self.places[field].is_count = true,
            Count::Open(_) => self.field(Role::Unprinted, None),
            Count::Fixed(_) | Count::Round => {}
        }
    }

    fn field(&mut self, role: Role, branch: Option<String>) {
        self.places.push(Place {
            role,
            line: self.lines_seen,
            repeats: self.repeats.clone(),
            branch,
            is_count: role == Role::Unprinted,
        });
    }
}

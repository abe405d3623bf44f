//! Reads an example by a shape.

use super::{Block, Column, Count, FieldId, Item, MOST_FIELDS};

/// An example's input, cut into lines and tokens.
pub struct Example<'a> {
    pub(super) lines: Vec<ExampleLine<'a>>,
    pub text: &'a str,
}

pub(super) struct ExampleLine<'a> {
    pub text: &'a str,
    pub tokens: Vec<&'a str>,
}

impl<'a> Example<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = text
            .trim_start_matches('\u{feff}')
            .trim_end()
            .lines()
            .map(|line| ExampleLine {
                text: line.trim_ascii_end(),
                tokens: line.split_ascii_whitespace().collect(),
            });
        Self {
            lines: lines.collect(),
            text,
        }
    }
}

/// How far one example has been read.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub example: &'a Example<'a>,
    pub line: usize,
    /// The latest value of each field that is an integer.
    values: [Option<i64>; MOST_FIELDS],
    round: usize,
}

/// Counts the work, and collects the values if there are columns for them.
#[derive(Default)]
pub(super) struct Reader<'a> {
    pub steps: usize,
    columns: Vec<Column<'a>>,
}

/// What each field held, if the shape reads every example to its end.
pub fn columns<'a>(
    blocks: &[Block],
    fields: usize,
    examples: &'a [Example<'a>],
) -> Option<Vec<Column<'a>>> {
    let mut reader = Reader {
        steps: 0,
        columns: vec![Column::new(); fields],
    };
    for example in examples {
        let mut cursor = Cursor::new(example);
        reader.blocks(blocks, &mut cursor)?;
        if !cursor.rest().is_empty() {
            return None;
        }
    }
    Some(reader.columns)
}

impl<'a> Cursor<'a> {
    pub fn new(example: &'a Example<'a>) -> Self {
        Self {
            example,
            line: 0,
            values: [None; MOST_FIELDS],
            round: 0,
        }
    }

    pub fn rest(&self) -> &'a [ExampleLine<'a>] {
        self.example.lines.get(self.line..).unwrap_or_default()
    }

    /// Nothing for an open count, or if the field is no count.
    pub fn count(&self, count: Count) -> Option<usize> {
        match count {
            Count::Fixed(count) => Some(count),
            Count::Field { field, times, plus } => {
                let value = self.values[field]?.checked_mul(times)?.checked_add(plus)?;
                value.try_into().ok()
            }
            Count::Round => Some(self.round),
            Count::Open(_) => None,
        }
    }
}

impl<'a> Reader<'a> {
    pub fn blocks(&mut self, blocks: &[Block], cursor: &mut Cursor<'a>) -> Option<()> {
        blocks
            .iter()
            .try_for_each(|block| self.block(block, cursor))
    }

    pub fn block(&mut self, block: &Block, cursor: &mut Cursor<'a>) -> Option<()> {
        self.steps += 1;
        // Empty lines at the end of a file may be missing.
        let (text, mut tokens) = match cursor.rest().first() {
            Some(line) => (line.text, &line.tokens[..]),
            None => ("", &[][..]),
        };
        match block {
            Block::Repeat {
                count,
                body,
                sentinel,
            } => return self.repeat(*count, body, sentinel.as_deref(), cursor),
            Block::Line(items) => {
                if let Some(Item::Sentinel(sentinel)) = items.last() {
                    tokens = tokens.split_last().filter(|(last, _)| *last == sentinel)?.1;
                }
                for item in items {
                    tokens = self.item(item, text, tokens, cursor)?;
                }
            }
            Block::Choice(branches) => {
                let (key, arguments) = tokens.split_first()?;
                tokens = arguments;
                for &field in &branches.iter().find(|branch| branch.key == *key)?.fields {
                    tokens = self.item(&Item::Value(field), text, tokens, cursor)?;
                }
            }
        }
        cursor.line += 1;
        tokens.is_empty().then_some(())
    }

    fn repeat(
        &mut self,
        count: Count,
        body: &[Block],
        sentinel: Option<&str>,
        cursor: &mut Cursor<'a>,
    ) -> Option<()> {
        let wanted = match count {
            Count::Open(_) => None,
            _ => Some(
                cursor
                    .count(count)
                    .filter(|&count| count <= cursor.rest().len() + 1)?,
            ),
        };
        let mut rounds = 0;
        loop {
            let is_done = match (wanted, sentinel) {
                (Some(wanted), _) => rounds == wanted,
                (None, None) => cursor.rest().is_empty(),
                (None, Some(sentinel)) => cursor.rest().first()?.text == sentinel,
            };
            if is_done {
                break;
            }
            let start = cursor.line;
            rounds += 1;
            cursor.round = rounds;
            self.blocks(body, cursor)?;
            if cursor.line == start {
                return None;
            }
        }
        cursor.line += usize::from(sentinel.is_some());
        self.counted(count, rounds);
        Some(())
    }

    /// Returns the tokens that are left.
    fn item(
        &mut self,
        item: &Item,
        text: &'a str,
        tokens: &'a [&'a str],
        cursor: &mut Cursor<'a>,
    ) -> Option<&'a [&'a str]> {
        match *item {
            Item::Value(field) => {
                let (token, rest) = tokens.split_first()?;
                self.saw(field, token, cursor);
                cursor.values[field] = token
                    .parse()
                    .ok()
                    .filter(|_| super::column::is_number(token));
                Some(rest)
            }
            Item::Array(field, count) => {
                let length = match count {
                    Count::Open(_) => tokens.len(),
                    _ => cursor.count(count)?,
                };
                let (taken, rest) = tokens.split_at_checked(length)?;
                if !self.columns.is_empty() {
                    taken
                        .iter()
                        .for_each(|token| self.saw(field, token, cursor));
                }
                self.counted(count, length);
                Some(rest)
            }
            Item::Text(field) => {
                cursor.rest().first()?;
                self.saw(field, text, cursor);
                Some(&[])
            }
            Item::Sentinel(_) => Some(tokens),
        }
    }

    fn saw(&mut self, field: FieldId, text: &'a str, cursor: &Cursor) {
        if let Some(column) = self.columns.get_mut(field) {
            column.add(text, &cursor.values[..field]);
        }
    }

    fn counted(&mut self, count: Count, value: usize) {
        if let Count::Open(field) = count
            && let Some(column) = self.columns.get_mut(field)
        {
            column.reach(value as f64);
        }
    }
}

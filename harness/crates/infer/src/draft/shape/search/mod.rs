//! Finds the shapes that read every example, the simplest first.
//!
//! A partial shape grows by one block at a time, and the cheapest one grows next. The blocks on offer come
//! from the line at which one example stands, and a block stays only if all the examples agree with it.

mod costs;
mod offers;

use std::collections::BTreeMap;

use super::read::{Cursor, Example, Reader};
use super::{Block, Count, FieldId, Item, MOST_FIELDS, Shape};
use crate::draft::statement::Command;

const MOST_STEPS: usize = 400_000;
const MOST_PREFIXES: usize = 500;
const MOST_BODIES: usize = 100;
const MOST_SHAPES: usize = 80;
const MOST_BLOCKS: usize = 12;
/// No statement speaks up for a shape that costs this much more than the simplest.
const MARGIN: i32 = 60;

/// What the statement says of the shape. It changes costs, and never rules a shape out.
#[derive(Default)]
pub struct Hints<'a> {
    /// The 9 of `9개의 줄`.
    pub counts: Vec<usize>,
    /// The 5 and the 1 of `5M+1개의 줄`.
    pub multiples: Vec<(i64, i64)>,
    /// The statement, where keys and sentinels are likely to be spelled out.
    pub text: &'a str,
    pub has_queries: bool,
    pub has_sentinel: bool,
    pub runs_to_the_end: bool,
    pub commands: &'a [Command],
}

#[derive(Clone)]
struct Prefix<'a> {
    blocks: Vec<Block>,
    cost: i32,
    next_field: FieldId,
    /// The single values that a count can use.
    counters: Vec<FieldId>,
    cursors: Vec<Cursor<'a>>,
}

/// A block that may come next.
#[derive(Clone)]
struct Offer {
    block: Block,
    cost: i32,
    next_field: FieldId,
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Input,
    /// Inside a repeat of several lines, such as one test.
    Body,
}

struct Search<'a> {
    hints: &'a Hints<'a>,
    reader: Reader<'a>,
}

pub fn search<'a>(examples: &'a [Example<'a>], hints: &'a Hints) -> Vec<Shape> {
    let start = Prefix {
        blocks: Vec::new(),
        cost: 0,
        next_field: 0,
        counters: Vec::new(),
        cursors: examples.iter().map(Cursor::new).collect(),
    };
    let mut search = Search {
        hints,
        reader: Reader::default(),
    };
    let mut found = search.explore(start, Level::Input);
    found.sort_by_key(|shape| shape.cost);
    found.truncate(MOST_SHAPES);
    found
        .into_iter()
        .map(|found| Shape {
            blocks: found.blocks,
            cost: found.cost,
        })
        .collect()
}

impl<'a> Search<'a> {
    /// The whole shapes, or in a body every prefix.
    fn explore(&mut self, start: Prefix<'a>, level: Level) -> Vec<Prefix<'a>> {
        let mut found = Vec::new();
        let mut queue = BTreeMap::from([((0, 0), start)]);
        let mut queued = 0;
        let mut dearest = i32::MAX;
        for _ in 0..if level == Level::Input {
            MOST_PREFIXES
        } else {
            MOST_BODIES
        } {
            let Some((_, prefix)) = queue.pop_first().filter(|_| self.reader.steps < MOST_STEPS)
            else {
                break;
            };
            if prefix.cost + costs::LINE > dearest {
                break;
            }
            for offer in self.offers(&prefix, level) {
                if prefix.cost + offer.cost > dearest {
                    continue;
                }
                let Some(longer) = self.extend(&prefix, offer) else {
                    continue;
                };
                if level == Level::Input
                    && longer.cursors.iter().all(|cursor| cursor.rest().is_empty())
                {
                    dearest = dearest.min(longer.cost + MARGIN);
                    found.push(longer);
                } else if longer.blocks.len() < MOST_BLOCKS {
                    queued += 1;
                    queue.insert((longer.cost, queued), longer);
                }
            }
            if level == Level::Body
                && prefix
                    .blocks
                    .iter()
                    .any(|block| prefix.blocks.len() > 1 || matches!(block, Block::Repeat { .. }))
            {
                found.push(prefix);
            }
        }
        found
    }

    fn extend(&mut self, prefix: &Prefix<'a>, offer: Offer) -> Option<Prefix<'a>> {
        if offer.next_field > MOST_FIELDS || self.reader.steps >= MOST_STEPS {
            return None;
        }
        let mut cursors = Vec::new();
        for cursor in &prefix.cursors {
            let mut cursor = cursor.clone();
            self.reader.block(&offer.block, &mut cursor)?;
            cursors.push(cursor);
        }
        if cursors
            .iter()
            .zip(&prefix.cursors)
            .all(|(new, old)| new.line == old.line)
        {
            return None;
        }
        let mut counters = prefix.counters.clone();
        if let Block::Line(items) = &offer.block {
            for item in items {
                if let Item::Value(field) = *item
                    && cursors
                        .iter()
                        .all(|cursor| cursor.count(Count::of(field)).is_some())
                {
                    counters.push(field);
                }
            }
        }
        let mut blocks = prefix.blocks.clone();
        blocks.push(offer.block);
        self.reader.steps += blocks.len();
        Some(Prefix {
            blocks,
            cost: prefix.cost + offer.cost,
            next_field: offer.next_field,
            counters,
            cursors,
        })
    }
}

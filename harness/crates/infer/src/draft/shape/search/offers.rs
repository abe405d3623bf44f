//! The blocks that may come next in a shape, each with its cost.

use std::collections::BTreeMap;

use super::costs::*;
use super::{Level, Offer, Prefix, Search};
use crate::draft::shape::column::is_number;
use crate::draft::shape::read::{Cursor, ExampleLine};
use crate::draft::shape::{Block, Branch, Count, FieldId, Item};

const WIDEST_LINE: usize = 12;
const MOST_BRANCHES: usize = 12;

impl<'a> Search<'a> {
    pub(super) fn offers(&mut self, prefix: &Prefix<'a>, level: Level) -> Vec<Offer> {
        let Some(guide) = prefix
            .cursors
            .iter()
            .max_by_key(|cursor| cursor.rest().len())
        else {
            return Vec::new();
        };
        let Some(last) = guide.rest().last() else {
            return Vec::new();
        };
        let lines = self.lines(prefix, guide);
        let mut offers = lines.clone();
        let mut rows = lines;
        let triangle = Block::Line(vec![Item::Array(prefix.next_field, Count::Round)]);
        if guide
            .rest()
            .get(1)
            .is_some_and(|second| second.tokens.len() == 2)
        {
            rows.push(Offer {
                block: triangle,
                cost: LINE + TRIANGLE,
                next_field: prefix.next_field + 1,
            });
        }
        let mut counts = self.counts(prefix, guide.rest().len());
        counts.retain(|(count, _)| {
            guide
                .count(*count)
                .is_some_and(|count| count <= guide.rest().len())
        });
        for &(count, cost) in &counts {
            for row in rows.iter().chain(&self.choice(prefix, count)) {
                offers.push(repeat(
                    count,
                    vec![row.block.clone()],
                    None,
                    row.cost + cost,
                    row.next_field,
                ));
            }
        }
        if level == Level::Body {
            return offers;
        }
        rows.extend(self.choice(prefix, Count::Open(0)));
        let rows = rows.into_iter().map(|row| Prefix {
            blocks: vec![row.block],
            cost: row.cost,
            next_field: row.next_field,
            counters: Vec::new(),
            cursors: Vec::new(),
        });
        let mut bodies: Vec<Prefix> = rows.collect();
        // Tests follow at most one short line.
        if prefix.blocks.len() <= 1 && prefix.cost <= LINE + 3 * VALUE {
            let cursors = vec![guide.clone()];
            for body in self.explore(
                Prefix {
                    blocks: Vec::new(),
                    cost: 0,
                    cursors,
                    ..prefix.clone()
                },
                Level::Body,
            ) {
                for &(count, cost) in counts.iter().filter(|(_, cost)| *cost <= STATED_NUMBER) {
                    offers.push(repeat(
                        count,
                        body.blocks.clone(),
                        None,
                        body.cost + cost + TESTS,
                        body.next_field,
                    ));
                }
                bodies.push(body);
            }
        }
        let is_sentinel = last
            .tokens
            .iter()
            .all(|token| ["0", "-1", "#", "*", ".", "END", "0.0"].contains(token));
        let is_spelled = self.hints.has_sentinel
            && last.tokens.len() <= 6
            && last
                .tokens
                .iter()
                .all(|token| self.hints.text.contains(token) || token.ends_with('0'));
        let sentinel_cost = SENTINEL_LINE.cost(self.hints.has_sentinel);
        let open_cost = END_OF_FILE.cost(self.hints.runs_to_the_end);
        for body in bodies {
            let (count, next_field) = (Count::Open(body.next_field), body.next_field + 1);
            let extra = if body.blocks.len() > 1 {
                UNCOUNTED_TESTS
            } else {
                0
            };
            if is_sentinel || is_spelled {
                let cost =
                    body.cost + sentinel_cost + if is_sentinel { 0 } else { UNUSUAL_SENTINEL };
                offers.push(repeat(
                    count,
                    body.blocks.clone(),
                    Some(last.text.to_owned()),
                    cost,
                    next_field,
                ));
            }
            offers.push(repeat(
                count,
                body.blocks,
                None,
                body.cost + open_cost + extra,
                next_field,
            ));
        }
        offers
    }

    /// The counts that are known at this point, with their costs.
    fn counts(&self, prefix: &Prefix, all: usize) -> Vec<(Count, i32)> {
        let mut counts = Vec::new();
        for &field in prefix.counters.iter().rev().take(8).rev() {
            for (times, plus, cost) in [
                (1, 0, PLAIN_COUNT),
                (1, -1, ONE_FEWER),
                (1, 1, ONE_MORE),
                (2, 0, TWICE),
            ] {
                counts.push((Count::Field { field, times, plus }, cost));
            }
            for &(times, plus) in &self.hints.multiples {
                counts.push((Count::Field { field, times, plus }, STATED_MULTIPLE));
            }
        }
        counts.extend(
            self.hints
                .counts
                .iter()
                .map(|&count| (Count::Fixed(count), STATED_NUMBER)),
        );
        if all >= 3 && !self.hints.counts.contains(&all) {
            let cost = if prefix.cursors.len() > 1 {
                NUMBER_IN_ALL_EXAMPLES
            } else {
                NUMBER_IN_ONE_EXAMPLE
            };
            counts.push((Count::Fixed(all), cost));
        }
        counts
    }

    /// The ways to read the guide's next line.
    fn lines(&self, prefix: &Prefix, guide: &Cursor) -> Vec<Offer> {
        let Some(ExampleLine { tokens, .. }) = guide.rest().first() else {
            return Vec::new();
        };
        let first = prefix.next_field;
        let values = |count: usize| (first..first + count).map(Item::Value).collect::<Vec<_>>();
        let mut offers = Vec::new();
        let mut offer = |items: Vec<Item>, fields: usize, cost: i32| {
            offers.push(Offer {
                block: Block::Line(items),
                cost: LINE + cost,
                next_field: first + fields,
            });
        };
        if tokens.len() <= WIDEST_LINE {
            offer(
                values(tokens.len()),
                tokens.len(),
                VALUE * (tokens.len() + tokens.len().saturating_sub(5)) as i32,
            );
        }
        let is_text = guide
            .rest()
            .iter()
            .take(3)
            .any(|line| !line.tokens.iter().all(|token| is_number(token)));
        if is_text {
            offer(vec![Item::Text(first)], 1, WHOLE_LINE);
        }
        for heads in 0..=tokens.len().min(3) {
            let length = tokens.len() - heads;
            let mut counts = self.counts(prefix, length);
            counts.retain(|&(count, _)| {
                guide.count(count) == Some(length)
                    && (heads == 0 || heads == 1 && length > 1 && !matches!(count, Count::Fixed(_)))
            });
            for (head, token) in tokens[..heads].iter().enumerate() {
                for (times, cost) in [(1, COUNT_ON_ITS_LINE), (2, PAIRS_ON_ITS_LINE)] {
                    if token
                        .parse::<usize>()
                        .is_ok_and(|count| count.checked_mul(times) == Some(length))
                    {
                        counts.push((
                            Count::Field {
                                field: first + head,
                                times: times as i64,
                                plus: 0,
                            },
                            cost,
                        ));
                    }
                }
            }
            for (count, cost) in counts {
                let cost = match count {
                    Count::Fixed(..=2) => continue,
                    Count::Fixed(_) => cost.min(FIXED_ARRAY),
                    // A counted array wins a tie with two single values.
                    _ => cost - 1 + VALUE_BEFORE_ARRAY * heads as i32,
                };
                let mut items = values(heads);
                items.push(Item::Array(first + heads, count));
                offer(items, heads + 1, cost);
            }
        }
        let open = Item::Array(first, Count::Open(first + 1));
        if let [_, .., last @ ("0" | "-1")] = tokens[..] {
            let cost = SENTINEL_TOKEN.cost(self.hints.has_sentinel);
            offer(vec![open.clone(), Item::Sentinel(last.to_owned())], 2, cost);
        }
        offer(vec![open], 2, UNCOUNTED_ARRAY);
        offers
    }

    /// The lines of this repeat as queries, if their first tokens tell how they go on.
    fn choice(&mut self, prefix: &Prefix, count: Count) -> Option<Offer> {
        let mut widths: BTreeMap<&str, usize> = BTreeMap::new();
        for cursor in &prefix.cursors {
            for line in cursor
                .rest()
                .iter()
                .take(cursor.count(count).unwrap_or(usize::MAX))
            {
                self.reader.steps += 1;
                let (key, arguments) = line.tokens.split_first()?;
                if *widths.entry(key).or_insert(arguments.len()) != arguments.len()
                    || widths.len() > MOST_BRANCHES
                    || arguments.len() > 6
                {
                    return None;
                }
            }
        }
        let commands = self.hints.commands;
        let is_listed = |(key, width): (&&str, &usize)| {
            commands
                .iter()
                .any(|command| command.key == *key && command.arguments.len() == *width)
        };
        let listed = !widths.is_empty()
            && widths.iter().all(is_listed)
            && commands.iter().any(|command| !command.arguments.is_empty());
        let differ = widths.values().min() != widths.values().max();
        let is_key = |key: &&str| {
            let is_word = key
                .chars()
                .all(|letter| letter.is_alphabetic() || letter == '_');
            key.len() == 1 && self.hints.has_queries
                || is_word && (self.hints.text.is_empty() || self.hints.text.contains(key))
        };
        let are_keys = widths.keys().all(is_key);
        if !(listed || differ && are_keys) {
            return None;
        }
        if listed {
            let is_numbered = widths.keys().all(|key| is_number(key));
            for command in commands.iter().filter(|command| {
                command.arguments.is_empty() && is_number(&command.key) == is_numbered
            }) {
                widths.entry(&command.key).or_insert(0);
            }
        }
        let mut next_field = prefix.next_field;
        let mut branches = Vec::new();
        for (key, width) in widths {
            branches.push(Branch {
                key: key.to_owned(),
                fields: (next_field..next_field + width).collect(),
            });
            next_field += width;
        }
        let cost = if listed { 0 } else { UNLISTED_QUERIES };
        Some(Offer {
            block: Block::Choice(branches),
            cost,
            next_field,
        })
    }
}

fn repeat(
    count: Count,
    body: Vec<Block>,
    sentinel: Option<String>,
    cost: i32,
    next_field: FieldId,
) -> Offer {
    Offer {
        block: Block::Repeat {
            count,
            body,
            sentinel,
        },
        cost,
        next_field,
    }
}

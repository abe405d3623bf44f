//! Pairs the fields of a shape with the statement's mentions, and says how well the two agree.
//!
//! Both come in the order of the input, so the best pairing is an alignment of two sequences.

mod scores;

use std::ops::Range;

use harness_spec::syntax::Expr;

use self::scores::*;
use super::expr::{constant, estimate, has_names};
use super::shape::{Column, Count, FieldId, Place, Role};
use super::statement::{Aspect, Content, Fact, Mention, Section, Side, Statement};

/// The mentions, with what is needed of them for every shape.
pub struct Aligner<'a> {
    statement: &'a Statement<'a>,
    stated: Vec<Stated>,
    /// What it costs to pass over the first so many mentions.
    skipping: Vec<i32>,
    /// Whether a blank is among the letters that the statement lists.
    allows_blanks: bool,
}

/// The constant bounds of a mention's name.
#[derive(Clone, Copy, Default)]
struct Stated {
    is_bounded: bool,
    least: Option<f64>,
    greatest: Option<f64>,
}

impl Stated {
    fn worth(self, mention: &Mention) -> Worth {
        match mention.name {
            Some(_) if self.is_bounded => BOUNDED_NAME,
            Some(_) => BARE_NAME,
            None => NOUN,
        }
    }
}

pub struct Alignment {
    /// For each field, its place in the format's mentions.
    pub mentions: Vec<Option<usize>>,
    pub score: i32,
}

/// The best pairing so far whose last field took a certain mention.
#[derive(Clone)]
struct Pairing {
    score: i32,
    taken: Vec<usize>,
}

impl<'a> Aligner<'a> {
    pub fn new(statement: &'a Statement<'a>) -> Self {
        let stated = statement
            .format
            .mentions
            .iter()
            .map(|mention| stated(statement, mention));
        let allows_blanks = statement
            .claims
            .iter()
            .any(|claim| matches!(&claim.fact, Fact::Letters(letters) if letters == " "));
        let stated: Vec<Stated> = stated.collect();
        let mut skipping = vec![0];
        for (index, mention) in statement.format.mentions.iter().enumerate() {
            let cost = -stated[index].worth(mention).passed_over;
            skipping.push(skipping[index] + cost);
        }
        Self {
            statement,
            stated,
            skipping,
            allows_blanks,
        }
    }

    pub fn align(&self, places: &[Place], columns: &[Column]) -> Alignment {
        let printed: Vec<FieldId> = (0..places.len())
            .filter(|&field| places[field].role != Role::Unprinted)
            .collect();
        let mentions = &self.statement.format.mentions;
        let mut pairings = vec![Pairing {
            score: 0,
            taken: Vec::new(),
        }];
        for (index, &field) in printed.iter().enumerate().filter(|_| !mentions.is_empty()) {
            let same_line = index > 0 && places[printed[index - 1]].line == places[field].line;
            let extended = (0..mentions.len()).filter_map(|mention| {
                let steps = pairings.iter().take(mention + 1).filter_map(|pairing| {
                    let step = self.step(
                        pairing.taken.last().copied(),
                        mention,
                        same_line,
                        &places[field],
                        &columns[field],
                    )?;
                    Some((pairing.score + step, pairing))
                });
                let (score, pairing) = steps.max_by_key(|(score, _)| *score)?;
                let score = score + self.fit(mention, &places[field], &columns[field]);
                Some(Pairing {
                    score,
                    taken: [&pairing.taken[..], &[mention]].concat(),
                })
            });
            pairings = extended.collect();
        }
        for pairing in &mut pairings {
            pairing.score -=
                self.skipped(pairing.taken.last().map_or(0, |last| last + 1)..mentions.len());
        }
        let mut alignment = Alignment {
            mentions: vec![None; places.len()],
            score: 0,
        };
        if let Some(best) = pairings.iter().rev().max_by_key(|pairing| pairing.score) {
            alignment.score = best.score;
            for (&field, &mention) in printed.iter().zip(&best.taken) {
                alignment.mentions[field] = Some(mention);
            }
        }
        alignment.score +=
            self.counts(places, columns, &alignment.mentions) + oddness(places, columns);
        alignment
    }

    fn skipped(&self, mentions: Range<usize>) -> i32 {
        self.skipping[mentions.end] - self.skipping[mentions.start]
    }

    /// The score for going from the mention of the field before to this one.
    fn step(
        &self,
        before: Option<usize>,
        index: usize,
        same_line: bool,
        place: &Place,
        column: &Column,
    ) -> Option<i32> {
        let mentions = &self.statement.format.mentions;
        let mention = &mentions[index];
        let fresh = self.stated[index].worth(mention).taken;
        let Some(before) = before else {
            return Some(fresh - self.skipped(0..index));
        };
        if before == index {
            return Some(match (&mention.name, mention.is_plural) {
                _ if place.branch.is_some() => 0,
                (Some(_), false) => ONE_NAME_TWICE,
                _ if same_line
                    && column.numbers == 0
                    && !mention.is_plural
                    && self.allows_blanks =>
                {
                    SENTENCE_AS_WORDS
                }
                (_, true) if same_line => 0,

                _ if same_line && !column.is_numeric() && mention.content == Content::Text => {
                    ONE_TEXT_TWICE
                }
                _ if same_line => NOUN_TWICE_ON_A_LINE,
                _ => NOUN_ON_TWO_LINES,
            });
        }
        let lines = match (same_line, mentions[before].line == mention.line) {
            (true, true) | (false, false) => LINES_AGREE,
            (true, false) => LINES_JOINED,
            (false, true) => LINE_SPLIT,
        };
        (before < index).then(|| fresh + lines - self.skipped(before + 1..index))
    }

    /// What speaks against this field being the one that is mentioned.
    fn fit(&self, index: usize, place: &Place, column: &Column) -> i32 {
        let mention = &self.statement.format.mentions[index];
        let line = &self.statement.format.lines[mention.line];
        let Stated {
            least, greatest, ..
        } = self.stated[index];
        let is_word = !column.is_numeric() && !column.is_digits;
        let mut score = match mention.content {
            Content::Size | Content::Number if is_word => WRONG_KIND,
            Content::Size if place.is_count => RIGHT_KIND,
            Content::Size if matches!(place.role, Role::Element(_)) => SIZE_AS_ELEMENT,
            Content::Text if place.is_count => WRONG_KIND,
            Content::Text if is_word => RIGHT_KIND,
            Content::Text => TEXT_OF_DIGITS,
            _ => 0,
        };
        let is_outside = least.is_some_and(|least| column.least < least)
            || greatest.is_some_and(|greatest| column.greatest > greatest);
        if mention.content != Content::Text && (is_outside || is_word && greatest.is_some()) {
            score += if is_word {
                WORD_WITH_BOUNDS
            } else {
                OUTSIDE_BOUNDS
            };
        }
        if place.role == Role::Text && self.allows_blanks {
            score += WHOLE_LINE_WITH_BLANKS;
        } else if is_word && self.allows_blanks && mention.content != Content::Text {
            score += WORD_DESPITE_BLANKS;
        }
        if (line.is_in_tests || line.rows.as_ref().is_some_and(has_names))
            && place.repeats.is_empty()
        {
            score += OUTSIDE_STATED_REPEAT;
        } else if line.is_repeated
            && place.repeats.is_empty()
            && self.statement.format.lines.len() > 1
        {
            score += OUTSIDE_LIKELY_REPEAT;
        }
        if mention.name.is_some() {
            score += match (mention.is_plural, place.role) {
                (true, _) if !place.is_many() => WRONG_NUMBER,
                (false, Role::Element(_)) if line.counts.iter().any(has_names) => {
                    NAME_OF_COUNTED_LIST
                }
                (false, Role::Element(_)) => WRONG_NUMBER,
                _ => 0,
            };
        }
        score
    }

    /// The score for the counts that the text gives, such as the N of `N개의 줄`.
    fn counts(&self, places: &[Place], columns: &[Column], taken: &[Option<usize>]) -> i32 {
        let format = &self.statement.format;
        let name = |field: FieldId| format.mentions[taken[field]?].name.as_deref();
        let is = |stated: &Expr, count: Count| match count {
            Count::Fixed(count) => constant(stated) == Some(count as f64),
            Count::Field { field, times, plus } => {
                let value = |used: &str| {
                    name(field)
                        .filter(|name| name.eq_ignore_ascii_case(used))
                        .map(|_| 1000.0)
                };
                has_names(stated) && estimate(stated, &value) == Some((1000 * times + plus) as f64)
            }
            Count::Round | Count::Open(_) => false,
        };
        let mut score = 0;
        for (number, line) in format.lines.iter().enumerate() {
            for stated in line.rows.iter().chain(&line.counts) {
                let is_rows = line.rows.as_ref() == Some(stated);
                let scores = places.iter().enumerate().map(|(field, place)| {
                    let is_here =
                        taken[field].is_some_and(|mention| format.mentions[mention].line == number);
                    let as_rows = place.repeats.iter().any(|repeat| is(stated, repeat.count));
                    let width = places
                        .iter()
                        .filter(|other| other.line == place.line && other.role == Role::Value)
                        .count();
                    let is_long = columns[field]
                        .texts
                        .first()
                        .is_some_and(|text| text.len() > 1 || !columns[field].is_numeric());
                    let as_items = match place.role {
                        Role::Element(count) => is(stated, count),
                        _ if !has_names(stated) => is(stated, Count::Fixed(width)),
                        _ => {
                            is_long
                                && (0..field).any(|earlier| {
                                    columns[field].has_length_of(earlier)
                                        && is(stated, Count::of(earlier))
                                })
                        }
                    };
                    let weight = match (is_rows, as_rows, as_items) {
                        (true, true, _) | (false, _, true) => COUNT_AGREES,
                        (false, true, _) => COUNT_OF_ROWS,
                        _ => 0,
                    };
                    // A named count on its own line is hardly chance. A bare number from elsewhere often is.
                    match (has_names(stated), is_here) {
                        (true, true) => 2 * weight,
                        (false, false) => weight / 4,
                        _ => weight,
                    }
                });
                score += scores.max().unwrap_or(0);
            }
        }
        score
    }
}

/// What is unlikely in any input: numbers among words, or a repeat that is never seen to repeat.
fn oddness(places: &[Place], columns: &[Column]) -> i32 {
    let scores = places
        .iter()
        .zip(columns)
        .map(|(place, column)| match place.role {
            Role::Unprinted if column.greatest <= 1.0 => NEVER_REPEATS,
            Role::Unprinted => 0,
            _ if column.texts.is_empty() => NEVER_SEEN,
            _ if !column.is_numeric() && column.numbers > 0 && !column.is_digits => {
                NUMBERS_AMONG_WORDS
            }
            _ => 0,
        });
    scores.sum()
}

fn stated(statement: &Statement, mention: &Mention) -> Stated {
    let mut stated = Stated::default();
    for claim in &statement.claims {
        let is_about_it = claim
            .subject
            .names()
            .any(|name| Some(name) == mention.name.as_deref());
        if let Fact::Bound { side, limits } = &claim.fact
            && is_about_it
        {
            stated.is_bounded = true;
            let limit = limits.iter().find_map(|limit| constant(&limit.expr));
            if claim.subject.aspect == Aspect::Value && claim.section != Section::Story {
                match side {
                    Side::Lower => stated.least = stated.least.or(limit),
                    Side::Upper => stated.greatest = stated.greatest.or(limit),
                }
            }
        }
    }
    stated
}

//! Comparing an output with its answer, as two streams of bytes in bounded memory.
//!
//! Both streams alternate between gaps of whitespace and tokens. Different tokens are a wrong answer
//! at once. Different gaps are only remembered, since a wrong token may still follow. Stretches that
//! are equal byte for byte are skipped without being split at all.

mod cursor;
mod mismatch;
mod number;
#[cfg(test)]
mod tests;
pub mod value;
mod values;

use std::io::{self, Read};

use cursor::{Cursor, Gap, is_blank};
use harness_text::clean::UnixLines;
pub use mismatch::{Difference, Mismatch, OutputHint, Whitespace, Window};
use number::Condensed;
pub use number::{Tolerance, ToleranceError};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// Ignores blanks at the ends of lines, and blank lines at the end.
    #[default]
    Lines,
    /// As `Lines`, but one blank and one line break may stand for each other.
    Baekjoon,
    /// Compares whitespace exactly, and tokens by the other rules.
    Spaces,
    /// Ignores all layout.
    Tokens,
    /// Compares bytes.
    Exact,
    /// Compares a function's result as a JSON value.
    Values,
    /// As `Values`, for a list in any order.
    Unordered,
    /// The lists inside that list may be in any order too.
    UnorderedNested,
}

impl Mode {
    pub fn is_for_values(self) -> bool {
        matches!(self, Self::Values | Self::Unordered | Self::UnorderedNested)
    }

    pub const NAMED: [(&str, Self); 7] = [
        ("baekjoon", Self::Baekjoon),
        ("lines", Self::Lines),
        ("tokens", Self::Tokens),
        ("spaces", Self::Spaces),
        ("exact", Self::Exact),
        ("unordered", Self::Unordered),
        ("unordered-nested", Self::UnorderedNested),
    ];
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    pub mode: Mode,
    pub tolerance: Option<Tolerance>,
    pub exact_integers: bool,
    pub ignore_case: bool,
    /// Only `YES` and `NO` are taken in any letter case.
    pub any_case_yes: bool,
}

#[derive(Debug, Default)]
pub struct Comparison {
    pub mismatch: Option<Mismatch>,
    /// A line of the output ends in several blanks that the answer lacks.
    pub extra_blanks: bool,
    /// A blank stands for a line break or the reverse, which only `Mode::Baekjoon` forgives.
    pub other_breaks: bool,
}

/// Reads only as far as the first wrong token.
pub fn compare(
    answer: &mut dyn Read,
    output: &mut dyn Read,
    rules: Rules,
) -> io::Result<Comparison> {
    if rules.mode.is_for_values() {
        return values::compare(answer, output, rules);
    }
    if rules.mode == Mode::Exact {
        let rules = Rules {
            mode: Mode::Exact,
            ..Rules::default()
        };
        return walk(&mut Cursor::new(answer), &mut Cursor::new(output), &rules);
    }
    if rules.mode == Mode::Spaces {
        return walk(&mut Cursor::new(answer), &mut Cursor::new(output), &rules);
    }
    // A CR would pass as a trailing blank anyway, but only at the speed of splitting.
    walk(
        &mut Cursor::new(answer),
        &mut Cursor::new(&mut UnixLines::new(output)),
        &rules,
    )
}

fn walk(answer: &mut Cursor, output: &mut Cursor, rules: &Rules) -> io::Result<Comparison> {
    let mut comparison = Comparison::default();
    let mut identical = true;
    loop {
        if identical {
            skip_equal(answer, output);
        } else if let Some(tolerance) = rules.tolerance {
            let lengths = number::close_run(answer.rest(), output.rest(), tolerance);
            answer.advance(lengths.0);
            output.advance(lengths.1);
        }
        let gaps = (answer.gap()?, output.gap()?);
        let lengths = (answer.token()?, output.token()?);
        let ended = lengths == (0, 0);
        if gaps.0 != gaps.1 {
            comparison.extra_blanks |= gaps.1.trailing(ended) > gaps.0.trailing(ended).max(1);
            comparison.other_breaks |=
                rules.mode == Mode::Baekjoon && layout_differs(gaps, ended, Mode::Lines);
            if comparison.mismatch.is_none() && layout_differs(gaps, ended, rules.mode) {
                comparison.mismatch = Some(Mismatch::of_layout(answer, output, gaps, rules)?);
            }
        }
        if ended {
            return Ok(comparison);
        }
        let mismatch =
            if lengths.0.max(lengths.1) >= cursor::LONGEST_TOKEN && lengths.0.min(lengths.1) > 0 {
                long_tokens(answer, output, rules)?
            } else {
                let (expected, found) = (&answer.rest()[..lengths.0], &output.rest()[..lengths.1]);
                identical = expected == found;
                if identical || tokens_agree(expected, found, rules) {
                    identical &= gaps.0 == gaps.1;
                    answer.advance(lengths.0);
                    output.advance(lengths.1);
                    continue;
                }
                Some(Mismatch::of_tokens(answer, output, lengths, rules)?)
            };
        if mismatch.is_some() {
            return Ok(Comparison {
                mismatch,
                ..comparison
            });
        }
    }
}

/// Moves both cursors to the end of the last whole token that their buffers share.
fn skip_equal(answer: &mut Cursor, output: &mut Cursor) {
    let shared = &answer.rest()[..common_prefix(answer.rest(), output.rest())];
    let end = shared
        .windows(2)
        .rposition(|pair| !is_blank(pair[0]) && is_blank(pair[1]))
        .map_or(0, |at| at + 1);
    answer.advance(end);
    output.advance(end);
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0);
    let whole = 32 * blocks.take_while(|(a, b)| a == b).count();
    whole
        + a[whole..]
            .iter()
            .zip(&b[whole..])
            .take_while(|(a, b)| a == b)
            .count()
}

fn layout_differs((expected, found): (Gap, Gap), ended: bool, mode: Mode) -> bool {
    let lines_differ = (expected.breaks, expected.indent) != (found.breaks, found.indent);
    match mode {
        Mode::Lines => !ended && lines_differ,
        Mode::Baekjoon => {
            let are_alike =
                expected.separators().is_some() && expected.separators() == found.separators();
            !ended && lines_differ && !are_alike
        }
        Mode::Tokens | Mode::Values | Mode::Unordered | Mode::UnorderedNested => false,
        Mode::Spaces | Mode::Exact => true,
    }
}

fn tokens_agree(expected: &[u8], found: &[u8], rules: &Rules) -> bool {
    let is_yes_or_no = || {
        [&b"yes"[..], b"no"]
            .iter()
            .any(|it| expected.eq_ignore_ascii_case(it))
    };
    let ignores_case = rules.ignore_case || rules.any_case_yes && is_yes_or_no();
    rules
        .tolerance
        .is_some_and(|tolerance| number::agree(expected, found, tolerance, rules.exact_integers))
        || ignores_case && expected.eq_ignore_ascii_case(found)
}

/// Compares tokens that do not fit the buffers, piece by piece.
fn long_tokens(
    answer: &mut Cursor,
    output: &mut Cursor,
    rules: &Rules,
) -> io::Result<Option<Mismatch>> {
    let mut numbers = [Condensed::default(), Condensed::default()];
    let mut mismatch = None;
    loop {
        let mut lengths = (answer.token()?, output.token()?);
        if lengths == (0, 0) {
            break;
        }
        if mismatch.is_none() {
            let shorter = lengths.0.min(lengths.1);
            let (expected, found) = (&answer.rest()[..shorter], &output.rest()[..shorter]);
            if shorter > 0
                && (expected == found || rules.ignore_case && expected.eq_ignore_ascii_case(found))
            {
                lengths = (shorter, shorter);
            } else {
                mismatch = Some(Mismatch::inside_long_tokens(answer, output, rules)?);
            }
        }
        if rules.tolerance.is_some() {
            numbers[0].push(&answer.rest()[..lengths.0]);
            numbers[1].push(&output.rest()[..lengths.1]);
        }
        answer.advance(lengths.0);
        output.advance(lengths.1);
    }
    let close =
        |tolerance| Condensed::agree(&numbers[0], &numbers[1], tolerance, rules.exact_integers);
    Ok(mismatch.filter(|_| !rules.tolerance.is_some_and(close)))
}

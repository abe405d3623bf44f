//! What went wrong first, where, and the likely cause.

use std::io;

use super::cursor::{Cursor, Gap, is_blank};
use super::number::{self, Decimal};
use super::{Rules, Tolerance, common_prefix};

#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Where it is, counted from 1.
    pub line: u64,
    pub token: u64,
    /// In a function's result, the indexes that lead to it.
    pub path: Vec<usize>,
    pub difference: Difference,
    pub hint: Option<OutputHint>,
    pub answer: Window,
    pub output: Window,
    pub rules: Rules,
}

#[derive(Clone, Debug)]
pub enum Difference {
    /// `None` is the end of the text.
    Tokens {
        expected: Option<String>,
        found: Option<String>,
    },
    /// Numbers that are further apart than the tolerance allows.
    Numbers {
        expected: String,
        found: String,
        error: f64,
        allowed: f64,
    },
    /// Of what stands before the token.
    Layout {
        expected: Whitespace,
        found: Whitespace,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whitespace {
    pub breaks: u64,
    /// After the last line break.
    pub blanks: u64,
}

/// The likely cause of a mismatch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutputHint {
    OnlyLayout,
    OnlyOrder,
    NothingPrinted,
    StopsEarly,
    TooMuch,
    LetterCase,
    ByteOrderMark,
    IntegersAreExact,
    NegativeResult,
    MoreDigits,
    SetTolerance,
}

/// The text on both sides of the first difference.
#[derive(Clone, Debug)]
pub struct Window {
    pub line: u64,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    pub cut_before: bool,
    pub cut_after: bool,
}

impl Window {
    /// The token at the difference, shortened around it.
    fn token(&self) -> Option<String> {
        const SIDE: usize = 30;
        let before = self
            .before
            .rsplit(|&byte| is_blank(byte))
            .next()
            .unwrap_or_default();
        let after = self
            .after
            .split(|&byte| is_blank(byte))
            .next()
            .unwrap_or_default();
        let token = [before, after].concat();
        let starts_letter = |at: &usize| token.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
        let snap = |at: usize| {
            (at.saturating_sub(3)..=at)
                .rfind(starts_letter)
                .unwrap_or(at)
        };
        let (start, end) = (
            snap(before.len().saturating_sub(SIDE)),
            snap(token.len().min(before.len() + SIDE)),
        );
        let mut shown = String::from(if start > 0 { "…" } else { "" });
        for chunk in token[start..end].utf8_chunks() {
            shown += chunk.valid();
            shown += &chunk.invalid().escape_ascii().to_string();
        }
        shown += if end < token.len() { "…" } else { "" };
        (!token.is_empty()).then_some(shown)
    }
}

impl Mismatch {
    /// The tokens agree, and only the whitespace between them does not.
    pub fn is_only_layout(&self) -> bool {
        matches!(self.difference, Difference::Layout { .. })
    }

    #[cold]
    pub(super) fn of_layout(
        answer: &mut Cursor,
        output: &mut Cursor,
        (expected, found): (Gap, Gap),
        rules: &Rules,
    ) -> io::Result<Self> {
        let [expected, found] = [expected, found].map(|gap| Whitespace {
            breaks: gap.breaks,
            blanks: gap.indent.count,
        });
        let place = output.place();
        Ok(Self {
            line: place.lines + 1,
            token: place.tokens + 1,
            path: Vec::new(),
            difference: Difference::Layout { expected, found },
            hint: Some(OutputHint::OnlyLayout),
            answer: answer.window(0)?,
            output: output.window(0)?,
            rules: *rules,
        })
    }

    #[cold]
    pub(super) fn of_tokens(
        answer: &mut Cursor,
        output: &mut Cursor,
        lengths: (usize, usize),
        rules: &Rules,
    ) -> io::Result<Self> {
        let (expected, found) = (
            answer.rest()[..lengths.0].to_vec(),
            output.rest()[..lengths.1].to_vec(),
        );
        let mut mismatch = Self::inside_long_tokens(answer, output, rules)?;
        let numbers = number::decimal(&expected).zip(number::decimal(&found));
        if let Some(((a, b), tolerance)) = numbers.zip(rules.tolerance)
            && !(a.whole && b.whole && rules.exact_integers)
            && let Difference::Tokens {
                expected: Some(expected),
                found: Some(found),
            } = mismatch.difference.clone()
        {
            mismatch.difference = Difference::Numbers {
                expected,
                found,
                error: (a.value - b.value).abs(),
                allowed: tolerance.bound(a.value),
            };
        }
        let first = mismatch.output.before.iter().all(|&byte| is_blank(byte))
            && !mismatch.output.cut_before;
        mismatch.hint = match (&expected[..], &found[..]) {
            (_, []) if first => Some(OutputHint::NothingPrinted),
            (_, []) => Some(OutputHint::StopsEarly),
            ([], _) => Some(OutputHint::TooMuch),
            _ if expected.eq_ignore_ascii_case(&found) => Some(OutputHint::LetterCase),
            _ if found.starts_with("\u{feff}".as_bytes()) => Some(OutputHint::ByteOrderMark),
            _ => numbers.and_then(|(a, b)| number_hint(a, b, &found, rules.tolerance)),
        };
        Ok(mismatch)
    }

    /// The cursors may stand anywhere in the tokens before their first difference.
    #[cold]
    pub(super) fn inside_long_tokens(
        answer: &mut Cursor,
        output: &mut Cursor,
        rules: &Rules,
    ) -> io::Result<Self> {
        let lengths = (answer.token()?, output.token()?);
        let (expected, found) = (&answer.rest()[..lengths.0], &output.rest()[..lengths.1]);
        let ahead = match rules.ignore_case {
            true => expected
                .iter()
                .zip(found)
                .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
                .count(),
            false => common_prefix(expected, found),
        };
        let windows = (answer.window(ahead)?, output.window(ahead)?);
        let midway = answer.place().inside_token && output.place().inside_token;
        let shown =
            |window: &Window, length: usize| window.token().filter(|_| length > 0 || midway);
        let (expected, found) = (shown(&windows.0, lengths.0), shown(&windows.1, lengths.1));
        // A missing token has a place only in the answer.
        let place = if lengths.1 == 0 && !midway {
            answer.place()
        } else {
            output.place()
        };
        let token = place.tokens + u64::from(!place.inside_token);
        Ok(Self {
            line: place.lines + 1,
            token,
            path: Vec::new(),
            difference: Difference::Tokens { expected, found },
            hint: None,
            answer: windows.0,
            output: windows.1,
            rules: *rules,
        })
    }
}

fn number_hint(
    expected: Decimal,
    found: Decimal,
    written: &[u8],
    tolerance: Option<Tolerance>,
) -> Option<OutputHint> {
    let error = (expected.value - found.value).abs();
    if expected.whole && found.whole {
        return match tolerance {
            Some(tolerance) if error <= tolerance.bound(expected.value) => {
                Some(OutputHint::IntegersAreExact)
            }
            _ if found.value < 0.0 && expected.value > 1e6 => Some(OutputHint::NegativeResult),
            _ => None,
        };
    }
    let written = String::from_utf8_lossy(written).to_ascii_lowercase();
    let (digits, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    let decimals = digits
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len());
    let last_place = 10_f64.powf(exponent.parse::<f64>().ok()? - decimals as f64);
    if error > 0.0 && error <= last_place * 0.500_001 && (decimals > 0 || found.value.abs() >= 1.0)
    {
        Some(OutputHint::MoreDigits)
    } else if tolerance.is_none() && error <= 1e-4 * expected.value.abs().max(1.0) {
        Some(OutputHint::SetTolerance)
    } else {
        None
    }
}

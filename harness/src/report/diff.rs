//! A few lines of diff around the first mismatch.

use harness_compare::{Mismatch, Mode, Window};
use similar::{Algorithm, DiffTag};

use super::escape;
use super::words::say;
use crate::model::Locale;

const LINES_BEFORE: usize = 2;
const LINES_COMPARED: usize = 12;
const LINES_PER_SIDE: usize = 3;
const BYTES_BEFORE: usize = 24;
const WIDTH: usize = 54;

#[derive(Debug, PartialEq)]
pub struct Row {
    /// `-` for the answer, `+` for the output, and a blank for both.
    pub sign: char,
    pub number: u64,
    /// Escaped.
    pub text: String,
}

/// A window as lines: those that passed, then those from the mismatch on.
struct Lines {
    passed: Vec<String>,
    rest: Vec<String>,
    /// Of the first of `rest`.
    number: u64,
}

impl Lines {
    fn of(window: &Window, mismatch: &Mismatch, locale: Locale) -> Self {
        let is_exact = matches!(mismatch.rules.mode, Mode::Exact | Mode::Spaces);
        let is_layout = mismatch.is_only_layout();
        let show = |line: &[u8], cut: bool| {
            let line = if is_exact {
                line
            } else {
                line.trim_ascii_end()
            };
            let text = if is_layout {
                escape::line(line).replace(' ', "·")
            } else {
                escape::line(line)
            };
            escape::crop(&format!("{}{text}", if cut { "…" } else { "" }), WIDTH)
        };
        // A fault of layout lies before the token where it was noticed.
        let fault = if is_layout {
            window.before.trim_ascii_end().len()
        } else {
            window.before.len()
        };
        let line_start = window.before[..fault]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |at| at + 1);
        let mut start = line_start.max(fault.saturating_sub(BYTES_BEFORE));
        while start > line_start && window.before[start] & 0xc0 == 0x80 {
            start -= 1;
        }
        let cut = start > line_start || start == 0 && window.cut_before;

        let text = [&window.before[start..], &window.after].concat();
        let mut rest: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
        if rest.len() > 1 && window.cut_after || rest.last().is_some_and(|last| last.is_empty()) {
            rest.pop();
        }
        let mut rest: Vec<String> = rest
            .iter()
            .take(LINES_COMPARED)
            .enumerate()
            .map(|(at, line)| show(line, at == 0 && cut))
            .collect();
        if is_exact && !window.cut_after && !text.ends_with(b"\n") && rest.len() < LINES_COMPARED {
            rest.last_mut()
                .into_iter()
                .for_each(|last| *last += &say!(locale, " (no newline)", " (줄바꿈 없음)").text);
        }
        let earlier = window.before[..line_start]
            .split(|&byte| byte == b'\n')
            .skip(usize::from(window.cut_before));
        let earlier: Vec<&[u8]> = earlier.collect();
        let passed = earlier
            .iter()
            .rev()
            .skip(1)
            .take(LINES_BEFORE)
            .rev()
            .map(|line| show(line, false))
            .collect();
        let breaks = window.before[start..]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count() as u64;
        Self {
            passed,
            rest,
            number: window.line - breaks,
        }
    }
}

pub fn rows(mismatch: &Mismatch, locale: Locale) -> Vec<Row> {
    let (answer, output) = (
        Lines::of(&mismatch.answer, mismatch, locale),
        Lines::of(&mismatch.output, mismatch, locale),
    );
    let mut rows = Vec::new();
    let mut add = |sign, first: u64, lines: &[String], most| {
        rows.extend(
            lines
                .iter()
                .take(most)
                .zip(first..)
                .map(|(text, number)| Row {
                    sign,
                    number,
                    text: text.clone(),
                }),
        );
    };
    add(
        ' ',
        output.number - output.passed.len() as u64,
        &output.passed,
        LINES_BEFORE,
    );
    let rules = mismatch.rules;
    if rules.mode == Mode::Tokens || rules.tolerance.is_some() || rules.ignore_case {
        // Later lines may differ as text and still be right.
        add('-', answer.number, &answer.rest, 1);
        add('+', output.number, &output.rest, 1);
        return rows;
    }
    let mut changes = 0;
    for step in similar::capture_diff_slices(Algorithm::Myers, &answer.rest, &output.rest) {
        let (tag, old, new) = step.as_tag_tuple();
        let (old_first, new_first) = (
            answer.number + old.start as u64,
            output.number + new.start as u64,
        );
        if tag == DiffTag::Equal {
            add(' ', new_first, &output.rest[new], 1);
            if changes > 0 {
                break;
            }
        } else {
            changes += 1;
            add('-', old_first, &answer.rest[old], LINES_PER_SIDE);
            add('+', new_first, &output.rest[new], LINES_PER_SIDE);
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use harness_compare::{Rules, compare};

    fn diff(answer: &str, output: &str, mode: Mode) -> Vec<String> {
        let comparison = compare(
            &mut answer.as_bytes(),
            &mut output.as_bytes(),
            Rules {
                mode,
                ..Rules::default()
            },
        );
        let rows = comparison
            .unwrap()
            .mismatch
            .iter()
            .flat_map(|it| rows(it, Locale::English))
            .collect::<Vec<_>>();
        rows.iter()
            .map(|row| format!("{}{} {}", row.number, row.sign, row.text))
            .collect()
    }

    #[test]
    fn the_diff_shows_the_first_change_with_a_little_context() {
        for (answer, output, mode, expected) in [
            (
                "a\nb\nc\nd\ne\nf\n",
                "a\nb\nc\nX\ne\nY\n",
                Mode::Lines,
                &["2  b", "3  c", "4- d", "4+ X", "5  e"][..],
            ),
            (
                "a\nb\nc\n",
                "a\nc\n",
                Mode::Lines,
                &["1  a", "2- b", "2  c"],
            ),
            ("1\n2\n", "1 2\n", Mode::Lines, &["1- 1", "2- 2", "1+ 1·2"]),
            ("1\n", "", Mode::Lines, &["1- 1"]),
            ("1\n", "1\r\n", Mode::Exact, &["1- 1", r"1+ 1\r"]),
            ("1\n", "1", Mode::Exact, &["1- 1", "1+ 1 (no newline)"]),
        ] {
            assert_eq!(diff(answer, output, mode), expected);
        }
    }

    #[test]
    fn the_diff_is_short_for_any_texts() {
        let long = "가".repeat(40);
        let pieces = ["\n", "\n", " ", "\r", "a", "b", "\x0b", &long];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let [shared, a, b] = [(); 3].map(|()| {
                (0..random.usize(..25))
                    .map(|_| pieces[random.usize(..8)])
                    .collect::<String>()
            });
            let mode = random
                .choice([Mode::Lines, Mode::Tokens, Mode::Exact])
                .unwrap();
            let rows = diff(&(shared.clone() + &a), &(shared + &b), mode);
            assert!(
                rows.len() <= 16 && rows.iter().all(|row| row.chars().count() < 110),
                "{rows:?}"
            );
        }
    }
}

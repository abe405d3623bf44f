//! Numbers as statements write them: `100,000`, `1e9`, `1억 5000만`, `백만`, "2 million", "three".
//!
//! A number that is only partly understood is [`unreadable`]. Taking its first part would give a bound that is
//! too small, and a hunt that says it has reached the bounds when it has not.

use harness_spec::syntax::{Expr, Operator};

use super::phrase::{ends_with_any, starts_with_any};
use super::tokens::{TokenKind, is_hangul, run};

const GROUP_SEPARATORS: [&str; 10] = [
    ",", "'", "’", "_", " ", "  ", "   ", "\u{a0}", "\u{2009}", "\u{202f}",
];
const MOST_DIGITS: usize = 24;
const KOREAN_DIGITS: &str = "영일이삼사오육칠팔구";
const KOREAN_UNITS: [(char, i128); 7] = [
    ('십', 10),
    ('백', 100),
    ('천', 1000),
    ('만', 10_000),
    ('억', 100_000_000),
    ('조', 1_000_000_000_000),
    ('경', 10_000_000_000_000_000),
];
const ENGLISH_UNITS: [(&str, i128); 5] = [
    (" hundred", 100),
    (" thousand", 1000),
    (" million", 1_000_000),
    (" billion", 1_000_000_000),
    (" trillion", 1_000_000_000_000),
];
/// Words that only start like a unit, as in `3만큼` and `3조각`.
const NO_UNITS: &str = "만큼|만으|만족|만들|조각|조건|경기|경우|경로";
/// What follows a number in Korean letters, and so tells it from a word such as `천사`.
const AFTER_KOREAN: &str = "보다|이하|이상|이내|이다|입니다|미만|까지|을|를|개|명";

/// It is no constant, and no description takes it as a bound.
pub fn unreadable() -> Expr {
    Expr::unknown().with(Operator::Mul, Expr::unknown())
}

fn digits(text: &str) -> usize {
    run(text, |letter| letter.is_ascii_digit())
}

fn unit(letter: char) -> Option<i128> {
    let found = KOREAN_UNITS.iter().find(|(name, _)| *name == letter);
    found.map(|(_, value)| *value)
}

/// Digits with their separators and their decimal point.
struct Figure {
    /// Nothing if there are too many.
    digits: Option<i128>,
    decimals: u32,
    length: usize,
}

fn figure(text: &str) -> Figure {
    let mut length = digits(text);
    let may_be_grouped = (1..=3).contains(&length) && !text.starts_with('0');
    while let Some(separator) = GROUP_SEPARATORS.iter().find(|separator| {
        let group = text[length..].strip_prefix(**separator);
        may_be_grouped && group.is_some_and(|group| digits(group) == 3)
    }) {
        length += separator.len() + 3;
    }
    let decimals = text[length..].strip_prefix('.').map_or(0, digits);
    if decimals > 0 {
        length += 1 + decimals;
    }
    let written = text[..length].replace(|letter: char| !letter.is_ascii_digit(), "");
    let fits = written.len() <= MOST_DIGITS && decimals <= 18;
    Figure {
        digits: written.parse().ok().filter(|_| fits),
        decimals: decimals as u32,
        length,
    }
}

/// The number that starts the text, and its length.
pub fn in_digits(before: &str, text: &str) -> (Expr, usize) {
    let Figure {
        digits: value,
        decimals,
        length,
    } = figure(text);
    let (written, after) = text.split_at(length);
    let is_in_brackets = before.trim_end_matches('-').ends_with('[');
    // `[1,100]` is a range.
    if is_in_brackets
        && after.starts_with(']')
        && let Some((first, _)) = written.split_once(',')
    {
        return in_digits("", first);
    }
    // The groups of `1,0000` and `10,00` have lost or gained a digit.
    if let Some(group) = after
        .strip_prefix([',', '\'', ' '])
        .filter(|_| !is_in_brackets && value != Some(0))
        && (digits(group) > 1 && group.starts_with('0')
            || digits(group) > 3 && after.starts_with(','))
    {
        return (
            unreadable(),
            length
                + run(after, |letter| {
                    letter.is_ascii_digit() || ",' ".contains(letter)
                }),
        );
    }

    let is_spaced_unit = after.strip_prefix(' ').is_some_and(|word| {
        matches!(in_korean(word), Some((TokenKind::Number(_), _)))
            && word.starts_with(|next| unit(next).is_some())
    });
    if (is_spaced_unit || after.starts_with(|next| unit(next).is_some()))
        && !starts_with_any(after, NO_UNITS)
        && value != Some(0)
    {
        let (value, length) = with_korean_units(text);
        return (value.map_or_else(unreadable, Expr::integer), length);
    }
    let (factor, extra) = multiplier(after);
    let Some(mut value) = value
        .zip(factor)
        .and_then(|(value, factor)| value.checked_mul(factor))
    else {
        return (unreadable(), length + extra);
    };
    let mut decimals = decimals;
    while extra > 0 && decimals > 0 && value % 10 == 0 {
        (value, decimals) = (value / 10, decimals - 1);
    }
    let number = Expr::real(value, decimals);
    match korean_exponent(&after[extra..]) {
        Some((exponent, more)) => (number.with(Operator::Pow, exponent), length + extra + more),
        None => (number, length + extra),
    }
}

/// The factor in the `e5` or the " million" that starts the text, and its length.
fn multiplier(text: &str) -> (Option<i128>, usize) {
    if let Some(signed) = text.strip_prefix(['e', 'E']) {
        let power = signed.trim_start_matches(['+', '-']);
        let sign = text.len() - power.len();
        if digits(power) > 0 {
            let exponent = text[1..sign + digits(power)].parse().ok();
            return (
                exponent.and_then(|exponent| 10_i128.checked_pow(exponent)),
                sign + digits(power),
            );
        }
    }
    let (mut factor, mut length) = (Some(1_i128), 0);
    while let Some((word, unit)) = ENGLISH_UNITS
        .iter()
        .find(|(word, _)| text[length..].starts_with(word))
    {
        factor = factor.and_then(|factor| factor.checked_mul(*unit));
        length += word.len();
    }
    (factor, length)
}

/// The 9 of `10의 9승`, and the length of those words.
fn korean_exponent(text: &str) -> Option<(Expr, usize)> {
    let power = text.strip_prefix('의')?.trim_start_matches(' ');
    let after = power[digits(power)..].trim_start_matches(' ');
    let rest = after.strip_prefix('승').or(after.strip_prefix("제곱"))?;
    let exponent = power[..digits(power)]
        .parse()
        .map_or_else(|_| unreadable(), Expr::integer);
    Some((exponent, text.len() - rest.len()))
}

/// `5천만`, `이십만`, `1.5억` or `1억 5,000만`, and its length.
fn with_korean_units(text: &str) -> (Option<i128>, usize) {
    // Reals, for the sake of `1.5억`. Such a number has few digits that matter, so they are exact.
    let (mut total, mut group, mut digit) = (0.0, 0.0, 0.0_f64);
    let (mut at, mut end) = (0, 0);
    while let Some(letter) = text[at..].chars().next() {
        let mut length = letter.len_utf8();
        let after = &text[at + length..];
        let is_before_unit = after.starts_with(|next| unit(next).is_some());
        let named_digit = KOREAN_DIGITS.chars().position(|name| name == letter);
        if starts_with_any(&text[at..], NO_UNITS) {
            break;
        }
        if let Some(unit) = unit(letter) {
            if unit >= 10_000 {
                let count: f64 = group + digit;
                total += if count == 0.0 { 1.0 } else { count } * unit as f64;
                group = 0.0;
            } else {
                group += if digit == 0.0 { 1.0 } else { digit } * unit as f64;
            }
            digit = 0.0;
        } else if letter.is_ascii_digit() {
            let figure = figure(&text[at..]);
            digit = figure.digits.map_or(f64::INFINITY, |digits| digits as f64)
                / 10_f64.powi(figure.decimals as i32);
            length = figure.length;
        } else if let Some(value) = named_digit.filter(|_| {
            is_before_unit || letter != '이' && starts_with_any(after.trim_start(), AFTER_KOREAN)
        }) {
            digit = value as f64;
        } else if letter == ' ' && at == end && (digit == 0.0 || is_before_unit) {
            at += 1;
            continue;
        } else {
            break;
        }
        at += length;
        end = at;
    }
    let value = (total + group + digit).round();
    ((value < 1e19).then_some(value as i128), end)
}

/// The power that `109` or `231` was before its superscript was lost.
pub fn lost_power(written: &str) -> Option<Expr> {
    let (base, exponent) = match written.parse().ok()? {
        number @ 103..=109 => (10, number - 100),
        number @ 1010..=1018 => (10, number - 1000),
        number @ (231 | 232 | 263) => (2, number - 200),
        _ => return None,
    };
    Some(Expr::integer(base).with(Operator::Pow, Expr::integer(exponent)))
}

/// The number that starts a text in Korean letters, and its length.
pub fn in_korean(text: &str) -> Option<(TokenKind, usize)> {
    let word = &text[..run(text, is_hangul)];
    let counting = [
        "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열",
    ];
    for (name, value) in counting.into_iter().zip(1..) {
        let after = word.strip_prefix(name);
        if after
            .is_some_and(|after| after.is_empty() && value < 10 || after.starts_with(['개', '줄']))
        {
            return Some((TokenKind::Spelled(value), name.len()));
        }
    }
    let (value, length) = with_korean_units(text);
    let (numeral, after) = text.split_at(length);
    let units = numeral.chars().filter_map(unit).count();
    let stands_alone = !after.starts_with(is_hangul) && units > 1;
    let is_number =
        stands_alone || units > 0 && starts_with_any(after.trim_start_matches(' '), AFTER_KOREAN);
    let number = value.map_or_else(unreadable, Expr::integer);
    (is_number && !numeral.ends_with(['조', '경'])).then_some((TokenKind::Number(number), length))
}

/// "one million", and its length. "Five hundred twenty" is unreadable.
pub fn with_english_units(word: &str, after: &str) -> Option<(Expr, usize)> {
    let count = in_english(word).or((word == "a").then_some(1))?;
    let (factor, length) = multiplier(after);
    let next = after[length..]
        .trim_start_matches(" and")
        .split([' ', '-', '.'])
        .nth(1)
        .unwrap_or_default();
    let goes_on = in_english(next).is_some() || ends_with_any(next, "ty|teen|eleven|twelve");
    let value = factor
        .and_then(|factor| factor.checked_mul(count))
        .filter(|_| !goes_on);
    (length > 0).then(|| {
        (
            value.map_or_else(unreadable, Expr::integer),
            word.len() + length,
        )
    })
}

pub fn in_english(word: &str) -> Option<i128> {
    let names = "zero one two three four five six seven eight nine ten";
    let found = names.split(' ').position(|name| name == word)?;
    Some(found as i128)
}

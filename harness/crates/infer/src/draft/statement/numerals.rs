//! Numbers as statements write them: `100,000`, `1\,000`, `1e9`, `10억`, `백만`, `three`.

use harness_spec::syntax::{Expr, Operator};

use super::tokens::{Kind, run};

const GROUP_SEPARATORS: [&str; 11] = [
    ",", "{,}", "\\,", "\\, ", " \\, ", "\\ ", "\\;", " ", "\u{a0}", "\u{2009}", "\u{202f}",
];
const KOREAN_DIGITS: &str = "영일이삼사오육칠팔구";
const KOREAN_UNITS: [(char, i128); 6] = [
    ('십', 10),
    ('백', 100),
    ('천', 1000),
    ('만', 10_000),
    ('억', 100_000_000),
    ('조', 1_000_000_000_000),
];

fn digits(text: &str) -> usize {
    run(text, |letter| letter.is_ascii_digit())
}

fn unit(letter: char) -> Option<i128> {
    let found = KOREAN_UNITS.iter().find(|(name, _)| *name == letter);
    found.map(|(_, value)| *value)
}

/// The number that starts the text, unless it is too long to hold, and its length.
pub fn in_digits(text: &str) -> (Option<Expr>, usize) {
    let mut length = digits(text);
    let mut written = text[..length].to_owned();
    let may_be_grouped = length <= 3 && !text.starts_with('0');
    while let Some(separator) = GROUP_SEPARATORS.iter().find(|separator| {
        let group = text[length..].strip_prefix(**separator);
        may_be_grouped && group.is_some_and(|group| digits(group) == 3)
    }) {
        length += separator.len() + 3;
        written += &text[length - 3..length];
    }
    let mut decimals = text[length..].strip_prefix('.').map_or(0, digits);
    if decimals > 0 {
        written += &text[length + 1..=length + decimals];
        length += 1 + decimals;
    }
    let Some(mut value) = written
        .parse::<i128>()
        .ok()
        .filter(|_| written.len() <= 24 && decimals <= 18)
    else {
        return (None, length);
    };
    if let Some((factor, extra)) = multiplier(&text[length..]).filter(|_| value > 0) {
        value = value.saturating_mul(factor);
        length += extra;
        while decimals > 0 && value % 10 == 0 {
            value /= 10;
            decimals -= 1;
        }
    }
    (Some(Expr::real(value, decimals as u32)), length)
}

/// What multiplies the digits before it, and its length.
fn multiplier(text: &str) -> Option<(i128, usize)> {
    if let Some(power) = text.strip_prefix(['e', 'E']) {
        let exponent = power[..digits(power)]
            .parse()
            .ok()
            .filter(|&power| power <= 18)?;
        return Some((10_i128.pow(exponent), 1 + digits(power)));
    }
    for (word, factor) in [
        (" thousand", 1000),
        (" million", 1_000_000),
        (" billion", 1_000_000_000),
    ] {
        if text.starts_with(word) {
            return Some((factor, word.len()));
        }
    }
    let length = run(text, |letter| unit(letter).is_some());
    // In `3만큼` and `1만으로`, it is a particle.
    let is_particle = text[length..].starts_with(['큼', '으', '각', '건']);
    let factor = text[..length].chars().take(3).filter_map(unit).product();
    (length > 0 && !is_particle).then_some((factor, length))
}

/// The power that `109` or `231 - 1` was before its superscript was lost.
pub fn lost_power(written: &str, after: &str) -> Option<Expr> {
    let (base, exponent) = match written {
        "104" | "105" | "106" | "107" | "108" | "109" | "1010" | "1012" | "1015" | "1018" => {
            (10, &written[2..])
        }
        "231" | "232" | "263" if after.trim_start().starts_with(['-', '−']) => (2, &written[1..]),
        _ => return None,
    };
    Some(Expr::integer(base).with(Operator::Pow, Expr::integer(exponent.parse().ok()?)))
}

/// The number that starts a Korean word, and its length.
pub fn in_korean(word: &str) -> Option<(Kind, usize)> {
    let counting = [
        "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열",
    ];
    for (name, value) in counting.into_iter().zip(1..) {
        let after = word.strip_prefix(name);
        if after
            .is_some_and(|after| after.is_empty() && value < 10 || after.starts_with(['개', '줄']))
        {
            return Some((Kind::Spelled(value), name.len()));
        }
    }
    let numeral = &word[..run(word, |letter| {
        KOREAN_DIGITS.contains(letter) || unit(letter).is_some()
    })];
    let numeral = numeral.trim_end_matches(|letter| unit(letter).is_none());
    let after = &word[numeral.len()..];
    let endings = ["보다", "이하", "이상", "이다", "미만", "까지", "을", "개"];
    let stands_alone = after.is_empty() && numeral.chars().filter_map(unit).count() > 1;
    let is_number = stands_alone || endings.iter().any(|ending| after.starts_with(ending));
    if !is_number || !(1..=18).contains(&numeral.len()) || numeral.ends_with('조') {
        return None;
    }
    let (mut total, mut group, mut digit) = (0, 0, 0);
    for letter in numeral.chars() {
        match unit(letter) {
            Some(large @ 10_000..) => {
                total += (group + digit).max(1) * large;
                (group, digit) = (0, 0);
            }
            Some(small) => {
                group += digit.max(1) * small;
                digit = 0;
            }
            None => digit = KOREAN_DIGITS.chars().position(|name| name == letter)? as i128,
        }
    }
    Some((Kind::Number(Expr::integer(total + group)), numeral.len()))
}

pub fn in_english(word: &str) -> Option<i128> {
    let names = "zero one two three four five six seven eight nine ten";
    let found = names.split(' ').position(|name| name == word)?;
    Some(found as i128)
}

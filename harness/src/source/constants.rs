//! The numbers and the words that a source spells out, in any language that is written like C.

use harness_text::lexer;

/// Small inputs have the numbers below this anyway.
const LEAST_NUMBER: i64 = 8;
const LONGEST_WORD: usize = 32;
/// Of each kind. A table in a source may hold thousands.
const MOST: usize = 40;
const MOST_OPERATORS: usize = 3;

#[derive(Debug, Default, PartialEq)]
pub struct Constants {
    pub numbers: Vec<i64>,
    pub words: Vec<String>,
}

impl Constants {
    /// Adds those of a source, in their order. `10**9 + 7` gives its parts, and what they come to.
    pub fn add_those_of(&mut self, source: &[u8]) {
        let tokens = lexer::tokens(source)
            .into_iter()
            .map(|range| str::from_utf8(&source[range]).unwrap_or_default());
        let tokens = Vec::from_iter(tokens);
        for (at, token) in tokens.iter().enumerate() {
            let word = token
                .strip_prefix(['"', '\''])
                .and_then(|it| it.strip_suffix(['"', '\'']));
            if let Some(word) = word.filter(|it| {
                (2..=LONGEST_WORD).contains(&it.len()) && !it.contains([' ', '\\', '%', '{'])
            }) && self.words.len() < MOST
                && !self.words.iter().any(|known| known == word)
            {
                self.words.push(word.to_owned());
            }
            let (mut value, mut rest) = (number(token), &tokens[at + 1..]);
            for _ in 0..=MOST_OPERATORS {
                let Some(left) = value else { break };
                if left >= LEAST_NUMBER
                    && self.numbers.len() < MOST
                    && !self.numbers.contains(&left)
                {
                    self.numbers.push(left);
                }
                (value, rest) =
                    combined(left, rest).map_or((None, rest), |(value, rest)| (Some(value), rest));
            }
        }
    }
}

/// The result of the next operator, if a number follows it, and the tokens after that.
fn combined<'a>(left: i64, tokens: &'a [&'a str]) -> Option<(i64, &'a [&'a str])> {
    let power = |exponent| u32::try_from(number(exponent)?).ok();
    match tokens {
        ["*", "*", right, rest @ ..] => Some((left.checked_pow(power(right)?)?, rest)),
        ["<", "<", right, rest @ ..] => {
            Some((left.checked_mul(2_i64.checked_pow(power(right)?)?)?, rest))
        }
        ["*", right, rest @ ..] => Some((left.checked_mul(number(right)?)?, rest)),
        ["+", right, rest @ ..] | [")", "+", right, rest @ ..] => {
            Some((left.checked_add(number(right)?)?, rest))
        }
        ["-", right, rest @ ..] | [")", "-", right, rest @ ..] => {
            Some((left.checked_sub(number(right)?)?, rest))
        }
        _ => None,
    }
}

/// `1_000`, `1'000LL`, `7i64`, `0x3f3f3f3f` or `1e9`.
fn number(token: &str) -> Option<i64> {
    let plain = token.replace(['_', '\''], "").to_lowercase();
    let digits = plain.split(['l', 'u', 'i']).next()?;
    match (digits.strip_prefix("0x"), digits.split_once('e')) {
        (Some(hexadecimal), _) => i64::from_str_radix(hexadecimal, 16).ok(),
        (None, Some((factor, exponent))) => 10_i64
            .checked_pow(exponent.parse().ok()?)?
            .checked_mul(factor.parse().ok()?),
        (None, None) => digits.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_read_as_each_language_writes_them() {
        for (source, numbers, words) in [
            (
                "int a[1'005], inf = 0x3f3f3f3f; // 77",
                &[1005, 0x3f3f_3f3f][..],
                &[][..],
            ),
            (
                "const ll MOD = 1e9 + 7, BIG = 1LL << 40;",
                &[1_000_000_000, 1_000_000_007, 1 << 40, 40],
                &[],
            ),
            (
                "m = 10**9 - 1 if s == 'push' else 3",
                &[10, 1_000_000_000, 999_999_999, 9, 8],
                &["push"],
            ),
            (
                "let x = 20_170_805u64; println!(\"{x}\"); e9 + 1e99",
                &[20_170_805],
                &[],
            ),
        ] {
            let mut constants = Constants::default();
            constants.add_those_of(source.as_bytes());
            assert_eq!(constants.numbers, numbers, "{source}");
            assert_eq!(constants.words, words, "{source}");
        }
    }
}

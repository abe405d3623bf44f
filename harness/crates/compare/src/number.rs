//! Tokens as numbers under a tolerance.

use harness_text::Checksum;

use super::cursor::is_blank;

/// Keeps a value that is exactly on the bound in decimal from failing in binary.
const SLACK: f64 = 1e-15;

/// A number passes within either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum ToleranceError {
    NoNumber(String),
    /// Negative, infinite or NaN.
    OutOfRange,
    NoBound,
    /// A relative bound of 1 or more.
    AcceptsAnything(f64),
}

impl Tolerance {
    /// Refuses bounds that are surely a slip, such as `1e6` for `1e-6`.
    pub fn new(absolute: Option<f64>, relative: Option<f64>) -> Result<Self, ToleranceError> {
        for bound in [absolute, relative].into_iter().flatten() {
            if !bound.is_finite() || bound < 0.0 {
                return Err(ToleranceError::OutOfRange);
            }
        }
        match (absolute, relative) {
            (None, None) => Err(ToleranceError::NoBound),
            (_, Some(bound @ 1.0..)) => Err(ToleranceError::AcceptsAnything(bound)),
            _ => Ok(Self { absolute, relative }),
        }
    }

    /// The largest error that passes for this answer.
    pub fn bound(self, expected: f64) -> f64 {
        self.absolute
            .unwrap_or(0.0)
            .max(self.relative.unwrap_or(0.0) * expected.abs())
    }

    #[inline]
    fn admits(self, expected: f64, found: f64) -> bool {
        let error = (expected - found).abs();
        self.absolute.is_some_and(|bound| error <= bound + SLACK)
            || self
                .relative
                .is_some_and(|bound| error <= (bound + SLACK) * expected.abs())
    }
}

/// Whether both tokens are numbers, and close enough.
#[inline]
pub fn agree(expected: &[u8], found: &[u8], tolerance: Tolerance, exact_integers: bool) -> bool {
    let close = |a: Decimal, b: Decimal| {
        !(exact_integers && a.whole && b.whole) && tolerance.admits(a.value, b.value)
    };
    decimal(expected)
        .zip(decimal(found))
        .is_some_and(|(a, b)| close(a, b))
        || integer(expected).is_some_and(|value| integer(found) == Some(value))
}

/// How many bytes of each text are plain decimals that agree, each after the same single blank. Millions
/// of these are what makes an output under a tolerance long, so they get a loop of their own.
pub fn close_run(answer: &[u8], output: &[u8], tolerance: Tolerance) -> (usize, usize) {
    let mut at = (0, 0);
    while let (Some(a), Some(b)) = (answer[at.0..].first_chunk(), output[at.1..].first_chunk())
        && a[0] == b[0]
        && is_blank(a[0])
        && let (Some(expected), Some(found)) = (plain_decimal(a), plain_decimal(b))
        && tolerance.admits(expected.0, found.0)
    {
        at = (at.0 + expected.1, at.1 + found.1);
    }
    at
}

/// The value and the end of a number like `-12.5` that starts at index 1, if one division gives it exactly.
#[inline(always)]
fn plain_decimal(bytes: &[u8; 48]) -> Option<(f64, usize)> {
    const POWERS: [u64; 17] = {
        let (mut powers, mut at) = ([1; 17], 1);
        while at < 17 {
            powers[at] = powers[at - 1] * 10;
            at += 1;
        }
        powers
    };
    let digits = |start: usize| {
        let (value, count) = leading_digits(*bytes[start..].first_chunk()?);
        if count < 8 {
            return Some((value, count));
        }
        let (rest, more) = leading_digits(*bytes[start + 8..].first_chunk()?);
        Some((value * POWERS[more] + rest, 8 + more))
    };
    let negative = bytes[1] == b'-';
    let start = 1 + usize::from(negative);
    let (whole, length) = digits(start)?;
    let (fraction, decimals) = digits(start + length + 1)?;
    let end = start + length + 1 + decimals;
    if bytes[start + length] != b'.'
        || !is_blank(bytes[end])
        || !(1..=19).contains(&(length + decimals))
    {
        return None;
    }
    let scaled = whole * POWERS[decimals] + fraction;
    let value = scaled as i64 as f64 / POWERS[decimals] as i64 as f64;
    (scaled < 1 << 53).then_some((
        f64::from_bits(value.to_bits() | u64::from(negative) << 63),
        end,
    ))
}

/// The value of the digits that eight bytes start with, and their count.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> (u64, usize) {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(bytes) ^ (EACH * 0x30);
    let count = ((word | word.wrapping_add(EACH * 0x76)) & (EACH * 0x80)).trailing_zeros() / 8;
    // With the rest shifted out, neighbours are joined: digits to pairs, pairs to fours, and those to eight.
    let ones = word.unbounded_shl(64 - 8 * count);
    let pairs = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours & 0xffff) * 10_000 + (fours >> 32), count as usize)
}

#[derive(Clone, Copy)]
pub struct Decimal {
    pub value: f64,
    /// Written with digits alone.
    pub whole: bool,
}

#[inline]
fn unsigned(token: &[u8]) -> (bool, &[u8]) {
    match token {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, token),
    }
}

/// The sign and the significant digits.
fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let (negative, digits) = unsigned(token);
    let significant = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then_some((negative && !significant.is_empty(), significant))
}

/// `nan`, `inf` and what is too large for a double are not numbers.
#[inline]
pub fn decimal(token: &[u8]) -> Option<Decimal> {
    let value = str::from_utf8(token)
        .ok()?
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())?;
    Some(Decimal {
        value,
        whole: unsigned(token).1.iter().all(u8::is_ascii_digit),
    })
}

/// A number of any length in bounded memory: its first digits, its size, and a hash of all its digits.
#[derive(Default)]
pub struct Condensed {
    part: Part,
    negative: bool,
    has_digits: bool,
    leading: String,
    /// The value is 0.`leading` times ten to this power and to the written exponent.
    scale: i64,
    exponent: String,
    digits: Checksum,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Start,
    Whole,
    Fraction,
    Exponent,
    Text,
}

impl Condensed {
    const KEPT: usize = 40;

    pub fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.part = match (self.part, byte) {
                (Part::Start, b'+' | b'-') => {
                    self.negative = byte == b'-';
                    Part::Whole
                }
                (Part::Start | Part::Whole, b'0'..=b'9') => self.digit(byte, Part::Whole),
                (Part::Fraction, b'0'..=b'9') => self.digit(byte, Part::Fraction),
                (Part::Start | Part::Whole, b'.') => Part::Fraction,
                (Part::Whole | Part::Fraction, b'e' | b'E') => Part::Exponent,
                (Part::Exponent, b'0') if self.exponent.trim_start_matches(['+', '-']) == "0" => {
                    Part::Exponent
                }
                (Part::Exponent, _) if self.exponent.len() < Self::KEPT => {
                    self.exponent.push(byte.into());
                    Part::Exponent
                }
                (Part::Exponent, b'0'..=b'9') => Part::Exponent,
                _ => Part::Text,
            };
        }
    }

    fn digit(&mut self, digit: u8, part: Part) -> Part {
        self.has_digits = true;
        if digit == b'0' && self.leading.is_empty() {
            self.scale -= i64::from(part == Part::Fraction);
        } else {
            self.scale += i64::from(part == Part::Whole);
            self.digits.write(&[digit]);
            if self.leading.len() < Self::KEPT {
                self.leading.push(digit.into());
            }
        }
        part
    }

    fn value(&self) -> Option<f64> {
        let exponent = match self.part {
            Part::Whole | Part::Fraction => 0,
            Part::Exponent => {
                integer(self.exponent.as_bytes()).and(self.exponent.parse::<f64>().ok())? as i64
            }
            Part::Start | Part::Text => return None,
        };
        let sign = if self.negative { "-" } else { "" };
        let short = format!(
            "{sign}0.{}e{}",
            self.leading,
            self.scale.saturating_add(exponent)
        );
        decimal(short.as_bytes())
            .filter(|_| self.has_digits)
            .map(|number| number.value)
    }

    fn integer(&self) -> Option<(bool, u128)> {
        (self.part == Part::Whole && self.has_digits).then(|| {
            (
                self.negative && !self.leading.is_empty(),
                self.digits.finish(),
            )
        })
    }

    pub fn agree(
        expected: &Self,
        found: &Self,
        tolerance: Tolerance,
        exact_integers: bool,
    ) -> bool {
        match (expected.integer(), found.integer()) {
            (Some(a), Some(b)) if a == b || exact_integers => a == b,
            _ => expected
                .value()
                .zip(found.value())
                .is_some_and(|(a, b)| tolerance.admits(a, b)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_gives_the_standard_value_or_none() {
        let (mut random, mut read) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..200_000 {
            let mut digits = || {
                (0..random.usize(..20))
                    .map(|_| random.digit(10))
                    .collect::<String>()
            };
            let mut bytes = format!(" -{}.{}{:48}", digits(), digits(), "").into_bytes();
            bytes.remove(random.usize(1..3));
            if random.bool() {
                bytes[random.usize(1..30)] = random.u8(..);
            }
            if let Some((value, end)) = plain_decimal(bytes.first_chunk().unwrap()) {
                let standard = decimal(&bytes[1..end])
                    .filter(|number| !number.whole)
                    .map(|number| number.value);
                assert!(
                    standard == Some(value) && is_blank(bytes[end]),
                    "{}",
                    bytes.escape_ascii()
                );
                read += 1;
            }
        }
        assert!(read > 20_000);
    }
}

//! Turns values into the text of an input.

use super::big::Big;
use super::model::{Kind, Var, Words};

/// Writes a field, after the blank that it needs.
#[inline(always)]
pub fn field(out: &mut Vec<u8>, var: &Var, number: i64) {
    if !matches!(var.kind, Kind::Count) {
        gap(out, var);
        value(out, &var.kind, number);
    }
}

pub fn big(out: &mut Vec<u8>, var: &Var, number: &Big) {
    gap(out, var);
    number.write(out);
}

#[inline]
pub fn gap(out: &mut Vec<u8>, var: &Var) {
    if !var.glued.before && !matches!(out.last(), None | Some(b'\n')) {
        out.push(b' ');
    }
}

/// Writes values of an array, or of a string after its blank.
pub fn run(out: &mut Vec<u8>, var: &Var, letters: bool, numbers: &[i64]) {
    match &var.kind {
        Kind::Words(Words {
            bytes: Some(bytes), ..
        }) if letters => {
            out.extend(
                numbers
                    .iter()
                    .map(|&number| bytes.get(number as usize).copied().unwrap_or(0)),
            );
        }
        kind => {
            for &number in numbers {
                if !letters {
                    gap(out, var);
                }
                value(out, kind, number);
            }
        }
    }
}

#[inline(always)]
pub fn value(out: &mut Vec<u8>, kind: &Kind, number: i64) {
    match *kind {
        Kind::Number {
            decimals: 0,
            width: 0,
        } if (0..100_000_000).contains(&number) => short(out, number as u64),
        Kind::Words(ref words) => match words.list.get(number as usize).map(String::as_bytes) {
            Some(&[byte]) => out.push(byte),
            word => out.extend_from_slice(word.unwrap_or_default()),
        },
        Kind::Number { decimals, width } => decimal(out, number, decimals as usize, width),
        Kind::Derived { decimals } => decimal(out, number, decimals as usize, 0),
        Kind::Big(_) | Kind::Count => decimal(out, number, 0, 0),
    }
}

/// Up to eight digits, all worked out at once: each step splits every part of a word in two.
#[inline(always)]
fn short(out: &mut Vec<u8>, number: u64) {
    if number < 10 {
        return out.push(b'0' + number as u8);
    }
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | ((twos - 10 * tens) << 8);
    let zeros = 7 - (number as u32).ilog10() as usize;
    let end = out.len() + 8 - zeros;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

fn decimal(out: &mut Vec<u8>, number: i64, decimals: usize, width: usize) {
    if number < 0 {
        out.push(b'-');
    }
    let mut rest = number.unsigned_abs();
    // The parser allows at most 18 decimals and a width of 18.
    let mut digits = [b'0'; 40];
    let mut start = digits.len();
    while rest > 0 {
        start -= 2;
        let pair = (rest % 100) as u8;
        (digits[start], digits[start + 1]) = (b'0' + pair / 10, b'0' + pair % 10);
        rest /= 100;
    }
    start += usize::from(digits.get(start) == Some(&b'0'));
    let point = digits.len() - decimals;
    out.extend_from_slice(&digits[start.min(point - width.max(1))..point]);
    if decimals > 0 {
        out.push(b'.');
        out.extend_from_slice(&digits[point..]);
    }
}

/// A space at either end of the string that starts at `start` could not be read back, so the first
/// letter takes its place.
pub fn fill_outer_spaces(out: &mut Vec<u8>, start: usize, letters: &Words) {
    for at in [out.len().saturating_sub(1), start] {
        if at >= start && out.get(at) == Some(&b' ') {
            out.splice(at..=at, letters.list[0].bytes());
        }
    }
}

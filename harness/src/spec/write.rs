//! Turns values into the text of an input.

use super::big::Big;
use super::model::{Kind, Var, Words};

/// Writes a field, after the blank that it needs.
#[inline]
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
    if !var.glued.0 && !matches!(out.last(), None | Some(b'\n')) {
        out.push(b' ');
    }
}

#[inline]
pub fn value(out: &mut Vec<u8>, kind: &Kind, number: i64) {
    match *kind {
        Kind::Words(ref words) => match words.list.get(number as usize).map(String::as_bytes) {
            Some(&[byte]) => out.push(byte),
            word => out.extend_from_slice(word.unwrap_or_default()),
        },
        Kind::Number { decimals, width } => decimal(out, number, decimals as usize, width),
        Kind::Derived { decimals } => decimal(out, number, decimals as usize, 0),
        Kind::Big(_) | Kind::Count => decimal(out, number, 0, 0),
    }
}

#[inline]
fn decimal(out: &mut Vec<u8>, number: i64, decimals: usize, width: usize) {
    if number < 0 {
        out.push(b'-');
    }
    let mut rest = number.unsigned_abs();
    if rest < 10 && decimals + width == 0 {
        return out.push(b'0' + rest as u8);
    }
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

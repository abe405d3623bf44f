//! Recognises single tokens. Each function looks at the start of `text` and returns a length.

use crate::model::{Layout, Repeat, Words};

#[inline]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

#[inline]
pub fn is_text(byte: &u8) -> bool {
    *byte > b' ' || !is_blank(*byte) && *byte != b'\n'
}

#[inline]
pub fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(|&byte| is_blank(byte)) {
        at += 1;
    }
    at
}

#[inline]
pub fn token_end(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(is_text) {
        at += 1;
    }
    at
}

/// The end of the line without its last blanks, though those up to `fewest` bytes are kept.
pub fn line_end(text: &[u8], fewest: usize) -> usize {
    let mut end = text
        .iter()
        .position(|&byte| byte == b'\n')
        .unwrap_or(text.len());
    while end > 0 && is_blank(text[end - 1]) && (end > fewest || text[end - 1] != b' ') {
        end -= 1;
    }
    end
}

/// An integer of any length, with no `+`, no leading zero and no `-0`.
pub fn digits(text: &[u8]) -> Option<usize> {
    let sign = usize::from(text.starts_with(b"-"));
    let length = text[sign..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    (length > 0 && (text[sign] != b'0' || sign + length == 1)).then_some(sign + length)
}

/// A number scaled by `decimals`. One too long for 64 bits comes out merely as out of range.
#[inline]
pub fn number(text: &[u8], decimals: u32, width: usize) -> Option<(i128, usize)> {
    if decimals == 0
        && width == 0
        && let Some((value, length)) = short_integer(text)
    {
        return Some((value.into(), length));
    }
    let negative = text.first() == Some(&b'-');
    let mut value = 0u64;
    let mut take = |start: usize, most: usize| {
        let mut at = start;
        while let Some(digit) = text
            .get(at)
            .filter(|byte| byte.is_ascii_digit() && at - start < most)
        {
            value = value
                .saturating_mul(10)
                .saturating_add(u64::from(digit - b'0'));
            at += 1;
        }
        at - start
    };
    let sign = usize::from(negative);
    let whole = take(sign, usize::MAX);
    if whole < width.max(1) || whole > width.max(1) && text[sign] == b'0' {
        return None;
    }
    let mut length = sign + whole;
    if decimals > 0 {
        let given = if text.get(length) == Some(&b'.') {
            take(length + 1, decimals as usize)
        } else {
            0
        };
        length += if given > 0 { given + 1 } else { 0 };
        value = value.saturating_mul(10u64.pow(decimals - given as u32));
    }
    let value = i128::from(value);
    (!negative || value != 0 || decimals > 0)
        .then_some((if negative { -value } else { value }, length))
}

/// The common case of `number`: an integer of up to 18 digits, before a space or a line break.
#[inline(always)]
pub fn short_integer(text: &[u8]) -> Option<(i64, usize)> {
    if let [digit @ b'0'..=b'9', b' ' | b'\n', ..] = *text {
        return Some(((digit - b'0').into(), 1));
    }
    if let Some(&word @ [b'1'..=b'9', ..]) = text.first_chunk::<8>() {
        // Up to seven digits are read at once: each step joins neighbouring parts of a word.
        let digits = u64::from_le_bytes(word) ^ 0x3030_3030_3030_3030;
        let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
        let length = others.trailing_zeros() as usize / 8;
        if length < 8 {
            let twos = (digits << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8;
            let fours = (twos & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
            let value = (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32;
            return matches!(text[length], b' ' | b'\n').then_some((value as i64, length));
        }
    }
    let sign = usize::from(*text.first()? == b'-');
    let (mut value, mut at) = (0, sign);
    while at < 18
        && let digit @ b'0'..=b'9' = *text.get(at)?
    {
        (value, at) = (value * 10 + i64::from(digit - b'0'), at + 1);
    }
    let whole =
        matches!(text.get(at)?, b' ' | b'\n') && at > sign && (text[sign] != b'0' || at == 1);
    whole.then_some((if sign == 1 { -value } else { value }, at))
}

/// One of `words`: the whole token, or the longest that starts it when more is `glued` on.
#[inline]
pub fn word(text: &[u8], words: &Words, glued: bool) -> Option<(i128, usize)> {
    let length = match glued {
        true => words
            .list
            .iter()
            .filter(|word| text.starts_with(word.as_bytes()))
            .map(String::len)
            .max()?,
        false => token_end(text, 0),
    };
    Some((words.find(&text[..length])?.into(), length))
}

/// Whether `text` starts with what ends this open repeat. A sentinel of no tokens is an empty line.
pub fn at_sentinel(repeat: &Repeat, text: &[u8]) -> bool {
    let Some(sentinel) = &repeat.sentinel else {
        return false;
    };
    let mut at = 0;
    for token in sentinel {
        let start = skip_blanks(text, at);
        at = token_end(text, start);
        if text[start..at] != *token.as_bytes() {
            return false;
        }
    }
    repeat.layout != Layout::Lines || matches!(text.get(skip_blanks(text, at)), None | Some(b'\n'))
}

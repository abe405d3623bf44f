//! Splitting C, C++ or Java into tokens. It works on bytes, so comments may be in any encoding.

use std::ops::Range;

use memchr::memmem;

/// The places of words, literals and single punctuation marks. Comments and whitespace are passed over.
pub fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let rest = &text[at..];
        let through = |from: usize, end: &[u8]| {
            memmem::find(rest.get(from..).unwrap_or_default(), end)
                .map_or(rest.len(), |found| from + found + end.len())
        };
        let (length, is_token) = match rest {
            [b'/', b'/', ..] => (through(2, b"\n"), false),
            [b'/', b'*', ..] => (through(2, b"*/"), false),
            [b'"', b'"', b'"', b'\n' | b'\r' | b' ', ..] => (quoted(rest, b"\"\"\""), true),
            [b'"' | b'\'', ..] => (quoted(rest, &rest[..1]), true),
            [first, ..] if is_word(*first) => {
                // A quote inside a number separates its digits.
                let length = rest
                    .iter()
                    .take_while(|&&byte| is_word(byte) || byte == b'\'' && first.is_ascii_digit())
                    .count();
                match (&rest[..length], rest.get(length)) {
                    (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", Some(b'"')) => {
                        let open = through(length, b"(");
                        let delimiter = rest.get(length + 1..open - 1).unwrap_or_default();
                        (through(open, &[b")", delimiter, b"\""].concat()), true)
                    }
                    _ => (length, true),
                }
            }
            _ => (1, !rest[0].is_ascii_whitespace()),
        };
        if is_token {
            tokens.push(at..at + length);
        }
        at += length;
    }
    tokens
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The length of a literal. An ordinary one that is never closed ends with its line.
fn quoted(text: &[u8], quote: &[u8]) -> usize {
    let mut at = quote.len();
    while at < text.len() && !text[at..].starts_with(quote) {
        if text[at] == b'\n' && quote.len() == 1 {
            return at;
        }
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + quote.len())
}

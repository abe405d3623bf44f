//! Bytes into text.

use encoding_rs::{EUC_KR, UTF_16BE, UTF_16LE};

/// Decodes UTF-8, UTF-16, or else the Korean Windows code page, with LF for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let guess = match bytes {
        [1..0x80, 0, ..] => UTF_16LE,
        [0, 1..0x80, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_err() => EUC_KR,
        _ => encoding_rs::UTF_8,
    };
    // The standard library reads UTF-8 soonest. Elsewhere a byte-order mark overrules the guess.
    let text = match str::from_utf8(bytes) {
        Ok(text) if guess == encoding_rs::UTF_8 => {
            text.strip_prefix('\u{feff}').unwrap_or(text).into()
        }
        _ => guess.decode(bytes).0,
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

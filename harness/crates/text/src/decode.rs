//! Bytes into text, for every kind of file. Which encoding they are in is `chardetng`'s to say.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How far the detector reads past the first byte that is not UTF-8. It takes over a second for a megabyte.
const EVIDENCE: usize = 256;

/// The encoding of a file, or of the start of one.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    let valid = match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_some() => error.valid_up_to(),
        _ => return UTF_8,
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(valid + EVIDENCE)], false);
    detector.guess(Some(b"kr"), Utf8Detection::Deny)
}

/// A file that the harness itself reads, with LF for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let text = match encoding_of(bytes) {
        // `encoding_rs` is not optimised, and this is nearly every file.
        encoding if encoding == UTF_8 => String::from_utf8_lossy(bytes),
        encoding => encoding.decode(bytes).0,
    };
    let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding of a case or a source that starts so, if it is one that editors here save text in. Any other bytes
/// may be just what the judge has, and must reach a program as they are.
pub(crate) fn editors_encoding(start: &[u8], is_whole: bool) -> Option<&'static Encoding> {
    let encoding = encoding_of(start);
    let text = if encoding == UTF_8 {
        Cow::Borrowed(start)
    } else if [EUC_KR, UTF_16LE, UTF_16BE].contains(&encoding) {
        let mut text = String::with_capacity(room_for(start));
        let mut decoder = encoding.new_decoder();
        let (_, _, is_malformed) = decoder.decode_to_string(start, &mut text, is_whole);
        Cow::Owned((!is_malformed).then_some(text)?.into_bytes())
    } else {
        return None;
    };
    memchr::memchr(0, &text).is_none().then_some(encoding)
}

/// The most that these bytes can come to in UTF-8, with what a decoder holds back.
pub(crate) fn room_for(bytes: &[u8]) -> usize {
    bytes.len() * 3 + 16
}

/// The text of a source in CP949 or UTF-16. `None` if its bytes are to stay as they are.
pub fn to_utf8(bytes: &[u8]) -> Option<String> {
    let encoding = editors_encoding(bytes, true).filter(|&it| it != UTF_8)?;
    Some(encoding.decode(bytes).0.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_reads_the_same_however_it_was_saved() {
        for (bytes, text) in [
            (&b"2\xc3\xca\r\n"[..], "2초\n"),
            (b"\xef\xbb\xbf2\xec\xb4\x88\n", "2초\n"),
            (b"\xff\xfe2\0\x08\xcd\r\0", "2초\n"),
            (b"r\xe4ksm\xf6rg\xe5s\n", "räksmörgås\n"),
            (b"\xec\xb4\x88\xec\xb4", "초\u{fffd}"),
        ] {
            assert_eq!(decode(bytes), text);
        }
    }

    #[test]
    fn only_a_source_in_cp949_or_utf16_is_converted() {
        for (bytes, expected) in [
            (&b"a\xc3\xca\r\n"[..], Some("a초\r\n")),
            (b"\xff\xfea\0\x08\xcd", Some("a초")),
            (b"\xfe\xff\0a\xcd\x08", Some("a초")),
            ("a초".as_bytes(), None),
            (b"\xef\xbb\xbfa\xc3\xca", None),
            (b"// caf\xe9\n", None),
            (b"", None),
        ] {
            assert_eq!(to_utf8(bytes).as_deref(), expected, "{bytes:?}");
        }
    }
}

//! What the harness must know of a Python source: its encoding, and how it reads.

use std::ops::Range;

/// How a Python source may name CP949 or a part of it, without `-` and `_`.
const KOREAN_NAMES: [&str; 10] = [
    "949",
    "cp949",
    "ms949",
    "uhc",
    "euckr",
    "korean",
    "ksc5601",
    "ksc56011987",
    "ksx1001",
    "mbcs",
];

/// Whether every line that it reads comes through the built-in `input()`.
pub fn reads_only_with_input(source: &str) -> bool {
    source.contains("input(")
        && !["stdin", "open(", "os.read"]
            .iter()
            .any(|it| source.contains(it))
}

/// The text of a source in CP949 or UTF-16, with a `# coding:` line that still tells the truth. `None` if its bytes are
/// to stay as they are.
pub fn to_utf8(bytes: &[u8]) -> Option<String> {
    let mut text = harness_text::to_utf8(bytes)?;
    if let Some(place) = declared_coding(&text) {
        let name = text[place.clone()].to_lowercase().replace(['-', '_'], "");
        let is_utf16 = bytes.contains(&0);
        if !is_utf16 && !name.starts_with("utf") && !KOREAN_NAMES.contains(&name.as_str()) {
            // It only looked like CP949, and Python knows how to read it.
            return None;
        }
        text.replace_range(place, "utf-8");
    }
    Some(text)
}

/// Where a comment in the first two lines names an encoding.
fn declared_coding(text: &str) -> Option<Range<usize>> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    let mut line_end = 0;
    for line in text.split_inclusive('\n').take(2) {
        line_end += line.len();
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            return None;
        }
        for (at, word) in line.match_indices("coding") {
            let Some(rest) = line[at + word.len()..].strip_prefix([':', '=']) else {
                continue;
            };
            let rest = rest.trim_start_matches([' ', '\t']);
            let after = rest.trim_start_matches(is_in_name);
            if after.len() < rest.len() {
                return Some(line_end - rest.len()..line_end - after.len());
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_line_follows_the_conversion() {
        for (before, after) in [
            ("# -*- coding: cp949 -*-", Some("# -*- coding: utf-8 -*-")),
            ("#!py\n# coding=EUC_KR", Some("#!py\n# coding=utf-8")),
            ("# coding: utf8", Some("# coding: utf-8")),
            ("f(encoding=cp949)", Some("f(encoding=cp949)")),
            ("#\n#\n# coding: cp949", Some("#\n#\n# coding: cp949")),
            ("# coding: latin-1", None),
        ] {
            let bytes = [before.as_bytes(), b"\n'\xc3\xca'"].concat();
            let expected = after.map(|start| format!("{start}\n'초'"));
            assert_eq!(to_utf8(&bytes), expected);
        }
    }
}

//! What is done to each of the thousands of names and READMEs of a repository.

use std::cmp::Ordering;
use std::ffi::OsStr;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_width::UnicodeWidthStr;

/// The composed Unicode form. macOS hands out Korean names decomposed, and keyboards type them composed.
pub fn composed(name: impl AsRef<OsStr>) -> String {
    compose(name.as_ref())
}

/// Not generic, so that it is compiled here, with optimisation.
fn compose(name: &OsStr) -> String {
    let name = name.to_string_lossy();
    if name.is_ascii() || is_nfc_quick(name.chars()) == IsNormalized::Yes {
        name.into_owned()
    } else {
        name.nfc().collect()
    }
}

/// How many columns of a terminal it takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// Orders numbers inside names by value, so that `2` comes before `10`.
pub fn natural(a: &str, b: &str) -> Ordering {
    sort_keys(a).cmp(sort_keys(b)).then_with(|| a.cmp(b))
}

/// One letter of a name, or a whole number, which sorts where the digit `0` does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'a> {
    letter: u8,
    /// With no leading zeros, the longer of two numbers is the larger.
    length: usize,
    digits: &'a [u8],
}

fn sort_keys(name: &str) -> impl Iterator<Item = SortKey<'_>> {
    let chunks = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    chunks.map(|chunk| {
        let (letter, digits) = if chunk[0].is_ascii_digit() {
            let zeros = chunk.iter().take_while(|&&digit| digit == b'0').count();
            (b'0', &chunk[zeros..])
        } else {
            (chunk[0].to_ascii_lowercase(), &[][..])
        };
        SortKey {
            letter,
            length: digits.len(),
            digits,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_at_any_length() {
        let sorted = [
            "1",
            "02",
            "2",
            "10",
            "99999999999999999999999",
            "a",
            "a/2",
            "a/10",
            "a1",
            "B",
            "c",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural(a, b));
        assert_eq!(names, sorted);
    }
}

//! The tokens that only a function's statement has.

use super::{Lexer, TokenKind, is_hangul, is_latin, run};
use crate::draft::statement::vocabulary::{Extent, Path, Vocabulary};

impl Lexer<'_> {
    /// Whether it took something that only a function's statement has.
    pub(super) fn step_in_function(&mut self, vocabulary: &Vocabulary, rest: &str) -> bool {
        let before = &self.text[..self.at];
        if rest.starts_with('`') {
            self.in_code = !self.in_code;
            self.at += 1;
        } else if rest.starts_with('=') && !rest.starts_with("=<") {
            self.push(TokenKind::Symbol, "==", run(rest, |letter| letter == '='));
        } else if rest.strip_prefix('"').is_some_and(|name| {
            before.ends_with(is_hangul)
                || name.starts_with(is_hangul) && vocabulary.path_at(name, false).is_some()
        }) {
            // The quotes around a column's name.
            self.at += 1;
        } else if is_times(before, rest) {
            self.push(TokenKind::Symbol, "*", 1);
        } else if rest.is_char_boundary(1)
            && is_times(&self.text[..=self.at], &rest[1..])
            && rest.starts_with(is_latin)
            && vocabulary.path_at(&rest[..1], true).is_none()
        {
            // The `N` of `NxM`.
            self.push(TokenKind::Name, &rest[..1], 1);
        } else if let Some((path, length)) = vocabulary.path_at(rest, self.in_code) {
            self.in_code ^= rest[..length].matches('`').count() % 2 == 1;
            if rest[..length].contains('의') {
                self.share_part(&path);
            }
            self.push(TokenKind::Argument, &path.to_string(), length);
        } else {
            return false;
        }
        true
    }

    /// In `a, b의 길이` both lengths are meant.
    fn share_part(&mut self, path: &Path) {
        for pair in self.tokens.rchunks_exact_mut(2) {
            let earlier = Path::of_name(&pair[0].text).filter(|_| pair[1].is_any(",|와|과"));
            let Some(Path {
                argument,
                extent: Extent::Value,
                ..
            }) = earlier.filter(|it| it.indexes.is_empty())
            else {
                break;
            };
            pair[0].text = Path {
                argument,
                ..path.clone()
            }
            .to_string();
        }
    }
}

/// Whether the text starts with the `x` of `m x n` or `5x5`.
fn is_times(before: &str, rest: &str) -> bool {
    let is_side = |word: &str| {
        word.len() == 1 || !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric();
    let Some(after) = rest
        .strip_prefix(['x', 'X'])
        .filter(|after| before.ends_with(' ') == after.starts_with(' '))
    else {
        return false;
    };
    let left = before.trim_end_matches(' ').rsplit(is_gap).next();
    let right = after.trim_start_matches(' ').split(is_gap).next();
    left.is_some_and(is_side) && right.is_some_and(is_side)
}

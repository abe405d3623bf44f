//! The one reader of TeX. An import turns a `document` into a statement, and keeps its formulas as they are.
//! A report and a draft then take each `formula` as plain text.

mod document;
mod formula;

pub use document::{document_as_text, problem_name};
pub use formula::{formula_as_text, with_formulas_as_text};

/// What opens a formula, what closes it, and how a stored statement writes both.
const FORMULA_MARKS: [(&str, &str, &str); 4] = [
    ("$$", "$$", "$$"),
    ("$", "$", "$"),
    ("\\[", "\\]", "$$"),
    ("\\(", "\\)", "$"),
];
/// A longer group counts as unclosed, so that a text of nothing but opening braces is still read quickly.
const LONGEST_GROUP: usize = 4000;

/// The inside of the braces that a text starts with, and what follows them.
pub fn group(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut is_escaped) = (0, false);
    for (at, letter) in text.strip_prefix('{')?.char_indices().take(LONGEST_GROUP) {
        match letter {
            '{' if !is_escaped => depth += 1,
            '}' if !is_escaped && depth == 0 => return Some((&text[1..=at], &text[at + 2..])),
            '}' if !is_escaped => depth -= 1,
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

/// The source that is still to be read.
struct Scanner<'a> {
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn letter(&mut self) -> Option<char> {
        self.take(1).chars().next()
    }

    /// So many bytes, and at least one whole letter.
    fn take(&mut self, length: usize) -> &'a str {
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        let taken;
        (taken, self.rest) = self.rest.split_at(length.max(first).min(self.rest.len()));
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Reads up to `end` and past it, or else all that is left.
    fn until(&mut self, end: &str) -> &'a str {
        let before;
        (before, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        before
    }

    /// After a backslash: a command's name, or the one sign that stands for it.
    fn command(&mut self) -> &'a str {
        self.take(
            self.rest
                .bytes()
                .take_while(u8::is_ascii_alphabetic)
                .count(),
        )
    }

    /// The inside of a group, or else a command or one letter.
    fn argument(&mut self) -> &'a str {
        let start = self.rest.trim_start();
        self.rest = start;
        if let Some((inside, after)) = group(start) {
            self.rest = after;
            inside
        } else if self.eat("{") {
            std::mem::take(&mut self.rest)
        } else if self.eat("\\") {
            &start[..1 + self.command().len()]
        } else {
            self.take(1)
        }
    }
}

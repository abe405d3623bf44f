//! From the lines of a file that was put together back to the user's own files.

use std::path::{Path, PathBuf};

use harness_text::kept_as_json;

use crate::text::names::Root;

/// An index in [`SourceMap::files`], and a line there that is counted from 1.
#[derive(Clone, Copy)]
pub struct Origin {
    pub file: usize,
    pub line: usize,
}

kept_as_json!(Origin { file, line });

#[derive(Clone, Default)]
pub struct SourceMap {
    pub files: Vec<PathBuf>,
    /// One for each line. Empty where the text is the first file, line for line.
    pub origins: Vec<Option<Origin>>,
}

kept_as_json!(SourceMap { files, origins });

impl SourceMap {
    pub fn line_for_line(source: &Path) -> Self {
        Self {
            files: vec![source.to_owned()],
            origins: Vec::new(),
        }
    }

    /// Turns every `NAME:LINE` in a message into the place in the user's own files.
    pub fn translate(&self, message: &str, name: &str, root: &Root) -> String {
        let marker = format!("{name}:");
        let mut pieces = message.split(&marker);
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(is_digit);
            let number = &piece[..piece.len() - rest.len()];
            let Some(place) = number.parse().ok().and_then(|line| self.place(line, root)) else {
                result += &marker;
                result += piece;
                continue;
            };
            // The folder that it was built in goes, and so does a column, which may have moved.
            if result.ends_with(['/', '\\']) {
                let before = result.trim_end_matches(|it: char| !it.is_whitespace() && it != '(');
                result.truncate(before.len());
            }
            result += &place;
            result += match rest.strip_prefix(':') {
                Some(column) if column.starts_with(is_digit) => column.trim_start_matches(is_digit),
                _ => rest,
            };
        }
        result
    }

    fn place(&self, line: usize, root: &Root) -> Option<String> {
        let origin = if self.origins.is_empty() {
            Origin { file: 0, line }
        } else {
            (*self.origins.get(line.checked_sub(1)?)?)?
        };
        let file = root.name(self.files.get(origin.file)?);
        Some(format!("{file}:{}", origin.line))
    }
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

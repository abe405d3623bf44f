//! Small text files that are read whole, and errors that point into them.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use harness_function::errors::BadCase;
pub use harness_text::decode;

use crate::model::{ByteSize, Context, Diagnostic, FileError, Place, Result};

#[derive(Debug, Default)]
pub struct Document {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path, name: String, limit: ByteSize) -> Result<Self> {
        let bytes =
            read_bounded(path, limit).with_context(|| FileError::CannotRead(name.clone()))?;
        Ok(Self {
            name,
            text: decode(&bytes),
        })
    }

    /// The file, line and column of some bytes of the text, with the line to quote.
    pub fn place(&self, span: Range<usize>) -> Place {
        const SHOWN: usize = 80;
        let is_boundary = |at: &usize| self.text.is_char_boundary(*at);
        let start = (0..=span.start).rev().find(is_boundary).unwrap_or(0);
        let (before, after) = self.text.split_at(start);
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or("");
        let column = before.chars().count() + 1;
        let before: String = before.chars().skip(column.saturating_sub(SHOWN)).collect();
        let after: String = after
            .lines()
            .next()
            .unwrap_or("")
            .chars()
            .take(SHOWN)
            .collect();
        let marked = after.get(..span.len()).unwrap_or(&after).len();
        Place {
            file: self.name.clone(),
            line,
            column,
            marked: before.len()..before.len() + marked,
            quote: before.replace('\t', " ") + &after,
        }
    }

    /// The error for a function's case that has this text.
    pub fn blame(&self, fault: BadCase) -> Diagnostic {
        Diagnostic::new(fault.misfit).at(self.place(fault.span))
    }

    /// A whole line without its indent. Lines count from 1.
    pub fn place_of_line(&self, line: usize) -> Place {
        let mut lines = self.text.split_inclusive('\n');
        let before: usize = lines
            .by_ref()
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let text = lines.next().unwrap_or_default().trim_end();
        let indent = text.len() - text.trim_start().len();
        self.place(before + indent..before + text.len())
    }
}

/// The bytes of an ordinary file that is no larger than `limit`.
pub fn read_bounded(path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(FileError::NotOrdinary.into());
    }
    if metadata.len() > limit.0 {
        return Err(FileError::TooLarge { limit }.into());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit.0).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_carets_stand_under_the_fault_after_wide_letters() {
        let document = Document {
            name: "f".into(),
            text: "a\n가 = bad\n".into(),
        };
        let shown = Diagnostic::new(crate::model::Verbatim("no".into()))
            .at(document.place(8..11))
            .to_string();
        assert_eq!(shown, "f:2:5: no\n  2 | 가 = bad\n    |      ^^^");
    }
}

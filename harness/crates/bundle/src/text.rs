//! Source text that remembers, through every edit, where each of its lines came from.

use std::ops::Range;

/// A file's index and a line in it, or nothing for a line that the bundler wrote.
pub type Origin = Option<(usize, usize)>;

/// A range of bytes and what replaces it.
pub type Edit = (Range<usize>, Text);

#[derive(Clone, Default)]
pub struct Text {
    text: String,
    /// The first byte and the origin of each line.
    lines: Vec<(usize, Origin)>,
    /// The first byte of each stretch that the last edit kept, here and before that edit.
    kept: Vec<(usize, usize)>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        let mut made = Self::default();
        made.push_str(text);
        made
    }
}

pub fn replace(range: Range<usize>, with: &str) -> Edit {
    (range, with.into())
}

pub fn insert(at: usize, text: &str) -> Edit {
    replace(at..at, text)
}

impl Text {
    pub fn of_file(text: &str, file: usize) -> Self {
        let mut made = Self::default();
        for (index, line) in text.split_inclusive('\n').enumerate() {
            made.push_piece(line, Some((file, index + 1)));
        }
        made
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn into_parts(self) -> (String, Vec<Origin>) {
        (self.text, self.lines.iter().map(|line| line.1).collect())
    }

    pub fn origin_at(&self, byte: usize) -> Origin {
        self.origin_of_line(self.lines.partition_point(|line| line.0 <= byte))
    }

    /// Lines count from 1.
    pub fn origin_of_line(&self, line: usize) -> Origin {
        self.lines.get(line.checked_sub(1)?)?.1
    }

    pub fn has_line_from(&self, origin: Origin) -> bool {
        self.lines.iter().any(|line| line.1 == origin)
    }

    pub fn push_str(&mut self, text: &str) {
        text.split_inclusive('\n')
            .for_each(|piece| self.push_piece(piece, None));
    }

    pub fn push_part(&mut self, other: &Self, range: Range<usize>) {
        let mut at = range.start;
        for piece in other.text.get(range).unwrap_or("").split_inclusive('\n') {
            self.push_piece(piece, other.origin_at(at));
            at += piece.len();
        }
    }

    /// Appends `other` and ends its last line, which may be a comment.
    pub fn push_lines(&mut self, other: &Self) {
        let start = other.text.len() - other.text.trim_start_matches('\n').len();
        self.push_part(other, start..other.text.trim_end().len());
        self.push_str("\n");
    }

    fn push_piece(&mut self, piece: &str, origin: Origin) {
        match self.lines.last_mut() {
            Some(last) if !self.text.ends_with('\n') => last.1 = last.1.or(origin),
            _ => self.lines.push((self.text.len(), origin)),
        }
        self.text.push_str(piece);
    }

    /// An edit that lies inside another is void.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let (mut result, mut done) = (Self::default(), 0);
        for (range, with) in edits {
            if range.start >= done {
                result.kept.push((result.text.len(), done));
                result.push_part(self, done..range.start);
                result.push_part(&with, 0..with.text.len());
            }
            done = done.max(range.end);
        }
        result.kept.push((result.text.len(), done));
        result.push_part(self, done..self.text.len());
        result
    }

    /// Where `byte` stood before the edit that made this text.
    pub fn before_edit(&self, byte: usize) -> usize {
        let stretch = self.kept.iter().rev().find(|stretch| stretch.0 <= byte);
        stretch.map_or(byte, |(now, then)| then + (byte - now))
    }
}

/// Widens `range` to whole lines when nothing else stands on them.
pub fn whole_lines(source: &str, range: Range<usize>) -> Range<usize> {
    let before = source
        .get(..range.start)
        .unwrap_or("")
        .trim_end_matches([' ', '\t']);
    let after = source
        .get(range.end..)
        .unwrap_or("")
        .trim_start_matches([' ', '\t']);
    let end = source.len() - after.len();
    let starts_line = before.is_empty() || before.ends_with('\n');
    match (starts_line, after.starts_with('\n')) {
        (true, true) => before.len()..end + 1,
        (false, true) => before.len()..end,
        (_, false) => range.start..end,
    }
}

//! One side of a comparison: a sliding buffer that knows its place and remembers a little of its past.

use std::io::{self, Read};

use super::Window;

/// Tests use small buffers, so that short texts cross their edges.
const CAPACITY: usize = if cfg!(test) { 160 } else { 96 * 1024 };
const CONTEXT: usize = if cfg!(test) { 48 } else { 512 };
/// A token of this length may go on beyond the buffer.
pub const LONGEST_TOKEN: usize = if cfg!(test) { 48 } else { 4096 };

#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The whitespace between two tokens, boiled down to a fixed size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gap {
    pub breaks: u64,
    pub indent: Indent,
    most_before_a_break: u64,
    hash: u64,
}

/// The blanks after the last line break.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Indent {
    pub count: u64,
    hash: u64,
    has_tabs: bool,
}

impl Gap {
    fn push(&mut self, byte: u8) {
        let mix = |hash: u64| {
            (hash ^ u64::from(byte))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(23)
        };
        self.hash = mix(self.hash);
        if byte == b'\n' {
            self.breaks += 1;
            self.most_before_a_break = self.most_before_a_break.max(self.indent.count);
            self.indent = Indent::default();
        } else {
            self.indent.count += 1;
            self.indent.hash = mix(self.indent.hash);
            self.indent.has_tabs |= byte != b' ';
        }
    }

    /// Its line breaks and the spaces after the last, counted together. `None` if it ends in other blanks.
    pub fn separators(self) -> Option<u64> {
        (!self.indent.has_tabs).then_some(self.breaks + self.indent.count)
    }

    /// The most blanks that end a line here.
    pub fn trailing(self, ends_the_text: bool) -> u64 {
        self.most_before_a_break
            .max(if ends_the_text { self.indent.count } else { 0 })
    }
}

/// How much came before some byte.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub lines: u64,
    /// The tokens begun on this line.
    pub tokens: u64,
    pub inside_token: bool,
}

impl Place {
    fn after(mut self, mut bytes: &[u8]) -> Self {
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self = Self {
                lines: self.lines + memchr::memchr_iter(b'\n', bytes).count() as u64,
                ..Self::default()
            };
            bytes = &bytes[last + 1..];
        }
        if let [first, ..] = bytes {
            self.tokens += u64::from(!self.inside_token && !is_blank(*first));
            // Sums of a byte's width let the compiler count many at once.
            for (before, after) in bytes.chunks(128).zip(bytes[1..].chunks(128)) {
                let starts = before
                    .iter()
                    .zip(after)
                    .map(|(&a, &b)| u8::from(is_blank(a) & !is_blank(b)));
                self.tokens += u64::from(starts.sum::<u8>());
            }
            self.inside_token = !is_blank(bytes[bytes.len() - 1]);
        }
        self
    }
}

pub struct Cursor<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    at: usize,
    filled: usize,
    ended: bool,
    /// The place of the buffer's first byte, once something has been dropped before it.
    origin: Option<Place>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; CAPACITY / 32],
            at: 0,
            filled: 0,
            ended: false,
            origin: None,
        }
    }

    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.at..self.filled]
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
    }

    /// Reads more, and tells whether there was any.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.filled == self.buffer.len() {
            // Most outputs are tiny, and never pay for the full buffer.
            self.buffer.resize(CAPACITY.max(self.filled), 0);
        }
        if let Some(dropped @ 1..) = self.at.checked_sub(CONTEXT) {
            self.origin = Some(
                self.origin
                    .unwrap_or_default()
                    .after(&self.buffer[..dropped]),
            );
            self.buffer.copy_within(dropped..self.filled, 0);
            (self.at, self.filled) = (CONTEXT, self.filled - dropped);
        }
        if self.filled == self.buffer.len() {
            // A window around the far end of a long token needs room beyond it.
            self.buffer.resize(self.filled + CONTEXT, 0);
        }
        let count = self.source.read(&mut self.buffer[self.filled..])?;
        self.filled += count;
        self.ended = count == 0;
        Ok(count > 0)
    }

    /// Passes the whitespace at the cursor.
    #[inline]
    pub fn gap(&mut self) -> io::Result<Gap> {
        let mut gap = Gap::default();
        loop {
            while let [byte, ..] = *self.rest() {
                if !is_blank(byte) {
                    return Ok(gap);
                }
                gap.push(byte);
                self.at += 1;
            }
            if !self.refill()? {
                return Ok(gap);
            }
        }
    }

    /// The length of the token at the cursor, or at least [`LONGEST_TOKEN`] if it is longer.
    #[inline]
    pub fn token(&mut self) -> io::Result<usize> {
        loop {
            let length = token_length(self.rest());
            if length < self.rest().len() || length >= LONGEST_TOKEN || !self.refill()? {
                return Ok(length);
            }
        }
    }

    pub fn place(&self) -> Place {
        self.origin
            .unwrap_or_default()
            .after(&self.buffer[..self.at])
    }

    /// The text around the byte that lies `ahead` of the cursor.
    pub fn window(&mut self, ahead: usize) -> io::Result<Window> {
        while self.rest().len() <= ahead + CONTEXT && self.refill()? {}
        let focus = self.at + ahead;
        let (start, end) = (
            focus.saturating_sub(CONTEXT),
            self.filled.min(focus + CONTEXT),
        );
        Ok(Window {
            line: self.place().lines + 1,
            before: self.buffer[start..focus].to_vec(),
            after: self.buffer[focus..end].to_vec(),
            cut_before: start > 0 || self.origin.is_some(),
            cut_after: end < self.filled,
        })
    }
}

#[inline]
fn token_length(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let mut at = 0;
    // Eight bytes at a time, to the first that is no greater than a space.
    while let Some(chunk) = bytes[at..].first_chunk() {
        let word = u64::from_le_bytes(*chunk);
        let low = word.wrapping_sub(EACH * 0x21) & !word & (EACH * 0x80);
        if low == 0 {
            at += 8;
            continue;
        }
        at += low.trailing_zeros() as usize / 8;
        if is_blank(bytes[at]) {
            return at;
        }
        at += 1;
    }
    at + bytes[at..]
        .iter()
        .take_while(|&&byte| !is_blank(byte))
        .count()
}

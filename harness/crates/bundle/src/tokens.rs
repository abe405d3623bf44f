//! Splits Rust source into a flat list of tokens, with the comments kept beside it.

use std::ops::Range;

use super::text::whole_lines;

use super::errors::Malformed;

const MAX_NESTING: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Word,
    Lifetime,
    Literal,
    #[default]
    Mark,
}

#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    pub start: usize,
    /// For an opening bracket, how many tokens later it closes.
    pub reach: usize,
    /// In a macro's expansion, the first byte of the `$name` that this token replaced.
    pub replaces: Option<usize>,
}

pub struct Tokens<'a> {
    pub source: &'a str,
    pub list: Vec<Token<'a>>,
    pub comments: Vec<Range<usize>>,
}

/// The byte where the text stops being Rust, and why.
pub type Fault = (usize, Malformed);

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Result<Self, Fault> {
        let (mut list, mut comments) = (Vec::new(), Vec::new());
        let mut rest = source.trim_start_matches('\u{feff}');
        if rest.starts_with("#!/") {
            rest = rest.trim_start_matches(|c| c != '\n');
        }
        loop {
            rest = rest.trim_start();
            let start = source.len() - rest.len();
            if rest.is_empty() {
                break;
            }
            let (kind, length) = measure(rest).ok_or((start, Malformed::UnclosedQuote))?;
            let (text, after) = rest
                .split_at_checked(length)
                .ok_or((start, Malformed::NoToken))?;
            match kind {
                Some(kind) => list.push(Token {
                    text,
                    kind,
                    start,
                    ..Token::default()
                }),
                None => comments.push(start..start + length),
            }
            rest = after;
        }
        pair_brackets(&mut list)?;
        Ok(Self {
            source,
            list,
            comments,
        })
    }

    /// An index out of range gives an empty token, so looking around needs no checks.
    pub fn get(&self, index: usize) -> Token<'a> {
        self.list.get(index).copied().unwrap_or(Token {
            start: self.source.len(),
            ..Token::default()
        })
    }

    pub fn at(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize, steps: usize) -> &'a str {
        self.at(index.wrapping_sub(steps))
    }

    pub fn are(&self, index: usize, texts: &[&str]) -> bool {
        texts
            .iter()
            .enumerate()
            .all(|(step, text)| self.at(index + step) == *text)
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.get(index).kind == Kind::Word
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn after(&self, index: usize) -> usize {
        index + self.get(index).reach + 1
    }

    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..open + self.get(open).reach
    }

    /// The first of `texts` in `range` that is not inside a group.
    pub fn find(&self, range: Range<usize>, texts: &[&str]) -> Option<usize> {
        let mut index = range.start;
        while index < range.end && !texts.contains(&self.at(index)) {
            index = self.after(index);
        }
        (index < range.end).then_some(index)
    }

    /// The comma-separated parts of the group at `open`.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let (mut rest, mut parts) = (self.inside(open), Vec::new());
        while !rest.is_empty() {
            let comma = self.find(rest.clone(), &[","]).unwrap_or(rest.end);
            parts.push(rest.start..comma);
            rest.start = comma + 1;
        }
        parts
    }

    pub fn bytes(&self, range: Range<usize>) -> Range<usize> {
        let (start, last) = (
            self.get(range.start).start,
            self.get(range.end.wrapping_sub(1)),
        );
        start..if range.is_empty() {
            start
        } else {
            last.start + last.text.len()
        }
    }

    pub fn text(&self, range: Range<usize>) -> &'a str {
        self.slice(self.bytes(range))
    }

    pub fn slice(&self, bytes: Range<usize>) -> &'a str {
        self.source.get(bytes).unwrap_or("")
    }

    /// The value of a string literal with simple escapes, such as a path or a feature's name.
    pub fn string(&self, index: usize) -> Option<String> {
        match self.at(index).strip_prefix('r') {
            Some(raw) => Some(
                raw.trim_matches('#')
                    .strip_prefix('"')?
                    .strip_suffix('"')?
                    .to_owned(),
            ),
            None => serde_json::from_str(self.at(index)).ok(),
        }
    }

    /// An item's bytes, with the comments right above it and at the end of its last line.
    pub fn with_comments(&self, item: Range<usize>) -> Range<usize> {
        let Range { mut start, mut end } = self.bytes(item);
        let above = self
            .comments
            .partition_point(|comment| comment.start < start);
        let mut edge = start;
        for comment in self.comments.iter().take(above).rev() {
            let (text, gap) = (self.slice(comment.clone()), self.slice(comment.end..edge));
            if !gap.trim().is_empty() {
                break;
            }
            let own_line = self.slice(0..comment.start).trim_end_matches([' ', '\t']);
            let own_line = own_line.is_empty() || own_line.ends_with('\n');
            let touches = edge == start && gap.matches('\n').count() < 2;
            if text.starts_with("///") || text.starts_with("/**") || (own_line && touches) {
                start = comment.start;
            }
            edge = comment.start;
        }
        if let Some(next) = self
            .comments
            .get(self.comments.partition_point(|comment| comment.start < end))
            && self.slice(end..next.start).bytes().all(|byte| byte == b' ')
            && self.slice(next.clone()).starts_with("// ")
        {
            end = next.end;
        }
        whole_lines(self.source, start..end)
    }
}

pub fn pair_brackets(list: &mut [Token]) -> Result<(), Fault> {
    let mut open = Vec::new();
    for index in 0..list.len() {
        let Token { text, start, .. } = list[index];
        match text {
            "(" | "[" | "{" if open.len() == MAX_NESTING => {
                return Err((
                    start,
                    Malformed::BracketsTooDeep {
                        deepest: MAX_NESTING,
                    },
                ));
            }
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => match open.pop().map(|first| (first, list[first].text, text)) {
                Some((first, "(", ")") | (first, "[", "]") | (first, "{", "}")) => {
                    list[first].reach = index - first;
                }
                Some((first, ..)) => {
                    return Err((list[first].start, Malformed::OtherBracket));
                }
                None => return Err((start, Malformed::BracketClosesNothing)),
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |first| {
        Err((list[first].start, Malformed::UnclosedBracket))
    })
}

pub fn is_word_part(c: char) -> bool {
    c == '_' || c.is_ascii_alphanumeric() || !(c.is_ascii() || c.is_whitespace())
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_word_part(c)).unwrap_or(text.len())
}

/// The kind (none for a comment) and the length of what `rest` starts with.
fn measure(rest: &str) -> Option<(Option<Kind>, usize)> {
    if rest.starts_with("//") {
        return Some((None, rest.find('\n').unwrap_or(rest.len())));
    }
    if rest.starts_with("/*") {
        return Some((None, block_comment_length(rest.as_bytes())?));
    }
    let (word, after) = rest.split_at(word_length(rest));
    let unhashed = after.trim_start_matches('#');
    let hashes = after.len() - unhashed.len();
    let (kind, length) = match word {
        "r" | "br" | "cr" if unhashed.starts_with('"') => {
            let content = unhashed[1..].find(&format!("\"{}", &after[..hashes]))?;
            (Kind::Literal, word.len() + 2 * hashes + 2 + content)
        }
        "r" if hashes == 1 => (Kind::Word, 2 + word_length(unhashed)),
        "" if after.starts_with('\'') && is_lifetime(&after[1..]) => {
            (Kind::Lifetime, 1 + word_length(&after[1..]))
        }
        "" | "b" | "c" if after.starts_with(['"', '\'']) => {
            (Kind::Literal, word.len() + quoted_length(after.as_bytes())?)
        }
        "" => {
            let joined = ["::", "->", "=>", "...", "..=", ".."]
                .iter()
                .find(|mark| rest.starts_with(**mark));
            (Kind::Mark, joined.map_or(1, |mark| mark.len()))
        }
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            let fraction = after
                .strip_prefix('.')
                .filter(|text| text.starts_with(|c: char| c.is_ascii_digit()));
            (
                Kind::Literal,
                word.len() + fraction.map_or(0, |text| 1 + word_length(text)),
            )
        }
        _ => (Kind::Word, word.len()),
    };
    Some((Some(kind), length))
}

fn is_lifetime(after_quote: &str) -> bool {
    let length = word_length(after_quote);
    length > 0 && !after_quote[length..].starts_with('\'')
}

fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    while bytes.get(at)? != bytes.first()? {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1_usize);
    while depth > 0 {
        (at, depth) = match bytes.get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

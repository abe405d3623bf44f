//! The preprocessor lines of C and C++ that decide which files make up a program.

use std::ops::Range;

use harness_text::lexer;

/// A header as a source names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub name: String,
    pub is_quoted: bool,
}

#[derive(Debug, PartialEq)]
pub enum Directive {
    Include(Header),
    Once,
    /// The `#ifndef` of an include guard.
    Guard,
    /// `#if`, `#ifdef` or another `#ifndef`.
    If,
    EndIf,
}

pub struct DirectiveLine {
    /// Up to the last word that was understood.
    pub place: Range<usize>,
    pub directive: Directive,
}

struct Tokens<'a> {
    text: &'a [u8],
    places: Vec<Range<usize>>,
    words: Vec<&'a [u8]>,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a [u8]) -> Self {
        let places = lexer::tokens(text);
        let words = places.iter().map(|place| &text[place.clone()]).collect();
        Self {
            text,
            places,
            words,
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.text[self.places[at - 1].end..self.places[at].start].contains(&b'\n')
    }

    /// The header that is named from this token on, and the index of its last token.
    fn header(&self, at: usize) -> Option<(Header, usize)> {
        let (name, last) = match self.words.get(at..)? {
            [[b'"', name @ .., b'"'], ..] => (name, at),
            [b"<", rest @ ..] => {
                let close = at + 1 + rest.iter().take(256).position(|word| *word == b">")?;
                let between = self.places[at].end..self.places[close].start;
                (&self.text[between], close)
            }
            _ => return None,
        };
        let header = Header {
            name: String::from_utf8_lossy(name).into(),
            is_quoted: last == at,
        };
        Some((header, last))
    }

    /// The directive that starts at this token, and the index of its last token.
    fn directive(&self, at: usize) -> Option<(Directive, usize)> {
        if self.words[at] != b"#" || !self.starts_line(at) {
            return None;
        }
        Some(match &self.words[at + 1..] {
            [b"include", ..] => {
                let (header, last) = self.header(at + 2)?;
                (Directive::Include(header), last)
            }
            [b"pragma", b"once", ..] => (Directive::Once, at + 2),
            [b"ifndef", name, b"#", b"define", defined, ..]
                if at == 0 && name == defined && self.words.ends_with(&[b"#", b"endif"]) =>
            {
                (Directive::Guard, at + 2)
            }
            [b"if" | b"ifdef" | b"ifndef", ..] => (Directive::If, at + 1),
            [b"endif", ..] => (Directive::EndIf, at + 1),
            _ => return None,
        })
    }
}

pub fn directives(text: &[u8]) -> Vec<DirectiveLine> {
    let tokens = Tokens::new(text);
    let mut lines = Vec::new();
    for at in 0..tokens.words.len() {
        if let Some((directive, last)) = tokens.directive(at) {
            let place = tokens.places[at].start..tokens.places[last].end;
            lines.push(DirectiveLine { place, directive });
        }
    }
    lines
}

/// The headers that a source includes before it has anything else but comments.
pub fn opening_includes(text: &[u8]) -> Vec<Header> {
    let tokens = Tokens::new(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text));
    let mut headers = Vec::new();
    let mut at = 0;
    while at < tokens.words.len()
        && let Some((Directive::Include(header), last)) = tokens.directive(at)
    {
        // A backslash at the end of a comment's line, however it is spelt, can swallow the include.
        let before = &tokens.text[..tokens.places[at].start];
        if before.contains(&b'\\') || memchr::memmem::find(before, b"??/").is_some() {
            break;
        }
        headers.push(header);
        at = last + 1;
    }
    headers
}

/// What each `__has_include` asks about. `None` stands for a header that a macro names.
pub fn tested_headers(text: &[u8]) -> Vec<Option<Header>> {
    let tokens = Tokens::new(text);
    let mut headers = Vec::new();
    for (at, pair) in tokens.words.windows(2).enumerate() {
        let is_defined_here = at > 0 && tokens.words[at - 1] == b"define";
        if matches!(pair, [b"__has_include", b"("]) && !is_defined_here {
            headers.push(tokens.header(at + 2).map(|(header, _)| header));
        }
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(name: &str, is_quoted: bool) -> Header {
        let name = name.into();
        Header { name, is_quoted }
    }

    #[test]
    fn only_real_includes_are_found() {
        let text = br##"// #include "a"
            /* #include "b" */
            auto s = R"x(
            #include "c"
            )x"; int n = 1'000;
            #  include "d.h" // kept
            #include <e/f.h>"##;
        let found: Vec<_> = directives(text)
            .into_iter()
            .map(|it| it.directive)
            .collect();
        let expected = [header("d.h", true), header("e/f.h", false)];
        assert_eq!(found, expected.map(Directive::Include));
    }

    #[test]
    fn the_opening_includes_end_at_anything_else() {
        for (text, count) in [
            (
                "\u{feff}/* hi */\n#include <a>\n#include \"b\" // b\nint n;\n#include <c>",
                2,
            ),
            ("#define int long\n#include <a>", 0),
            ("#pragma GCC optimize(\"O3\")\n#include <a>", 0),
            ("#if 0\n#include <a>\n#endif", 0),
            ("// swallowed \\\n#include <a>", 0),
            ("#include <a>\n#define N\n#include <b>", 1),
            ("#include", 0),
        ] {
            assert_eq!(opening_includes(text.as_bytes()).len(), count, "{text}");
        }
    }

    #[test]
    fn the_headers_that_are_asked_about_are_found() {
        let text = b"#if defined(__has_include) && __has_include(<a/b>) || __has_include(NAME)";
        assert_eq!(tested_headers(text), [Some(header("a/b", false)), None]);
    }
}

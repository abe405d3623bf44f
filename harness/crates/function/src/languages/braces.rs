//! The outline of a source in a language with braces: its classes, and the headings of their functions.

use harness_text::lexer;

/// What stands before a body, such as `public: int f(int a) const`.
pub struct Heading<'a> {
    pub class: Option<&'a str>,
    /// The tokens before the list of parameters. The name is among them.
    pub before: &'a [&'a str],
    pub parameters: Vec<&'a [&'a str]>,
    pub after: &'a [&'a str],
    pub body: &'a [&'a str],
    /// False after `private:` in C++, and in a `class` before any label.
    pub is_in_public_part: bool,
}

pub fn tokens(text: &str) -> Vec<&str> {
    let places = lexer::tokens(text.as_bytes()).into_iter();
    places.filter_map(|place| text.get(place)).collect()
}

/// Where a token lies in the text that it is a part of.
pub fn offset(token: &str, text: &str) -> usize {
    token.as_ptr().addr() - text.as_ptr().addr()
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|it: char| it.is_alphanumeric() || it == '_' || it == '$')
}

/// Tokens as a text, with blanks only between words.
pub fn joined(tokens: &[&str]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && is_word(token) && is_word(tokens[index - 1]) {
            text.push(' ');
        }
        text += token;
    }
    text
}

/// The position of the bracket that closes the one at `open`, or the end.
pub fn closing(tokens: &[&str], open: usize) -> usize {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().skip(open) {
        match *token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth <= 1 => return at,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}

/// The tokens outside all braces, with the opening ones.
pub fn outermost<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let (mut outside, mut at) = (Vec::new(), 0);
    while let Some(&token) = tokens.get(at) {
        outside.push(token);
        at = 1 + if token == "{" {
            closing(tokens, at)
        } else {
            at
        };
    }
    outside
}

pub fn split_at_commas<'a>(tokens: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let mut depth = 0;
    let parts = tokens.split(|token| {
        match *token {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth -= 1,
            _ => {}
        }
        depth == 0 && *token == ","
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// The functions at the top of a source, and right inside its classes.
pub fn headings<'a>(tokens: &'a [&'a str]) -> Vec<Heading<'a>> {
    let mut found = Vec::new();
    collect(tokens, None, true, &mut found);
    found
}

fn collect<'a>(
    tokens: &'a [&'a str],
    class: Option<&'a str>,
    mut is_in_public_part: bool,
    found: &mut Vec<Heading<'a>>,
) {
    let (mut start, mut at) = (0, 0);
    while at < tokens.len() {
        match tokens[at..] {
            [label @ ("public" | "private" | "protected"), ":", ..] => {
                is_in_public_part = label == "public";
                start = at + 2;
            }
            // An attribute of Rust, and an annotation of Java.
            ["#", "[", ..] | ["@", _, "(", ..] => {
                at = closing(tokens, at);
                start = at + 1;
            }
            [";", ..] => start = at + 1,
            ["(" | "[", ..] => at = closing(tokens, at),
            ["{", ..] => {
                let end = closing(tokens, at);
                let (head, body) = (&tokens[start.min(at)..at], &tokens[at + 1..end.max(at + 1)]);
                let open = head.iter().position(|it| *it == "(");
                let is_class = |it: &&str| ["class", "struct", "impl"].contains(it);
                match (open, head.iter().rposition(is_class)) {
                    (Some(open), _) => {
                        let close = closing(head, open);
                        found.push(Heading {
                            class,
                            before: &head[..open],
                            parameters: split_at_commas(&head[open + 1..close]),
                            after: head.get(close + 1..).unwrap_or_default(),
                            body,
                            is_in_public_part,
                        });
                    }
                    (None, Some(keyword)) if class.is_none() && keyword + 1 < head.len() => {
                        collect(
                            body,
                            Some(head[keyword + 1]),
                            head[keyword] != "class",
                            found,
                        );
                    }
                    _ => {}
                }
                (start, at) = (end + 1, end);
            }
            _ => {}
        }
        at += 1;
    }
}

/// The names that a body calls or passes on.
pub fn mentions(body: &[&str]) -> Vec<String> {
    let words = body.iter().filter(|it| is_word(it));
    words.map(|it| (*it).to_owned()).collect()
}

/// The text with some of its tokens replaced. They must be in order.
pub fn replaced(text: &str, edits: &[(&str, &str)]) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (token, replacement) in edits {
        let start = offset(token, text);
        result += &text[copied..start];
        result += replacement;
        copied = start + token.len();
    }
    result + &text[copied..]
}

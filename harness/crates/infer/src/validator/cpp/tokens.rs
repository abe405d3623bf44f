//! C++ tokens, with the source's own macros expanded.

use std::collections::HashMap;

/// The longest come first.
const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];
const MOST_TOKENS: usize = 200_000;
const DEEPEST_MACRO: usize = 8;

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub line: usize,
    touches_previous: bool,
}

struct Macro {
    parameters: Option<Vec<String>>,
    body: Vec<Token>,
}

pub fn tokens(files: &[Vec<u8>]) -> Vec<Token> {
    let (mut code, mut macros) = (Vec::new(), HashMap::new());
    let mut rest = files.iter().flat_map(|file| split(file)).peekable();
    while let Some(token) = rest.next() {
        if token.text != "#" {
            code.push(token);
            continue;
        }
        let (mut line, mut directive) = (token.line, Vec::new());
        while let Some(token) = rest.next_if(|token| token.line == line) {
            if token.text == "\\" {
                line += 1;
            } else {
                directive.push(token);
            }
        }
        // `#define int long long` changes nothing that is looked at.
        if let [define, name, rest @ ..] = &directive[..]
            && define.text == "define"
            && name.text != "int"
        {
            macros.insert(name.text.clone(), definition(rest));
        }
    }
    let mut expanded = Vec::new();
    expand(&code, &macros, 0, &mut expanded);
    expanded
}

fn split(source: &[u8]) -> Vec<Token> {
    // Comments may be in any encoding.
    let source = String::from_utf8_lossy(source);
    let (mut tokens, mut line, mut touches_previous) = (Vec::new(), 1, false);
    let mut rest = &source[..];
    while !rest.is_empty() && tokens.len() < MOST_TOKENS {
        let (text, after) = rest.split_at(length(rest));
        let is_token =
            !(text.starts_with("//") || text.starts_with("/*") || text.trim().is_empty());
        if is_token {
            let text = text.to_owned();
            tokens.push(Token {
                text,
                line,
                touches_previous,
            });
        }
        line += text.matches('\n').count();
        (rest, touches_previous) = (after, is_token);
    }
    tokens
}

/// Of the token, the comment or the blank that `text` starts with.
fn length(text: &str) -> usize {
    let through = |start: usize, end: &str| {
        let found = text[start..].find(end);
        found.map_or(text.len(), |at| start + at + end.len())
    };
    // The first letter, and those after it while `goes_on(previous, next)`.
    let run = |goes_on: &dyn Fn(char, char) -> bool| {
        let mut pairs = text.chars().zip(text.char_indices().skip(1));
        let end = pairs.find(|&(previous, (_, next))| !goes_on(previous, next));
        end.map_or(text.len(), |(_, (at, _))| at)
    };
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'R', b'"', b'(', ..] => through(3, ")\""),
        [b'"' | b'\'', ..] => quoted(text),
        [b'0'..=b'9', ..] => run(&|previous, next| match next {
            '+' | '-' => matches!(previous, 'e' | 'E') && !text.starts_with("0x"),
            _ => is_word(next) || matches!(next, '.' | '\''),
        }),
        _ => match OPERATORS.iter().find(|it| text.starts_with(**it)) {
            Some(operator) => operator.len(),
            None => run(&|previous, next| is_word(previous) && is_word(next)),
        },
    }
}

/// The length of a literal. One that is never closed ends with its line.
fn quoted(text: &str) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' => return at,
            _ if text.starts_with(letter) => return at + 1,
            _ => {}
        }
    }
    text.len()
}

fn definition(tokens: &[Token]) -> Macro {
    let takes_arguments = tokens
        .first()
        .is_some_and(|open| open.text == "(" && open.touches_previous);
    match arguments(tokens).filter(|_| takes_arguments) {
        Some((names, length)) => Macro {
            parameters: Some(
                names
                    .iter()
                    .filter_map(|name| Some(name.first()?.text.clone()))
                    .collect(),
            ),
            body: tokens[length..].to_vec(),
        },
        None => Macro {
            parameters: None,
            body: tokens.to_vec(),
        },
    }
}

/// The arguments in the brackets that `tokens` start with, and how many tokens that takes.
fn arguments(tokens: &[Token]) -> Option<(Vec<&[Token]>, usize)> {
    tokens.first().filter(|open| open.text == "(")?;
    let (mut found, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if depth == 0 || depth == 1 && token.text == "," {
            found.push(&tokens[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            return Some((found, at + 1));
        }
    }
    None
}

fn expand(mut rest: &[Token], macros: &HashMap<String, Macro>, depth: usize, out: &mut Vec<Token>) {
    while let Some((token, after)) = rest.split_first().filter(|_| out.len() < MOST_TOKENS) {
        rest = after;
        let Some(found) = macros.get(&token.text).filter(|_| depth < DEEPEST_MACRO) else {
            out.push(token.clone());
            continue;
        };
        let mut given = Vec::new();
        if found.parameters.is_some() {
            let Some((values, length)) = arguments(rest) else {
                out.push(token.clone());
                continue;
            };
            (given, rest) = (values, &rest[length..]);
        }
        let mut body = Vec::new();
        for part in &found.body {
            let position = found
                .parameters
                .iter()
                .flatten()
                .position(|name| *name == part.text);
            match position.and_then(|position| given.get(position)) {
                Some(value) if body.len() < MOST_TOKENS => body.extend_from_slice(value),
                _ => body.push(Token {
                    line: token.line,
                    ..part.clone()
                }),
            }
        }
        expand(&body, macros, depth + 1, out);
    }
}

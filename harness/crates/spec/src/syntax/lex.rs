//! Cuts a description into tokens.

use std::ops::Range;

use super::Number;
use crate::{Fault, SpecError};

const MAX_DECIMALS: usize = 18;
const KEYWORDS: [&str; 6] = ["repeat", "require", "let", "where", "except", "in"];
/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 29] = [
    "..=", "==", "!=", "<=", ">=", "&&", "||", "<", ">", "=", "!", "+", "-", "*", "/", "%", "^",
    "(", ")", "[", "]", "{", "}", ",", ":", ";", "|", "~", "?",
];

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    /// A name, a keyword or a symbol.
    Word(&'a str),
    Number(Number),
    /// `letters` is the text as a set of letters, where an escaped `-` must not make a range.
    Text {
        text: String,
        letters: String,
    },
    Newline,
    End,
}

pub struct Lexeme<'a> {
    pub token: Token<'a>,
    pub span: Range<usize>,
    /// On the end of a line, that line's comment.
    pub comment: Option<&'a str>,
}

/// The last token is always `End`.
pub fn lex(text: &str) -> Result<Vec<Lexeme<'_>>, SpecError> {
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let mut comment = None;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        // A long list of words may go on after a `|`.
        let goes_on = lexemes
            .last()
            .is_some_and(|last| last.token == Token::Word("|"));
        let (token, length) = match first {
            '\n' if !goes_on => (Token::Newline, 1),
            '#' => {
                let length = run(rest, |c| c != '\n');
                comment = Some(rest[1..length].trim());
                at += length;
                continue;
            }
            _ if first.is_whitespace() || first == '\u{feff}' => {
                at += first.len_utf8();
                continue;
            }
            '"' => quoted(rest, at)?,
            '0'..='9' => number(rest, at)?,
            _ if starts_name(rest) => {
                let length = run(rest, continues_name);
                (Token::Word(&rest[..length]), length)
            }
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (Token::Word(symbol), symbol.len()),
                None => return Err(Fault::Stray(first).at(&(at..at + first.len_utf8()))),
            },
        };
        lexemes.push(Lexeme {
            comment: comment.take_if(|_| token == Token::Newline),
            token,
            span: at..at + length,
        });
        at += length;
    }
    lexemes.push(Lexeme {
        token: Token::End,
        span: at..at,
        comment,
    });
    Ok(lexemes)
}

/// Whether a field may be called so.
pub fn is_free_name(word: &str) -> bool {
    starts_name(word) && word.chars().all(continues_name) && !KEYWORDS.contains(&word)
}

pub fn starts_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn quoted(rest: &str, at: usize) -> Result<(Token<'static>, usize), SpecError> {
    let line = &rest[..run(rest, |c| c != '\n' && c != '\r')];
    let (mut text, mut letters) = (String::new(), String::new());
    let (mut escaped, mut owes_dash) = (false, false);
    for (offset, c) in line.char_indices().skip(1) {
        let span = at + offset - usize::from(escaped)..at + offset + c.len_utf8();
        match c {
            _ if c.is_control() => return Err(Fault::ControlInText.at(&span)),
            // Elsewhere `\d` and `\n` have a meaning, and it is never the letter.
            _ if escaped && c.is_alphanumeric() => return Err(Fault::UnknownEscape(c).at(&span)),
            '"' if !escaped => {
                if owes_dash && !letters.ends_with('-') {
                    letters.push('-');
                }
                return Ok((Token::Text { text, letters }, offset + 1));
            }
            '\\' if !escaped => {}
            '-' if escaped && !letters.is_empty() => {
                text.push(c);
                owes_dash = true;
            }
            _ => {
                text.push(c);
                letters.push(c);
            }
        }
        escaped = c == '\\' && !escaped;
    }
    Err(Fault::UnclosedText.at(&(at..at + line.len())))
}

fn number(rest: &str, at: usize) -> Result<(Token<'static>, usize), SpecError> {
    let digits = |text: &str| run(text, |c| c.is_ascii_digit() || c == '_');
    let whole = digits(rest);
    let length = match rest[whole..].strip_prefix('.').map_or(0, digits) {
        0 => whole,
        fraction => whole + 1 + fraction,
    };
    let after = &rest[length..];
    let fail = |extra: usize, fault: Fault| Err(fault.at(&(at..at + length + extra)));
    if after.starts_with(char::is_alphabetic) {
        return fail(run(after, char::is_alphanumeric), Fault::LetterAfterNumber);
    }
    if after
        .strip_prefix(',')
        .is_some_and(|group| digits(group) == 3)
    {
        return fail(4, Fault::CommaInNumber);
    }
    let count = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let decimals = count(&rest[whole..length]);
    let width = match count(&rest[..whole]) {
        width @ 2.. if rest.starts_with('0') => width,
        _ => 0,
    };
    match rest[..length].replace(['_', '.'], "").parse() {
        Ok(digits) if decimals.max(width) <= MAX_DECIMALS => {
            let decimals = decimals as u32;
            Ok((
                Token::Number(Number {
                    digits,
                    decimals,
                    width,
                }),
                length,
            ))
        }
        _ => fail(0, Fault::TooManyDigits),
    }
}

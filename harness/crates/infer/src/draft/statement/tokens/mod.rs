//! Cuts a statement into tokens, so that all the ways to write a symbol or a number look the same.

mod arguments;
mod names;

use std::ops::Range;

use harness_spec::syntax::Expr;

use self::names::{find_names, join_series, settle_subscript};
use super::numerals;
use super::vocabulary::Vocabulary;

const LONGEST_QUOTE: usize = 24;
const LONGEST_SUBSCRIPT: usize = 16;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// What stands for the same symbol. Longer spellings come first.
const SPELLINGS: [(&str, &str); 10] = [
    ("≤", "<= =< ≦ ⩽"),
    ("≥", ">= ≧ ⩾"),
    ("≠", "!="),
    ("<", "＜"),
    (">", "＞"),
    ("*", "× · ⋅ ∙"),
    ("…", "... ⋯"),
    ("-", "-- − – ‐"),
    ("~", "∼ ～ .."),
    ("∑", "Σ"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Number(Expr),
    /// A small number in words: `두`, `three`.
    Spelled(i128),
    Name,
    /// `A_i` or `A[i]`. The text is `A`.
    Element,
    /// `A_1, A_2, …, A_N`. The text is `A`.
    Series {
        last: String,
    },
    /// A function's argument, or a part of one. The text is that of a `Path`.
    Argument,
    Word,
    Quoted,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// English words are in lower case. The end of a line is the symbol `\n`.
    pub text: String,
    pub span: Range<usize>,
    /// Whether no blank comes before it.
    pub glued: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text && self.kind != TokenKind::Quoted
    }

    pub fn is_any(&self, texts: &str) -> bool {
        texts.split('|').any(|text| self.is(text))
    }

    pub fn is_name(&self) -> bool {
        matches!(
            self.kind,
            TokenKind::Name | TokenKind::Argument | TokenKind::Element | TokenKind::Series { .. }
        )
    }

    pub fn is_relation(&self) -> bool {
        self.kind == TokenKind::Symbol && self.is_any("≤|<|≥|>|≠|==")
    }

    pub fn is_english(&self) -> bool {
        self.kind == TokenKind::Word && self.text.is_ascii()
    }
}

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

fn is_latin(letter: char) -> bool {
    letter.is_alphabetic() && letter < '\u{2200}'
}

/// The length of the start of `text` whose characters all belong.
pub fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !belongs(letter)).unwrap_or(text.len())
}

/// The tokens of one part of a statement.
pub fn tokens(statement: &str, part: Range<usize>, vocabulary: Option<&Vocabulary>) -> Vec<Token> {
    let mut lexer = Lexer {
        text: &statement[..part.end],
        at: part.start,
        tokens: Vec::new(),
        glued: false,
        in_math: false,
        in_code: false,
        vocabulary,
        lost_powers: !statement.contains(|letter| SUPERSCRIPTS.contains(letter))
            && !statement.contains(['^', '$']),
    };
    while let Some(first) = lexer.text[lexer.at..].chars().next() {
        lexer.step(first);
    }
    let mut tokens = join_series(lexer.tokens);
    for token in &mut tokens {
        settle_subscript(token);
    }
    find_names(&mut tokens, statement[part].contains(is_hangul));
    tokens
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    glued: bool,
    in_math: bool,
    /// Between backticks, which in a function's statement mark formulas and quote nothing.
    in_code: bool,
    vocabulary: Option<&'a Vocabulary>,
    /// Text copied from a browser has `109` where the page had a superscript.
    lost_powers: bool,
}

impl Lexer<'_> {
    fn push(&mut self, kind: TokenKind, text: &str, length: usize) {
        self.tokens.push(Token {
            kind,
            text: text.to_owned(),
            span: self.at..self.at + length,
            glued: self.glued,
        });
        self.at += length;
        self.glued = true;
    }

    fn blank(&mut self, length: usize) {
        self.at += length;
        self.glued = false;
    }

    fn step(&mut self, first: char) {
        let rest = &self.text[self.at..];
        let starts_line = self.tokens.last().is_none_or(|last| last.is("\n"));
        if self
            .vocabulary
            .is_some_and(|vocabulary| self.step_in_function(vocabulary, rest))
        {
            return;
        }
        if first == '\n' {
            (self.in_math, self.in_code) = (false, false);
            self.push(TokenKind::Symbol, "\n", 1);
        } else if first.is_whitespace() || "\u{200b}\u{feff}•".contains(first) {
            self.blank(first.len_utf8());
        } else if starts_line && (rest.starts_with("- ") || rest.starts_with("* ")) {
            self.blank(2);
        } else if starts_line && first.is_ascii_digit() && rest[1..].starts_with(". ") {
            self.blank(3);
        } else if first == '$' {
            self.in_math = !self.in_math;
            self.at += run(rest, |letter| letter == '$');
        } else if let Some((symbol, length)) = spelling(rest) {
            self.push(TokenKind::Symbol, symbol, length);
        } else if let Some(after) = rest.strip_prefix("**") {
            // A power as Python writes it, or else Markdown's bold type.
            let is_power = self.text[..self.at]
                .trim_end()
                .ends_with(|last: char| last.is_ascii_digit())
                && after
                    .trim_start()
                    .starts_with(|next: char| next.is_ascii_digit());
            if is_power {
                self.push(TokenKind::Symbol, "^", 2);
            } else {
                self.at += 2;
            }
        } else if first.is_ascii_digit() {
            self.number(rest);
        } else if SUPERSCRIPTS.contains(first) {
            let length = run(rest, |letter| SUPERSCRIPTS.contains(letter));
            let digits = rest[..length].chars().take(7);
            let digits = digits.filter_map(|digit| SUPERSCRIPTS.chars().position(|d| d == digit));
            let power = digits.fold(0, |power, digit| power * 10 + digit as i128);
            self.push(TokenKind::Symbol, "^", 0);
            self.push(
                TokenKind::Number(Expr::integer(power)),
                &rest[..length],
                length,
            );
        } else if is_hangul(first) {
            let word = &rest[..run(rest, is_hangul)];
            // Straight after a name or a number, as in `N만`, it is a particle.
            match numerals::in_korean(rest).filter(|_| {
                !(self.glued
                    && word.starts_with('만')
                    && self
                        .tokens
                        .last()
                        .is_some_and(|last| last.kind != TokenKind::Symbol))
            }) {
                Some((kind, length)) => self.push(kind, &rest[..length], length),
                None => self.push(TokenKind::Word, word, word.len()),
            }
        } else if is_latin(first) {
            self.word(rest);
        } else if let Some((inside, length)) = self.quoted(first, rest) {
            self.push(TokenKind::Quoted, inside, length);
        } else {
            self.push(TokenKind::Symbol, &first.to_string(), first.len_utf8());
        }
    }

    fn number(&mut self, rest: &str) {
        let (number, length) = numerals::in_digits(&self.text[..self.at], rest);
        let (written, after) = rest.split_at(length);
        let is_limit = self
            .tokens
            .last()
            .is_some_and(|last| last.is_any("≤|<|*|-|and|most|exceed"))
            || after
                .trim_start()
                .starts_with(['보', '이', '≤', '≥', '을', '를', ']']);
        let power = numerals::lost_power(written).filter(|_| self.lost_powers && is_limit);
        self.push(TokenKind::Number(power.unwrap_or(number)), written, length);
    }

    fn word(&mut self, rest: &str) {
        let mut length = run(rest, |letter| is_latin(letter) || letter.is_ascii_digit());
        if rest.starts_with("x10^") {
            length = 1;
        }
        let (word, after) = rest.split_at(length);
        let after_number = self.tokens.last().map(|last| &last.kind);
        let is_times = word == "x"
            && matches!(after_number, Some(TokenKind::Number(_)))
            && after.trim_start().starts_with("10");
        if is_times {
            self.push(TokenKind::Symbol, "*", length);
        } else if let Some((number, length)) = numerals::with_english_units(word, after) {
            self.push(TokenKind::Number(number), &rest[..length], length);
        } else if let Some((subscript, extra)) = subscript(after) {
            self.push(
                TokenKind::Name,
                &format!("{word}_{subscript}"),
                length + extra,
            );
        } else if self.in_math && word.len() <= 4 && !matches!(word, "min" | "max") {
            self.push(TokenKind::Name, word, length);
        } else {
            self.push(TokenKind::Word, word, length);
        }
    }

    fn quoted<'r>(&self, first: char, rest: &'r str) -> Option<(&'r str, usize)> {
        let close = match first {
            '\'' | '"' | '`' => first,
            '‘' => '’',
            '“' => '”',
            _ => return None,
        };
        let is_apostrophe = self.glued && self.tokens.last().is_some_and(Token::is_english);
        let inside = enclosed(rest, first, close, LONGEST_QUOTE).filter(|_| !is_apostrophe)?;
        let length = first.len_utf8() + inside.len() + close.len_utf8();
        Some((inside.trim_matches('`'), length))
    }
}

fn spelling(rest: &str) -> Option<(&'static str, usize)> {
    if rest.starts_with(|letter: char| letter.is_ascii_alphanumeric() || is_hangul(letter)) {
        return None;
    }
    SPELLINGS.iter().find_map(|(symbol, spellings)| {
        let found = spellings
            .split(' ')
            .find(|spelling| rest.starts_with(spelling))?;
        Some((*symbol, found.len()))
    })
}

/// What lies between `open`, which starts the text, and the next `close` on that line.
fn enclosed(text: &str, open: char, close: char, longest: usize) -> Option<&str> {
    let inside = text.strip_prefix(open)?;
    let mut letters = inside.char_indices().take(longest).skip(1);
    let (end, _) = letters.find(|&(_, letter)| letter == close)?;
    Some(&inside[..end]).filter(|inside| !inside.contains('\n'))
}

/// `_i`, `_{i,j}` or `[i][j]`, and its length.
fn subscript(text: &str) -> Option<(&str, usize)> {
    if let Some(rest) = text.strip_prefix('_') {
        if let Some(inside) = enclosed(rest, '{', '}', LONGEST_SUBSCRIPT) {
            return Some((inside, inside.len() + 3));
        }
        let length = run(rest, |letter| letter.is_ascii_alphanumeric());
        return (length > 0).then(|| (&rest[..length], length + 1));
    }
    let first = enclosed(text, '[', ']', LONGEST_SUBSCRIPT)?;
    let second = enclosed(&text[first.len() + 2..], '[', ']', LONGEST_SUBSCRIPT);
    Some((
        first,
        first.len() + 2 + second.map_or(0, |second| second.len() + 2),
    ))
}

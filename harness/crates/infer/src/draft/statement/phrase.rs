//! Looks for turns of phrase, and finds the nouns in them.

use super::tokens::{Token, TokenKind, is_hangul};

const PARTICLES: &str = "으로만|에서는|에서|에는|으로|로만|이며|이고|이다|까지|부터|은|는|이|가|을|를|의|에|와|과|로|도|씩";
/// Words that say nothing about which field is meant.
const FILLERS: &str = "각|각각|모든|모두|이|그|및|또|단|총|개|한|하나|이때|때|다음|이후|그리고|있|항상|입력|줄|걸쳐|걸쳐서|차례|차례대|순서대|\
    공백|빈|칸|빈칸|사이|두고|대한|번째|첫|첫째|둘째|셋째|넷째|나타내|의미하|뜻하|들어있|구분|구분되어|구분되어서|구분해|구분해서|같|다음과|\
    a|an|the|of|each|every|all|is|are|be|will|in|on|to|by|with|and|that|which|it|this|these|there|single|line|input|contain|\
    containing|consist|consisting|space|separated|given|next|following|follow|first|second|third|then|ha|representing|denoting|indicating";
/// Nouns that fit any field.
const GENERIC: &str = "수|정수|자연수|값|숫자|범위|절댓값|절대값|양|음|아닌|테스트|케이스|테스트케이스|데이터|\
    number|integer|value|positive|negative|non|absolute|test|case";

/// Tokens as one text in which phrases can be looked for. Korean has no blanks in it, since writers
/// disagree on them, and everything else has a blank on both sides.
pub struct Phrase(String);

impl Phrase {
    pub fn new(tokens: &[Token]) -> Self {
        let mut text = String::new();
        for token in tokens {
            if token.text.starts_with(is_hangul) {
                text += &token.text;
            } else {
                if !text.ends_with(' ') {
                    text.push(' ');
                }
                text += &token.text;
                text.push(' ');
            }
        }
        Self(text)
    }

    /// The few tokens from `at` on.
    pub fn after(tokens: &[Token], at: usize) -> Self {
        Self::new(&tokens[at.min(tokens.len())..tokens.len().min(at + 6)])
    }

    /// The few tokens before `at`.
    pub fn before(tokens: &[Token], at: usize) -> Self {
        Self::new(&tokens[at.saturating_sub(7)..at])
    }

    /// Here and below, `|` separates the phrases, and any of them will do.
    pub fn has(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.0.contains(phrase))
    }

    pub fn starts(&self, phrases: &str) -> bool {
        phrases
            .split('|')
            .any(|phrase| self.0.trim_start().starts_with(phrase))
    }

    pub fn ends(&self, phrases: &str) -> bool {
        phrases
            .split('|')
            .any(|phrase| self.0.trim_end().ends_with(phrase))
    }

    /// What is left after the first of these phrases that it starts with.
    pub fn without(&self, phrases: &str) -> Self {
        let text = self.0.trim_start();
        let rest = phrases
            .split('|')
            .find_map(|phrase| text.strip_prefix(phrase));
        Self(rest.unwrap_or(text).to_owned())
    }
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split('|').any(|listed| listed == word)
}

pub fn starts_with_any(word: &str, starts: &str) -> bool {
    starts.split('|').any(|start| word.starts_with(start))
}

pub fn ends_with_any(word: &str, endings: &str) -> bool {
    endings.split('|').any(|ending| word.ends_with(ending))
}

pub fn is_generic(noun: &str) -> bool {
    is_among(noun, GENERIC)
}

/// A word without its particle or its plural ending.
fn stem(word: &str) -> &str {
    if word.is_ascii() {
        return word.strip_suffix('s').unwrap_or(word);
    }
    if is_among(
        word,
        "길이|높이|넓이|나이|깊이|사이|온도|속도|난이도|지도|미로|도로|가로|세로|결과",
    ) {
        return word;
    }
    let bare = PARTICLES
        .split('|')
        .find_map(|particle| word.strip_suffix(particle));
    let bare = bare.unwrap_or(word);
    bare.strip_suffix('들').unwrap_or(bare)
}

/// The words that may tell which field is meant, with the main one last.
pub fn nouns(tokens: &[Token]) -> Vec<String> {
    let words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
    let mut nouns: Vec<String> = words
        .map(|token| stem(&token.text))
        .filter(|word| !word.is_empty() && !is_among(word, FILLERS))
        .filter(|word| {
            !["주어", "이루어", "입력", "구성", "있"]
                .iter()
                .any(|verb| word.starts_with(verb))
        })
        .map(str::to_owned)
        .collect();
    // In "the length of the name" the main word comes first.
    if tokens.iter().any(|token| token.is("of")) {
        nouns.reverse();
    }
    nouns
}

/// Whether a list goes on after this token: `A와 B`, `a, b and c`.
pub fn joins(token: &Token) -> bool {
    let is_noun = is_among(&token.text, "결과|사과|효과|초과|통과|학과");
    token.is_any(",|및|그리고|and")
        || token.kind == TokenKind::Word && ends_with_any(&token.text, "와|과") && !is_noun
}

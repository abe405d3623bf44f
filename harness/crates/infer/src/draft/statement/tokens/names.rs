//! Tells names from words, and joins a name with its subscripts.

use std::collections::HashSet;

use super::{Token, TokenKind, is_latin};
use crate::draft::statement::numerals;

/// `A_1, A_2, …, A_N` becomes one token, and `1, 2, …, N` becomes `1 ~ N`.
pub fn join_series(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        let before = joined.iter().rposition(|earlier| !earlier.is(","));
        let Some(dots) = before.filter(|&dots| joined[dots].is("…")) else {
            joined.push(token);
            continue;
        };
        let base = token.text.split(['_', 'N', 'n']).next().unwrap_or_default();
        let is_member = |earlier: &Token| match earlier.kind {
            TokenKind::Number(_) => base.is_empty() || token.text.len() == 1,
            _ => {
                let number = earlier.text.strip_prefix(base).filter(|_| !base.is_empty());
                number.is_some_and(|number| number.starts_with(['_', '0', '1', '2', '3']))
            }
        };
        let earlier = joined[..dots].iter().enumerate().rev().take(8);
        let members = earlier.take_while(|(_, earlier)| earlier.is(",") || is_member(earlier));
        match members.filter(|(_, earlier)| !earlier.is(",")).last() {
            Some((
                first,
                Token {
                    kind: TokenKind::Number(_),
                    ..
                },
            )) => {
                joined[dots].text = "~".to_owned();
                joined.swap(first + 1, dots);
                joined.truncate(first + 2);
                joined.push(token);
            }
            Some((first, _)) => {
                let last = token.text[base.len()..].trim_start_matches('_').to_owned();
                joined.truncate(first + 1);
                joined[first].kind = TokenKind::Series { last };
                joined[first].text = base.to_owned();
                joined[first].span.end = token.span.end;
            }
            None => joined.push(token),
        }
    }
    joined
}

/// `A_i` is any element of `A`, while `x_1` is a name of its own.
pub fn settle_subscript(token: &mut Token) {
    let Some((base, subscript)) = token
        .text
        .split_once('_')
        .filter(|_| token.kind == TokenKind::Name)
    else {
        return;
    };
    let is_plain = subscript
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric());
    if !is_plain || matches!(subscript, "i" | "j" | "k" | "ij" | "rc" | "xy") {
        token.kind = TokenKind::Element;
        token.text = base.to_owned();
    } else if subscript.starts_with(|first: char| first.is_ascii_digit()) {
        token.text = format!("{base}{subscript}");
    }
}

/// Tells the names of variables from words.
pub fn find_names(tokens: &mut [Token], is_korean: bool) {
    let mut compared = HashSet::new();
    for three in tokens.windows(3) {
        let (before, after) = (three[0].is_relation(), three[2].is_relation());
        let is_short = is_korean || three[1].text.len() <= 2;
        let is_equated = three[0].is("==") && three[2].is_relation() || three[2].is("==");
        if before && after || (before || after) && is_short || is_equated {
            compared.insert(three[1].text.clone());
        }
    }
    for at in 0..tokens.len() {
        let next = tokens.get(at + 1);
        let before_word = next.is_some_and(|next| {
            let is_word = next.kind == TokenKind::Word && next.text.len() > 1;
            let is_verb = next.is_any("and|is|will|denotes|denoting|representing|lines|integers");
            is_word && !is_verb
                || next.kind == TokenKind::Quoted
                || next.text.parse::<u64>().is_ok()
        });
        let after_apostrophe = at > 0 && tokens[at - 1].is_any("'|’");
        let token = &mut tokens[at];
        if token.kind != TokenKind::Word || !token.text.starts_with(is_latin) {
            continue;
        }
        let letters = token
            .text
            .chars()
            .filter(|letter| !letter.is_ascii_digit())
            .count();
        let is_article = !is_korean && token.is_any("a|A|I") && before_word;
        let is_possessive = token.is_any("s|t") && token.glued && after_apostrophe;
        if (letters == 1 || compared.contains(&token.text)) && !is_article && !is_possessive {
            token.kind = TokenKind::Name;
        } else {
            token.text = token.text.to_lowercase();
            if let Some(value) = numerals::in_english(&token.text) {
                token.kind = TokenKind::Spelled(value);
            }
        }
    }
}

//! Expands a `macro_rules!` call, to learn which items it makes. The bundle keeps the call itself.

use std::collections::HashMap;
use std::ops::Range;

use super::items::{self, find_outside_angles};
use super::tokens::{Kind, Token, Tokens, pair_brackets};

pub const MAX_TOKENS: usize = 1_000_000;

/// What a `$name` matched.
enum Bound {
    One(Range<usize>),
    Many(Vec<Bound>),
}

type Bindings<'a> = HashMap<&'a str, Bound>;

/// `rules` and `arguments` are opening brackets. Gives nothing when no rule is seen to match.
pub fn expand<'a>(tokens: &Tokens<'a>, rules: usize, arguments: usize) -> Option<Vec<Token<'a>>> {
    let (mut rest, input) = (tokens.inside(rules), tokens.inside(arguments));
    while !rest.is_empty() {
        let (pattern, body) = (rest.start, tokens.after(rest.start) + 1);
        let mut bindings = Bindings::new();
        if take(tokens, tokens.inside(pattern), input.clone(), &mut bindings) == Some(input.end) {
            let mut made = Vec::new();
            transcribe(
                tokens,
                tokens.inside(body),
                &bindings,
                &mut Vec::new(),
                &mut made,
            )?;
            pair_brackets(&mut made).ok()?;
            return Some(made);
        }
        rest.start = tokens.after(body) + 1;
    }
    None
}

/// The separator and the operator that follow `$(…)`, whose bracket is at `open`.
pub fn repetition(tokens: &Tokens, open: usize) -> (Range<usize>, usize) {
    let start = tokens.after(open);
    let is_operator = |index| matches!(tokens.at(index), "*" | "+" | "?");
    let operator = if tokens.are(start, &["+", "*"]) || tokens.are(start, &["+", "+"]) {
        start + 1
    } else {
        (start..start + 3)
            .find(|&index| is_operator(index))
            .unwrap_or(start)
    };
    (start..operator, operator)
}

fn variables<'a>(tokens: &Tokens<'a>, range: Range<usize>) -> Vec<&'a str> {
    let names = range.filter(|&index| tokens.before(index, 1) == "$" && tokens.is_word(index));
    names.map(|index| tokens.at(index)).collect()
}

/// Matches `pattern` against the start of `input`, and gives the index where the match ends.
fn take<'a>(
    tokens: &Tokens<'a>,
    mut pattern: Range<usize>,
    mut input: Range<usize>,
    bindings: &mut Bindings<'a>,
) -> Option<usize> {
    while !pattern.is_empty() {
        let (here, there) = (pattern.start, input.start);
        (pattern.start, input.start) = if tokens.are(here, &["$", "("]) {
            let (separator, operator) = repetition(tokens, here + 1);
            let (mut end, mut next, mut rounds) = (there, Some(there), Vec::new());
            while let Some(start) = next {
                let mut round = Bindings::new();
                let taken = take(
                    tokens,
                    tokens.inside(here + 1),
                    start..input.end,
                    &mut round,
                );
                let Some(taken) = taken.filter(|&taken| taken > start) else {
                    break;
                };
                rounds.push(round);
                end = taken;
                next = take(tokens, separator.clone(), end..input.end, bindings);
                next = next.filter(|_| tokens.at(operator) != "?");
            }
            if rounds.is_empty() && tokens.at(operator) == "+" {
                return None;
            }
            for name in variables(tokens, tokens.inside(here + 1)) {
                bindings.insert(
                    name,
                    Bound::Many(
                        rounds
                            .iter_mut()
                            .filter_map(|all| all.remove(name))
                            .collect(),
                    ),
                );
            }
            (operator + 1, end)
        } else if tokens.at(here) == "$" && tokens.at(here + 2) == ":" {
            let end = fragment(tokens, tokens.at(here + 3), input.clone())?.min(input.end);
            bindings.insert(tokens.at(here + 1), Bound::One(there..end));
            (here + 4, end)
        } else {
            if input.is_empty() || tokens.at(here) != tokens.at(there) {
                return None;
            }
            let inner = tokens.inside(there);
            if tokens.get(here).reach > 0
                && take(tokens, tokens.inside(here), inner.clone(), bindings)? != inner.end
            {
                return None;
            }
            (tokens.after(here), tokens.after(there))
        };
    }
    Some(input.start)
}

/// Where a fragment ends. Rust allows only a few tokens to follow each kind, so no parser is needed.
fn fragment(tokens: &Tokens, kind: &str, input: Range<usize>) -> Option<usize> {
    let (start, first) = (input.start, tokens.get(input.start));
    let until = |stop: Option<usize>| Some(stop.unwrap_or(input.end)).filter(|&end| end > start);
    let starts_type =
        first.kind == Kind::Word || matches!(first.text, "(" | "[" | "&" | "*" | "<" | "::" | "!");
    match kind {
        "vis" if first.text != "pub" => Some(start),
        "vis" if matches!(tokens.at(start + 2), "crate" | "super" | "self" | "in") => {
            Some(tokens.after(start + 1))
        }
        _ if input.is_empty() => None,
        "vis" => Some(start + 1),
        "ident" => (first.kind == Kind::Word && first.text != "_").then_some(start + 1),
        "lifetime" => (first.kind == Kind::Lifetime).then_some(start + 1),
        "literal" => {
            let value = start + usize::from(first.text == "-");
            let is_literal =
                tokens.get(value).kind == Kind::Literal || matches!(first.text, "true" | "false");
            is_literal.then_some(value + 1)
        }
        "block" => (first.text == "{").then(|| tokens.after(start)),
        "item" => Some(items::item(tokens, input).range.end),
        "tt" => {
            let operators = "<<= >>= << >> <= >= == != && || += -= *= /= %= ^= &= |=";
            let is_operator = |end: &usize| {
                operators
                    .split(' ')
                    .any(|text| text == tokens.text(start..*end))
            };
            [start + 3, start + 2]
                .into_iter()
                .find(is_operator)
                .or(Some(tokens.after(start)))
        }
        "ty" | "path" if starts_type => until(Some(type_end(tokens, input.clone()))),
        "pat" | "pat_param" => until(tokens.find(input.clone(), &[",", "=>", "=", "if", "in"])),
        "expr" | "expr_2021" | "stmt" | "meta" => {
            let mut from = start;
            if first.text == "|" {
                from = tokens.find(start + 1..input.end, &["|"])?;
            }
            while let Some(path) = tokens.find(from..input.end, &[",", ";", "=>", "::"]) {
                from = match (tokens.at(path), tokens.at(path + 1)) {
                    ("::", "<") => find_outside_angles(tokens, path + 2..input.end, &[">"])?,
                    ("::", _) => path + 1,
                    _ => return until(Some(path)),
                };
            }
            until(None)
        }
        _ => None,
    }
}

fn type_end(tokens: &Tokens, input: Range<usize>) -> usize {
    let mut index = input.start;
    while index < input.end {
        let previous = if index == input.start {
            "&"
        } else {
            tokens.before(index, 1)
        };
        let wants_type = matches!(
            previous,
            "&" | "*" | "::" | "->" | "+" | "mut" | "const" | "dyn" | "impl"
        ) || tokens.get(index.wrapping_sub(1)).kind == Kind::Lifetime;
        index = match tokens.at(index) {
            "<" => find_outside_angles(tokens, index + 1..input.end, &[">"])
                .map_or(input.end, |end| end + 1),
            "::" | "->" | "+" | "(" | "!" => tokens.after(index),
            _ if wants_type => tokens.after(index),
            _ => break,
        };
    }
    index
}

fn transcribe<'a>(
    tokens: &Tokens<'a>,
    mut body: Range<usize>,
    bindings: &Bindings,
    rounds: &mut Vec<usize>,
    made: &mut Vec<Token<'a>>,
) -> Option<()> {
    let value = |name: &str, rounds: &[usize]| {
        rounds
            .iter()
            .try_fold(bindings.get(name)?, |bound, &round| match bound {
                Bound::Many(all) => all.get(round),
                Bound::One(_) => Some(bound),
            })
    };
    while !body.is_empty() {
        let (here, token) = (body.start, tokens.get(body.start));
        body.start += 1;
        if made.len() > MAX_TOKENS {
            return None;
        } else if tokens.are(here, &["$", "("]) {
            let (separator, operator) = repetition(tokens, here + 1);
            let names = variables(tokens, tokens.inside(here + 1));
            let count = names.iter().find_map(|name| match value(name, rounds)? {
                Bound::Many(all) => Some(all.len()),
                Bound::One(_) => None,
            });
            for round in 0..count? {
                made.extend(
                    separator
                        .clone()
                        .filter(|_| round > 0)
                        .map(|index| tokens.get(index)),
                );
                rounds.push(round);
                transcribe(tokens, tokens.inside(here + 1), bindings, rounds, made)?;
                rounds.pop();
            }
            body.start = operator + 1;
        } else if let ("$", Some(Bound::One(range))) =
            (token.text, value(tokens.at(here + 1), rounds))
        {
            made.extend(range.clone().map(|index| Token {
                replaces: Some(token.start),
                ..tokens.get(index)
            }));
            body.start += 1;
        } else if !tokens.are(here, &["$", "crate"]) {
            made.push(token);
        }
    }
    Some(())
}

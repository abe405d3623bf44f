//! What a statement says besides bounds: alphabets, lists of values, and conditions.

use std::ops::Range;

use harness_spec::syntax::{Expr, Function, Operator, Rule};

use super::claim::{Aspect, Fact, Subject};
use super::formula::{formula_at, formulas};
use super::phrase::Phrase;
use super::prose::subject_at;
use super::tokens::{Token, TokenKind};
use super::{Section, Sentence};
use crate::draft::expr::{constant, has_names};

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS: &str = "0123456789";
const DENIALS: &str = "없|않|아니| no | not | never | without ";

/// A rule, and the phrases that state it.
const RULES: [(Rule, &str); 8] = [
    (
        Rule::Distinct,
        "서로다르|서로다른|모두다르|모두다른|다르다|다릅니다|겹치지않|중복되지않|중복없|중복은없|중복이없|같지않|한번씩|한번만|순열|집합|고유한|distinct|unique |different|no two|permutation|exactly once",
    ),
    (
        Rule::Sorted,
        "오름차순|비내림차순|증가하는순|감소하지않는순|정렬되어|정렬된|non - decreasing|nondecreasing|increasing order|ascending|sorted",
    ),
    (
        Rule::Descending,
        "내림차순|비오름차순|감소하는순|non - increasing|nonincreasing|decreasing order|descending",
    ),
    (Rule::Tree, "트리|tree"),
    (
        Rule::Connected,
        "연결그래프|연결되어있|항상연결|모두연결|경로가존재|경로가항상|이동할수있|이동이가능|도달할수있|connected|reachable",
    ),
    (
        Rule::Acyclic,
        "사이클이없|사이클은없|사이클이존재하지|acyclic|no cycle|dag ",
    ),
    (Rule::Symmetric, "대칭|symmetric"),
    (
        Rule::Balanced,
        "올바른괄호|balanced|regular bracket|valid parenthes",
    ),
];

pub fn read(sentence: &mut Sentence) {
    letters(sentence);
    lists(sentence);
    let tokens = sentence.tokens;
    let whole = Phrase::new(tokens);
    let is_allowed = whole.has("수도있|같을수있|될수있|필요는없|not necessarily| may ");
    for at in 0..tokens.len() {
        if !matches!(tokens[at].kind, TokenKind::Word | TokenKind::Spelled(_)) {
            continue;
        }
        let here = Phrase::after(tokens, at);
        let rest = Phrase::new(&tokens[at..tokens.len().min(at + 14)]);
        let denies_repeats = here.starts("같은|같거나|중복|동일한|여러번|same|repeated|duplicate|twice|more than once|multiple edges|self")
            && (rest.has("없|않") || whole.has(" no | not | never "))
            && !Phrase::before(tokens, at).ends("거나|다음과|아래와");
        let stated = RULES.iter().find(|(_, phrases)| here.starts(phrases));
        let rule = stated
            .map(|(rule, _)| *rule)
            .or(denies_repeats.then_some(Rule::Distinct));
        let fact = if let Some(rule) = rule.filter(|_| !is_allowed) {
            if rule == Rule::Sorted
                && sentence.section != Section::Story
                && here.starts("오름차순|증가|increasing")
            {
                let subject = subject_at(sentence, at);
                sentence.claim_at(
                    subject,
                    Fact::Rule(Rule::Distinct),
                    words_around(tokens, at),
                    at,
                );
            }
            Fact::Rule(rule)
        } else if here.starts("홀수|odd ") && !whole.has("짝수| even ") {
            Fact::Remainder {
                divisor: 2,
                remainder: 1,
            }
        } else if here.starts("짝수|even ") && !whole.has("홀수| odd ") {
            Fact::Remainder {
                divisor: 2,
                remainder: 0,
            }
        } else if here.starts("소수|prime") && !here.starts("소수점|소수부|소수첫|소수둘")
        {
            Fact::Prime
        } else if here.starts("서로소|coprime|relatively prime") {
            let subject = subject_at(sentence, at);
            let names: Vec<Expr> = subject.names().map(Expr::name).collect();
            if names.len() != 2 {
                continue;
            }
            Fact::Holds(Expr::call(Function::Gcd, names).with(Operator::Eq, Expr::integer(1)))
        } else if here
            .starts("적어도하나|적어도한|하나이상|한개이상|한명이상|최소한개|최소하나|at least one")
        {
            Fact::Occurs
        } else {
            continue;
        };
        let mut subject = subject_at(sentence, at);
        if denies_repeats {
            // In `같은 이름은 없다` the subject comes after the word.
            let later = subject_at(sentence, tokens.len().min(at + 4));
            subject.references.extend(later.references);
        }
        sentence.claim_at(subject, fact, words_around(tokens, at), at);
    }
    for formula in formulas(tokens) {
        let after = Phrase::after(tokens, formula.end);
        let is_multiple = after.starts("의배수|로나누어떨어|으로나누어떨어")
            || Phrase::before(tokens, formula.start).ends("multiple of|divisible by");
        if is_multiple && has_names(&formula.expr) && !whole.has(DENIALS) {
            for name in subject_at(sentence, formula.start)
                .names()
                .filter(|name| Expr::name(name) != formula.expr)
            {
                let remainder = Expr::name(name).with(Operator::Rem, formula.expr.clone());
                let holds = Fact::Holds(remainder.with(Operator::Eq, Expr::integer(0)));
                sentence.claim(
                    Subject::default(),
                    holds,
                    words_around(tokens, formula.start),
                );
            }
        }
        if let Some(divisor @ 2..) = constant(&formula.expr)
            .map(|value| value as i128)
            .filter(|_| is_multiple)
        {
            let fact = if whole.has(DENIALS) {
                Fact::NotMultipleOf(divisor)
            } else {
                Fact::Remainder {
                    divisor,
                    remainder: 0,
                }
            };
            let quoted = formula.start.saturating_sub(2)..tokens.len().min(formula.end + 3);
            sentence.claim(subject_at(sentence, formula.start), fact, quoted);
        }
    }
}

fn letters(sentence: &mut Sentence) {
    let tokens = sentence.tokens;
    let whole = Phrase::new(tokens);
    let is_list = whole.has("이루어|구성|consist|only|contain|composed");
    for at in 0..tokens.len() {
        let here = Phrase::after(tokens, at);
        let is_denied = Phrase::new(&tokens[at..tokens.len().min(at + 2)]).has("없|않|구분|구별")
            || here.has("포함하지않|포함되지않");
        let mut quoted = at..at + 1;
        let fact = if let Some(letters) = letter_range(tokens, at) {
            quoted.end += 2;
            // It narrows "lowercase letters", but may also be one class among others.
            let subject = subject_at(sentence, at);
            sentence.claim(subject, Fact::OnlyLetters(letters.clone()), quoted.clone());
            Fact::Letters(letters)
        } else if let Some(letter) = single_letter(tokens, at) {
            Fact::Letters(letter.to_string())
        } else if let Some((letters, start)) = letters_before(tokens, at) {
            quoted.start = start;
            Fact::OnlyLetters(letters)
        } else if is_denied {
            continue;
        } else if here.starts("대소문자|대 / 소문자|대 , 소문자") {
            Fact::Letters(format!("{LOWER}{UPPER}"))
        } else if here.starts("알파벳|영문|영어|letters|alphabetic") && !here.has("소문자|대문자")
        {
            Fact::Alphabet
        } else if here.starts("소문자|영소문자|lower|small ") {
            Fact::Letters(LOWER.to_owned())
        } else if here.starts("대문자|영대문자|upper|capital") {
            Fact::Letters(UPPER.to_owned())
        } else if here.starts("숫자|digits") && is_list || here.starts("a digit ") {
            Fact::Letters(DIGITS.to_owned())
        } else if here.starts("printable ascii") {
            Fact::Letters((' '..='~').collect())
        } else if here.starts("alphanumeric") {
            Fact::Letters(format!("{LOWER}{UPPER}{DIGITS}"))
        } else if here.starts("공백|띄어쓰기|spaces")
            && is_list
            && !here.has("구분|없|사이|두고|않")
            && !whole.has("separated")
        {
            Fact::Letters(" ".to_owned())
        } else {
            continue;
        };
        let subject = Subject {
            aspect: Aspect::Value,
            ..subject_at(sentence, quoted.start)
        };
        sentence.claim(subject, fact, quoted);
    }
}

/// The letters of `w, o, l, f로만` or `L, R 중 하나` that end at this token, and where they start.
fn letters_before(tokens: &[Token], at: usize) -> Option<(String, usize)> {
    if !Phrase::after(tokens, at)
        .starts("로만|으로만|만으로|중하나|중의하나|로이루어|으로이루어|로구성")
    {
        return None;
    }
    let is_letter = |token: &Token| token.text.len() == 1 && !token.is(",");
    let is_listed =
        |token: &&Token| is_letter(token) || token.is_any(",|와|과|또는|혹은|나|이나|그리고");
    let start = at - tokens[..at].iter().rev().take_while(is_listed).count();
    let listed = tokens[start..at].iter().filter(|token| is_letter(token));
    let letters: String = listed.map(|token| token.text.as_str()).collect();
    let is_whole = tokens[start..].first().is_some_and(is_letter)
        && !tokens[start..at]
            .iter()
            .any(|token| token.is_any("(|)|~|-"));
    (letters.len() >= 2 && is_whole).then_some((letters, start))
}

/// The letters of `'a' to 'h'`, `'0' ~ '9'` or `'a' ≤ s[i] ≤ 'f'`.
fn letter_range(tokens: &[Token], at: usize) -> Option<String> {
    let last = match tokens.get(at + 1)? {
        link if link.is_any("to|~|-|부터") => at + 2,
        link if link.is("≤") => at + 4,
        _ => return None,
    };
    tokens.get(last)?;
    let (first, last) = (single_letter(tokens, at)?, single_letter(tokens, last)?);
    (first.is_alphanumeric() && first < last).then(|| (first..=last).collect())
}

/// A character that is shown as such: `'#'`, or `(.)`.
fn single_letter(tokens: &[Token], at: usize) -> Option<char> {
    let token = &tokens[at];
    let in_brackets =
        at > 0 && tokens[at - 1].is("(") && tokens.get(at + 1).is_some_and(|next| next.is(")"));
    let is_shown =
        token.kind == TokenKind::Quoted || in_brackets && token.kind == TokenKind::Symbol;
    token
        .text
        .parse()
        .ok()
        .filter(|letter: &char| is_shown && letter.is_ascii_graphic())
}

/// `0 또는 1`, `1, 2, 3 중 하나`, `{0, 0.5, 1}`.
fn lists(sentence: &mut Sentence) {
    let tokens = sentence.tokens;
    let mut at = 0;
    while at < tokens.len() {
        let start = at;
        let mut values = Vec::new();
        let mut end = at;
        while let Some(formula) =
            formula_at(tokens, at).filter(|formula| constant(&formula.expr).is_some())
        {
            if sentence.in_bound[at] || matches!(tokens[at].kind, TokenKind::Spelled(_)) {
                break;
            }
            end = formula.end;
            values.push(formula.expr);
            let links = tokens[end..]
                .iter()
                .take_while(|token| token.is_any(",|또는|혹은|이나|나|or|과|와"));
            at = end + links.count();
            if at == end {
                break;
            }
        }
        at = at.max(start + 1);
        let inside = Phrase::new(&tokens[start..end]);
        let is_choice = inside.has("또는|혹은|나| or ")
            || Phrase::after(tokens, end)
                .without("}")
                .starts("중|둘중|로만|으로만|만|로이루어|으로이루어")
            || Phrase::before(tokens, start).ends("∈ {|one of");
        if values.len() >= 2 && is_choice {
            let subject = match tokens[..start] {
                [.., ref name, ref member, _] if member.is("∈") => {
                    Subject::named(&name.text, Aspect::Value)
                }
                _ => subject_at(sentence, start),
            };
            sentence.claim(subject, Fact::OneOf(values), start..end);
        }
    }
}

/// A few words on each side of this token, to quote.
fn words_around(tokens: &[Token], at: usize) -> Range<usize> {
    let starts_word = |&at: &usize| !tokens[at].glued || at == 0;
    let start = (0..at).rev().filter(starts_word).take(2).last();
    let end = (at + 1..tokens.len()).filter(starts_word).nth(3);
    start.unwrap_or(at)..end.unwrap_or(tokens.len())
}

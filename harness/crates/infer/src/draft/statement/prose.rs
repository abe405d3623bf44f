//! Bounds in words: `N은 50보다 작거나 같은 자연수`, "at most 100 characters", and whom they are about.

use std::ops::Range;

use harness_spec::syntax::Expr;

use super::Sentence;
use super::claim::{Aspect, Fact, Limit, Reference, Side, Subject};
use super::formula::{Formula, formulas};
use super::phrase::{Phrase, ends_with_any, is_among, joins, nouns};
use super::tokens::{Token, TokenKind};
use crate::draft::expr::as_name;

/// A side, the gap that strictness leaves, and the phrases that follow the limit in Korean.
const AFTER_LIMIT: [(Side, i128, &str); 4] = [
    (
        Side::Upper,
        0,
        "보다작거나같|보다같거나작|보다짧거나같|보다적거나같|보다크지않|보다길지않|보다많지않|이하|이내|넘지않|넘지는않|넘어가지않|넘을수없|초과하지않|or less|or fewer",
    ),
    (
        Side::Lower,
        0,
        "보다크거나같|보다같거나크|보다같거나큰|보다길거나같|보다많거나같|보다작지않|이상|or more|or greater",
    ),
    (Side::Upper, 1, "보다작|보다짧|보다적|미만"),
    (Side::Lower, 1, "보다크|보다큰|보다길|보다많|초과"),
];
/// The same for the phrases before the limit.
const BEFORE_LIMIT: [(Side, i128, &str); 4] = [
    (
        Side::Upper,
        0,
        "최대|최대길이|최대길이는|많아야|최댓값은|at most|up to|no more than|not more than|no greater than|not greater than|no larger than|not larger than|\
        no longer than|not longer than|not be longer than|not be greater than|not be more than|not exceed|not exceeding|t exceed|never exceed|never exceeds|\
        less than or equal to|smaller than or equal to|less or equal to|less than or equal|maximum of|maximum|≤",
    ),
    (
        Side::Lower,
        0,
        "최소|적어도|최소한|at least|no less than|not less than|no fewer than|no smaller than|not smaller than|\
        greater than or equal to|larger than or equal to|greater or equal to|minimum of|≥",
    ),
    (
        Side::Upper,
        1,
        "less than|smaller than|fewer than|shorter than|below|<",
    ),
    (
        Side::Lower,
        1,
        "greater than|larger than|more than|longer than|>",
    ),
];
const UNITS: &str = "글자|자리수|자리|자|개|줄|명|번|원|초|분|일|년|점|회|장|마리|도|편|대|권|곡|칸|층|문제|cm|km|kg|m |)";
/// The units that count things, and so give the length of a list.
const COUNTERS: &str = "개|명|편|대|권|장|곡|마리|문제";
/// How the adjectives and verbs end that look like a topic, as `주어지는` does.
const NOT_TOPICS: &str = "지는|하는|되는|있는|없는|않는|않은|같은|작은|많은|적은|짧은|높은|낮은|내는|오는|가는|받은|받는|얻은|넘는|남은|놓은|\
    이루는|라는|다는|에는|에서는|부터는|까지는|또는|혹은|갖는|먹는|찾는|걸리는|로는|때는|경우는";

pub fn read(sentence: &mut Sentence) {
    let tokens = sentence.tokens;
    let found = formulas(tokens);
    for (index, formula) in found.iter().enumerate() {
        if sentence.in_bound[formula.start] {
            continue;
        }
        if let Some(last) = found
            .get(index + 1)
            .filter(|next| is_range(tokens, formula, next))
        {
            let whole = formula.start..last.end;
            bound(sentence, Side::Lower, 0, formula, whole.clone());
            bound(sentence, Side::Upper, 0, last, whole);
            continue;
        }
        let before = Phrase::before(tokens, formula.start);
        let after = Phrase::after(tokens, formula.end)
            .without(UNITS)
            .without("을|를|은|는");
        let after = if after.starts("보다는") {
            Phrase::new(&[])
        } else {
            after
        };
        let follows = AFTER_LIMIT
            .iter()
            .find(|(.., phrases)| after.starts(phrases));
        let precedes = BEFORE_LIMIT
            .iter()
            .find(|(.., phrases)| before.ends(phrases));
        if let Some(&(side, gap, _)) = follows.or(precedes) {
            bound(sentence, side, gap, formula, formula.start..formula.end);
        } else if Phrase::after(tokens, formula.end)
            .starts("자리수|자리자연수|자리정수|자리의자연수|자리양의|- digit")
        {
            for side in Side::BOTH {
                bound(sentence, side, 0, formula, formula.start..formula.end);
            }
        }
    }
    for at in 0..tokens.len() {
        let here = Phrase::after(tokens, at);
        let least = if here.starts("음이아닌|음수가아닌|non - negative|nonnegative") {
            0
        } else if here.starts("자연수|양의정수|양수|positive|natural number") {
            let or_zero = here.has("또는 0 |혹은 0 |이거나 0 | or zero")
                || Phrase::before(tokens, at).ends(" 0 또는| 0 혹은| 0 이나| 0 과");
            i128::from(!or_zero)
        } else {
            continue;
        };
        let subject = Subject {
            aspect: Aspect::Value,
            ..subject_at(sentence, at)
        };
        if !here.has("음수가모두|음수도| negative integers or") {
            sentence.claim(
                subject,
                Fact::Least(least),
                at..at + 1 + usize::from(here.starts("음이|양의")),
            );
        }
    }
}

/// `1부터 N까지`, `1과 N 사이`, `1 ~ 9`, "between 1 and 9", "[1, 9]".
fn is_range(tokens: &[Token], first: &Formula, last: &Formula) -> bool {
    let between = Phrase::new(&tokens[first.end..last.start]).without(UNITS);
    let before = Phrase::before(tokens, first.start);
    let after = Phrase::after(tokens, last.end).without(UNITS);
    let are_letters = [first, last].iter().all(|end| as_name(&end.expr).is_some());
    let names_lines = Phrase::new(&tokens[first.end..last.start]).has("째|줄|행");
    if last.start - first.end > 2
        || names_lines
        || are_letters
        || after.starts("째|줄")
        || Phrase::after(tokens, last.end).starts("줄")
    {
        return false;
    }
    between.starts("~") && last.start == first.end + 1
        || between.ends("부터|에서") && after.starts("까지|사이|범위|중|의")
        || between.ends("과|와") && after.has("사이") && after.starts("사이|을포함|를포함")
        || before.ends("between") && between.ends("and")
        || before.ends("from|range|range of|between") && between.ends(" to| through")
        || before.ends("[") && between.ends(",") && after.starts("]")
}

fn bound(sentence: &mut Sentence, side: Side, gap: i128, limit: &Formula, whole: Range<usize>) {
    let tokens = sentence.tokens;
    let after = Phrase::after(tokens, whole.end);
    let words = tokens[whole.end..]
        .iter()
        .take(3)
        .take_while(|token| token.kind == TokenKind::Word);
    let end = whole.end + words.count();
    let near = Phrase::new(&tokens[whole.end..end]);
    let is_counted = matches!(tokens[limit.start].kind, TokenKind::Spelled(_))
        && !after.has("글자|자리| character| letter| digit");
    let is_denied = gap == 1 && Phrase::new(&tokens[whole.end..]).ends("없다|없습니다");
    let counts_events = Phrase::after(tokens, limit.end).starts("번")
        && !after.starts("번부터|번까지")
        && whole.end == limit.end
        && whole.start == limit.start;
    let means_some = near.has("번이상|개이상")
        && !Phrase::after(tokens, end).has("이하|미만")
        && !after.has("이하");
    if near.has("경우|이면|라면|다면|일때")
        || means_some
        || is_counted
        || is_denied
        || counts_events
    {
        return;
    }
    let mut subject = subject_at(sentence, whole.start);
    let before = Phrase::new(&tokens[whole.start.saturating_sub(3)..whole.start]);
    let units = Phrase::after(tokens, limit.end);
    if units.starts("자리|digit|decimal digit") {
        subject.aspect = Aspect::Digits;
    } else if subject.aspect == Aspect::Sum {
        // The sum of the lengths is still a sum.
    } else if before.has("절댓값|절대값") || after.has("absolute value") {
        subject.aspect = Aspect::Absolute;
    } else if before.has("길이|length")
        || Phrase::before(tokens, whole.start).has("길이가")
        || units.starts("글자|개의문자|개의알파벳|개의글자|개의소문자|개의대문자|개의영")
        || units.starts("자") && !units.starts("자연수")
        || near.has(" character| letter| lowercase| uppercase")
    {
        subject.aspect = Aspect::Length;
    } else if units.starts("줄|개의줄|개의테스트|lines|test")
        || units.starts("개") && subject.names().next().is_none()
        || units.starts(COUNTERS) && sentence.is_of_function
    {
        subject.aspect = Aspect::Count;
    } else if before.has("합이|합은|차이|곱이") {
        return;
    }
    // In `길이 1 이상, 9 이하` the second bound is of the length too.
    if let Some(lower) = sentence.claims.last()
        && matches!(
            lower.fact,
            Fact::Bound {
                side: Side::Lower,
                ..
            }
        )
        && (side, subject.aspect, lower.subject.aspect)
            == (Side::Upper, Aspect::Value, Aspect::Length)
        && Phrase::before(tokens, whole.start).ends("이상|이상 ,")
    {
        subject.aspect = Aspect::Length;
    }
    // The comma of `1 이상, 9 이하` does not end a phrase.
    let comma = tokens[whole.end..]
        .iter()
        .take(3)
        .position(|token| token.kind != TokenKind::Word);
    let comma = comma.filter(|&comma| {
        side == Side::Lower && tokens[whole.end + comma].is(",") && !tokens[whole.end].is_english()
    });
    sentence.mark_bound(whole.start..comma.map_or(whole.end, |comma| whole.end + comma + 1));
    let lead = tokens[..whole.start]
        .iter()
        .rev()
        .take(3)
        .take_while(|token| token.kind != TokenKind::Symbol || token.is("["))
        .count();
    let closes_range = tokens.get(end).is_some_and(|token| token.is("]"));
    let quoted = whole.start - lead..end + usize::from(closes_range);
    // "M is at most N" also bounds N, which matters if N comes later.
    if let (Some(other), Aspect::Value) = (as_name(&limit.expr), subject.aspect) {
        for name in subject.names() {
            let limits = vec![Limit {
                expr: Expr::name(name),
                gap,
            }];
            let fact = Fact::Bound {
                side: side.opposite(),
                limits,
            };
            sentence.claim(Subject::named(other, Aspect::Value), fact, quoted.clone());
        }
    }
    let limits = vec![Limit {
        expr: limit.expr.clone(),
        gap,
    }];
    sentence.claim_at(subject, Fact::Bound { side, limits }, quoted, whole.start);
}

/// Whom the sentence is about at this token.
pub fn subject_at(sentence: &Sentence, at: usize) -> Subject {
    let tokens = sentence.tokens;
    let mut aspect = None;
    for end in (0..at).rev().filter(|&end| ends_topic(tokens, end)) {
        let boundary = (0..end).rev().find(|&before| {
            ends_clause(tokens, before)
                || ends_topic(tokens, before)
                || is_opening(sentence, before)
        });
        let start = boundary.map_or(0, |boundary| boundary + 1);
        let mut subject = subject_before(sentence, start..end + 1);
        subject.aspect = *aspect.get_or_insert(subject.aspect);
        // In `이름은 …이고, 길이는 …` the length is the name's.
        let is_bare = |reference: &Reference| {
            reference.name.is_none()
                && reference
                    .nouns
                    .iter()
                    .all(|noun| is_among(noun, "길이|length|값|절댓값"))
        };
        if !subject.references.iter().all(is_bare) {
            return subject;
        }
    }
    // "An integer n between 1 and 9" has no verb.
    let named = tokens[..at]
        .iter()
        .rev()
        .take(5)
        .take_while(|token| token.is_english() || token.is_name());
    let named = named
        .filter(|token| token.is_name())
        .find(|_| tokens[at - 1].is_english());
    match named.filter(|_| !Phrase::after(tokens, at).starts("positive|non")) {
        Some(name) if !Phrase::before(tokens, at).has(" lines | integers | words ") => {
            Subject::named(&name.text, Aspect::Value)
        }
        _ => Subject {
            aspect: aspect.unwrap_or_default(),
            ..Subject::default()
        },
    }
}

/// Whether a subject cannot reach back over this token.
fn is_opening(sentence: &Sentence, at: usize) -> bool {
    let token = &sentence.tokens[at];
    let is_closed = sentence.tokens[at..]
        .iter()
        .take(8)
        .any(|later| later.is(")"));
    let ends_first_remark =
        token.is(")") && sentence.tokens[0].is("(") && sentence.in_bound[at - 1];
    ends_first_remark
        || token.is_any(";|:|where|that")
        || token.is("(") && !is_closed
        || token.text.starts_with("줄에")
}

pub fn ends_topic(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    if token.is(":") {
        return at > 0 && tokens[at - 1].kind == TokenKind::Argument;
    }
    if token.is_english() {
        let is_empty_subject = at > 0 && tokens[at - 1].is_any("there|which|line|input|will|lines");
        return token.is_any("is|are|will|does|do|has|have|consists|consist|contains|must|can")
            && !is_empty_subject;
    }
    let is_noun = ends_with_any(&token.text, "가지는") && token.text.len() > 12
        || is_among(&token.text, "나머지는|페이지는|메시지는");
    token.kind == TokenKind::Word
        && ends_with_any(&token.text, "은|는")
        && (is_noun || !ends_with_any(&token.text, NOT_TOPICS))
}

/// Whether this is a Korean verb that joins two clauses, as `주어지고` does.
pub fn ends_clause(tokens: &[Token], at: usize) -> bool {
    let endings = "지고|이고|있고|같고|않고|없고|되고|하고|크고|작고|오고|며|는데|지만";
    let goes_on = tokens
        .get(at + 1)
        .is_some_and(|next| next.text.starts_with(['있', '싶']));
    tokens[at].kind == TokenKind::Word && ends_with_any(&tokens[at].text, endings) && !goes_on
}

/// The subject that these tokens spell out.
pub fn subject_before(sentence: &Sentence, range: Range<usize>) -> Subject {
    let tokens = &sentence.tokens[range];
    let phrase = Phrase::new(tokens);
    let has_sum = tokens
        .iter()
        .any(|token| token.is_any("합은|합|총합은|합이|합의|sum|total|∑"));
    let aspect = if has_sum && !phrase.has("total number of") {
        Aspect::Sum
    } else if phrase.has("절댓값|절대값|absolute") {
        Aspect::Absolute
    } else if phrase.has("자릿수|자리수|number of digits") {
        Aspect::Digits
    } else if phrase.has("길이|length|글자수") {
        Aspect::Length
    } else if phrase.has("개수|갯수|케이스의수|줄의수|number of") {
        Aspect::Count
    } else {
        Aspect::Value
    };
    let mut references = Vec::new();
    for part in tokens.split_inclusive(joins) {
        let is_meant = |at: &usize| {
            let counts = Phrase::after(part, at + 1).starts("개|번|명|lines|integers|numbers|- th");
            part[*at].is_name() && !counts
        };
        let name = (0..part.len())
            .rev()
            .find(is_meant)
            .map(|at| part[at].text.clone());
        let nouns = nouns(part);
        if name.is_some() || !nouns.is_empty() {
            references.push(Reference { name, nouns });
        }
    }
    let is_sweeping = phrase.has("모든|입력|주어지는|각각| all | every | each | input ");
    Subject {
        references,
        aspect,
        is_sweeping,
    }
}

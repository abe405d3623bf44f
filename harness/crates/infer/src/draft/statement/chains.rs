//! Bounds in symbols: `1 ≤ K ≤ N ≤ 10^5`, `1 ≤ N, M ≤ 100`, `|x| < 10^9`, `u ≠ v`.

use harness_spec::syntax::{Expr, ExprKind, Function, Operator};

use super::Sentence;
use super::claim::{Aspect, Fact, Limit, Side, Subject};
use super::formula::{Formula, formula_at};
use super::prose::subject_before;
use super::tokens::{Token, TokenKind};
use crate::draft::expr::{as_name, has_names};

const LONGEST_CHAIN: usize = 8;

/// Lists of formulas, with a relation between each two.
#[derive(Default)]
struct Chain<'a> {
    groups: Vec<Vec<Formula>>,
    relations: Vec<&'a str>,
}

pub fn read(sentence: &mut Sentence) {
    let tokens = sentence.tokens;
    let mut at = 0;
    while at < tokens.len() {
        let chain = chain_at(tokens, at);
        let mut formulas = chain.groups.iter().flatten();
        let (first, last) = (formulas.next(), formulas.last());
        match (first, last) {
            (Some(first), Some(last)) if !chain.relations.is_empty() => {
                at = last.end;
                sentence.mark_bound(first.start..last.end);
                claim(sentence, &chain, first.start..last.end);
            }
            _ => at = first.map_or(at + 1, |first| first.end),
        }
    }
}

fn list_at(tokens: &[Token], mut at: usize) -> Vec<Formula> {
    let mut list = Vec::new();
    while let Some(formula) = formula_at(tokens, at) {
        at = formula.end + 1;
        let goes_on = tokens.get(formula.end).is_some_and(|next| next.is(","));
        list.push(formula);
        if !goes_on || list.len() > LONGEST_CHAIN {
            break;
        }
    }
    list
}

fn chain_at(tokens: &[Token], start: usize) -> Chain<'_> {
    let mut chain = Chain::default();
    let mut at = start;
    while chain.groups.len() < LONGEST_CHAIN {
        let mut group = list_at(tokens, at);
        // Words in the place of a name: `1 ≤ 길이 ≤ 100`.
        if group.is_empty() && !chain.groups.is_empty() {
            let words = tokens[at..].iter().take(7).position(Token::is_relation);
            let may_be_words = chain.groups.len() == 1 || chain.relations.last() == Some(&"==");
            if let Some(length @ 1..) = words.filter(|_| may_be_words) {
                group.push(Formula {
                    expr: Expr::unknown(),
                    start: at,
                    end: at + length,
                });
            }
        }
        let Some(end) = group.last().map(|last| last.end) else {
            break;
        };
        let relation = tokens.get(end).filter(|next| next.is_relation());
        let is_list_of_names = group.iter().all(|formula| has_names(&formula.expr));
        let ends_here = match relation {
            None => true,
            Some(_) if group.len() == 1 => false,
            Some(_) if !is_list_of_names => true,
            // In `1 ≤ u < v ≤ N, u ≠ v` the comma starts another chain.
            Some(relation) => {
                let before_constant =
                    formula_at(tokens, end + 1).is_some_and(|next| !has_names(&next.expr));
                let turns = chain
                    .relations
                    .last()
                    .is_some_and(|last| rises(last) != rises(&relation.text) && !relation.is("=="));
                let is_whole = chain.relations.len() >= 2
                    || chain
                        .groups
                        .first()
                        .is_some_and(|first| has_names(&first[0].expr));
                turns || is_whole && !before_constant
            }
        };
        if ends_here {
            let before_word = tokens
                .get(end)
                .is_some_and(|next| next.kind == TokenKind::Word);
            if relation.is_some() || before_word || !is_list_of_names || chain.relations.len() != 1
            {
                group.truncate(1);
            }
            chain.groups.push(group);
            break;
        }
        chain.groups.push(group);
        chain.relations.push(&tokens[end].text);
        at = end + 1;
    }
    chain
        .relations
        .truncate(chain.groups.len().saturating_sub(1));
    chain
}

fn rises(relation: &str) -> bool {
    matches!(relation, "≤" | "<")
}

fn claim(sentence: &mut Sentence, chain: &Chain, whole: std::ops::Range<usize>) {
    for (index, group) in chain.groups.iter().enumerate() {
        for formula in group {
            let Some(subject) = subject(sentence, formula) else {
                continue;
            };
            for (side, limits) in [
                limits(chain, index, (0..index).rev()),
                limits(chain, index, index + 1..chain.groups.len()),
            ]
            .into_iter()
            .flatten()
            {
                sentence.claim(subject.clone(), Fact::Bound { side, limits }, whole.clone());
            }
            for (other, equals) in chain.groups.iter().enumerate() {
                let between = &chain.relations[other.min(index)..other.max(index)];
                if other != index && between.iter().all(|relation| *relation == "==") {
                    sentence.claim(
                        subject.clone(),
                        Fact::Equal(equals[0].expr.clone()),
                        whole.clone(),
                    );
                }
            }
        }
    }
    for (pair, relation) in chain.groups.windows(2).zip(&chain.relations) {
        let operator = match *relation {
            "≤" => Operator::Le,
            "<" => Operator::Lt,
            "≥" => Operator::Ge,
            ">" => Operator::Gt,
            "==" => Operator::Eq,
            _ => Operator::Ne,
        };
        for (left, right) in pair[0]
            .iter()
            .flat_map(|left| pair[1].iter().map(move |right| (left, right)))
        {
            let is_compound =
                |side: &Formula| has_names(&side.expr) && subject(sentence, side).is_none();
            if operator == Operator::Ne
                || is_compound(left) && subject(sentence, right).is_none()
                || is_compound(right) && !has_names(&left.expr)
            {
                let holds = left.expr.clone().with(operator, right.expr.clone());
                sentence.claim(Subject::default(), Fact::Holds(holds), whole.clone());
            }
        }
    }
}

fn subject(sentence: &Sentence, formula: &Formula) -> Option<Subject> {
    let is_summed = sentence.tokens[..formula.start]
        .last()
        .is_some_and(|before| before.is_any("∑|sum"));
    match &formula.expr.kind {
        ExprKind::Unknown => Some(subject_before(sentence, formula.start..formula.end)),
        ExprKind::Call(Function::Abs, inner) => {
            Some(Subject::named(as_name(inner.first()?)?, Aspect::Absolute))
        }
        _ if is_summed => Some(Subject::named(as_name(&formula.expr)?, Aspect::Sum)),
        _ => Some(Subject::named(as_name(&formula.expr)?, Aspect::Value)),
    }
}

/// The limits that the groups on one side put on the group at `index`.
fn limits(
    chain: &Chain,
    index: usize,
    others: impl Iterator<Item = usize>,
) -> Option<(Side, Vec<Limit>)> {
    let mut found: Option<(Side, Vec<Limit>)> = None;
    let mut gap = 0;
    for other in others {
        let relation = chain.relations[if other < index { other } else { other - 1 }];
        let side = if relation == "==" {
            match &found {
                Some((side, _)) => *side,
                None => continue,
            }
        } else if rises(relation) == (other > index) {
            Side::Upper
        } else {
            Side::Lower
        };
        let (first_side, limits) = found.get_or_insert((side, Vec::new()));
        if relation == "≠" || side != *first_side {
            break;
        }
        gap += i128::from(matches!(relation, "<" | ">"));
        for formula in &chain.groups[other] {
            if formula.expr.kind != ExprKind::Unknown {
                limits.push(Limit {
                    expr: formula.expr.clone(),
                    gap,
                });
            }
        }
    }
    found.filter(|(_, limits)| !limits.is_empty())
}

//! Lowers the items of one line: numbers, words, arrays, strings and permutations.

use std::ops::Range;

use harness_walk::big::Big;
use harness_walk::model::{BigBound, Condition, Expr, Kind, Layout, Node, Op, Rule, VarId, Words};

use super::expr::{Type, Typed, scaled};
use super::{Lowered, Lowerer};
use crate::Fault;
use crate::syntax::{self, Alternative, ExprKind, Item, ItemKind, Name};

/// Enough for all of Hangul.
const MAX_LETTERS: usize = 12_000;
const MAX_BIG_FIELDS: usize = 16;
/// In a list such as `-1 | 2..=n`. A list of constants may be longer.
const MAX_STRETCHES: usize = 32;

impl Lowerer {
    /// `array` is the name of the array that these items fill. The first item takes it if it has none.
    pub(super) fn items<'a>(
        &mut self,
        items: &'a [Item],
        mut array: Option<&'a Name>,
    ) -> Lowered<Vec<Node>> {
        let in_array = self
            .scope
            .repeats
            .last()
            .is_some_and(|&id| self.model.repeats[id].layout == Layout::Tokens);
        let mut nodes = Vec::new();
        for (position, item) in items.iter().enumerate() {
            let next = items.get(position + 1);
            let glued_after = next.is_some_and(|next| next.glued);
            let is_array = matches!(
                item.kind,
                ItemKind::Array { .. } | ItemKind::Permutation { .. }
            );
            if is_array && (item.glued || glued_after) {
                return Err(Fault::GluedArray.at(&item.span.0));
            }
            let first = self.model.vars.len();
            self.item(item, item.name.as_ref().or(array.take()), &mut nodes)?;
            let vars = &mut self.model.vars[first..];
            if let Some(var) = vars.iter_mut().find(|var| !matches!(var.kind, Kind::Count)) {
                var.glued.before |= item.glued;
            }
            if let Some(var) = vars.last_mut() {
                var.glued.after |= glued_after;
            }
            let has_spaces = vars
                .iter()
                .any(|var| matches!(&var.kind, Kind::Words(words) if words.space().is_some()));
            if has_spaces && !glued_after && (next.is_some() || in_array) {
                return Err(Fault::SpacedStringNotLast.at(&item.span.0));
            }
        }
        self.find_sentinels(&nodes, Layout::Tokens)?;
        Ok(nodes)
    }

    fn item(&mut self, item: &Item, name: Option<&Name>, nodes: &mut Vec<Node>) -> Lowered<()> {
        let span = &item.span.0;
        match &item.kind {
            ItemKind::Single {
                alternatives,
                except,
            } => self.single(alternatives, except, name, span, nodes),
            ItemKind::Array {
                items,
                count,
                conditions,
            } => {
                let id = self.begin_repeat(Layout::Tokens, count, span, nodes)?;
                let body = self.items(items, name)?;
                self.end_repeat(id, body, conditions, nodes)
            }
            ItemKind::String {
                letters: set,
                count,
                conditions,
            } => {
                let letters = letters(set).map_err(|fault| fault.at(span))?;
                let id = self.begin_repeat(Layout::Letters, count, span, nodes)?;
                let var = self.declare_words(name, span, letters)?;
                self.end_repeat(id, vec![Node::Field(var)], conditions, nodes)
            }
            ItemKind::Permutation {
                first,
                last,
                conditions,
            } => {
                let lo = match first {
                    Some(first) => self.integer(first)?,
                    None => Expr::Num(1),
                };
                let hi = self.integer(last)?;
                let id = self.enter_repeat(Layout::Tokens, lo.span_to(&hi), span);
                let var = self.declare(
                    name,
                    span,
                    Kind::Number {
                        decimals: 0,
                        width: 0,
                    },
                    lo,
                    hi,
                )?;
                self.model.repeats[id].conditions.push(Condition {
                    rule: Rule::Distinct,
                    vars: vec![var],
                    span: span.clone(),
                });
                self.end_repeat(id, vec![Node::Field(var)], conditions, nodes)
            }
        }
    }

    fn single(
        &mut self,
        alternatives: &[Alternative],
        except: &[syntax::Expr],
        name: Option<&Name>,
        span: &Range<usize>,
        nodes: &mut Vec<Node>,
    ) -> Lowered<()> {
        let words: Vec<&str> = alternatives.iter().map_while(text_of).collect();
        let var = match words[..] {
            [] => self.numbers(alternatives, name, span)?,
            [text] if alternatives.len() == 1 && name.is_none() && except.is_empty() => {
                // A fixed text is its tokens one by one, and "" is none at all.
                for word in text.split(' ').filter(|word| !word.is_empty()) {
                    let words = Words::new([word.to_owned()].into_iter());
                    nodes.push(Node::Field(self.declare_words(None, span, words)?));
                }
                return Ok(());
            }
            _ => {
                let is_word = |word: &&str| !word.is_empty() && !word.contains(' ');
                if words.len() < alternatives.len() || !words.iter().all(is_word) {
                    return Err(Fault::NotAWord.at(span));
                }
                self.declare_words(name, span, Words::new(words.into_iter().map(str::to_owned)))?
            }
        };
        nodes.push(Node::Field(var));
        for other in except {
            let other = self.value_of(var, self.value(other)?)?;
            self.model.vars[var].except.push(other);
        }
        Ok(())
    }

    fn declare_words(
        &mut self,
        name: Option<&Name>,
        span: &Range<usize>,
        words: Words,
    ) -> Lowered<VarId> {
        let last = Expr::Num(words.list.len() as i128 - 1);
        self.declare(name, span, Kind::Words(words), Expr::Num(0), last)
    }

    /// A range, one fixed value, or a list such as `1 | 2 | 5` or `-1 | 2..=n`.
    fn numbers(
        &mut self,
        alternatives: &[Alternative],
        name: Option<&Name>,
        span: &Range<usize>,
    ) -> Lowered<VarId> {
        let written: Vec<&syntax::Expr> = alternatives
            .iter()
            .flat_map(|alternative| match alternative {
                Alternative::Value(value) => [value, value],
                Alternative::Range(lo, hi) => [lo, hi],
            })
            .collect();
        if written[0].is_condition() {
            return Err(Fault::ConditionAsValue.at(&written[0].span.0));
        }
        let ends = written
            .iter()
            .map(|end| self.value(end))
            .collect::<Lowered<Vec<_>>>()?;
        if matches!(alternatives, [Alternative::Range(..)]) && ends.iter().any(is_big) {
            return self.big(name, span, [&ends[0], &ends[1]]);
        }
        let ends = ends
            .into_iter()
            .map(|end| self.number(end))
            .collect::<Lowered<Vec<_>>>()?;
        let decimals = ends.iter().map(|&(_, own)| own).max().unwrap_or(0);
        let ends: Vec<Expr> = ends
            .into_iter()
            .map(|(end, own)| scaled(end, decimals - own))
            .collect();
        let stretches: Vec<[Expr; 2]> = ends
            .chunks(2)
            .map(|pair| [pair[0].clone(), pair[1].clone()])
            .collect();
        let members = constants(&stretches);
        if members.is_none() && stretches.len() > MAX_STRETCHES {
            return Err(Fault::ExpressionTooLong.at(span));
        }
        let outermost = |side: usize, op| {
            let ends = stretches.iter().map(|stretch| stretch[side].clone());
            ends.reduce(|a, b| a.with(op, b)).unwrap_or_default()
        };
        let kind = Kind::Number {
            decimals,
            width: padded_width(written[0]),
        };
        let var = self.declare(
            name,
            span,
            kind,
            outermost(0, Op::Min),
            outermost(1, Op::Max),
        )?;
        match members {
            _ if stretches.len() == 1 => {}
            Some(members) => self.model.vars[var].members = members,
            None => self.model.vars[var].stretches = stretches,
        }
        Ok(var)
    }

    fn big(
        &mut self,
        name: Option<&Name>,
        span: &Range<usize>,
        ends: [&Typed; 2],
    ) -> Lowered<VarId> {
        let others = self
            .model
            .vars
            .iter()
            .filter(|var| matches!(var.kind, Kind::Big(_)));
        if others.count() >= MAX_BIG_FIELDS {
            return Err(Fault::TooManyBigFields {
                most: MAX_BIG_FIELDS,
            }
            .at(span));
        }
        let bound = |end: &Typed| match (&end.ty, Big::evaluate(&end.expr)) {
            (&Type::Big(var), _) => Ok((self.model.vars[var].hi.clone(), BigBound::Var(var))),
            (Type::Number(0), Some(value)) => Ok((
                Expr::Num(value.length() as i128 + 1),
                BigBound::Fixed(value),
            )),
            _ => Err(Fault::BadBigBound.at(&end.span)),
        };
        let ((lo_length, lo), (hi_length, hi)) = (bound(ends[0])?, bound(ends[1])?);
        if matches!((&lo, &hi), (BigBound::Fixed(lo), BigBound::Fixed(hi)) if lo > hi) {
            return Err(Fault::EmptyRange.at(span));
        }
        // Its ordinary bounds are free to say how long its text can be.
        let longest = lo_length.with(Op::Max, hi_length);
        self.declare(name, span, Kind::Big([lo, hi]), Expr::Num(1), longest)
    }
}

fn text_of(alternative: &Alternative) -> Option<&str> {
    match alternative {
        Alternative::Value(syntax::Expr {
            kind: ExprKind::Text(text),
            ..
        }) => Some(text),
        _ => None,
    }
}

/// The sorted values of a list that holds only single constants.
fn constants(stretches: &[[Expr; 2]]) -> Option<Vec<i64>> {
    let members = stretches.iter().map(|stretch| match stretch {
        [Expr::Num(lo), Expr::Num(hi)] if lo == hi => i64::try_from(*lo).ok(),
        _ => None,
    });
    let mut members: Vec<i64> = members.collect::<Option<_>>()?;
    members.sort_unstable();
    members.dedup();
    Some(members)
}

/// The first number written says how wide zeros pad a field.
fn padded_width(first: &syntax::Expr) -> usize {
    match &first.kind {
        ExprKind::Number(number) => number.width,
        ExprKind::Binary(_, left, _) => padded_width(left),
        _ => 0,
    }
}

fn is_big(end: &Typed) -> bool {
    match (&end.ty, &end.expr) {
        (Type::Big(_), _) => true,
        (_, Expr::Num(value)) => i64::try_from(*value).is_err(),
        // A constant that is still not a number has overflowed.
        (_, expr) => expr.vars().is_empty(),
    }
}

fn letters(set: &str) -> Result<Words, Fault> {
    let chars: Vec<char> = set.chars().collect();
    let mut letters = Vec::new();
    let mut rest = &chars[..];
    while !rest.is_empty() {
        let (first, last, taken) = match *rest {
            [first, '-', last, ..] => (first, last, 3),
            _ => (rest[0], rest[0], 1),
        };
        if first > last {
            return Err(Fault::LettersBackwards);
        }
        letters.extend(
            (first..=last)
                .filter(|letter| !letter.is_control())
                .take(MAX_LETTERS + 1),
        );
        if letters.len() > MAX_LETTERS {
            return Err(Fault::TooManyLetters);
        }
        rest = &rest[taken..];
    }
    // The first letter is the one that shrinking aims for, and a space would be invisible.
    letters.sort_by_key(|&letter| letter == ' ');
    match letters.first() {
        None | Some(' ') => Err(Fault::NoLetters),
        Some(_) => Ok(Words::new(letters.iter().map(char::to_string))),
    }
}

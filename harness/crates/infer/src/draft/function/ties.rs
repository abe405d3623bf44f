//! Joins lengths that are equal, or follow from one number: `n == nums.length`, `edges.length == n - 1`.
//!
//! A tie holds only if every example bears it out.

use harness_spec::syntax::{Expr, ExprKind, Operator, is_free_name};

use super::argument::Leaf;
use super::quantity::{Member, Quantities, Quantity, QuantityId, Tie};
use crate::draft::expr::{self, constant, linear, names, substitute};
use crate::draft::statement::{Claim, Fact, Limit, Side};

/// Rows of text are a grid if each letter comes this often on average, which words do not do.
const LETTER_USES_IN_A_GRID: usize = 4;

/// Gives the claims that are left, on the quantities that have a field.
pub fn tie(claims: Vec<Claim>, quantities: &mut Quantities) -> Vec<Claim> {
    let (mut equalities, mut others): (Vec<Claim>, Vec<Claim>) = claims
        .into_iter()
        .partition(|claim| matches!(claim.fact, Fact::Equal(_)));
    // In `n == a.length == b.length`, the name that the statement chose is the one to keep.
    equalities.sort_by_key(|claim| {
        let is_length = |name: &String| {
            quantities
                .named(name)
                .is_some_and(|id| quantities.all[id].is_length())
        };
        matches!(&claim.fact, Fact::Equal(value) if names(value).iter().any(is_length))
    });
    let mut choices: Vec<Claim> = Vec::new();
    for claim in equalities {
        let (Some(id), Fact::Equal(value)) = (subject(&claim, quantities), &claim.fact) else {
            continue;
        };
        if quantities.all[id].is_length()
            && names(value).len() <= 1
            && quantities.tie(id, value).is_some()
        {
            continue;
        }
        if constant(value).is_some() {
            // `t == 1 or t == 2` lists the values of t.
            match choices
                .iter_mut()
                .find(|other| subject(other, quantities) == Some(id))
            {
                Some(Claim {
                    fact: Fact::OneOf(values),
                    ..
                }) if !values.contains(value) => values.push(value.clone()),
                Some(_) => {}
                None => choices.push(Claim {
                    fact: Fact::OneOf(vec![value.clone()]),
                    ..claim
                }),
            }
        } else if names(value).len() > 1 || linear(value).is_none() {
            let limits = vec![Limit {
                expr: value.clone(),
                gap: 0,
            }];
            others.extend(Side::BOTH.map(|side| Claim {
                fact: Fact::Bound {
                    side,
                    limits: limits.clone(),
                },
                ..claim.clone()
            }));
        }
    }
    others.extend(choices);
    for id in quantities.ids() {
        let is_bounded = |claim: &Claim| {
            subject(claim, quantities) == Some(id)
                && matches!(
                    claim.fact,
                    Fact::Bound {
                        side: Side::Upper,
                        ..
                    }
                )
        };
        let is_bounded = others.iter().any(is_bounded);
        quantities.tie_as_in_examples(id, is_bounded);
    }
    others
        .into_iter()
        .filter_map(|claim| quantities.untied(claim))
        .collect()
}

fn subject(claim: &Claim, quantities: &Quantities) -> Option<QuantityId> {
    quantities.named(claim.subject.names().next()?)
}

impl Quantities {
    /// Nothing if the length is not what the expression says.
    fn tie(&mut self, id: QuantityId, value: &Expr) -> Option<()> {
        let (times, plus) = linear(value)?;
        if self.all[id].tie.is_some() {
            return Some(());
        }
        let Some(name) = names(value).pop() else {
            let numbers = self.all[id].numbers().concat();
            self.all[id].tie = Some(Tie::Fixed(
                usize::try_from(plus)
                    .ok()
                    .filter(|_| numbers.iter().all(|&it| it == plus as f64))?,
            ));
            return Some(());
        };
        let other = match self.named(&name) {
            Some(other) => other,
            None => self.add_extra(&name, id, times, plus)?,
        };
        let (lengths, others) = (self.all[id].numbers(), self.all[other].numbers());
        let holds = lengths.iter().zip(&others).all(|(lengths, others)| {
            lengths.iter().all(|&length| {
                others
                    .iter()
                    .all(|other| length == other * times as f64 + plus as f64)
            })
        });
        let is_whole = matches!(self.all[other].leaf, Leaf::Integer | Leaf::Text);
        let is_one_number = self.is_single(other)
            || self.all[other].leaf == Leaf::Text && self.all[other].is_uniform();
        if !holds || times < 1 || !is_whole || !is_one_number || self.depends_on(other, id) {
            return None;
        }
        // A text is no count, so its length gets a field.
        if self.all[other].leaf == Leaf::Text && self.all[other].tie.is_none() {
            self.give_length_a_field(other, "length")?;
        }
        self.all[id].tie = Some(Tie::To { other, times, plus });
        Some(())
    }

    fn depends_on(&self, id: QuantityId, root: QuantityId) -> bool {
        id == root
            || matches!(self.all[id].tie, Some(Tie::To { other, .. }) if self.depends_on(other, root))
    }

    /// A number from which this length follows.
    fn add_extra(
        &mut self,
        name: &str,
        length: QuantityId,
        times: i64,
        plus: i64,
    ) -> Option<QuantityId> {
        let length = Some(&self.all[length])
            .filter(|it| it.is_uniform() && self.free_name(name) == name && is_free_name(name))?;
        let solved = |numbers: &Vec<f64>| {
            let value = numbers
                .first()
                .map_or(1.0, |length| (length - plus as f64) / times as f64);
            (value.fract() == 0.0 && value >= 0.0).then(|| vec![value.to_string()])
        };
        let tokens = length.numbers().iter().map(solved).collect::<Option<_>>()?;
        self.all.push(Quantity {
            name: name.to_owned(),
            argument: length.argument,
            member: Member::Extra,
            leaf: Leaf::Integer,
            tokens,
            tie: None,
        });
        Some(self.all.len() - 1)
    }

    fn give_length_a_field(&mut self, text: QuantityId, suffix: &str) -> Option<()> {
        let name = self.free_name(&format!("{}_{suffix}", self.all[text].name));
        self.tie(text, &Expr::name(&name))
    }

    /// Rows of text that make a grid, and a list that has no bound and is always as long as an earlier number.
    fn tie_as_in_examples(&mut self, id: QuantityId, is_bounded: bool) {
        let quantity = &self.all[id];
        let argument = &self.arguments[quantity.argument];
        if quantity.leaf == Leaf::Text && argument.depth == 1 && argument.columns == 0 {
            let mut letters = Vec::from_iter(quantity.tokens.concat().concat().chars());
            let total = letters.len();
            letters.sort_unstable();
            letters.dedup();
            let looks_like_grid = total >= LETTER_USES_IN_A_GRID * letters.len()
                && !letters.iter().all(char::is_ascii_lowercase);
            if argument.is_spelled_out || looks_like_grid && is_bounded {
                self.give_length_a_field(id, "width");
            }
        } else if matches!(quantity.member, Member::Length { .. }) && !is_bounded {
            let earlier = Vec::from_iter((0..id).map(|other| Expr::name(&self.all[other].name)));
            earlier.iter().find_map(|other| self.tie(id, other));
        }
    }

    /// A tie that goes straight to a quantity with a field of its own.
    pub fn final_tie(&self, id: QuantityId) -> Tie {
        match self.all[id].tie {
            None => Tie::To {
                other: id,
                times: 1,
                plus: 0,
            },
            Some(Tie::Fixed(length)) => Tie::Fixed(length),
            Some(Tie::To { other, times, plus }) => match self.final_tie(other) {
                Tie::Fixed(_) => Tie::Fixed(
                    self.all[id]
                        .numbers()
                        .concat()
                        .first()
                        .map_or(0, |&length| length as usize),
                ),
                Tie::To {
                    other,
                    times: inner,
                    plus: added,
                } => Tie::To {
                    other,
                    times: times.saturating_mul(inner),
                    plus: times.saturating_mul(added).saturating_add(plus),
                },
            },
        }
    }

    /// What stands for a quantity in the draft.
    pub fn expression(&self, id: QuantityId) -> Expr {
        match self.final_tie(id) {
            Tie::Fixed(length) => Expr::integer(length as i128),
            Tie::To { other, times, plus } => {
                let name = Expr::name(&self.all[other].name);
                let product = if times == 1 {
                    name
                } else {
                    Expr::integer(times.into()).with(Operator::Mul, name)
                };
                expr::plus(product, plus.into())
            }
        }
    }

    /// Such names stand for the texts, and not for their lengths.
    fn says_that_texts_differ(&self, holds: &Expr) -> bool {
        let is_text = |side: &Expr| {
            expr::as_name(side)
                .and_then(|name| self.named(name))
                .is_some_and(|id| self.all[id].leaf == Leaf::Text)
        };
        matches!(&holds.kind, ExprKind::Binary(Operator::Ne, left, right) if is_text(left) && is_text(right))
    }

    /// The claim with no tied length in it. A bound on such a length goes to the number that it follows from.
    fn untied(&self, mut claim: Claim) -> Option<Claim> {
        let replaced =
            |expr: &Expr| substitute(expr, &mut |name| Some(self.expression(self.named(name)?)));
        if claim.subject.names().any(|name| self.named(name).is_none()) {
            return None;
        }
        let tie = subject(&claim, self).map(|id| self.final_tie(id));
        let mut shift = 0;
        if matches!(
            claim.fact,
            Fact::Bound { .. } | Fact::Least(_) | Fact::OneOf(_) | Fact::Remainder { .. }
        ) {
            let Some(Tie::To {
                other,
                times: 1,
                plus,
            }) = tie.filter(|tie| {
                matches!(claim.fact, Fact::Bound { .. }) || matches!(tie, Tie::To { plus: 0, .. })
            })
            else {
                return None;
            };
            claim.subject.references[0].name = Some(self.all[other].name.clone());
            shift = -i128::from(plus);
        }
        match &mut claim.fact {
            Fact::Bound { limits, .. } => {
                let moved = |limit: &Limit| {
                    Some(Limit {
                        expr: expr::plus(replaced(&limit.expr)?, shift),
                        gap: limit.gap,
                    })
                };
                *limits = limits.iter().filter_map(moved).collect();
            }
            Fact::Holds(holds) if self.says_that_texts_differ(holds) => {}
            Fact::Holds(holds) => *holds = replaced(holds)?,
            _ => {}
        }
        Some(claim)
    }
}

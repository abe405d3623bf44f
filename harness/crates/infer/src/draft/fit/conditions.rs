//! Attaches the statement's conditions: sums, multiples, comparisons and what must occur.

use harness_spec::syntax::{Condition, Expr, ExprKind, Function, Operator, Rule};
use harness_spec::{Recipe, Spec};

use super::Fitter;
use super::targets::Link;
use crate::draft::expr::{as_name, has_names, plus};
use crate::draft::shape::{Block, Count, FieldId, Role};
use crate::draft::sketch::{Form, Gaps, Host, Requirement, Source};
use crate::draft::statement::{Aspect, Claim, Fact, Limit, Section, Side};

const TRIAL_BYTES: usize = 8 << 10;
const MOST_KINDS: usize = 5;
const MOST_REQUIREMENTS: usize = 12;

impl Fitter<'_> {
    pub(super) fn conditions(&mut self) {
        for claim in &self.statement.claims {
            let source = Source::Quote(claim.span.clone());
            match &claim.fact {
                Fact::Holds(holds) => self.comparison(holds, source),
                Fact::Bound { side, limits } if claim.subject.aspect == Aspect::Sum => {
                    self.sum(claim, *side, limits)
                }
                Fact::Bound { side, limits } if claim.section != Section::Story => {
                    self.ordering(claim, *side, limits)
                }
                Fact::Occurs if claim.section != Section::Story => self.occurrences(&source),
                Fact::Rule(rule @ (Rule::Tree | Rule::Connected | Rule::Acyclic)) => {
                    self.graph(*rule, source)
                }
                Fact::Rule(rule) => self.rule(claim, *rule),
                Fact::Remainder { divisor, remainder } => self.each(claim, |value| {
                    remainder_of(value, *divisor).with(Operator::Eq, Expr::integer(*remainder))
                }),
                Fact::NotMultipleOf(divisor) => self.each(claim, |value| {
                    remainder_of(value, *divisor).with(Operator::Ne, Expr::integer(0))
                }),
                Fact::Prime => self.each(claim, |value| Expr::call(Function::Prime, vec![value])),
                _ => {}
            }
        }
    }

    /// Adds a requirement, if the examples meet it and inputs can still be made.
    pub(super) fn require(&mut self, host: Host, condition: Condition, source: Source) -> bool {
        let requirements = &self.sketch.requirements;
        if requirements
            .iter()
            .any(|old| old.host == host && old.condition == condition)
        {
            return true;
        }
        if requirements.len() >= MOST_REQUIREMENTS {
            return false;
        }
        if !self.attempt(|sketch| {
            sketch.requirements.push(Requirement {
                host,
                condition,
                source,
            })
        }) {
            return false;
        }
        let spec = Spec::from_tree(&self.sketch.tree(Gaps::Filled, &|_| None));
        let can_be_made = spec.is_ok_and(|spec| {
            spec.generate(&Recipe::random(0, 30), TRIAL_BYTES).is_ok()
                || spec
                    .generate(&Recipe::random(0, 0), 16 * TRIAL_BYTES)
                    .is_ok()
        });
        if !can_be_made {
            self.sketch.requirements.pop();
            self.bytes_read += super::MOST_BYTES / 4;
        }
        can_be_made
    }

    /// The fields that a claim is about, by the surest link that gives any.
    pub(super) fn meant(&self, claim: &Claim, open: &[FieldId]) -> Vec<FieldId> {
        let links = Link::ALL.into_iter().filter(|&link| link != Link::Anywhere);
        links
            .map(|link| self.targets(claim, link, open))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    pub(super) fn printed(&self) -> Vec<FieldId> {
        self.all()
            .filter(|&field| self.field(field).place.role != Role::Unprinted)
            .collect()
    }

    fn each(&mut self, claim: &Claim, condition: impl Fn(Expr) -> Expr) {
        if claim.section == Section::Story && claim.subject.names().next().is_none() {
            return;
        }
        for field in self.meant(claim, &self.printed()) {
            let holds = Condition::Holds(condition(self.value_of(field)));
            if self.field(field).place.role == Role::Value
                || claim.subject.aspect == Aspect::Length
                || matches!(claim.fact, Fact::Prime)
            {
                let host = if matches!(self.field(field).place.role, Role::Element(_)) {
                    Host::Item(field)
                } else {
                    Host::Line(field)
                };
                self.require(host, holds, Source::Quote(claim.span.clone()));
            }
        }
    }

    /// `s != t` is about two texts themselves, where any other comparison is about their lengths.
    fn between_texts(&self, holds: &Expr, known: &[FieldId]) -> Option<Expr> {
        let text = |side: &Expr| {
            let field = self
                .called(as_name(side)?)
                .into_iter()
                .rfind(|it| known.contains(it))?;
            self.field(field)
                .is_text()
                .then(|| Expr::name(&self.field(field).name))
        };
        match &holds.kind {
            ExprKind::Binary(Operator::Ne, left, right) => {
                Some(text(left)?.with(Operator::Ne, text(right)?))
            }
            _ => None,
        }
    }

    /// It goes after the first line at which all its names are known.
    fn comparison(&mut self, holds: &Expr, source: Source) {
        for field in self.printed() {
            let known = [self.visible(field), vec![field]].concat();
            if let Some(differ) = self.between_texts(holds, &known) {
                self.require(Host::Line(field), Condition::Holds(differ), source);
                return;
            }
            let Some(holds) = self.translate(holds, &known) else {
                continue;
            };
            if let ExprKind::Binary(Operator::Ne, left, right) = &holds.kind
                && let Some(other) =
                    [(left, right), (right, left)]
                        .into_iter()
                        .find_map(|(this, other)| {
                            (as_name(this) == Some(&self.field(field).name)).then_some(other)
                        })
            {
                self.exclude(field, (**other).clone(), source);
            } else if has_names(&holds) {
                // One cell of a grid is known only after all its rows.
                let is_of_cell = holds.any(
                    &|part| matches!(part, ExprKind::Field { indexes, .. } if indexes.len() == 2),
                );
                let host = match self.field(field).place.repeats.last() {
                    Some(rows) if is_of_cell => Host::After(rows.number),
                    _ => Host::Line(field),
                };
                self.require(host, Condition::Holds(holds), source);
            }
            return;
        }
    }

    /// A bound that no range could hold: `A_{i-1} ≤ A_i`, or `x ≤ w - 1` with w after x.
    fn ordering(&mut self, claim: &Claim, side: Side, limits: &[Limit]) {
        let (Some(name), Some(limit)) = (claim.subject.names().next(), limits.first()) else {
            return;
        };
        let Some(&field) = self.called(name).first().filter(|_| has_names(&limit.expr)) else {
            return;
        };
        if as_name(&limit.expr) == Some(name) && side == Side::Upper {
            self.rule(claim, Rule::Sorted);
            self.rule(claim, Rule::Descending);
            if limit.gap > 0 {
                self.rule(claim, Rule::Distinct);
            }
        } else if matches!(limit.expr.kind, ExprKind::Binary(..))
            && self.translate(&limit.expr, &self.visible(field)).is_none()
        {
            let operator = match (side, limit.gap) {
                (Side::Upper, 0) => Operator::Le,
                (Side::Upper, _) => Operator::Lt,
                (Side::Lower, 0) => Operator::Ge,
                (Side::Lower, _) => Operator::Gt,
            };
            self.comparison(
                &Expr::name(name).with(operator, limit.expr.clone()),
                Source::Quote(claim.span.clone()),
            );
        }
    }

    /// "At least one": whichever value is meant, it is one that every example has.
    fn occurrences(&mut self, source: &Source) {
        self.printing_query(source);
        for field in self.printed() {
            let this = self.field(field);
            let host = match (this.place.repeats.last(), this.place.role) {
                (Some(repeat), _) if this.place.branch.is_none() => Host::Repeat(repeat.number),
                (None, Role::Element(_)) => Host::Item(field),
                _ => continue,
            };
            let name = Expr::name(&this.name);
            let values = match &this.form {
                Form::OneOf(values) if values.len() <= MOST_KINDS => values.clone(),
                Form::Text { letters } if letters.len() <= MOST_KINDS => letters
                    .chars()
                    .map(|letter| Expr::text(&letter.to_string()))
                    .collect(),
                Form::Integer
                    if this.lower.known == Some(Expr::integer(0))
                        && self
                            .statement
                            .input
                            .has(" 0 보다크| 0 이아닌|nonzero|non - zero") =>
                {
                    let holds =
                        Expr::call(Function::Max, vec![name]).with(Operator::Gt, Expr::integer(0));
                    self.require(host, Condition::Holds(holds), source.clone());
                    continue;
                }
                _ => continue,
            };
            for value in values {
                let count = Expr::call(Function::Count, vec![name.clone(), value]);
                self.require(
                    host,
                    Condition::Holds(count.with(Operator::Ge, Expr::integer(1))),
                    source.clone(),
                );
            }
        }
    }

    /// The query that prints is usually one with no arguments, or else the last.
    fn printing_query(&mut self, source: &Source) {
        let choice = self.sketch.blocks.iter().find_map(|block| match block {
            Block::Repeat {
                count: Count::Field { field, .. },
                body,
                ..
            } => match &body[..] {
                [Block::Choice(branches)] => Some((*field, branches)),
                _ => None,
            },
            _ => None,
        });
        let Some((total, branches)) = choice else {
            return;
        };
        let firsts: Vec<FieldId> = branches
            .iter()
            .filter_map(|branch| branch.fields.first().copied())
            .collect();
        let rows =
            |&field: &FieldId| Expr::call(Function::Len, vec![Expr::name(&self.field(field).name)]);
        let Some((last, repeat)) = firsts
            .last()
            .and_then(|last| Some((last, self.field(*last).place.repeats.last()?)))
        else {
            return;
        };
        let holds = match firsts
            .iter()
            .map(rows)
            .reduce(|sum, rows| sum.with(Operator::Add, rows))
        {
            Some(sum) if firsts.len() < branches.len() => {
                sum.with(Operator::Lt, self.value_of(total))
            }
            _ => rows(last).with(Operator::Ge, Expr::integer(1)),
        };
        self.require(
            Host::Repeat(repeat.number),
            Condition::Holds(holds),
            source.clone(),
        );
    }

    pub(super) fn exclude(&mut self, field: FieldId, value: Expr, source: Source) -> bool {
        !self.field(field).except.contains(&value)
            && !self.field(field).is_text()
            && self.attempt(|sketch| {
                sketch.fields[field].except.push(value);
                sketch.fields[field].sources.push(source);
            })
    }

    fn sum(&mut self, claim: &Claim, side: Side, limits: &[Limit]) {
        let many: Vec<FieldId> = self
            .printed()
            .into_iter()
            .filter(|&field| self.field(field).place.is_many())
            .collect();
        for field in self.meant(claim, &many) {
            let this = self.field(field);
            let visible = self.visible(field);
            let Some((limit, gap)) = limits
                .iter()
                .find_map(|limit| Some((self.translate(&limit.expr, &visible)?, limit.gap)))
            else {
                continue;
            };
            let host = match (this.place.role, this.place.repeats.last()) {
                (Role::Element(_), _) => Host::Item(field),
                (_, Some(repeat)) => Host::Repeat(repeat.number),
                _ => continue,
            };
            let summed = if this.is_text() {
                this.length_name()
            } else {
                this.name.clone()
            };
            let sum = Expr::call(Function::Sum, vec![Expr::name(&summed)]);
            let source = Source::Quote(claim.span.clone());
            let holds = match side {
                Side::Upper => sum.with(Operator::Le, plus(limit.clone(), -gap)),
                Side::Lower => sum.with(Operator::Ge, plus(limit.clone(), gap)),
            };
            let is_size = this.is_size() && this.lacks(Side::Upper) && side == Side::Upper;
            if self.require(host, Condition::Holds(holds), source.clone()) && is_size {
                self.set(field, side, plus(limit, -gap), source.clone());
                self.set(field, Side::Lower, Expr::integer(1), source);
            }
        }
    }
}

fn remainder_of(value: Expr, divisor: i128) -> Expr {
    value.with(Operator::Rem, Expr::integer(divisor))
}

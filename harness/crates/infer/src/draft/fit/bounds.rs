//! Attaches the statement's bounds to fields.

use harness_spec::syntax::{Expr, ExprKind, Function, Operator};

use super::Fitter;
use super::targets::Link;
use crate::draft::expr::{as_name, constant, estimate, has_names, negated, plus, real};
use crate::draft::shape::FieldId;
use crate::draft::sketch::{Form, Source};
use crate::draft::statement::{Aspect, Claim, Fact, Limit, Section, Side, is_among};

impl Fitter<'_> {
    pub(super) fn bounds(&mut self) {
        let claims = &self.statement.claims;
        let (weak, firm): (Vec<&Claim>, Vec<&Claim>) = claims
            .iter()
            .partition(|claim| matches!(claim.fact, Fact::Least(_)));
        for claims in [firm, weak] {
            let mut reached = vec![Vec::new(); claims.len()];
            for link in Link::ALL {
                for (claim, reached) in claims.iter().zip(&mut reached) {
                    // The story's nouns count only when the input section has had its say.
                    let link = match (claim.section, link) {
                        (Section::Story, Link::Anywhere) => Link::Nouns,
                        (Section::Story, Link::Nouns) => continue,
                        _ => link,
                    };
                    for field in self.spread(claim, link, reached) {
                        if self.apply(claim, field) {
                            reached.push(field);
                        }
                    }
                }
            }
        }
        for claim in claims
            .iter()
            .filter(|claim| claim.section != Section::Story)
        {
            self.later_bound(claim);
            self.bound_of_product(claim);
        }
    }

    /// Under `h * w ≤ 10^5`, a size with no bound of its own goes up to that.
    fn bound_of_product(&mut self, claim: &Claim) {
        if let Fact::Holds(Expr {
            kind: ExprKind::Binary(Operator::Le, product, limit),
            ..
        }) = &claim.fact
            && let ExprKind::Binary(Operator::Mul | Operator::Add, left, right) = &product.kind
            && constant(limit).is_some()
        {
            for name in [left, right]
                .into_iter()
                .filter_map(|factor| as_name(factor))
            {
                for field in self.called(name) {
                    if self.field(field).is_size() && self.field(field).lacks(Side::Upper) {
                        self.set(
                            field,
                            Side::Upper,
                            (**limit).clone(),
                            Source::Quote(claim.span.clone()),
                        );
                    }
                }
            }
        }
    }

    /// The fields that a claim goes to by this link, after it has reached these by surer ones.
    fn spread(&self, claim: &Claim, link: Link, reached: &[FieldId]) -> Vec<FieldId> {
        let aspect = claim.subject.aspect;
        let side = match claim.fact {
            Fact::Bound { side, .. } if aspect != Aspect::Sum => side,
            Fact::OneOf(_) => Side::Upper,
            Fact::Least(_) => Side::Lower,
            _ => return Vec::new(),
        };
        let is_bound = matches!(claim.fact, Fact::Bound { .. });
        let mut open = self.open(side, aspect);
        match link {
            Link::Name if is_bound => {
                open = self
                    .all()
                    .filter(|&field| {
                        claim.section != Section::Story || self.field(field).lacks(side)
                    })
                    .collect()
            }
            Link::Nouns if is_bound && aspect == Aspect::Count => {
                open.extend(self.open(side, Aspect::Value))
            }
            _ => {}
        }
        // `보드판의 크기` and `문자의 개수` are lengths too.
        let is_size = aspect == Aspect::Count
            || claim.subject.references.iter().any(|reference| {
                reference
                    .nouns
                    .last()
                    .is_some_and(|noun| is_among(noun, "크기|문자열|단어|글자|string|word"))
            });
        let mut targets = self.targets(claim, link, &open);
        if targets.is_empty()
            && is_bound
            && is_size
            && reached.is_empty()
            && matches!(link, Link::Nouns | Link::Line | Link::Anywhere)
        {
            let texts: Vec<FieldId> = self
                .all()
                .filter(|&field| self.field(field).is_text() && self.field(field).lacks(side))
                .collect();
            targets = self.targets(claim, link, &texts);
        }
        if matches!(link, Link::Line | Link::Anywhere)
            && !reached.is_empty()
            && !claim.subject.is_sweeping
        {
            let line = |field: FieldId| self.mentions[field].map(|mention| mention.line);
            targets.retain(|&field| line(field) == line(reached[0]));
        }
        targets
    }

    fn apply(&mut self, claim: &Claim, field: FieldId) -> bool {
        let source = Source::Quote(claim.span.clone());
        match &claim.fact {
            Fact::Bound { side, limits } => self.bound(field, *side, limits, claim),
            Fact::Least(least) => self.set(field, Side::Lower, Expr::integer(*least), source),
            Fact::OneOf(values) => {
                !self.field(field).is_text()
                    && self.attempt(|sketch| {
                        sketch.fields[field].form = Form::OneOf(values.clone());
                        sketch.fields[field].sources = vec![source];
                    })
            }
            _ => false,
        }
    }

    /// In `1 ≤ x ≤ w - 1` with w after x, x takes the bound that the largest w allows.
    fn later_bound(&mut self, claim: &Claim) {
        let Fact::Bound { side, limits } = &claim.fact else {
            return;
        };
        for field in claim
            .subject
            .names()
            .flat_map(|name| self.called(name))
            .collect::<Vec<_>>()
        {
            let extreme = |name: &str| {
                // Nothing could tie it to the element of another list.
                let other = self.field(*self.called(name).first()?);
                let is_apart = other.place.is_many()
                    && other.place.line != self.field(field).place.line
                    && self.mentions[field].is_none();
                constant(other.bound(*side).known.as_ref().filter(|_| !is_apart)?)
            };
            let limit = limits
                .first()
                .and_then(|limit| Some((estimate(&limit.expr, &extreme)?, limit.gap)));
            if let Some((value, gap)) = limit.filter(|_| self.field(field).lacks(*side)) {
                self.bound(
                    field,
                    *side,
                    &[Limit {
                        expr: Expr::integer(value as i128),
                        gap,
                    }],
                    claim,
                );
            }
        }
    }

    /// The fields that lack this bound and have this aspect.
    fn open(&self, side: Side, aspect: Aspect) -> Vec<FieldId> {
        let has_aspect = |field: &FieldId| {
            let field = self.field(*field);
            match aspect {
                Aspect::Value | Aspect::Absolute => !field.is_text(),
                Aspect::Length => {
                    field.is_text()
                        || !self
                            .sketch
                            .fields
                            .iter()
                            .any(|other| other.is_text() && other.lacks(side))
                }
                Aspect::Digits => !field.place.is_count,
                Aspect::Count => field.place.is_count,
                Aspect::Sum => false,
            }
        };
        self.all()
            .filter(|&field| self.field(field).lacks(side))
            .filter(has_aspect)
            .collect()
    }

    fn bound(&mut self, field: FieldId, side: Side, limits: &[Limit], claim: &Claim) -> bool {
        let visible = self.visible(field);
        let source = Source::Quote(claim.span.clone());
        let usable = limits
            .iter()
            .find_map(|limit| Some((self.translate(&limit.expr, &visible)?, limit.gap)));
        let Some((limit, gap)) = usable else {
            return false;
        };
        let step = if side == Side::Lower { gap } else { -gap };
        let has_decimals =
            limit.any(&|part| matches!(part, ExprKind::Number(number) if number.decimals > 0));
        let limit = match self.field(field).form {
            Form::Real { .. } if has_names(&limit) && gap > 0 => {
                self.exclude(field, limit.clone(), source.clone());
                limit
            }
            Form::Real { decimals } => real(&limit, decimals, step).unwrap_or(limit),
            _ if has_decimals && self.field(field).is_size() => return false,
            _ if has_decimals => real(&limit, 0, step).unwrap_or(limit),
            _ => plus(limit, step),
        };
        let has_negatives = self.columns[field].least < 0.0;
        let (limit, is_mirrored) = match (claim.subject.aspect, side) {
            _ if self.field(field).is_size() => (limit, false),
            (Aspect::Absolute, Side::Lower) if constant(&limit) == Some(1.0) && has_negatives => {
                return self.exclude(field, Expr::integer(0), source);
            }
            (Aspect::Absolute, Side::Lower) if constant(&limit) == Some(0.0) || has_negatives => {
                return false;
            }
            (Aspect::Absolute, Side::Upper) => (limit, true),
            (Aspect::Digits, Side::Lower) => (power_of_ten(plus(limit, -1)), false),
            (Aspect::Digits, Side::Upper) => (plus(power_of_ten(limit), -1), has_negatives),
            _ => (limit, false),
        };
        let is_set = self.set(field, side, limit.clone(), source.clone());
        if is_set && is_mirrored && self.field(field).lacks(Side::Lower) {
            self.set(field, Side::Lower, negated(limit), source);
        }
        is_set
    }

    /// Sets a bound, or tightens it.
    pub(super) fn set(
        &mut self,
        field: FieldId,
        side: Side,
        mut limit: Expr,
        source: Source,
    ) -> bool {
        if side == Side::Lower
            && self.field(field).is_size()
            && constant(&limit).is_some_and(|least| least < 0.0)
        {
            return false;
        }
        if let Some(old) = &self.field(field).bound(side).known {
            // Of two constants the first stays, since the second is often that of a subtask.
            if !has_names(old) && !has_names(&limit) || self.is_within(old, side, &limit) {
                return false;
            }
            if !self.is_within(&limit, side, old) {
                let function = if side == Side::Lower {
                    Function::Max
                } else {
                    Function::Min
                };
                limit = Expr::call(function, vec![old.clone(), limit]);
            }
        }
        self.attempt(|sketch| {
            let field = &mut sketch.fields[field];
            field.bound_mut(side).known = Some(limit);
            field.sources.push(source);
        })
    }

    /// Whether the bound `tight` makes the bound `loose` needless.
    fn is_within(&self, tight: &Expr, side: Side, loose: &Expr) -> bool {
        let extreme = |name: &str| {
            let field = self.sketch.fields.iter().find(|field| field.name == name)?;
            constant(field.bound(side).known.as_ref()?)
        };
        match (estimate(tight, &extreme), constant(loose), side) {
            (Some(tight), Some(loose), Side::Lower) => tight >= loose,
            (Some(tight), Some(loose), Side::Upper) => tight <= loose,
            _ => tight == loose,
        }
    }
}

fn power_of_ten(exponent: Expr) -> Expr {
    Expr::integer(10).with(Operator::Pow, exponent)
}

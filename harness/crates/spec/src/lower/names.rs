//! Declares variables, and finds them by name.

use std::ops::Range;

use harness_walk::model::{Branch, Expr, Glue, Kind, Usage, Var, VarId};

use super::{Lowered, Lowerer};
use crate::Fault;
use crate::syntax::{Name, is_free_name, nearest};

const MAX_FIELDS: usize = 500;

/// A variable that can be named from the place being lowered.
#[derive(Clone, Copy)]
pub struct Visible {
    pub var: VarId,
    /// How many repeats it shares with this place.
    pub level: usize,
}

impl Lowerer {
    /// The latest first.
    fn in_sight(&self) -> impl Iterator<Item = Visible> {
        self.model
            .vars
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(id, var)| {
                let pairs = var.scope.repeats.iter().zip(&self.scope.repeats);
                let level = pairs.take_while(|(a, b)| a == b).count();
                let reached =
                    |branch: &Branch| branch.level > level || self.scope.branches.contains(branch);
                var.scope
                    .branches
                    .iter()
                    .all(reached)
                    .then_some(Visible { var: id, level })
            })
    }

    fn called(&self, name: &str) -> impl Iterator<Item = Visible> {
        self.in_sight()
            .filter(move |it| self.model.vars[it.var].name == name)
    }

    pub(super) fn resolve(&self, Name { text, span }: &Name) -> Lowered<Visible> {
        let vars = &self.model.vars;
        let mut found = self.called(text);
        let Some(latest) = found.next() else {
            if vars.iter().any(|var| var.name == *text) {
                return Err(Fault::NameInChoice(text.clone()).at(&span.0));
            }
            let names = self.in_sight().map(|it| vars[it.var].name.as_str());
            let nearest = nearest(text, names).map(str::to_owned);
            return Err(Fault::UnknownName {
                name: text.clone(),
                nearest,
            }
            .at(&span.0));
        };
        let around = |it: Visible| vars[it.var].scope.repeats.get(latest.level);
        if around(latest).is_some() && found.any(|other| around(other) == around(latest)) {
            return Err(Fault::AmbiguousName(text.clone()).at(&span.0));
        }
        Ok(latest)
    }

    pub(super) fn declare(
        &mut self,
        name: Option<&Name>,
        span: &Range<usize>,
        kind: Kind,
        lo: Expr,
        hi: Expr,
    ) -> Lowered<VarId> {
        if self.model.vars.len() >= MAX_FIELDS {
            return Err(Fault::TooManyFields { most: MAX_FIELDS }.at(span));
        }
        if let Some(Name { text, span }) = name {
            let is_live = |it: Visible| self.model.vars[it.var].scope.repeats.len() == it.level;
            if !is_free_name(text) || self.called(text).next().is_some_and(is_live) {
                return Err(Fault::NameTaken(text.clone()).at(&span.0));
            }
        }
        let mut parts = 0;
        for bound in [&lo, &hi] {
            bound.visit(&mut |_| parts += 1);
        }
        self.model.vars.push(Var {
            brief: parts <= 24,
            name: name.map(|name| name.text.clone()).unwrap_or_default(),
            span: span.clone(),
            kind,
            lo,
            hi,
            except: Vec::new(),
            members: Vec::new(),
            stretches: Vec::new(),
            scope: self.scope.clone(),
            glued: Glue::default(),
            usage: Usage::Value,
            kept: false,
            bounds: Default::default(),
            sure: None,
            guards: Vec::new(),
            twin: None,
        });
        Ok(self.model.vars.len() - 1)
    }
}

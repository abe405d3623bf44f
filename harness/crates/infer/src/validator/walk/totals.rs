//! What a loop carries from row to row: running totals, counts and flags.

use harness_spec::syntax::Operator;

use super::Walker;
use crate::validator::cpp::{Expression, Statement};
use crate::validator::schema::Schema;
use crate::validator::term::{Carried, FALSE, LoopId, TRUE, Term, UNKNOWN};

impl Walker {
    /// Marks the variables that the body changes, and gives their places.
    pub(super) fn carry(&mut self, over: LoopId, body: &[Statement]) -> Vec<usize> {
        let mut changed = Vec::new();
        self.reaches(body, &mut |expression| {
            if let Expression::Assign(target, _) = expression
                && let Expression::Name(name) = &**target
            {
                changed.extend(self.find(name).filter(|slot| !changed.contains(slot)));
            }
            false
        });
        for &variable in &changed {
            let value = &mut self.variables[variable].value;
            *value = Term::Carried(Carried {
                variable,
                over,
                start: value.clone().into(),
            });
        }
        changed
    }

    /// At the end of loop `id`, which went through the rows of `over`, works out what it carried.
    pub(super) fn settle(
        &mut self,
        id: LoopId,
        over: Option<LoopId>,
        carried: &[usize],
        first_check: usize,
    ) {
        let ends: Vec<Term> = self
            .variables
            .iter()
            .map(|variable| variable.value.clone())
            .collect();
        let schema = &self.schema;
        let leave = |term: &Term| {
            term.replace(&mut |part| match (part, over) {
                (Term::Counter(counter), Some(over)) if *counter == id && over != id => Some(
                    schema
                        .row(over)
                        .with(Operator::Add, schema.loops[id].first.clone()),
                ),
                (Term::Counter(counter), None) if *counter == id => Some(UNKNOWN),
                (Term::Carried(it), _) if it.over == id => {
                    Some(Term::unknown([&*it.start, &ends[it.variable]]))
                }
                _ => None,
            })
        };
        // What a running total has come to, and what one row adds to it.
        let total = |variable: usize| {
            let (it, added) = as_total(&ends[variable])
                .filter(|found| found.0.over == id && found.0.variable == variable)?;
            Some((
                it.start
                    .clone()
                    .with(Operator::Add, sum(schema, leave(&added), over?)),
                added,
            ))
        };

        for check in &mut self.checks[first_check..] {
            // A limit on a running total is one on its end.
            if let Term::Binary(operator @ (Operator::Le | Operator::Lt), left, limit) =
                &check.holds
                && let Some((it, so_far)) = as_total(left)
                && let Some((end, added)) = total(it.variable).filter(|_| it.over == id)
                && let Some(rest) = so_far
                    .with(Operator::Sub, added)
                    .integer()
                    .or(Some(0).filter(|_| limit.integer().is_some()))
            {
                check.holds = end.plus(rest).with(*operator, leave(limit));
            } else {
                check.holds = leave(&check.holds);
            }
        }
        for &variable in carried {
            self.variables[variable].value = match (total(variable), flag(&ends[variable])) {
                (Some((end, _)), _) => end,
                (None, Some((it, when))) if it.variable == variable && over.is_some() => {
                    let times = sum(schema, leave(when), over.unwrap_or(id));
                    it.start
                        .clone()
                        .with(Operator::Or, times.with(Operator::Ge, TRUE))
                }
                _ => Term::unknown([&leave(&ends[variable])]),
            };
        }
    }
}

/// As what was carried over plus what this row adds.
pub fn as_total(term: &Term) -> Option<(&Carried, Term)> {
    let (mut carried, mut added) = (None, FALSE);
    for part in term.split(Operator::Add) {
        match part {
            Term::Carried(found) if carried.is_none() => carried = Some(found),
            _ if part.any(|it| matches!(it, Term::Carried(_))) => return None,
            _ => added = added.with(Operator::Add, part.clone()),
        }
    }
    Some((carried?, added))
}

/// For `if (when) found = true;`
fn flag(term: &Term) -> Option<(&Carried, &Term)> {
    match term {
        Term::If(parts) => match &**parts {
            [when, Term::Integer(1), Term::Carried(carried)] => Some((carried, when)),
            _ => None,
        },
        Term::Binary(Operator::Or, left, when) => match &**left {
            Term::Carried(carried) => Some((carried, when)),
            _ => None,
        },
        _ => None,
    }
}

fn sum(schema: &Schema, summand: Term, over: LoopId) -> Term {
    let is_inside = |&field: &usize| schema.fields[field].path().contains(&over);
    let summand = summand.replace(&mut |part| exclusive(part));
    match summand {
        _ if !summand.is_known() => Term::unknown([&summand]),
        Term::Sum(inner, _) => Term::Sum(inner, over),
        _ if summand.fields().iter().any(is_inside)
            || summand.any(|it| *it == Term::Counter(over)) =>
        {
            Term::Sum(summand.into(), over)
        }
        _ => summand.with(Operator::Mul, schema.loops[over].count.clone()),
    }
}

/// `c != 'a' && c == 'b'`, which an `else if` makes, is just its second half.
fn exclusive(term: &Term) -> Option<Term> {
    let parts = term.split(Operator::And);
    let (last, others) = parts.split_last().filter(|_| parts.len() > 1)?;
    let Term::Binary(Operator::Eq, subject, value) = last else {
        return None;
    };
    let is_implied = |other: &&Term| {
        other.replace(&mut |it| (it == &**subject).then(|| (**value).clone())) == TRUE
    };
    others.iter().all(is_implied).then(|| (*last).clone())
}

//! Finishes the schema that the walk gave: the checks go into it, and every size gets an end.

use harness_spec::syntax::Operator;

use super::layout::{self, Block};
use super::pattern::UNLIMITED;
use super::schema::{Check, Field, Kind, Schema};
use super::term::{FieldId, LoopId, Term};

/// For what the validator does not limit.
const ROWS_IF_UNLIMITED: i128 = 100;
const LETTERS_IF_UNLIMITED: i128 = 1000;

/// Puts all that the checks say plainly into the schema, and groups it into lines.
pub fn settle(schema: &mut Schema, checks: &[Check]) -> Vec<Block> {
    for check in checks {
        // What cannot hold is in a place that is never reached, or was misunderstood.
        let mut narrowed = schema.clone();
        if narrowed.require(&check.holds).is_ok() {
            *schema = narrowed;
        }
    }
    // Later bounds may have decided an earlier requirement.
    for requirement in std::mem::take(&mut schema.requirements) {
        let _ = schema.require(&requirement);
    }
    for id in 0..schema.fields.len() {
        if schema.range_of_field(id).high >= UNLIMITED / 2 {
            schema.limit(id);
        }
    }
    layout::lay_out(schema)
}

impl Schema {
    /// Gives an end to a length or a count that has none of its own.
    fn limit(&mut self, id: FieldId) {
        let is_counted = |over: &LoopId| self.loops[*over].count.fields().contains(&id);
        let Some(over) = self.fields.iter().flat_map(Field::path).find(is_counted) else {
            return;
        };
        let high = match self.fields[id].kind {
            Kind::Text(_) => {
                let is_length =
                    |it: &FieldId| self.fields[*it].kind == Kind::Derived(Term::Length(id));
                let total = self.limit_on_sum(|summand, _| summand.fields().iter().any(is_length));
                if total.is_none() {
                    self.unlimited.push(id);
                }
                total.unwrap_or(LETTERS_IF_UNLIMITED)
            }
            Kind::Rows => {
                // With a limit on the total size of the tests, that total is the size.
                if self.limit_on_sum(|_, summed| summed == over).is_none() {
                    self.unlimited.push(id);
                }
                ROWS_IF_UNLIMITED
            }
            _ => return,
        };
        self.fields[id].high = Term::Integer(high.max(self.range_of_field(id).low));
    }

    /// The 1000 of `sum(n) <= 1000`.
    fn limit_on_sum(&self, is_wanted: impl Fn(&Term, LoopId) -> bool) -> Option<i128> {
        self.requirements
            .iter()
            .find_map(|requirement| match requirement {
                Term::Binary(Operator::Le | Operator::Lt, total, limit) => match &**total {
                    Term::Sum(summand, over) if is_wanted(summand, *over) => limit.integer(),
                    _ => None,
                },
                _ => None,
            })
    }
}

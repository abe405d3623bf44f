//! The named conditions: distinct and sorted values, and kinds of graph.

use harness_spec::syntax::{Condition, Rule};

use super::Fitter;
use crate::draft::expr::{constant, has_names};
use crate::draft::shape::{Count, FieldId, Repeat, Role};
use crate::draft::sketch::{Field, Form, Host, Requirement, Source};
use crate::draft::statement::{Claim, Section};

impl Fitter<'_> {
    /// The first two integers of each row that could be an edge.
    pub(super) fn edge_ends(&self) -> Vec<[FieldId; 2]> {
        let is_end = |field: FieldId| {
            let field = self.field(field);
            let is_counted = field
                .place
                .repeats
                .last()
                .is_some_and(|repeat| matches!(repeat.count, Count::Field { .. }));
            field.form == Form::Integer
                && field.place.role == Role::Value
                && field.place.branch.is_none()
                && !field.place.is_count
                && is_counted
        };
        let line = |field: FieldId| self.field(field).place.line;
        let firsts = (1..self.all().end.saturating_sub(1))
            .filter(|&first| line(first - 1) != line(first) && line(first + 1) == line(first));
        firsts
            .filter(|&first| is_end(first) && is_end(first + 1))
            .map(|first| [first, first + 1])
            .collect()
    }

    /// The first list of edges, if its ends are numbers of vertices.
    fn edges(&self) -> Option<[FieldId; 2]> {
        let is_vertex =
            |&end: &FieldId| self.field(end).upper.known.as_ref().is_some_and(has_names);
        self.edge_ends()
            .into_iter()
            .find(|ends| ends.iter().all(is_vertex))
    }

    pub(super) fn graph(&mut self, rule: Rule, source: Source) {
        if let Some(ends) = self.edges() {
            let is_tree = |old: &Requirement| {
                matches!(
                    old.condition,
                    Condition::Rule {
                        rule: Rule::Tree,
                        ..
                    }
                )
            };
            let counts_one_less = self
                .field(ends[0])
                .place
                .repeats
                .last()
                .is_some_and(|repeat| matches!(repeat.count, Count::Field { plus: -1, .. }));
            if !self.sketch.requirements.iter().any(is_tree)
                && (counts_one_less || rule != Rule::Tree)
            {
                self.on_rows(
                    if counts_one_less { Rule::Tree } else { rule },
                    &ends,
                    source,
                );
            }
        }
    }

    pub(super) fn on_rows(&mut self, rule: Rule, fields: &[FieldId], source: Source) -> bool {
        let Some(repeat) = fields
            .first()
            .and_then(|&first| self.field(first).place.repeats.last())
        else {
            return false;
        };
        let names: Vec<&str> = fields
            .iter()
            .map(|&field| self.field(field).name.as_str())
            .collect();
        self.require(
            Host::Repeat(repeat.number),
            Condition::rule(rule, &names),
            source,
        )
    }

    pub(super) fn rule(&mut self, claim: &Claim, rule: Rule) {
        let source = Source::Quote(claim.span.clone());
        let mut open = self.printed();
        open.retain(|&field| {
            !self.field(field).place.is_count && self.field(field).place.branch.is_none()
        });
        let mut fields = self.meant(claim, &open);
        let is_story = claim.section == Section::Story;
        // The story's `N개의 수는 모두 다르다` and `정렬된 배열` can only mean the lists that there are.
        open.retain(|&field| {
            self.field(field).place.is_many() && self.columns[field].texts.len() >= 4
        });
        let references = &claim.subject.references;
        let quote = self.statement.text[claim.span.clone()].replace(' ', "");
        let says = |phrases: &str| phrases.split('|').any(|phrase| quote.contains(phrase));
        let is_of_numbers = !references.is_empty()
            && references.iter().all(|reference| reference.is_vague())
            || says("다른양의|다른정수|다른자연수|distinctintegers");
        match rule {
            _ if !is_story => {}
            Rule::Distinct if fields.is_empty() && open.len() == 1 && is_of_numbers => {
                fields = open
            }
            Rule::Distinct if claim.subject.names().count() >= 2 => {}
            Rule::Distinct => fields.retain(|&field| self.field(field).place.is_many()),
            Rule::Sorted if says("정렬되어|정렬된|sortedarray") => fields = open,
            _ => return,
        }
        // "No edge comes twice" is about both its ends, whatever else the nouns fit.
        if let Some(ends) = self.edges().filter(|ends| {
            rule == Rule::Distinct && (says("간선|edge|쌍") || fields.contains(&ends[0]))
        }) {
            fields = ends.to_vec();
        }
        let singles: Vec<FieldId> = fields
            .iter()
            .copied()
            .filter(|&field| self.field(field).place.role == Role::Value)
            .collect();
        let on_one_line = singles
            .windows(2)
            .all(|pair| self.field(pair[0]).place.line == self.field(pair[1]).place.line);
        if rule == Rule::Distinct
            && singles.len() >= 2
            && (on_one_line
                || singles
                    .iter()
                    .all(|&field| !self.field(field).place.is_many()))
        {
            return self.distinct_together(claim, &singles, source);
        }
        for field in fields {
            let this = self.field(field);
            let in_tests = this.place.repeats.len() == 1 && self.statement.has_tests;
            match this.place.role {
                _ if rule == Rule::Distinct && self.is_crowded(field) => false,
                _ if rule == Rule::Symmetric => self.on_rows(rule, &[field], source.clone()),
                Role::Element(_) => self.require(
                    Host::Item(field),
                    Condition::rule(rule, &[]),
                    source.clone(),
                ),
                _ if this.is_text()
                    && (rule == Rule::Balanced || in_tests || !this.place.is_many()) =>
                {
                    !is_story
                        && self.require(
                            Host::Item(field),
                            Condition::rule(rule, &[]),
                            source.clone(),
                        )
                }
                _ => !in_tests && self.on_rows(rule, &[field], source.clone()),
            };
        }
    }

    /// "Different" may be said of the values of one row, or of whole rows.
    fn distinct_together(&mut self, claim: &Claim, fields: &[FieldId], source: Source) {
        let place = &self.field(fields[0]).place;
        let repeats_of_tests = usize::from(self.statement.has_tests);
        let is_rows = place.repeats.len() > repeats_of_tests;
        if let Some(ends) = self.edges().filter(|ends| fields.contains(&ends[0])) {
            let is_of_pairs = claim.subject.names().count() != 2
                || claim.subject.is_sweeping
                || self.statement.text[claim.span.clone()].contains('쌍');
            if is_of_pairs
                && (self.on_rows(Rule::Simple, &ends, source.clone())
                    || self.on_rows(Rule::Distinct, &ends, source.clone()))
            {
                return;
            }
            self.exclude(ends[1], self.value_of(ends[0]), source);
        } else if is_rows {
            self.on_rows(Rule::Distinct, fields, source);
        } else {
            for (index, &field) in fields.iter().enumerate().take(6) {
                for &earlier in &fields[..index] {
                    self.exclude(field, self.value_of(earlier), source.clone());
                }
            }
        }
    }

    /// Whether the field has fewer values than it has places, so that they cannot all differ.
    fn is_crowded(&self, field: FieldId) -> bool {
        let this = self.field(field);
        let greatest = |field: &Field| constant(field.upper.known.as_ref()?);
        let count = match (this.place.role, this.place.repeats.last()) {
            (Role::Element(count), _) | (_, Some(&Repeat { count, .. })) => count,
            _ => return false,
        };
        let places = match count {
            Count::Field { field, .. } | Count::Open(field) => greatest(self.field(field)),
            Count::Fixed(_) | Count::Round => None,
        };
        let values = match &this.form {
            Form::Integer => greatest(this).map(|greatest| {
                greatest - this.lower.known.as_ref().and_then(constant).unwrap_or(0.0) + 1.0
            }),
            Form::OneOf(values) => Some(values.len() as f64),
            _ => None,
        };
        values
            .zip(places)
            .is_some_and(|(values, places)| values < places)
    }
}

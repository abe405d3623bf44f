//! Gives each field its name and its form, and notes how far the examples go.

use std::collections::BTreeSet;

use harness_spec::syntax::{Expr, Operator, is_free_name};

use super::{Candidate, Fitter};
use crate::draft::expr::{constant, negated};
use crate::draft::shape::{Column, Example, FieldId, Place, Role};
use crate::draft::sketch::{Bound, Field, Form, Sketch};
use crate::draft::statement::{Aspect, Content, Fact, Mention, Section, Side, Statement};

const MOST_DECIMALS: usize = 9;

impl<'a> Fitter<'a> {
    pub(super) fn new(
        candidate: Candidate<'a>,
        statement: &'a Statement<'a>,
        examples: &'a [Example<'a>],
    ) -> Self {
        let Candidate {
            blocks,
            places,
            columns,
            mentions,
        } = candidate;
        let mut fitter = Self {
            statement,
            examples,
            columns,
            mentions: mentions
                .iter()
                .map(|mention| Some(&statement.format.mentions[(*mention)?]))
                .collect(),
            aliases: vec![Vec::new(); places.len()],
            sketch: Sketch {
                blocks,
                fields: Vec::new(),
                requirements: Vec::new(),
                records: Vec::new(),
            },
            bytes_read: 0,
        };
        for (id, place) in places.iter().enumerate() {
            let field = Field::new(place.clone(), fitter.form(id, &places), &fitter.columns[id]);
            fitter.sketch.fields.push(field);
            fitter.aliases[id] = fitter.stated_name(id).into_iter().collect();
        }
        fitter.adopt_names();
        for id in fitter.all() {
            fitter.sketch.fields[id].name = fitter.free_name(id);
        }
        fitter
    }

    fn form(&self, id: FieldId, places: &[Place]) -> Form {
        let (column, place) = (&self.columns[id], &places[id]);
        let is_text =
            place.role == Role::Text || !column.is_numeric() || column.decimals() > MOST_DECIMALS;
        if is_text || column.is_digits && !place.is_count && self.are_packed_digits(id, places) {
            return Form::text(column);
        }
        match column.decimals() as u32 {
            0 => Form::Integer,
            decimals => Form::Real { decimals },
        }
    }

    /// Whether tokens such as `0110` are strings.
    fn are_packed_digits(&self, id: FieldId, places: &[Place]) -> bool {
        let (column, place) = (&self.columns[id], &places[id]);
        let is_alone = place.role == Role::Value
            && places
                .iter()
                .filter(|other| other.line == place.line)
                .count()
                == 1;
        let has_length = is_alone
            && (0..id).any(|earlier| {
                places[earlier].is_visible_from(place) && column.has_length_of(earlier)
            });
        let longest = column.lengths().max().unwrap_or(0);
        let Some(mention) = self.mentions[id] else {
            return has_length && longest >= 3;
        };
        let line = &self.statement.format.lines[mention.line];
        let is_bounded = self.statement.claims.iter().any(|claim| {
            let is_about_it = claim
                .subject
                .names()
                .any(|name| Some(name) == mention.name.as_deref());
            is_about_it
                && claim.subject.aspect == Aspect::Value
                && matches!(
                    claim.fact,
                    Fact::Bound {
                        side: Side::Upper,
                        ..
                    }
                )
        });
        !is_bounded
            && (mention.content == Content::Text
                || line.is_packed && is_alone
                || has_length && (longest >= 4 || longest >= 2 && !line.counts.is_empty()))
    }

    fn stated_name(&self, id: FieldId) -> Option<String> {
        let place = &self.field(id).place;
        if let Some(key) = &place.branch {
            let position = (0..id)
                .filter(|&earlier| self.field(earlier).place.line == place.line)
                .count();
            let mut commands = self
                .statement
                .commands
                .iter()
                .filter(|command| command.key == *key);
            if let Some(name) = commands.find_map(|command| command.arguments.get(position)) {
                return Some(name.clone());
            }
        }
        let mention = self.mentions[id]?;
        let is_shared =
            id > 0 && self.mentions[id - 1].is_some_and(|before| std::ptr::eq(before, mention));
        mention
            .name
            .clone()
            .filter(|_| !is_shared || mention.is_plural)
    }

    /// Finds a field for each name that has bounds and was never introduced, such as a lone `1 ≤ A_i ≤ 9`.
    fn adopt_names(&mut self) {
        for claim in self
            .statement
            .claims
            .iter()
            .filter(|claim| claim.section != Section::Story)
        {
            let Fact::Bound {
                side: Side::Upper,
                limits,
            } = &claim.fact
            else {
                continue;
            };
            let limit = limits
                .iter()
                .find_map(|limit| constant(&limit.expr))
                .unwrap_or(f64::INFINITY);
            for name in claim
                .subject
                .names()
                .filter(|name| !["i", "j"].contains(name))
            {
                if !self.called(name).is_empty() {
                    continue;
                }
                let counts_things = self.statement.format.lines.iter().any(|line| {
                    line.rows
                        .iter()
                        .chain(&line.counts)
                        .any(|count| *count == Expr::name(name))
                });
                let fits = |&field: &FieldId| {
                    let is_free = self.aliases[field].is_empty()
                        || self.field(field).is_text()
                            && claim.subject.aspect == Aspect::Value
                            && self.aliases[field].len() == 1;
                    let is_small =
                        self.field(field).is_text() || self.columns[field].greatest <= limit;
                    let role = self.field(field).place.role;
                    is_free
                        && is_small
                        && if counts_things {
                            self.field(field).is_size()
                        } else {
                            role != Role::Unprinted
                        }
                };
                let free: Vec<FieldId> = self.all().filter(fits).collect();
                let is_here = |mention: &Mention| {
                    claim.section == Section::Input && Some(mention.line) == self.line_at(claim.at)
                };
                let unprinted = free
                    .iter()
                    .find(|&&field| self.field(field).place.role == Role::Unprinted);
                let here = free
                    .iter()
                    .find(|&&field| self.mentions[field].is_some_and(is_here));
                if let Some(&field) = unprinted.or(here).or(free.first()) {
                    if self.field(field).is_text()
                        && self.aliases[field].is_empty()
                        && claim.subject.aspect == Aspect::Value
                    {
                        // The name is that of its length, so the text needs another.
                        self.aliases[field].push(String::new());
                    }
                    self.aliases[field].push(name.to_owned());
                }
            }
        }
    }

    fn is_length(&self, id: FieldId) -> bool {
        self.all()
            .any(|text| self.field(text).is_text() && self.columns[text].has_length_of(id))
    }

    fn free_name(&self, id: FieldId) -> String {
        let field = self.field(id);
        let is_taken = |name: &str| {
            self.sketch.fields[..id]
                .iter()
                .any(|earlier| earlier.name == name)
                || name == "row"
        };
        let is_stated = |name: &str| {
            self.aliases
                .iter()
                .flatten()
                .any(|alias| alias.eq_ignore_ascii_case(name))
        };
        let usual: &[&str] = match field.place.role {
            Role::Unprinted => &["rounds"],
            _ if field.is_text() => &["s", "t", "u"],
            _ if field.place.is_count || self.is_length(id) => &["n", "m", "k", "q"],
            _ if field.place.repeats.is_empty() || field.place.role != Role::Value => {
                &["a", "b", "c", "d", "e"]
            }
            _ => &["x", "y", "z", "w"],
        };
        let stated = self.aliases[id].first().filter(|name| is_free_name(name));
        let plain = match stated {
            Some(name) => Some(name.as_str()).filter(|name| !is_taken(name)),
            None => usual
                .iter()
                .copied()
                .find(|name| !is_taken(name) && !is_stated(name)),
        };
        let base = stated.map_or(usual[0], String::as_str);
        let numbered = (2..)
            .map(|number| format!("{base}_{number}"))
            .find(|name| !is_taken(name) && !is_stated(name));
        plain.map(str::to_owned).or(numbered).unwrap_or_default()
    }
}

impl Form {
    /// A text with the letters that the examples have.
    pub fn text(column: &Column) -> Self {
        let letters = BTreeSet::from_iter(column.texts.iter().flat_map(|text| text.chars()));
        Self::Text {
            letters: letters.into_iter().collect(),
        }
    }
}

impl Field {
    pub fn new(place: Place, form: Form, column: &Column) -> Self {
        let [lower, upper] = Side::BOTH.map(|side| Bound {
            known: None,
            seen: seen(&form, column, side),
        });
        Self {
            place,
            name: String::new(),
            form,
            lower,
            upper,
            except: Vec::new(),
            sources: Vec::new(),
        }
    }
}

/// How far the examples go on one side.
fn seen(form: &Form, column: &Column, side: Side) -> Expr {
    let decimals = match form {
        Form::Real { decimals } => *decimals,
        _ => 0,
    };
    let scaled = |text: &&str| {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        format!("{whole}{fraction:0<width$}", width = decimals as usize)
            .parse::<i128>()
            .ok()
    };
    let values: Option<Vec<i128>> = match form {
        Form::Text { .. } => column
            .lengths()
            .map(|length| Some(length as i128))
            .collect(),
        _ if column.texts.is_empty() => Some(
            [column.least, column.greatest]
                .into_iter()
                .filter(|count| count.is_finite())
                .map(|count| count as i128)
                .collect(),
        ),
        _ => column.texts.iter().map(scaled).collect(),
    };
    let Some(values) = values else {
        let digits = column.lengths().max().unwrap_or(0);
        let huge = Expr::integer(10).with(Operator::Pow, Expr::integer(digits as i128));
        return match side {
            Side::Lower if column.least < 0.0 => negated(huge),
            Side::Lower => Expr::integer(i128::from(column.least > 0.0)),
            Side::Upper => huge,
        };
    };
    let value = match side {
        Side::Lower => values.into_iter().min(),
        Side::Upper => values.into_iter().max(),
    };
    Expr::real(value.unwrap_or(1), decimals)
}

//! A description in the making: a shape whose fields have names, and some of their bounds.

use std::ops::Range;

use harness_spec::syntax::{
    self, Alternative, Condition, Expr, ItemKind, Operator, Statement, StatementKind, Tree,
};

use super::expr::plus;
use super::shape::{Block, Count, FieldId, Item, Place, Role};
use super::statement::Side;
use super::{Measure, Note};

#[derive(Clone, Debug)]
pub struct Sketch {
    pub blocks: Vec<Block>,
    pub fields: Vec<Field>,
    pub requirements: Vec<Requirement>,
    /// The repeats that are written as one named array of records, by their numbers.
    pub records: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub place: Place,
    pub name: String,
    pub form: Form,
    /// Of its value, or of its length if it is a text.
    pub lower: Bound,
    pub upper: Bound,
    pub except: Vec<Expr>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Integer,
    Real {
        decimals: u32,
    },
    Text {
        letters: String,
    },
    OneOf(Vec<Expr>),
    /// Items with no blanks between them.
    Pattern(Vec<syntax::Item>),
}

#[derive(Clone, Debug)]
pub struct Bound {
    pub known: Option<Expr>,
    /// How far the examples go.
    pub seen: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// These bytes of the statement.
    Quote(Range<usize>),
    Note(Note),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub host: Host,
    pub condition: Condition,
    pub source: Source,
}

/// What a requirement is written on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Repeat(usize),
    /// An array or a string.
    Item(FieldId),
    /// A `require` after this field's line.
    Line(FieldId),
    /// A `require` after this repeat.
    After(usize),
}

/// What stands for a bound that is not known.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    Marked,
    Filled,
}

impl Field {
    pub fn bound(&self, side: Side) -> &Bound {
        match side {
            Side::Lower => &self.lower,
            Side::Upper => &self.upper,
        }
    }

    pub fn bound_mut(&mut self, side: Side) -> &mut Bound {
        match side {
            Side::Lower => &mut self.lower,
            Side::Upper => &mut self.upper,
        }
    }

    pub fn lacks(&self, side: Side) -> bool {
        self.bound(side).known.is_none() && !matches!(self.form, Form::OneOf(_) | Form::Pattern(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.form, Form::Text { .. })
    }

    pub fn measure(&self) -> Measure {
        match self.place.role {
            Role::Unprinted => Measure::Repetitions,
            _ if self.is_text() => Measure::Length,
            _ => Measure::Value,
        }
    }

    /// Whether it looks like `1+2` or `[3,4]`, where letters in any order make no sense.
    pub fn has_grammar(&self) -> bool {
        let Form::Text { letters } = &self.form else {
            return false;
        };
        let is_unstated = self
            .sources
            .iter()
            .any(|source| matches!(source, Source::Note(Note::LettersFromExamples(_))));
        let is_grid_row = self.lower.known.is_some() && self.lower.known == self.upper.known;
        is_unstated
            && !is_grid_row
            && letters.contains(|letter: char| letter.is_ascii_digit())
            && letters.contains(|letter: char| letter.is_ascii_punctuation())
            && !letters.contains("abc")
    }

    /// Whether its upper bound limits how long an input is.
    pub fn is_size(&self) -> bool {
        self.place.is_count || self.is_text()
    }

    /// The name of the `let` that holds its length, for a sum over several texts.
    pub fn length_name(&self) -> String {
        format!("{}_size", self.name)
    }
}

impl Sketch {
    pub fn tree(&self, gaps: Gaps, comment: &dyn Fn(&[Source]) -> Option<String>) -> Tree {
        let mut writer = Writer {
            sketch: self,
            gaps,
            comment,
            repeats: 0,
        };
        Tree::new(writer.blocks(&self.blocks))
    }
}

struct Writer<'a> {
    sketch: &'a Sketch,
    gaps: Gaps,
    comment: &'a dyn Fn(&[Source]) -> Option<String>,
    repeats: usize,
}

/// The counter of a repeat whose rows grow.
const ROUND: &str = "row";

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> Vec<Statement> {
        let mut statements = Vec::new();
        for block in blocks {
            match block {
                Block::Line(items) => statements.extend(self.line(items)),
                Block::Choice(branches) => {
                    let branches = branches.iter().map(|branch| {
                        let mut items = vec![Item::Sentinel(branch.key.clone())];
                        items.extend(branch.fields.iter().map(|&field| Item::Value(field)));
                        self.line(&items)
                    });
                    statements.push(StatementKind::Choice(branches.collect()).into());
                }
                Block::Repeat {
                    count,
                    body,
                    sentinel,
                } => {
                    let number = self.repeats;
                    self.repeats += 1;
                    let mut sources = Vec::new();
                    let count = match self.count(*count, &mut sources) {
                        syntax::Count::Exactly(last) if grows(body) => syntax::Count::Each {
                            counter: ROUND.into(),
                            first: Expr::integer(1),
                            last,
                        },
                        count => count,
                    };
                    let conditions = self.conditions(Host::Repeat(number), &mut sources);
                    let mut records = self.sketch.records.iter();
                    if let (Some((_, name)), [Block::Line(items)]) =
                        (records.find(|(it, _)| *it == number), &body[..])
                    {
                        statements.push(self.records(name, items, count, conditions, sources));
                        continue;
                    }
                    let mut repeat = Statement::repeat(count, conditions, self.blocks(body));
                    repeat.comment = (self.comment)(&sources);
                    statements.push(repeat);
                    if let Some(sentinel) = sentinel {
                        statements.push(Statement::line(vec![syntax::Item::exactly(Expr::text(
                            sentinel,
                        ))]));
                    }
                    statements.extend(self.requires(Host::After(number)));
                }
            }
        }
        statements
    }

    /// `edges: [u: 1..=n, v: 1..=n; m]`. What is required of a row becomes a condition of the array.
    fn records(
        &self,
        name: &str,
        items: &[Item],
        count: syntax::Count,
        mut conditions: Vec<Condition>,
        mut sources: Vec<Source>,
    ) -> Statement {
        let mut columns = Vec::new();
        for item in items {
            let Item::Value(id) = *item else { continue };
            let field = &self.sketch.fields[id];
            sources.extend(field.sources.iter().cloned());
            let own = self.conditions(Host::Item(id), &mut sources);
            columns.extend(
                self.value(field, own)
                    .into_iter()
                    .map(|column| column.named(&field.name)),
            );
            conditions.extend(self.conditions(Host::Line(id), &mut sources));
        }
        let mut line = Statement::line(vec![
            syntax::Item::array(columns, count, conditions).named(name),
        ]);
        line.comment = (self.comment)(&sources);
        line
    }

    fn line(&self, items: &[Item]) -> Vec<Statement> {
        let mut sources = Vec::new();
        let mut written = Vec::new();
        let mut after = Vec::new();
        for item in items {
            let id = match *item {
                Item::Value(id) | Item::Text(id) | Item::Array(id, _) => id,
                Item::Sentinel(ref token) => {
                    written.push(syntax::Item::exactly(
                        token.parse().map_or(Expr::text(token), Expr::integer),
                    ));
                    continue;
                }
            };
            let field = &self.sketch.fields[id];
            sources.extend(field.sources.iter().cloned());
            let conditions = self.conditions(Host::Item(id), &mut sources);
            match field.place.role {
                Role::Element(count) => {
                    let count = self.count(count, &mut sources);
                    let array =
                        syntax::Item::array(self.value(field, Vec::new()), count, conditions);
                    written.push(array.named(&field.name));
                }
                _ => {
                    let mut items = self.value(field, conditions);
                    if let [only] = &mut items[..] {
                        only.name = Some(field.name.as_str().into());
                    }
                    written.extend(items);
                }
            }
            after.extend(self.length(field));
            after.extend(self.requires(Host::Line(id)));
        }
        let mut line = Statement::line(written);
        line.comment = (self.comment)(&sources);
        after.insert(0, line);
        after
    }

    fn value(&self, field: &Field, conditions: Vec<Condition>) -> Vec<syntax::Item> {
        let (lower, upper) = (self.bound(&field.lower), self.bound(&field.upper));
        let alternatives = match &field.form {
            Form::Text { letters } => {
                let letters = syntax::letter_set(letters.chars());
                let count = match field.lower.known {
                    Some(_) if lower == upper => syntax::Count::Exactly(upper),
                    _ => syntax::Count::Between(lower, upper),
                };
                return vec![syntax::Item::string(&letters, count, conditions)];
            }
            Form::Pattern(items) => return items.clone(),
            Form::OneOf(values) => values.iter().cloned().map(Alternative::Value).collect(),
            Form::Integer | Form::Real { .. } => vec![Alternative::Range(lower, upper)],
        };
        vec![
            ItemKind::Single {
                alternatives,
                except: field.except.clone(),
            }
            .into(),
        ]
    }

    fn bound(&self, bound: &Bound) -> Expr {
        match (&bound.known, self.gaps) {
            (Some(known), _) => known.clone(),
            (None, Gaps::Filled) => bound.seen.clone(),
            (None, Gaps::Marked) => Expr::unknown(),
        }
    }

    fn count(&self, count: Count, sources: &mut Vec<Source>) -> syntax::Count {
        syntax::Count::Exactly(match count {
            Count::Fixed(count) => Expr::integer(count as i128),
            Count::Round => Expr::name(ROUND),
            Count::Field {
                field,
                times,
                plus: step,
            } => {
                let name = Expr::name(&self.sketch.fields[field].name);
                let product = if times == 1 {
                    name
                } else {
                    Expr::integer(times.into()).with(Operator::Mul, name)
                };
                plus(product, step.into())
            }
            Count::Open(field) => {
                let field = &self.sketch.fields[field];
                sources.extend(field.sources.iter().cloned());
                return syntax::Count::Between(self.bound(&field.lower), self.bound(&field.upper));
            }
        })
    }

    fn hosted(&self, host: Host) -> impl Iterator<Item = &Requirement> {
        self.sketch
            .requirements
            .iter()
            .filter(move |requirement| requirement.host == host)
    }

    fn conditions(&self, host: Host, sources: &mut Vec<Source>) -> Vec<Condition> {
        sources.extend(
            self.hosted(host)
                .map(|requirement| requirement.source.clone()),
        );
        self.hosted(host)
            .map(|requirement| requirement.condition.clone())
            .collect()
    }

    fn requires(&self, host: Host) -> Vec<Statement> {
        let mut statements = Vec::new();
        for Requirement {
            condition, source, ..
        } in self.hosted(host)
        {
            if let Condition::Holds(holds) = condition {
                let mut require = Statement::require(holds.clone());
                require.comment = (self.comment)(std::slice::from_ref(source));
                statements.push(require);
            }
        }
        statements
    }

    /// The `let` for this text's length, if a requirement uses it.
    fn length(&self, field: &Field) -> Option<Statement> {
        let name = Some(field.length_name()).filter(|_| field.is_text())?;
        let is_it = |part: &syntax::ExprKind| matches!(part, syntax::ExprKind::Field { name: used, .. } if used.text == name);
        let mut conditions = self
            .sketch
            .requirements
            .iter()
            .map(|requirement| &requirement.condition);
        conditions
            .find(|condition| matches!(condition, Condition::Holds(holds) if holds.any(&is_it)))?;
        let value = Expr::call(syntax::Function::Len, vec![Expr::name(&field.name)]);
        Some(
            StatementKind::Let {
                name: name.as_str().into(),
                value,
            }
            .into(),
        )
    }
}

fn grows(body: &[Block]) -> bool {
    matches!(body, [Block::Line(items)] if matches!(items[..], [Item::Array(_, Count::Round)]))
}

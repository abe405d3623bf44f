//! Writes a schema as a description. Each requirement goes to the first place where it can be said,
//! and one that has no such place is left to the validator.

mod expressions;

use std::collections::{HashMap, HashSet};

use harness_spec::syntax::{
    self, Alternative, Condition, Count, Expr, ExprKind, Function, Item, ItemKind, Number,
    Operator, Statement, StatementKind, Tree,
};

use super::layout::{Block, Branch, Piece};
use super::narrow::with_value;
use super::pattern::{Form, Run};
use super::schema::{Field, Kind, Schema};
use super::term::{FALSE, FieldId, LoopId, Term};

/// The names of a field that is written in several branches of a choice.
struct BranchCopy {
    field: FieldId,
    name: String,
    /// If it has just one value in this branch.
    value: Option<Term>,
}

struct Writer {
    schema: Schema,
    /// The fields that have a value here, or a column of values.
    names: HashMap<FieldId, String>,
    copies: Vec<BranchCopy>,
    counters: HashMap<LoopId, String>,
    taken: HashSet<String>,
    open: Vec<LoopId>,
}

/// `None` if some count or bound cannot be said.
pub fn describe(schema: &Schema, blocks: &[Block]) -> Option<Tree> {
    let functions = Function::ALL.iter().map(|function| function.name());
    let reserved = functions
        .chain(syntax::Rule::ALL.iter().map(|rule| rule.name()))
        .chain(["string", "permutation"]);
    let mut writer = Writer {
        schema: schema.clone(),
        names: HashMap::new(),
        copies: Vec::new(),
        counters: HashMap::new(),
        taken: reserved.map(String::from).collect(),
        open: Vec::new(),
    };
    writer.blocks(blocks).map(Tree::new)
}

impl Writer {
    fn fresh_name(&mut self, wanted: &str) -> String {
        let wanted = if syntax::is_free_name(wanted) {
            wanted
        } else {
            "x"
        };
        let mut name = wanted.to_owned();
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!(
                "{wanted}{}{number}",
                if wanted.ends_with(char::is_numeric) {
                    "_"
                } else {
                    ""
                }
            );
        }
        name
    }

    fn blocks(&mut self, blocks: &[Block]) -> Option<Vec<Statement>> {
        let mut statements = Vec::new();
        for block in blocks {
            match block {
                Block::Line(pieces) => statements.push(Statement::line(self.items(pieces)?)),
                Block::Repeat(id, body) => {
                    self.open.push(*id);
                    let body = self.blocks(body);
                    self.open.pop();
                    statements.push(Statement::repeat(self.count(*id)?, self.rules(*id), body?));
                }
                Block::Optional(condition, body) => {
                    let count = Count::Exactly(self.indicator(condition)?);
                    let names = self.names.clone();
                    statements.push(Statement::repeat(count, Vec::new(), self.blocks(body)?));
                    self.names = names;
                }
                Block::Choice(branches) => statements.extend(self.choice(branches)?),
            }
            self.add_requirements(&mut statements);
        }
        Some(statements)
    }

    fn add_requirements(&mut self, statements: &mut Vec<Statement>) {
        for id in 0..self.schema.fields.len() {
            let Field {
                kind: Kind::Derived(value),
                loops,
                name,
                ..
            } = &self.schema.fields[id]
            else {
                continue;
            };
            let (value, name) = (value.clone(), name.clone());
            if *loops == self.open
                && !self.names.contains_key(&id)
                && let Some(value) = self.number(&value)
            {
                let name = self.fresh_name(&name);
                statements.push(
                    StatementKind::Let {
                        name: name.as_str().into(),
                        value,
                    }
                    .into(),
                );
                self.names.insert(id, name);
            }
        }
        let ready = self.take_requirements(|_| true);
        statements.extend(ready.into_iter().map(Statement::require));
    }

    fn take_requirements(&mut self, is_wanted: impl Fn(&Term) -> bool) -> Vec<Expr> {
        let mut ready = Vec::new();
        for requirement in std::mem::take(&mut self.schema.requirements) {
            let counters = self.counters.clone();
            match Some(&requirement)
                .filter(|it| is_wanted(it))
                .and_then(|it| self.condition(it))
            {
                Some(condition) => ready.push(condition),
                None => {
                    self.counters = counters;
                    self.schema.requirements.push(requirement);
                }
            }
        }
        ready
    }

    fn choice(&mut self, branches: &[Branch]) -> Option<Vec<Statement>> {
        let (schema, names, mut written) = (self.schema.clone(), self.names.clone(), Vec::new());
        let mut all_names = names.clone();
        for branch in branches {
            (self.schema, self.names) = (schema.clone(), names.clone());
            if self.assume(&branch.condition).is_some() {
                written.push(self.blocks(&branch.blocks)?);
                all_names.extend(self.names.clone());
            }
        }
        if written.len() < 2 {
            self.names = all_names;
            return written.pop();
        }
        // After the choice, only a whole column of a branch's field has a meaning.
        let is_inside =
            |field: &FieldId| !names.contains_key(field) && all_names.contains_key(field);
        let is_pending = |it: &Term| {
            it.any(|part| matches!(part, Term::Sum(..))) || !it.fields().iter().any(is_inside)
        };
        self.schema = schema;
        self.schema.requirements.retain(is_pending);
        self.names = all_names;
        Some(vec![StatementKind::Choice(written).into()])
    }

    /// Narrows the schema to one branch. `None` if nothing leads there.
    fn assume(&mut self, condition: &Term) -> Option<()> {
        let others = std::mem::take(&mut self.schema.requirements);
        // The last part says which word it is, and the others only which it is not.
        for part in condition.split(Operator::And).into_iter().rev() {
            self.schema.require(part).ok()?;
        }
        for mut requirement in others {
            for id in condition.fields() {
                requirement = match self.only_value(id) {
                    _ if requirement.any(|part| matches!(part, Term::Sum(..))) => requirement,
                    Some(Term::Text(word)) => self.schema.with_word(&requirement, id, &word),
                    Some(Term::Integer(value)) => {
                        with_value(&requirement, &self.schema.value(id), value)
                    }
                    _ => requirement,
                };
            }
            self.schema.require(&requirement).ok()?;
        }
        Some(())
    }

    fn only_value(&self, id: FieldId) -> Option<Term> {
        match &self.schema.fields[id] {
            Field {
                kind: Kind::Words(words),
                ..
            } if words.len() == 1 => Some(Term::Text(words[0].clone())),
            field if field.is_integer() && field.low == field.high => Some(field.low.clone()),
            _ => None,
        }
    }

    fn count(&mut self, id: LoopId) -> Option<Count> {
        let (count, first) = (
            self.schema.loops[id].count.clone(),
            self.schema.loops[id].first.clone(),
        );
        if let Some(rows) = self
            .schema
            .subject(&count)
            .map(|rows| self.schema.fields[rows].clone())
            && rows.kind == Kind::Rows
        {
            return self.between(&rows.low, &rows.high);
        }
        let Some(counter) = self.counters.remove(&id) else {
            return self.number(&count).map(Count::Exactly);
        };
        let last = first.clone().with(Operator::Add, count).plus(-1);
        Some(Count::Each {
            counter: counter.as_str().into(),
            first: self.number(&first)?,
            last: self.number(&last)?,
        })
    }

    fn between(&mut self, low: &Term, high: &Term) -> Option<Count> {
        Some(if low == high {
            Count::Exactly(self.number(low)?)
        } else {
            Count::Between(self.number(low)?, self.number(high)?)
        })
    }

    fn rules(&self, over: LoopId) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for row_rule in self
            .schema
            .rules
            .iter()
            .filter(|row_rule| row_rule.over == over)
        {
            let names: Option<Vec<&str>> = row_rule
                .fields
                .iter()
                .map(|id| self.names.get(id).map(String::as_str))
                .collect();
            if let Some(names) = names {
                let is_letters = self.schema.fields[row_rule.fields[0]].letters == Some(over);
                conditions.push(Condition::rule(
                    row_rule.rule,
                    if is_letters { &[] } else { &names },
                ));
            }
        }
        conditions
    }

    fn items(&mut self, pieces: &[Piece]) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Field(id) => items.extend(self.field(*id)?),
                Piece::Array(id, inside) => {
                    self.open.push(*id);
                    let inside = self.items(inside);
                    let on_each = self.take_requirements(|it| {
                        it.any(|part| {
                            matches!(part, Term::Call(Function::Prime | Function::Previous, _))
                        })
                    });
                    self.open.pop();
                    let mut conditions = self.rules(*id);
                    conditions.extend(on_each.into_iter().map(Condition::Holds));
                    let (mut inside, mut name) = (inside?, None);
                    if let [
                        Item {
                            kind: ItemKind::Single { .. },
                            name: only,
                            ..
                        },
                    ] = &mut inside[..]
                    {
                        name = only.take();
                    }
                    items.push(Item {
                        name,
                        ..Item::array(inside, self.count(*id)?, conditions)
                    });
                }
                Piece::Optional(condition, inside) => {
                    let (count, names) = (
                        Count::Exactly(self.indicator(condition)?),
                        self.names.clone(),
                    );
                    items.push(Item::array(self.items(inside)?, count, Vec::new()));
                    self.names = names;
                }
            }
        }
        Some(items)
    }

    fn field(&mut self, id: FieldId) -> Option<Vec<Item>> {
        let field = self.schema.fields[id].clone();
        // The line that ends a loop has no names.
        let is_fixed = field.name.is_empty() && self.only_value(id).is_some();
        let name = if is_fixed {
            String::new()
        } else {
            self.fresh_name(&field.name)
        };
        let value = |value: Expr| Alternative::Value(value);
        let alternatives = match &field.kind {
            Kind::Members(members) => members
                .iter()
                .map(|&member| value(expressions::integer(member)))
                .collect(),
            Kind::Words(words) => words.iter().map(|word| value(Expr::text(word))).collect(),
            Kind::Real { decimals } => {
                vec![Alternative::Range(
                    self.real(&field.low, *decimals, f64::ceil)?,
                    self.real(&field.high, *decimals, f64::floor)?,
                )]
            }
            Kind::Text(forms) => {
                self.names.insert(id, name.clone());
                return self.text(&field, &forms[0], &name);
            }
            _ if field.low == field.high => vec![value(self.bound(&field.low, id, true)?)],
            _ => vec![Alternative::Range(
                self.bound(&field.low, id, true)?,
                self.bound(&field.high, id, false)?,
            )],
        };
        let except = field
            .except
            .iter()
            .filter_map(|other| self.number(other))
            .collect();
        let item = Item::from(ItemKind::Single {
            alternatives,
            except,
        });
        if is_fixed {
            return Some(vec![item]);
        }
        self.copies.push(BranchCopy {
            field: id,
            name: name.clone(),
            value: self.only_value(id),
        });
        self.names.insert(id, name.clone());
        Some(vec![item.named(&name)])
    }

    /// A bound that cannot be said gives way to a constant that is no narrower.
    fn bound(&mut self, bound: &Term, id: FieldId, is_low: bool) -> Option<Expr> {
        let range = self.schema.range_of_field(id);
        let constant = if is_low { range.low } else { range.high };
        self.number(bound).or_else(|| {
            i64::try_from(constant)
                .ok()
                .map(|_| expressions::integer(constant))
        })
    }

    /// The longest run has the name, and takes up what the others leave of the length.
    fn text(&mut self, field: &Field, form: &Form, name: &str) -> Option<Vec<Item>> {
        let longest =
            (0..form.len()).max_by_key(|&at| self.schema.range(&form[at].longest).high)?;
        let is_blank = |run: &Run| run.letters == b" ";
        let mut items = Vec::new();
        for (at, run) in form.iter().enumerate() {
            if is_blank(run) {
                continue;
            }
            let (mut low, mut high) = (run.shortest.clone(), run.longest.clone());
            if at == longest {
                let others = form
                    .iter()
                    .enumerate()
                    .filter(|other| other.0 != at)
                    .map(|other| other.1);
                let taken = |end: fn(&Run) -> &Term| {
                    others
                        .clone()
                        .fold(FALSE, |sum, run| sum.with(Operator::Add, end(run).clone()))
                };
                let least = field
                    .low
                    .clone()
                    .with(Operator::Sub, taken(|run| &run.shortest));
                let most = field
                    .high
                    .clone()
                    .with(Operator::Sub, taken(|run| &run.longest));
                if form.len() == 1 || !self.schema.is_at_most(&least, &low) {
                    low = least;
                }
                high = if self.schema.range(&most).high < self.schema.range(&low).low {
                    low.clone()
                } else {
                    most
                };
            } else if high.integer().is_some_and(|high| high > 1_000_000) {
                high = low.clone().plus(8);
            }
            let letters = syntax::letter_set(run.letters.iter().copied().map(char::from));
            let conditions = field
                .letters
                .filter(|_| at == longest)
                .map(|over| self.rules(over))
                .unwrap_or_default();
            let mut item = match run.letters[..] {
                _ if run.values.is_some() => padded(run)?,
                [only] if low == high && high == Term::Integer(1) && at != longest => {
                    Item::exactly(Expr::text(&char::from(only).to_string()))
                }
                _ => Item::string(&letters, self.between(&low, &high)?, conditions),
            };
            item.glued = !items.is_empty() && !is_blank(&form[at - 1]);
            items.push(if at == longest {
                item.named(name)
            } else {
                item
            });
        }
        Some(items)
    }
}

/// Such as `00..=59`.
fn padded(run: &Run) -> Option<Item> {
    let (values, width) = (run.values.as_ref()?, run.longest.integer()? as usize);
    let end = |digits| {
        Expr::from(ExprKind::Number(Number {
            digits,
            decimals: 0,
            width,
        }))
    };
    Some(Item::range(end(*values.start()), end(*values.end())))
}

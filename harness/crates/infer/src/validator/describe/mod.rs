//! Writes a schema as a description. Each requirement goes to the first place where it can be said,
//! and one that has no such place is left to the validator.

mod expressions;
mod items;

use std::collections::{HashMap, HashSet};

use harness_spec::syntax::{
    self, Condition, Count, Expr, Function, Operator, Statement, StatementKind, Tree,
};

use super::layout::{Block, Branch};
use super::schema::{Field, Kind, Schema};
use super::term::{FieldId, LoopId, Term};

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
        let gap = if wanted.ends_with(char::is_numeric) {
            "_"
        } else {
            ""
        };
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{gap}{number}");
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
        for requirement in others {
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
        let over = self.schema.loops[id].clone();
        if let Some(rows) = self
            .schema
            .subject(&over.count)
            .map(|rows| self.schema.fields[rows].clone())
            && rows.kind == Kind::Rows
        {
            return self.between(&rows.low, &rows.high);
        }
        let Some(counter) = self.counters.remove(&id) else {
            return self.number(&over.count).map(Count::Exactly);
        };
        Some(Count::Each {
            counter: counter.as_str().into(),
            first: self.number(&over.first)?,
            last: self.number(&over.last())?,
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
}

//! Runs a validator's source with terms in place of values. Each loop's body is walked once, and both
//! sides of each `if`. What it reads becomes the schema, and what it ensures becomes checks.

mod calls;
mod loops;
mod reads;
mod totals;
mod values;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use harness_spec::syntax::Operator;

use super::cpp::{Expression, Function, Statement};
use super::schema::{Check, Node, Schema};
use super::term::{FieldId, LoopId, Term, UNKNOWN};

const MOST_STEPS: usize = 50_000;
const DEEPEST: usize = 150;
/// The variable that holds what a function gives back.
const RETURNED: &str = "return";

#[derive(Clone)]
struct Variable {
    name: String,
    value: Term,
    /// The size that a vector was made with.
    size: Option<Term>,
}

/// The condition of an `if` that the walk is inside.
struct Assumption {
    holds: Term,
    /// How many fields had been read before it.
    fields: usize,
}

/// What `break` and `return` leave.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Function,
    ReadingLoop(LoopId),
    Scan,
}

#[derive(Default)]
struct Walker {
    schema: Schema,
    checks: Vec<Check>,
    /// Those of the innermost loop or branch.
    nodes: Vec<Node>,
    /// A later one hides an earlier one of its name.
    variables: Vec<Variable>,
    functions: HashMap<String, Rc<Function>>,
    assumptions: Vec<Assumption>,
    inside: Vec<Inside>,
    /// The loops around this place that read input.
    open: Vec<LoopId>,
    /// The loops around this place that only look at what was read.
    scans: Vec<loops::Scan>,
    /// How the innermost reading loop ends, if not by its count.
    exit: Option<loops::Exit>,
    /// The fields that the validator has given no name.
    unnamed: Vec<FieldId>,
    calling: Vec<String>,
    steps: usize,
    depth: usize,
}

/// The checks are not yet a part of the schema.
pub fn walk(program: &[Statement]) -> (Schema, Vec<Check>) {
    let mut walker = Walker::default();
    for statement in program {
        walker.statement(statement);
    }
    walker.inline("main", &[]);
    walker.schema.nodes = walker.nodes;
    (walker.schema, walker.checks)
}

fn last_statement(body: &[Statement]) -> Option<&Statement> {
    match body.last()? {
        Statement::Block(inner) => last_statement(inner),
        last => Some(last),
    }
}

fn jumps(body: &[Statement]) -> bool {
    matches!(
        last_statement(body),
        Some(Statement::Break | Statement::Continue | Statement::Return(_))
    )
}

impl Walker {
    /// Runs a step of the walk, unless the source has taken too much work already.
    fn guarded<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth > DEEPEST {
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }

    fn declare(&mut self, name: &str, value: Term) {
        self.variables.push(Variable {
            name: name.into(),
            value,
            size: None,
        });
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.variables
            .iter()
            .rposition(|variable| variable.name == name)
    }

    fn block(&mut self, statements: &[Statement]) {
        let declared = self.variables.len();
        self.guarded(|walker| walker.statements(statements));
        self.variables.truncate(declared);
    }

    fn statements(&mut self, statements: &[Statement]) {
        for (at, statement) in statements.iter().enumerate() {
            let Statement::If(condition, then, otherwise) = statement else {
                self.statement(statement);
                continue;
            };
            let mut condition = self.evaluate(condition);
            let (mut then, mut otherwise) = (then, otherwise);
            if jumps(otherwise) && !jumps(then) {
                (condition, then, otherwise) = (condition.negated(), otherwise, then);
            }
            if !jumps(then) {
                self.branch(condition, then, otherwise);
            } else if let Some(&Inside::ReadingLoop(id)) = self.inside.last()
                && !matches!(last_statement(then), Some(Statement::Continue))
            {
                self.leave_loop(id, &condition, then);
                self.block(otherwise);
            } else {
                return self.branch(
                    condition,
                    then,
                    &[otherwise, &statements[at + 1..]].concat(),
                );
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Declare(name, Some(Expression::Lambda(function))) => {
                self.functions.insert(name.clone(), Rc::clone(function));
            }
            Statement::Declare(name, Some(Expression::Call(call)))
                if call.name == "vector" && !call.arguments.is_empty() =>
            {
                let size = Some(self.evaluate(&call.arguments[0]));
                self.variables.push(Variable {
                    name: name.clone(),
                    value: UNKNOWN,
                    size,
                });
            }
            Statement::Declare(name, value) => {
                let value = value.as_ref().map_or(UNKNOWN, |value| self.evaluate(value));
                self.name_after(name, &value);
                self.declare(name, value);
            }
            Statement::Evaluate(expression) => drop(self.evaluate(expression)),
            Statement::Block(body) => self.block(body),
            Statement::Loop(inner) => self.plain_loop(inner),
            Statement::ForEach(names, items, body) => self.for_each(names, items, body),
            Statement::Return(Some(value)) => {
                let value = self.evaluate(value);
                if let Some(slot) = self.find(RETURNED) {
                    self.variables[slot].value = value;
                }
            }
            Statement::If(..)
            | Statement::Return(None)
            | Statement::Break
            | Statement::Continue => {}
        }
    }

    fn assuming<T>(&mut self, holds: Term, step: impl FnOnce(&mut Self) -> T) -> T {
        self.assumptions.push(Assumption {
            holds,
            fields: self.schema.fields.len(),
        });
        let result = step(self);
        self.assumptions.pop();
        result
    }

    /// What `step` reads.
    fn nodes_of(&mut self, step: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = std::mem::take(&mut self.nodes);
        step(self);
        std::mem::replace(&mut self.nodes, outer)
    }

    fn branch(&mut self, condition: Term, then: &[Statement], otherwise: &[Statement]) {
        if let Some(value) = condition.integer() {
            return self.block(if value != 0 { then } else { otherwise });
        }
        let (before, first_field) = (self.variables.clone(), self.schema.fields.len());
        let then = self.assuming(condition.clone(), |walker| {
            walker.nodes_of(|walker| walker.block(then))
        });
        let after_then = std::mem::replace(&mut self.variables, before);
        let otherwise = self.assuming(condition.clone().negated(), |walker| {
            walker.nodes_of(|walker| walker.block(otherwise))
        });
        for (variable, other) in self.variables.iter_mut().zip(after_then) {
            if variable.value != other.value {
                variable.value = merge(&condition, other.value, &variable.value, first_field);
            }
        }

        let has = |wanted: Node| {
            Node::any(&then, &|it| *it == wanted) || Node::any(&otherwise, &|it| *it == wanted)
        };
        if Node::any_field(&then) || Node::any_field(&otherwise) {
            self.nodes.push(Node::If {
                condition,
                then,
                otherwise,
            });
        } else if has(Node::LineEnd) {
            let is_last_row = self
                .open
                .last()
                .is_some_and(|&id| condition.any(|it| *it == Term::Counter(id)));
            let ends_array =
                has(Node::Blank) || matches!(condition, Term::Binary(Operator::Eq, ..));
            self.nodes.push(if is_last_row && ends_array {
                Node::LineEndAfterLoop
            } else {
                Node::MaybeLineEnd
            });
        } else if has(Node::MaybeLineEnd) {
            self.nodes.push(Node::MaybeLineEnd);
        } else if has(Node::Blank) {
            self.nodes.push(Node::Blank);
        }
    }

    /// Records that `holds` must, whenever this place is reached.
    fn check(&mut self, lines: RangeInclusive<usize>, holds: &Term) {
        for part in holds.split(Operator::And) {
            // A field that is read inside an `if` needs no mention of that `if`.
            let innermost = self
                .assumptions
                .last()
                .map(|it| it.holds.fields())
                .unwrap_or_default();
            let newest = part
                .fields()
                .last()
                .or(innermost.last())
                .copied()
                .unwrap_or(0);
            let mut holds = part.clone();
            for assumption in self
                .assumptions
                .iter()
                .rev()
                .filter(|it| it.fields > newest)
            {
                // What can only fail is about the conditions that lead to it.
                holds = assumption.holds.clone().negated().with(Operator::Or, holds);
            }
            self.checks.push(Check {
                lines: lines.clone(),
                holds,
                is_read: false,
            });
        }
    }
}

/// A variable's value after an `if`. A running total stays one: only what is added to it depends on the `if`.
fn merge(condition: &Term, then: Term, otherwise: &Term, first_field_inside: FieldId) -> Term {
    if let (Some((carried, added)), Some((same, other))) =
        (totals::as_total(&then), totals::as_total(otherwise))
        && carried == same
    {
        let is_inside = |term: &Term| {
            term.fields()
                .first()
                .is_some_and(|&field| field >= first_field_inside)
        };
        let added = if is_inside(&added) || is_inside(&other) {
            added.with(Operator::Add, other)
        } else {
            condition.clone().choose(added, other)
        };
        return Term::Carried(carried.clone()).with(Operator::Add, added);
    }
    match (&then, otherwise) {
        (Term::Unknown(_) | Term::Compound(_), _) | (_, Term::Unknown(_) | Term::Compound(_)) => {
            Term::unknown([condition, &then, otherwise])
        }
        _ => condition.clone().choose(then, otherwise.clone()),
    }
}

//! Loops. One that reads becomes a repeat. One that only scans what was read stands for that repeat's rows.

use harness_spec::syntax::Operator;

use super::{Inside, Walker};
use crate::validator::cpp::{self, Expression, Statement};
use crate::validator::pattern::UNLIMITED;
use crate::validator::schema::{Field, Kind, Node, Schema};
use crate::validator::term::{FALSE, LoopId, TRUE, Term, UNKNOWN, mirrored};

const MOST_ROWS_UNROLLED: i128 = 8;

pub struct Scan {
    id: LoopId,
    /// It has no `break` or `return`.
    is_complete: bool,
    /// The loop whose rows it goes through.
    over: Option<LoopId>,
}

/// A loop ends when it has read `sentinel`, which is empty for the end of the line or the file.
pub struct Exit {
    sentinel: Vec<Node>,
}

/// The variable and the direction of `i++` or `--i`.
fn stepped(step: &Expression) -> Option<(&str, bool)> {
    match step {
        Expression::Assign(target, value) => match (&**target, &**value) {
            (Expression::Name(name), Expression::Binary(operator @ ("+" | "-"), _, by))
                if matches!(**by, Expression::Integer(1)) =>
            {
                Some((name, *operator == "+"))
            }
            _ => None,
        },
        Expression::Binary(_, inner, _) => stepped(inner),
        Expression::List(steps) => stepped(steps.first()?),
        _ => None,
    }
}

impl Walker {
    fn reads_input(&self, body: &[Statement]) -> bool {
        self.reaches(body, &mut |it| matches!(it, Expression::Call(call) if self.is_input_call(call) && call.name.starts_with("read")))
    }

    pub fn plain_loop(&mut self, plain: &cpp::Loop) {
        let id = self.schema.add_loop(UNKNOWN, FALSE);
        let mut body = plain.body.clone();
        if self.count_rows(id, plain).is_none() {
            let stops = Expression::Unary("!", plain.condition.clone().into());
            body.insert(0, Statement::If(stops, vec![Statement::Break], Vec::new()));
            body.extend(plain.step.clone().map(Statement::Evaluate));
            self.schema.loops[id].count = Term::Integer(UNLIMITED);
        } else if self.unroll(id, &body) {
            return;
        }
        self.rows(id, &body, &mut |_| {});
    }

    /// Walks each row of a short loop by itself, if its counter picks from a list such as `{n, m}`.
    fn unroll(&mut self, id: LoopId, body: &[Statement]) -> bool {
        let counter = self
            .variables
            .iter()
            .position(|it| it.value == Term::Counter(id));
        let (count, first) = (
            self.schema.loops[id].count.integer(),
            self.schema.loops[id].first.integer(),
        );
        let (Some(slot), Some(count @ 1..=MOST_ROWS_UNROLLED), Some(first)) =
            (counter, count, first)
        else {
            return false;
        };
        let is_list = |name: &str| {
            self.find(name).is_some_and(|it| matches!(&self.variables[it].value, Term::Compound(parts) if parts.len() as i128 >= count))
        };
        let picks = self.reaches(body, &mut |it| matches!(it, Expression::Index(list, _) if matches!(&**list, Expression::Name(name) if is_list(name))));
        if !picks || !self.reads_input(body) || cpp::can_leave(body) {
            return false;
        }
        for row in 0..count {
            self.variables[slot].value = Term::Integer(first).plus(row);
            self.inside.push(Inside::Scan);
            self.block(body);
            self.inside.pop();
        }
        true
    }

    /// Finds the count of `for (i = a; i < b; i++)` or `while (t--)`, and makes `i` the counter.
    fn count_rows(&mut self, id: LoopId, plain: &cpp::Loop) -> Option<()> {
        let (name, rises) = stepped(plain.step.as_ref().unwrap_or(&plain.condition))?;
        let slot = self.find(name)?;
        let start = self.variables[slot].value.clone();
        if plain.step.is_none() && !rises {
            self.schema.loops[id].count = start;
            self.variables[slot].value = UNKNOWN;
            return Some(());
        }
        if plain.step.is_none() || self.reads_input(&[Statement::Evaluate(plain.condition.clone())])
        {
            return None;
        }
        self.variables[slot].value = Term::Counter(id);
        let condition = self.evaluate(&plain.condition);
        self.variables[slot].value = start.clone();
        let Term::Binary(operator, left, right) = &condition else {
            return None;
        };
        let is_counter = |side: &Term| *side.split_offset().0 == Term::Counter(id);
        let (side, operator, bound) = if is_counter(left) {
            (left, *operator, right)
        } else {
            (right, mirrored(*operator), left)
        };
        let bound = bound.clone().plus(
            side.split_offset()
                .1
                .checked_neg()
                .filter(|_| is_counter(side))?,
        );
        self.schema.loops[id].count = match (operator, rises) {
            (Operator::Lt | Operator::Ne, true) => bound.with(Operator::Sub, start.clone()),
            (Operator::Le, true) => bound.with(Operator::Sub, start.clone()).plus(1),
            (Operator::Gt | Operator::Ne, false) => start.clone().with(Operator::Sub, bound),
            (Operator::Ge, false) => start.clone().with(Operator::Sub, bound).plus(1),
            _ => return None,
        };
        if rises {
            (self.schema.loops[id].first, self.variables[slot].value) = (start, Term::Counter(id));
        } else {
            self.variables[slot].value = start.with(Operator::Sub, Term::Counter(id));
        }
        Some(())
    }

    pub fn for_each(&mut self, names: &[String], items: &Expression, body: &[Statement]) {
        let (whole, place) = (self.evaluate(items), self.place(items));
        let made_with = place
            .as_ref()
            .filter(|it| it.indexes.is_empty())
            .and_then(|it| self.variables[it.variable].size.clone());
        let count = Some(self.size(&whole))
            .filter(Term::is_known)
            .or(made_with)
            .unwrap_or(UNKNOWN);
        let id = self.schema.add_loop(count, FALSE);
        let declared = self.variables.len();
        names.iter().for_each(|name| self.declare(name, UNKNOWN));
        let mut targets: Vec<Expression> = names.iter().cloned().map(Expression::Name).collect();
        let target = if names.len() == 1 {
            targets.remove(0)
        } else {
            Expression::List(targets)
        };
        self.rows(id, body, &mut |walker| {
            let origin = if let Term::Read(read) = &whole {
                read.origins.last().copied()
            } else {
                None
            };
            let item = walker.element(&whole, &Term::Counter(id).plus(origin.unwrap_or(0)));
            walker.assign(&target, item);
        });
        self.variables.truncate(declared);
    }

    /// Whether `row` goes through all the rows of `over`. If so, it means their current one from now on.
    pub fn scans_all_of(&mut self, row: &Term, over: LoopId) -> bool {
        let Some(at) = self
            .scans
            .iter()
            .position(|scan| *row == self.schema.row(scan.id))
        else {
            return false;
        };
        let (count, rows) = (
            &self.schema.loops[self.scans[at].id].count,
            &self.schema.loops[over].count,
        );
        // That a string has `n` letters is often ensured only afterwards.
        let is_string = matches!(rows, Term::Length(_)) && count.split_offset().1 == 0;
        let is_free =
            !self.open.contains(&over) && self.scans.iter().all(|scan| scan.over != Some(over));
        let scan = &mut self.scans[at];
        if scan.over.is_none() && scan.is_complete && is_free && (count == rows || is_string) {
            scan.over = Some(over);
        }
        scan.over == Some(over)
    }

    fn rows(&mut self, id: LoopId, body: &[Statement], begin_row: &mut dyn FnMut(&mut Self)) {
        let (carried, first_check) = (self.carry(id, body), self.checks.len());
        let mut walk = |walker: &mut Self| {
            begin_row(walker);
            walker.block(body);
        };
        if !self.reads_input(body) {
            self.scans.push(Scan {
                id,
                is_complete: !cpp::can_leave(body),
                over: None,
            });
            self.inside.push(Inside::Scan);
            walk(self);
            self.inside.pop();
            let Some(scan) = self.scans.pop() else { return };
            self.settle(id, scan.over, &carried, first_check);
            return;
        }

        // The field comes first, so that it is known before any field inside.
        let mut rows = Field::new(String::new(), Kind::Rows, self.open.clone());
        rows.low = TRUE;
        let rows = self.schema.add_field(rows);
        let outer_exit = self.exit.take();
        self.open.push(id);
        self.inside.push(Inside::ReadingLoop(id));
        let nodes = self.nodes_of(walk);
        self.inside.pop();
        self.open.pop();
        let exit = std::mem::replace(&mut self.exit, outer_exit);

        let count = self.schema.loops[id].count.clone();
        let is_usable = self.schema.is_known_before(&count, rows);
        if exit.is_some() || !is_usable || count == Term::Integer(UNLIMITED) {
            let has_sentinel = exit
                .as_ref()
                .is_some_and(|exit| Node::any_field(&exit.sentinel));
            if is_usable {
                self.schema.fields[rows].high = count.plus(-i128::from(has_sentinel));
            }
            self.schema.loops[id].count = self.schema.value(rows);
        }
        self.nodes.push(Node::Loop(id, nodes));
        self.nodes
            .extend(exit.into_iter().flat_map(|exit| exit.sentinel));
        self.settle(id, Some(id), &carried, first_check);
    }

    /// The count itself if a description can have it here, and else one that is left open.
    pub fn usable_count(&mut self, count: &Term) -> Term {
        let rows = self
            .schema
            .add_field(Field::new(String::new(), Kind::Rows, self.open.clone()));
        if self.schema.is_known_before(count, rows) {
            count.clone()
        } else {
            self.schema.value(rows)
        }
    }

    /// For `if (condition) { last; break; }` in a loop that reads.
    pub fn leave_loop(&mut self, id: LoopId, condition: &Term, last: &[Statement]) {
        if *condition == FALSE {
            return;
        }
        let (variables, checks) = (self.variables.clone(), self.checks.len());
        self.inside.push(Inside::Function);
        let tail = self.nodes_of(|walker| walker.block(last));
        self.inside.pop();
        self.variables = variables;
        let last_checks = self.checks.split_off(checks);

        let is_of_this_row = condition
            .fields()
            .iter()
            .any(|&field| self.schema.fields[field].loops.contains(&id));
        if is_of_this_row && !condition.any(|part| *part == Term::AtEnd) {
            let mut ending = self.schema.clone();
            let _ = ending.require(condition);
            for check in last_checks {
                let _ = ending.require(&check.holds);
            }
            let read = [self.nodes.clone(), tail].concat();
            let sentinel = read
                .iter()
                .filter_map(|node| self.fixed(node, &mut ending))
                .collect();
            self.exit = Some(Exit { sentinel });
        } else if self.exit.is_none() {
            self.exit = Some(Exit {
                sentinel: Vec::new(),
            });
        }
        self.check(0..=0, &condition.clone().negated());
    }

    /// A copy that can only be read in one way, as a part of the line that ends a loop.
    fn fixed(&mut self, node: &Node, ending: &mut Schema) -> Option<Node> {
        let id = match node {
            Node::Field(id) => *id,
            Node::Loop(..) | Node::If { .. } => return None,
            separator => return Some(separator.clone()),
        };
        let range = ending.range_of_field(id);
        let value = Term::Integer(0.max(range.low).min(range.high));
        (ending.fields[id].low, ending.fields[id].high) = (value.clone(), value.clone());
        let mut field = Field::new(
            String::new(),
            Kind::Integer,
            self.open[..self.open.len() - 1].to_vec(),
        );
        match &ending.fields[id].kind {
            Kind::Words(words) => field.kind = Kind::Words(words[..1].to_vec()),
            Kind::Text(_) => field.kind = Kind::Words(vec!["0".into()]),
            _ => field.set_range(Kind::Integer, value.clone(), value),
        }
        Some(Node::Field(self.schema.add_field(field)))
    }
}

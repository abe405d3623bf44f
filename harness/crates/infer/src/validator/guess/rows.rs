//! Guesses about the rows of a loop taken together: distinct, sorted, graphs, matrices and polygons.

use harness_spec::syntax::Operator::{self, Add, And, Eq, Ge, Gt, Le, Lt, Mul, Ne, Sub};
use harness_spec::syntax::{Function, Rule};

use super::{Change, Cost, Guesser};
use crate::validator::schema::Kind;
use crate::validator::term::{FALSE, FieldId, LoopId, Read, TRUE, Term};

impl Guesser<'_> {
    /// The loops that suspects lie directly in.
    fn loops(&self) -> Vec<LoopId> {
        let mut loops = Vec::new();
        for &id in &self.suspects {
            let innermost = self.field(id).loops.last();
            loops.extend(innermost.filter(|over| !loops.contains(*over)));
        }
        loops
    }

    fn suspects_in(&self, over: LoopId) -> Vec<FieldId> {
        let is_inside = |id: &FieldId| self.field(*id).loops.last() == Some(&over);
        let in_order = self.suspects.iter().rev().copied();
        in_order.filter(is_inside).collect()
    }

    /// Neighbours in a row that can be an edge's ends or a point. At least one is a suspect.
    fn pairs_in(&self, over: LoopId) -> Vec<[FieldId; 2]> {
        let fields = &self.schema.fields;
        let row: Vec<FieldId> = (0..fields.len())
            .filter(|&id| fields[id].loops.last() == Some(&over))
            .filter(|&id| fields[id].kind == Kind::Integer)
            .collect();
        let mut pairs: Vec<[FieldId; 2]> = row.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let suspects =
            |pair: &[FieldId; 2]| pair.iter().filter(|id| self.suspects.contains(id)).count();
        pairs.retain(|pair| suspects(pair) == 2 || suspects(pair) == 1 && self.are_alike(*pair));
        pairs.sort_by_key(|pair| 2 - suspects(pair));
        pairs.truncate(3);
        pairs
    }

    /// Whether they may both be vertices of one graph.
    fn are_alike(&self, pair: [FieldId; 2]) -> bool {
        let [one, other] = pair.map(|id| self.schema.range_of_field(id));
        (one.high - other.high).abs() <= 1 && (one.low - other.low).abs() <= 1
    }

    /// Whether the check has one of these between two things that both depend on the field. If the
    /// oracle names no check, it may have any.
    fn compares_with_itself(&self, id: FieldId, operators: &[Operator]) -> bool {
        let is_such = |part: &Term| {
            matches!(part, Term::Binary(operator, left, right)
                if operators.contains(operator) && left.fields().contains(&id) && right.fields().contains(&id))
        };
        self.is_blind || self.failing.iter().any(|term| term.any(is_such))
    }

    pub fn row_rules(&mut self) {
        for over in self.loops() {
            let (row, pairs) = (self.suspects_in(over), self.pairs_in(over));
            if row.len() > 1 {
                self.rules(Cost::Usual, &[Rule::Distinct], &row, over);
            }
            for pair in &pairs {
                if row.len() > 2 {
                    self.rules(Cost::Usual, &[Rule::Distinct], pair, over);
                }
                if row.len() > 1 && self.are_alike(*pair) {
                    self.rules(Cost::Usual, &[Rule::Simple], pair, over);
                }
            }
            let distinct = if row.len() == 1 {
                Cost::Usual
            } else {
                Cost::Unusual
            };
            for &id in &row {
                self.column(id, over, distinct);
            }
            for pair in pairs {
                if self.are_alike(pair) {
                    self.graphs(pair, over);
                }
            }
        }
        for id in self.suspects.clone() {
            self.matrix(id);
        }
    }

    fn column(&mut self, id: FieldId, over: LoopId, distinct: Cost) {
        if self.field(id).is_integer() && self.compares_with_itself(id, &[Ne]) {
            let earlier = Term::call(Function::Previous, vec![self.schema.value(id)]);
            self.require(Cost::Usual, self.compared(id, Ne, earlier));
        }
        let is_ordered = self.compares_with_itself(id, &[Lt, Le, Gt, Ge]);
        let ordered = if is_ordered {
            Cost::Usual
        } else {
            Cost::Values
        };
        for order in [Rule::Sorted, Rule::Descending] {
            self.rules(ordered, &[order], &[id], over);
        }
        // Inside each row first, and then over all of them.
        for &around in self.field(id).loops.iter().rev() {
            self.rules(distinct, &[Rule::Distinct], &[id], around);
        }
        for order in [Rule::Sorted, Rule::Descending] {
            self.rules(ordered, &[order, Rule::Distinct], &[id], over);
        }
    }

    fn graphs(&mut self, ends: [FieldId; 2], over: LoopId) {
        let [from, to] = ends.map(|id| self.field(id));
        if self.schema.loops[over].count == to.high.clone().with(Sub, from.low.clone()) {
            self.rules(Cost::Usual, &[Rule::Tree], &ends, over);
        }
        self.rules(Cost::Usual, &[Rule::Connected], &ends, over);
        self.rules(Cost::Usual, &[Rule::Acyclic], &ends, over);
        self.rules(Cost::Values, &[Rule::Connected, Rule::Simple], &ends, over);
        self.rules(Cost::Values, &[Rule::Tree], &ends, over);
    }

    fn matrix(&mut self, id: FieldId) {
        let field = self.field(id);
        let [.., rows, columns] = field.path()[..] else {
            return;
        };
        let diagonal = Term::Read(Read {
            field: id,
            level: field.path().len() - 1,
            indexes: vec![self.schema.row(rows)],
            origins: Vec::new(),
        });
        let values: Vec<Term> = match field.alphabet() {
            Some(letters) => letters.iter().take(4).map(Term::letter).collect(),
            None => vec![FALSE, field.low.clone(), TRUE],
        };
        for value in values {
            self.require(Cost::Unusual, diagonal.clone().with(Eq, value));
        }
        if self.compares_with_itself(id, &[Eq]) {
            self.rules(Cost::Usual, &[Rule::Symmetric], &[id], rows);
        }
        // Zeros on the diagonal, and positive numbers elsewhere.
        if field.kind == Kind::Integer && field.letters.is_none() {
            let apart = self.schema.row(rows).with(Ne, self.schema.row(columns));
            let positive = Term::call(Function::Max, vec![TRUE, field.low.clone()]);
            let mut hollow = field.clone();
            hollow.low = apart.clone().choose(positive, FALSE);
            hollow.high = apart.choose(field.high.clone(), FALSE);
            self.add(Cost::Unusual, vec![Change::replace(id, hollow)]);
        }
    }

    /// Gives a field these bounds, and makes sure that the rows do not outgrow its old ones.
    fn between(&self, id: FieldId, over: LoopId, low: &Term, high: &Term) -> Vec<Change> {
        let (field, last_row) = (self.field(id), self.schema.loops[over].last());
        let at_last_row = |bound: &Term| {
            bound.replace(&mut |part| (*part == Term::Counter(over)).then(|| last_row.clone()))
        };
        let fits_above = at_last_row(high).with(Le, field.high.clone());
        let fits_below = at_last_row(low).with(Ge, field.low.clone());
        vec![
            Change::Require(fits_above.with(And, fits_below)),
            Change::replace(
                id,
                field.with_range(Kind::Integer, low.clone(), high.clone()),
            ),
        ]
    }

    /// Rows that are made from their number.
    pub fn arranged_rows(&mut self) {
        for over in self.loops() {
            let row = || self.schema.row(over);
            let lowest = |id| Term::Integer(self.schema.range_of_field(id).low);
            let exactly = |id, value: Term| self.between(id, over, &value, &value);
            let mut all = Vec::new();
            for [u, v] in self.pairs_in(over) {
                let nth = || lowest(u).with(Add, row());
                let earlier = |id| self.between(id, over, &lowest(u), &nth());
                let raised = |id, by| exactly(id, lowest(id).with(Add, by));
                let pairs = [
                    // A tree whose edges lead from its root, or to it; then a path.
                    [earlier(u), exactly(v, nth().plus(1))],
                    [earlier(v), exactly(u, nth().plus(1))],
                    [raised(u, row()), exactly(v, nth().plus(1))],
                    // Points on a parabola make a convex polygon, and no three are on a line.
                    [raised(u, row()), raised(v, row().with(Mul, row()))],
                    [raised(u, row().with(Mul, row())), raised(v, row())],
                ];
                all.extend(pairs.map(|pair| pair.concat()));
            }
            for id in self.suspects_in(over) {
                if self.field(id).kind != Kind::Integer {
                    continue;
                }
                let nth = || lowest(id).with(Add, row());
                let after_root = lowest(id).with(Add, Term::call(Function::Min, vec![TRUE, row()]));
                all.extend([
                    // Each row's parent is an earlier row. The first may be a root, which has the lowest value.
                    self.between(id, over, &lowest(id), &nth()),
                    self.between(id, over, &after_root, &nth()),
                    // Counting up, or down.
                    exactly(id, nth()),
                    exactly(id, nth().plus(1)),
                    exactly(id, self.field(id).high.clone().with(Sub, row())),
                ]);
            }
            for changes in all {
                self.add(Cost::Values, changes);
            }
        }
    }
}

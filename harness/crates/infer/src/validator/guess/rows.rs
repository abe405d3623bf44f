//! Guesses about the rows of a loop taken together: distinct, sorted, graphs, matrices and polygons.

use harness_spec::syntax::{Function, Operator, Rule};

use super::{Change, Cost, Guesser};
use crate::validator::schema::{Kind, RowRule};
use crate::validator::term::{FALSE, FieldId, LoopId, Read, TRUE, Term};

pub fn row_rule(rule: Rule, fields: &[FieldId], over: LoopId) -> Change {
    Change::RowRule(RowRule {
        rule,
        fields: fields.to_vec(),
        over,
    })
}

impl Guesser<'_> {
    /// The loops that suspects lie directly in.
    fn loops(&self) -> Vec<LoopId> {
        let mut loops = Vec::new();
        for over in self
            .suspects
            .iter()
            .filter_map(|&id| self.schema.fields[id].loops.last())
        {
            if !loops.contains(over) {
                loops.push(*over);
            }
        }
        loops
    }

    fn suspects_in(&self, over: LoopId) -> Vec<FieldId> {
        let is_inside = |id: &FieldId| self.schema.fields[*id].loops.last() == Some(&over);
        self.suspects
            .iter()
            .rev()
            .copied()
            .filter(is_inside)
            .collect()
    }

    /// Neighbours in a row that can be an edge's ends or a point. At least one is a suspect.
    fn pairs_in(&self, over: LoopId) -> Vec<[FieldId; 2]> {
        let fields = &self.schema.fields;
        let row: Vec<FieldId> = (0..fields.len())
            .filter(|&id| {
                fields[id].loops.last() == Some(&over) && fields[id].kind == Kind::Integer
            })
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

    /// Whether the check has one of these between two things that both depend on the field.
    fn compares_with_itself(&self, id: FieldId, operators: &[Operator]) -> bool {
        let is_such = |part: &Term| {
            matches!(part, Term::Binary(operator, left, right)
                if operators.contains(operator) && left.fields().contains(&id) && right.fields().contains(&id))
        };
        self.failing.iter().any(|term| term.any(is_such))
    }

    pub fn row_rules(&mut self) {
        for over in self.loops() {
            let (row, pairs) = (self.suspects_in(over), self.pairs_in(over));
            if row.len() > 1 {
                self.add(Cost::Usual, vec![row_rule(Rule::Distinct, &row, over)]);
            }
            for pair in &pairs {
                if row.len() > 2 {
                    self.add(Cost::Usual, vec![row_rule(Rule::Distinct, pair, over)]);
                }
                if row.len() > 1 && self.are_alike(*pair) {
                    self.add(Cost::Usual, vec![row_rule(Rule::Simple, pair, over)]);
                }
            }
            for &id in &row {
                if self.schema.fields[id].is_integer()
                    && self.compares_with_itself(id, &[Operator::Ne])
                {
                    let earlier = Term::call(Function::Previous, vec![self.schema.value(id)]);
                    self.require(Cost::Usual, self.compared(id, Operator::Ne, earlier));
                }
                let orders = [Operator::Lt, Operator::Le, Operator::Gt, Operator::Ge];
                let cost = if self.compares_with_itself(id, &orders) {
                    Cost::Usual
                } else {
                    Cost::Values
                };
                for rule in [Rule::Sorted, Rule::Descending] {
                    self.add(cost, vec![row_rule(rule, &[id], over)]);
                }
                // Inside each row first, and then over all of them.
                for &around in self.schema.fields[id].loops.iter().rev() {
                    self.add(
                        if row.len() == 1 {
                            Cost::Usual
                        } else {
                            Cost::Unusual
                        },
                        vec![row_rule(Rule::Distinct, &[id], around)],
                    );
                }
                for rule in [Rule::Sorted, Rule::Descending] {
                    self.add(
                        cost,
                        vec![
                            row_rule(rule, &[id], over),
                            row_rule(Rule::Distinct, &[id], over),
                        ],
                    );
                }
            }
            for pair in pairs
                .into_iter()
                .filter(|pair| self.are_alike(*pair))
                .collect::<Vec<_>>()
            {
                self.graphs(pair, over);
            }
        }
        for id in self.suspects.clone() {
            self.matrix(id);
        }
    }

    fn graphs(&mut self, ends: [FieldId; 2], over: LoopId) {
        let (low, high) = (
            self.schema.fields[ends[0]].low.clone(),
            self.schema.fields[ends[1]].high.clone(),
        );
        let has_tree_size = self.schema.loops[over].count == high.with(Operator::Sub, low);
        if has_tree_size {
            self.add(Cost::Usual, vec![row_rule(Rule::Tree, &ends, over)]);
        }
        for rule in [Rule::Connected, Rule::Acyclic] {
            self.add(Cost::Usual, vec![row_rule(rule, &ends, over)]);
        }
        self.add(
            Cost::Values,
            vec![
                row_rule(Rule::Connected, &ends, over),
                row_rule(Rule::Simple, &ends, over),
            ],
        );
        self.add(Cost::Values, vec![row_rule(Rule::Tree, &ends, over)]);
    }

    fn matrix(&mut self, id: FieldId) {
        let field = &self.schema.fields[id];
        let [.., rows, _] = field.path()[..] else {
            return;
        };
        let indexes = vec![self.schema.row(rows)];
        let diagonal = Term::Read(Read {
            field: id,
            level: field.path().len() - 1,
            indexes,
            origins: Vec::new(),
        });
        let values: Vec<Term> = match field.alphabet() {
            Some(letters) => letters
                .iter()
                .take(4)
                .map(|&letter| Term::Integer(letter.into()))
                .collect(),
            None => vec![FALSE, field.low.clone(), TRUE],
        };
        for value in values {
            self.require(Cost::Unusual, diagonal.clone().with(Operator::Eq, value));
        }
        if self.compares_with_itself(id, &[Operator::Eq]) {
            self.add(Cost::Usual, vec![row_rule(Rule::Symmetric, &[id], rows)]);
        }
        // Zeros on the diagonal, and positive numbers elsewhere.
        if field.kind == Kind::Integer
            && let Some(&columns) = field.loops.last()
        {
            let apart = self
                .schema
                .row(rows)
                .with(Operator::Ne, self.schema.row(columns));
            let mut hollow = field.clone();
            hollow.low = apart.clone().choose(
                Term::call(Function::Max, vec![TRUE, field.low.clone()]),
                FALSE,
            );
            hollow.high = apart.choose(field.high.clone(), FALSE);
            self.add(Cost::Unusual, vec![Change::replace(id, hollow)]);
        }
    }

    /// Gives a field these bounds, and makes sure that the rows do not outgrow its old ones.
    fn following_the_row(&self, id: FieldId, over: LoopId, low: Term, high: Term) -> Vec<Change> {
        let mut field = self.schema.fields[id].clone();
        let last_row = self.schema.loops[over]
            .first
            .clone()
            .with(Operator::Add, self.schema.loops[over].count.clone())
            .plus(-1);
        let at_last_row = |bound: &Term| {
            bound.replace(&mut |part| (*part == Term::Counter(over)).then(|| last_row.clone()))
        };
        let fits = at_last_row(&high)
            .with(Operator::Le, field.high.clone())
            .with(
                Operator::And,
                at_last_row(&low).with(Operator::Ge, field.low.clone()),
            );
        field.set_range(Kind::Integer, low, high);
        vec![Change::Require(fits), Change::replace(id, field)]
    }

    /// Rows that are made from their number.
    pub fn arranged_rows(&mut self) {
        for over in self.loops() {
            let row = self.schema.row(over);
            let lowest = |id: FieldId| Term::Integer(self.schema.range_of_field(id).low);
            let mut all = Vec::new();
            for [first, second] in self.pairs_in(over) {
                let low = Term::Integer(self.schema.range_of_field(first).low);
                let nth = low.clone().with(Operator::Add, row.clone());
                let exactly = |id, value: &Term| {
                    self.following_the_row(id, over, value.clone(), value.clone())
                };
                // A tree whose edges lead from its root, or to it; then a path.
                for [parent, child] in [[first, second], [second, first]] {
                    all.push(
                        [
                            self.following_the_row(parent, over, low.clone(), nth.clone()),
                            exactly(child, &nth.clone().plus(1)),
                        ]
                        .concat(),
                    );
                }
                all.push([exactly(first, &nth), exactly(second, &nth.clone().plus(1))].concat());
                // Points on a parabola make a convex polygon, and no three are on a line.
                let (square, bottom) =
                    (row.clone().with(Operator::Mul, row.clone()), lowest(second));
                all.push(
                    [
                        exactly(first, &nth),
                        exactly(second, &bottom.clone().with(Operator::Add, square.clone())),
                    ]
                    .concat(),
                );
                all.push(
                    [
                        exactly(first, &low.with(Operator::Add, square)),
                        exactly(second, &bottom.with(Operator::Add, row.clone())),
                    ]
                    .concat(),
                );
            }
            for id in self
                .suspects_in(over)
                .into_iter()
                .filter(|&id| self.schema.fields[id].kind == Kind::Integer)
            {
                let (low, high) = (lowest(id), self.schema.fields[id].high.clone());
                let nth = low.clone().with(Operator::Add, row.clone());
                // Each row's parent is an earlier row. The first may be a root, which has the lowest value.
                let after_root = low.clone().with(
                    Operator::Add,
                    Term::call(Function::Min, vec![TRUE, row.clone()]),
                );
                all.push(self.following_the_row(id, over, low.clone(), nth.clone()));
                all.push(self.following_the_row(id, over, after_root, nth.clone()));
                for value in [
                    nth.clone(),
                    nth.plus(1),
                    high.with(Operator::Sub, row.clone()),
                ] {
                    all.push(self.following_the_row(id, over, value.clone(), value));
                }
            }
            for changes in all {
                self.add(Cost::Values, changes);
            }
        }
    }
}

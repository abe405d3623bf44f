//! Edits that remove rows. A size counts some repeats and may number things, as `n` numbers the
//! vertices, so removing rows lowers the size, drops them from every such repeat, and renumbers.

use std::collections::HashSet;
use std::ops::Range;

use super::replay::{Edit, rows};
use crate::model::{Expr, Kind, Model, Repeat, Usage, VarId};
use crate::read::{Forest, Tag, Tape};

/// One size, and what depends on it.
pub struct Dimension<'a> {
    model: &'a Model,
    var: VarId,
    pub cell: usize,
    /// For each repeat, whether the size is in its count.
    counted: Vec<bool>,
    /// For each variable, whether its values are numbers of things that the size counts.
    pub labels: Vec<bool>,
    pub first_label: i64,
}

/// A repeat whose rows hold two labels.
#[derive(Clone, Copy)]
pub struct EdgeRows<'a> {
    pub cell: usize,
    pub repeat: &'a Repeat,
    pub ends: [VarId; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    Plain,
    /// Labels close the gap; row 0 stands for the label this far above the first.
    Renumber(i64),
    /// A neighbour takes over the removed values, which keeps a sum.
    Carry,
    /// Every repeat but the first loses its rows at this place instead.
    Skew(usize),
}

impl<'a> Dimension<'a> {
    pub fn new(model: &'a Model, var: VarId, cell: usize) -> Self {
        let (mut follows, mut labels) =
            (vec![false; model.vars.len()], vec![false; model.vars.len()]);
        follows[var] = true;
        for (id, other) in model.vars.iter().enumerate().skip(var + 1) {
            let bounded = other
                .hi
                .vars()
                .iter()
                .any(|&bound| follows[bound] || labels[bound]);
            follows[id] = bounded && matches!(other.kind, Kind::Derived { .. });
            labels[id] =
                bounded && other.usage != Usage::Size && matches!(other.kind, Kind::Number { .. });
        }
        let counted = model
            .repeats
            .iter()
            .map(|repeat| repeat.count.vars().iter().any(|&part| follows[part]))
            .collect();
        let first_label = (0..labels.len())
            .filter(|&id| labels[id])
            .map(|id| model.ranges[id].lo as i64)
            .min();
        Dimension {
            model,
            var,
            cell,
            counted,
            labels,
            first_label: first_label.unwrap_or(0),
        }
    }

    /// The ways to bring the size down to `keep`: its last rows go, or else the last edges are merged away.
    pub fn without_tail(&self, tape: &Tape, keep: usize) -> impl Iterator<Item = Edit> {
        let length = (tape.cells[self.cell].value as usize).saturating_sub(keep);
        let merged = std::iter::once_with(move || {
            let edges = self.edge_lists(tape).first()?.cell;
            self.contract(
                tape,
                (tape.cells[edges].value as usize).saturating_sub(length),
                length,
            )
        });
        self.cut(tape, keep, length, Cut::Plain)
            .into_iter()
            .chain(merged.flatten())
    }

    /// The cells up to the next value of the same size.
    fn scope(&self, tape: &Tape) -> Range<usize> {
        let after = (self.cell + 1).min(tape.cells.len())..tape.cells.len();
        after.start..tape.find(after.clone(), self.var).unwrap_or(after.end)
    }

    fn all_repeats(&self, tape: &Tape) -> impl Iterator<Item = (usize, usize)> {
        self.scope(tape).filter_map(|cell| {
            if let Tag::Repeat(id) = tape.cells[cell].tag {
                Some((cell, id.into()))
            } else {
                None
            }
        })
    }

    /// The repeats that it counts, with their cells.
    pub fn repeats(&self, tape: &Tape) -> impl Iterator<Item = (usize, &Repeat)> {
        self.all_repeats(tape)
            .filter(|&(_, id)| self.counted[id])
            .map(|(cell, id)| (cell, &self.model.repeats[id]))
    }

    pub fn label_cells(&self, tape: &Tape) -> impl Iterator<Item = usize> {
        self.scope(tape)
            .filter(|&cell| matches!(tape.cells[cell].tag, Tag::Field(var) if self.labels[usize::from(var)]))
    }

    pub fn cut(&self, tape: &Tape, at: usize, length: usize, cut: Cut) -> Option<Edit> {
        let size = tape.cells.get(self.cell)?.value;
        let spare = usize::try_from(i128::from(size) - self.model.ranges[self.var].lo).ok()?;
        let size = usize::try_from(size).ok()?;
        let length =
            Some(length.min(spare).min(size.saturating_sub(at))).filter(|&length| length > 0)?;
        let mut edit = Edit::of(tape);
        edit.values[self.cell] -= length as i64;
        for (number, (cell, repeat)) in self.repeats(tape).enumerate() {
            let count = tape.cells[cell].value as usize;
            let scale = self.rows_per_step(tape, repeat, count);
            let start = scale
                * if let (Cut::Skew(other), 1..) = (cut, number) {
                    other
                } else {
                    at
                };
            let end = start + scale * length;
            let heir = rows(self.model, tape, cell).nth(if end < count {
                end
            } else {
                start.saturating_sub(1)
            });
            for row in rows(self.model, tape, cell).take(end).skip(start) {
                edit.dropped[row.start] = true;
                for (from, to) in row.zip(
                    heir.clone()
                        .filter(|_| cut == Cut::Carry)
                        .unwrap_or_default(),
                ) {
                    let amount = |var: u16| {
                        matches!(self.model.vars[usize::from(var)].kind, Kind::Number { .. })
                    };
                    if matches!(tape.cells[to].tag, Tag::Field(var) if amount(var) && tape.cells[from].tag == Tag::Field(var))
                    {
                        edit.values[to] = edit.values[to].saturating_add(tape.cells[from].value);
                    }
                }
            }
        }
        if let Cut::Renumber(offset) = cut {
            let gap = self
                .first_label
                .saturating_add(offset)
                .saturating_add(at as i64);
            for cell in self
                .label_cells(tape)
                .filter(|&cell| tape.cells[cell].value >= gap)
            {
                edit.values[cell] = tape.cells[cell]
                    .value
                    .saturating_sub(length as i64)
                    .max(gap.saturating_sub(offset));
            }
        }
        Some(edit)
    }

    pub fn edge_lists(&self, tape: &Tape) -> Vec<EdgeRows<'a>> {
        let edge_rows = |cell: usize, repeat: &'a Repeat| {
            let mut labels = repeat
                .vars
                .clone()
                .filter(|&var| self.labels[var] && self.model.is_direct(var, repeat));
            Some(EdgeRows {
                cell,
                repeat,
                ends: [labels.next()?, labels.next()?],
            })
        };
        self.all_repeats(tape)
            .filter_map(|(cell, id)| edge_rows(cell, &self.model.repeats[id]))
            .collect()
    }

    /// Merges the two ends of some edges. A tree stays a tree, and a cycle gets shorter.
    pub fn contract(&self, tape: &Tape, at: usize, length: usize) -> Option<Edit> {
        let lists = self.edge_lists(tape);
        let edges = |cell: usize, [u, v]: [VarId; 2]| {
            rows(self.model, tape, cell).filter_map(move |row| {
                Some((row.start, [tape.find(row.clone(), u)?, tape.find(row, v)?]))
            })
        };
        let &EdgeRows {
            cell: first, ends, ..
        } = lists.first()?;
        let merged: Vec<i64> = edges(first, ends)
            .skip(at)
            .take(length)
            .flat_map(|(_, ends)| ends.map(|end| tape.cells[end].value))
            .collect();
        merged.first()?;
        let mut labels = merged.clone();
        labels.sort_unstable();
        labels.dedup();
        let mut forest = Forest::new(labels.len());
        let number = |label: i64| labels.partition_point(|&other| other < label);
        for edge in merged.chunks(2) {
            forest.join(number(edge[0]), number(edge[1]));
        }
        let removed: Vec<i64> = (0..labels.len())
            .filter(|&at| forest.root(at) != at)
            .map(|at| labels[at])
            .collect();

        let mut edit = Edit::of(tape);
        edit.values[self.cell] = edit.values[self.cell].saturating_sub(removed.len() as i64);
        for cell in self.label_cells(tape) {
            let label = tape.cells[cell].value;
            let label = labels
                .binary_search(&label)
                .map_or(label, |at| labels[forest.root(at)]);
            edit.values[cell] =
                label.saturating_sub(removed.partition_point(|&other| other < label) as i64);
        }
        for (cell, _) in self
            .repeats(tape)
            .filter(|(cell, _)| lists.iter().all(|list| list.cell != *cell))
        {
            for (row, offset) in rows(self.model, tape, cell).zip(0..) {
                edit.dropped[row.start] = removed
                    .binary_search(&self.first_label.saturating_add(offset))
                    .is_ok();
            }
        }
        for &EdgeRows { cell, repeat, ends } in lists
            .iter()
            .filter(|list| list.cell == first || list.repeat.graph.is_some())
        {
            let (mut seen, mut dropped) = (HashSet::new(), 0);
            let unique = repeat.graph.as_ref().filter(|graph| !graph.parallel);
            for (row, [u, v]) in edges(cell, ends) {
                let (a, b) = (edit.values[u], edit.values[v]);
                let again = unique.is_some_and(|graph| {
                    !seen.insert(if graph.directed {
                        (a, b)
                    } else {
                        (a.min(b), a.max(b))
                    })
                });
                edit.dropped[row] = again || a == b && tape.cells[u].value != tape.cells[v].value;
                dropped += i64::from(edit.dropped[row]);
            }
            if let Some(at) = self.other_count(tape, cell, repeat) {
                edit.values[at] -= dropped;
            }
        }
        Some(edit)
    }

    /// The cell of another size that is the count of the repeat in `cell`, as `m` counts a graph's edges.
    pub fn other_count(&self, tape: &Tape, cell: usize, repeat: &Repeat) -> Option<usize> {
        match repeat.count {
            Expr::Var(count) if count != self.var => tape.cells_of(count, 0..cell).next_back(),
            _ => None,
        }
    }

    /// How many of a repeat's `count` rows belong to each step of the size: two, if the count is `2*n`.
    pub fn rows_per_step(&self, tape: &Tape, repeat: &Repeat, count: usize) -> usize {
        let size = tape.cells[self.cell].value.max(1) as usize;
        if count.is_multiple_of(size) && repeat.count.vars().len() == 1 {
            (count / size).max(1)
        } else {
            1
        }
    }
}

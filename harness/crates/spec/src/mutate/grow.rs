//! Random edits that add rows. A size rises, every repeat that it counts gains rows at the same
//! place, and what it numbers, such as vertices, gains new numbers.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use harness_walk::edit::Insertion;
use harness_walk::model::Repeat;
use harness_walk::read::{Tag, Tape};

use super::values::{plain, values};
use super::{Dimension, Edit, Mutator, replay, rows};

/// Where new rows come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The rows that follow, with new values.
    Fresh,
    /// The rows that follow.
    Duplicate,
    Other,
}

impl Mutator<'_> {
    pub(super) fn insert(&mut self, origin: Origin) -> Option<Vec<u8>> {
        let (model, tape) = (self.model, self.tape);
        let dimension = self.any_dimension()?;
        let size = tape.cells[dimension.cell].value;
        let room = model.ranges[tape.cells[dimension.cell].var()?].hi - i128::from(size);
        let steps = room.min(self.stretch() as i128).max(0) as usize;
        let at = self.rng.up_to(size.max(0) as u64) as usize;
        self.grow(&dimension, at, steps, origin)
    }

    /// Raises a size by `steps`, with the new rows after the first `at`.
    pub(super) fn grow(
        &mut self,
        dimension: &Dimension,
        at: usize,
        steps: usize,
        origin: Origin,
    ) -> Option<Vec<u8>> {
        let (model, tape) = (self.model, self.tape);
        let size = tape.cells[dimension.cell].value;
        let (source, from) = match origin {
            Origin::Other => (self.other, self.rng.bits() as u32 as usize),
            _ => (tape, at),
        };

        let mut grown = tape.clone();
        grown.cells[dimension.cell].value += steps as i64;
        let mut targets: Vec<(usize, &Repeat)> = dimension.repeats(tape).collect();
        // A new vertex comes with an edge, whichever size counts the edges.
        for edges in dimension.edge_lists(tape) {
            if edges.repeat.graph.is_some()
                && let Some(count) = dimension.other_count(tape, edges.cell, edges.repeat)
            {
                grown.cells[count].value += steps as i64;
                targets.push((edges.cell, edges.repeat));
            }
        }

        let mut inserted = BTreeMap::new();
        let mut counterparts = Counterparts::of(source, model.repeats.len());
        for &(cell, repeat) in &targets {
            let count = tape.cells[cell].value as usize;
            let scale = dimension.rows_per_step(tape, repeat, count);
            let donor = match origin {
                Origin::Other => counterparts.next(tape.cells[cell].tag)?,
                _ => cell,
            };
            // With no row to copy, `replay` makes up the simplest.
            let offered: Vec<_> = rows(model, source, donor).collect();
            let first = from.saturating_mul(scale) % offered.len().max(1);
            let copied = offered.iter().cycle().skip(first).take(scale * steps);
            let rows = copied
                .map(|row| grown.append(model, source, row.clone()))
                .collect();
            let after = at.saturating_mul(scale);
            inserted.insert(cell, Insertion { after, rows });
        }
        if origin == Origin::Fresh {
            self.redraw_appended(&mut grown);
        }
        for (cell, repeat) in targets {
            lead_to_new_vertices(&mut grown, dimension, size, repeat, &inserted[&cell].rows);
        }
        let edit = Edit {
            inserted,
            ..Edit::of(&grown)
        };
        replay(model, &grown, &edit)
    }

    fn redraw_appended(&mut self, grown: &mut Tape) {
        let mut columns = HashMap::new();
        for cell in &mut grown.cells[self.tape.cells.len()..] {
            if let Some(var) = plain(self.model, cell) {
                let column = columns.entry(var).or_insert_with(|| values(self.tape, var));
                cell.value = self.value_for(var, cell.value, column);
            }
        }
    }
}

/// The cells of each repeat in the other input, handed out in turn, so that the rows of one grid
/// get their new columns from the rows of the other.
struct Counterparts(Vec<std::iter::Cycle<std::vec::IntoIter<usize>>>);

impl Counterparts {
    fn of(tape: &Tape, repeats: usize) -> Counterparts {
        let mut cells = vec![Vec::new(); repeats];
        for (at, cell) in tape.cells.iter().enumerate() {
            if let Tag::Repeat(id) = cell.tag {
                cells[usize::from(id)].push(at);
            }
        }
        Counterparts(
            cells
                .into_iter()
                .map(|cells| cells.into_iter().cycle())
                .collect(),
        )
    }

    fn next(&mut self, tag: Tag) -> Option<usize> {
        match tag {
            Tag::Repeat(id) => self.0[usize::from(id)].next(),
            _ => None,
        }
    }
}

/// Each new edge ends in one of the vertices beyond `old_size`, so that a tree stays one. Edges that
/// met in their own input still meet.
fn lead_to_new_vertices(
    tape: &mut Tape,
    dimension: &Dimension,
    old_size: i64,
    repeat: &Repeat,
    rows: &[Range<usize>],
) {
    let [parent, child] = match &repeat.graph {
        Some(graph) if !dimension.labels[graph.ends[0]] => return,
        Some(graph) if graph.order == Ordering::Greater => [graph.ends[1], graph.ends[0]],
        Some(graph) => graph.ends,
        None => return,
    };
    let first_new = dimension.first_label.saturating_add(old_size);
    let mut renamed = HashMap::new();
    for (row, offset) in rows.iter().zip(0..) {
        if let Some(cell) = tape.find(row.clone(), parent) {
            let old = tape.cells[cell].value;
            let in_place = old.min(first_new.saturating_sub(1));
            tape.cells[cell].value = renamed.get(&old).copied().unwrap_or(in_place);
        }
        if let Some(cell) = tape.find(row.clone(), child) {
            let label = first_new.saturating_add(offset);
            renamed.insert(tape.cells[cell].value, label);
            tape.cells[cell].value = label;
        }
    }
}

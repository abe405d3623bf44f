//! Writes an edited input, and mends what the edit broke: values go back within their bounds, and
//! repeats drop or gain rows to match their counts. Whether the result is valid is for `read` to say.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use crate::big::Big;
use crate::brackets::Brackets;
use crate::model::{Kind, Layout, Model, Node, Repeat, Rule, VarId};
use crate::read::{Tag, Tape};
use crate::state::State;
use crate::write;

/// Changes to a tape, cell by cell.
pub struct Edit {
    pub values: Vec<i64>,
    /// Set on the first cell of each row that is dropped.
    pub dropped: Vec<bool>,
    /// A new value for the big integer in this cell.
    pub big: Option<(usize, Big)>,
    /// By the cell of the repeat that gains the rows.
    pub inserted: BTreeMap<usize, Insertion>,
}

pub struct Insertion {
    /// How many of the repeat's own rows come first.
    pub after: usize,
    /// The cells of each new row, which `Tape::append` has put behind the input's own.
    pub rows: Vec<Range<usize>>,
}

impl Edit {
    pub fn of(tape: &Tape) -> Edit {
        Edit {
            values: tape.cells.iter().map(|cell| cell.value).collect(),
            dropped: vec![false; tape.cells.len()],
            big: None,
            inserted: BTreeMap::new(),
        }
    }
}

/// The cells of each row of the repeat in `cell`.
pub fn rows(model: &Model, tape: &Tape, cell: usize) -> impl Iterator<Item = Range<usize>> {
    let body = if let Tag::Repeat(id) = tape.cells[cell].tag {
        &model.repeats[usize::from(id)].body[..]
    } else {
        &[]
    };
    let items = body
        .iter()
        .filter(|node| matches!(node, Node::Field(_) | Node::Repeat(_) | Node::Choice(_)))
        .count();
    let mut at = cell + 1;
    std::iter::from_fn(move || {
        let start = Some(at).filter(|&at| at < tape.cells[cell].end as usize)?;
        at = (0..items).fold(at, |at, _| tape.cells[at].end as usize);
        Some(start..at)
    })
}

/// Keeps a column distinct while rows are inserted: a value that comes again gives way to the lowest free one.
#[derive(Clone)]
struct Unused {
    /// The values that the column has in any row, so that no later row has to change.
    taken: HashSet<i64>,
    written: HashSet<i64>,
    lowest: i64,
}

impl Unused {
    fn in_place_of(&mut self, wanted: i64, lo: i64, hi: i64) -> Option<i64> {
        let mut value = wanted;
        if self.written.contains(&wanted) {
            value = (self.lowest.max(lo)..=hi).find(|free| !self.taken.contains(free))?;
            self.lowest = value;
        }
        self.taken.insert(value);
        self.written.insert(value);
        Some(value)
    }
}

struct Replay<'a> {
    tape: &'a Tape,
    edit: &'a Edit,
    state: State<'a>,
    /// For a distinct column that has outgrown its bounds: its values in order, to be renumbered.
    ranks: Vec<Vec<i64>>,
    unused: Vec<Option<Unused>>,
    /// For a symmetric matrix, the length of its rows.
    mirrors: Vec<Option<usize>>,
    /// For balanced brackets, the letters still to come, the last first.
    brackets: Vec<Vec<i64>>,
    out: Vec<u8>,
    rows_left: usize,
}

pub fn replay(model: &Model, tape: &Tape, edit: &Edit) -> Option<Vec<u8>> {
    let (state, ranks) = (State::new(model), vec![Vec::new(); model.vars.len()]);
    let mut replay = Replay {
        tape,
        edit,
        state,
        ranks,
        unused: vec![None; model.vars.len()],
        mirrors: vec![None; model.vars.len()],
        brackets: vec![Vec::new(); model.vars.len()],
        out: Vec::new(),
        rows_left: 2 * tape.cells.len() + 1000,
    };
    replay.nodes(&model.body, Some(0))?;
    Some(replay.out)
}

impl Replay<'_> {
    /// With no `cell` to start from, the nodes get their simplest values.
    fn nodes(&mut self, nodes: &[Node], mut cell: Option<usize>) -> Option<()> {
        let tape = self.tape;
        let mut take = || cell.inspect(|&at| cell = Some(tape.cells[at].end as usize));
        for node in nodes {
            match node {
                Node::Field(var) => self.field(*var, take())?,
                Node::Repeat(id) => self.repeat(&self.state.model.repeats[*id], take())?,
                Node::Choice(choice) => {
                    let cell = take();
                    let branch = cell.map_or(0, |at| self.edit.values[at]);
                    let unchanged = cell.filter(|&at| tape.cells[at].value == branch);
                    self.nodes(
                        choice.branches.get(branch as usize)?,
                        unchanged.map(|at| at + 1),
                    )?;
                }
                Node::Let(var) => {
                    self.state.derive(*var)?;
                }
                Node::Require(condition, _) => {
                    self.state.eval(condition).filter(|&holds| holds == 1)?;
                }
                Node::EndLine(_) => self.out.push(b'\n'),
            }
        }
        Some(())
    }

    fn field(&mut self, id: VarId, cell: Option<usize>) -> Option<()> {
        let model = self.state.model;
        let var = &model.vars[id];
        if let Kind::Big(bounds) = &var.kind {
            let edited = self
                .edit
                .big
                .as_ref()
                .filter(|(at, _)| Some(*at) == cell)
                .map(|(_, value)| value);
            let value =
                edited.or(cell.map(|at| &self.tape.bigs[self.tape.cells[at].value as usize]));
            let [lo, hi] = self.state.big_bounds(bounds);
            self.state.bigs[id] = value.cloned().unwrap_or_default().within(lo, hi);
            write::big(&mut self.out, var, &self.state.bigs[id]);
            return Some(());
        }
        let (lo, hi) = self.state.bounds(id)?;
        let mut wanted = cell.map_or(0, |at| self.edit.values[at]);
        if let Ok(rank) = self.ranks[id].binary_search(&wanted) {
            wanted = lo.saturating_add(rank as i64);
        }
        let mirrored = self.mirrors[id]
            .and_then(|length| self.state.mirrored(id, var.scope.repeats.len() - 2, length));
        let mut wanted = mirrored
            .or(self.brackets[id].pop())
            .unwrap_or(wanted)
            .max(lo)
            .min(hi);
        if let Some(unused) = &mut self.unused[id] {
            wanted = unused.in_place_of(wanted, lo, hi)?;
        }
        let allowed = |value: &i64| (lo..=hi).contains(value) && !self.state.excludes(id, *value);
        let nearby = (0..=var.except.len() as i64)
            .flat_map(|gap| [wanted.saturating_add(gap), wanted.saturating_sub(gap)]);
        let member = || {
            let stretches = self
                .state
                .stretches(var)
                .map(|(first, last)| wanted.clamp(first, last));
            var.members
                .iter()
                .copied()
                .chain(stretches)
                .filter(allowed)
                .min_by_key(|member| member.abs_diff(wanted))
        };
        let value = nearby.into_iter().find(allowed).or_else(member)?;
        self.state.set(id, value);
        if model.is_letter(id) {
            write::value(&mut self.out, &var.kind, value);
        } else {
            write::field(&mut self.out, var, value);
        }
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat, cell: Option<usize>) -> Option<()> {
        let (model, tape, edit) = (self.state.model, self.tape, self.edit);
        let count = self.state.count(repeat)?;
        self.rows_left = self.rows_left.checked_sub(count)?;
        self.state.enter(repeat);
        let (after, new) = match cell.and_then(|cell| edit.inserted.get(&cell)) {
            Some(insertion) => (insertion.after, &insertion.rows[..]),
            None => (0, &[][..]),
        };
        let own = || cell.into_iter().flat_map(|cell| rows(model, tape, cell));
        let kept = || {
            own()
                .take(after)
                .chain(new.iter().cloned())
                .chain(own().skip(after))
                .filter(|row| !edit.dropped[row.start])
                .take(count)
        };
        for var in repeat
            .vars
            .clone()
            .filter(|&var| repeat.has(Rule::Distinct, &[var]) && !model.is_letter(var))
        {
            let cells = kept()
                .flatten()
                .filter(|&at| tape.cells[at].tag == Tag::Field(var as u16) && !edit.dropped[at]);
            let mut values: Vec<i64> = cells.map(|at| edit.values[at]).collect();
            self.unused[var] = (!edit.inserted.is_empty()).then(|| Unused {
                taken: values.iter().copied().collect(),
                written: HashSet::new(),
                lowest: i64::MIN,
            });
            let hi = repeat
                .knows(&model.vars[var].hi)
                .then(|| self.state.eval(&model.vars[var].hi))
                .flatten();
            if !values
                .iter()
                .any(|&value| hi.is_some_and(|hi| i128::from(value) > hi))
            {
                values.clear();
            }
            values.sort_unstable();
            self.ranks[var] = values;
        }
        for condition in &repeat.conditions {
            let var = condition.vars[0];
            if condition.rule == Rule::Symmetric {
                self.mirrors[var] = Some(count);
            }
            if condition.rule == Rule::Balanced {
                let mut letters: Vec<i64> = kept()
                    .filter_map(|row| Some(edit.values[tape.find(row, var)?]))
                    .collect();
                letters.resize(count, 0);
                Brackets::of(&model.vars[var])?.mend(&mut letters);
                letters.reverse();
                self.brackets[var] = letters;
            }
        }
        let letter = (repeat.layout == Layout::Letters && count > 0)
            .then(|| &model.vars[repeat.vars.end - 1]);
        if let Some(var) = letter {
            write::gap(&mut self.out, var);
        }
        let (start, mut kept) = (self.out.len(), kept());
        for row in 0..count {
            self.state.begin_row(repeat, row);
            self.nodes(&repeat.body, kept.next().map(|row| row.start))?;
        }
        if let Some(Kind::Words(letters)) = letter.map(|var| &var.kind) {
            write::fill_outer_spaces(&mut self.out, start, letters);
        }
        Some(())
    }
}

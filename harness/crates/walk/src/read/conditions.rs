//! Checks `sorted`, `distinct` and the graph conditions on a finished repeat.

use std::collections::{HashSet, VecDeque};

use crate::brackets::Brackets;
use crate::errors::{Breach, Flaw};
use crate::model::{Condition, Repeat, Rule, VarId};
use crate::state::{State, narrow};
use crate::values::{Slice, mix};

/// A condition or a requirement that does not hold.
pub struct Broken {
    /// The variable to blame, and which of all its values in the input.
    pub value: Option<(VarId, usize)>,
    pub breach: Breach,
}

/// Disjoint sets over the numbers from 0.
pub struct Forest(Vec<u32>);

impl Forest {
    pub fn new(size: usize) -> Forest {
        Forest((0..size).map(|member| member as u32).collect())
    }

    /// The smallest member of the set.
    #[inline]
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Whether the two were apart.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}

pub fn check(state: &State, repeat: &Repeat, condition: &Condition) -> Result<(), Broken> {
    let (model, level, var) = (state.model, repeat.level(), condition.vars[0]);
    let column = || state.column(var, level).widened();
    let step =
        |wrong: fn(&[i64]) -> bool, flaw| Some((column().windows(2).position(wrong)? + 1, flaw));
    let found = match condition.rule {
        Rule::Sorted => step(|pair| pair[0] > pair[1], Flaw::Falls),
        Rule::Descending => step(|pair| pair[0] < pair[1], Flaw::Rises),
        Rule::Distinct => repetition(state, repeat, &condition.vars),
        Rule::Symmetric => asymmetry(state, var, level),
        Rule::Balanced => Brackets::of(&model.vars[var]).and_then(|it| it.flaw(&column())),
        Rule::Tree | Rule::Simple | Rule::Connected | Rule::Acyclic => {
            bad_edge(state, repeat, condition)
        }
    };
    let Some((position, flaw)) = found else {
        return Ok(());
    };
    let quote = model.quote(&condition.span).to_owned();
    let value = match flaw {
        Flaw::Disconnected { .. } | Flaw::NotSquare => None,
        _ => Some((var, state.column_start(var, level) + position)),
    };
    Err(Broken {
        value,
        breach: Breach::Rule { quote, flaw },
    })
}

/// A flaw, and the position in the column of the value to blame.
type Finding = Option<(usize, Flaw)>;

fn repetition(state: &State, repeat: &Repeat, vars: &[VarId]) -> Finding {
    let (model, level, first) = (state.model, repeat.level(), vars[0]);
    let is_string = |var| model.is_letter(var) && !model.is_direct(var, repeat);
    if vars.len() == 1 && !is_string(first) {
        let column = state.column(first, level).widened();
        let row = first_repeat(column.len(), &|row| column[row] as u128)?;
        return Some((row, Flaw::ValueAgain));
    }
    let rows = if is_string(first) {
        state.strings(first, level).count()
    } else {
        state.column(first, level).len()
    };
    let mut keys = vec![0; rows];
    for &var in vars {
        if is_string(var) {
            for (key, string) in keys.iter_mut().zip(state.strings(var, level)) {
                *key = string.fingerprint(*key);
            }
        } else {
            for (key, value) in keys.iter_mut().zip(state.column(var, level).iter()) {
                *key = mix(*key, value);
            }
        }
    }
    let row = first_repeat(rows, &|row| keys[row])?;
    let position = if is_string(first) {
        state.strings(first, level).take(row).map(Slice::len).sum()
    } else {
        row
    };
    Some((position, Flaw::RowAgain))
}

fn asymmetry(state: &State, var: VarId, level: usize) -> Finding {
    let side = state.strings(var, level).count();
    if state.strings(var, level).any(|row| row.len() != side) {
        return Some((0, Flaw::NotSquare));
    }
    let cells = state.column(var, level);
    let mut below_diagonal = (0..side).flat_map(|y| (0..y).map(move |x| (y, x)));
    let (y, x) =
        below_diagonal.find(|&(y, x)| cells.get(y * side + x) != cells.get(x * side + y))?;
    Some((y * side + x, Flaw::NotMirrored))
}

fn bad_edge(state: &State, repeat: &Repeat, condition: &Condition) -> Finding {
    let [us, vs] = [0, 1].map(|end| state.column(condition.vars[end], repeat.level()).widened());
    match condition.rule {
        Rule::Simple => {
            if let Some(row) = us.iter().zip(vs.iter()).position(|(u, v)| u == v) {
                return Some((row, Flaw::Loop));
            }
            let key = |row: usize| {
                (us[row].min(vs[row]) as u128) << 64 | u128::from(us[row].max(vs[row]) as u64)
            };
            Some((first_repeat(us.len(), &key)?, Flaw::EdgeAgain))
        }
        Rule::Acyclic => Some((edge_on_cycle(&us, &vs)?, Flaw::OnCycle)),
        rule => {
            let graph = repeat.graph.as_ref()?;
            let (first, last) = state
                .eval(&graph.first)
                .zip(state.eval(&graph.last))
                .unwrap_or((0, 0));
            match span(&us, &vs, first, last) {
                (Some(row), _) if rule == Rule::Tree => Some((row, Flaw::ClosesCycle)),
                (_, true) => None,
                (_, false) => Some((
                    0,
                    Flaw::Disconnected {
                        first: narrow(first),
                        last: narrow(last),
                    },
                )),
            }
        }
    }
}

/// The first row whose key came before it. A small table of bits, each pair for "hit" and "hit
/// again", clears most rows, so that few need the slower exact set.
fn first_repeat(rows: usize, key: &dyn Fn(usize) -> u128) -> Option<usize> {
    let mut table = vec![[0u32; 2]; rows / 2 + 1];
    let bits = 32 * table.len() as u128;
    let mut places = Vec::with_capacity(rows);
    for row in 0..rows {
        let key = key(row);
        let hash = mix(key, (key >> 64) as i64) >> 64;
        places.push(((hash * bits) >> 64) as u32);
    }
    for &place in &places {
        let [hit, again] = &mut table[place as usize / 32];
        *again |= *hit & 1 << (place % 32);
        *hit |= 1 << (place % 32);
    }
    let mut seen = HashSet::new();
    (0..rows).find(|&row| {
        table[places[row] as usize / 32][1] >> (places[row] % 32) & 1 == 1 && !seen.insert(key(row))
    })
}

/// The first edge that closes a cycle, and whether the vertices are all connected.
fn span(us: &[i64], vs: &[i64], first: i128, last: i128) -> (Option<usize>, bool) {
    let Some(gaps) = usize::try_from(last.saturating_sub(first))
        .ok()
        .filter(|&gaps| gaps <= us.len())
    else {
        return (None, last < first);
    };
    let mut forest = Forest::new(gaps + 1);
    let vertex = |label: i64| {
        i128::from(label)
            .saturating_sub(first)
            .clamp(0, gaps as i128) as usize
    };
    let (mut cycle, mut joined) = (None, 0);
    for (row, (&u, &v)) in us.iter().zip(vs).enumerate() {
        if forest.join(vertex(u), vertex(v)) {
            joined += 1;
        } else {
            cycle = cycle.or(Some(row));
        }
    }
    (cycle, joined == gaps)
}

/// An edge on a directed cycle. Vertices that no edge enters are peeled off, which leaves only
/// those that a cycle leads to; walking backwards among them must come round.
fn edge_on_cycle(us: &[i64], vs: &[i64]) -> Option<usize> {
    let ends = || us.iter().chain(vs).copied();
    let (first, last) = (ends().min()?, ends().max()?);
    // Labels that lie far apart are numbered by their rank.
    let mut labels = if last.abs_diff(first) / 4 > us.len() as u64 {
        ends().collect()
    } else {
        Vec::new()
    };
    labels.sort_unstable();
    let vertex = |label: i64| {
        labels
            .binary_search(&label)
            .unwrap_or(label.abs_diff(first) as usize)
    };
    let mut edges = Vec::with_capacity(us.len());
    for (&u, &v) in us.iter().zip(vs) {
        edges.push((vertex(u) as u32, vertex(v) as u32));
    }
    let edges = || edges.iter().map(|&(u, v)| (u as usize, v as usize));
    let count = vertex(last) + 1;
    let (mut starts, mut entering) = (vec![0u32; count + 1], vec![0u32; count]);
    for (u, v) in edges() {
        (starts[u], entering[v]) = (starts[u] + 1, entering[v] + 1);
    }
    (0..count).for_each(|u| starts[u + 1] += starts[u]);
    let mut targets = vec![0; us.len()];
    for (u, v) in edges() {
        starts[u] -= 1;
        targets[starts[u] as usize] = v as u32;
    }
    let mut free: VecDeque<usize> = (0..count).filter(|&u| entering[u] == 0).collect();
    while let Some(u) = free.pop_front() {
        for &v in &targets[starts[u] as usize..starts[u + 1] as usize] {
            entering[v as usize] -= 1;
            if entering[v as usize] == 0 {
                free.push_back(v as usize);
            }
        }
    }
    let mut at = entering.iter().position(|&left| left > 0)?;
    let mut row_into = vec![0; count];
    edges()
        .enumerate()
        .filter(|(_, (u, _))| entering[*u] > 0)
        .for_each(|(row, (_, v))| row_into[v] = row);
    while std::mem::take(&mut entering[at]) > 0 {
        at = vertex(us[row_into[at]]);
    }
    Some(row_into[at])
}

//! Checks `sorted`, `distinct` and the graph conditions on a finished repeat.

use crate::spec::model::{Condition, Repeat, Rule, VarId};
use crate::spec::state::State;

pub struct Breach {
    /// The variable to blame, and which of all its values in the input.
    pub value: Option<(VarId, usize)>,
    pub message: String,
}

/// Disjoint sets over the numbers from 0.
pub struct Forest(Vec<usize>);

impl Forest {
    pub fn new(size: usize) -> Forest {
        Forest((0..size).collect())
    }

    /// The smallest member of the set.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

/// Folds values into 128 bits, to stand for a row or a string of any length.
pub fn fingerprint(seed: u128, values: &[i64]) -> u128 {
    values.iter().chain(&[values.len() as i64]).fold(seed, |hash, &value| {
        let mixed = (hash ^ u128::from(value as u64)).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
        (mixed ^ (mixed >> 67)).wrapping_add(0x9e37_79b9_7f4a_7c15)
    })
}

pub fn check(state: &State, repeat: &Repeat, condition: &Condition) -> Result<(), Breach> {
    let (model, level, var) = (state.model, repeat.level(), condition.vars[0]);
    let column = state.column(var, level);
    let is_string = |var| model.is_letter(var) && !model.is_direct(var, repeat);
    let blame = |row: Option<usize>, what: &str| {
        let Some(row) = row else { return Ok(()) };
        let offset =
            if is_string(var) { state.strings(var, level).take(row).map(<[i64]>::len).sum() } else { row };
        let message = format!("{what}, against `{}`", model.quote(&condition.span));
        Err(Breach { value: Some((var, state.column_start(var, level) + offset)), message })
    };
    let step = |wrong: fn(&[i64]) -> bool| column.windows(2).position(wrong).map(|row| row + 1);
    match (condition.rule, &condition.vars[..]) {
        (Rule::Sorted, _) => blame(step(|pair| pair[0] > pair[1]), "this is below the value before it"),
        (Rule::Descending, _) => blame(step(|pair| pair[0] < pair[1]), "this is above the value before it"),
        (Rule::Distinct, [_]) if !is_string(var) => blame(first_repeat(column), "this value came before"),
        (Rule::Distinct, vars) => {
            let mut keys =
                vec![0; if is_string(var) { state.strings(var, level).count() } else { column.len() }];
            for &var in vars {
                let mix = |(key, values): (&mut u128, &[i64])| *key = fingerprint(*key, values);
                match is_string(var) {
                    true => keys.iter_mut().zip(state.strings(var, level)).for_each(mix),
                    false => keys.iter_mut().zip(state.column(var, level).chunks(1)).for_each(mix),
                }
            }
            blame(first_repeat(&keys), "this came before")
        }
        (rule, vars) => {
            let ends = column.iter().zip(state.column(vars[vars.len() - 1], level));
            let edges: Vec<(i64, i64)> = ends.map(|(&u, &v)| (u, v)).collect();
            match rule {
                Rule::Simple => {
                    blame(edges.iter().position(|(u, v)| u == v), "this edge is a loop")?;
                    let keys =
                        edges.iter().map(|&(u, v)| (u.min(v) as u128) << 64 | u128::from(u.max(v) as u64));
                    blame(first_repeat(&keys.collect::<Vec<_>>()), "this edge came before")
                }
                Rule::Acyclic => blame(edge_on_cycle(&edges), "this edge is on a cycle"),
                _ => {
                    let hull = repeat
                        .graph
                        .as_ref()
                        .and_then(|graph| state.eval(&graph.first).zip(state.eval(&graph.last)));
                    let (first, last) = hull.unwrap_or((0, 0));
                    let (cycle, connected) = span(&edges, first, last);
                    blame(cycle.filter(|_| rule == Rule::Tree), "this edge closes a cycle")?;
                    let quoted = model.quote(&condition.span);
                    let message = || {
                        format!("the edges do not connect the vertices {first} to {last}, against `{quoted}`")
                    };
                    if connected { Ok(()) } else { Err(Breach { value: None, message: message() }) }
                }
            }
        }
    }
}

/// The first position whose key came before it.
fn first_repeat<Key: Ord + Copy>(keys: &[Key]) -> Option<usize> {
    let mut sorted = keys.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1])?;
    let mut seen = vec![false; keys.len()];
    keys.iter()
        .position(|key| std::mem::replace(&mut seen[sorted.partition_point(|other| other < key)], true))
}

/// The first edge that closes a cycle, and whether the vertices are all connected.
fn span(edges: &[(i64, i64)], first: i128, last: i128) -> (Option<usize>, bool) {
    let Some(gaps) = usize::try_from(last.saturating_sub(first)).ok().filter(|&gaps| gaps <= edges.len())
    else {
        return (None, last < first);
    };
    let mut forest = Forest::new(gaps + 1);
    let vertex = |label: i64| i128::from(label).saturating_sub(first).clamp(0, gaps as i128) as usize;
    let (mut cycle, mut joined) = (None, 0);
    for (row, &(u, v)) in edges.iter().enumerate() {
        if forest.join(vertex(u), vertex(v)) {
            joined += 1;
        } else {
            cycle = cycle.or(Some(row));
        }
    }
    (cycle, joined == gaps)
}

/// An edge on a directed cycle, by a depth-first search that keeps its own stack.
fn edge_on_cycle(edges: &[(i64, i64)]) -> Option<usize> {
    let mut sorted: Vec<(i64, usize)> = edges.iter().map(|edge| edge.0).zip(0..).collect();
    sorted.sort_unstable();
    let starts: Vec<usize> =
        (0..sorted.len()).filter(|&at| at == 0 || sorted[at - 1].0 != sorted[at].0).collect();
    let labels: Vec<i64> = starts.iter().map(|&at| sorted[at].0).collect();
    let (mut entered, mut left) = (vec![false; starts.len()], vec![false; starts.len()]);
    for root in 0..starts.len() {
        let mut path = Vec::from_iter((!entered[root]).then_some((root, starts[root])));
        while let Some((vertex, next)) = path.pop() {
            entered[vertex] = true;
            let Some(&(_, row)) = sorted.get(next).filter(|edge| edge.0 == labels[vertex]) else {
                left[vertex] = true;
                continue;
            };
            path.push((vertex, next + 1));
            match labels.binary_search(&edges[row].1) {
                Ok(target) if !entered[target] => path.push((target, starts[target])),
                Ok(target) if !left[target] => return Some(row),
                _ => {}
            }
        }
    }
    None
}

//! Remembers a repeat's rows, for the `distinct` conditions that only trying again can meet.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use crate::model::{Condition, Repeat};
use crate::state::State;
use crate::values::mix;

pub struct Seen<'a> {
    conditions: &'a [&'a Condition],
    /// Short fingerprints are enough: a false match only draws a row again.
    keys: HashSet<u64, BuildHasherDefault<Unchanged>>,
    /// The lengths that the conditions' columns had before this row.
    totals: Vec<usize>,
    added: Vec<u64>,
}

/// A fingerprint needs no more hashing.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap_or_default());
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl<'a> Seen<'a> {
    pub fn new(conditions: &'a [&'a Condition], rows: usize) -> Option<Self> {
        let keys =
            || HashSet::with_capacity_and_hasher(rows.min(1 << 21), BuildHasherDefault::new());
        (!conditions.is_empty()).then(|| Seen {
            conditions,
            keys: keys(),
            totals: Vec::new(),
            added: Vec::new(),
        })
    }

    pub fn begin_row(&mut self, state: &State) {
        self.totals.clear();
        for condition in self.conditions {
            self.totals
                .extend(condition.vars.iter().map(|&var| state.total(var)));
        }
    }

    /// Adds what the row brought, or else nothing, and returns the condition that it breaks.
    pub fn add_row(&mut self, state: &State, repeat: &Repeat) -> Option<&'a Condition> {
        let mut totals = self.totals.iter();
        self.added.clear();
        let mut is_new = |key: u128| {
            let key = (mix(key, 0) >> 64) as u64;
            let is_new = self.keys.insert(key);
            if is_new {
                self.added.push(key);
            }
            is_new
        };
        let (_, broken) = (0..).zip(self.conditions).find(|&(number, condition)| {
            let seed = number << 100;
            let mut fresh = condition
                .vars
                .iter()
                .zip(&mut totals)
                .map(|(&var, &total)| state.since(var, total));
            let &[var] = &condition.vars[..] else {
                return !is_new(fresh.fold(seed, |key, values| values.fingerprint(key)));
            };
            fresh.any(|values| match state.model.is_letter(var) {
                false => !values.iter().all(|value| is_new(mix(seed, value))),
                // A string in a branch that was not taken is no string at all.
                true if values.len() == 0
                    && state.model.vars[var].scope.branches != repeat.scope.branches =>
                {
                    false
                }
                true => !is_new(values.fingerprint(seed)),
            })
        })?;
        for key in &self.added {
            self.keys.remove(key);
        }
        Some(broken)
    }
}

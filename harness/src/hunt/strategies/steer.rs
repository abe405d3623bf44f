//! Inputs that are aimed at what the solution compares and spells out, which random ones would hardly ever meet.

use std::collections::HashSet;
use std::sync::Arc;

use harness_spec::{IntegerField, Nudge, Recipe};

use super::edges;
use crate::hunt::batch;
use crate::hunt::goals::Attempt;
use crate::hunt::observers::Observation;
use crate::hunt::probe::Probe;
use crate::hunt::schedule::Allowance;
use crate::hunt::search::Search;
use crate::inputs::{Change, Described, Request};
use crate::judge::pool::lock;
use crate::model::Result;
use crate::source::constants::Constants;

const FEW_ROWS: i64 = 200;

fn edited<'a>(described: &'a Described, input: Arc<[u8]>, change: Change, seed: u64) -> Probe<'a> {
    Probe::plain(Request::Edited {
        by: described,
        input,
        change,
        seed,
    })
}

/// Takes each comparison the ways that it has not gone yet. It ends when no goal is left.
pub fn comparisons(search: &Search, described: &Described, time: Allowance) -> Result<()> {
    // Each call needs seeds of its own.
    let first = search.ledger().started * 1000;
    let probe = |number: usize| {
        let Attempt {
            input,
            change,
            seed,
        } = lock(&search.goals).next(search.seed(first + number))?;
        Some(Probe {
            is_traced: true,
            is_thorough: number.is_multiple_of(16),
            ..edited(described, input, change, seed)
        })
    };
    let correct = |probe: &Probe, seen: Observation| {
        if let (Request::Edited { seed, .. }, Some(trace)) = (&probe.request, seen.trace) {
            lock(&search.goals).correct(*seed, &trace);
        }
    };
    batch::try_each(search, time, &probe, &correct).map(drop)
}

/// Puts the sources' constants, their neighbours and the powers of two into every field that has room for them.
pub fn values(search: &Search, described: &Described, time: Allowance) -> Result<()> {
    let mut nudges = worth_trying(&search.constants, &described.spec().integer_fields());
    nudges.retain(|nudge| rows_of(nudge) <= FEW_ROWS);
    try_all(search, described, &nudges, time)
}

/// The same for the sizes that make an input large, from the least on.
pub fn sizes(search: &Search, described: &Described, time: Allowance) -> Result<()> {
    let mut nudges = worth_trying(&search.constants, &described.spec().integer_fields());
    nudges.retain(|nudge| rows_of(nudge) > FEW_ROWS);
    nudges.sort_by_key(rows_of);
    try_all(search, described, &nudges, time)
}

fn rows_of(nudge: &Nudge) -> i64 {
    match nudge {
        Nudge::Put { field, value } if field.is_count => *value,
        _ => 0,
    }
}

fn try_all(
    search: &Search,
    described: &Described,
    nudges: &[Nudge],
    time: Allowance,
) -> Result<()> {
    let probe = |number: usize| {
        let (nudge, input) = (
            nudges.get(number)?.clone(),
            lock(&search.corpus).pick(number)?,
        );
        Some(Probe {
            // An array that is one too short shows at the size that it was declared with.
            is_thorough: search.constants.numbers.contains(&rows_of(&nudge)),
            ..edited(described, input, Change::Aimed(nudge), search.seed(number))
        })
    };
    batch::try_each(search, time, &probe, &|_, _| {}).map(drop)
}

/// The likely ones come first.
fn worth_trying(constants: &Constants, fields: &[IntegerField]) -> Vec<Nudge> {
    let numbers = || constants.numbers.iter().copied();
    let mut values = Vec::from_iter(numbers());
    values.extend((3..63).map(|exponent| 1 << exponent));
    values.extend(numbers().flat_map(|it| [it.saturating_add(1), it - 1, -it]));
    values.extend((3..=63).map(|exponent| -1 << exponent));

    // A word may have to stand alone, or inside another.
    let words = constants.words.iter().flat_map(|word| [word; 3]);
    let mut nudges = Vec::from_iter(words.map(|word| Nudge::Text {
        from: String::new(),
        to: word.clone(),
    }));
    let mut seen = HashSet::new();
    for value in values.into_iter().filter(|&value| seen.insert(value)) {
        let with_room = fields
            .iter()
            .filter(|field| (field.least..field.most).contains(&value));
        nudges.extend(with_room.map(|&field| Nudge::Put { field, value }));
    }
    nudges
}

/// Only small inputs were traced so far. Before a line is said never to run, a large one gets its turn.
pub fn trace_the_largest(search: &Search, described: &Described, recipe: Recipe) -> Result<()> {
    if search.lines().is_none() || !search.can_trace() || search.has_run_every_line() {
        return Ok(());
    }
    let probe = Probe {
        compares: false,
        is_traced: true,
        ..Probe::plain(described.request(recipe))
    };
    edges::try_all(search, &[probe], Allowance::ENDLESS).map(drop)
}

//! The shrinker: edits a failing input's structure until no edit gives a smaller one that fails.
//!
//! An input is smaller when it has fewer values, and then when its first different value is nearer
//! to zero. Passes only propose edits; `attempt` mends, validates, compares and tests each one.

pub mod blind;
mod scale;
mod sizes;
mod together;
mod values;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use super::edit::{self, Edit};
use super::model::{Kind, Model, VarId};
use super::read::{self, Cell, Tape};

/// What a candidate of the shrinker did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Retest {
    /// It shows the same bug.
    Fails,
    Passes,
    /// Time is up: keep the best so far.
    Stop,
}

/// Cells that one search may go through without a test before it moves on.
const MAX_IDLE: usize = 1_000_000;
/// The same before shrinking ends. The caller can only stop us in a test, so this bounds its wait.
const MAX_SILENCE: usize = 40_000_000;
/// So many successes with one length of stretch show that it is too timid.
const MAX_WINS: usize = 6;

#[derive(Clone, Copy)]
struct Round {
    /// How many tests in a row may pass before a search moves on.
    patience: usize,
    grain: Grain,
    /// Whether it runs again for as long as it gains.
    repeats: bool,
}

/// The smallest steps that a round takes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grain {
    /// Stretches of rows and of columns.
    Stretches,
    Values,
    /// In a tiny input, also many candidates for each value.
    Candidates,
}

/// Big steps come first, since a test may cost a whole time limit.
#[rustfmt::skip]
const ROUNDS: [Round; 4] = [
    // Most of a large input goes in a few tests.
    Round { patience: 2, grain: Grain::Stretches, repeats: false },
    // Rows go before values are looked at, so that fewer values are left.
    Round { patience: 12, grain: Grain::Stretches, repeats: true },
    // A lower value often lets more rows go.
    Round { patience: 12, grain: Grain::Values, repeats: true },
    // By now the input is small, and a test is cheap.
    Round { patience: 200, grain: Grain::Candidates, repeats: true },
];

/// What came of one edit.
#[derive(Clone, Copy, PartialEq)]
enum Gain {
    /// It fails, and is the new best.
    Better,
    /// It was mended back into a best input.
    Same,
    /// It passes, or is no smaller.
    Worse,
    Invalid,
}

struct Shrinker<'a> {
    model: &'a Model,
    test: &'a mut dyn FnMut(&[u8]) -> Retest,
    best: Rc<Tape>,
    text: Vec<u8>,
    seen: HashMap<u64, Gain>,
    round: Round,
    misses: usize,
    idle: usize,
    silence: usize,
    stopped: bool,
}

pub fn shrink_sizes(model: &Model, input: &[u8], test: &mut dyn FnMut(&[u8]) -> Retest) -> Vec<u8> {
    let Some(mut shrinker) = Shrinker::new(model, input, test) else {
        return input.to_vec();
    };
    shrinker.cut_tails();
    shrinker.text
}

pub fn shrink(model: &Model, input: &[u8], test: &mut dyn FnMut(&[u8]) -> Retest) -> Vec<u8> {
    let Some(mut shrinker) = Shrinker::new(model, input, test) else {
        return input.to_vec();
    };
    for round in ROUNDS {
        shrinker.round = round;
        while !shrinker.stopped {
            let before = Rc::clone(&shrinker.best);
            shrinker.cut_sizes();
            shrinker.simplify_columns();
            if round.grain >= Grain::Values {
                shrinker.lower_each();
                shrinker.move_together();
            }
            if !round.repeats || Rc::ptr_eq(&before, &shrinker.best) {
                break;
            }
        }
    }
    shrinker.text
}

fn hash(text: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text);
    hasher.finish()
}

impl<'a> Shrinker<'a> {
    /// `None` if the input is not valid.
    fn new(
        model: &'a Model,
        input: &[u8],
        test: &'a mut dyn FnMut(&[u8]) -> Retest,
    ) -> Option<Self> {
        Some(Shrinker {
            model,
            test,
            best: Rc::new(read::record(model, input)?),
            text: input.to_vec(),
            seen: HashMap::from([(hash(input), Gain::Same)]),
            round: ROUNDS[0],
            misses: 0,
            idle: 0,
            silence: 0,
            stopped: false,
        })
    }

    fn attempt(&mut self, base: &Tape, edit: &Edit) -> Gain {
        if self.stopped {
            return Gain::Worse;
        }
        self.work(base.cells.len() + self.text.len() / 8 + 20);
        let Some(text) = edit::replay(self.model, base, edit) else {
            return Gain::Invalid;
        };
        let key = hash(&text);
        if let Some(&gain) = self.seen.get(&key) {
            return gain;
        }
        let gain = match read::record(self.model, &text) {
            None => Gain::Invalid,
            Some(tape) if self.compare(&tape).is_ge() => Gain::Worse,
            Some(tape) => {
                (self.idle, self.silence, self.misses) = (0, 0, self.misses + 1);
                let retest = (self.test)(&text);
                self.stopped = retest == Retest::Stop;
                if retest == Retest::Fails {
                    (self.best, self.text, self.misses) = (Rc::new(tape), text, 0);
                    self.seen.insert(key, Gain::Same);
                    return Gain::Better;
                }
                Gain::Worse
            }
        };
        self.seen.insert(key, gain);
        gain
    }

    /// Tries the base with these cells set to these values.
    fn try_values(&mut self, base: &Tape, changes: &[(usize, i64)]) -> Gain {
        let mut edit = Edit::of(base);
        changes
            .iter()
            .for_each(|&(cell, value)| edit.values[cell] = value);
        self.attempt(base, &edit)
    }

    fn work(&mut self, cells: usize) {
        (self.idle, self.silence) = (self.idle + cells, self.silence + cells);
        self.stopped |= self.silence > MAX_SILENCE;
    }

    fn begin_search(&mut self) {
        (self.misses, self.idle) = (0, 0);
    }

    fn should_move_on(&self) -> bool {
        self.stopped
            || self.misses >= self.round.patience
            || self.idle > MAX_IDLE.max(8 * self.best.cells.len())
    }

    /// Tries `edit(best, at, length)` on stretches of some list: the whole of it, halves, quarters
    /// and so on. `edit` gives `None` once `at` is past the list's end.
    fn sweep(&mut self, total: usize, edit: &dyn Fn(&Tape, usize, usize) -> Option<Edit>) {
        let mut length = if total == 0 {
            0
        } else {
            total.next_power_of_two()
        };
        while length > 0 {
            self.begin_search();
            let (mut at, mut wins) = (0, 0);
            while !self.should_move_on() && wins < MAX_WINS {
                let base = Rc::clone(&self.best);
                let Some(edit) = edit(&base, at, length) else {
                    break;
                };
                // After a success the same place holds something new.
                if self.attempt(&base, &edit) == Gain::Better {
                    wins += 1;
                } else {
                    at += length;
                }
            }
            length = if wins < MAX_WINS {
                length / 2
            } else {
                (4 * length).min(total.next_power_of_two())
            };
        }
    }

    fn compare(&self, tape: &Tape) -> Ordering {
        let best = &self.best;
        let cell = |(a, b): (&Cell, &Cell)| match a.var().map(|var| &self.model.vars[var].kind) {
            Some(Kind::Big(_)) if a.tag == b.tag => {
                let (a, b) = (&tape.bigs[a.value as usize], &best.bigs[b.value as usize]);
                a.cmp_magnitude(b)
                    .then(a.is_negative().cmp(&b.is_negative()))
            }
            _ => (a.value.unsigned_abs(), a.value < 0).cmp(&(b.value.unsigned_abs(), b.value < 0)),
        };
        let by_values = || {
            tape.cells
                .iter()
                .zip(&best.cells)
                .map(cell)
                .find(|order| order.is_ne())
        };
        tape.cells
            .len()
            .cmp(&best.cells.len())
            .then_with(|| by_values().unwrap_or(Ordering::Equal))
    }

    fn editable(&self, cell: &Cell) -> Option<VarId> {
        edit::editable(self.model, cell)
    }

    /// The value nearest to zero that a variable can ever have.
    fn simplest(&self, var: VarId) -> i64 {
        0.max(self.model.ranges[var].lo)
            .min(self.model.ranges[var].hi) as i64
    }
}

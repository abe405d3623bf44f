//! The ways that the solution's comparisons have seldom gone, and the changes of an input that may take them there.
//!
//! If a comparison saw 17 on one side and 4242 on the other, then a 17 in the input is worth making 4242. This is the
//! *input-to-state* idea of the fuzzer Redqueen.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;

use harness_spec::Nudge;

use crate::inputs::Change;
use crate::judge::trace::{Comparison, Operand, Trace};

/// What a rare path does may show only on some of the inputs that take it.
const ENOUGH_HITS: usize = 6;
/// Most of these cannot be met, as a loop's counter never passes its end.
const TRIES_FOR_AN_ORDER: usize = 3;
const MOST_GOALS: usize = 1000;
const RELATIONS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];
const TIE: usize = 1;

pub struct Goals {
    constants: Vec<Operand>,
    tries_for_a_tie: usize,
    goals: Vec<Goal>,
    /// One comparison has a goal for each constant that it meets, since a table's "infinity" is one of its values.
    places: HashMap<(u64, Option<Operand>), usize>,
    /// By their seeds.
    under_way: HashMap<u64, (Attempt, Aim)>,
    corrections: Vec<Attempt>,
}

/// An input to make.
#[derive(Clone)]
pub struct Attempt {
    pub input: Arc<[u8]>,
    pub change: Change,
    pub seed: u64,
}

/// An operand is to go `from` one value `to` another, and a field was moved by `step` for that.
struct Aim {
    site: u64,
    moves_left: bool,
    from: i64,
    to: i64,
    step: i64,
}

struct Goal {
    /// For each of the relations in turn.
    hits: [usize; 3],
    tries: [usize; 3],
    /// A search for a tie goes on while it comes nearer.
    tries_at_last_gain: usize,
    nearest: Example,
    latest: Example,
    has_left_varied: bool,
    has_right_varied: bool,
}

#[derive(Clone)]
struct Example {
    input: Arc<[u8]>,
    comparison: Comparison,
}

impl Example {
    /// A tie is nowhere to start from, so it counts as the farthest.
    fn distance(&self) -> u64 {
        match (&self.comparison.left, &self.comparison.right) {
            (Operand::Number(left), Operand::Number(right)) => {
                left.abs_diff(*right).wrapping_sub(1)
            }
            (left, right) => {
                if left == right {
                    u64::MAX
                } else {
                    0
                }
            }
        }
    }
}

impl Goals {
    /// `constants` are those of the solution's source.
    pub fn new(constants: Vec<Operand>, tries_for_a_tie: usize) -> Self {
        Self {
            constants,
            tries_for_a_tie,
            goals: Vec::new(),
            places: HashMap::new(),
            under_way: HashMap::new(),
            corrections: Vec::new(),
        }
    }

    pub fn note(&mut self, input: &[u8], trace: &Trace) {
        let input: Arc<[u8]> = input.into();
        for comparison in &trace.comparisons {
            // The input's side may equal some other constant by chance, so one that has a goal here goes first.
            let constant = [&comparison.right, &comparison.left]
                .into_iter()
                .filter(|it| self.constants.contains(it))
                .min_by_key(|&it| {
                    !self
                        .places
                        .contains_key(&(comparison.site, Some(it.clone())))
                });
            let example = Example {
                input: Arc::clone(&input),
                comparison: comparison.clone(),
            };
            let next = self.goals.len();
            let place = *self
                .places
                .entry((comparison.site, constant.cloned()))
                .or_insert(next.min(MOST_GOALS));
            if place == next && next < MOST_GOALS {
                self.goals.push(Goal::new(example.clone()));
            }
            if let Some(goal) = self.goals.get_mut(place) {
                goal.note(example);
            }
        }
    }

    /// A correction that is due, or else a try at the open goal that has had the fewest.
    pub fn next(&mut self, seed: u64) -> Option<Attempt> {
        if let Some(correction) = self.corrections.pop() {
            return Some(correction);
        }
        let all =
            (0..self.goals.len()).flat_map(|goal| [TIE, 0, 2].map(|relation| (goal, relation)));
        let open = all
            .filter(|&(goal, relation)| self.goals[goal].is_open(relation, self.tries_for_a_tie));
        let (goal, relation) =
            open.min_by_key(|&(goal, relation)| self.goals[goal].tries[relation])?;
        let (attempt, aim) = self.goals[goal].aim_at(relation, seed);
        self.under_way
            .extend(aim.map(|aim| (seed, (attempt.clone(), aim))));
        Some(attempt)
    }

    /// A field may count three times in an operand, or count against it. How far the operand did move tells the step
    /// that was needed, as in the secant method, and the same seed takes that step in the same field.
    pub fn correct(&mut self, seed: u64, trace: &Trace) {
        let Some((attempt, aim)) = self.under_way.remove(&seed) else {
            return;
        };
        let at_the_site = trace.comparisons.iter().filter(|it| it.site == aim.site);
        let operands = at_the_site.filter_map(|it| match (&it.left, &it.right) {
            (&Operand::Number(left), &Operand::Number(right)) => {
                Some(if aim.moves_left { left } else { right })
            }
            _ => None,
        });
        let moved = operands
            .filter(|&it| it != aim.from)
            .min_by_key(|it| it.abs_diff(aim.from));
        if let Some(moved) = moved.filter(|&it| it != aim.to) {
            let [from, wanted, moved, step] =
                [aim.from, aim.to, moved, aim.step].map(|it| it as f64);
            let to = aim
                .from
                .saturating_add((step * (wanted - from) / (moved - from)).round() as i64);
            let change = Change::Aimed(Nudge::Number { from: aim.from, to });
            self.corrections.push(Attempt { change, ..attempt });
        }
    }
}

impl Goal {
    fn new(example: Example) -> Self {
        Self {
            hits: [0; 3],
            tries: [0; 3],
            tries_at_last_gain: 0,
            nearest: example.clone(),
            latest: example,
            has_left_varied: false,
            has_right_varied: false,
        }
    }

    fn note(&mut self, example: Example) {
        let (old, new) = (&self.latest.comparison, &example.comparison);
        self.has_left_varied |= old.left != new.left;
        self.has_right_varied |= old.right != new.right;
        self.hits[(new.relation() as isize + 1) as usize] += 1;
        let (distance, least) = (example.distance(), self.nearest.distance());
        if distance < least - least / 8 {
            self.tries_at_last_gain = self.tries[TIE];
        }
        if distance <= least {
            self.nearest = example.clone();
        }
        if new.relation() != Ordering::Equal || old.relation() == Ordering::Equal {
            self.latest = example;
        }
    }

    fn is_open(&self, relation: usize, tries_for_a_tie: usize) -> bool {
        let most_tries = match (RELATIONS[relation], &self.latest.comparison.left) {
            (Ordering::Equal, _) => self.tries_at_last_gain + tries_for_a_tie,
            (_, Operand::Number(_)) => TRIES_FOR_AN_ORDER,
            (_, Operand::Text(_)) => 0,
        };
        self.hits[relation] < ENOUGH_HITS && self.tries[relation] < most_tries
    }

    fn aim_at(&mut self, relation: usize, seed: u64) -> (Attempt, Option<Aim>) {
        let turn = self.tries[relation];
        self.tries[relation] += 1;
        let Example { input, comparison } = if turn.is_multiple_of(4) {
            &self.latest
        } else {
            &self.nearest
        };
        // A side that never changes does not come from the input.
        let moves_left = match (self.has_left_varied, self.has_right_varied) {
            (left, right) if left != right => left,
            _ => (turn + turn / 12).is_multiple_of(2),
        };
        let (from, to, beyond) = match moves_left {
            true => (&comparison.left, &comparison.right, RELATIONS[relation]),
            false => (
                &comparison.right,
                &comparison.left,
                RELATIONS[relation].reverse(),
            ),
        };
        let mut aim = None;
        let change = match (from, to) {
            // What is no plain function of one field may still come nearer by chance.
            _ if turn % 6 == 4 => Change::Random(Arc::clone(&self.latest.input)),
            (&Operand::Number(from), &Operand::Number(to)) => {
                let to = to.saturating_add(beyond as i64);
                // A whole step may run into a bound, and a small one shows the slope.
                let step = if turn % 3 == 2 {
                    to.cmp(&from) as i64
                } else {
                    to.saturating_sub(from)
                };
                aim = (relation == TIE).then_some(Aim {
                    site: comparison.site,
                    moves_left,
                    from,
                    to,
                    step,
                });
                Change::Aimed(Nudge::Number {
                    from,
                    to: from.saturating_add(step),
                })
            }
            _ => Change::Aimed(Nudge::Text {
                from: from.to_string(),
                to: to.to_string(),
            }),
        };
        (
            Attempt {
                input: Arc::clone(input),
                change,
                seed,
            },
            aim,
        )
    }
}

#[cfg(test)]
mod tests {
    use harness_spec::Spec;

    use super::*;

    const TRIES_FOR_A_TIE: usize = 40;

    fn compared(left: i64, right: i64) -> Trace {
        let comparison = Comparison {
            site: 1,
            left: Operand::Number(left),
            right: Operand::Number(right),
        };
        Trace {
            comparisons: vec![comparison],
            ..Trace::default()
        }
    }

    /// The input is one number, and the solution compares `operand` of it with 1000. Gives the inputs that were tried.
    fn steered(operand: fn(i64) -> i64) -> Vec<i64> {
        let (mut goals, mut tried) = (Goals::new(Vec::new(), TRIES_FOR_A_TIE), Vec::new());
        for value in [5_i64, 6, 7] {
            goals.note(&value.to_le_bytes(), &compared(operand(value), 1000));
        }
        for seed in 0..1000 {
            let Some(attempt) = goals.next(seed) else {
                break;
            };
            if let Change::Aimed(Nudge::Number { from, to }) = attempt.change {
                let value = i64::from_le_bytes((*attempt.input).try_into().unwrap()) + to - from;
                goals.note(&value.to_le_bytes(), &compared(operand(value), 1000));
                goals.correct(attempt.seed, &compared(operand(value), 1000));
                tried.push(value);
            }
        }
        tried
    }

    #[test]
    fn an_operand_that_moves_with_the_input_is_brought_to_the_other_side_at_once() {
        assert_eq!(steered(|value| value + 10)[0], 990);
        assert_eq!(steered(|value| 3 * value + 1)[1], 333);
        assert_eq!(steered(|value| -value)[1], -1000);
    }

    /// The trace of `if n == 23 && a[17] - a[3] == 40404`.
    fn two_conditions(input: &[u8]) -> Trace {
        let words = str::from_utf8(input).unwrap().split_whitespace();
        let numbers = Vec::from_iter(words.map(|it| it.parse::<i64>().unwrap()));
        let mut trace = compared(numbers[0], 23);
        if let [23, a @ ..] = &numbers[..] {
            let mut second = compared(a[17] - a[3], 40404).comparisons.remove(0);
            second.site = 2;
            trace.comparisons.push(second);
        }
        trace
    }

    fn meets_both(spec: &Spec, starts: &[Vec<u8>], first_seed: u64) -> bool {
        let constants = [23, 17, 3, 40404].map(Operand::Number);
        let mut goals = Goals::new(constants.into(), 10 * TRIES_FOR_A_TIE);
        for input in starts {
            goals.note(input, &two_conditions(input));
        }
        let mut seeds = first_seed..;
        while let Some(Attempt {
            input,
            change,
            seed,
        }) = goals.next(seeds.next().unwrap())
        {
            let edited = match change {
                Change::Random(other) => spec.mutate(&input, &other, seed),
                Change::Aimed(nudge) => spec.nudge(&input, &nudge, seed),
            };
            let Some(edited) = edited else { continue };
            let trace = two_conditions(&edited);
            if trace.comparisons.iter().all(|it| it.left == it.right) {
                return true;
            }
            goals.note(&edited, &trace);
            goals.correct(seed, &trace);
        }
        false
    }

    #[test]
    fn two_conditions_are_met_from_any_start_even_with_every_value_at_a_bound() {
        let spec = Spec::parse("n: 1..=300\na: [1..=10^9; n]").unwrap();
        let array =
            |n: usize, value: u64| format!("{n}\n{}\n", format!("{value} ").repeat(n)).into_bytes();
        for seed in 0..300 {
            let value = [1, 1_000_000_000, 500][seed as usize % 3];
            let mut starts = vec![array(2, 5), array(17, value), array(23, value)];
            if seed % 2 == 1 {
                starts[2] = spec
                    .generate(&spec.largest(seed).scaled(0.08), 1 << 20)
                    .unwrap();
            }
            assert!(meets_both(&spec, &starts, seed * 1000), "seed {seed}");
        }
    }

    #[test]
    fn a_goal_that_cannot_be_met_is_given_up() {
        assert!(steered(|value| 2 * value + 1).len() < 4 * TRIES_FOR_A_TIE);
    }
}

//! Guesses about tokens that the validator takes apart by hand: numbers, times, dates and names.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use harness_spec::syntax::Operator::{Eq, Ge, Gt, Le, Lt, Ne};

use super::{Change, Cost, Guess, Guesser};
use crate::validator::pattern::{self, Form, Run};
use crate::validator::schema::{Field, Kind};
use crate::validator::term::{FieldId, TRUE, Term, mirrored};

/// The numbers of decimals to try, the most first.
const DECIMALS: [u32; 6] = [6, 4, 3, 2, 1, 0];
/// Ranges for the parts of a time or a date. Every month has 28 days.
const CALENDAR: [&[RangeInclusive<i128>]; 6] = [
    &[0..=23, 0..=59, 0..=59],
    &[0..=59],
    &[1..=12],
    &[1..=28],
    &[1..=12, 1..=28],
    &[2000..=2010, 1..=12, 1..=28],
];

/// Of a run that is a number of a fixed width, such as the `07` of a time.
fn fixed_width_values(run: &Run) -> Option<RangeInclusive<i128>> {
    let width = run
        .longest
        .integer()
        .filter(|width| (2..=9).contains(width))?;
    let is_number = run.shortest == run.longest && run.letters.iter().all(u8::is_ascii_digit);
    is_number.then(|| {
        run.values
            .clone()
            .unwrap_or(0..=10i128.pow(width as u32) - 1)
    })
}

impl<'a> Guesser<'a> {
    /// The constants that the checks compare with something made from this field.
    pub(super) fn constants(&self, id: FieldId) -> Vec<&'a Term> {
        let mut found = Vec::new();
        for check in self.checks {
            check.holds.visit(&mut |part| {
                let Term::Binary(operator, left, right) = part else {
                    return;
                };
                for (side, other) in [(left, &**right), (right, &**left)] {
                    let is_word = matches!((operator, other), (Eq | Ne, Term::Text(_)));
                    let is_constant = operator.compares() && other.real().is_some() || is_word;
                    if is_constant && side.fields().contains(&id) && !found.contains(&other) {
                        found.push(other);
                    }
                }
            });
        }
        found
    }

    pub fn token_forms(&mut self) {
        for id in self.suspects.clone() {
            let (field, mut remade) = (self.field(id), Vec::new());
            if let Kind::Real { .. } = field.kind {
                remade.extend(DECIMALS.map(|decimals| field.with_kind(Kind::Real { decimals })));
            }
            if let Kind::Text(forms) = &field.kind {
                for other in forms.iter().skip(1).take(3) {
                    let mut changed = field.clone();
                    changed.set_forms(vec![other.clone()]);
                    remade.push(changed);
                }
                if let Some(numbers) = pattern::numbers(&forms[0]) {
                    remade.extend(self.hand_read_numbers(id, &numbers));
                }
                let word = |constant: &Term| match constant {
                    Term::Text(text) if pattern::is_word(text) => Some(text.clone()),
                    _ => None,
                };
                let words: Vec<String> = self.constants(id).into_iter().filter_map(word).collect();
                if !words.is_empty() {
                    remade.push(field.with_kind(Kind::Words(words)));
                }
            }
            self.guesses.extend(remade.into_iter().map(|field| Guess {
                cost: Cost::Unusual,
                remade: Some(id),
                changes: vec![Change::replace(id, field)],
            }));
        }
    }

    /// The widest ranges first. A limit may be on the whole part, or on the number times a power of ten.
    fn hand_read_numbers(&self, id: FieldId, numbers: &pattern::Numbers) -> Vec<Field> {
        let constants = self.constants(id).into_iter().filter_map(Term::real);
        let constants: Vec<i128> = constants.map(|it| it as i128).collect();
        // These are the codes of `+` to `9`, though 50 is far more often a bound.
        let is_letter = |value: i128| (43..=57).contains(&value) && value != 50;
        let mut limits = constants.clone();
        limits.retain(|&it| it > 0 && !is_letter(it));
        limits.sort_unstable_by_key(|&it| Reverse(it));
        limits.truncate(3);
        // A small constant may be a number of digits.
        let lengths = constants.iter().filter(|it| (1..=18).contains(*it));
        limits.extend(lengths.map(|&digits| 10i128.pow(digits as u32)).take(2));
        let limits: Vec<f64> = limits.into_iter().map(|it| it as f64).collect();
        let is_signed =
            constants.iter().any(|&it| it < 0) || numbers.low < 0 && numbers.decimals.is_some();

        let mut fields = Vec::new();
        for decimals in numbers
            .decimals
            .map_or(DECIMALS.into(), |known| vec![known])
        {
            let (scale, step) = (10f64.powi(decimals as i32), 0.1f64.powi(decimals as i32));
            let mut highs =
                Vec::from_iter(limits.iter().flat_map(|&it| [it, it - step, it / scale]));
            highs.push(numbers.high.min(1_000_000_000) as f64);
            highs.retain(|&high| high <= (numbers.high + 1) as f64 && high >= step);
            highs.sort_unstable_by(|one, other| other.total_cmp(one));
            highs.dedup();
            for high in highs {
                let mut lows = Vec::from_iter(is_signed.then_some(-high));
                lows.extend([0.0, step, 1.0]);
                let scaled = limits.iter().rev().map(|limit| limit / scale);
                lows.extend(scaled.filter(|&low| low < high).take(2));
                let end = |value: f64| match decimals {
                    0 => Term::Integer(value as i128),
                    _ => Term::Real(value),
                };
                for low in lows {
                    fields.push(self.field(id).with_range(
                        Kind::number(decimals),
                        end(low),
                        end(high),
                    ));
                }
            }
        }
        fields
    }

    /// The ranges that the failing check compares something with, in its order.
    fn mentioned_ranges(&self) -> Vec<RangeInclusive<i128>> {
        let (mut ranges, mut low) = (Vec::new(), 0);
        for term in &self.failing {
            term.visit(&mut |part| {
                let Term::Binary(operator, left, right) = part else {
                    return;
                };
                let (operator, constant) = match left.real() {
                    Some(_) => (mirrored(*operator), left),
                    None => (*operator, right),
                };
                match (operator, constant.integer()) {
                    (Ge, Some(value)) => low = value,
                    (Gt, Some(value)) => low = value.saturating_add(1),
                    (Le, Some(value)) => ranges.push(std::mem::take(&mut low)..=value),
                    (Lt, Some(value)) => {
                        ranges.push(std::mem::take(&mut low)..=value.saturating_sub(1))
                    }
                    _ => {}
                }
            });
        }
        ranges.dedup();
        ranges
    }

    /// Ranges for the numbers in a time or a date.
    pub(super) fn numbers_in_places(&mut self, id: FieldId, form: &Form) {
        let places = 0..form.len();
        let places: Vec<_> = places
            .filter_map(|at| Some((at, fixed_width_values(&form[at])?)))
            .collect();
        if places.is_empty() || form.len() == 1 {
            return;
        }
        // The same function may read several such fields.
        let mut alike = self.suspects.clone();
        alike.retain(
            |&other| matches!(&self.field(other).kind, Kind::Text(forms) if forms[0] == *form),
        );
        let mentioned = self.mentioned_ranges();
        let usual = CALENDAR.map(|ranges| (Cost::Values, ranges));
        for (cost, ranges) in [(Cost::Unusual, &mentioned[..])].into_iter().chain(usual) {
            for start in 0..places.len() {
                let mut changed = form.clone();
                for ((at, old), new) in places[start..].iter().zip(ranges) {
                    changed[*at].values =
                        Some(*new.start().max(old.start())..=*new.end().min(old.end()));
                }
                let changes = alike.iter().map(|&id| self.with_form(id, changed.clone()));
                self.add(cost, changes.collect());
            }
        }
        // Two that must be in order lie in the two halves of their first number.
        let first = places[0].0;
        let Some(range) = form[first].values.clone() else {
            return;
        };
        let middle = range.start().midpoint(*range.end());
        let (mut early, mut late) = (form.clone(), form.clone());
        early[first].values = Some(*range.start()..=middle);
        late[first].values = Some(middle + 1..=*range.end());
        for earlier in alike.into_iter().filter(|&earlier| earlier < id) {
            let halves = vec![
                self.with_form(earlier, early.clone()),
                self.with_form(id, late.clone()),
            ];
            self.add(Cost::Values, halves);
        }
    }

    /// For a name that must be one of an earlier list: the list is 1, 2, 3 and so on.
    pub(super) fn numbered_names(&mut self, id: FieldId) {
        let has_digits = |id: FieldId| {
            let letters = self.field(id).alphabet().unwrap_or_default();
            (b'0'..=b'9').all(|digit| letters.contains(&digit))
        };
        let as_list = |other: FieldId| {
            let over = *self.field(other).loops.last()?;
            (has_digits(other) && !self.field(id).loops.contains(&over)).then_some((other, over))
        };
        let Some((list, over)) = (0..id).find_map(as_list).filter(|_| has_digits(id)) else {
            return;
        };
        let numbered = |id, low, high| {
            Change::replace(id, self.field(id).with_range(Kind::Integer, low, high))
        };
        let (row, count) = (
            self.schema.row(over).plus(1),
            &self.schema.loops[over].count,
        );
        let mut changes = vec![numbered(list, row.clone(), row)];
        let later = self
            .suspects
            .iter()
            .filter(|&&it| it > list && has_digits(it));
        changes.extend(later.map(|&other| numbered(other, TRUE, count.clone())));
        self.add(Cost::Values, changes);
    }
}

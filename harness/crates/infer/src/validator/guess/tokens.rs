//! Guesses about tokens that the validator takes apart by hand: numbers, times, dates and names.

use harness_spec::syntax::Operator;

use super::texts::with_forms;
use super::{Change, Cost, Guess, Guesser};
use crate::validator::pattern::{self, Form, Run};
use crate::validator::schema::{Field, Kind};
use crate::validator::term::{FieldId, TRUE, Term, mirrored};

impl Guesser<'_> {
    /// The constants that the checks compare with something made from this field alone.
    pub(super) fn constants(&self, id: FieldId) -> Vec<&Term> {
        let mut found = Vec::new();
        for check in self.checks {
            check.holds.visit(&mut |part| {
                let Term::Binary(operator, left, right) = part else {
                    return;
                };
                for (side, other) in [(left, right), (right, left)] {
                    let is_word = matches!(**other, Term::Text(_))
                        && matches!(operator, Operator::Eq | Operator::Ne);
                    let is_constant = other.real().is_some() || is_word;
                    if operator.compares()
                        && is_constant
                        && side.fields().contains(&id)
                        && !found.contains(&&**other)
                    {
                        found.push(&**other);
                    }
                }
            });
        }
        found
    }

    pub fn token_forms(&mut self) {
        for id in self.suspects.clone() {
            let field = &self.schema.fields[id];
            let mut remade = Vec::new();
            match &field.kind {
                Kind::Real { .. } => remade.extend([6, 4, 3, 2, 1, 0].map(|decimals| Field {
                    kind: Kind::Real { decimals },
                    ..field.clone()
                })),
                Kind::Text(forms) => {
                    for other in forms.iter().skip(1).take(3) {
                        let mut changed = field.clone();
                        changed.set_forms(vec![other.clone()]);
                        remade.push(changed);
                    }
                    if let Some(numbers) = pattern::numbers(&forms[0]) {
                        remade.extend(self.hand_read_numbers(id, &numbers));
                    }
                    let text = |constant: &Term| {
                        if let Term::Text(text) = constant {
                            Some(text.clone())
                        } else {
                            None
                        }
                    };
                    let mut words: Vec<String> =
                        self.constants(id).into_iter().filter_map(text).collect();
                    words.retain(|word| !word.is_empty() && !word.contains(' '));
                    if !words.is_empty() {
                        remade.push(Field {
                            kind: Kind::Words(words),
                            ..field.clone()
                        });
                    }
                }
                _ => {}
            }
            for field in remade {
                self.guesses.push(Guess {
                    cost: Cost::Unusual,
                    remade: Some(id),
                    changes: vec![Change::replace(id, field)],
                });
            }
        }
    }

    /// The widest ranges first. A limit may be on the whole part, or on the number times a power of ten.
    fn hand_read_numbers(&self, id: FieldId, numbers: &pattern::Numbers) -> Vec<Field> {
        let constants: Vec<i128> = self
            .constants(id)
            .into_iter()
            .filter_map(Term::real)
            .map(|it| it as i128)
            .collect();
        let is_digit = |value: &i128| (43..=57).contains(value) && *value != 50;
        let mut highs: Vec<i128> = constants
            .iter()
            .copied()
            .filter(|it| !is_digit(it) && *it > 0)
            .collect();
        highs.sort_unstable_by(|one, other| other.cmp(one));
        highs.truncate(3);
        // A small constant may be a number of digits.
        highs.extend(
            constants
                .iter()
                .filter(|it| (1..=18).contains(*it))
                .map(|&digits| 10i128.pow(digits as u32))
                .take(2),
        );
        let least = constants.iter().copied().min().unwrap_or(0);
        let mut fields = Vec::new();
        let all_decimals = numbers
            .decimals
            .map_or(vec![6, 4, 3, 2, 1, 0], |known| vec![known]);
        for decimals in all_decimals {
            let (scale, step) = (10f64.powi(decimals as i32), 0.1f64.powi(decimals as i32));
            let mut ends: Vec<f64> = highs
                .iter()
                .flat_map(|&high| [high as f64, high as f64 - step, high as f64 / scale])
                .collect();
            ends.push(numbers.high.min(1_000_000_000) as f64);
            ends.retain(|&end| end <= (numbers.high + 1) as f64 && end >= step);
            ends.sort_unstable_by(|one, other| other.total_cmp(one));
            ends.dedup();
            for high in ends {
                let mut lows = vec![0.0, step, 1.0];
                if least < 0 || numbers.low < 0 && numbers.decimals.is_some() {
                    lows.insert(0, -high);
                }
                lows.extend(
                    highs
                        .iter()
                        .rev()
                        .map(|&low| low as f64 / scale)
                        .filter(|&low| low < high)
                        .take(2),
                );
                for low in lows {
                    let mut field = self.schema.fields[id].clone();
                    match decimals {
                        0 => field.set_range(
                            Kind::Integer,
                            Term::Integer(low as i128),
                            Term::Integer(high as i128),
                        ),
                        _ => field.set_range(
                            Kind::Real { decimals },
                            Term::Real(low),
                            Term::Real(high),
                        ),
                    }
                    fields.push(field);
                }
            }
        }
        fields
    }

    /// Ranges for the numbers in a time or a date.
    pub(super) fn numbers_in_places(&mut self, id: FieldId, form: &Form) {
        let width = |run: &Run| {
            run.longest
                .integer()
                .filter(|width| (2..=9).contains(width) && run.shortest == run.longest)
        };
        let is_number = |at: &usize| {
            form[*at].letters.iter().all(u8::is_ascii_digit) && width(&form[*at]).is_some()
        };
        let places: Vec<usize> = (0..form.len()).filter(is_number).collect();
        if places.is_empty() || form.len() == 1 {
            return;
        }
        // The ranges that the failing check mentions, in its order.
        let (mut mentioned, mut low) = (Vec::new(), 0);
        for term in &self.failing {
            term.visit(&mut |part| {
                let Term::Binary(operator, left, right) = part else {
                    return;
                };
                let (operator, constant) = if left.real().is_some() {
                    (mirrored(*operator), left)
                } else {
                    (*operator, right)
                };
                match (operator, constant.integer()) {
                    (Operator::Ge, Some(value)) => low = value,
                    (Operator::Gt, Some(value)) => low = value + 1,
                    (Operator::Le, Some(value)) => mentioned.push(std::mem::take(&mut low)..=value),
                    (Operator::Lt, Some(value)) => {
                        mentioned.push(std::mem::take(&mut low)..=value - 1)
                    }
                    _ => {}
                }
            });
        }
        mentioned.dedup();
        let usual = [
            vec![0..=23, 0..=59, 0..=59],
            vec![0..=59],
            vec![1..=12],
            vec![1..=28],
            vec![1..=12, 1..=28],
            vec![2000..=2010, 1..=12, 1..=28],
        ];
        for (number, ranges) in [mentioned].into_iter().chain(usual).enumerate() {
            for start in 0..places.len() {
                let mut changed = form.clone();
                for (&at, range) in places[start..].iter().zip(&ranges) {
                    let most = 10i128.pow(width(&form[at]).unwrap_or(0) as u32) - 1;
                    let old = form[at].values.clone().unwrap_or(0..=most);
                    changed[at].values =
                        Some(*range.start().max(old.start())..=*range.end().min(old.end()));
                }
                // The same function may read several such fields.
                let is_same = |other: &FieldId| matches!(&self.schema.fields[*other].kind, Kind::Text(forms) if forms[0] == *form);
                let same = self.suspects.iter().copied().filter(is_same);
                let changes = same
                    .map(|id| {
                        Change::replace(
                            id,
                            with_forms(&self.schema.fields[id], vec![changed.clone()]),
                        )
                    })
                    .collect();
                self.add(
                    if number == 0 {
                        Cost::Unusual
                    } else {
                        Cost::Values
                    },
                    changes,
                );
            }
        }
        // Two that must be in order lie in the two halves of their first number.
        for earlier in self
            .suspects
            .clone()
            .into_iter()
            .filter(|&earlier| earlier < id)
        {
            let Some(range) = form[places[0]].values.clone() else {
                return;
            };
            let middle = range.start().midpoint(*range.end());
            let half = |id: FieldId, range| {
                let mut changed = form.clone();
                changed[places[0]].values = Some(range);
                Change::replace(id, with_forms(&self.schema.fields[id], vec![changed]))
            };
            if self.schema.fields[earlier].kind == self.schema.fields[id].kind {
                let changes = vec![
                    half(earlier, *range.start()..=middle),
                    half(id, middle + 1..=*range.end()),
                ];
                self.add(Cost::Values, changes);
            }
        }
    }

    /// For a name that must be one of an earlier list: the list is 1, 2, 3 and so on.
    pub(super) fn numbered_names(&mut self, id: FieldId) {
        let fields = &self.schema.fields;
        let has_digits = |id: FieldId| {
            fields[id]
                .alphabet()
                .is_some_and(|letters| (b'0'..=b'9').all(|digit| letters.contains(&digit)))
        };
        let is_list = |other: &FieldId| {
            has_digits(*other)
                && fields[*other]
                    .loops
                    .last()
                    .is_some_and(|over| !fields[id].loops.contains(over))
        };
        let Some(list) = (0..id).find(is_list).filter(|_| has_digits(id)) else {
            return;
        };
        let Some(&over) = fields[list].loops.last() else {
            return;
        };
        let numbered = |id: FieldId, low, high| {
            let mut field = fields[id].clone();
            field.set_range(Kind::Integer, low, high);
            Change::replace(id, field)
        };
        let row = self.schema.row(over).plus(1);
        let mut changes = vec![numbered(list, row.clone(), row)];
        for &other in self
            .suspects
            .iter()
            .filter(|&&other| other > list && has_digits(other))
        {
            changes.push(numbered(other, TRUE, self.schema.loops[over].count.clone()));
        }
        self.add(Cost::Values, changes);
    }
}

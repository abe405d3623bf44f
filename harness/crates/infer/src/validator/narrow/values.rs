//! A condition on one field that has few values or letters: each is tried.

use harness_spec::syntax::Operator;

use super::{Impossible, Narrowing};
use crate::validator::schema::{Kind, Schema};
use crate::validator::term::{FALSE, FieldId, Read, TRUE, Term};

const MOST_VALUES_TO_TRY: i128 = 300;
const MOST_EXCEPTIONS: usize = 4;

impl Schema {
    pub(super) fn narrow_values(&mut self, condition: &Term) -> Result<Narrowing, Impossible> {
        let mut reads: Vec<&Read> = Vec::new();
        let mut texts = Vec::new();
        condition.visit(&mut |part| match part {
            Term::Read(read) if !reads.contains(&read) => reads.push(read),
            Term::Text(text) if !texts.contains(text) => texts.push(text.clone()),
            _ => {}
        });
        let (fields, sums) = (
            condition.fields(),
            condition.any(|part| matches!(part, Term::Sum(..))),
        );
        let Some(&id) = fields.first().filter(|_| fields.len() == 1 && !sums) else {
            return Ok(Narrowing::DoesNotApply);
        };
        let field = self.fields[id].clone();
        let is_current = reads.iter().all(|read| read.level >= field.loops.len());
        let narrowed = match (&field.kind, &reads[..]) {
            (Kind::Words(words), _) if is_current => self.narrow_words(id, words, condition),
            (Kind::Text(_), [read]) if is_current && self.is_whole_value(read) => {
                // A string that is only compared with texts is one of them, unless any other passes too.
                let is_closed = self.with_word(condition, id, "\u{1}") == FALSE
                    && !condition.any(|part| {
                        matches!(
                            part,
                            Term::Length(_)
                                | Term::Binary(
                                    Operator::Lt | Operator::Le | Operator::Gt | Operator::Ge,
                                    ..
                                )
                        )
                    });
                if is_closed {
                    self.narrow_words(id, &texts, condition)
                } else {
                    None
                }
            }
            (Kind::Text(_), [read]) if read.level + read.indexes.len() > field.loops.len() => {
                self.narrow_letters(read, condition)
            }
            (Kind::Integer | Kind::Members(_), [read])
                if is_current && self.is_whole_value(read) =>
            {
                self.narrow_numbers(id, condition)
            }
            _ => None,
        };
        narrowed.map_or(Ok(Narrowing::DoesNotApply), |result| {
            result.map(|()| Narrowing::Done)
        })
    }

    /// The condition when this row's field is this word.
    fn with_word(&self, condition: &Term, id: FieldId, word: &str) -> Term {
        condition.replace(&mut |part| match part {
            Term::Length(field) if *field == id => Some(Term::Integer(word.len() as i128)),
            Term::Read(read) if read.field == id && read.level >= self.fields[id].loops.len() => {
                let position = match &read.indexes[..] {
                    [] if self.is_whole_value(read) => return Some(Term::Text(word.into())),
                    [index] => index.integer()?,
                    _ if word.len() == 1 => 0,
                    _ => return None,
                };
                Some(Term::Integer(
                    word.as_bytes().get(position as usize).copied()?.into(),
                ))
            }
            _ => None,
        })
    }

    fn narrow_words(
        &mut self,
        id: FieldId,
        words: &[String],
        condition: &Term,
    ) -> Option<Result<(), Impossible>> {
        let kept = passing(words, |word| self.with_word(condition, id, word))?;
        if kept.is_empty() {
            return Some(Err(Impossible));
        }
        self.fields[id].kind = Kind::Words(kept);
        Some(Ok(()))
    }

    fn narrow_letters(&mut self, read: &Read, condition: &Term) -> Option<Result<(), Impossible>> {
        let (letter, field) = (Term::Read(read.clone()), &mut self.fields[read.field]);
        let passing =
            |letters: &[u8]| passing(letters, |&it| with_value(condition, &letter, it.into()));
        let is_every_letter =
            read.indexes.is_empty() || field.high == TRUE && read.level >= field.loops.len();
        if let Kind::Text(forms) = &mut field.kind
            && is_every_letter
        {
            let kept: Vec<Vec<u8>> = forms[0]
                .iter()
                .map(|run| passing(&run.letters))
                .collect::<Option<_>>()?;
            if kept.iter().any(Vec::is_empty) {
                return Some(Err(Impossible));
            }
            forms[0]
                .iter_mut()
                .zip(kept)
                .for_each(|(run, letters)| run.letters = letters);
            return Some(Ok(()));
        }
        // The generator builds in `==` and `!=` for a letter at a known place.
        let alphabet = field.alphabet()?;
        let kept = passing(alphabet)?;
        let refused: Vec<u8> = alphabet
            .iter()
            .copied()
            .filter(|it| !kept.contains(it))
            .collect();
        let compare = |operator, other: u8| letter.clone().with(operator, Term::letter(&other));
        match kept[..] {
            [] => return Some(Err(Impossible)),
            _ if refused.is_empty() => {}
            [only] => self.requirements.push(compare(Operator::Eq, only)),
            _ if refused.len() > MOST_EXCEPTIONS => return None,
            _ => self.requirements.extend(
                refused
                    .into_iter()
                    .map(|other| compare(Operator::Ne, other)),
            ),
        }
        Some(Ok(()))
    }

    fn narrow_numbers(&mut self, id: FieldId, condition: &Term) -> Option<Result<(), Impossible>> {
        let (value, field) = (self.value(id), &mut self.fields[id]);
        let (low, high) = (field.low.integer()?, field.high.integer()?);
        let mut listed = Vec::new();
        for option in condition.split(Operator::Or) {
            match option {
                Term::Binary(Operator::Eq, left, right) if **left == value => {
                    listed.push(right.integer())
                }
                _ => listed.push(None),
            }
        }
        let mut all: Vec<i128> = match (
            &field.kind,
            listed.into_iter().collect::<Option<Vec<i128>>>(),
        ) {
            (Kind::Members(members), _) => members.clone(),
            (_, Some(listed)) => listed,
            _ if high.saturating_sub(low) < MOST_VALUES_TO_TRY => (low..=high).collect(),
            _ => return None,
        };
        let except: Vec<i128> = field
            .except
            .iter()
            .map(Term::integer)
            .collect::<Option<_>>()?;
        all.retain(|number| (low..=high).contains(number) && !except.contains(number));
        all.sort_unstable();
        let kept = passing(&all, |&number| with_value(condition, &value, number))?;
        let (Some(&low), Some(&high)) = (kept.first(), kept.last()) else {
            return Some(Err(Impossible));
        };
        let holes: Vec<Term> = (low..=high)
            .filter(|it| !kept.contains(it))
            .take(MOST_EXCEPTIONS + 1)
            .map(Term::Integer)
            .collect();
        if holes.len() <= MOST_EXCEPTIONS && holes.len() + 1 < kept.len() || holes.is_empty() {
            field.set_range(Kind::Integer, Term::Integer(low), Term::Integer(high));
            field.except = holes;
        } else {
            field.set_range(Kind::Members(kept), Term::Integer(low), Term::Integer(high));
        }
        Some(Ok(()))
    }
}

/// The values that pass, if that can be worked out for each.
fn passing<T: Clone>(values: &[T], outcome: impl Fn(&T) -> Term) -> Option<Vec<T>> {
    let mut kept = Vec::new();
    for value in values {
        if outcome(value).integer()? != 0 {
            kept.push(value.clone());
        }
    }
    Some(kept)
}

fn with_value(condition: &Term, part: &Term, value: i128) -> Term {
    condition.replace(&mut |found| (found == part).then_some(Term::Integer(value)))
}

//! Guesses about words and strings: which letters they have, and how many of each.

use harness_spec::syntax::{Operator, Rule};

use super::rows::row_rule;
use super::{Change, Cost, Guesser};
use crate::validator::pattern::{Form, Run};
use crate::validator::schema::{Field, Kind};
use crate::validator::term::{FALSE, FieldId, TRUE, Term};

pub fn with_forms(field: &Field, forms: Vec<Form>) -> Field {
    Field {
        kind: Kind::Text(forms),
        ..field.clone()
    }
}

impl Guesser<'_> {
    pub fn letters(&mut self) {
        for id in self.suspects.clone() {
            let field = &self.schema.fields[id];
            match &field.kind {
                Kind::Words(words) => {
                    let words: Vec<Term> = words.iter().take(8).cloned().map(Term::Text).collect();
                    self.counts(id, words.clone());
                    for operator in [Operator::Ne, Operator::Eq] {
                        for word in &words {
                            self.require(Cost::Values, self.compared(id, operator, word.clone()));
                        }
                    }
                }
                Kind::Text(forms) => {
                    self.numbers_in_places(id, &forms[0]);
                    self.fewer_letters(id, &forms[0]);
                    self.numbered_names(id);
                }
                _ => {}
            }
        }
    }

    /// All but one of the letters come only a few times.
    fn rare_letters(&mut self, id: FieldId, letters: &[u8]) {
        let path = self.schema.fields[id].path();
        let limits = self
            .constants(id)
            .into_iter()
            .filter_map(Term::integer)
            .filter(|&it| it > 1 && !letters.contains(&(it as u8)));
        let each = (limits.min().unwrap_or(2) - 1) / (letters.len() as i128 - 1).max(1);
        let Some(&over) = path.iter().rev().nth(1).or(path.last()) else {
            return;
        };
        for common in letters.iter().take(4) {
            let is_rare = |&letter: &u8| {
                let count = Term::Sum(
                    Term::read(id, path.len())
                        .with(Operator::Eq, Term::Integer(letter.into()))
                        .into(),
                    over,
                );
                Change::Require(count.with(Operator::Le, Term::Integer(each.max(1))))
            };
            self.add(
                Cost::Values,
                letters
                    .iter()
                    .filter(|letter| *letter != common)
                    .map(is_rare)
                    .collect(),
            );
        }
    }

    fn fewer_letters(&mut self, id: FieldId, form: &Form) {
        let field = &self.schema.fields[id];
        let mut alphabet: Vec<u8> = form
            .iter()
            .filter(|run| run.letters.len() > 1)
            .flat_map(|run| run.letters.clone())
            .collect();
        alphabet.sort_unstable();
        alphabet.dedup();
        let is_mentioned = |letter: &u8| {
            self.constants(id)
                .contains(&&Term::Integer((*letter).into()))
        };
        let special: Vec<u8> = alphabet
            .iter()
            .copied()
            .filter(|letter| alphabet.len() <= 8 || is_mentioned(letter))
            .take(8)
            .collect();
        if let (Some(over), Some(letters)) = (field.letters, field.alphabet()) {
            if letters.iter().any(|letter| b"([{<".contains(letter)) && letters.len() <= 8 {
                self.add(Cost::Unusual, vec![row_rule(Rule::Balanced, &[id], over)]);
            }
            self.add(Cost::Usual, vec![row_rule(Rule::Distinct, &[id], over)]);
            self.add(Cost::Unusual, vec![row_rule(Rule::Sorted, &[id], over)]);
            self.counts(
                id,
                special
                    .iter()
                    .map(|&letter| Term::Integer(letter.into()))
                    .collect(),
            );
            self.rare_letters(id, &special);
        }

        let mut subsets: Vec<Vec<u8>> = Vec::new();
        let classes: [fn(&u8) -> bool; 7] = [
            |letter| *letter != b' ',
            u8::is_ascii_alphanumeric,
            u8::is_ascii_alphabetic,
            u8::is_ascii_lowercase,
            u8::is_ascii_uppercase,
            u8::is_ascii_digit,
            |letter| (b'1'..=b'9').contains(letter),
        ];
        for class in classes {
            // Only the first letter is of that class.
            if let [run] = &form[..]
                && run.letters.iter().any(class)
                && !run.letters.iter().all(class)
            {
                let first = Run {
                    letters: run.letters.iter().copied().filter(class).collect(),
                    shortest: TRUE,
                    longest: TRUE,
                    values: None,
                };
                let rest = Run {
                    shortest: FALSE,
                    ..run.clone()
                };
                self.add(
                    Cost::Unusual,
                    vec![Change::replace(
                        id,
                        with_forms(field, vec![vec![first, rest]]),
                    )],
                );
            }
            subsets.push(alphabet.iter().copied().filter(class).collect());
        }
        for letter in &special {
            subsets.push(
                alphabet
                    .iter()
                    .copied()
                    .filter(|other| other != letter)
                    .collect(),
            );
        }
        for letter in special.iter().chain(alphabet.iter().take(2)) {
            subsets.push(vec![*letter]);
        }
        // Letters that something is already asked of have to stay.
        let is_required = |letter: &u8| {
            let mentions = |it: &Term| {
                it.fields().contains(&id) && it.any(|part| matches!(part, Term::Binary(Operator::Eq, _, value) if **value == Term::Integer((*letter).into())))
            };
            self.schema.requirements.iter().any(mentions)
        };
        let required: Vec<u8> = alphabet.iter().copied().filter(is_required).collect();
        for subset in subsets {
            let mut narrowed = form.clone();
            for run in narrowed
                .iter_mut()
                .filter(|run| run.letters.iter().any(|letter| subset.contains(letter)))
            {
                run.letters
                    .retain(|letter| subset.contains(letter) || required.contains(letter));
            }
            self.add(
                Cost::Values,
                vec![Change::replace(id, with_forms(field, vec![narrowed]))],
            );
        }
    }
}

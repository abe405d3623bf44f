//! Guesses about words and strings: which letters they have, and how many of each.

use harness_spec::syntax::Operator::{Eq, Le, Ne};
use harness_spec::syntax::Rule;

use super::{Change, Cost, Guesser};
use crate::validator::pattern::{Form, Run};
use crate::validator::schema::Kind;
use crate::validator::term::{FALSE, FieldId, TRUE, Term};

/// Up to this many words or letters may each have a meaning of their own.
const MOST_SPECIAL: usize = 8;
const CLASSES: [fn(&u8) -> bool; 7] = [
    |letter| *letter != b' ',
    u8::is_ascii_alphanumeric,
    u8::is_ascii_alphabetic,
    u8::is_ascii_lowercase,
    u8::is_ascii_uppercase,
    u8::is_ascii_digit,
    |letter| (b'1'..=b'9').contains(letter),
];

fn among(letters: &[u8], is_kept: impl Fn(&u8) -> bool) -> Vec<u8> {
    letters.iter().copied().filter(is_kept).collect()
}

impl Guesser<'_> {
    pub fn letters(&mut self) {
        for id in self.suspects.clone() {
            match &self.field(id).kind {
                Kind::Words(words) => {
                    let words = words.iter().take(MOST_SPECIAL).cloned().map(Term::Text);
                    self.counts(id, words.clone().collect());
                    for operator in [Ne, Eq] {
                        for word in words.clone() {
                            self.require(Cost::Values, self.compared(id, operator, word));
                        }
                    }
                }
                Kind::Text(forms) => {
                    self.numbers_in_places(id, &forms[0]);
                    self.string(id, &forms[0]);
                    self.numbered_names(id);
                }
                _ => {}
            }
        }
    }

    fn string(&mut self, id: FieldId, form: &Form) {
        let varied = form.iter().filter(|run| run.letters.len() > 1);
        let mut alphabet: Vec<u8> = varied.flat_map(|run| run.letters.clone()).collect();
        alphabet.sort_unstable();
        alphabet.dedup();
        let (mentioned, is_small) = (self.constants(id), alphabet.len() <= MOST_SPECIAL);
        let mut special = among(&alphabet, |it| {
            is_small || mentioned.contains(&&Term::letter(it))
        });
        special.truncate(MOST_SPECIAL);

        if let (Some(over), Some(letters)) = (self.field(id).letters, self.field(id).alphabet()) {
            if letters.iter().any(|letter| b"([{<".contains(letter)) && is_small {
                self.rules(Cost::Unusual, &[Rule::Balanced], &[id], over);
            }
            self.rules(Cost::Usual, &[Rule::Distinct], &[id], over);
            self.rules(Cost::Unusual, &[Rule::Sorted], &[id], over);
            self.counts(id, special.iter().map(Term::letter).collect());
            self.rare_letters(id, &special);
        }
        if let [run] = &form[..] {
            self.first_letter(id, run);
        }
        let mut subsets = Vec::from(CLASSES.map(|class| among(&alphabet, class)));
        subsets.extend(
            special
                .iter()
                .map(|one| among(&alphabet, |other| other != one)),
        );
        subsets.extend(
            special
                .iter()
                .chain(alphabet.iter().take(2))
                .map(|&one| vec![one]),
        );
        for subset in subsets {
            self.fewer_letters(id, form.clone(), &subset);
        }
    }

    /// All but one of the letters come only a few times.
    fn rare_letters(&mut self, id: FieldId, letters: &[u8]) {
        let path = self.field(id).path();
        let numbers = self.constants(id).into_iter().filter_map(Term::integer);
        let limits = numbers.filter(|&it| it > 1 && !letters.contains(&(it as u8)));
        let each = (limits.min().unwrap_or(2) - 1) / (letters.len() as i128 - 1).max(1);
        let Some(&over) = path.iter().rev().nth(1).or(path.last()) else {
            return;
        };
        let is_rare = |letter: &u8| {
            let count = Term::read(id, path.len()).count(Term::letter(letter), over);
            Change::Require(count.with(Le, each.max(1)))
        };
        for common in letters.iter().take(4) {
            let others = letters.iter().filter(|letter| *letter != common);
            self.add(Cost::Values, others.map(is_rare).collect());
        }
    }

    /// Only the first letter is of some class, as in a name or a number.
    fn first_letter(&mut self, id: FieldId, run: &Run) {
        for letters in CLASSES.map(|class| among(&run.letters, class)) {
            if (1..run.letters.len()).contains(&letters.len()) {
                let (mut first, mut rest) = (run.clone(), run.clone());
                (first.letters, first.shortest, first.longest) = (letters, TRUE, TRUE);
                rest.shortest = FALSE;
                self.add(Cost::Unusual, vec![self.with_form(id, vec![first, rest])]);
            }
        }
    }

    fn fewer_letters(&mut self, id: FieldId, mut form: Form, subset: &[u8]) {
        // Letters that something is already asked of have to stay.
        let is_required = |letter: &u8| {
            let asks = |part: &Term| matches!(part, Term::Binary(Eq, _, value) if **value == Term::letter(letter));
            let mut requirements = self.schema.requirements.iter();
            requirements.any(|it| it.fields().contains(&id) && it.any(asks))
        };
        for run in &mut form {
            if run.letters.iter().any(|letter| subset.contains(letter)) {
                run.letters
                    .retain(|letter| subset.contains(letter) || is_required(letter));
            }
        }
        self.add(Cost::Values, vec![self.with_form(id, form)]);
    }
}

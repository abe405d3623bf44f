//! The letters and the lengths of strings.

use std::collections::BTreeSet;

use harness_spec::syntax::{Expr, ExprKind, Item, Number};

use super::Fitter;
use super::targets::Link;
use crate::draft::Note;
use crate::draft::shape::FieldId;
use crate::draft::sketch::{Form, Source};
use crate::draft::statement::{Claim, Content, Fact, Section, Side};

const MOST_RUNS: usize = 11;
const MOST_WORDS: usize = 16;
/// With this many letters of a class in the examples, the rest are taken to be allowed too.
const LETTERS_FOR_A_CLASS: usize = 6;

impl Fitter<'_> {
    pub(super) fn texts(&mut self) {
        let texts: Vec<FieldId> = self
            .all()
            .filter(|&field| self.field(field).is_text())
            .collect();
        for &field in &texts {
            self.length(field);
            let claims = self.claims_on_letters(field, &texts);
            if !self.words(field, &claims) && !self.pattern(field) {
                self.letters(field, &claims);
                self.fixed_length(field);
            }
        }
    }

    /// A function's texts have the lengths that its statement gives, and are passed whole, so they have no patterns.
    pub(super) fn argument_texts(&mut self) {
        let texts = Vec::from_iter(self.all().filter(|&field| self.field(field).is_text()));
        for &field in &texts {
            let claims = self.claims_on_letters(field, &texts);
            // The examples are part of such a statement, so only its other sections can list the words.
            let is_listed = |word: &&str| {
                [&self.statement.input, &self.statement.story]
                    .iter()
                    .any(|text| text.has(&format!(" {word} ")))
            };
            let may_be_words = self.field(field).lacks(Side::Upper)
                && self.columns[field].distinct().iter().all(is_listed);
            if !(may_be_words && self.words(field, &claims)) {
                self.letters(field, &claims);
                self.fixed_length(field);
            }
        }
    }

    /// A length that an earlier value gives.
    fn length(&mut self, field: FieldId) {
        let visible = self.visible(field);
        let line = self.mentions[field].map(|mention| &self.statement.format.lines[mention.line]);
        let stated = line
            .iter()
            .flat_map(|line| &line.counts)
            .filter_map(|count| self.translate(count, &visible));
        let is_open = self.field(field).lacks(Side::Upper);
        let mut lengths: Vec<Expr> = stated
            .filter(|length| is_open || crate::draft::expr::has_names(length))
            .collect();
        let mut equal: Vec<FieldId> = visible
            .into_iter()
            .filter(|&earlier| self.columns[field].has_length_of(earlier))
            .collect();
        equal.retain(|&earlier| {
            let is_spare_size = !self.field(earlier).place.is_count
                && self.mentions[earlier].is_some_and(|mention| mention.content == Content::Size);
            is_spare_size || is_open && self.columns[field].lengths().any(|length| length > 1)
        });
        equal.sort_by_key(|&earlier| self.field(earlier).place.is_count);
        lengths.extend(equal.iter().map(|&earlier| self.value_of(earlier)));
        for length in lengths {
            let is_kept = self.attempt(|sketch| {
                let stated = sketch.fields[field].clone();
                for counter in &mut sketch.fields {
                    if length == Expr::name(&counter.name) {
                        counter.place.is_count = true;
                        if counter.lacks(Side::Upper) && !stated.lacks(Side::Upper) {
                            counter.upper.known = stated.upper.known.clone();
                            counter.sources.extend(stated.sources.clone());
                        }
                    }
                }
                let field = &mut sketch.fields[field];
                (field.lower.known, field.upper.known) = (Some(length.clone()), Some(length));
                field.sources.clear();
            });
            if is_kept {
                return;
            }
        }
    }

    /// Several texts of one length, with no word on it, are taken to have that length always.
    fn fixed_length(&mut self, field: FieldId) {
        let this = self.field(field);
        let is_shown = self.columns[field].texts.len() >= 3 || this.upper.seen == Expr::integer(1);
        if this.lacks(Side::Upper) && this.lower.seen == this.upper.seen && is_shown {
            let note = Note::LikeExamples(this.name.clone());
            self.attempt(|sketch| {
                let field = &mut sketch.fields[field];
                (field.lower.known, field.upper.known) = (
                    Some(field.upper.seen.clone()),
                    Some(field.upper.seen.clone()),
                );
                field.sources.push(Source::Note(note));
            });
        }
    }

    fn claims_on_letters(&self, field: FieldId, texts: &[FieldId]) -> Vec<Claim> {
        let all = self.statement.claims.iter().filter(|claim| {
            matches!(
                claim.fact,
                Fact::Letters(_) | Fact::Alphabet | Fact::OnlyLetters(_)
            )
        });
        let is_about_it = |claim: &&Claim| {
            let targets = Link::ALL
                .into_iter()
                .map(|link| self.targets(claim, link, texts))
                .find(|targets| !targets.is_empty());
            match targets {
                Some(targets) => targets.contains(&field),
                None => claim.section != Section::Story,
            }
        };
        let (story, told): (Vec<Claim>, Vec<Claim>) = all
            .clone()
            .filter(is_about_it)
            .cloned()
            .partition(|claim| claim.section == Section::Story);
        let is_class =
            |claim: &&Claim| matches!(&claim.fact, Fact::Letters(letters) if letters.len() > 1);
        // One sentence often gives the letters of all the texts.
        let for_others = all
            .filter(|claim| claim.section != Section::Story)
            .filter(is_class)
            .cloned()
            .collect();
        [told, story, for_others]
            .into_iter()
            .find(|claims| !claims.is_empty())
            .unwrap_or_default()
    }

    /// A few words that the statement spells out, such as `enter` and `leave`.
    fn words(&mut self, field: FieldId, claims: &[Claim]) -> bool {
        let column = &self.columns[field];
        let words = column.distinct();
        let is_spelled = |word: &&str| {
            word.len() > 1
                && !word.contains(' ')
                && word.contains(char::is_alphabetic)
                && self.statement.text.contains(word)
        };
        let has_class = claims
            .iter()
            .any(|claim| matches!(&claim.fact, Fact::Letters(letters) if letters.len() > 1));
        let is_listed =
            words.len() <= MOST_WORDS && words.len() >= 2 && words.iter().all(is_spelled);
        let is_quoted = |word: &&str| {
            ['"', '`', '\'', '“', '‘']
                .iter()
                .any(|quote| self.statement.text.contains(&format!("{quote}{word}")))
        };
        let is_free =
            !self.field(field).lacks(Side::Upper) || has_class && column.texts.len() == words.len();
        let is_keyword = words.iter().all(is_quoted) && column.texts.len() > words.len();
        if !is_listed || is_free && !is_keyword {
            return false;
        }
        let note = Note::LikeExamples(self.field(field).name.clone());
        self.attempt(|sketch| {
            sketch.fields[field].form =
                Form::OneOf(words.iter().map(|word| Expr::text(word)).collect());
            sketch.fields[field].sources = vec![Source::Note(note)];
        })
    }

    /// Numbers with fixed text between them, as in `09:30` or `R1C3`.
    fn pattern(&mut self, field: FieldId) -> bool {
        let column = &self.columns[field];
        let split: Vec<Vec<&str>> = column.texts.iter().map(|text| runs(text)).collect();
        let Some(first) = split
            .first()
            .filter(|first| (2..=MOST_RUNS).contains(&first.len()))
        else {
            return false;
        };
        let is_clock = matches!(first[..], [_, ":", _] | [_, ":", _, ":", _])
            && first.iter().all(|run| run.len() == 2 || *run == ":");
        let is_bounded = !self.field(field).lacks(Side::Upper)
            && self.mentions[field].is_some_and(|mention| mention.content == Content::Text);
        if is_bounded
            || column.distinct().len() < 2 && !is_clock
            || split.iter().any(|runs| runs.len() != first.len())
        {
            return false;
        }
        let pieces = (0..first.len())
            .map(|index| piece(&split.iter().map(|runs| runs[index]).collect::<Vec<_>>()));
        let Some(mut pieces) = pieces.collect::<Option<Vec<Item>>>() else {
            return false;
        };
        if is_clock && column.texts.iter().all(|text| *text < "24") {
            for (index, piece) in pieces.iter_mut().enumerate().step_by(2) {
                *piece = Item::range(padded(0, 2), padded(if index == 0 { 23 } else { 59 }, 2));
            }
        }
        for piece in &mut pieces[1..] {
            piece.glued = true;
        }
        let note = Note::LikeExamples(self.field(field).name.clone());
        self.attempt(|sketch| {
            sketch.fields[field].form = Form::Pattern(pieces);
            sketch.fields[field].sources = vec![Source::Note(note)];
        })
    }

    fn letters(&mut self, field: FieldId, claims: &[Claim]) {
        let Form::Text { letters: seen } = &self.field(field).form else {
            return;
        };
        let mut letters: BTreeSet<char> = seen.chars().collect();
        let mut sources = Vec::new();
        let is_alone = self.all().all(|other| {
            other <= field || self.field(other).place.line != self.field(field).place.line
        });
        let only_digits = self.columns[field].is_digits;
        let is_complete = |claim: &&Claim| matches!(&claim.fact, Fact::OnlyLetters(only) if seen.chars().all(|letter| only.contains(letter)));
        let claims = claims
            .iter()
            .find(is_complete)
            .map_or(claims, std::slice::from_ref);
        let cases = [('a'..='z'), ('A'..='Z')]
            .into_iter()
            .filter(|case| seen.contains(|letter| case.contains(&letter)));
        let cases_seen: String = cases.flatten().collect();
        for claim in claims {
            let stated = match &claim.fact {
                Fact::Letters(stated) => stated,
                Fact::OnlyLetters(stated) if is_complete(&claim) => stated,
                Fact::Alphabet if !cases_seen.is_empty() => &cases_seen,
                _ => continue,
            };
            let is_seen = stated.chars().any(|letter| seen.contains(letter));
            let has_shown_class = seen.contains(char::is_alphanumeric);
            // A class that no example shows may belong to another field.
            let is_doubtful = !is_seen
                && stated.len() > 1
                && (!has_shown_class
                    || only_digits
                    || self
                        .sketch
                        .fields
                        .iter()
                        .filter(|field| field.is_text())
                        .count()
                        > 1);
            if !is_doubtful && (stated != " " || is_alone) {
                letters.extend(stated.chars());
                sources.push(Source::Quote(claim.span.clone()));
            }
        }
        let nouns = self.mentions[field].map_or(&[][..], |mention| &mention.nouns);
        let is_numeral = only_digits && nouns.iter().any(|noun| noun.ends_with("진수"));
        if is_numeral {
            let greatest = seen.chars().max().unwrap_or('1');
            letters.extend(
                '0'..=if greatest <= '1' {
                    '1'
                } else if greatest <= '7' {
                    '7'
                } else {
                    '9'
                },
            );
        }
        if sources.is_empty() {
            for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
                if seen.chars().filter(|letter| class.contains(letter)).count()
                    >= LETTERS_FOR_A_CLASS
                {
                    letters.extend(class);
                }
            }
            sources.push(Source::Note(Note::LettersFromExamples(
                self.field(field).name.clone(),
            )));
        }
        self.attempt(|sketch| {
            sketch.fields[field].form = Form::Text {
                letters: letters.into_iter().collect(),
            };
            sketch.fields[field].sources.extend(sources);
        });
    }
}

/// The text cut wherever digits start or end.
fn runs(text: &str) -> Vec<&str> {
    let runs = text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

/// What stands at one place of a pattern: a fixed text, or a number as far as the examples go.
fn piece(texts: &[&str]) -> Option<Item> {
    let first = texts.first()?;
    if !first.starts_with(|letter: char| letter.is_ascii_digit()) {
        let is_fixed = texts.iter().all(|text| text == first) && !first.contains(' ');
        return is_fixed.then(|| Item::exactly(Expr::text(first)));
    }
    let is_padded = texts
        .iter()
        .any(|text| text.len() > 1 && text.starts_with('0'));
    let width = if is_padded { first.len() } else { 0 };
    let values: Vec<i128> = texts
        .iter()
        .map(|text| text.parse().ok())
        .collect::<Option<_>>()?;
    Some(Item::range(
        padded(*values.iter().min()?, width),
        padded(*values.iter().max()?, width),
    ))
}

fn padded(digits: i128, width: usize) -> Expr {
    ExprKind::Number(Number {
        digits,
        decimals: 0,
        width,
    })
    .into()
}

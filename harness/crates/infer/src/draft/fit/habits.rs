//! What all the examples do and chance would not, although no sentence was found that says so.

use harness_spec::syntax::{Condition, Expr, Function, Operator, Rule};

use super::Fitter;
use crate::draft::Note;
use crate::draft::expr::{as_name, has_names, plus};
use crate::draft::shape::{Count, FieldId, Role};
use crate::draft::sketch::{Form, Host, Requirement, Source};
use crate::draft::statement::Side;

impl Fitter<'_> {
    pub(super) fn habits(&mut self) {
        for field in self.all() {
            let source = Source::Note(Note::LikeExamples(self.field(field).name.clone()));
            self.permutation(field, &source);
            self.marks(field, &source);
            self.first_digit(field, &source);
            self.symmetry(field, &source);
            self.corners(field, &source);
            self.single_blanks(field, &source);
            self.interval(field, &source);
        }
    }

    /// The count of the array or of the rows that this field fills.
    fn length_of_list(&self, field: FieldId) -> Option<Count> {
        let place = &self.field(field).place;
        let is_alone = self
            .sketch
            .fields
            .iter()
            .filter(|other| other.place.line == place.line)
            .count()
            == 1;
        match place.role {
            Role::Element(count) => Some(count),
            Role::Value if is_alone => Some(place.repeats.last()?.count),
            _ => None,
        }
    }

    fn permutation(&mut self, field: FieldId, source: &Source) {
        let Some(Count::Field {
            field: total,
            times: 1,
            plus: 0,
        }) = self.length_of_list(field)
        else {
            return;
        };
        let this = self.field(field);
        let is_said = self.statement.input.has("순열| permutation");
        let goes_up_to_total = this
            .upper
            .known
            .as_ref()
            .map_or(is_said || self.mentions[field].is_some(), |upper| {
                as_name(upper) == Some(&self.field(total).name)
            });
        // Short lists are permutations by chance.
        if this.form != Form::Integer
            || !goes_up_to_total
            || self.columns[total].greatest < 4.0 && !is_said
        {
            return;
        }
        let (host, names) = match (this.place.role, this.place.repeats.last()) {
            (Role::Value, Some(repeat)) => (Host::Repeat(repeat.number), vec![this.name.as_str()]),
            _ => (Host::Item(field), Vec::new()),
        };
        let (condition, last) = (
            Condition::rule(Rule::Distinct, &names),
            self.value_of(total),
        );
        self.attempt(|sketch| {
            let field = &mut sketch.fields[field];
            field.lower.known.get_or_insert(Expr::integer(1));
            field.upper.known = Some(last);
            if !sketch
                .requirements
                .iter()
                .any(|old| old.host == host && old.condition == condition)
            {
                sketch.requirements.push(Requirement {
                    host,
                    condition,
                    source: source.clone(),
                });
            }
        });
    }

    /// A start or a goal: a letter that every example's grid has exactly once.
    fn marks(&mut self, field: FieldId, source: &Source) {
        let this = self.field(field);
        let Some(repeat) = this.place.repeats.last().copied() else {
            return;
        };
        let texts = &self.columns[field].texts;
        let is_rare =
            |count: usize| count > 0 && count * 6 <= texts.iter().map(|text| text.len()).sum();
        let marks: Vec<Expr> = match &this.form {
            Form::Text { letters }
                if letters.len() <= 8 && this.upper.known.as_ref().is_some_and(has_names) =>
            {
                let rare = letters.chars().filter(|&letter| {
                    is_rare(texts.iter().map(|text| text.matches(letter).count()).sum())
                });
                rare.filter(|letter| !".#01".contains(*letter))
                    .map(|letter| Expr::text(&letter.to_string()))
                    .collect()
            }
            Form::OneOf(values)
                if matches!(this.place.role, Role::Element(_))
                    && values.len() > 2
                    && self.statement.input.has("한개|하나|한번|한칸| one ") =>
            {
                values.iter().skip(2).cloned().collect()
            }
            _ => return,
        };
        for mark in marks {
            let count = Expr::call(
                Function::Count,
                vec![Expr::name(&self.field(field).name), mark],
            );
            self.require(
                Host::Repeat(repeat.number),
                Condition::Holds(count.with(Operator::Eq, Expr::integer(1))),
                source.clone(),
            );
        }
    }

    /// A numeral in another base has no leading zero, and neither has one of which that is said.
    fn first_digit(&mut self, field: FieldId, source: &Source) {
        let is_numeral = self.mentions[field]
            .is_some_and(|mention| mention.nouns.iter().any(|noun| noun.ends_with("진수")));
        let is_said = self.columns[field].is_digits
            && self.statement.input.has("으로시작하지않| leading zero");
        if (is_numeral || is_said) && self.field(field).is_text() {
            let first = Expr::element(&self.field(field).name, vec![Expr::integer(0)]);
            self.require(
                Host::Line(field),
                Condition::Holds(first.with(Operator::Ne, Expr::text("0"))),
                source.clone(),
            );
        }
    }

    /// A walk from corner to corner needs both corners free.
    fn corners(&mut self, field: FieldId, source: &Source) {
        let phrases = " ( 1 , 1 ) | ( 0 , 0 ) |왼쪽위|좌측상단| top - left | top left | upper left | upper - left ";
        let this = self.field(field);
        let ([rows], true) = (
            &this.place.repeats[..],
            self.statement.story.has(phrases) || self.statement.input.has(phrases),
        ) else {
            return;
        };
        let Some(text) = self.columns[field].texts.first() else {
            return;
        };
        let (width, free) = match (&this.form, this.place.role, &this.upper.known) {
            (Form::OneOf(_), Role::Element(Count::Field { field: width, .. }), _) => (
                self.value_of(width),
                Expr::integer(text.parse().unwrap_or(0)),
            ),
            (Form::Text { letters }, _, Some(width)) if letters.len() <= 3 && has_names(width) => (
                width.clone(),
                Expr::text(&text.chars().take(1).collect::<String>()),
            ),
            _ => return,
        };
        if let Count::Field { field: height, .. } = rows.count {
            let (name, host) = (this.name.clone(), Host::After(rows.number));
            for indexes in [
                vec![Expr::integer(0); 2],
                vec![plus(self.value_of(height), -1), plus(width, -1)],
            ] {
                let holds = Expr::element(&name, indexes).with(Operator::Eq, free.clone());
                self.require(host, Condition::Holds(holds), source.clone());
            }
        }
    }

    /// Words have one blank between them.
    fn single_blanks(&mut self, field: FieldId, source: &Source) {
        let this = self.field(field);
        if matches!(&this.form, Form::Text { letters } if letters.contains(' '))
            && !self.statement.input.has("연속될수|연속할수|여러개의공백")
        {
            let (letter, blank) = (Expr::name(&this.name), Expr::text(" "));
            let before = Expr::call(Function::Previous, vec![letter.clone()]);
            let holds = letter
                .with(Operator::Ne, blank.clone())
                .with(Operator::Or, before.with(Operator::Ne, blank));
            self.require(Host::Item(field), Condition::Holds(holds), source.clone());
        }
    }

    /// The end of an interval comes after its start.
    fn interval(&mut self, end: FieldId, source: &Source) {
        let Some(start) = end.checked_sub(1) else {
            return;
        };
        let (first, second) = (self.field(start), self.field(end));
        let are_alike = first.place.line == second.place.line
            && second.place.role == Role::Value
            && first.form == Form::Integer
            && first.upper.known == second.upper.known;
        let is_free = second
            .lower
            .known
            .as_ref()
            .is_none_or(|lower| !has_names(lower));
        let is_spoken_of = self
            .statement
            .input
            .has("구간|시작시간|시작시각|끝나는|도착한| interval| range | segment");
        if are_alike && is_free && is_spoken_of && self.columns[end].texts.len() >= 3 {
            let _ = [1, 0].into_iter().any(|gap| {
                self.set(
                    end,
                    Side::Lower,
                    plus(self.value_of(start), gap),
                    source.clone(),
                )
            });
        }
    }

    fn symmetry(&mut self, field: FieldId, source: &Source) {
        let place = &self.field(field).place;
        if let Role::Element(count @ Count::Field { field: side, .. }) = place.role
            && place
                .repeats
                .last()
                .is_some_and(|repeat| repeat.count == count)
            && self.columns[side].greatest >= 4.0
        {
            self.on_rows(Rule::Symmetric, &[field], source.clone());
        }
    }
}

//! Bounds that statements leave to the reader.

use harness_spec::syntax::Expr;

use super::Fitter;
use crate::draft::Note;
use crate::draft::expr::plus;
use crate::draft::shape::{Count, FieldId, Role};
use crate::draft::sketch::{Form, Source};
use crate::draft::statement::{Content, Side, is_among};

impl Fitter<'_> {
    pub(super) fn unstated_bounds(&mut self) {
        for field in self.all() {
            self.codes(field);
            let is_test_count =
                self.field(field).place.is_count && self.field(field).place.role == Role::Unprinted;
            let is_counted = self.field(field).is_size()
                && (!self.field(field).lacks(Side::Upper) || field == 0 || is_test_count);
            if is_counted && self.field(field).lacks(Side::Lower) {
                let note = Note::AssumedLeast {
                    name: self.field(field).name.clone(),
                    measure: self.field(field).measure(),
                };
                let _ = [1, 0].into_iter().any(|least| {
                    self.set(
                        field,
                        Side::Lower,
                        Expr::integer(least),
                        Source::Note(note.clone()),
                    )
                });
            }
        }
    }

    /// The number of a vertex, a row or any other thing goes up to how many there are.
    pub(super) fn vertices(&mut self, field: FieldId) {
        let this = self.field(field);
        let nouns = self.mentions[field].map_or(&[][..], |mention| &mention.nouns);
        let has_noun = |words: &str| {
            nouns
                .iter()
                .any(|noun| words.split('|').any(|word| noun.contains(word)))
        };
        let is_coordinate =
            has_noun("좌표|coordinate|cell") || is_among(&this.name, "x1|y1|x2|y2|r1|c1|r2|c2");
        let is_numbered = has_noun(
            "번호|정점|노드|간선|도시|컴퓨터|마을|인덱스|위치|구간|vertex|vertice|node|edge|city|citie|index|position",
        );
        let is_edge_end = self.edge_ends().iter().any(|ends| ends.contains(&field))
            && self.statement.story.has("트리|그래프| tree| graph");
        let is_open = this.form == Form::Integer
            && this.lacks(Side::Upper)
            && !this.place.is_count
            && this.place.role == Role::Value;
        if !is_open || !(is_coordinate || is_numbered || is_edge_end) {
            return;
        }
        let on_its_line: Vec<FieldId> = self
            .all()
            .filter(|&other| self.field(other).place.line == this.place.line)
            .collect();
        let from_zero = on_its_line
            .iter()
            .any(|&other| self.columns[other].least == 0.0);

        let mut totals = self.visible(field);
        totals.retain(|&total| !self.field(total).lacks(Side::Upper));
        totals.retain(|&total| {
            !self
                .field(total)
                .place
                .repeats
                .iter()
                .eq(&this.place.repeats)
                || !this.place.is_many()
        });
        totals.sort_by_key(|&total| {
            self.mentions[total].is_none_or(|mention| mention.content != Content::Size)
        });
        // The second of each two coordinates goes with the second size, unless that counts these rows.
        let is_second = on_its_line
            .iter()
            .position(|&other| other == field)
            .is_some_and(|position| position % 2 == 1);
        if is_coordinate
            && is_second
            && totals.len() > 1
            && this
                .place
                .repeats
                .last()
                .is_none_or(|rows| rows.count != Count::of(totals[1]))
        {
            totals.swap(0, 1);
        }
        if let Some(&total) = totals.first() {
            self.number_up_to(field, total, from_zero);
        }
    }

    /// With `n` things, the pairs in a function's list are numbers of those things.
    pub(super) fn numbered_columns(&mut self) {
        for ends in self.edge_ends() {
            let total = match self.field(ends[0]).place.repeats[0].count {
                Count::Field {
                    field,
                    times: 1,
                    plus: -1,
                } => Some(field),
                _ => self.called("n").first().copied().filter(|_| {
                    self.called("m")
                        .iter()
                        .all(|&m| self.field(m).place.is_count)
                }),
            };
            let from_zero = ends.iter().any(|&end| self.columns[end].least == 0.0);
            if let Some(total) =
                total.filter(|_| ends.iter().all(|&end| self.field(end).lacks(Side::Upper)))
            {
                ends.into_iter()
                    .for_each(|end| self.number_up_to(end, total, from_zero));
            }
        }
    }

    fn number_up_to(&mut self, field: FieldId, total: FieldId, from_zero: bool) {
        let source = Source::Note(Note::AssumedNumbering(self.field(field).name.clone()));
        let last = plus(self.value_of(total), -i128::from(from_zero));
        if self.set(field, Side::Upper, last, source.clone()) {
            self.set(
                field,
                Side::Lower,
                Expr::integer(i128::from(!from_zero)),
                source,
            );
        }
    }

    /// `0은 빈 칸, 1은 벽` lists the values of a field that has no other bounds.
    fn codes(&mut self, field: FieldId) {
        let this = self.field(field);
        if this.form != Form::Integer || !this.lacks(Side::Upper) || this.place.is_count {
            return;
        }
        let line = self.mentions[field].map(|mention| mention.line);
        let all = self.statement.codes.iter();
        let near: Vec<_> = all
            .clone()
            .filter(|code| self.line_at(code.span.start) == line)
            .collect();
        for codes in [near, all.collect()] {
            let mut values: Vec<i128> = codes.iter().map(|code| code.value).collect();
            values.sort_unstable();
            values.dedup();
            let is_kept = values.len() >= 2
                && self.attempt(|sketch| {
                    let field = &mut sketch.fields[field];
                    field.form = Form::OneOf(values.into_iter().map(Expr::integer).collect());
                    field.sources = codes
                        .iter()
                        .map(|code| Source::Quote(code.span.clone()))
                        .collect();
                });
            if is_kept {
                return;
            }
        }
    }
}

//! Works out which fields a claim is about.

use super::Fitter;
use crate::draft::shape::{FieldId, Role};
use crate::draft::statement::{Aspect, Claim, Content, Reference, Section, is_among, is_generic};

/// Ways to find the fields, the surest first. All claims are tried one way before any is tried the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Name,
    /// The claim is inside the field's own phrase: `100 이하의 자연수 N`.
    Phrase,
    /// They share nouns: `나무의 높이` and `높이는`.
    Nouns,
    /// The claim's main noun is anywhere in the field's phrase.
    MainNoun,
    /// The field is on the line that the text has come to.
    Line,
    /// "All numbers are …".
    Anywhere,
}

impl Link {
    pub const ALL: [Self; 6] = [
        Self::Name,
        Self::Phrase,
        Self::Nouns,
        Self::MainNoun,
        Self::Line,
        Self::Anywhere,
    ];
}

impl Fitter<'_> {
    /// The line of the format that the text is describing at this byte.
    pub(super) fn line_at(&self, at: usize) -> Option<usize> {
        self.statement
            .format
            .lines
            .iter()
            .rposition(|line| line.start <= at)
    }

    /// Those of the `open` fields that the claim is about.
    pub(super) fn targets(&self, claim: &Claim, link: Link, open: &[FieldId]) -> Vec<FieldId> {
        let references = &claim.subject.references;
        let is_known = |reference: &Reference| {
            reference
                .name
                .as_ref()
                .is_some_and(|name| !self.called(name).is_empty())
        };
        let unknown: Vec<&Reference> = references
            .iter()
            .filter(|reference| !is_known(reference))
            .collect();
        // A bare name that is no field is an index, or something that the story computes.
        let is_loose =
            references.is_empty() || unknown.iter().any(|reference| !reference.nouns.is_empty());
        let is_vague = unknown.iter().all(|reference| reference.is_vague());
        let mut found = match link {
            Link::Name => claim
                .subject
                .names()
                .flat_map(|name| self.called(name))
                .collect(),
            _ if !is_loose => Vec::new(),
            Link::Nouns => {
                // A field that the text has not come to yet is the last resort.
                let mentioned: Vec<FieldId> = open
                    .iter()
                    .copied()
                    .filter(|&field| self.is_mentioned_by(field, claim))
                    .collect();
                let best = |reference: &&Reference| match self.best_by_nouns(reference, &mentioned)
                {
                    found if found.is_empty() => self.best_by_nouns(reference, open),
                    found => found,
                };
                unknown.iter().flat_map(best).collect()
            }
            _ if claim.section == Section::Story => Vec::new(),
            Link::MainNoun => {
                let has_main = |reference: &&Reference, field: FieldId| {
                    let main = reference.nouns.iter().rfind(|noun| !is_generic(noun));
                    let alone = Reference {
                        name: None,
                        nouns: main.into_iter().cloned().collect(),
                    };
                    !self.field(field).place.is_count
                        && self.likeness(&alone, field) > 0
                        && self.is_mentioned_by(field, claim)
                };
                self.all()
                    .filter(|&field| unknown.iter().any(|reference| has_main(reference, field)))
                    .collect()
            }
            Link::Phrase if is_vague && unknown.len() == references.len() => self
                .all()
                .filter(|&field| {
                    self.mentions[field].is_some_and(|mention| mention.span.contains(&claim.at))
                })
                .collect(),
            Link::Line if is_vague || !self.is_about_others(&unknown, claim, open) => {
                self.on_nearest_line(claim, open)
            }
            Link::Anywhere if is_vague && !references.is_empty() => {
                let is_value = |&field: &FieldId| {
                    self.field(field).place.role != Role::Unprinted
                        && !self.field(field).place.is_count
                };
                self.all()
                    .filter(|field| is_value(field) || claim.subject.aspect == Aspect::Count)
                    .collect()
            }
            _ => Vec::new(),
        };
        found.retain(|field| open.contains(field));
        found.sort_unstable();
        found.dedup();
        found
    }

    fn is_mentioned_by(&self, field: FieldId, claim: &Claim) -> bool {
        claim.section != Section::Input
            || self.mentions[field]
                .is_none_or(|mention| Some(mention.line) <= self.line_at(claim.at))
    }

    /// Whether the nouns fit a field that is settled, and none next to it that is open.
    fn is_about_others(&self, references: &[&Reference], claim: &Claim, open: &[FieldId]) -> bool {
        let all: Vec<FieldId> = self.all().collect();
        let meant: Vec<FieldId> = references
            .iter()
            .flat_map(|reference| self.best_by_nouns(reference, &all))
            .collect();
        let is_sibling = |&field: &FieldId| {
            meant
                .iter()
                .any(|&other| self.field(other).place.line == self.field(field).place.line)
        };
        let is_size = |&field: &FieldId| {
            self.field(field).place.is_count && claim.subject.aspect != Aspect::Count
        };
        !meant.is_empty() && !meant.iter().all(is_size) && !open.iter().any(is_sibling)
    }

    fn on_nearest_line(&self, claim: &Claim, open: &[FieldId]) -> Vec<FieldId> {
        let here = self.line_at(claim.at).unwrap_or(0);
        let line_of = |field: FieldId| self.mentions[field].map_or(0, |mention| mention.line);
        let mut open = open.to_vec();
        if claim.subject.aspect != Aspect::Count {
            open.retain(|&field| self.field(field).place.role != Role::Unprinted);
        }
        let nearest = open
            .iter()
            .map(|&field| line_of(field))
            .filter(|&line| line <= here)
            .max();
        let nearest = nearest.or(open.iter().map(|&field| line_of(field)).min());
        // A count is not "the numbers", unless it is all that this line has.
        let has_values = open
            .iter()
            .any(|&field| !self.field(field).place.is_count && Some(line_of(field)) == nearest);
        open.retain(|&field| {
            let is_passed_count = self.field(field).place.is_count
                && (line_of(field) < here || has_values && !claim.subject.is_sweeping)
                && claim.subject.aspect != Aspect::Count;
            Some(line_of(field)) == nearest && !is_passed_count
        });
        open
    }

    fn best_by_nouns(&self, reference: &Reference, open: &[FieldId]) -> Vec<FieldId> {
        let best = open
            .iter()
            .map(|&field| self.likeness(reference, field))
            .max()
            .filter(|&best| best > 0);
        open.iter()
            .copied()
            .filter(|&field| Some(self.likeness(reference, field)) == best)
            .collect()
    }

    fn likeness(&self, reference: &Reference, field: FieldId) -> usize {
        let Some(mention) = self.mentions[field] else {
            return 0;
        };
        let alike = |a: &str, b: &str| {
            let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
            short == long
                || short.chars().count() > 1
                    && !short.is_ascii()
                    && (long.ends_with(short) || long.starts_with(short))
        };
        let telling = |nouns: &[String]| -> Vec<String> {
            nouns
                .iter()
                .filter(|noun| !is_generic(noun))
                .cloned()
                .collect()
        };
        let (said, known) = (telling(&reference.nouns), telling(&mention.nouns));
        let shared = said
            .iter()
            .filter(|noun| known.iter().any(|other| alike(noun, other)))
            .count();
        let same_head = said
            .last()
            .zip(known.last())
            .is_some_and(|(a, b)| alike(a, b));
        // `단어는` is not about `단어의 수`.
        let means_size = reference.nouns.last().is_some_and(|head| {
            head.ends_with('수') && !is_among(head, "정수|자연수|점수")
                || is_among(head, "크기|길이|number|size|length")
        });
        if mention.content == Content::Size && self.field(field).place.is_count && !means_size {
            return 0;
        }
        shared + 2 * usize::from(same_head)
    }
}

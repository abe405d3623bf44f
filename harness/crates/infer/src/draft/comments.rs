//! The `#` comments of a draft, which say where each bound came from.

use std::ops::Range;

use super::Measure;
use super::sketch::Source;

const LONGEST_QUOTE: usize = 70;
/// Quotes with no more than this many bytes between them are shown as one.
const LARGEST_GAP: usize = 14;

/// What a comment says in our own words. The texts are names of fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The least that a count can be, which goes without saying.
    AssumedLeast {
        name: String,
        measure: Measure,
    },
    /// The number of a vertex or the like, which goes up to how many there are.
    AssumedNumbering(String),
    LikeExamples(String),
    LettersFromExamples(String),
    Typed(String),
    Seen {
        name: String,
        measure: Measure,
        least: String,
        greatest: String,
    },
}

pub fn comment(
    sources: &[Source],
    statement: &str,
    word: &dyn Fn(&Note) -> String,
) -> Option<String> {
    let mut spans = Vec::new();
    let mut notes = Vec::new();
    for source in sources {
        match source {
            Source::Quote(span) => spans.push(span.clone()),
            Source::Note(note) if !notes.contains(&note) => notes.push(note),
            Source::Note(_) => {}
        }
    }
    spans.sort_by_key(|span| span.start);
    let mut joined: Vec<Range<usize>> = Vec::new();
    for span in spans {
        let is_near = |last: &Range<usize>| {
            let gap = statement.get(last.end..span.start).unwrap_or_default();
            gap.len() <= LARGEST_GAP && !gap.contains(['\n', '(', ')'])
        };
        match joined.last_mut() {
            Some(last) if is_near(last) => last.end = last.end.max(span.end),
            _ => joined.push(span),
        }
    }
    let mut parts: Vec<String> = joined
        .into_iter()
        .map(|span| quote(statement.get(span).unwrap_or_default()))
        .collect();
    parts.dedup();
    parts.extend(notes.into_iter().map(word));
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// The phrase on one line, with nothing in it that a terminal would act on.
fn quote(phrase: &str) -> String {
    let phrase = phrase
        .replace(['$', '`'], "")
        .replace(char::is_control, " ");
    let phrase = phrase.split_whitespace().collect::<Vec<_>>().join(" ");
    match phrase.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("“{}…”", &phrase[..end]),
        None => format!("“{phrase}”"),
    }
}

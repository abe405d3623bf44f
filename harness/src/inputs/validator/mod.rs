//! Learns a description from a testlib validator. `docs/validators.md` tells how, for users.
//!
//! `cpp` parses the source and `walk` follows it, which gives an `outline` of the input and the checks on
//! it. `narrow` turns the plain checks into bounds, and `layout` and `describe` write the result as an
//! `input.spec`. Then `search` runs that description's inputs through the `probe`, and tries each `guess`
//! for the checks that fail. Nothing here is trusted: the real validator confirms every input later.

mod cpp;
mod describe;
mod draft;
mod errors;
mod guess;
mod layout;
mod narrow;
mod outline;
mod pattern;
mod probe;
mod search;
mod term;
#[cfg(test)]
mod tests;
mod walk;

use std::io::Read;
use std::path::{Path, PathBuf};

use harness_text::clean;
use serde::{Deserialize, Serialize};

use crate::build::cache::{self, Fingerprint};
use crate::build::{BuildPlan, Builder, Failure, header_search};
use crate::model::{ByteSize, Context, Diagnostic, FileError, Result};
use crate::text::document::{Document, read_bounded};
use crate::workspace::languages::Family;
pub use errors::{CannotLearn, Obstacle};
use probe::{Ending, Probe};
use search::Search;

/// Raise it when the method changes, so that what was learned before is learned again.
const METHOD: &str = "3";
const LARGEST_SOURCE: ByteSize = ByteSize::mb(16);
const MOST_EXAMPLES: usize = 4;
const LARGEST_EXAMPLE: u64 = 16 << 10;

pub enum Learning {
    Described(Learned),
    NotTestlib,
    Failed(Diagnostic),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learned {
    /// An `input.spec`. Some of its inputs may be invalid, so the validator has to confirm each.
    pub text: String,
    /// Every size has the validator's own bound, and large inputs were seen to pass. It is false if a
    /// size had to be lowered, or if the validator does not limit one.
    pub has_true_bounds: bool,
    /// If `text` leaves out valid inputs so that its large ones pass, the description without that.
    /// Its small inputs are more varied, and more of them are invalid.
    pub wider: Option<String>,
}

/// `examples` only help to choose between guesses, so what is cached does not depend on them.
pub fn learn(
    builder: &Builder,
    validator: &BuildPlan,
    arguments: &[String],
    examples: &[PathBuf],
) -> Result<Learning> {
    if validator.language.family != Some(Family::C) {
        return Ok(Learning::NotTestlib);
    }
    let name = builder.root.name(&validator.source);
    let source = read_bounded(&validator.source, LARGEST_SOURCE)
        .with_context(|| FileError::CannotRead(name.clone()))?;
    if memchr::memmem::find(&source, b"registerValidation").is_none() {
        return Ok(Learning::NotTestlib);
    }
    let reached = header_search(&validator.language, &builder.root).reached_from(&validator.source);
    let headers: Vec<PathBuf> = reached
        .headers
        .into_iter()
        .filter(|header| !header.ends_with("testlib.h"))
        .collect();
    let print = Fingerprint::default()
        .text(METHOD)
        .text(probe::HEADER)
        .text(&source)
        .files(&headers);
    let print = print.text(format!(
        "{arguments:?} {:?} {:?}",
        validator.language.compile, validator.language.standard
    ));
    let folder = builder.state.join("validators").join(print.finish());

    let record = folder.join("learned.json");
    let learned = match cache::read_json(&record) {
        Some(learned) => learned,
        None => {
            let learned = match Probe::build(builder, validator, &source, &folder, arguments)? {
                Ok(probe) => study(probe, &source, &headers, examples)?,
                Err(Failure::Rejected(said)) => Err(Obstacle::DoesNotCompile(first_error(&said))),
                // A compiler may be installed by the next time.
                Err(Failure::Unavailable(why)) => return Ok(Learning::Failed(why)),
            };
            cache::write_json(&record, &learned)?;
            learned
        }
    };
    Ok(match learned {
        Ok(learned) => Learning::Described(learned),
        Err(obstacle) => Learning::Failed(explain(obstacle, &validator.source, name)?),
    })
}

fn study(
    mut probe: Probe,
    source: &[u8],
    headers: &[PathBuf],
    examples: &[PathBuf],
) -> Result<Result<Learned, Obstacle>> {
    let own_headers = headers
        .iter()
        .filter_map(|header| read_bounded(header, LARGEST_SOURCE).ok());
    let program = cpp::parse(&own_headers.chain([source.to_vec()]).collect::<Vec<_>>());
    let (mut outline, checks) = walk::walk(&program);
    if outline.fields.is_empty() {
        return Ok(Err(Obstacle::NotUnderstood));
    }
    let blocks = draft::settle(&mut outline, &checks);

    let mut valid = Vec::new();
    for example in examples
        .iter()
        .filter_map(|path| small_example(path))
        .take(MOST_EXAMPLES)
    {
        let findings = probe.run(&example)?;
        if findings.ending == Ending::Hung {
            break;
        }
        if findings.failed.is_empty() {
            valid.push(example);
        }
    }
    let search = Search::new(probe, &blocks, &checks, valid);
    Ok(search.run(outline)?.map(|found| Learned {
        has_true_bounds: found.passes_when_large && found.draft.outline.has_true_bounds(),
        text: found.draft.text,
        wider: found.wider,
    }))
}

fn small_example(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    clean::open(path)
        .ok()?
        .take(LARGEST_EXAMPLE)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(bytes).filter(|bytes| (bytes.len() as u64) < LARGEST_EXAMPLE)
}

/// The first line of the compiler's that has an error, without the path of our copy.
fn first_error(said: &Diagnostic) -> String {
    let said = said
        .find::<crate::model::Verbatim>()
        .map_or("", |said| &said.0);
    let line = said
        .lines()
        .find(|line| line.contains("error"))
        .or(said.lines().next())
        .unwrap_or_default();
    line.split_once("validator.cpp:")
        .map_or(line, |(_, rest)| rest)
        .to_owned()
}

fn explain(obstacle: Obstacle, source: &Path, name: String) -> Result<Diagnostic> {
    let place = match obstacle {
        Obstacle::RefusesAll { line } => {
            Some(Document::read(source, name.clone(), LARGEST_SOURCE)?.place_of_line(line))
        }
        _ => None,
    };
    Ok(Diagnostic {
        place: place.map(Box::new),
        ..Diagnostic::new(CannotLearn {
            validator: name,
            obstacle,
        })
    })
}

//! Compiles a testlib validator for `harness_infer::validator` to learn a description from, and keeps the result.

mod probe;

use std::io::Read;
use std::path::{Path, PathBuf};

use harness_infer::validator::{self, PROBE_HEADER};
pub use harness_infer::validator::{Learned, Obstacle};
use harness_text::clean;

use crate::build::{BuildPlan, Builder, Failure, header_search};
use crate::model::{ByteSize, Context, Diagnostic, FileError, Result};
use crate::store::{self, Fingerprint, Shelf};
use crate::text::document::{Document, read_bounded};
use crate::workspace::languages::Family;
use probe::Probe;

/// Raise it when the method changes, so that what was learned before is learned again.
const METHOD: &str = "4";
const LARGEST_SOURCE: ByteSize = ByteSize::mb(16);
const MOST_EXAMPLES: usize = 4;
const LARGEST_EXAMPLE: u64 = 16 << 10;

pub enum Learning {
    Described(Learned),
    NotTestlib,
    Failed(Diagnostic),
}

#[derive(Clone, Debug)]
pub struct CannotLearn {
    pub validator: String,
    pub obstacle: Obstacle,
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
        .text(PROBE_HEADER)
        .text(&source)
        .files(&headers);
    let print = print.text(format!(
        "{arguments:?} {:?} {:?}",
        validator.language.compile, validator.language.standard
    ));
    let folder = builder.store.entry(Shelf::Validators, &print);

    let record = folder.join("learned.json");
    let kept = store::read_json(&record).and_then(|kept| match kept {
        Ok(learned) => Some(Ok(learned)),
        Err(obstacle) => Obstacle::from_json(&obstacle).map(Err),
    });
    let learned = match kept {
        Some(learned) => learned,
        None => {
            let learned = match Probe::build(builder, validator, &source, &folder, arguments)? {
                Ok(probe) => study(probe, &source, &headers, examples)?,
                Err(Failure::Rejected(said)) => Err(Obstacle::DoesNotCompile(first_error(&said))),
                // A compiler may be installed by the next time.
                Err(Failure::Unavailable(why)) => return Ok(Learning::Failed(why)),
            };
            store::write_json(&record, &learned.as_ref().map_err(Obstacle::to_json))?;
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
    let files: Vec<_> = own_headers.chain([source.to_vec()]).collect();
    let examples = examples.iter().filter_map(|path| small_example(path));
    let examples: Vec<_> = examples.take(MOST_EXAMPLES).collect();
    validator::learn(&files, &examples, &mut probe)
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

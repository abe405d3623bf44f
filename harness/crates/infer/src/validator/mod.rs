//! Learns a description from a testlib validator. `docs/validators.md` tells how, for users.
//!
//! `cpp` parses the source and `walk` follows it, which gives a `schema` of the input and the checks on
//! it. `narrow` turns the plain checks into bounds, and `layout` and `describe` write the result as an
//! `input.spec`. Then `search` shows that description's inputs to an `oracle`, and tries each `guess`
//! for the checks that fail. Nothing here is trusted: the real validator confirms every input later.

mod candidate;
mod cpp;
mod describe;
mod guess;
mod layout;
mod narrow;
mod oracle;
mod pattern;
mod range;
mod schema;
mod search;
mod settle;
mod term;
#[cfg(test)]
mod tests;
mod walk;

use harness_text::kept_as_json;
use serde_json::{Value, json};

pub use self::oracle::{Ending, Findings, Oracle, PROBE_HEADER};

#[derive(Clone, Debug)]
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

kept_as_json!(Learned {
    text,
    has_true_bounds,
    wider
});

/// Why nothing could be learned.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// Against `PROBE_HEADER`. With what the compiler said.
    DoesNotCompile(String),
    Hangs,
    Crashes,
    /// It reads its input in a way that a description cannot say.
    NotUnderstood,
    /// Every input that was made failed at this line of its source.
    RefusesAll {
        line: usize,
    },
}

impl Obstacle {
    /// As it is kept on disk.
    pub fn to_json(&self) -> Value {
        match self {
            Self::DoesNotCompile(said) => json!([said]),
            Self::RefusesAll { line } => json!(line),
            plain => json!(format!("{plain:?}")),
        }
    }

    pub fn from_json(kept: &Value) -> Option<Self> {
        let said = Self::DoesNotCompile(kept[0].as_str().unwrap_or_default().to_owned());
        let line = kept.as_u64().unwrap_or_default() as usize;
        let all = [
            said,
            Self::RefusesAll { line },
            Self::Hangs,
            Self::Crashes,
            Self::NotUnderstood,
        ];
        all.into_iter().find(|it| it.to_json() == *kept)
    }
}

/// `files` are the validator's own headers and then its source. The outer error is the oracle's own failure.
pub fn learn<E>(
    files: &[Vec<u8>],
    examples: &[Vec<u8>],
    oracle: &mut dyn Oracle<Error = E>,
) -> Result<Result<Learned, Obstacle>, E> {
    let (mut schema, checks) = walk::walk(&cpp::parse(files));
    if schema.fields.is_empty() {
        return Ok(Err(Obstacle::NotUnderstood));
    }
    let blocks = settle::settle(&mut schema, &checks);
    search::Search::new(oracle, &checks, examples)?.run(schema, blocks)
}

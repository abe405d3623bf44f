//! The words for the facts of the other crates.

mod descriptions;
#[cfg(windows)]
mod endings;
mod mismatches;
mod violations;

use harness_spec::Spec;

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}

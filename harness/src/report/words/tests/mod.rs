//! The words for the engine's facts.

mod descriptions;
#[cfg(windows)]
mod endings;
mod mismatches;
mod violations;

use engine::spec::Spec;

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}

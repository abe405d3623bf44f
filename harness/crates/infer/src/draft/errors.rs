//! Why there is no draft, or why it does not take a bound.

use super::Unknown;

#[derive(Clone, Debug, PartialEq)]
pub enum DraftError {
    NoExamples,
    NotText,
    TooLarge,
    /// No description that was tried reads every example.
    NoShape,
    NotABound(String),
    RejectsExample {
        bound: String,
        unknown: Unknown,
    },
}

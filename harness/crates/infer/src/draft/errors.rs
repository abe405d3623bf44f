//! Why there is no draft, or why it does not take a bound.

use super::Unknown;

#[derive(Clone, Debug, PartialEq)]
pub enum DraftError {
    NoExamples,
    NotText,
    TooLarge,
    /// No description that was tried reads every example.
    NoShape,
    /// An example has too few or too many arguments.
    OtherArguments,
    /// This argument has lists three deep, or values of several kinds.
    CannotDraft(String),
    NotABound(String),
    RejectsExample {
        bound: String,
        unknown: Unknown,
    },
}

//! The store's names, for the callers that do not take them from there.

pub use crate::disk::replace as write_whole;
pub use crate::store::{Fingerprint, read_json, write_json};

//! Sources as text: just enough of C's and Java's syntax to make one file of them.

pub mod c;
pub mod constants;
pub mod headers;
pub mod inline;
pub mod java;
pub mod map;
pub mod python;

use std::path::Path;

use crate::model::{ByteSize, Result};
use crate::text::document::read_bounded;

pub const LARGEST_SOURCE: ByteSize = ByteSize::mb(16);

/// The bytes of a source or a header, in UTF-8 if it was saved in CP949 or UTF-16.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_bounded(path, LARGEST_SOURCE)?;
    Ok(harness_text::to_utf8(&bytes).map_or(bytes, String::into_bytes))
}

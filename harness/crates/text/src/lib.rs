//! Files as people save them: encodings, line ends, names and sizes.

mod checksum;
pub mod clean;
mod decode;
mod json;
pub mod lexer;
pub mod names;
pub mod paths;
mod size;

pub use checksum::Checksum;
pub use decode::{decode, to_utf8};
pub use size::ByteSize;

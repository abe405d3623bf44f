//! Files as people save them: encodings, line ends, names and sizes.

pub mod clean;
mod decode;
pub mod names;
mod size;

pub use decode::decode;
pub use size::ByteSize;

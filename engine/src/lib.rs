//! The parts of the harness that touch every byte of an input or an output, or run once for every program.
//!
//! They are a crate of their own for one reason: Cargo optimises whole crates, and optimising all of the
//! harness would double the first build. Only the harness of the same version uses this crate, and any name in it
//! may change. It has no sentence for users.

pub mod clean;
pub mod compare;
pub mod edits;
mod size;
pub mod spec;
pub mod system;
pub mod text;
pub mod value;

pub use size::ByteSize;

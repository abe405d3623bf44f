//! Bringing problems in from other formats. Nothing here prints, and nothing starts a process.
//!
//! Each file in `formats` turns one kind of source into a [`Package`]: plain data that says what the problem's
//! folder should hold. [`read`] tells the formats apart by content, and only [`write`] touches the workspace.

pub mod archives;
mod borrow;
mod content;
pub mod errors;
pub mod examples;
mod formats;
mod gather;
mod html;
pub mod ids;
mod limits;
mod merge;
pub mod notes;
mod package;
mod paths;
mod programs;
pub mod request;
mod review;
mod settings_file;
pub mod statement;
mod tolerance;
mod tree;
mod write;
mod yaml;
mod zip;

pub use borrow::{borrow, of_site};
pub use formats::{companion, pasted, read};
pub use gather::{Gathered, gather};
pub use package::Package;
pub use review::{Review, review};
pub use write::{Imported, write};

/// Damages a sample at random, for the tests that no input causes a panic.
#[cfg(test)]
fn mutated(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..6) {
        let at = random.usize(..=bytes.len());
        let end = bytes.len().min(at + random.usize(..12));
        let from = random.usize(..sample.len());
        let piece = match random.u8(..4) {
            0 => vec![random.u8(..)],
            1 => vec![random.u8(b'0'..=b'9'); random.usize(..30)],
            2 => sample[from..sample.len().min(from + random.usize(..60))].to_vec(),
            _ => Vec::new(),
        };
        bytes.splice(at..end, piece);
    }
    bytes
}

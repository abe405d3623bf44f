//! The walks over an input that the `model` of a description guides. They see every value, so this crate is optimised.
//!
//! `read` checks an input, `generate` makes one, and `edit` changes one, as `shrink` or a mutator directs. Whatever the
//! last two write goes through `read` before anyone sees it, so `read` alone defines what is valid.

pub mod big;
pub mod brackets;
pub mod edit;
pub mod errors;
pub mod generate;
pub mod interval;
pub mod model;
mod order;
mod primes;
pub mod reach;
pub mod read;
pub mod rng;
pub mod shrink;
pub mod sizer;
pub mod state;
mod values;
mod write;

//! What solutions share. It uses only `std`, because the judge has no crates.

pub mod grid;
pub mod io;
pub mod modular;

//! What solutions share. It uses only `std`, because the judge has no crates.
//!
//! The modules that `harness init` writes lie in the harness's package, which cannot reach outside its folder once
//! it is published.

#[path = "../../harness/templates/library/grid.rs"]
pub mod grid;
#[path = "../../harness/templates/library/io.rs"]
pub mod io;
pub mod knight;
#[path = "../../harness/templates/library/modular.rs"]
pub mod modular;

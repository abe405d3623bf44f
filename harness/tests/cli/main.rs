//! The built binary, from outside, with real compilers and real processes. One test binary links
//! faster than many.

mod building;
mod cases;
mod configuration;
mod processes;
mod reports;
mod sandbox;
mod verdicts;

//! An offline judge for competitive programming. `docs/architecture.md` is the map of these modules.

mod build;
mod bundle;
mod cli;
mod disk;
mod events;
mod hunt;
mod import;
mod inputs;
mod judge;
mod model;
mod process;
mod report;
mod source;
mod store;
mod text;
mod workflows;
mod workspace;

/// The whole program. It is a library only so that Cargo can start on it while the crates that it uses are still
/// being optimised, and it promises no API.
pub fn main() -> std::process::ExitCode {
    process::serve_if_keeper();
    cli::main()
}

//! An offline judge for competitive programming. `docs/architecture.md` is the map of these modules.

mod build;
mod bundle;
mod cli;
mod draft;
mod function;
mod hunt;
mod import;
mod inputs;
mod judge;
mod model;
mod process;
mod report;
mod source;
mod text;
mod workflows;
mod workspace;

fn main() -> std::process::ExitCode {
    process::serve_if_keeper();
    cli::main()
}

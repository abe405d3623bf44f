//! Keeping a stranger's program from doing harm by accident, with the system's own `sandbox-exec`.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use crate::Job;

const TOOL: &str = "/usr/bin/sandbox-exec";
/// The later rule wins.
const PROFILE: &str = r#"(version 1) (allow default) (deny network*) (deny file-write*)
(allow file-write* (subpath (param "FOLDER")) (subpath "/dev"))"#;

pub fn can_confine() -> bool {
    Path::new(TOOL).is_file()
}

/// The tool becomes the program, so that is measured like any other.
pub fn command(job: &Job, folder: &Path) -> io::Result<Command> {
    let mut parameter = OsString::from("FOLDER=");
    // Rules are held against paths with no links in them.
    parameter.push(folder.canonicalize()?);
    let before = [
        "-D".into(),
        parameter,
        "-p".into(),
        PROFILE.into(),
        job.program.clone(),
    ];
    Ok(super::command(&Job {
        program: TOOL.into(),
        arguments: [&before[..], &job.arguments].concat(),
        ..job.clone()
    }))
}

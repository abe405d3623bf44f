//! `init --vscode`: tasks for the open file, and a debugger on the last failing case.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::disk;
use crate::events::Reporter;
use crate::model::{Context, FileError, Result};

const TASKS: &str = include_str!("../../templates/vscode/tasks.json");
/// They find `file:line` in what a task prints.
const MATCHERS: &str = include_str!("../../templates/vscode/matchers.json");
const LAUNCH: &str = include_str!("../../templates/vscode/launch.json");

#[derive(Debug)]
pub enum VsCodeNotice {
    Created(String),
    /// The user's own is left alone, and ours lies elsewhere, to copy from.
    Kept {
        file: String,
        ours: String,
    },
    HowToUse,
}

pub fn set_up(folder: Option<&Path>, reporter: &dyn Reporter) -> Result<()> {
    let root = folder.unwrap_or(Path::new(""));
    let tasks = TASKS
        .replace("\"{matchers}\"", &MATCHERS.trim().replace('\n', "\n      "))
        .replace("\"{harness}\"", &serde_json::json!(command()).to_string());
    for (name, text) in [("tasks.json", tasks.as_str()), ("launch.json", LAUNCH)] {
        let path = root.join(".vscode").join(name);
        let file = path.display().to_string();
        match disk::create(&path, text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => {
                if fs::read(&path).is_ok_and(|theirs| theirs != text.as_bytes()) {
                    let ours = root.join("target/harness/vscode").join(name);
                    disk::replace(&ours, text.as_bytes())?;
                    let ours = ours.display().to_string();
                    reporter.warn(VsCodeNotice::Kept { file, ours }.into());
                }
            }
            created => {
                created.with_context(|| FileError::CannotWrite(file.clone()))?;
                reporter.done(VsCodeNotice::Created(file).into());
            }
        }
    }
    reporter.done(VsCodeNotice::HowToUse.into());
    Ok(())
}

/// The bare name suits every machine that the workspace is cloned to, but only if it is on the `PATH`.
fn command() -> String {
    let name = format!("harness{}", std::env::consts::EXE_SUFFIX);
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let is_installed = std::env::split_paths(&folders).any(|it| it.join(&name).is_file());
    match std::env::current_exe() {
        Ok(path) if !is_installed => path.display().to_string(),
        _ => "harness".into(),
    }
}

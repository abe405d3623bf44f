//! Opening a debug build on an input: in gdb, lldb or pdb, or in an editor.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::ExecMessage;
use crate::build::BuildPlan;
use crate::events::{Reporter, Status};
use crate::judge::Judge;
use crate::model::{Context, FileError, Result};
use crate::process::{self, Job, ProcessError};
use crate::text::words::quoted;
use crate::workspace::Language;
use crate::workspace::languages::Family;

/// The input's name in the program's folder. It needs no quoting, whatever the case is called.
pub const INPUT: &str = "case.in";
const PYTHON_START: &str = "debugged.py";

pub enum Debugger {
    Gdb { path: PathBuf, family: Family },
    Lldb(PathBuf),
    Pdb,
}

pub fn find(judge: &Judge, language: &Language) -> Result<Debugger> {
    let family = match language.family {
        Some(Family::Python) => return Ok(Debugger::Pdb),
        Some(family @ (Family::C | Family::Rust)) => family,
        _ => {
            let language = language.title.clone();
            return Err(ExecMessage::NoDebuggerFor { language }.into());
        }
    };
    let path_of = |name| Some(judge.builder.tools.find(name, language).ok()?.path);
    let gdb = path_of("gdb").map(|path| Debugger::Gdb { path, family });
    let lldb = path_of("lldb").map(Debugger::Lldb);
    // On macOS gdb needs a signature that it seldom has.
    let best = if cfg!(target_os = "macos") {
        lldb.or(gdb)
    } else {
        gdb.or(lldb)
    };
    best.context(ExecMessage::DebuggerIsMissing)
}

impl Debugger {
    pub fn open(self, solution: &Job, source: &Path, reporter: &dyn Reporter) -> Result<Status> {
        let mut job = solution.clone();
        job.arguments.clear();
        let name = match self {
            Self::Gdb { path, family } => {
                let mut arguments = String::from("set args");
                for word in &solution.arguments {
                    arguments += &format!(" {}", quoted(&word.to_string_lossy()));
                }
                job.program = path.into();
                job = job.with(["-q", "-ex", &format!("{arguments} < {INPUT}")]);
                job = job.with(["-ex", "start"]);
                if family == Family::Rust {
                    // Otherwise a panic unwinds, and the program has ended before anyone can look.
                    job = job.with(["-ex", "break core::panicking::panic_fmt"]);
                }
                job = job.with([&solution.program]);
                "gdb"
            }
            Self::Lldb(path) => {
                job.program = path.into();
                let feed = format!("settings set target.input-path {INPUT}");
                job = job.with([
                    "-o",
                    &feed,
                    "-o",
                    "breakpoint set --name main",
                    "-o",
                    "run",
                    "--",
                ]);
                job = job.with([&solution.program]).with(&solution.arguments);
                "lldb"
            }
            Self::Pdb => {
                let options = write_python_start(solution, source)?;
                job = job.with(options).with([PYTHON_START, "--pdb"]);
                "pdb"
            }
        };
        reporter.note(ExecMessage::DebuggerStarts(name).into());

        process::run_attached(&job, None).with_context(|| ProcessError::CannotRun(name.into()))?;
        Ok(Status::Passed)
    }
}

/// Gives the interpreter's own options, which stand before the script.
fn write_python_start<'a>(solution: &'a Job, source: &Path) -> Result<&'a [OsString]> {
    let is_script = |word: &OsString| Path::new(word).is_absolute();
    let script = solution.arguments.iter().position(is_script).unwrap_or(0);
    let (options, command) = solution.arguments.split_at(script);
    let mut words = vec![source.to_string_lossy()];
    words.extend(command.iter().map(|word| word.to_string_lossy()));
    let folder = Path::new(&solution.folder);
    fs::write(
        folder.join("command.json"),
        serde_json::json!(words).to_string(),
    )?;
    fs::write(folder.join(PYTHON_START), include_str!("debugged.py"))?;
    Ok(options)
}

/// The folder that `.vscode/launch.json` names, emptied of the last solution.
pub fn editors_folder(judge: &Judge) -> Result<PathBuf> {
    let folder = judge.builder.state.join("debug");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)
        .with_context(|| FileError::CannotCreate(judge.workspace.root.name(&folder)))?;
    Ok(folder)
}

pub fn leave_for_editor(solution: &Job, plan: &BuildPlan) -> Result<()> {
    let language = &plan.language;
    match language.family {
        Some(Family::Python) => write_python_start(solution, &plan.source).map(drop),
        Some(Family::C | Family::Rust) => {
            let (built, folder) = (Path::new(&solution.program), Path::new(&solution.folder));
            fs::copy(built, folder.join(built.file_name().unwrap_or_default()))?;
            Ok(())
        }
        _ => {
            let language = language.title.clone();
            Err(ExecMessage::NoDebuggerFor { language }.into())
        }
    }
}

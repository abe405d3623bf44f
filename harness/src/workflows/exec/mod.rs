//! `exec`: one run on the harness's own input and output, or on one case, and perhaps in a debugger.

mod debug_build;
mod debugger;

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use harness_text::clean;

use super::target::Target;
use super::{Choice, Notice, WorkflowError, judging, new_judge};
use crate::build::Failure;
use crate::events::{Event, Progress, Reporter, Status};
use crate::judge::{Calls, Judge};
use crate::model::{ByteSize, Context, Diagnostic, Exit, FileError, Result};
use crate::process::{self, Cancel, ProcessError};
use crate::text::document::Document;
use crate::workspace::Workspace;

pub struct Options {
    pub choice: Choice,
    pub case: Option<String>,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// The judge's build.
    Plain,
    /// With symbols and checks.
    Debug,
    /// That build in a debugger.
    Debugger,
    /// That build is only put where an editor's debugger looks for it.
    ForEditor,
}

#[derive(Debug)]
pub enum ExecMessage {
    SeveralCases {
        name: String,
        cases: Vec<String>,
    },
    UsesLastFailure,
    UsesFirstCase(String),
    NoInputToDebug,
    /// It stands at the start of the solution.
    DebuggerStarts(&'static str),
    DebuggerIsMissing,
    NoDebuggerFor {
        language: String,
    },
}

pub fn exec(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let target = options.choice.resolve(workspace)?;
    let judge = new_judge(workspace, None, reporter, cancel)?;
    let source = target.solution(workspace)?;
    let (plan, limits) = judge.solution_plan(&target.problem, &source)?;
    let (name, settings) = (workspace.root.name(&source), &target.problem.settings);
    let input = chosen_input(&judge, &target, options, reporter)?;
    let mut debugger = None;
    if options.mode == Mode::Debugger {
        debugger = Some(debugger::find(&judge, &plan.language)?);
    }

    reporter.progress(Progress::Building(&name));
    let built = match options.mode {
        Mode::Plain => judge.builder.build(&plan)?,
        _ => debug_build::build(&judge.builder, &plan)?,
    };
    reporter.progress(Progress::Idle);
    let program = match built {
        Ok(program) => program,
        Err(Failure::Unavailable(why)) => return Err(why),
        Err(Failure::Rejected(errors)) => {
            reporter.error(Diagnostic::new(WorkflowError::DoesNotCompile(name)).because(errors));
            return Ok(Status::Failed);
        }
    };

    let folder = match options.mode {
        Mode::ForEditor => debugger::editors_folder(&judge)?,
        _ => judge.builder.scratch.folder()?,
    };
    let fed = folder.join(debugger::INPUT);
    if let Some(input) = &input {
        copy_clean(input, &fed)
            .with_context(|| FileError::CannotRead(workspace.root.name(input)))?;
    } else if io::stdin().is_terminal() {
        reporter.note(Notice::TypeTheInput(name.clone()).into());
    }
    if let Some(file) = &settings.input_file {
        match &input {
            Some(input) => copy_clean(input, &folder.join(file))?,
            None => drop(io::copy(
                &mut io::stdin(),
                &mut File::create(folder.join(file))?,
            )?),
        }
    }
    let mut calls = None;
    if program.call.is_some() {
        if input.is_none() {
            io::copy(&mut io::stdin(), &mut File::create(&fed)?)?;
        }
        let name = input
            .as_ref()
            .map_or("-".into(), |it| workspace.root.name(it));
        calls = Calls::of(&program, &[Document::read(&fed, name, ByteSize::mb(256))?])?;
        fs::write(&fed, calls.as_ref().map(Calls::steps).unwrap_or_default())?;
    }
    let job = program.job(&folder, limits).with(&settings.solution_args);
    if options.mode == Mode::ForEditor {
        return debugger::leave_for_editor(&job, &plan).map(|()| Status::Passed);
    }
    if let Some(debugger) = debugger {
        // It is now how the user stops the solution to look at it.
        cancel.ignore_ctrl_c();
        return debugger.open(&job, &source, reporter);
    }

    let is_fed = input.is_some() || calls.is_some();
    let stdin = is_fed.then(|| File::open(&fed)).transpose()?;
    let exit = process::run_attached(&job, stdin)
        .with_context(|| ProcessError::CannotRun(name.clone()))?;
    cancel.check()?;
    if let Some(calls) = &calls {
        reporter.report(Event::Product(calls.answers(&folder).concat().as_bytes()));
    }
    if let Some(file) = &settings.output_file
        && let Ok(output) = fs::read(folder.join(file))
    {
        reporter.report(Event::Product(&output));
    }
    if exit != Exit::Code(0) {
        reporter
            .error(Diagnostic::new(WorkflowError::EndedBadly(name)).because(process::ending(exit)));
        return Ok(Status::Failed);
    }
    Ok(Status::Passed)
}

/// `None` is the harness's own input. A debugger needs that for itself, so it always gets a file.
fn chosen_input(
    judge: &Judge,
    target: &Target,
    options: &Options,
    reporter: &dyn Reporter,
) -> Result<Option<PathBuf>> {
    let cases = || Result::<_>::Ok(target.cases(judge.workspace)?.cases);
    if let Some(name) = &options.case {
        let picked = judging::pick(cases()?, std::slice::from_ref(name))?;
        if let [only] = &picked[..] {
            return Ok(Some(only.input.clone()));
        }
        let (name, cases) = (name.clone(), picked.into_iter().map(|it| it.name).collect());
        return Err(ExecMessage::SeveralCases { name, cases }.into());
    }
    if matches!(options.mode, Mode::Plain | Mode::Debug) {
        return Ok(None);
    }
    let failed = judge.last_failing_input(&target.problem);
    if failed.is_file() {
        reporter.note(ExecMessage::UsesLastFailure.into());
        return Ok(Some(failed));
    }
    let first = cases()?.into_iter().next();
    let first = first.context(ExecMessage::NoInputToDebug)?;
    reporter.note(ExecMessage::UsesFirstCase(first.name).into());
    Ok(Some(first.input))
}

/// As the judge would send it.
fn copy_clean(input: &Path, to: &Path) -> Result<()> {
    io::copy(&mut clean::open(input)?, &mut File::create(to)?)?;
    Ok(())
}

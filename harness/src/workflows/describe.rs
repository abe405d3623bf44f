//! `describe`: print or save a description that the harness works out by itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::{Choice, new_judge, required, warn_of};
use crate::disk;
use crate::events::{Event, Progress, Reporter, Status, command};
use crate::inputs::{described, promises};
use crate::judge::Checker;
use crate::judge::evidence::Witnesses;
use crate::model::{ByteSize, Context, FileError, Locale, Message, Result};
use crate::process::Cancel;
use crate::text::document::Document;
use crate::workspace::{Problem, Role, Workspace};
use harness_infer::draft::{Draft, Unknown};

pub struct Options {
    pub problem: Option<String>,
    /// A file with the statement's text, or `-` for standard input.
    pub statement: Option<PathBuf>,
    pub saves: bool,
    /// Of the comments in a draft.
    pub locale: Locale,
}

#[derive(Debug)]
pub enum DescribeMessage {
    Exists(String),
    LearnedFromDisagreement,
    Saved(String),
    HasUnknownBounds(String),
    /// The draft so far, before its unknown bounds are asked for.
    AskingForBounds(String),
    Question(Unknown),
    LearnedWithLowerBounds,
}

pub fn describe(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let problem = &Choice::of(options.problem.clone())
        .resolve(workspace)?
        .problem;
    let path = problem.folder.join("input.spec");
    let name = workspace.root.name(&path);
    if options.saves && path.symlink_metadata().is_ok() {
        return Err(DescribeMessage::Exists(name).into());
    }
    let Drafted { text, is_complete } =
        match learned(workspace, problem, options, reporter, cancel)? {
            Some(text) => Drafted {
                text,
                is_complete: true,
            },
            None => drafted(workspace, problem, options, reporter, cancel)?,
        };
    reporter.report(Event::Description(&text));
    if !options.saves {
        return Ok(Status::Passed);
    }

    disk::create(&path, text.as_bytes()).with_context(|| FileError::CannotWrite(name.clone()))?;
    if is_complete {
        reporter.done(DescribeMessage::Saved(name).into());
        reporter.report(Event::Next(&[command(&["check", &problem.id])]));
    } else {
        reporter.warn(DescribeMessage::HasUnknownBounds(name).into());
    }
    Ok(Status::Passed)
}

struct Drafted {
    text: String,
    is_complete: bool,
}

fn drafted(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Drafted> {
    let statement = match &options.statement {
        Some(file) => Some(read_statement(file)?),
        None => described::statement(workspace, problem)?,
    };
    let mut draft = described::draft(workspace, problem, statement.as_deref())?;
    let in_words = |draft: &Draft| draft.written(&|note| note.wording(options.locale).text);
    if io::stdin().is_terminal() && !draft.unknowns().is_empty() {
        reporter.note(DescribeMessage::AskingForBounds(in_words(&draft)).into());
        ask_for_bounds(&mut draft, reporter)?;
    }
    let mut text = in_words(&draft);
    if let Some(guess) = draft
        .guess()
        .filter(|_| !problem.accepted(workspace).is_empty())
    {
        let judge = new_judge(workspace, None, reporter, cancel)?;
        let checker = required(Checker::of(&judge, problem)?)?;
        let witnesses = Witnesses::of(&judge, problem, Vec::new(), None)?;
        reporter.progress(Progress::AskingReference);
        let promises = promises::learn(&judge, problem, &checker, &witnesses, &guess)?;
        if !promises.is_empty() {
            reporter.note(DescribeMessage::LearnedFromDisagreement.into());
            text = promises.added_to(&text);
        }
    }
    Ok(Drafted {
        text,
        is_complete: draft.unknowns().is_empty(),
    })
}

/// A validator is surer than a statement, unless the user has brought one.
fn learned(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Option<String>> {
    if options.statement.is_some()
        || problem.settings.is_function
        || problem.programs(Role::Validator, workspace)?.is_empty()
    {
        return Ok(None);
    }
    let judge = new_judge(workspace, None, reporter, cancel)?;
    let mut warnings = Vec::new();
    reporter.progress(Progress::ReadingValidator);
    let learned = described::learn(&judge, problem, &mut warnings)?;
    reporter.progress(Progress::Idle);
    warn_of(warnings, reporter);
    let Some(learned) = learned else {
        return Ok(None);
    };
    if !learned.has_true_bounds {
        reporter.note(DescribeMessage::LearnedWithLowerBounds.into());
    }
    // As an `input.spec` it also rules on cases, so it must not leave valid inputs out.
    Ok(Some(learned.wider.unwrap_or(learned.text)))
}

fn read_statement(file: &Path) -> Result<String> {
    const LARGEST: ByteSize = ByteSize::mb(1);
    if file != Path::new("-") {
        return Ok(Document::read(file, file.display().to_string(), LARGEST)?.text);
    }
    let mut bytes = Vec::new();
    io::Read::read_to_end(&mut io::Read::take(io::stdin(), LARGEST.0), &mut bytes)?;
    Ok(crate::text::document::decode(&bytes))
}

/// An empty line leaves a bound unknown, and the end of the input leaves all the rest.
fn ask_for_bounds(draft: &mut Draft, reporter: &dyn Reporter) -> Result<()> {
    for unknown in draft.unknowns() {
        loop {
            reporter.note(DescribeMessage::Question(unknown.clone()).into());
            let mut line = String::new();
            if io::stdin().read_line(&mut line)? == 0 {
                return Ok(());
            }
            if line.trim().is_empty() {
                break;
            }
            match draft.set_bound(&unknown, &line) {
                Ok(()) => break,
                Err(error) => reporter.error(error.into()),
            }
        }
    }
    Ok(())
}

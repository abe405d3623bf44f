//! `add`: save one case from a paste, a pipe or files, or all that a pasted problem has.

mod pasted;
mod receive;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use harness_text::clean;

use super::saving::{self, LockedCases, NewCase};
use super::{Choice, new_judge, required};
use crate::events::{Event, Progress, Reporter, Status, command};
use crate::import::examples::Examples;
use crate::import::{Package, ids};
use crate::judge::evidence::{Validators, Validity, Witnesses};
use crate::judge::{CaseRunner, Checker, Judge};
use crate::model::{Diagnostic, Result};
use crate::process::Cancel;
use crate::process::scratch::Scratch;
use crate::text::names::composed;
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role, Workspace};
use pasted::Untouched;
use receive::{Received, receive};

#[derive(Clone)]
pub struct Options {
    pub problem: Option<String>,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    pub name: Option<String>,
    pub is_forced: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Paste {
    Input,
    InputOrProblem,
    Answer,
    AnswerOrNothing,
}

#[derive(Debug)]
pub enum AddMessage {
    Prompt(Paste),
    BadName(String),
    NameTaken { id: String, name: String },
    OnePipeForBoth,
    NoInput,
    UnreadExamples(usize),
    CannotReadStandardInput,
    LineCutByTerminal,
    HasAnotherAnswer { input: String, answer: String },
    HasNoPlaceForAnswer { input: String },
    NotValid(Diagnostic),
    CannotValidate(Diagnostic),
    ReferenceFailed(Diagnostic),
    ReferenceTooSlow,
    NoReference { id: String },
    IsACaseAlready(String),
    SavedWithYourAnswer { file: String },
    SavedWithReferenceAnswer { file: String, start: String },
    SavedWithNoAnswer { file: String },
}

pub fn add(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let problem = &Choice::of(options.problem.clone())
        .resolve(workspace)?
        .problem;
    // A bad name is refused before anything is pasted.
    name_for(options, problem, &problem.cases(workspace)?.cases)?;
    let is_interactive = !problem.programs(Role::Interactor, workspace)?.is_empty();
    let scratch = Scratch::new(&workspace.state().join("scratch"))?;
    let new = match receive(
        options,
        problem,
        is_interactive,
        &scratch.folder()?,
        reporter,
    )? {
        Received::Case(new) => new,
        Received::Examples(found, text) => {
            let untouched = Untouched::of(problem, workspace)?;
            if problem.settings.arguments.is_empty() && !found.names.iter().all(|it| it == "_") {
                let mut names = Package::default();
                names.set_words("arguments", &found.names);
                pasted::merge(names, problem, workspace, cancel)?;
            }
            let status = add_examples(workspace, problem, options, &found, reporter, cancel)?;
            untouched.renew(&problem.id, &text, workspace, reporter)?;
            return Ok(status);
        }
        Received::Problem(package, text) => {
            let untouched = Untouched::of(problem, workspace)?;
            let imported = pasted::merge(*package, problem, workspace, cancel)?;
            super::import::show(&problem.id, &[imported], workspace, reporter)?;
            untouched.renew(&problem.id, &text, workspace, reporter)?;
            reporter.report(Event::Next(&[command(&["check", &problem.id])]));
            return Ok(Status::Passed);
        }
    };
    add_case(workspace, problem, options, new, reporter, cancel)
}

/// Each example of a pasted table or statement becomes a case.
fn add_examples(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    found: &Examples,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    if found.unread > 0 {
        reporter.warn(AddMessage::UnreadExamples(found.unread).into());
    }
    let scratch = Scratch::new(&workspace.state().join("scratch"))?;
    for (number, example) in (1..).zip(&found.examples) {
        let folder = scratch.folder()?;
        let (input, answer) = (folder.join("input"), folder.join("answer"));
        std::fs::write(&input, example.input())?;
        std::fs::write(&answer, example.answer())?;
        let new = NewCase {
            input,
            answer: Some(answer),
            maker: None,
        };
        let mut options = options.clone();
        if let Some(name) = &mut options.name
            && found.examples.len() > 1
        {
            *name += &format!("_{number}");
        }
        add_case(workspace, problem, &options, new, reporter, cancel)?;
    }
    Ok(Status::Passed)
}

fn add_case(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    mut new: NewCase,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let is_interactive = !problem.programs(Role::Interactor, workspace)?.is_empty();
    if is_known(
        &LockedCases::of_problem(problem, workspace)?,
        &new,
        workspace,
        reporter,
    )? {
        return Ok(Status::Passed);
    }

    let judge = new_judge(workspace, None, reporter, cancel)?;
    let mut runner = CaseRunner::new(&judge)?;
    if !options.is_forced {
        validate(&judge, &mut runner, problem, &new.input, reporter)?;
    }
    if new.answer.is_none() && !is_interactive {
        ask_references(&judge, &mut runner, problem, &mut new, reporter)?;
    }

    // Another `add` may have saved a case in the meantime, so the name is chosen only now.
    let locked = LockedCases::of_problem(problem, workspace)?;
    if is_known(&locked, &new, workspace, reporter)? {
        return Ok(Status::Passed);
    }
    let case = match locked.twin(&new.input).cloned() {
        None => locked.save(
            &problem.folder,
            &name_for(options, problem, &locked.cases)?,
            &new,
        )?,
        Some(twin) if new.answer.is_none() => {
            reporter.done(AddMessage::IsACaseAlready(twin.name).into());
            return Ok(Status::Passed);
        }
        Some(twin) if twin.input != problem.folder.join(format!("{}.in", twin.name)) => {
            return Err(AddMessage::HasNoPlaceForAnswer {
                input: workspace.root.name(&twin.input),
            }
            .into());
        }
        Some(mut twin) => {
            locked.add_answer(&mut twin, &new)?;
            twin
        }
    };
    let file = workspace.root.name(&case.input);
    let saved = match &case.answer {
        Some(_) if new.maker.is_none() => AddMessage::SavedWithYourAnswer { file },
        Some(answer) => AddMessage::SavedWithReferenceAnswer {
            file,
            start: start_of(answer)?,
        },
        None => AddMessage::SavedWithNoAnswer { file },
    };
    reporter.done(saved.into());
    reporter.report(Event::Next(&[command(&[
        "run",
        &problem.id,
        "--case",
        &case.name,
    ])]));
    Ok(Status::Passed)
}

/// Whether a case has this input and an answer. Another answer than that one is an error.
fn is_known(
    locked: &LockedCases,
    new: &NewCase,
    workspace: &Workspace,
    reporter: &dyn Reporter,
) -> Result<bool> {
    let Some(Case {
        name,
        input,
        answer: Some(answer),
    }) = locked.twin(&new.input)
    else {
        return Ok(false);
    };
    if let Some(given) = &new.answer
        && !clean::same(given, answer)?
    {
        return Err(AddMessage::HasAnotherAnswer {
            input: workspace.root.name(input),
            answer: workspace.root.name(answer),
        }
        .into());
    }
    reporter.done(AddMessage::IsACaseAlready(name.clone()).into());
    Ok(true)
}

fn name_for(options: &Options, problem: &Problem, present: &[Case]) -> Result<String> {
    let is_free = |name: &str| {
        saving::is_free(&problem.folder, name)
            && present.iter().all(|it| !it.name.eq_ignore_ascii_case(name))
    };
    let Some(name) = options.name.as_ref().map(composed) else {
        let mut names = (1..).map(|number: u64| format!("added_{number}"));
        return Ok(names.find(|name| is_free(name)).unwrap_or_default());
    };
    if ids::portable(&name) != name || name.starts_with('.') {
        return Err(AddMessage::BadName(name).into());
    }
    if !is_free(&name) {
        return Err(AddMessage::NameTaken {
            id: problem.id.clone(),
            name,
        }
        .into());
    }
    Ok(name)
}

fn validate(
    judge: &Judge,
    runner: &mut CaseRunner,
    problem: &Problem,
    input: &Path,
    reporter: &dyn Reporter,
) -> Result<()> {
    reporter.progress(Progress::Validating(&problem.id));
    let validity = match Validators::of(judge, problem)? {
        Ok(validators) => validators.validate(runner, input)?,
        Err(failure) => Validity::Unknown(failure.diagnostic()),
    };
    match validity {
        Validity::Valid => Ok(()),
        Validity::Invalid(why) => Err(AddMessage::NotValid(why).into()),
        Validity::Unknown(why) => Err(AddMessage::CannotValidate(why).into()),
    }
}

fn ask_references(
    judge: &Judge,
    runner: &mut CaseRunner,
    problem: &Problem,
    new: &mut NewCase,
    reporter: &dyn Reporter,
) -> Result<()> {
    reporter.progress(Progress::AskingReference);
    let witnesses = Witnesses::of(judge, problem, Vec::new(), None)?;
    let mut settled = Ok(None);
    if witnesses.first_plan().is_some() {
        settled = witnesses.settle(runner, &required(Checker::of(judge, problem)?)?, &new.input)?;
    }
    match settled.map_err(|failure| AddMessage::ReferenceFailed(failure.diagnostic()))? {
        Some(settled) => {
            new.answer = Some(runner.clean(&settled.answer, "cleaned")?.0);
            new.maker = Some(settled.maker);
        }
        None if witnesses.has_a_lead() => reporter.warn(AddMessage::ReferenceTooSlow.into()),
        None => reporter.warn(
            AddMessage::NoReference {
                id: problem.id.clone(),
            }
            .into(),
        ),
    }
    Ok(())
}

fn start_of(file: &Path) -> Result<String> {
    let mut start = Vec::new();
    File::open(file)?.take(400).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" "))
}

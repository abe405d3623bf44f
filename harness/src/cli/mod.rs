//! The command line: it parses the arguments, calls one workflow, and hands it the reports that are wanted.

mod arguments;
mod options;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::events::{Event, Reporter, Status};
use crate::model::{Locale, Result};
use crate::process::{self, Cancel};
use crate::report::{self, JsonShape, Reports, Wanted};
use crate::workflows::{self};
use crate::workspace::Workspace;
use arguments::{Cli, Command};

pub fn main() -> ExitCode {
    let locale = report::locale::chosen();
    let mut definition = Cli::command();
    if locale == Locale::Korean {
        definition = report::usage::in_korean(definition);
    }
    let parsed = definition
        .try_get_matches()
        .and_then(|matches| Cli::from_arg_matches(&matches));
    let command = parsed
        .unwrap_or_else(|error| report::usage::exit(error, locale))
        .command;

    let (reports, cancel) = (Reports::new(wanted(&command), locale), Cancel::default());
    let ending = reports
        .make_way()
        .and_then(|()| run(command, locale, &reports, &cancel));
    let status = reports.finish(ending, &cancel);
    ExitCode::from(if cancel.is_set() {
        process::INTERRUPTED_STATUS
    } else {
        status as u8
    })
}

fn wanted(command: &Command) -> Wanted {
    let json = |is_asked: bool, shape| Wanted {
        json: is_asked.then_some(shape),
        ..Wanted::default()
    };
    match command {
        Command::All(arguments::All { judging, .. })
        | Command::Run(arguments::Run { judging, .. }) => Wanted {
            junit: judging.junit.clone(),
            html: judging.html.clone(),
            is_verbose: judging.verbose,
            ..json(judging.json, JsonShape::Judging)
        },
        Command::Check(check) => Wanted {
            html: check.html.clone(),
            ..json(check.hunting.json, JsonShape::Check)
        },
        Command::Stress(stress) => json(stress.hunting.json, JsonShape::Stress),
        _ => Wanted::default(),
    }
}

fn run(
    command: Command,
    locale: Locale,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let here = Workspace::find;
    match command {
        Command::All(all) => workflows::judging::all(&here()?, &all.into(), reporter, cancel),
        Command::Run(run) => {
            if run.watched {
                process::again::follow_parent();
            }
            workflows::judging::run(&here()?, &run.into(), reporter, cancel)
        }
        Command::Exec(exec) => workflows::exec::exec(&here()?, &exec.into(), reporter, cancel),
        Command::Show { problem } => workflows::show::show(&here()?, problem, reporter),
        Command::List => workflows::list::list(&here()?, reporter),
        Command::Check(check) => {
            if check.watched {
                process::again::follow_parent();
            }
            let (workspace, wants_page) = (here()?, check.html.is_some());
            let only_prepares = check.prepare;
            let options: workflows::check::Options = check.into();
            if only_prepares {
                return workflows::check::prepare(&workspace, &options.hunt, reporter, cancel);
            }
            if wants_page {
                workflows::show::introduce(&workspace, &options.hunt.choice, reporter)?;
            }
            workflows::check::check(&workspace, &options, reporter, cancel)
        }
        Command::Bundle { solution, output } => {
            let options = workflows::bundle::Options {
                choice: solution.into(),
                output,
            };
            workflows::bundle::bundle(&here()?, &options, reporter, cancel)
        }
        Command::Stress(stress) => {
            workflows::stress::stress(&here()?, &stress.into(), reporter, cancel)
        }
        Command::Gen(generate) => {
            workflows::generate::generate(&here()?, &generate.into(), reporter, cancel)
        }
        Command::Describe {
            problem,
            statement,
            save,
        } => {
            let options = workflows::describe::Options {
                problem,
                statement,
                saves: save,
                locale,
            };
            workflows::describe::describe(&here()?, &options, reporter, cancel)
        }
        Command::Verify { problem, jobs } => {
            let options = workflows::verify::Options {
                problem,
                jobs: jobs.jobs,
            };
            workflows::verify::verify(&here()?, &options, reporter, cancel)
        }
        Command::New {
            id,
            language,
            checker,
        } => workflows::new::new(
            &here()?,
            &workflows::new::Options {
                id,
                language,
                is_a_checker: checker,
            },
            reporter,
            cancel,
        ),
        Command::Add {
            problem,
            input,
            answer,
            name,
            force,
        } => {
            let options = workflows::add::Options {
                problem,
                input,
                answer,
                name,
                is_forced: force,
            };
            workflows::add::add(&here()?, &options, reporter, cancel)
        }
        Command::Import { source, id } => workflows::import::import(
            &here()?,
            &workflows::import::Options { source, id },
            reporter,
            cancel,
        ),
        Command::Listen { port, new } => {
            workflows::listen::listen(&here()?, port, new, reporter, cancel)
        }
        Command::Doctor => workflows::doctor::doctor(&here()?, reporter, cancel),
        Command::Watch { problem, jobs } => {
            workflows::watch::watch(&here()?, problem, jobs.jobs, locale, reporter, cancel)
        }
        Command::Init {
            folder,
            archives,
            vscode,
        } => {
            let options = workflows::init::Options { folder, archives };
            let status = workflows::init::init(&options, reporter)?;
            if vscode {
                workflows::vscode::set_up(options.folder.as_deref(), reporter)?;
            }
            Ok(status)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "harness", &mut script);
            reporter.report(Event::Product(&script));
            Ok(Status::Passed)
        }
    }
}

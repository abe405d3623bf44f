//! The command line: it parses the arguments, calls one workflow, and hands it the reports that are wanted.

mod arguments;
mod options;
mod values;

use std::process::ExitCode;

use crate::events::{Event, Reporter, Status};
use crate::model::{Locale, Result};
use crate::process::{self, Cancel};
use crate::report::{self, JsonShape, Reports, Wanted};
use crate::workflows::{
    add, bundle, check, describe, doctor, exec, generate, import, init, judging, list, listen, new,
    show, stress, verify, vscode, watch,
};
use crate::workspace::Workspace;
use options::Flags;

pub fn main() -> ExitCode {
    let locale = report::locale::chosen();
    let mut definition = arguments::definition();
    if locale == Locale::Korean {
        definition = report::usage::in_korean(definition);
    }
    let matches = definition
        .try_get_matches()
        .unwrap_or_else(|error| report::usage::exit(error, locale));
    let (command, given) = matches.subcommand().expect("clap requires a command");
    let flags = Flags(given);

    let (reports, cancel) = (
        Reports::new(wanted(command, &flags), locale),
        Cancel::default(),
    );
    let ending = reports
        .make_way()
        .and_then(|()| run(command, &flags, locale, &reports, &cancel));
    let status = reports.finish(ending, &cancel);
    ExitCode::from(if cancel.is_set() {
        process::INTERRUPTED_STATUS
    } else {
        status as u8
    })
}

fn wanted(command: &str, flags: &Flags) -> Wanted {
    let json = |shape| Wanted {
        json: flags.has("json").then_some(shape),
        ..Wanted::default()
    };
    match command {
        "all" | "run" => Wanted {
            junit: flags.get("junit"),
            html: flags.get("html"),
            is_verbose: flags.has("verbose"),
            ..json(JsonShape::Judging)
        },
        "check" => Wanted {
            html: flags.get("html"),
            ..json(JsonShape::Check)
        },
        "stress" => json(JsonShape::Stress),
        _ => Wanted::default(),
    }
}

fn run(
    command: &str,
    flags: &Flags,
    locale: Locale,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let (here, problem) = (Workspace::find, || flags.get("PROBLEM"));
    if matches!(command, "run" | "check") && flags.has("watched") {
        process::again::follow_parent();
    }
    match command {
        "all" => judging::all(&here()?, &flags.all(), reporter, cancel),
        "run" => judging::run(&here()?, &flags.run(), reporter, cancel),
        "exec" => exec::exec(&here()?, &flags.exec(), reporter, cancel),
        "show" => show::show(&here()?, problem(), reporter),
        "list" => list::list(&here()?, reporter),
        "check" if flags.has("prepare") => {
            check::prepare(&here()?, &flags.check().hunt, reporter, cancel)
        }
        "check" => {
            let (workspace, options) = (here()?, flags.check());
            if flags.0.contains_id("html") {
                show::introduce(&workspace, &options.hunt.choice, reporter)?;
            }
            check::check(&workspace, &options, reporter, cancel)
        }
        "bundle" => {
            let options = bundle::Options {
                choice: flags.choice(),
                output: flags.get("output"),
            };
            bundle::bundle(&here()?, &options, reporter, cancel)
        }
        "stress" => stress::stress(&here()?, &flags.stress(), reporter, cancel),
        "gen" => generate::generate(&here()?, &flags.generate(), reporter, cancel),
        "describe" => {
            let options = describe::Options {
                problem: problem(),
                statement: flags.get("statement"),
                saves: flags.has("save"),
                locale,
            };
            describe::describe(&here()?, &options, reporter, cancel)
        }
        "verify" => {
            let options = verify::Options {
                problem: problem(),
                jobs: flags.get("jobs"),
            };
            verify::verify(&here()?, &options, reporter, cancel)
        }
        "new" => {
            let options = new::Options {
                id: flags.get("ID").unwrap_or_default(),
                language: flags.get("language"),
                is_a_checker: flags.has("checker"),
            };
            new::new(&here()?, &options, reporter, cancel)
        }
        "add" => {
            let options = add::Options {
                problem: problem(),
                input: flags.get("input"),
                answer: flags.get("answer"),
                name: flags.get("name"),
                is_forced: flags.has("force"),
            };
            add::add(&here()?, &options, reporter, cancel)
        }
        "import" => {
            let options = import::Options {
                source: flags.get("SOURCE").unwrap_or_default(),
                id: flags.get("id"),
            };
            import::import(&here()?, &options, reporter, cancel)
        }
        "listen" => listen::listen(
            &here()?,
            flags.get("port"),
            flags.has("new"),
            reporter,
            cancel,
        ),
        "doctor" => doctor::doctor(&here()?, reporter, cancel),
        "watch" => watch::watch(
            &here()?,
            problem(),
            flags.get("jobs"),
            locale,
            reporter,
            cancel,
        ),
        "init" => {
            let options = init::Options {
                folder: flags.get("FOLDER"),
                archives: flags.each("archive"),
            };
            let status = init::init(&options, reporter)?;
            if flags.has("vscode") {
                vscode::set_up(options.folder.as_deref(), reporter)?;
            }
            Ok(status)
        }
        "completions" => {
            let mut script = Vec::new();
            if let Some(shell) = flags.get::<clap_complete::Shell>("SHELL") {
                clap_complete::generate(
                    shell,
                    &mut arguments::definition(),
                    "harness",
                    &mut script,
                );
            }
            reporter.report(Event::Product(&script));
            Ok(Status::Passed)
        }
        _ => unreachable!("`arguments` has no command {command}"),
    }
}

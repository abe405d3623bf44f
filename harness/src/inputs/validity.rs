//! Whether an input is valid: by the user's description, and by the problem's validators.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use crate::build::{Built, Program, built};
use crate::judge::{CaseRunner, Crash, Judge, diagnose, own_job};
use crate::model::{ByteSize, Diagnostic, Exit, Result};
use crate::process::Input;
use crate::text::document::read_bounded;
use crate::workspace::{Description, Problem, Role};

/// Inputs are held in memory to be checked against a description, shrunk and saved.
pub(super) const LARGEST_INPUT: ByteSize = ByteSize::mb(256);

#[derive(Debug)]
pub enum InputError {
    ValidatorObjects {
        name: String,
        objection: Crash,
    },
    WrongSuccessStatus {
        name: String,
        status: i32,
        wanted: i32,
    },
    GeneratorPrintedInvalid(String),
    DescriptionCannotCheck,
}

pub enum Validity {
    Valid,
    Invalid(Diagnostic),
    /// A validator failed.
    Unknown(Diagnostic),
}

pub struct Validators {
    /// The user's `input.spec`.
    pub description: Option<Arc<Description>>,
    programs: Vec<Program>,
    arguments: Vec<String>,
    success: Option<i32>,
}

impl Validators {
    pub fn of(judge: &Judge, problem: &Problem) -> Result<Built<Self>> {
        Ok(Ok(Self {
            description: problem.description(judge.workspace)?.map(Arc::new),
            programs: built!(judge.own_programs(problem, Role::Validator)?),
            arguments: problem.settings.validator_args.clone(),
            success: problem.settings.validator_success,
        }))
    }

    pub fn is_empty(&self) -> bool {
        self.description.is_none() && self.programs.is_empty()
    }

    /// The file must be clean.
    pub fn validate(&self, runner: &mut CaseRunner, input: &Path) -> Result<Validity> {
        if let Some(description) = &self.description {
            let bytes = match read_bounded(input, LARGEST_INPUT) {
                Ok(bytes) => bytes,
                Err(error) => {
                    return Ok(Validity::Unknown(
                        Diagnostic::new(InputError::DescriptionCannotCheck).because(error),
                    ));
                }
            };
            if let Some(objection) = description.objection(&bytes) {
                return Ok(Validity::Invalid(objection));
            }
        }
        self.ask_programs(runner, input)
    }

    pub(super) fn ask_programs(&self, runner: &mut CaseRunner, input: &Path) -> Result<Validity> {
        for validator in &self.programs {
            let job = own_job(validator, &runner.room).with(&self.arguments);
            if self.success.is_none_or(|status| status == 0)
                && runner
                    .run_warm(validator, &job, &self.arguments, Some(input), "validated")?
                    .is_some()
            {
                continue;
            }
            let (run, ()) = runner
                .runner
                .run(&job, Input::File(File::open(input)?), |_| Ok(()))?;
            let name = validator.name.clone();
            let error = match (run.exit, self.success) {
                (Exit::Code(0 | 42), None) => continue,
                (Exit::Code(status), Some(wanted)) if status == wanted => continue,
                (Exit::Code(status @ (0 | 42)), Some(wanted)) => InputError::WrongSuccessStatus {
                    name,
                    status,
                    wanted,
                },
                // Signal 6 is a failed `assert`, which is how many validators object.
                (Exit::Code(_) | Exit::Signal(6), _) if !diagnose::broke_down(&run) => {
                    let last_line = run.stderr.text().lines().last().map(str::to_owned);
                    let objection = diagnose::crash(&run).unwrap_or(Crash {
                        said: last_line,
                        ..Crash::default()
                    });
                    InputError::ValidatorObjects { name, objection }
                }
                _ => {
                    return Ok(Validity::Unknown(diagnose::own_failure(
                        Role::Validator,
                        &name,
                        &run,
                        &job,
                    )));
                }
            };
            return Ok(Validity::Invalid(error.into()));
        }
        Ok(Validity::Valid)
    }
}

//! Inputs that the problem's own programs print.

use super::validity::LARGEST_INPUT;
use super::{InputError, InputSource, Made, Request, ValidInput, Validators, Validity};
use crate::build::Program;
use crate::judge::{CaseRunner, diagnose, own_job};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::process::Input;
use crate::text::document::read_bounded;
use crate::workspace::Role;

/// Prints one input for each seed.
pub struct Generator(pub Program);

/// Prints one input, usually a large one.
pub struct Fixed(pub Program);

impl InputSource for Generator {
    fn edges(&self) -> Vec<Request<'_>> {
        Vec::new()
    }

    fn random(&self, seed: u64, step: u64) -> Option<Request<'_>> {
        // Every language can read a seed below 2^31.
        let seed = seed.wrapping_mul(1_000_003).wrapping_add(step) % (1 << 31);
        Some(Request::Printed {
            by: &self.0,
            seed: Some(seed),
        })
    }
}

impl InputSource for Fixed {
    fn edges(&self) -> Vec<Request<'_>> {
        vec![Request::Printed {
            by: &self.0,
            seed: None,
        }]
    }

    fn random(&self, _seed: u64, _step: u64) -> Option<Request<'_>> {
        None
    }
}

pub(super) fn print(
    runner: &mut CaseRunner,
    program: &Program,
    seed: Option<u64>,
    name: &str,
    validators: &Validators,
) -> Result<Made> {
    let arguments = Vec::from_iter(seed.map(|seed| seed.to_string()));
    let mut job = own_job(program, &runner.room).with(&arguments);
    job.output_limit = ByteSize(LARGEST_INPUT.0 - 1);
    let mut warm = None;
    if seed.is_some() {
        warm = runner.run_warm(program, &job, &arguments, None, "generated")?;
    }
    let printed = match warm {
        Some(printed) => printed,
        None => {
            let (run, printed) = runner.run_to_file(&job, Input::Nothing, "generated")?;
            if !run.succeeded() {
                let failure = diagnose::own_failure(Role::Generator, name, &run, &job);
                return Ok(Made::Fault(failure));
            }
            printed
        }
    };
    let (file, _) = runner.clean(&printed, "made")?;
    Ok(match validators.validate(runner, &file)? {
        Validity::Valid => Made::Valid(Box::new(ValidInput {
            bytes: read_bounded(&file, LARGEST_INPUT)?,
            file,
            is_guessed: false,
            described: None,
        })),
        Validity::Invalid(why) => Made::Fault(
            Diagnostic::new(InputError::GeneratorPrintedInvalid(name.to_owned())).because(why),
        ),
        Validity::Unknown(why) => Made::Fault(why),
    })
}

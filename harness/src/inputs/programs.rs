//! Inputs that the problem's own programs print.

use super::{InputSource, Made, Request, ValidInput};
use crate::build::Program;
use crate::judge::evidence::{LARGEST_INPUT, Validators, Validity, ValidityError};
use crate::judge::{CaseRunner, diagnose, own_job};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::process::Input;
use crate::text::document::read_bounded;
use crate::workspace::Role;

/// A generator, which prints one input for each seed, or a `fixed*` program, which prints just one.
pub struct Printer {
    pub program: Program,
    pub role: Role,
}

impl InputSource for Printer {
    fn edges(&self) -> Vec<Request<'_>> {
        let request = Request::Printed {
            by: self,
            seed: None,
        };
        Vec::from_iter((self.role == Role::Fixed).then_some(request))
    }

    fn random(&self, seed: u64, step: u64) -> Option<Request<'_>> {
        // Every language can read a seed below 2^31.
        let seed = Some(seed.wrapping_mul(1_000_003).wrapping_add(step) % (1 << 31));
        (self.role == Role::Generator).then_some(Request::Printed { by: self, seed })
    }
}

impl Printer {
    pub(super) fn print(
        &self,
        runner: &mut CaseRunner,
        seed: Option<u64>,
        name: &str,
        validators: &Validators,
    ) -> Result<Made> {
        let arguments = Vec::from_iter(seed.map(|seed| seed.to_string()));
        let mut job = own_job(&self.program, &runner.room).with(&arguments);
        job.output_limit = ByteSize(LARGEST_INPUT.0 - 1);
        let mut warm = None;
        if seed.is_some() {
            warm = runner.run_warm(&self.program, &job, &arguments, None, "generated")?;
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
                Diagnostic::new(ValidityError::GeneratorPrintedInvalid(name.to_owned()))
                    .because(why),
            ),
            Validity::Unknown(why) => Made::Fault(why),
        })
    }
}

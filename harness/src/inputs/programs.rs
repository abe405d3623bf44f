//! Inputs that the problem's own programs print.

use std::path::PathBuf;

use super::{InputSource, Made, Request, ValidInput};
use crate::build::{BuildPlan, Program};
use crate::judge::evidence::{LARGEST_INPUT, Sources, Validators, Validity, ValidityError};
use crate::judge::{CaseRunner, diagnose, own_job};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::process::Input;
use crate::store::Fingerprint;
use crate::text::document::read_bounded;
use crate::workspace::Role;

/// A generator, which prints one input for each seed, or a `fixed*` program, which prints just one.
pub struct Printer {
    pub program: Program,
    pub role: Role,
    sources: Option<Sources>,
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
    pub fn new(program: Program, plan: &BuildPlan, role: Role) -> Self {
        let sources = Sources::of(&program, plan);
        Self {
            program,
            role,
            sources,
        }
    }

    /// `None` if it is not known what it prints from.
    pub fn fingerprint(&self) -> Option<String> {
        Some(self.sources.as_ref()?.fingerprint.finish())
    }

    pub(super) fn print(
        &self,
        runner: &mut CaseRunner,
        seed: Option<u64>,
        name: &str,
        validators: &Validators,
    ) -> Result<Made> {
        let given = Fingerprint::default().text(format!("seed {seed:?}"));
        let rerun = self.sources.as_ref().map(|it| it.rerun(&given));
        let (file, bytes) = if let Some(kept) = rerun.as_ref().and_then(|it| it.recall(runner)) {
            (runner.write("made", &kept.bytes)?, kept.bytes.to_vec())
        } else {
            let before = runner.runner.cpu_used();
            let file = match self.run(runner, seed, name)? {
                Ok(printed) => runner.clean(&printed, "made")?.0,
                Err(failure) => return Ok(Made::Fault(failure)),
            };
            let bytes = read_bounded(&file, LARGEST_INPUT)?;
            if let Some(rerun) = rerun {
                rerun.keep(runner, &bytes, runner.runner.cpu_used() - before);
            }
            (file, bytes)
        };
        Ok(match validators.validate(runner, &file)? {
            Validity::Valid => Made::Valid(Box::new(ValidInput {
                bytes,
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

    /// The file with its output, or how the program failed.
    fn run(
        &self,
        runner: &mut CaseRunner,
        seed: Option<u64>,
        name: &str,
    ) -> Result<Result<PathBuf>> {
        let arguments = Vec::from_iter(seed.map(|seed| seed.to_string()));
        let mut job = own_job(&self.program, &runner.room).with(&arguments);
        job.output_limit = ByteSize(LARGEST_INPUT.0 - 1);
        if seed.is_some()
            && let Some(printed) =
                runner.run_warm(&self.program, &job, &arguments, None, "generated")?
        {
            return Ok(Ok(printed));
        }
        let (run, printed) = runner.run_to_file(&job, Input::Nothing, "generated")?;
        Ok(match run.succeeded() {
            true => Ok(printed),
            false => Err(diagnose::own_failure(Role::Generator, name, &run, &job)),
        })
    }
}

//! Whether an input is valid: by the user's description, and by the problem's validators.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use harness_text::clean;

use super::Sources;
use crate::build::{Built, Program, built};
use crate::judge::{CaseRunner, Crash, Judge, diagnose, own_job};
use crate::model::{ByteSize, Diagnostic, Exit, Result};
use crate::process::Input;
use crate::store::Fingerprint;
use crate::text::document::read_bounded;
use crate::workspace::{Description, Problem, Role};

/// Inputs are held in memory to be checked against a description, shrunk and saved.
pub const LARGEST_INPUT: ByteSize = ByteSize::mb(256);

#[derive(Debug)]
pub enum ValidityError {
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
    RefusesExample {
        input: String,
        why: Diagnostic,
    },
    /// The warning that one of an archive's programs is not used.
    Dismissed(Diagnostic),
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
    programs: Vec<(Program, Option<Sources>)>,
    arguments: Vec<String>,
    success: Option<i32>,
}

impl Validators {
    pub fn of(judge: &Judge, problem: &Problem) -> Result<Built<Self>> {
        let (description, mut programs) = (
            problem.description(judge.workspace)?.map(Arc::new),
            Vec::new(),
        );
        for plan in judge.plans(problem, &[Role::Validator])? {
            let program = built!(judge.own_program(&plan, Role::Validator)?);
            let sources = Sources::of(&program, &plan);
            programs.push((program, sources));
        }
        Ok(Ok(Self {
            description,
            programs,
            arguments: problem.settings.validator_args.clone(),
            success: problem.settings.validator_success,
        }))
    }

    /// Tests the validator programs on the examples. One of the user's own that refuses an example is an error. A
    /// borrowed one is dismissed, and the warning is returned.
    pub fn test(&mut self, judge: &Judge, problem: &Problem) -> Result<Vec<Diagnostic>> {
        if self.programs.is_empty() {
            return Ok(Vec::new());
        }
        let (mut runner, root) = (CaseRunner::new(judge)?, &judge.workspace.root);
        let (examples, mut warnings) = (problem.given_cases(judge)?, Vec::new());
        'validators: for (validator, sources) in std::mem::take(&mut self.programs) {
            let is_borrowed = validator.is_borrowed;
            // A case that the user typed may be the invalid one.
            for example in examples
                .iter()
                .filter(|it| !is_borrowed || problem.borrows(&it.input))
            {
                let Some(why) = self.refusal(&validator, &mut runner, &example.input)? else {
                    continue;
                };
                let input = root.name(&example.input);
                let refusal = ValidityError::RefusesExample { input, why }.into();
                if !is_borrowed {
                    return Err(refusal);
                }
                warnings.push(ValidityError::Dismissed(refusal).into());
                continue 'validators;
            }
            self.programs.push((validator, sources));
        }
        Ok(warnings)
    }

    /// Examples often have blanks at the ends of their lines, which a strict validator may well refuse.
    fn refusal(
        &self,
        validator: &Program,
        runner: &mut CaseRunner,
        example: &Path,
    ) -> Result<Option<Diagnostic>> {
        let (input, _) = runner.clean(example, "asked")?;
        let Validity::Invalid(why) = self.ask(validator, runner, &input)? else {
            return Ok(None);
        };
        let (trimmed, mut file) = runner.create("trimmed")?;
        clean::copy_trimmed(&mut File::open(input)?, &mut file)?;
        file.write_all(b"\n")?;
        Ok(matches!(self.ask(validator, runner, &trimmed)?, Validity::Invalid(_)).then_some(why))
    }

    pub fn is_empty(&self) -> bool {
        self.description.is_none() && self.programs.is_empty()
    }

    pub fn has_programs(&self) -> bool {
        !self.programs.is_empty()
    }

    /// The file must be clean.
    pub fn validate(&self, runner: &mut CaseRunner, input: &Path) -> Result<Validity> {
        if let Some(description) = &self.description {
            let bytes = match read_bounded(input, LARGEST_INPUT) {
                Ok(bytes) => bytes,
                Err(error) => {
                    return Ok(Validity::Unknown(
                        Diagnostic::new(ValidityError::DescriptionCannotCheck).because(error),
                    ));
                }
            };
            if let Some(objection) = description.objection(&bytes) {
                return Ok(Validity::Invalid(objection));
            }
        }
        self.ask_programs(runner, input)
    }

    pub fn ask_programs(&self, runner: &mut CaseRunner, input: &Path) -> Result<Validity> {
        for (validator, sources) in &self.programs {
            let rerun = sources
                .as_ref()
                .filter(|_| runner.judge.memo.is_open())
                .map(|sources| {
                    let terms = format!("{:?} {:?}", self.arguments, self.success);
                    sources.rerun(&Fingerprint::default().content(input).text(terms))
                });
            if rerun.as_ref().is_some_and(|it| it.recall(runner).is_some()) {
                continue;
            }
            let before = runner.runner.cpu_used();
            match (self.ask(validator, runner, input)?, rerun) {
                (Validity::Valid, Some(rerun)) => {
                    rerun.keep(runner, b"", runner.runner.cpu_used() - before)
                }
                (Validity::Valid, None) => {}
                (other, _) => return Ok(other),
            }
        }
        Ok(Validity::Valid)
    }

    fn ask(&self, validator: &Program, runner: &mut CaseRunner, input: &Path) -> Result<Validity> {
        let job = own_job(validator, &runner.room).with(&self.arguments);
        if self.success.is_none_or(|status| status == 0)
            && runner
                .run_warm(validator, &job, &self.arguments, Some(input), "validated")?
                .is_some()
        {
            return Ok(Validity::Valid);
        }
        let (run, ()) = runner
            .runner
            .run(&job, Input::File(File::open(input)?), |_| Ok(()))?;
        let name = validator.name.clone();
        let error = match (run.exit, self.success) {
            (Exit::Code(0 | 42), None) => return Ok(Validity::Valid),
            (Exit::Code(status), Some(wanted)) if status == wanted => return Ok(Validity::Valid),
            (Exit::Code(status @ (0 | 42)), Some(wanted)) => ValidityError::WrongSuccessStatus {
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
                ValidityError::ValidatorObjects { name, objection }
            }
            _ => {
                let failure = diagnose::own_failure(Role::Validator, &name, &run, &job);
                return Ok(Validity::Unknown(failure));
            }
        };
        Ok(Validity::Invalid(error.into()))
    }
}

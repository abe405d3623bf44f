//! Where made inputs come from, and what says that they are valid.
//!
//! To add a source, implement [`InputSource`] and list it in [`Inputs::sources`].

pub mod described;
mod programs;
pub mod promises;
pub mod validator;

use std::path::PathBuf;
use std::sync::Arc;

use harness_spec::summary::Summary;
use harness_spec::{Measure, Nudge, Recipe};
use harness_text::kept_as_json;

use crate::build::{Built, built};
use crate::judge::evidence::{Validators, Validity, ValidityError, Witnesses};
use crate::judge::{CaseRunner, Checker, Judge};
use crate::model::{Diagnostic, Result};
use crate::store::Fingerprint;
use crate::workspace::{Problem, Role};
use described::Wider;
pub use described::{Described, DescriptionOrigin};
pub use programs::Printer;

/// What the name of an input from an earlier check starts with.
pub const KEPT: &str = "kept-";

pub trait InputSource: Sync {
    /// The inputs that are always worth trying, small ones first.
    fn edges(&self) -> Vec<Request<'_>>;

    /// Input number `step` of the hunt with this seed, if the source has random inputs.
    fn random(&self, seed: u64, step: u64) -> Option<Request<'_>>;
}

/// One input, before it is made.
#[derive(Clone)]
pub enum Request<'a> {
    Described {
        by: &'a Described,
        recipe: Recipe,
    },
    Printed {
        by: &'a Printer,
        seed: Option<u64>,
    },
    /// One small change to an earlier input.
    Edited {
        by: &'a Described,
        input: Arc<[u8]>,
        change: Change,
        seed: u64,
    },
    /// One that these same sources gave in an earlier check.
    Kept(&'a KeptInput),
}

#[derive(Clone)]
pub struct KeptInput {
    /// What made it then.
    pub name: String,
    pub text: String,
    pub is_guessed: bool,
    /// How much it has shown. The highest goes first.
    pub merit: usize,
}

kept_as_json!(KeptInput {
    name,
    text,
    is_guessed,
    merit
});

#[derive(Clone)]
pub enum Change {
    /// It may take a part of this other input.
    Random(Arc<[u8]>),
    Aimed(Nudge),
}

impl Request<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Described { recipe, .. } => recipe.name(),
            Self::Printed {
                by,
                seed: Some(seed),
            } => format!("{} {seed}", by.program.name),
            Self::Printed { by, seed: None } => by.program.name.clone(),
            Self::Edited { seed, .. } => format!("edit-{seed}"),
            Self::Kept(input) => format!("{KEPT}{}", input.name),
        }
    }

    /// Whether it is meant to be large. A generator cannot be asked for that.
    pub fn is_large(&self) -> bool {
        match self {
            Self::Described { recipe, .. } => recipe.is_large(),
            Self::Printed { seed, .. } => seed.is_none(),
            Self::Edited { .. } | Self::Kept(_) => false,
        }
    }

    /// Whether it may come from a description that the harness worked out by itself.
    pub fn is_unwritten(&self) -> bool {
        match self {
            Self::Described { by, .. } | Self::Edited { by, .. } => {
                by.origin != DescriptionOrigin::Written
            }
            Self::Printed { .. } => false,
            Self::Kept(_) => true,
        }
    }

    /// Whether it comes from an archive's program, whose faults are not the user's to mend.
    pub fn is_borrowed(&self) -> bool {
        matches!(self, Self::Printed { by, .. } if by.program.is_borrowed)
    }
}

/// A valid input. The file lasts until its runner makes another.
pub struct ValidInput {
    pub bytes: Vec<u8>,
    pub file: PathBuf,
    /// Nothing but a draft says that it is valid.
    pub is_guessed: bool,
    pub described: Option<Outline>,
}

/// What a description knows about an input that it made.
pub struct Outline {
    pub measure: Measure,
    pub summary: Summary,
}

pub enum Made {
    Valid(Box<ValidInput>),
    /// The description allows it, but a validator does not.
    TurnedDown,
    /// The earlier input is not the description's to edit.
    Nothing,
    /// One of the problem's programs is at fault.
    Fault(Diagnostic),
}

/// All of a problem's sources.
pub struct Inputs {
    pub described: Option<Described>,
    wider: Option<Wider>,
    pub generators: Vec<Printer>,
    pub fixed: Vec<Printer>,
    pub validators: Validators,
    /// About the borrowed programs that are not used.
    pub warnings: Vec<Diagnostic>,
    /// The user's description, also when it is not drawn from.
    written: Option<Described>,
}

impl Inputs {
    pub const ROLES: [Role; 3] = [Role::Validator, Role::Generator, Role::Fixed];

    /// The sources that the problem's files give as they stand.
    pub fn of(judge: &Judge, problem: &Problem) -> Result<Built<Self>> {
        let validators = built!(Validators::of(judge, problem)?);
        let (mut generators, mut fixed, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for (role, printers) in [
            (Role::Generator, &mut generators),
            (Role::Fixed, &mut fixed),
        ] {
            for plan in judge.plans(problem, &[role])? {
                match judge.own_program(&plan, role)? {
                    Ok(program) => printers.push(Printer::new(program, &plan, role)),
                    Err(failure) if plan.is_borrowed => {
                        warnings.push(ValidityError::Dismissed(failure.diagnostic()).into())
                    }
                    Err(failure) => return Ok(Err(failure)),
                }
            }
        }
        Ok(Ok(Self {
            described: validators.description.clone().map(Described::written),
            fixed,
            warnings,
            ..Self::only(generators, validators)
        }))
    }

    /// These generators alone.
    pub fn only(generators: Vec<Printer>, validators: Validators) -> Self {
        Self {
            described: None,
            wider: None,
            generators,
            warnings: Vec::new(),
            fixed: Vec::new(),
            written: validators
                .description
                .as_ref()
                .map(|it| Described::written(Arc::clone(it))),
            validators,
        }
    }

    /// With no `input.spec`, learns a description from a validator. Gives the warnings if that fails.
    pub fn learn(&mut self, judge: &Judge, problem: &Problem) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        // What a validator reads is JSON, which is no description's own lines.
        if self.described.is_none()
            && !problem.settings.is_function
            && let Some(learned) = described::learn(judge, problem, &mut warnings)?
        {
            let origin = DescriptionOrigin::Validator;
            self.described = Described::of_text(learned.text, origin, learned.has_true_bounds);
            self.wider = learned
                .wider
                .and_then(|text| Described::of_text(text, origin, false))
                .map(Wider);
        }
        Ok(warnings)
    }

    /// With no other description, drafts one from the statement.
    pub fn draft(&mut self, judge: &Judge, problem: &Problem) -> Result<()> {
        if self.described.is_none() && problem.settings.is_function {
            self.described = Described::of_constraints(judge.workspace, problem)?;
        } else if self.described.is_none()
            && let Some(statement) = described::statement(judge.workspace, problem)?
            && let Ok(draft) = described::draft(judge.workspace, problem, Some(&statement))
            && let Some(text) = draft.guess()
        {
            self.described =
                Described::of_text(text, DescriptionOrigin::Statement, draft.knows_sizes());
        }
        Ok(())
    }

    /// Adds to a draft the conditions that its witnesses turn out to rely on.
    pub fn learn_promises(
        &mut self,
        judge: &Judge,
        problem: &Problem,
        checker: &Checker,
        witnesses: &Witnesses,
    ) -> Result<()> {
        if self.are_guessed()
            && let Some(draft) = &mut self.described
        {
            let text = &draft.description.document.text;
            let promises = promises::learn(judge, problem, checker, witnesses, text)?;
            if let Some(stricter) = promises::description(&promises.added_to(text), problem, judge)
            {
                draft.description = Arc::new(stricter);
            }
        }
        Ok(())
    }

    /// Whether described inputs rest on a draft alone, with no validator to confirm them.
    pub fn are_guessed(&self) -> bool {
        self.validators.is_empty() && self.described.is_some()
    }

    pub fn has_programs(&self) -> bool {
        !self.generators.is_empty() || !self.fixed.is_empty()
    }

    pub fn sources(&self) -> Vec<&dyn InputSource> {
        let mut sources: Vec<&dyn InputSource> = Vec::new();
        for generator in &self.generators {
            sources.push(generator);
        }
        if let Some(described) = &self.described {
            sources.push(described);
        }
        if let Some(wider) = &self.wider {
            sources.push(wider);
        }
        for fixed in &self.fixed {
            sources.push(fixed);
        }
        sources
    }

    /// It changes with all that makes inputs or vouches for them, except for validator programs, which are always asked.
    /// `None` if that is not known.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let descriptions = [
            self.written.as_ref(),
            self.described.as_ref(),
            self.wider.as_ref().map(|it| &it.0),
        ];
        let texts = descriptions.map(|it| it.map(|it| &it.description.document.text));
        let first =
            Fingerprint::of_this_harness().text(format!("{texts:?} {}", self.are_guessed()));
        let mut printers = self.generators.iter().chain(&self.fixed);
        printers.try_fold(first, |all, printer| Some(all.text(printer.fingerprint()?)))
    }

    pub fn edges(&self) -> Vec<Request<'_>> {
        self.sources()
            .into_iter()
            .flat_map(InputSource::edges)
            .collect()
    }

    /// The description to shrink an input by. A draft may edit only the inputs that are guesses anyway.
    pub fn able_to_edit(&self, input: &[u8], is_guessed: bool) -> Option<&Described> {
        let described = self
            .described
            .as_ref()
            .filter(|_| is_guessed || !self.are_guessed());
        let candidates = [
            self.written.as_ref(),
            self.wider.as_ref().map(|it| &it.0),
            described,
        ];
        candidates
            .into_iter()
            .flatten()
            .find(|it| it.description.lines_of(input).is_some())
    }

    pub fn make(&self, runner: &mut CaseRunner, request: &Request) -> Result<Made> {
        let (by, recipe) = match request {
            Request::Described { by, recipe } => (by, recipe),
            Request::Printed { by, seed } => {
                return by.print(runner, *seed, &request.name(), &self.validators);
            }
            Request::Kept(input) => {
                return self.admit(runner, input.text.clone().into_bytes(), input.is_guessed);
            }
            Request::Edited {
                by,
                input,
                change,
                seed,
            } => {
                let description = &by.description;
                let edited = description.lines_of(input).and_then(|lines| match change {
                    Change::Random(other) => by.spec().mutate(
                        &lines,
                        &description.lines_of(other).unwrap_or_default(),
                        *seed,
                    ),
                    Change::Aimed(nudge) => by.spec().nudge(&lines, nudge, *seed),
                });
                return match edited.and_then(|lines| description.input_of(lines)) {
                    Some(input) => self.admit(runner, input, self.are_guessed()),
                    None => Ok(Made::Nothing),
                };
            }
        };
        let Some(generated) = by.generate(recipe)? else {
            return Ok(Made::TurnedDown);
        };
        let Some(input) = by.description.input_of(generated.input) else {
            return Ok(Made::TurnedDown);
        };
        let mut made = self.admit(runner, input, self.are_guessed())?;
        if let Made::Valid(input) = &mut made {
            input.described = Some(Outline {
                measure: generated.measure,
                summary: generated.summary,
            });
        }
        Ok(made)
    }

    /// Puts an input that a description allows before the validator programs.
    pub fn admit(&self, runner: &mut CaseRunner, bytes: Vec<u8>, is_guessed: bool) -> Result<Made> {
        let file = runner.write("made", &bytes)?;
        Ok(match self.validators.ask_programs(runner, &file)? {
            Validity::Valid => Made::Valid(Box::new(ValidInput {
                bytes,
                file,
                is_guessed,
                described: None,
            })),
            Validity::Invalid(_) => Made::TurnedDown,
            Validity::Unknown(why) => Made::Fault(why),
        })
    }
}

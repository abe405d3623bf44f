//! What `stress` and `check` share: setting a hunt up, and keeping what it finds.

use std::path::{Path, PathBuf};

use harness_spec::summary::Summary;

use super::events::command;
use super::saving::{self, LockedCases, NewCase};
use super::{Choice, CommandWords, Progress, Reporter, WorkflowWarning, required};
use crate::build::BuildPlan;
use crate::hunt::{Answers, Budget, Counterexample, Findings, Hunt, Tally};
use crate::inputs::{Inputs, Validators, described};
use crate::judge::made_answers::{Author, FOUND, was_saved_for_a_crash};
use crate::judge::{CaseResult, Checker, Executable, Hint, Judge, References};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role, absolute};

pub struct HuntOptions {
    pub choice: Choice,
    /// A source file to trust in place of the problem's references.
    pub reference: Option<PathBuf>,
    /// A source file to take all inputs from.
    pub generator: Option<PathBuf>,
    pub saves_as_case: bool,
    pub jobs: Option<usize>,
}

/// The problem's side of a hunt.
pub(super) struct Setup {
    pub inputs: Inputs,
    pub checker: Checker,
    pub answers: Option<Answers>,
    /// About a validator that nothing could be learned from.
    pub warnings: Vec<Diagnostic>,
}

/// A failing case, with all that is shown about it.
pub struct FailedCase {
    pub problem: String,
    pub result: CaseResult,
    /// For a counterexample.
    pub origin: Option<Origin>,
    pub again: Option<CommandWords>,
}

/// How a counterexample came about, and where it is now.
#[derive(Debug)]
pub struct Origin {
    pub found_by: String,
    /// What the input looks like.
    pub summary: Option<Summary>,
    pub first_size: ByteSize,
    pub size: ByteSize,
    pub was_cut_short: bool,
    pub kept: Kept,
    pub input_file: Option<String>,
    pub answer_file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kept {
    AsNewCase,
    WasACase,
    /// Under `target/`, where nothing judges it.
    Aside,
    Nowhere,
}

/// Why a hunt compared no output.
#[derive(Debug)]
pub enum NothingCompared {
    AllTurnedDown,
    ReferenceTooSlow,
    NoReference { folder: String },
}

impl NothingCompared {
    pub(super) fn of(tally: &Tally, judge: &Judge, problem: &Problem) -> Self {
        if tally.runs == 0 {
            Self::AllTurnedDown
        } else if tally.too_slow_for_reference > 0 {
            Self::ReferenceTooSlow
        } else {
            Self::NoReference {
                folder: judge.workspace.root.name(&problem.folder),
            }
        }
    }
}

impl HuntOptions {
    fn reference_plans(&self, judge: &Judge, problem: &Problem) -> Result<Vec<BuildPlan>> {
        match &self.reference {
            Some(file) => Ok(vec![judge.reference_plan(problem, &absolute(file))?]),
            None => judge.plans(problem, &[Role::Reference]),
        }
    }

    /// What [`Self::set_up`] builds beyond a checker, so that it can be built beside the solution.
    pub(super) fn plans(&self, judge: &Judge, problem: &Problem) -> Result<Vec<BuildPlan>> {
        let mut plans = judge.plans(problem, &[Role::Validator])?;
        plans.extend(self.reference_plans(judge, problem)?.into_iter().take(1));
        match &self.generator {
            Some(file) => plans.push(judge.plan(problem, &absolute(file))?),
            None => plans.extend(judge.plans(problem, &[Role::Generator, Role::Fixed])?),
        }
        Ok(plans)
    }

    /// Learns from the validator while its other builds go on. [`Self::set_up`] then finds the result in the
    /// cache, or meets the same error.
    pub(super) fn learn_ahead(&self, judge: &Judge, problem: &Problem, reporter: &dyn Reporter) {
        let has = |role| {
            problem
                .programs(role, judge.workspace)
                .is_ok_and(|it| !it.is_empty())
        };
        if self.generator.is_none()
            && !problem.settings.is_function
            && has(Role::Validator)
            && matches!(problem.description(judge.workspace), Ok(None))
        {
            reporter.progress(Progress::ReadingValidator);
            let _ = described::learn(judge, problem, &mut Vec::new());
        }
    }

    pub(super) fn set_up(
        &self,
        judge: &Judge,
        problem: &Problem,
        reporter: &dyn Reporter,
    ) -> Result<Setup> {
        let checker = required(Checker::of(judge, problem)?)?;
        let (inputs, warnings) = match &self.generator {
            Some(file) => {
                let plan = judge.plan(problem, &absolute(file))?;
                let generator = required(judge.own_program(&plan, Role::Generator)?)?;
                (
                    Inputs::only(vec![generator], required(Validators::of(judge, problem)?)?),
                    Vec::new(),
                )
            }
            None => confirmed_inputs(judge, problem, reporter)?,
        };
        let mut answers = None;
        if checker.interactor.is_none() {
            let references = required(References::build(
                judge,
                &self.reference_plans(judge, problem)?,
            )?)?;
            answers = references.map(|references| Answers {
                references,
                are_second_opinions: false,
            });
        }
        Ok(Setup {
            inputs,
            checker,
            answers,
            warnings,
        })
    }

    /// Saves a counterexample among the problem's cases, or else where nothing judges it, as with every
    /// suspicion. One that cannot be saved is still shown.
    pub(super) fn keep(
        &self,
        judge: &Judge,
        problem: &Problem,
        builds: &Builds,
        mut found: Counterexample,
        reporter: &dyn Reporter,
    ) -> FailedCase {
        let root = &judge.workspace.root;
        let mut saved = None;
        if self.saves_as_case && found.doubt.is_none() && judge.workspace.exists && problem.exists()
        {
            match self.save_as_case(judge, problem, &found) {
                Ok(case) => saved = Some(case),
                Err(error) => reporter.warn(WorkflowWarning::CounterexampleNotSaved(error).into()),
            }
        }
        let again = saved.as_ref().map(|(case, _)| self.again(problem, case));
        found.result.name = saved
            .as_ref()
            .map(|(case, _)| case.name.clone())
            .unwrap_or_default();
        let saved = saved.or_else(|| Some((put_aside(judge, problem, &found).ok()?, Kept::Aside)));

        if let Some((case, _)) = &saved {
            // Only Ctrl-C ends this, and the counterexample is shown all the same.
            let _ = judge.explain(problem, &builds.plan, &case.input, &mut found.result);
        }
        let origin = Origin {
            found_by: found.found_by,
            summary: found.summary,
            first_size: ByteSize(found.first_size as u64),
            size: ByteSize(found.input.len() as u64),
            was_cut_short: found.was_cut_short,
            kept: saved.as_ref().map_or(Kept::Nowhere, |(_, kept)| *kept),
            input_file: saved.as_ref().map(|(case, _)| root.name(&case.input)),
            answer_file: saved.and_then(|(case, _)| Some(root.name(&case.answer?))),
        };
        if let Some(evidence) = &mut found.result.evidence {
            evidence.input_file = origin.input_file.clone().unwrap_or_default();
        }
        if found.needs_checks {
            found.result.add_hint(Hint::OnlyWithChecks);
        }
        FailedCase {
            problem: problem.id.clone(),
            result: found.result,
            origin: Some(origin),
            again,
        }
    }

    fn save_as_case(
        &self,
        judge: &Judge,
        problem: &Problem,
        found: &Counterexample,
    ) -> Result<(Case, Kept)> {
        let folder = problem.folder.join(FOUND);
        let author = if self.reference.is_some() {
            Author::User
        } else {
            Author::Reference
        };
        let new = files_of(found, &judge.builder.scratch.folder()?, author)?;
        let mut locked = LockedCases::of_problem(problem, judge.workspace)?;
        if found.needs_checks {
            // Only a case that is named after a crash goes to the build with checks in `run`.
            locked.cases.retain(was_saved_for_a_crash);
        }
        if let Some(mut twin) = locked.twin(&new.input).cloned() {
            locked.add_answer(&mut twin, &new)?;
            return Ok((twin, Kept::WasACase));
        }
        let name = saving::free_name(&folder, &stem_of(found));
        let case = locked.save(&folder, &name, &new)?;
        Ok((
            Case {
                name: format!("{FOUND}/{name}"),
                ..case
            },
            Kept::AsNewCase,
        ))
    }

    fn again(&self, problem: &Problem, case: &Case) -> CommandWords {
        let mut words = command(&["run", &problem.id, "--case", &case.name]);
        if let Some(file) = self.choice.file() {
            words.extend(command(&["--solution", &file.to_string_lossy()]));
        }
        words.extend(self.choice.overrides.words.clone());
        words
    }
}

/// The builds of the solution that a hunt runs.
pub(super) struct Builds {
    pub plan: BuildPlan,
    pub plain: Executable,
    pub with_checks: Option<Executable>,
}

impl Setup {
    pub fn hunt(
        &self,
        judge: &Judge,
        builds: &Builds,
        budget: Budget,
        seed: u64,
        reporter: &dyn Reporter,
    ) -> Result<Findings> {
        let hunt = Hunt {
            judge,
            inputs: &self.inputs,
            checker: &self.checker,
            answers: self.answers.as_ref(),
            solution: &builds.plain,
            with_checks: builds.with_checks.as_ref(),
            budget,
            seed,
            progress: &|progress| reporter.progress(Progress::Hunt(progress)),
        };
        hunt.run()
    }

    pub fn trusts_its_answers(&self) -> bool {
        self.answers
            .as_ref()
            .is_none_or(|answers| !answers.are_second_opinions)
    }
}

/// All the sources whose inputs the user or a validator vouches for, and the warnings about the rest.
pub(super) fn confirmed_inputs(
    judge: &Judge,
    problem: &Problem,
    reporter: &dyn Reporter,
) -> Result<(Inputs, Vec<Diagnostic>)> {
    let mut inputs = required(Inputs::of(judge, problem)?)?;
    if inputs.validators.is_empty() {
        return Ok((inputs, Vec::new()));
    }
    reporter.progress(Progress::ReadingValidator);
    let warnings = inputs.learn(judge, problem)?;
    inputs.draft(judge, problem)?;
    Ok((inputs, warnings))
}

fn stem_of(found: &Counterexample) -> String {
    found.result.verdict.code().to_lowercase()
}

fn files_of(found: &Counterexample, folder: &Path, author: Author) -> Result<NewCase> {
    let mut new = NewCase {
        input: folder.join("input"),
        answer: None,
        author,
    };
    std::fs::write(&new.input, &found.input)?;
    if let Some(answer) = &found.answer {
        std::fs::write(new.answer.insert(folder.join("answer")), answer)?;
    }
    Ok(new)
}

fn put_aside(judge: &Judge, problem: &Problem, found: &Counterexample) -> Result<Case> {
    let folder = judge.builder.state.join(FOUND).join(&problem.id);
    let new = files_of(found, &judge.builder.scratch.folder()?, Author::User)?;
    let locked = LockedCases::of(&folder, judge.workspace)?;
    let Some(mut twin) = locked.twin(&new.input).cloned() else {
        return locked.save(&folder, &saving::free_name(&folder, &stem_of(found)), &new);
    };
    // The reference may have changed since.
    twin.answer.take().map(std::fs::remove_file).transpose()?;
    locked.add_answer(&mut twin, &new)?;
    Ok(twin)
}

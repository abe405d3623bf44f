//! What `stress` and `check` share: setting a hunt up, and keeping what it finds.

use std::path::{Path, PathBuf};

use super::saving::{self, LockedCases, NewCase};
use super::{Choice, WorkflowWarning, required};
use crate::build::{BuildPlan, Flavour};
use crate::events::hunting::{FailedCase, Kept, NothingCompared, Origin, Suspect};
use crate::events::{CommandWords, Progress, Reporter, command};
use crate::hunt::{Budget, Finding, Findings, Hunt, Tally};
use crate::inputs::{Inputs, Printer, described};
use crate::judge::evidence::made_by::FOUND;
use crate::judge::evidence::{Candidate, Doubt, Trust, Validators, Witnesses};
use crate::judge::{Builds, Checker, Hint, Judge, was_saved_for_a_crash};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::store::{Fingerprint, Shelf};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role, absolute};

pub struct HuntOptions {
    pub choice: Choice,
    /// A source file to trust beside the problem's references.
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
    pub witnesses: Witnesses,
    examples: Vec<Case>,
    /// About programs that are dismissed, and a validator that nothing could be learned from.
    pub warnings: Vec<Diagnostic>,
}

impl HuntOptions {
    /// `others` are more solutions of the user's, for want of any better witness.
    pub(super) fn witnesses(
        &self,
        judge: &Judge,
        problem: &Problem,
        solution: &BuildPlan,
        others: &[PathBuf],
    ) -> Result<Witnesses> {
        let named = self
            .reference
            .iter()
            .map(|file| (absolute(file), Trust::Named));
        let others = others.iter().map(|file| (file.clone(), Trust::Unproven));
        let candidates = named.chain(others).map(|(source, trust)| Candidate {
            source,
            trust,
            repository: None,
        });
        Witnesses::of(judge, problem, candidates.collect(), Some(solution))
    }

    /// What [`Self::set_up`] builds beyond a checker, so that it can be built beside the solution.
    pub(super) fn plans(
        &self,
        judge: &Judge,
        problem: &Problem,
        solution: &BuildPlan,
    ) -> Result<Vec<BuildPlan>> {
        let mut plans = judge.plans(problem, &[Role::Validator])?;
        plans.extend(self.witnesses(judge, problem, solution, &[])?.first_plans());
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
        witnesses: Witnesses,
        reporter: &dyn Reporter,
    ) -> Result<Setup> {
        let mut checker = required(Checker::of(judge, problem)?)?;
        let (inputs, warnings) = match &self.generator {
            Some(file) => {
                let plan = judge.plan(problem, &absolute(file))?;
                let program = required(judge.own_program(&plan, Role::Generator)?)?;
                let generator = Printer::new(program, &plan, Role::Generator);
                let mut validators = required(Validators::of(judge, problem)?)?;
                let warnings = validators.test(judge, problem)?;
                (Inputs::only(vec![generator], validators), warnings)
            }
            None => confirmed_inputs(judge, problem, reporter)?,
        };
        // No description can keep that promise, so its inputs may have other right answers.
        checker.has_many_answers |= inputs.described.is_some()
            && !inputs.validators.has_programs()
            && checker.program.is_none()
            && problem.promises_one_answer();
        Ok(Setup {
            inputs,
            checker,
            witnesses,
            examples: problem.given_cases(judge)?,
            warnings,
        })
    }

    /// The same, with a draft where there is no other description.
    pub(super) fn set_up_with_guesses(
        &self,
        judge: &Judge,
        problem: &Problem,
        witnesses: Witnesses,
        reporter: &dyn Reporter,
    ) -> Result<Setup> {
        let mut setup = self.set_up(judge, problem, witnesses, reporter)?;
        setup.inputs.draft(judge, problem)?;
        setup
            .inputs
            .learn_promises(judge, problem, &setup.checker, &setup.witnesses)?;
        Ok(setup)
    }

    /// Saves a counterexample among the problem's cases, or else where nothing judges it, as with every
    /// suspicion. One that cannot be saved is still shown.
    pub(super) fn keep(
        &self,
        judge: &Judge,
        problem: &Problem,
        builds: &Builds,
        mut found: Finding,
        reporter: &dyn Reporter,
    ) -> FailedCase {
        let root = &judge.workspace.root;
        let mut saved = None;
        if self.saves_as_case && found.is_proof() && judge.workspace.exists && problem.exists() {
            match self.save_as_case(judge, problem, &found) {
                Ok(case) => saved = Some(case),
                Err(error) => reporter.warn(WorkflowWarning::CounterexampleNotSaved(error).into()),
            }
        }
        let again = saved.as_ref().map(|(case, _)| {
            self.again(
                problem,
                Some(case).filter(|_| !found.result.needs_the_others()),
            )
        });
        found.result.name = saved
            .as_ref()
            .map(|(case, _)| case.name.clone())
            .unwrap_or_default();
        let saved = saved.or_else(|| Some((put_aside(judge, problem, &found).ok()?, Kept::Aside)));

        if let Some((case, _)) = &saved {
            // Only Ctrl-C ends this, and the counterexample is shown all the same.
            let _ = judge.explain(problem, &builds.plan, &case.input, &mut found.result);
            let _ = judge.explain_by_checks(problem, builds, &case.input, &mut found.result);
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
        if found.flavour == Flavour::Checked && found.doubts.is_empty() {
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
        found: &Finding,
    ) -> Result<(Case, Kept)> {
        let folder = problem.folder.join(FOUND);
        let new = files_of(found, &judge.builder.scratch.folder()?)?;
        let mut locked = LockedCases::of_problem(problem, judge.workspace)?;
        if found.flavour == Flavour::Checked {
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

    fn again(&self, problem: &Problem, case: Option<&Case>) -> CommandWords {
        let mut words = command(&["run", &problem.id]);
        if let Some(case) = case {
            words.extend(command(&["--case", &case.name]));
        }
        if let Some(file) = self.choice.file() {
            words.extend(command(&["--solution", &file.to_string_lossy()]));
        }
        words.extend(self.choice.overrides.words.clone());
        words
    }
}

impl Setup {
    pub fn can_compare(&self, problem: &Problem) -> bool {
        !(self.inputs.are_guessed() && problem.promises_one_answer())
    }

    pub fn new_hunt<'a>(
        &'a self,
        judge: &'a Judge,
        problem: &Problem,
        builds: &'a Builds,
        budget: Budget,
    ) -> Hunt<'a> {
        Hunt {
            judge,
            inputs: &self.inputs,
            checker: &self.checker,
            witnesses: &self.witnesses,
            builds,
            examples: &self.examples,
            compares: self.can_compare(problem),
            budget,
            seed: 0,
            progress: &|_| {},
        }
    }

    pub fn hunt(
        &self,
        judge: &Judge,
        problem: &Problem,
        builds: &Builds,
        budget: Budget,
        seed: u64,
        reporter: &dyn Reporter,
    ) -> Result<Findings> {
        let lead = required(self.witnesses.lead(judge, &self.checker)?)?;
        if lead.is_some_and(|(witness, _)| witness.trust == Trust::Accepted) {
            // Testing the second now keeps its compiler away from the runs that are timed.
            self.witnesses.first_two(judge, &self.checker)?;
        }
        let progress = |progress| reporter.progress(Progress::Hunt(progress));
        let hunt = Hunt {
            seed,
            progress: &progress,
            ..self.new_hunt(judge, problem, builds, budget)
        };
        if let Budget::Shares(_) = budget {
            let key = Fingerprint::default().text(problem.folder.as_os_str().as_encoded_bytes());
            judge
                .memo
                .open(judge.workspace.store.entry(Shelf::Hunts, &key));
        }
        let findings = hunt.run();
        judge.memo.close();
        let mut findings = findings?;
        findings.warnings.extend(self.witnesses.warnings());
        self.witnesses.remember_dismissals(problem, judge.workspace);
        Ok(findings)
    }

    /// Gives a suspicion its files and its explanation.
    pub fn suspect(&self, found: Finding, keep: impl FnOnce(Finding) -> FailedCase) -> Suspect {
        let (doubts, described) = (found.doubts.clone(), self.inputs.described.as_ref());
        let draft = described.filter(|_| doubts.contains(&Doubt::Draft));
        Suspect {
            case: keep(found),
            doubts,
            draft: draft.map(|it| it.description.document.text.clone()),
        }
    }
}

/// All the sources whose inputs the user or a validator vouches for, and the warnings about the rest.
pub(super) fn confirmed_inputs(
    judge: &Judge,
    problem: &Problem,
    reporter: &dyn Reporter,
) -> Result<(Inputs, Vec<Diagnostic>)> {
    let mut inputs = required(Inputs::of(judge, problem)?)?;
    let mut warnings = std::mem::take(&mut inputs.warnings);
    warnings.extend(inputs.validators.test(judge, problem)?);
    if inputs.validators.is_empty() {
        return Ok((inputs, warnings));
    }
    reporter.progress(Progress::ReadingValidator);
    warnings.extend(inputs.learn(judge, problem)?);
    inputs.draft(judge, problem)?;
    Ok((inputs, warnings))
}

fn stem_of(found: &Finding) -> String {
    found.result.verdict.code().to_lowercase()
}

fn files_of(found: &Finding, folder: &Path) -> Result<NewCase> {
    let mut new = NewCase {
        input: folder.join("input"),
        answer: None,
        maker: found.maker.clone(),
    };
    std::fs::write(&new.input, &found.input)?;
    if let Some(answer) = &found.answer {
        std::fs::write(new.answer.insert(folder.join("answer")), answer)?;
    }
    Ok(new)
}

fn put_aside(judge: &Judge, problem: &Problem, found: &Finding) -> Result<Case> {
    let folder = judge.builder.state.join(FOUND).join(&problem.id);
    let new = files_of(found, &judge.builder.scratch.folder()?)?;
    let locked = LockedCases::of(&folder, judge.workspace)?;
    let Some(mut twin) = locked.twin(&new.input).cloned() else {
        return locked.save(&folder, &saving::free_name(&folder, &stem_of(found)), &new);
    };
    // The reference may have changed since.
    twin.answer.take().map(std::fs::remove_file).transpose()?;
    locked.add_answer(&mut twin, &new)?;
    Ok(twin)
}

pub(super) fn why_nothing_was_compared(
    tally: &Tally,
    judge: &Judge,
    problem: &Problem,
) -> NothingCompared {
    if tally.runs == 0 && tally.set_aside > 0 {
        NothingCompared::AllSetAside
    } else if tally.runs == 0 && tally.turned_down > 0 {
        NothingCompared::AllTurnedDown
    } else if tally.runs == 0 {
        NothingCompared::NoneWasMade
    } else if tally.compared_in_vain > 0 {
        NothingCompared::OnlyWithItself
    } else if tally.too_slow_for_reference > 0 {
        NothingCompared::ReferenceTooSlow
    } else {
        NothingCompared::NoReference {
            folder: judge.workspace.root.name(&problem.folder),
        }
    }
}

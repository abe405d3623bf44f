//! The hunt, as a step of `check`. It also uses guesses, whose findings are suspicions and no verdicts.

use std::path::PathBuf;
use std::sync::Arc;

use super::steps::Checking;
use crate::bundle::Bundle;
use crate::events::Status;
use crate::events::check::{Mark, Remark};
use crate::events::hunting::NothingCompared;
use crate::hunt::{Budget, Findings, Insight};
use crate::judge::evidence::made_by::FOUND;
use crate::judge::evidence::{Doubt, Trust, ValidityError};
use crate::judge::{Builds, CaseResult};
use crate::model::Result;
use crate::workflows::Choice;
use crate::workflows::hunting::{Setup, why_nothing_was_compared};
use crate::workspace::Role;
use crate::workspace::cases::Case;

impl Checking<'_> {
    fn set_up(&self, builds: &Builds) -> Result<Setup> {
        let (judge, options) = (self.judge, &self.options.hunt);
        let witnesses = options.witnesses(
            judge,
            self.problem,
            &builds.plan,
            &self.other_solutions(builds),
        )?;
        options.set_up_with_guesses(judge, self.problem, witnesses, self.reporter)
    }

    /// Neighbours are tried only for what a hunt has saved, since its programs are built already. A mistake on an
    /// example must show at once.
    pub(super) fn explain_wrong_answer(
        &self,
        builds: &mut Builds,
        bundle: &Arc<Bundle>,
        case: &Case,
        failed: &mut CaseResult,
    ) -> Result<()> {
        let (judge, problem) = (self.judge, self.problem);
        if let Some(evidence) = &mut failed.evidence
            && case.input.starts_with(problem.folder.join(FOUND))
            && evidence.input_size.0 == evidence.input.len() as u64
        {
            builds.to_trace = Some(Arc::clone(bundle));
            let (setup, input) = (self.set_up(builds)?, evidence.input.clone());
            setup
                .new_hunt(judge, problem, builds, Budget::Shares(self.options.time))
                .explain(&input, evidence)?;
        }
        if problem.settings.overflow_checks {
            builds.add(judge.build_with_checks(bundle, self.limits)?);
        }
        judge.explain_by_checks(problem, builds, &case.input, failed)
    }

    pub(super) fn hunt(&mut self, builds: &mut Builds, bundle: &Arc<Bundle>) -> Result<()> {
        let judge = self.judge;
        let mut setup = match self.set_up(builds) {
            Ok(setup) => setup,
            Err(error) => {
                judge.builder.cancel.check()?;
                let is_blamed = matches!(error.find(), Some(ValidityError::RefusesExample { .. }));
                if is_blamed || self.has_written_sources()? {
                    self.fail(Status::CouldNotJudge, Remark::Error(error));
                } else {
                    // The user asked for no hunt, so one that cannot be set up is no reason to fail.
                    self.warnings.push(error);
                    self.skip(Remark::NoInputs);
                }
                return Ok(());
            }
        };
        self.warnings.append(&mut setup.warnings);
        if setup.inputs.sources().is_empty() {
            self.skip(Remark::NoInputs);
            return Ok(());
        }
        builds.to_trace = Some(Arc::clone(bundle));
        let budget = Budget::Shares(self.options.time);
        match setup.hunt(
            judge,
            self.problem,
            builds,
            budget,
            self.options.seed,
            self.reporter,
        ) {
            Ok(findings) => self.conclude_hunt(&setup, builds, findings)?,
            Err(error) => {
                judge.builder.cancel.check()?;
                self.fail(Status::CouldNotJudge, Remark::Error(error));
            }
        }
        self.references = setup.witnesses.reports();
        Ok(())
    }

    /// Whether the problem has a description or a program that makes inputs.
    pub(super) fn has_written_sources(&self) -> Result<bool> {
        let makers = self
            .judge
            .plans(self.problem, &[Role::Generator, Role::Fixed])?;
        Ok(self.problem.description(self.judge.workspace)?.is_some() || !makers.is_empty())
    }

    fn other_solutions(&self, builds: &Builds) -> Vec<PathBuf> {
        let target = Choice::of(Some(self.problem.id.clone())).resolve(self.judge.workspace);
        let mut others = target.map(|it| it.solutions).unwrap_or_default();
        others.retain(|other| *other != builds.plan.source);
        others
    }

    fn conclude_hunt(&mut self, setup: &Setup, builds: &Builds, findings: Findings) -> Result<()> {
        let (judge, problem, options, reporter) =
            (self.judge, self.problem, self.options, self.reporter);
        let keep = |found| options.hunt.keep(judge, problem, builds, found, reporter);
        self.reach.add_hunt(&setup.inputs, &findings);
        self.growth = findings.growth;
        self.warnings.extend(findings.warnings);
        let (tally, mut mark) = (findings.tally, Mark::Passed);
        let mut is_peak_real = !setup.inputs.are_guessed();
        match findings.best {
            Some(found) if found.is_proof() => {
                let failed = keep(found);
                self.warnings.extend(findings.fault);
                self.fail_on(failed);
                return Ok(());
            }
            Some(found) => {
                mark = Mark::Suspect;
                is_peak_real &= !found.doubts.contains(&Doubt::Draft);
                // A suspicion on a case is plainer than a lead on a made input.
                if self.suspect.is_none() || !found.is_lead() {
                    self.suspect = Some(setup.suspect(found, keep));
                }
            }
            None => {}
        }
        if let Some(fault) = findings.fault {
            self.fail(Status::CouldNotJudge, Remark::Error(fault));
            return Ok(());
        }
        if is_peak_real {
            self.peak = self.peak.most(tally.peak);
        }
        self.output = self.output.worst(tally.output);

        let lead = setup.witnesses.lead(judge, &setup.checker)?.ok().flatten();
        let other_solution = lead.map(|it| it.0).filter(|it| it.trust == Trust::Unproven);
        self.has_checked_output |=
            tally.compared > 0 || tally.compared_in_vain > 0 && other_solution.is_none();
        let mut remarks = vec![Remark::Tried(tally)];
        if mark == Mark::Passed && tally.compared == 0 {
            mark = Mark::Skipped;
            remarks.push(match other_solution {
                Some(other) => Remark::AgreesWithOtherSolution(other.name.clone()),
                None if !setup.can_compare(problem) => {
                    Remark::NothingCompared(NothingCompared::OneAnswerIsPromised)
                }
                None => Remark::NothingCompared(why_nothing_was_compared(&tally, judge, problem)),
            });
        }
        if matches!(self.reach.insight, Insight::NotTraced)
            && mark != Mark::Suspect
            && tally.runs > 0
        {
            remarks.push(Remark::NotTraced);
        }
        self.record(mark, remarks);
        Ok(())
    }
}

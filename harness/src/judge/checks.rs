//! The build with checks: it stops at an overflow or a bad index, and fills unset memory with a pattern.

use std::sync::Arc;

use super::evidence::Symptom;
use super::trace::traced_plan;
use super::{CaseResult, CaseRunner, Checker, Executable, Judge};
use crate::build::{BuildPlan, Flavour};
use crate::bundle::{self, Bundle};
use crate::model::{Limits, Result};
use crate::workspace::Problem;
use crate::workspace::cases::Case;
use crate::workspace::languages::Family;

/// It needs GCC 12 or clang 8. Copying an unset `bool` that is never read would now stop the program.
const PATTERN: [&str; 2] = ["-ftrivial-auto-var-init=pattern", "-fno-sanitize=bool,enum"];

/// The compiler has no checks for Java, but its traced build has.
fn is_checked_by_tracing(bundle: &Bundle) -> bool {
    bundle.plan.language.family == Some(Family::Java) && bundle.checked_plans().is_empty()
}

impl Judge<'_> {
    /// The builds to try, the best first. There is none for a language that has no checks.
    pub fn plans_with_checks(&self, bundle: &Bundle) -> Result<Vec<BuildPlan>> {
        if is_checked_by_tracing(bundle) {
            return Ok(Vec::from_iter(traced_plan(&self.builder, bundle)?));
        }
        let mut plans = bundle.checked_plans();
        if let (Some(mut filling), Some(Family::C)) =
            (plans.first().cloned(), bundle.plan.language.family)
        {
            filling.language.checked.0.extend(PATTERN.map(String::from));
            plans.insert(0, filling);
        }
        Ok(plans)
    }

    /// The build with checks and the traced one, as far as the problem has a use for them.
    pub fn instrumented_plans(&self, problem: &Problem, bundle: &Bundle) -> Result<Vec<BuildPlan>> {
        let mut plans = self.plans_with_checks(bundle)?;
        plans.truncate(problem.settings.overflow_checks.into());
        plans.extend(traced_plan(&self.builder, bundle)?);
        Ok(plans)
    }

    /// The first of [`Self::plans_with_checks`] that compiles.
    pub fn build_with_checks(
        &self,
        bundle: &Arc<Bundle>,
        limits: Limits,
    ) -> Result<Option<Executable>> {
        let program = match is_checked_by_tracing(bundle) {
            true => self.build_traced(bundle)?,
            false => bundle::first_built(&self.builder, &self.plans_with_checks(bundle)?)?,
        };
        Ok(program.map(|mut program| {
            program.flavour = Flavour::Checked;
            Executable::with_checks(program, bundle, limits)
        }))
    }

    /// The build of a judge that runs checks itself. It leaves unset memory as it is.
    pub(super) fn build_with_the_judges_checks(
        &self,
        bundle: &Arc<Bundle>,
        limits: Limits,
    ) -> Result<Option<Executable>> {
        let program = bundle::first_built(&self.builder, &bundle.checked_plans())?;
        Ok(program.map(|program| Executable::with_checks(program, bundle, limits)))
    }
}

impl CaseRunner<'_> {
    /// What it means that the build with checks fails a case which the judge's build passes.
    pub fn symptom_of_checks(
        &mut self,
        checked: &Executable,
        checker: &Checker,
        case: &Case,
        failure: &CaseResult,
    ) -> Result<Symptom> {
        if failure.has_wrong_output() {
            return Ok(Symptom::BuildsDiffer);
        }
        if let Some(bundle) = checked
            .bundle
            .as_ref()
            .filter(|it| it.plan.language.judge_runs_checks)
            && let Some(theirs) = self
                .judge
                .build_with_the_judges_checks(bundle, checker.settings.limits)?
            && theirs.stops(&self.judge(&theirs, checker, case)?)
        {
            return Ok(Symptom::Breakdown);
        }
        Ok(Symptom::OnlyWithChecks)
    }
}

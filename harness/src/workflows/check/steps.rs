//! The five steps. Each records how it ended, and a failed one ends the check.

use std::sync::Arc;

use super::Options;
use super::advice::{advice, on_uncounted_writes};
use crate::build::{BuildPlan, Built, Failure, Flavour};
use crate::bundle::{self, Bundle};
use crate::events::check::{Mark, Reach, Remark, Step, StepName};
use crate::events::hunting::{FailedCase, Suspect};
use crate::events::{Event, Progress, Reporter, Status};
use crate::hunt::Growth;
use crate::judge::evidence::{Doubt, Symptom, WitnessReport};
use crate::judge::{
    AfterFailure, Builds, CaseResult, CaseRunner, Cause, Checker, Entry, Executable, Hint, Judge,
    OutputStats, SolutionResult,
};
use crate::model::{ByteSize, Diagnostic, Limits, Result, Usage, Verdict};
use crate::process::CAVEATS;
use crate::workflows::target::Target;
use crate::workflows::{judging, required};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role};

/// A case that takes this much of the time limit beside a compiler is timed again without one.
const DOUBTFUL_SHARE: f64 = 0.3;

pub struct Checking<'a> {
    pub(super) options: &'a Options,
    pub(super) judge: &'a Judge<'a>,
    target: &'a Target,
    pub(super) problem: &'a Problem,
    pub(super) limits: Limits,
    pub(super) reporter: &'a dyn Reporter,
    pub steps: Vec<Step>,
    pub status: Status,
    pub reach: Reach,
    pub growth: Option<Growth>,
    pub references: Vec<WitnessReport>,
    /// It is shown at the end, unless a later step proves something.
    pub(super) suspect: Option<Suspect>,
    /// They are shown after the steps.
    pub warnings: Vec<Diagnostic>,
    pub(super) peak: Usage,
    pub(super) output: OutputStats,
    pub(super) has_checked_output: bool,
}

impl<'a> Checking<'a> {
    pub fn new(
        options: &'a Options,
        judge: &'a Judge,
        target: &'a Target,
        limits: Limits,
        reporter: &'a dyn Reporter,
    ) -> Self {
        Self {
            options,
            judge,
            target,
            problem: &target.problem,
            limits,
            reporter,
            steps: Vec::new(),
            status: Status::Passed,
            reach: Reach::default(),
            growth: None,
            references: Vec::new(),
            suspect: None,
            warnings: Vec::new(),
            peak: Usage::default(),
            output: OutputStats::default(),
            has_checked_output: false,
        }
    }

    /// Gives the text to upload, if it passes.
    pub fn run(&mut self, plan: &BuildPlan) -> Result<Option<Vec<u8>>> {
        // A mistake in these is the user's to hear of before anything slow is done.
        let found = self.target.cases(self.judge.workspace)?;
        let has_inputs = self.has_written_sources()?
            || self
                .problem
                .programs(Role::Validator, self.judge.workspace)
                .is_ok_and(|it| !it.is_empty());
        self.warnings = found.warnings;

        let judge = self.judge;
        self.reporter
            .progress(Progress::Bundling(&judge.builder.root.name(&plan.source)));
        let Some(bundle) = self.unless_failed(bundle::make(&judge.builder, plan)?) else {
            return Ok(None);
        };
        let bundle = Arc::new(bundle);
        let plans = self.all_plans(plan, &bundle, has_inputs)?;
        let tried = judge.while_building(&plans, || {
            self.try_the_cases(plan, &bundle, &found.cases, &plans)
        })?;
        let Some(mut builds) = tried else {
            return Ok(None);
        };
        judge.prebuild(&plans)?;
        self.hunt(&mut builds, &bundle)?;
        if self.status != Status::Passed {
            return Ok(None);
        }
        self.headroom(&bundle);
        if let Some(suspect) = &self.suspect {
            self.reporter.report(Event::Suspected(suspect));
            self.status = Status::Suspect;
            return Ok(None);
        }
        if !self.has_checked_output {
            self.status = Status::CouldNotJudge;
            return Ok(None);
        }
        Ok(Some(bundle.text.clone()))
    }

    /// All that the steps build, in the order in which they need it.
    fn all_plans(
        &self,
        local: &BuildPlan,
        bundle: &Bundle,
        has_inputs: bool,
    ) -> Result<Vec<BuildPlan>> {
        let mut plans = vec![bundle.plan.clone()];
        plans.extend(self.judge.plans(self.problem, &Checker::ROLES)?);
        let mut instrumented = self.judge.instrumented_plans(self.problem, bundle)?;
        // A draft may still give inputs, and then the tracer is built later.
        instrumented.retain(|plan| has_inputs || plan.flavour != Flavour::Traced);
        plans.extend(instrumented);
        if has_inputs {
            plans.extend(self.options.hunt.plans(self.judge, self.problem, local)?);
        }
        Ok(plans)
    }

    /// The first three steps. Gives the solution's builds, if they pass.
    fn try_the_cases(
        &mut self,
        plan: &BuildPlan,
        bundle: &Arc<Bundle>,
        cases: &[Case],
        building: &[BuildPlan],
    ) -> Result<Option<Builds>> {
        let Some(judged) = self.bundle(bundle)? else {
            return Ok(None);
        };
        let mut builds = Builds::new(plan.clone(), judged);
        self.cases(&mut builds, bundle, cases, building)?;
        if self.status != Status::Passed {
            return Ok(None);
        }
        self.overflow(&mut builds, bundle, cases)?;
        if self.status != Status::Passed {
            return Ok(None);
        }
        self.options
            .hunt
            .learn_ahead(self.judge, self.problem, self.reporter);
        Ok(Some(builds))
    }

    pub(super) fn record(&mut self, mark: Mark, remarks: Vec<Remark>) {
        let step = Step {
            name: StepName::ALL[self.steps.len()],
            mark,
            remarks,
        };
        self.reporter.report(Event::StepEnded(&step));
        self.steps.push(step);
    }

    fn pass(&mut self, remark: Remark) {
        self.record(Mark::Passed, vec![remark]);
    }

    pub(super) fn skip(&mut self, remark: Remark) {
        self.record(Mark::Skipped, vec![remark]);
    }

    pub(super) fn fail(&mut self, status: Status, remark: Remark) {
        self.record(Mark::Failed, vec![remark]);
        self.status = status;
    }

    pub(super) fn fail_on(&mut self, failed: FailedCase) {
        let CaseResult {
            verdict,
            name,
            cause,
            ..
        } = &failed.result;
        let status = if *verdict == Verdict::JudgeError {
            Status::CouldNotJudge
        } else {
            Status::Failed
        };
        self.fail(
            status,
            Remark::FailedOn {
                verdict: *verdict,
                case: name.clone(),
                cause: cause.clone(),
            },
        );
        self.reporter.report(Event::CaseFailed(&failed));
    }

    fn failed_case(&self, result: CaseResult) -> FailedCase {
        FailedCase {
            problem: self.problem.id.clone(),
            result,
            origin: None,
            again: None,
        }
    }

    fn fail_on_case(&mut self, result: CaseResult) {
        self.fail_on(self.failed_case(result));
    }

    /// The later steps go on, and may find a proof.
    fn suspect_on_case(&mut self, result: CaseResult, doubts: Vec<Doubt>) {
        let (verdict, case) = (result.verdict, result.name.clone());
        self.record(Mark::Suspect, vec![Remark::SuspectOn { verdict, case }]);
        let case = self.failed_case(result);
        self.suspect.get_or_insert(Suspect {
            case,
            doubts,
            draft: None,
        });
    }

    fn unless_failed<T>(&mut self, built: Built<T>) -> Option<T> {
        match built {
            Ok(value) => return Some(value),
            Err(Failure::Rejected(errors)) => self.fail(Status::Failed, Remark::Error(errors)),
            Err(Failure::Unavailable(why)) => self.fail(Status::CouldNotJudge, Remark::Error(why)),
        }
        None
    }

    fn folder(&self) -> String {
        self.judge.workspace.root.name(&self.problem.folder)
    }

    fn bundle(&mut self, bundle: &Arc<Bundle>) -> Result<Option<Executable>> {
        let (builder, language) = (&self.judge.builder, &bundle.plan.language);
        self.judge.prebuild(std::slice::from_ref(&bundle.plan))?;
        let Some(program) = self.unless_failed(bundle.build(builder)?) else {
            return Ok(None);
        };
        self.warnings
            .extend(builder.tools.newer_than_the_judge(language)?);
        self.pass(Remark::Bundled {
            file: language.file.clone(),
            size: ByteSize(bundle.text.len() as u64),
            is_compiled: !language.compile.0.is_empty(),
        });
        let mut executable = self.judge.executable(program, language, self.limits)?;
        executable.bundle = Some(Arc::clone(bundle));
        Ok(Some(executable))
    }

    fn judge_on(
        &self,
        executable: &Executable,
        cases: &[Case],
        after_failure: AfterFailure,
    ) -> Result<Option<SolutionResult>> {
        let entry = Entry {
            problem: self.problem,
            solution: executable.clone().into(),
            cases,
        };
        Ok(self.judge.run(&[entry], after_failure, &|_| {})?.pop())
    }

    fn cases(
        &mut self,
        builds: &mut Builds,
        bundle: &Arc<Bundle>,
        cases: &[Case],
        building: &[BuildPlan],
    ) -> Result<()> {
        let executable = builds.judged();
        let is_quiet = !self.judge.is_building();
        let mut result = self.judge_on(executable, cases, AfterFailure::SkipTheRest)?;
        // A compiler on the next core slows a program, and that counts as CPU time. A time-out was alone already.
        let is_slow = |result: &SolutionResult| {
            !result.verdict.is_failure() && result.peak().shares(self.limits).0 > DOUBTFUL_SHARE
        };
        if !is_quiet && result.as_ref().is_some_and(is_slow) {
            self.judge.prebuild(building)?;
            result = self.judge_on(executable, cases, AfterFailure::SkipTheRest)?;
        }
        let Some(mut result) = result else {
            return Ok(());
        };
        if let Some(Cause::CannotJudge(why)) = result.cause {
            self.fail(Status::CouldNotJudge, Remark::Error(why));
            return Ok(());
        }
        self.warnings.extend(
            result
                .cases
                .iter_mut()
                .filter_map(|case| case.warning.take()),
        );
        judging::review(
            self.judge.workspace,
            self.problem,
            cases,
            &mut result,
            self.reporter,
        );
        self.judge
            .explain_first_failure(self.problem, &builds.plan, cases, &mut result)?;
        if let Some((case, failed)) = cases
            .iter()
            .zip(&result.cases)
            .find(|(_, it)| it.verdict.is_failure())
        {
            let mut failed = failed.clone();
            if failed.has_wrong_output() {
                // The verdict stands whatever happens here.
                let _ = self.explain_wrong_answer(builds, bundle, case, &mut failed);
                self.judge.builder.cancel.check()?;
            }
            self.fail_on_case(failed);
            return Ok(());
        }
        self.peak = result.peak();
        for (case, judged) in cases.iter().zip(&result.cases) {
            self.output = self.output.worst(judged.output);
            self.reach.add_case(
                ByteSize(case.input.metadata()?.len()),
                judged.verdict == Verdict::Accepted,
            );
        }
        if let Some(mut suspected) = result.first_suspicion().cloned()
            && let Some(doubts) = suspected.stand_as_charged()
        {
            self.suspect_on_case(suspected, doubts);
            return Ok(());
        }
        match (
            result.count(Verdict::Accepted),
            result.count(Verdict::Unchecked),
        ) {
            (0, 0) => self.skip(Remark::NoCases {
                folder: self.folder(),
            }),
            (0, _) => self.skip(Remark::NoAnswers),
            (cases, unanswered) => self.pass(Remark::Accepted { cases, unanswered }),
        }
        self.has_checked_output = result.verdict == Verdict::Accepted;
        Ok(())
    }

    /// Adds the build with checks for the hunt, unless it has given its lead already.
    fn overflow(
        &mut self,
        builds: &mut Builds,
        bundle: &Arc<Bundle>,
        cases: &[Case],
    ) -> Result<()> {
        let are_checks_on = self.problem.settings.overflow_checks;
        let built = if are_checks_on {
            self.judge.build_with_checks(bundle, self.limits)?
        } else {
            None
        };
        let Some(with_checks) = built else {
            let language = bundle.plan.language.title.clone();
            if bundle.plan.language.unbounded_integers {
                self.pass(Remark::CannotOverflow { language });
            } else if self.judge.plans_with_checks(bundle)?.is_empty() {
                self.skip(Remark::NoBuildWithChecks { language });
            } else if are_checks_on {
                self.skip(Remark::ChecksDoNotCompile);
            } else {
                self.skip(Remark::ChecksAreOff);
            }
            return Ok(());
        };
        let result = self.judge_on(&with_checks, cases, AfterFailure::GoOn)?;
        let results = result.map(|result| result.cases).unwrap_or_default();
        let finished = results
            .iter()
            .filter(|it| !it.verdict.is_failure() || it.has_wrong_output())
            .count();
        if let Some(index) = results.iter().position(|it| with_checks.objects(it)) {
            let mut crashed = results[index].clone();
            self.judge.explain(
                self.problem,
                &builds.plan,
                &cases[index].input,
                &mut crashed,
            )?;
            let checker = required(Checker::of(self.judge, self.problem)?)?;
            match CaseRunner::new(self.judge)?.symptom_of_checks(
                &with_checks,
                &checker,
                &cases[index],
                &crashed,
            )? {
                Symptom::BuildsDiffer => self.suspect_on_case(crashed, vec![Doubt::BuildsDiffer]),
                Symptom::OnlyWithChecks => {
                    self.suspect_on_case(crashed, vec![Doubt::OnlyWithChecks])
                }
                _ => {
                    crashed.add_hint(Hint::OnlyWithChecks);
                    self.fail_on_case(crashed);
                }
            }
            return Ok(());
        }
        if let Some(unjudged) = results.iter().find(|it| it.verdict == Verdict::JudgeError) {
            self.fail_on_case(unjudged.clone());
        } else if finished == 0 {
            self.skip(Remark::NoneFinishedWithChecks);
        } else {
            self.pass(Remark::NoOverflow { cases: finished });
        }
        builds.add(Some(with_checks));
        Ok(())
    }

    fn headroom(&mut self, bundle: &Bundle) {
        let (peak, limits) = (self.peak, self.limits);
        let (time, memory) = peak.shares(limits);
        // The suspicion says more of such a run than a warning could.
        let is_suspect = self.suspect.is_some() && time.max(memory) > 1.0;
        let usage = if is_suspect { Usage::default() } else { peak };
        let mut advice = advice(usage, limits, self.output, bundle.text.len());
        let plan = &bundle.plan;
        let are_writes_dear = plan.language.microseconds_a_write.is_some() && plan.driver.is_none();
        advice.extend(on_uncounted_writes(CAVEATS, are_writes_dear, time));
        self.warnings
            .extend(advice.into_iter().map(Diagnostic::new));
        self.warnings.extend(super::advice::on_the_text(bundle));
        if peak.wall.is_zero() {
            self.skip(Remark::NothingRun);
        } else if is_suspect {
            self.record(Mark::Suspect, vec![Remark::Headroom { peak, limits }]);
        } else {
            self.pass(Remark::Headroom { peak, limits });
        }
    }
}

//! From a failed case to the line that is to blame. This may cost a build and a run, so it is done for the
//! one failure that is shown first, and never for a case that passes.

mod crash_line;
mod fault_line;
mod hot_line;
mod opened_file;
mod sampler;
mod slow_part;
mod source_line;

use std::fs;
use std::path::{Path, PathBuf};

use harness_compare::OutputHint;

use super::recording::EXCERPT;
use super::{CaseResult, Cause, Evidence, Hint, Judge, Mistake, Progress, SolutionResult};
use crate::build::BuildPlan;
use crate::model::{Limits, Result, Verdict};
use crate::source::map::SourceMap;
use crate::workspace::Problem;
use crate::workspace::cases::Case;
pub use crash_line::CrashLine;
pub use fault_line::{Counts, FaultLine, FaultReason};
pub use hot_line::HotLine;
pub use opened_file::OpenedFile;
pub use slow_part::SlowPart;
pub use source_line::SourceLine;

/// One solution on the input that it failed on.
struct Investigation<'a> {
    judge: &'a Judge<'a>,
    problem: &'a Problem,
    plan: &'a BuildPlan,
    input: &'a Path,
}

impl Judge<'_> {
    /// Adds to the evidence of a failure on `input`. `plan` is the solution's, from `solution_plan`.
    /// The verdict stands whatever happens here, so the only error is an interruption.
    pub fn explain(
        &self,
        problem: &Problem,
        plan: &BuildPlan,
        input: &Path,
        result: &mut CaseResult,
    ) -> Result<()> {
        if let (Some(cause), Some(evidence)) = (&mut result.cause, &mut result.evidence)
            && result.verdict != Verdict::JudgeError
        {
            (self.progress)(Progress::Explaining);
            let kept = self.last_failing_input(problem);
            // Copying a file onto itself would empty it.
            if input != kept {
                let folder = kept.parent().map_or(Ok(()), fs::create_dir_all);
                let _ = folder.and_then(|()| fs::copy(input, kept));
            }
            let investigation = Investigation {
                judge: self,
                problem,
                plan,
                input,
            };
            let _ = investigation.add_evidence(cause, evidence);
        }
        Ok(self.builder.cancel.check()?)
    }

    pub fn explain_first_failure(
        &self,
        problem: &Problem,
        plan: &BuildPlan,
        cases: &[Case],
        result: &mut SolutionResult,
    ) -> Result<()> {
        let mut pairs = cases.iter().zip(&mut result.cases);
        match pairs.find(|(_, it)| it.verdict.is_failure()) {
            Some((case, failed)) => self.explain(problem, plan, &case.input, failed),
            None => Ok(()),
        }
    }

    /// Where the input of the last explained failure is kept, for a debugger.
    pub fn last_failing_input(&self, problem: &Problem) -> PathBuf {
        let folder = self.builder.state.join("failed");
        folder.join(format!("{}.in", problem.id))
    }
}

impl Investigation<'_> {
    fn add_evidence(&self, cause: &mut Cause, evidence: &mut Evidence) -> Result<()> {
        let misses_file = cause.crash().and_then(|it| it.mistake) == Some(Mistake::MissingFile);
        let is_silent = |hint: &Hint| matches!(hint, Hint::Output(OutputHint::NothingPrinted));
        if let Some(file) = self.opened_file(misses_file || evidence.hints.iter().any(is_silent))? {
            // All else that went wrong follows from this.
            evidence.hints = vec![Hint::OpensFile(file)];
            if !misses_file {
                return Ok(());
            }
        }
        let may_recurse = |hint: &Hint| matches!(hint, Hint::EndlessRecursionFillsMemory);
        if matches!(
            cause,
            Cause::TooMuchTime { .. } | Cause::TooSlowOnTheJudge(_)
        ) {
            self.add_hot_line(evidence)
        } else if cause.is_crash() || evidence.hints.iter().any(may_recurse) {
            self.add_crash_line(cause, evidence)
        } else {
            Ok(())
        }
    }

    fn add_hot_line(&self, evidence: &mut Evidence) -> Result<()> {
        // A few lines tell how far it came. The start of a long output only hides the rest.
        evidence.output.take_if(|output| output.len() >= EXCERPT);
        evidence.hot_line = self.hot_line()?;
        if let Some(part) = evidence.hot_line.as_ref().and_then(|it| it.slow_part)
            && let Some(family) = self.plan.language.family
        {
            evidence
                .hints
                .retain(|it| !matches!(it, Hint::BufferOutput | Hint::Slow(..)));
            evidence.hints.push(Hint::Slow(part, family));
        }
        Ok(())
    }

    fn add_crash_line(&self, cause: &mut Cause, evidence: &mut Evidence) -> Result<()> {
        let Some(mut line) = self.crash_line(cause)? else {
            return Ok(());
        };
        if matches!(cause, Cause::StackOverflow(_)) {
            line.mistake = Some(Mistake::DeepRecursion);
        }
        if let Cause::Crashed(crash) | Cause::StackOverflow(Some(crash)) = cause
            && crash.place.is_some()
        {
            crash.place = Some(line.at.to_string());
        }
        evidence.stderr = self.with_users_name(&evidence.stderr);
        if let Some(output) = line.output.take()
            && !output.is_empty()
            && output.starts_with(evidence.output.as_deref().unwrap_or_default())
        {
            evidence.output = Some(output);
        }
        if evidence.hints.is_empty() {
            evidence.hints.extend(line.mistake.map(Hint::About));
        }
        evidence.crash_line = Some(line);
        Ok(())
    }

    /// The stacks of Java, Go and an uploaded script name the copy that was run.
    fn with_users_name(&self, stderr: &str) -> String {
        let (language, source) = (&self.plan.language, &self.plan.source);
        let root = &self.judge.workspace.root;
        let quoted_copy = format!("{}\", line ", language.file);
        let built = format!(
            "  File \"{}",
            root.shorten(&self.judge.builder.state.to_string_lossy())
        );
        let mut lines = Vec::new();
        for line in stderr.lines() {
            lines.push(match line.split_once(&quoted_copy) {
                Some((start, rest)) if start.starts_with(&built) || start == "  File \"" => {
                    format!("  File \"{}\", line {rest}", root.name(source))
                }
                _ if language.in_place.0.is_empty() && !source.ends_with(&language.file) => {
                    SourceMap::line_for_line(source).translate(line, &language.file, root)
                }
                _ => line.to_owned(),
            });
        }
        lines.join("\n")
    }

    fn limits(&self) -> Limits {
        self.problem.settings.limits_for(&self.plan.language)
    }

    /// Writes a source of the harness's own that is built or run with the solution, and gives its path.
    fn support_file(&self, name: &str, text: &str) -> Result<String> {
        Ok(self
            .judge
            .builder
            .support_file(name, text)?
            .display()
            .to_string())
    }
}

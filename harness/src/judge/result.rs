//! What judging produces: plain data for the reporters.

use super::evidence::Doubt;
use super::{Cause, CompilerWarning, CrashLine, FaultLine, Hint, HotLine, Recording};
use crate::model::{ByteSize, Diagnostic, Limits, Usage, Verdict};

#[derive(Clone, Debug)]
pub struct SolutionResult {
    pub problem: String,
    pub solution: String,
    pub verdict: Verdict,
    pub limits: Limits,
    /// Why no case was run, such as a compiler's errors.
    pub cause: Option<Cause>,
    pub cases: Vec<CaseResult>,
    /// The problem has no example, so the harness made them.
    pub are_cases_made: bool,
}

impl SolutionResult {
    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }

    pub fn first_suspicion(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.suspicion.is_some())
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict == verdict)
            .count()
    }

    /// The most that any case used of each resource.
    pub fn peak(&self) -> Usage {
        self.cases
            .iter()
            .fold(Usage::default(), |peak, case| peak.most(case.usage))
    }

    /// The cause of its verdict.
    pub fn first_cause(&self) -> Option<&Cause> {
        match self.first_failure() {
            Some(case) => case.cause.as_deref(),
            None => self.cause.as_ref(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    /// Why it did not pass, or was not checked.
    pub cause: Option<Box<Cause>>,
    pub output: OutputStats,
    /// About the case, and not the solution.
    pub warning: Option<Diagnostic>,
    /// For an unchecked case that went wrong, on evidence that falls short of a proof.
    pub suspicion: Option<Suspicion>,
    /// For a recorded case, and for one that did not pass, unless many before it did not either.
    pub evidence: Option<Box<Evidence>>,
}

#[derive(Clone, Debug)]
pub struct Suspicion {
    /// What it would be with a proof.
    pub verdict: Verdict,
    pub doubts: Vec<Doubt>,
}

impl CaseResult {
    /// A case on which the solution was not run.
    pub fn unrun(name: &str, verdict: Verdict, cause: Option<Cause>) -> Self {
        Self {
            name: name.into(),
            verdict,
            usage: Usage::default(),
            cause: cause.map(Box::new),
            output: OutputStats::default(),
            warning: None,
            suspicion: None,
            evidence: None,
        }
    }

    /// Whether the output was compared and found wrong.
    pub fn has_wrong_output(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::Presentation)
    }

    /// For a run that had more time than its real limit, and needed it.
    pub fn become_time_out(&mut self, limit: std::time::Duration, input: &[u8]) {
        self.verdict = Verdict::TimeLimit;
        self.cause = Some(Cause::TooMuchTime { limit }.into());
        self.evidence = Some(Box::new(Evidence {
            input: input[..input.len().min(2048)].to_vec(),
            input_size: ByteSize(input.len() as u64),
            ..Evidence::default()
        }));
    }

    /// With any doubt, the failure is no verdict.
    pub fn become_suspicion(&mut self, doubts: Vec<Doubt>) {
        if !doubts.is_empty() {
            let verdict = std::mem::replace(&mut self.verdict, Verdict::Unchecked);
            self.suspicion = Some(Suspicion { verdict, doubts });
        }
    }

    /// Gives a suspicion the verdict that it would have, to be shown beside the doubts that this returns.
    pub fn stand_as_charged(&mut self) -> Option<Vec<Doubt>> {
        let Suspicion { verdict, doubts } = self.suspicion.take()?;
        self.verdict = verdict;
        Some(doubts)
    }

    /// Whether it fails only in one process with other cases.
    pub fn needs_the_others(&self) -> bool {
        let mut hints = self.evidence.iter().flat_map(|it| &it.hints);
        hints.any(|it| matches!(it, Hint::KeepsState(_) | Hint::TimeAddsUp))
    }

    pub fn add_hint(&mut self, hint: Hint) {
        if let Some(evidence) = &mut self.evidence {
            evidence.hints.push(hint);
        }
    }
}

/// How a program prints. It can pass here and still be punished by the judge.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutputStats {
    pub extra_blanks: bool,
    /// A blank stands for a line break or the reverse.
    pub other_breaks: bool,
    pub writes: u64,
    pub stderr: ByteSize,
}

impl OutputStats {
    pub fn worst(self, other: Self) -> Self {
        Self {
            extra_blanks: self.extra_blanks || other.extra_blanks,
            other_breaks: self.other_breaks || other.other_breaks,
            writes: self.writes.max(other.writes),
            stderr: self.stderr.max(other.stderr),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input_file: String,
    /// The start of the input.
    pub input: Vec<u8>,
    pub input_size: ByteSize,
    /// The start of the output, where it was not compared token by token.
    pub output: Option<Vec<u8>>,
    /// The start of the answer, beside that of the output.
    pub answer: Option<Vec<u8>>,
    /// Whose answer that is, unless a person or the site gave it.
    pub witnesses: Vec<String>,
    pub dialogue: String,
    pub stderr: String,
    pub hints: Vec<Hint>,
    pub warnings: Vec<CompilerWarning>,
    pub crash_line: Option<CrashLine>,
    pub hot_line: Option<HotLine>,
    pub fault_lines: Vec<FaultLine>,
    pub recording: Option<Recording>,
}

/// Counts of solutions.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub suspected: usize,
    pub unchecked: usize,
    /// Those with a judge error on any case.
    pub unjudged: usize,
}

impl Summary {
    pub fn of(results: &[SolutionResult]) -> Self {
        let mut summary = Self::default();
        for result in results {
            match result.verdict {
                _ if result.count(Verdict::JudgeError) > 0 => summary.unjudged += 1,
                Verdict::JudgeError => summary.unjudged += 1,
                Verdict::Accepted => summary.passed += 1,
                Verdict::Unchecked if result.first_suspicion().is_some() => summary.suspected += 1,
                Verdict::Unchecked | Verdict::Skipped => summary.unchecked += 1,
                _ => summary.failed += 1,
            }
        }
        summary
    }
}

//! The user's own line at which a solution crashed.
//!
//! Most runtimes name it. A compiled program that only died is run again: with checks, which also say
//! why, and failing that with a sampler that writes down its last stack.

use std::path::Path;
use std::sync::Arc;

use super::{Investigation, SourceLine, sampler};
use crate::bundle::{self, Bundle};
use crate::judge::{CaseResult, CaseRunner, Cause, Checker, Crash, Executable, Mistake};
use crate::model::Result;
use crate::workspace::cases::Case;
use crate::workspace::languages::Family;

/// The sampler takes 24, and only a recursion fills so many with the solution's own.
const FRAMES_OF_A_RECURSION: usize = 12;

#[derive(Clone, Debug)]
pub struct CrashLine {
    pub at: SourceLine,
    pub mistake: Option<Mistake>,
    /// What the build with checks said, where the judge's own build said nothing of use.
    pub said: Option<String>,
    /// What that build printed. It loses nothing in a buffer.
    pub(super) output: Option<Vec<u8>>,
}

impl Investigation<'_> {
    pub(super) fn crash_line(&self, cause: &Cause) -> Result<Option<CrashLine>> {
        let crash = cause.crash();
        let named = crash.and_then(|crash| self.line_of(crash));
        let mistake = crash.and_then(|crash| crash.mistake);
        let family = self.plan.language.family;
        let lacks_index = family == Some(Family::C)
            && matches!(mistake, Some(Mistake::IndexOutOfRange { index: None, .. }));
        if !matches!(family, Some(Family::C | Family::Rust)) || named.is_some() && !lacks_index {
            return Ok(named);
        }
        let Ok(bundle) = bundle::make(&self.judge.builder, self.plan)? else {
            return Ok(named);
        };
        // With checks, a stack takes several times the memory to overflow.
        if matches!(cause, Cause::StackOverflow(_) | Cause::TooMuchMemory { .. }) {
            return self.with_sampler(&bundle, cause);
        }
        let bundle = Arc::new(bundle);
        let found = self.with_checks(&bundle, mistake.is_some_and(Mistake::is_arithmetic))?;
        match (named, found) {
            (Some(named), Some(found)) if named.at == found.at => Ok(Some(found)),
            (Some(line), _) | (None, Some(line)) => Ok(Some(line)),
            (None, None) => self.with_sampler(&bundle, cause),
        }
    }

    fn line_of(&self, crash: &Crash) -> Option<CrashLine> {
        Some(CrashLine {
            at: crash.stack.iter().find_map(|place| self.own_line(place))?,
            mistake: crash.mistake,
            said: None,
            output: None,
        })
    }

    /// The line at a runtime's `file:line`, unless it is a library's or the harness's.
    fn own_line(&self, place: &str) -> Option<SourceLine> {
        let (builder, source) = (&self.judge.builder, &self.plan.source);
        let (file, line) = place.rsplit_once(':')?;
        let mut path = builder.root.0.join(file);
        let name = path.file_name()?;
        // What is compiled may be a copy, in a folder that is gone or in none.
        let is_copy =
            !path.is_file() || path.starts_with(&builder.state) || file == self.plan.language.file;
        if is_copy && (name == &*self.plan.language.file || Some(name) == source.file_name()) {
            path.clone_from(source);
        }
        let is_near = path.starts_with(&builder.root.0) || path.starts_with(source.parent()?);
        let is_installed = path.starts_with(&builder.state)
            || path
                .iter()
                .any(|it| it == "site-packages" || it == "node_modules");
        if path != *source && (!is_near || is_installed) {
            return None;
        }
        SourceLine::read(&format!("{}:{line}", path.display()), &builder.root)
    }

    fn with_checks(&self, bundle: &Arc<Bundle>, is_overflow: bool) -> Result<Option<CrashLine>> {
        let mut plans = bundle.checked_plans();
        if let Some(plan) = plans.first_mut() {
            let flags = &mut plan.language.checked.0;
            if self.plan.language.family == Some(Family::Rust) {
                if !is_overflow {
                    flags.push("-Coverflow-checks=off".into());
                }
            } else if flags.iter().any(|flag| flag.starts_with("-fsanitize=")) {
                // Only this mode of the library tells an index and a size.
                flags.push("-D_GLIBCXX_DEBUG".into());
                flags.push(self.support_file("flush.c", include_str!("flush.c"))?);
                // A hash that wraps on the way is not what crashed.
                if !is_overflow {
                    flags.push("-fno-sanitize=signed-integer-overflow,shift".into());
                }
                let environment = &mut plan.language.environment;
                environment.insert("UBSAN_OPTIONS".into(), "print_stacktrace=1".into());
            }
        }
        let Some(program) = bundle::first_built(&self.judge.builder, &plans)? else {
            return Ok(None);
        };
        let executable = Executable::with_checks(program, bundle, self.limits());
        self.stop_of(&executable)
    }

    /// Where a build with checks stops on the input, and what it says.
    pub(super) fn stop_of(&self, executable: &Executable) -> Result<Option<CrashLine>> {
        // An overflow inside `sum` or `pow` shows the caller's line only in a backtrace.
        let mut executable = executable.clone();
        executable.program.set_variable("RUST_BACKTRACE", "1");
        let Some(result) = self.judge_again(&executable, self.input)? else {
            return Ok(None);
        };
        let Some(crash) = result.cause.as_deref().and_then(Cause::crash) else {
            return Ok(None);
        };
        Ok(self.line_of(crash).map(|line| {
            let said = crash.said.as_deref().unwrap_or_default();
            let after_place = said.split_once(&format!("{}: ", line.at));
            CrashLine {
                said: Some(after_place.map_or(said, |(_, words)| words).to_owned()),
                output: result.evidence.as_ref().and_then(|it| it.output.clone()),
                ..line
            }
        }))
    }

    fn judge_again(&self, executable: &Executable, input: &Path) -> Result<Option<CaseResult>> {
        let Ok(checker) = Checker::of(self.judge, self.problem)? else {
            return Ok(None);
        };
        let case = Case {
            name: String::new(),
            input: input.to_owned(),
            answer: None,
        };
        let mut runner = CaseRunner::new(self.judge)?;
        runner.judge(executable, &checker, &case).map(Some)
    }

    fn with_sampler(&self, bundle: &Bundle, cause: &Cause) -> Result<Option<CrashLine>> {
        let samples = self.sample(bundle, sampler::Moment::Crash)?;
        let Some(stack) = samples.and_then(|mut it| it.stacks.pop()) else {
            return Ok(None);
        };
        let mut mistake = cause.crash().and_then(|crash| crash.mistake);
        if stack.own_frames >= FRAMES_OF_A_RECURSION && matches!(cause, Cause::TooMuchMemory { .. })
        {
            mistake = Some(Mistake::DeepRecursion);
        }
        let at = stack
            .line
            .and_then(|line| SourceLine::in_bundle(bundle, line));
        Ok(at.map(|at| CrashLine {
            at,
            mistake,
            said: None,
            output: None,
        }))
    }
}

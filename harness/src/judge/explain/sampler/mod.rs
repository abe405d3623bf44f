//! Running a solution with a small sampler inside it, so that no profiler or debugger need be installed.

mod stacks;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Seek};
use std::path::Path;
use std::time::Duration;

use super::Investigation;
use crate::build::Flavour;
use crate::bundle::Bundle;
use crate::judge::CaseRunner;
use crate::model::Result;
use crate::process::{Input, Job, Output};
use crate::workspace::Role;
use crate::workspace::languages::Family;
pub use stacks::Stack;

/// When the stack is written down.
#[derive(Clone, Copy)]
pub enum Moment {
    /// At every tick, for this much CPU time.
    Ticks(Duration),
    /// At a fatal signal. Only the sampler for compiled programs does this.
    Crash,
}

pub struct Samples {
    pub stacks: Vec<Stack>,
    pub cpu: Duration,
    /// How far it came in its standard input.
    pub bytes_read: u64,
    pub input_size: u64,
}

impl Investigation<'_> {
    /// `None` where there is no sampler for the language or the system, or the problem is interactive.
    pub(super) fn sample(&self, bundle: &Bundle, moment: Moment) -> Result<Option<Samples>> {
        let (judge, settings) = (self.judge, &self.problem.settings);
        if !judge.plans(self.problem, &[Role::Interactor])?.is_empty() {
            return Ok(None);
        }
        let mut runner = CaseRunner::new(judge)?;
        let Some(job) = self.sampling_job(bundle, &runner.room)? else {
            return Ok(None);
        };
        let mut job = job.with(&settings.solution_args);
        let (samples, _) = runner.create("samples")?;
        let variable = match moment {
            Moment::Ticks(time) => {
                job.limits.time = time;
                job.wall_cap = job.limits.wall_cap();
                "HARNESS_SAMPLES"
            }
            Moment::Crash => {
                // A stack that is as large as the memory limit must overflow before that is reached.
                job.limits.memory.0 *= 2;
                "HARNESS_LAST_SAMPLE"
            }
        };
        job.environment
            .push((variable.into(), samples.display().to_string()));

        let mut input = runner.copy(self.input, "input")?;
        if bundle.plan.driver.is_some()
            && let Ok(program) = judge.builder.build(&bundle.plan)?
            && let Ok(calls) = runner.calls(&program, &[&input], None)
        {
            input = runner.fed(calls.as_ref(), &input)?;
        }
        let mut file = fs::File::open(&input)?;
        runner.prepare_room(settings, &input)?;
        // A clone shares its position with the original.
        let stdin = match settings.input_file {
            Some(_) => Input::Nothing,
            None => Input::Disposable(file.try_clone()?),
        };
        let discard = |output: &mut Output| io::copy(output, &mut io::sink());
        let (run, _) = runner.runner.run(&job, stdin, discard)?;

        let language = &bundle.plan.language;
        let samples = String::from_utf8_lossy(&fs::read(samples)?).into_owned();
        let stacks = match language.family {
            Some(Family::C | Family::Rust) => {
                stacks::of_addresses(judge, language, job.program.as_ref(), &samples)?
            }
            _ => stacks::of_tracebacks(&samples, &language.file),
        };
        Ok(Some(Samples {
            stacks,
            cpu: run.usage.cpu,
            bytes_read: file.stream_position()?,
            input_size: file.metadata()?.len(),
        }))
    }

    fn sampling_job(&self, bundle: &Bundle, room: &Path) -> Result<Option<Job>> {
        let native = || self.support_file("sampler.c", include_str!("sampler.c"));
        // More flags for the compiler, and more words before the solution's name when it is run.
        let (mut flags, mut starter): (Vec<String>, Vec<String>) = (Vec::new(), Vec::new());
        match bundle.plan.language.family {
            Some(Family::C) if cfg!(target_os = "linux") => flags = vec!["-g1".into(), native()?],
            Some(Family::Rust) if cfg!(target_os = "linux") => {
                flags.push("-Cdebuginfo=line-tables-only".into());
                flags.push(format!("-Clink-arg={}", native()?));
            }
            Some(Family::Python) => {
                starter.push(self.support_file("sampler.py", include_str!("sampler.py"))?);
            }
            Some(Family::Node) => {
                starter.push("--require".into());
                starter.push(self.support_file("sampler.cjs", include_str!("sampler.cjs"))?);
            }
            Some(Family::Java) => {
                let text = include_str!("HarnessSampler.java");
                let sampler = self.support_file("HarnessSampler.java", text)?;
                flags = vec!["-d".into(), "{folder}".into(), sampler];
                // Without these, the JVM lets no stack be read while a loop over an `int` runs.
                starter.push("-XX:+UseCountedLoopSafepoints".into());
                starter.push("-XX:LoopStripMiningIter=1000".into());
                starter.push("HarnessSampler".into());
            }
            _ => return Ok(None),
        }
        let mut plan = bundle.plan.clone();
        if !flags.is_empty() {
            // This is the flavour that takes more flags than the judge's, and does not link statically.
            plan.flavour = Flavour::Checked;
            plan.language.checked.0 = flags;
        }
        let Ok(program) = self.judge.builder.build(&plan)? else {
            return Ok(None);
        };

        let mut job = program.job(room, self.limits());
        if !starter.is_empty() {
            let is_solution = |word: &OsString| {
                word == "Main"
                    || Path::new(word).starts_with(&self.judge.builder.state)
                        && plan.language.family != Some(Family::Java)
            };
            let Some(position) = job.arguments.iter().rposition(is_solution) else {
                return Ok(None);
            };
            let starter = starter.into_iter().map(OsString::from);
            job.arguments.splice(position..position, starter);
        }
        Ok(Some(job))
    }
}

//! The validator, compiled against `probe.h`: it tells which of its lines an input fails at.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::build::cache::{self, Fingerprint};
use crate::build::{BuildPlan, Builder, Built};
use crate::model::{ByteSize, Exit, Limits, Result};
use crate::process::{Input, Job, Runner};

pub const HEADER: &str = include_str!("probe.h");
/// The status of `probe.h` after any failure. It is not 3, which `abort` gives on Windows.
const STOPPED: Exit = Exit::Code(77);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It read all of the input.
    Finished,
    /// A read failed, or it quit.
    Stopped,
    Crashed,
    Hung,
}

#[derive(Clone, Debug)]
pub struct Findings {
    /// The lines of the checks that failed, in order. A crash or a hang with no failure before it is line 0.
    pub failed: Vec<usize>,
    pub ending: Ending,
}

pub struct Probe {
    job: Job,
    runner: Runner,
    input: PathBuf,
    known: HashMap<String, Findings>,
    /// The processor time of all runs so far.
    pub spent: Duration,
}

impl Probe {
    /// Builds a copy of the source in `folder`, where `testlib.h` is ours.
    pub fn build(
        builder: &Builder,
        validator: &BuildPlan,
        source: &[u8],
        folder: &Path,
        arguments: &[String],
    ) -> Result<Built<Self>> {
        let mut plan = validator.clone();
        (plan.source, plan.quick) = (folder.join("validator.cpp"), true);
        cache::write_whole(&plan.source, source)?;
        cache::write_whole(&folder.join("testlib.h"), HEADER.as_bytes())?;
        let folders = [Some(folder), validator.source.parent()]
            .into_iter()
            .flatten();
        let flags = folders.map(|folder| format!("-I{}", folder.display()));
        plan.language.compile.0.splice(1..1, flags);
        let program = crate::build::built!(builder.build(&plan)?);

        let scratch = builder.scratch.folder()?;
        let limits = Limits {
            time: Duration::from_secs(1),
            memory: ByteSize::mb(1024),
        };
        let job = Job {
            output_limit: ByteSize::mb(16),
            ..program.job(&scratch, limits).with(arguments)
        };
        let (runner, input) = (Runner::new(&builder.cancel)?, scratch.join("input"));
        Ok(Ok(Self {
            job,
            runner,
            input,
            known: HashMap::new(),
            spent: Duration::ZERO,
        }))
    }

    pub fn run(&mut self, input: &[u8]) -> Result<Findings> {
        let key = Fingerprint::default().text(input).finish();
        if let Some(findings) = self.known.get(&key) {
            return Ok(findings.clone());
        }
        fs::write(&self.input, input)?;
        let (run, printed) =
            self.runner
                .run(&self.job, Input::File(File::open(&self.input)?), |output| {
                    let mut bytes = Vec::new();
                    output.read_to_end(&mut bytes).map(|_| bytes)
                })?;
        let printed = String::from_utf8_lossy(&printed);
        let mut failed: Vec<usize> = printed
            .lines()
            .filter_map(|line| line.strip_prefix("failed ")?.parse().ok())
            .collect();
        // Some judges want a valid input to end with another status than 0.
        let ending = match run.exit {
            Exit::Stopped(_) => Ending::Hung,
            Exit::Code(0 | 42) | STOPPED if printed.lines().any(|line| line == "end") => {
                Ending::Finished
            }
            STOPPED | Exit::Code(0..=2) => Ending::Stopped,
            _ => Ending::Crashed,
        };
        if failed.is_empty() && ending != Ending::Finished {
            failed.push(0);
        }
        self.spent += if ending == Ending::Hung {
            self.job.limits.time
        } else {
            run.usage.cpu
        };
        let findings = Findings { failed, ending };
        self.known.insert(key, findings.clone());
        Ok(findings)
    }
}

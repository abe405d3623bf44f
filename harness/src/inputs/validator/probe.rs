//! The validator, compiled against `probe.h`: it tells which of its lines an input fails at.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use harness_infer::validator::{Ending, Findings, Oracle, PROBE_HEADER};

use crate::build::{BuildPlan, Builder, Built};
use crate::disk;
use crate::model::{ByteSize, Diagnostic, Exit, Limits, Result};
use crate::process::{Input, Job, Runner};
use crate::store::Fingerprint;

pub struct Probe {
    job: Job,
    runner: Runner,
    input: PathBuf,
    known: HashMap<String, Findings>,
    spent: Duration,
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
        disk::replace(&plan.source, source)?;
        disk::replace(&folder.join("testlib.h"), PROBE_HEADER.as_bytes())?;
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
}

impl Oracle for Probe {
    type Error = Diagnostic;

    fn time_spent(&self) -> Duration {
        self.spent
    }

    fn judge(&mut self, input: &[u8]) -> Result<Findings> {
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
        let findings = match run.exit {
            Exit::Stopped(_) => Findings::of_run(&printed, Ending::Hung),
            Exit::Code(code) => Findings::of_exit(&printed, code),
            _ => Findings::of_run(&printed, Ending::Crashed),
        };
        self.spent += match findings.ending {
            Ending::Hung => self.job.limits.time,
            _ => run.usage.cpu,
        };
        self.known.insert(key, findings.clone());
        Ok(findings)
    }
}

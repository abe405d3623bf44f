//! Whether a build with checks can start at all on this machine.
//!
//! An old sanitizer on a new system may crash or spin before `main`, on every run or on one in four.
//! That would look like the solution's fault, so an empty program is tried first.

use std::time::{Duration, UNIX_EPOCH};

use super::{BuildPlan, Builder, command};
use crate::model::{ByteSize, Limits, Result};
use crate::process::Runner;
use crate::store::{self, Fingerprint, Shelf};
use crate::workspace::languages::Family;

const EMPTY_PROGRAM: &str = "int main(void) { return 0; }\n";
const RUNS: usize = 16;
const LIMITS: Limits = Limits {
    time: Duration::from_secs(1),
    memory: ByteSize::mb(1024),
};

pub fn can_start(builder: &Builder, plan: &BuildPlan) -> Result<bool> {
    let language = &plan.language;
    let compiler = match language.compile.0.first() {
        Some(name) if language.family == Some(Family::C) => builder.tools.find(name, language),
        _ => return Ok(true),
    };
    // An update of the system can change the answer and leave the compiler as it is.
    let today = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60);
    let print = Fingerprint::default()
        .text(today.to_le_bytes())
        .text(compiler.map(|tool| tool.identity).unwrap_or_default())
        .text(format!("{:?}", command::arguments(plan)));
    let answer = builder.users_store.entry(Shelf::Probes, &print);
    if let Some(starts) = store::read_json(&answer) {
        return Ok(starts);
    }

    let mut empty = plan.clone();
    empty.source = builder.support_file(&language.file, EMPTY_PROGRAM)?;
    let Ok(program) = builder.build(&empty)? else {
        // The real build will tell whether these flags are of any use.
        return Ok(true);
    };
    let job = program.job(&builder.scratch.folder()?, LIMITS);
    let mut runner = Runner::new(&builder.cancel)?;
    let mut good_runs = 0;
    while good_runs < RUNS && runner.capture(&job)?.0.succeeded() {
        good_runs += 1;
    }
    let starts = good_runs == RUNS;
    let _ = store::write_json(&answer, &starts);
    Ok(starts)
}

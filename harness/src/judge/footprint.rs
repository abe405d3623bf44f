//! What a language's runtime holds before the solution has done anything, here and on the judge.
//!
//! An idle JVM has 36 MB on a laptop and 13 MB on Baekjoon, so a small limit would fail every Java solution here.

use super::Judge;
use super::pool::lock;
use crate::build::Program;
use crate::model::{ByteSize, Result};
use crate::process::{Job, Runner};
use crate::workspace::Language;

#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    here: ByteSize,
    on_the_judge: ByteSize,
}

impl Footprint {
    /// What the judge would report for a run that used this much here.
    pub fn charged(self, used: ByteSize) -> ByteSize {
        ByteSize(used.0.saturating_sub(self.here.0) + self.on_the_judge.0)
    }

    /// How much a run may use here under the judge's limit.
    pub fn allowed(self, limit: ByteSize) -> ByteSize {
        ByteSize((limit.0 + self.here.0).saturating_sub(self.on_the_judge.0))
    }
}

impl Judge<'_> {
    /// Starts the program's runtime once with nothing to do, if the profile has the judge's figure.
    pub(super) fn footprint(&self, program: &Program, language: &Language) -> Result<Footprint> {
        let (Some(on_the_judge), [_, ..]) = (language.judge_idle_memory, &language.idle.0[..])
        else {
            return Ok(Footprint::default());
        };
        let mut known = lock(&self.idle_memory);
        if !known.contains_key(&language.name) {
            let room = self.builder.scratch.folder()?;
            let job = Job {
                arguments: Vec::new(),
                ..super::own_job(program, &room)
            };
            let (run, _) =
                Runner::new(&self.builder.cancel)?.capture(&job.with(&language.idle.0))?;
            known.insert(
                language.name.clone(),
                run.succeeded().then_some(run.usage.memory),
            );
        }
        Ok(
            known[&language.name].map_or_else(Footprint::default, |here| Footprint {
                here,
                on_the_judge: on_the_judge.0,
            }),
        )
    }
}

//! Observers report the facts of a run that did not fail. They decide nothing. To add one, list it in [`all`].

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use harness_spec::Measure;

use super::Hunt;
use super::trial::{ReferenceRun, Trial};
use crate::inputs::Described;
use crate::judge::CaseRunner;
use crate::judge::trace::{Trace, Tracer};
use crate::model::{Result, Usage, Verdict};
use crate::workspace::Settings;

pub trait Observer: Sync {
    fn observe(&self, runner: &mut CaseRunner, trial: &Trial, seen: &mut Observation)
    -> Result<()>;
}

#[derive(Clone, Default)]
pub struct Observation {
    pub usage: Usage,
    pub reference: ReferenceRun,
    /// All the work that it took, but for the reference's.
    pub cost: Duration,
    /// In the answer, or else in the start of the solution's output.
    pub largest_number: f64,
    pub measure: Option<Measure>,
    pub trace: Option<Arc<Trace>>,
    pub cost_of_tracing: Duration,
    /// Hashes of what set this run apart. The corpus keeps an input that has a new one.
    pub features: Vec<u64>,
}

impl Observation {
    pub fn add_feature(&mut self, feature: impl Hash) {
        let mut hasher = DefaultHasher::new();
        feature.hash(&mut hasher);
        self.features.push(hasher.finish());
    }
}

pub fn all<'a>(hunt: &'a Hunt<'a>) -> Vec<Box<dyn Observer + 'a>> {
    let mut observers: Vec<Box<dyn Observer>> = vec![Box::new(Resources), Box::new(Output)];
    if let Some(described) = &hunt.inputs.described {
        observers.push(Box::new(Sizes(described)));
    }
    if hunt.is_steered()
        && let Some(tracer) = hunt.tracer()
    {
        observers.push(Box::new(Inside(tracer, &hunt.checker.settings)));
    }
    observers
}

/// The blocks that ran, and which way each comparison went.
struct Inside<'a>(&'a Tracer, &'a Settings);

impl Observer for Inside<'_> {
    fn observe(
        &self,
        runner: &mut CaseRunner,
        trial: &Trial,
        seen: &mut Observation,
    ) -> Result<()> {
        let (Some(time), Some(result)) = (trial.time_for_tracing, &trial.result) else {
            return Ok(());
        };
        // A traced run is slower still.
        if result.verdict == Verdict::TimeLimit || result.usage.cpu >= time {
            return Ok(());
        }
        let before = runner.runner.cpu_used();
        let trace = runner.trace(self.0, self.1, &trial.input.file, time)?;
        seen.cost_of_tracing = runner.runner.cpu_used() - before;
        if let Some(trace) = trace {
            seen.add_feature(("steps", (trace.steps as f64).log(1.5) as u32));
            for block in &trace.blocks {
                seen.add_feature(("block", block));
            }
            for comparison in &trace.comparisons {
                seen.add_feature(("relation", comparison.site, comparison.relation()));
            }
            seen.trace = Some(trace.into());
        }
        Ok(())
    }
}

/// Time and memory.
struct Resources;

impl Observer for Resources {
    fn observe(&self, _: &mut CaseRunner, trial: &Trial, seen: &mut Observation) -> Result<()> {
        seen.usage = trial.result.as_ref().map(|it| it.usage).unwrap_or_default();
        seen.reference = trial.reference;
        // Half as much again is news. Below some milliseconds, a time is only noise.
        let step = |amount: f64| amount.max(1.0).log(1.5) as u32;
        seen.add_feature(("time", step(seen.usage.cpu.as_secs_f64() / 0.005)));
        seen.add_feature(("memory", step(seen.usage.memory.in_mb())));
        Ok(())
    }
}

/// The sizes of a described input, or of a fixed one that the description can read.
struct Sizes<'a>(&'a Described);

impl Observer for Sizes<'_> {
    fn observe(&self, _: &mut CaseRunner, trial: &Trial, seen: &mut Observation) -> Result<()> {
        seen.measure = match &trial.input.described {
            Some(outline) => Some(outline.measure.clone()),
            None if trial.is_timed => self.0.spec().measure(&trial.input.bytes),
            None => None,
        };
        Ok(())
    }
}

/// What the answer looks like. Where nearly every random input gets "NO", the rare "YES" is worth editing.
struct Output;

impl Observer for Output {
    fn observe(&self, _: &mut CaseRunner, trial: &Trial, seen: &mut Observation) -> Result<()> {
        /// Beyond this, only the number of a number's digits tells answers apart.
        const SMALL: f64 = 8.0;
        let read = if trial.is_timed { 1 << 20 } else { 256 };
        let mut text = Vec::new();
        if let Some(answer) = &trial.case.answer {
            File::open(answer)?.take(read).read_to_end(&mut text)?;
        } else if let Some(evidence) = trial.result.as_ref().and_then(|it| it.evidence.as_ref()) {
            text = evidence.output.clone().unwrap_or_default();
        }
        let words = text
            .split(u8::is_ascii_whitespace)
            .filter(|word| (1..40).contains(&word.len()));
        for (place, word) in words.enumerate() {
            let number = str::from_utf8(word)
                .ok()
                .and_then(|it| it.parse::<f64>().ok());
            let number = number.filter(|it| it.is_finite());
            seen.largest_number = number.unwrap_or(0.0).abs().max(seen.largest_number);
            match number {
                _ if place > 0 => {}
                Some(number) if number.abs() <= SMALL => {
                    seen.add_feature(("number", number as i64))
                }
                _ => seen.add_feature(("word", word.len(), word[0] == b'-')),
            }
        }
        seen.add_feature(("digits", seen.largest_number.log10() as u32));
        Ok(())
    }
}

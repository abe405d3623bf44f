//! What a hunt has tried and found so far.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use harness_spec::{Reach, Recipe};

use super::evaluator::{Evaluation, Question, ReferenceRun};
use super::search::Probe;
use super::{Findings, HuntMessage};
use crate::inputs::{Made, Request, ValidInput};
use crate::judge::{CaseResult, JudgeWarning};
use crate::model::{ByteSize, Diagnostic, Verdict};
use crate::store::Fingerprint;

/// A generator that prints one input for this many seeds is taken to ignore them.
const SAME_INPUTS: usize = 12;

#[derive(Default)]
pub struct Ledger {
    pub findings: Findings,
    /// The number of the input that ended the hunt, within its batch. The lowest wins, so that a seed has one
    /// result however the threads take turns.
    pub ended_at: Option<usize>,
    pub started: usize,
    pub unusable_in_a_row: usize,
    /// The CPU time of all programs, and of making inputs.
    pub work: Duration,
    pub reach: Option<Reach>,
    /// The large edges that a validator turned down.
    pub refused_edges: Vec<Recipe>,
    /// A validator failed on a description that the user did not write, so that is not used again.
    description_is_dropped: bool,
    edges_seen: HashSet<String>,
    generators: HashMap<String, GeneratorRecord>,
}

#[derive(Default)]
struct GeneratorRecord {
    first_input: Option<String>,
    repeats: usize,
    has_varied: bool,
    has_failed: bool,
}

impl Ledger {
    pub fn new(reach: Option<Reach>) -> Self {
        Self {
            reach,
            ..Self::default()
        }
    }

    fn generator(&mut self, request: &Request) -> Option<&mut GeneratorRecord> {
        match request {
            Request::Printed { by, seed: Some(_) } => {
                Some(self.generators.entry(by.name.clone()).or_default())
            }
            _ => None,
        }
    }

    pub fn ignores_its_seed(&self, generator: &str) -> bool {
        self.generators
            .get(generator)
            .is_some_and(|it| !it.has_varied && it.repeats >= SAME_INPUTS / 2)
    }

    /// A source is dropped once it has failed, or has made the same input again and again.
    pub fn skips(&mut self, request: &Request) -> bool {
        let is_dropped = match self.generator(request) {
            Some(generator) => {
                generator.has_failed || !generator.has_varied && generator.repeats >= SAME_INPUTS
            }
            None => self.description_is_dropped && request.is_unwritten(),
        };
        self.unusable_in_a_row += usize::from(is_dropped);
        is_dropped
    }

    /// The input, if it is worth running.
    pub fn receive(&mut self, made: Made, probe: &Probe) -> Option<Box<ValidInput>> {
        self.unusable_in_a_row += 1;
        let input = match made {
            Made::Valid(input) => input,
            Made::TurnedDown => {
                self.findings.tally.turned_down += 1;
                if let Request::Described { recipe, .. } = &probe.request
                    && probe.is_edge
                    && recipe.is_large()
                {
                    self.refused_edges.push(recipe.clone());
                }
                return None;
            }
            Made::Fault(why) if probe.request.is_unwritten() => {
                if !std::mem::replace(&mut self.description_is_dropped, true) {
                    self.findings.warnings.push(why);
                }
                return None;
            }
            // The other sources may still find something.
            Made::Fault(why) => {
                self.findings.fault.get_or_insert(why);
                self.generator(&probe.request)?.has_failed = true;
                return None;
            }
        };
        self.unusable_in_a_row = 0;
        let fingerprint = || Fingerprint::default().text(&input.bytes).finish();
        if let Some(generator) = self.generator(&probe.request)
            && !generator.has_varied
        {
            generator.has_varied =
                *generator.first_input.get_or_insert_with(fingerprint) != fingerprint();
            generator.repeats += 1;
        }
        if probe.is_edge
            && !self
                .edges_seen
                .insert(format!("{} {}", fingerprint(), probe.compares))
        {
            return None;
        }
        self.started += 1;
        Some(input)
    }

    pub fn count(&mut self, result: &CaseResult, question: &Question, probe: &Probe) {
        let (tally, size) = (
            &mut self.findings.tally,
            ByteSize(question.input.bytes.len() as u64),
        );
        tally.runs += 1;
        tally.edges += usize::from(probe.is_edge);
        tally.too_slow_for_reference += usize::from(question.reference == ReferenceRun::TooSlow);
        tally.largest = tally.largest.max(size);
        if result.verdict == Verdict::Accepted || result.has_wrong_output() {
            tally.compared += 1;
            tally.largest_compared = tally.largest_compared.max(size);
        }
        tally.peak = tally.peak.most(result.usage);
        tally.output = tally.output.worst(result.output);
    }

    pub fn record(
        &mut self,
        evaluation: Evaluation,
        input: &ValidInput,
        request: &Request,
        number: usize,
    ) {
        match evaluation {
            Evaluation::Passed(_) => {}
            Evaluation::NearMiss(found) => {
                if self
                    .findings
                    .near_miss
                    .as_ref()
                    .is_none_or(|it| it.result.usage.cpu < found.result.usage.cpu)
                {
                    self.findings.near_miss = Some(*found);
                }
            }
            Evaluation::Failed(mut found) => {
                if let Request::Described { recipe, .. } = request {
                    found.recipe = Some(recipe.clone());
                }
                // A wrong answer needs no second look, so it also wins over a time-out.
                let rank = |found: &super::Counterexample, number| (found.is_time_out(), number);
                let known = self.findings.counterexample.as_ref().zip(self.ended_at);
                if known.is_none_or(|(known, at)| rank(&found, number) <= rank(known, at)) {
                    self.ended_at = Some(number);
                    self.findings.counterexample = Some(*found);
                }
            }
            Evaluation::SetAside(disagreement) => {
                let input = format!("`{}`", start_of(input).replace('\n', " / "));
                self.set_aside(
                    JudgeWarning::ReferencesDiffer {
                        disagreement,
                        input,
                    }
                    .into(),
                );
            }
            Evaluation::Fault(fault) => {
                let fault = Diagnostic::new(HuntMessage::FaultOnInput {
                    fault,
                    name: request.name(),
                    start: start_of(input),
                });
                // A statement may promise more than its validator checks, and the reference may rely on that.
                if request.is_unwritten() {
                    return self.set_aside(HuntMessage::InputSetAside(fault).into());
                }
                self.findings.fault.get_or_insert(fault);
                self.ended_at.get_or_insert(number);
            }
        }
    }

    fn set_aside(&mut self, warning: Diagnostic) {
        self.findings.tally.set_aside += 1;
        if self.findings.tally.set_aside == 1 {
            self.findings.warnings.push(warning);
        }
    }
}

fn start_of(input: &ValidInput) -> String {
    let start = String::from_utf8_lossy(&input.bytes[..input.bytes.len().min(200)]);
    start.lines().take(5).collect::<Vec<_>>().join("\n")
}

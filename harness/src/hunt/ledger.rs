//! What a hunt has tried and found so far.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use harness_spec::{Reach, Recipe};

use super::coverage::Coverage;
use super::oracles::Ruling;
use super::probe::Probe;
use super::trial::{ReferenceRun, Trial};
use super::{Budget, Finding, Findings, HuntMessage};
use crate::inputs::{Made, Request, ValidInput};
use crate::judge::CaseResult;
use crate::judge::evidence::{Doubt, Trust, ValidityError};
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
    pub repeats_in_a_row: usize,
    /// The CPU time of all programs, and of making inputs.
    pub work: Duration,
    /// That, as it stood when a run last had a feature that none before it had.
    pub last_news: Duration,
    pub coverage: Coverage,
    features: HashSet<u64>,
    pub reach: Option<Reach>,
    /// The large edges that a validator turned down.
    pub refused_edges: Vec<Recipe>,
    /// A validator failed on a description that the user did not write, or a draft has shown what it can.
    pub description_is_dropped: bool,
    /// A wrong answer was found, and the witnesses are too few to prove any.
    pub answers_are_dropped: bool,
    /// The oracles that have given their lead. It would only be found again.
    pub retired_oracles: HashSet<usize>,
    /// The strongest finding that did not end the hunt.
    pub suspicion: Option<Finding>,
    /// Its number, if it comes from the batch that is running.
    pub suspected_at: Option<usize>,
    /// The inputs that were run, each with what was asked of it.
    seen: HashSet<String>,
    generators: HashMap<String, GeneratorRecord>,
}

#[derive(Default)]
struct GeneratorRecord {
    first_input: Option<String>,
    repeats: usize,
    has_varied: bool,
    has_failed: bool,
}

fn key_of(input: &ValidInput, probe: &Probe) -> String {
    let Probe {
        is_edge,
        compares,
        is_thorough,
        is_timed,
        is_traced,
        ..
    } = probe;
    let asked = format!(
        "{:?}",
        [is_edge, compares, is_thorough, is_timed, is_traced]
    );
    Fingerprint::default()
        .text(&input.bytes)
        .text(asked)
        .finish()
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
                Some(self.generators.entry(by.program.name.clone()).or_default())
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
            None => self.description_is_dropped && !matches!(request, Request::Printed { .. }),
        };
        self.unusable_in_a_row += usize::from(is_dropped);
        is_dropped
    }

    /// The input, if it is worth running.
    pub fn receive(
        &mut self,
        made: Made,
        probe: &Probe,
        is_alone: bool,
        budget: Budget,
    ) -> Option<Box<ValidInput>> {
        self.unusable_in_a_row += 1;
        let input = match made {
            Made::Valid(input) => input,
            Made::Nothing => return None,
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
                // A validator that breaks down on one described input would do so on the next.
                self.description_is_dropped |= !matches!(probe.request, Request::Printed { .. });
                let generator = self.generator(&probe.request);
                let is_news =
                    generator.is_none_or(|it| !std::mem::replace(&mut it.has_failed, true));
                if !probe.request.is_borrowed() {
                    self.findings.fault.get_or_insert(why);
                } else if is_news {
                    self.findings
                        .warnings
                        .push(ValidityError::Dismissed(why).into());
                }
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
        // A time is worth taking again with nothing else running, and `--runs` counts every random input.
        let may_repeat = !probe.is_edge && (is_alone || matches!(budget, Budget::Runs { .. }));
        if !may_repeat && !self.seen.insert(key_of(&input, probe)) {
            self.repeats_in_a_row += 1;
            return None;
        }
        self.repeats_in_a_row = 0;
        self.started += 1;
        Some(input)
    }

    /// For an input that has to be tried again.
    pub fn take_back(&mut self, input: &ValidInput, probe: &Probe) {
        self.seen.remove(&key_of(input, probe));
        self.started -= 1;
    }

    pub fn note_news(&mut self, features: &[u64]) {
        for &feature in features {
            if self.features.insert(feature) {
                self.last_news = self.work;
            }
        }
    }

    pub fn count(&mut self, result: &CaseResult, trial: &Trial, probe: &Probe) {
        let (tally, size) = (
            &mut self.findings.tally,
            ByteSize(trial.input.bytes.len() as u64),
        );
        tally.runs += 1;
        tally.edges += usize::from(probe.is_edge);
        tally.too_slow_for_reference += usize::from(trial.reference == ReferenceRun::TooSlow);
        tally.largest = tally.largest.max(size);
        if result.verdict == Verdict::Accepted || result.has_wrong_output() {
            if trial
                .witness
                .is_some_and(|it| it.repeats_the_solution || it.trust == Trust::Unproven)
            {
                tally.compared_in_vain += 1;
            } else {
                tally.compared += 1;
                tally.largest_compared = tally.largest_compared.max(size);
            }
        }
        tally.peak = tally.peak.most(result.usage);
        tally.output = tally.output.worst(result.output);
    }

    pub fn record(&mut self, ruling: Ruling, request: &Request, number: usize) {
        match ruling {
            Ruling::Pass | Ruling::CutShort => {}
            Ruling::Objection(mut found) => {
                if let Request::Described { recipe, .. } = request {
                    found.recipe = Some(recipe.clone());
                }
                // All that a draft's inputs can show is a suspicion, so there a real failure ends the hunt too.
                let is_final =
                    found.is_proof() || found.doubts.contains(&Doubt::Draft) && !found.is_lead();
                if is_final || found.is_time_out() && !found.is_lead() {
                    self.end_with(*found, number);
                } else {
                    self.suspect(*found, number);
                }
            }
            Ruling::BeyondTheTests(name) => {
                self.findings.tally.beyond_the_tests += 1;
                if self.findings.tally.beyond_the_tests == 1 {
                    self.findings
                        .warnings
                        .push(HuntMessage::BeyondTheTests(name).into());
                }
            }
            Ruling::SetAside(why) => self.set_aside(why),
            // A statement may promise more than its validator checks, and the reference may rely on that.
            Ruling::Fault(fault) if request.is_unwritten() || request.is_borrowed() => {
                self.set_aside(HuntMessage::InputSetAside(fault).into());
            }
            Ruling::Fault(fault) => {
                self.findings.fault.get_or_insert(fault);
                self.ended_at.get_or_insert(number);
            }
        }
    }

    fn end_with(&mut self, found: Finding, number: usize) {
        // A proof wins over a suspicion. A wrong answer needs no second look, so it also wins over a time-out.
        let rank = |found: &Finding, number| (!found.is_proof(), found.is_time_out(), number);
        let known = self.findings.best.as_ref().zip(self.ended_at);
        if known.is_none_or(|(known, at)| rank(&found, number) <= rank(known, at)) {
            self.ended_at = Some(number);
            self.findings.best = Some(found);
        }
    }

    /// The hunt goes on for a proof, without what could only give the same suspicion again.
    fn suspect(&mut self, found: Finding, number: usize) {
        for doubt in &found.doubts {
            match doubt {
                Doubt::OnlyWithChecks | Doubt::BuildsDiffer => {
                    _ = self.retired_oracles.insert(found.oracle)
                }
                Doubt::ManyAnswers | Doubt::OtherSolution(_) | Doubt::OneAuthor(_) => {
                    self.answers_are_dropped = true
                }
                _ => {}
            }
        }
        let rank = |it: &Finding| {
            (
                it.doubts.iter().any(Doubt::is_about_checks),
                it.is_lead(),
                it.doubts.len(),
            )
        };
        let is_better =
            self.suspicion
                .as_ref()
                .is_none_or(|known| match rank(&found).cmp(&rank(known)) {
                    Ordering::Equal if found.is_time_out() => {
                        found.result.usage.cpu > known.result.usage.cpu
                    }
                    Ordering::Equal => self.suspected_at.is_some_and(|at| number < at),
                    order => order.is_lt(),
                });
        if is_better {
            (self.suspicion, self.suspected_at) = (Some(found), Some(number));
        }
    }

    /// Whether a draft's suspicion had ended the hunt. It is then kept, and the hunt can start again.
    pub fn go_on_without_the_draft(&mut self) -> bool {
        let Some(found) = self
            .findings
            .best
            .take_if(|it| it.doubts.contains(&Doubt::Draft))
        else {
            return false;
        };
        (self.ended_at, self.description_is_dropped) = (None, true);
        self.suspect(found, 0);
        true
    }

    fn set_aside(&mut self, warning: Diagnostic) {
        self.findings.tally.set_aside += 1;
        if self.findings.tally.set_aside == 1 {
            self.findings.warnings.push(warning);
        }
    }
}

//! Trying one input, and keeping to the hunt's budget.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use harness_spec::Measure;

use super::evaluator::{Evaluation, Evaluator, Question, ReferenceRun};
use super::ledger::Ledger;
use super::{Budget, Findings, Hunt, HuntMessage, Progress};
use crate::inputs::{Made, Request, ValidInput};
use crate::judge::CaseRunner;
use crate::judge::pool::lock;
use crate::model::{Result, Usage};

/// While no input could be used, this many are made even if the time is up.
const FEWEST_TRIES: usize = 10;
/// A busy machine may stretch a share of the work to this many times its length.
const MOST_STRETCH: u32 = 4;
/// About what it costs to make an input, and to start its programs.
const BYTES_A_SECOND: f64 = 50e6;
const COST_OF_AN_INPUT: Duration = Duration::from_millis(1);

/// An input that a strategy wants tried.
#[derive(Clone)]
pub struct Probe<'a> {
    pub request: Request<'a>,
    /// Two edges with the same bytes are tried once.
    pub is_edge: bool,
    /// Whether the reference is asked. Crashes and limits show without it.
    pub compares: bool,
    /// Whether it goes to the build with checks too.
    pub with_checks: bool,
    /// Whether its time and memory are wanted. If not, a started interpreter may run it.
    pub is_timed: bool,
}

/// What an input that did not fail showed.
#[derive(Clone)]
pub struct Observation {
    pub usage: Usage,
    pub reference: ReferenceRun,
    /// All the work that it took, but for the reference's.
    pub cost: Duration,
    pub largest_number: f64,
    pub measure: Option<Measure>,
}

/// A part of the budget, which began at some moment.
#[derive(Clone, Copy)]
pub struct Share {
    length: Duration,
    began: Instant,
    work_before: Duration,
}

pub struct Search<'a> {
    pub hunt: &'a Hunt<'a>,
    pub evaluator: Evaluator<'a>,
    ledger: Mutex<Ledger>,
    idle_runners: Mutex<Vec<CaseRunner<'a>>>,
    began: Instant,
}

impl<'a> Search<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Self {
        let ledger = Ledger::new(hunt.inputs.described.as_ref().map(|it| it.spec().reach()));
        Self {
            hunt,
            evaluator: Evaluator::new(hunt),
            ledger: Mutex::new(ledger),
            idle_runners: Mutex::default(),
            began: Instant::now(),
        }
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    pub fn findings(&self) -> Findings {
        let mut ledger = self.ledger();
        let mut findings = std::mem::take(&mut ledger.findings);
        findings.shortfalls = ledger
            .reach
            .as_ref()
            .map(|reach| reach.shortfalls())
            .unwrap_or_default();
        for generator in &self.hunt.inputs.generators {
            if ledger.ignores_its_seed(&generator.0.name) {
                findings
                    .warnings
                    .push(HuntMessage::GeneratorIgnoresSeed(generator.0.name.clone()).into());
            }
        }
        findings
    }

    pub fn share(&self, length: Duration) -> Share {
        Share {
            length,
            began: Instant::now(),
            work_before: self.ledger().work,
        }
    }

    /// However short the time, something is tried.
    fn has_tried(&self) -> bool {
        let ledger = self.ledger();
        ledger.started > 0 || ledger.unusable_in_a_row >= FEWEST_TRIES
    }

    pub fn is_spent(&self, share: Share) -> bool {
        let work = (self.ledger().work - share.work_before) / self.hunt.judge.jobs as u32;
        self.has_tried() && work.max(share.began.elapsed() / MOST_STRETCH) >= share.length
    }

    /// Whether the whole hunt has ended, by a failure or by its budget.
    pub fn is_over(&self) -> bool {
        self.ledger().ended_at.is_some() || self.is_out_of_budget()
    }

    fn is_out_of_budget(&self) -> bool {
        let is_late = |time| self.has_tried() && self.began.elapsed() >= time;
        match self.hunt.budget {
            Budget::Shares(_) => false,
            Budget::Time(time) => is_late(time),
            Budget::Runs { runs, time } => {
                self.ledger().started >= runs || time.is_some_and(is_late)
            }
        }
    }

    /// Tries one probe with nothing else running.
    pub fn try_alone(&self, probe: &Probe) -> Result<Option<Observation>> {
        self.with_runner(|runner| self.try_on(runner, probe, None))
    }

    /// Makes an input only to see whether the validators take it.
    pub fn is_valid(&self, request: &Request) -> Result<bool> {
        self.with_runner(|runner| {
            let before = runner.runner.cpu_used();
            let made = self.hunt.inputs.make(runner, request)?;
            self.ledger().work += COST_OF_AN_INPUT + (runner.runner.cpu_used() - before);
            Ok(matches!(made, Made::Valid(_)))
        })
    }

    pub fn with_runner<T>(&self, work: impl FnOnce(&mut CaseRunner) -> Result<T>) -> Result<T> {
        let idle = lock(&self.idle_runners).pop();
        let mut runner = match idle {
            Some(runner) => runner,
            None => CaseRunner::new(self.hunt.judge)?,
        };
        let result = work(&mut runner);
        lock(&self.idle_runners).push(runner);
        result
    }

    /// `number` is the probe's place in its batch, if it is part of one.
    pub fn try_on(
        &self,
        runner: &mut CaseRunner,
        probe: &Probe,
        number: Option<usize>,
    ) -> Result<Option<Observation>> {
        if self.ledger().skips(&probe.request) {
            return Ok(None);
        }
        let before = runner.runner.cpu_used();
        let made = self.hunt.inputs.make(runner, &probe.request)?;
        let received = self.ledger().receive(made, probe);
        let (mut cost, mut observation) = (COST_OF_AN_INPUT, None);
        if let Some(input) = received
            && !(number.is_some() && self.has_too_many_runs())
        {
            cost += Duration::from_secs_f64(input.bytes.len() as f64 / BYTES_A_SECOND);
            observation = self.examine(runner, probe, &input, number.unwrap_or(0))?;
        }
        cost += runner.runner.cpu_used() - before;
        self.ledger().work += cost;
        Ok(observation.map(|observation| match observation.reference {
            ReferenceRun::Took(time) => Observation {
                cost: cost.saturating_sub(time),
                ..observation
            },
            _ => Observation {
                cost,
                ..observation
            },
        }))
    }

    fn has_too_many_runs(&self) -> bool {
        matches!(self.hunt.budget, Budget::Runs { runs, .. } if self.ledger().started > runs)
    }

    /// The sizes of a described input, or of a fixed one that the description can read.
    fn measure(&self, probe: &Probe, input: &ValidInput) -> Option<Measure> {
        let described = self.hunt.inputs.described.as_ref()?;
        match &input.described {
            Some(outline) => Some(outline.measure.clone()),
            None if probe.request.is_large() => described.spec().measure(&input.bytes),
            None => None,
        }
    }

    fn examine(
        &self,
        runner: &mut CaseRunner,
        probe: &Probe,
        input: &ValidInput,
        number: usize,
    ) -> Result<Option<Observation>> {
        let mut question = Question::new(input, probe.request.name(), probe.is_timed);
        let fault = if probe.compares {
            self.evaluator.ask(runner, &mut question)?
        } else {
            None
        };
        let mut evaluation = match fault {
            Some(fault) => Evaluation::Fault(fault),
            None => self
                .evaluator
                .evaluate(runner, self.hunt.solution, &mut question)?,
        };
        let result = match &evaluation {
            Evaluation::Passed(result) => Some(result),
            Evaluation::NearMiss(found) | Evaluation::Failed(found) => Some(&found.result),
            Evaluation::SetAside(_) | Evaluation::Fault(_) => None,
        };
        let mut observation = None;
        if let Some(result) = result {
            let measure = self.measure(probe, input);
            let mut ledger = self.ledger();
            ledger.count(result, &question, probe);
            if let (Some(reach), Some(measure)) = (&mut ledger.reach, &measure)
                && probe.request.is_large()
            {
                reach.add(measure);
            }
            (self.hunt.progress)(Progress::Hunting(ledger.findings.tally));
            drop(ledger);
            observation = Some(Observation {
                usage: result.usage,
                reference: question.reference,
                cost: Duration::ZERO,
                largest_number: if probe.request.is_large() {
                    question.largest_number(result)
                } else {
                    0.0
                },
                measure,
            });
        }
        if let (Evaluation::Passed(_), Some(with_checks)) = (&evaluation, self.hunt.with_checks)
            && probe.with_checks
        {
            evaluation = self
                .evaluator
                .evaluate(runner, with_checks, &mut question)?;
        }
        if !matches!(evaluation, Evaluation::Passed(_) | Evaluation::NearMiss(_)) {
            observation = None;
        }
        self.ledger()
            .record(evaluation, input, &probe.request, number);
        Ok(observation)
    }
}

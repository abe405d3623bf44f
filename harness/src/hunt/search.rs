//! Trying one input, and keeping to the hunt's budget.

use std::io::Read;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use harness_text::clean;

use super::answer_key::AnswerKey;
use super::corpus::Corpus;
use super::goals::Goals;
use super::ledger::Ledger;
use super::observers::{self, Observation, Observer};
use super::oracles::{self, Oracle, Ruling};
use super::probe::Probe;
use super::record::Record;
use super::schedule::{self, Allowance};
use super::trial::{ReferenceRun, Trial};
use super::{Budget, Finding, Findings, Hunt, HuntMessage, Insight, Progress};
use crate::inputs::{Described, Made, Request};
use crate::judge::CaseRunner;
use crate::judge::pool::lock;
use crate::judge::trace::{LineTable, Operand};
use crate::model::{Result, Verdict};
use crate::source::{self, constants::Constants};

/// While no input could be used, this many are made even if the time is up.
const FEWEST_TRIES: usize = 10;
/// A busy machine may stretch a share of the work to this many times its length.
const MOST_STRETCH: u32 = 4;
/// About what it costs to make an input, and to start its programs.
const BYTES_A_SECOND: f64 = 50e6;
const COST_OF_AN_INPUT: Duration = Duration::from_millis(1);

/// A larger input is too slow to steer from.
const LARGEST_START: usize = 64 << 10;

/// A part of the budget, which began at some moment.
#[derive(Clone, Copy)]
pub struct Share {
    allowance: Allowance,
    began: Instant,
    work_before: Duration,
}

pub enum Tried {
    /// With what was seen, unless the input was of no use or the solution failed on it.
    Whole(Option<Observation>),
    /// The run took too long to go on beside others.
    CutShort,
}

pub struct Search<'a> {
    pub hunt: &'a Hunt<'a>,
    pub key: AnswerKey<'a>,
    pub oracles: Vec<Box<dyn Oracle<'a> + 'a>>,
    observers: Vec<Box<dyn Observer + 'a>>,
    pub corpus: Mutex<Corpus>,
    pub record: Mutex<Record>,
    pub goals: Mutex<Goals>,
    /// Those of the solution, and then those of its witnesses.
    pub constants: Constants,
    ledger: Mutex<Ledger>,
    idle_runners: Mutex<Vec<CaseRunner<'a>>>,
    began: Instant,
}

impl<'a> Search<'a> {
    pub fn new(hunt: &'a Hunt<'a>) -> Result<Self> {
        const LARGEST_EXAMPLE: u64 = 64 << 10;
        const WITNESSES_READ: usize = 3;
        let ledger = Ledger::new(hunt.inputs.described.as_ref().map(|it| it.spec().reach()));
        let mut corpus = Corpus::default();
        for example in hunt.examples {
            let mut input = Vec::new();
            clean::open(&example.input)?
                .take(LARGEST_EXAMPLE)
                .read_to_end(&mut input)?;
            corpus.add(&input);
        }
        let mut constants = Constants::default();
        constants.add_those_of(&source::read(&hunt.builds.plan.source).unwrap_or_default());
        let own = constants.numbers.iter().map(|&it| Operand::Number(it));
        let goals = Goals::new(
            own.chain(constants.words.iter().cloned().map(Operand::Text))
                .collect(),
            schedule::tries_for_a_tie(hunt.budget),
        );
        for witness in hunt.witnesses.sources().take(WITNESSES_READ) {
            constants.add_those_of(&source::read(witness).unwrap_or_default());
        }
        Ok(Self {
            hunt,
            goals: Mutex::new(goals),
            constants,
            key: AnswerKey::new(hunt),
            oracles: oracles::all(hunt),
            observers: observers::all(hunt),
            corpus: Mutex::new(corpus),
            record: Mutex::new(Record::recall(hunt)),
            ledger: Mutex::new(ledger),
            idle_runners: Mutex::default(),
            began: Instant::now(),
        })
    }

    /// The description to draw from, while it is of use.
    pub fn described(&self) -> Option<&'a Described> {
        let described = self.hunt.inputs.described.as_ref();
        described.filter(|_| !self.ledger().description_is_dropped)
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    pub fn lines(&self) -> Option<&'a LineTable> {
        self.hunt.tracer()?.lines.as_ref()
    }

    /// A seed for input number `number` of a strategy.
    pub fn seed(&self, number: usize) -> u64 {
        self.hunt
            .seed
            .wrapping_mul(1_000_003)
            .wrapping_add(number as u64)
    }

    pub fn can_trace(&self) -> bool {
        self.hunt.tracer().is_some() && !self.ledger().coverage.is_hopeless()
    }

    /// Whether every line has run, as far as traces can tell.
    pub fn has_run_every_line(&self) -> bool {
        let ledger = self.ledger();
        ledger.coverage.traces > 0
            && self
                .lines()
                .is_some_and(|lines| lines.not_run(&ledger.coverage.blocks).is_empty())
    }

    pub fn findings(&self) -> Findings {
        let mut ledger = self.ledger();
        let mut findings = std::mem::take(&mut ledger.findings);
        findings.best = findings.best.or(ledger.suspicion.take());
        findings.shortfalls = ledger
            .reach
            .as_ref()
            .map(|reach| reach.shortfalls())
            .unwrap_or_default();
        if ledger.coverage.traces > 0 {
            findings.insight = match self.lines().filter(|_| findings.best.is_none()) {
                Some(lines) => Insight::LinesNotRun(lines.not_run(&ledger.coverage.blocks)),
                None => Insight::WithoutLines,
            };
        }
        for generator in &self.hunt.inputs.generators {
            if ledger.ignores_its_seed(&generator.program.name) {
                findings
                    .warnings
                    .push(HuntMessage::GeneratorIgnoresSeed(generator.program.name.clone()).into());
            }
        }
        findings
    }

    pub fn share(&self, allowance: Allowance) -> Share {
        Share {
            allowance,
            began: Instant::now(),
            work_before: self.ledger().work,
        }
    }

    /// The share, as if nothing had been done since `pause` began.
    pub fn leave_out(&self, share: Share, pause: Share) -> Share {
        Share {
            began: share.began + pause.began.elapsed(),
            work_before: share.work_before + (self.ledger().work - pause.work_before),
            ..share
        }
    }

    /// However short the time, something is tried.
    fn has_tried(&self) -> bool {
        let ledger = self.ledger();
        ledger.started > 0 || ledger.unusable_in_a_row >= FEWEST_TRIES
    }

    pub fn is_spent(&self, share: Share) -> bool {
        let (now, last_news) = {
            let ledger = self.ledger();
            (ledger.work, ledger.last_news.max(share.work_before))
        };
        let since = |then: Duration| (now - then) / self.hunt.judge.jobs as u32;
        let is_overdue = share.began.elapsed() / MOST_STRETCH >= share.allowance.most;
        self.has_tried()
            && (is_overdue
                || share
                    .allowance
                    .is_spent(since(share.work_before), since(last_news)))
    }

    /// Whether the whole hunt has ended, by a failure or by its budget.
    pub fn is_over(&self) -> bool {
        self.has_found_enough() || self.is_out_of_budget()
    }

    pub fn has_found_enough(&self) -> bool {
        self.ledger().ended_at.is_some() || self.has_worked_enough_on_a_slow_suspect()
    }

    /// Whether it has ended for the ladder too, whose next step may turn a run near the limit into a proof.
    pub fn is_stopped(&self) -> bool {
        self.ledger().ended_at.is_some() || self.is_out_of_budget()
    }

    /// Whether a run of this length is too dear to repeat often.
    pub fn is_near_the_limit(&self, time: Duration) -> bool {
        time >= self.hunt.builds.judged().limits.time / 2
    }

    pub fn has_come_near_the_limit(&self) -> bool {
        let slowest = self.ledger().findings.tally.peak.cpu;
        self.is_near_the_limit(slowest)
    }

    fn has_worked_enough_on_a_slow_suspect(&self) -> bool {
        let Budget::Shares(time) = self.hunt.budget else {
            return false;
        };
        let (ledger, limit) = (self.ledger(), self.hunt.builds.judged().limits.time);
        ledger.suspicion.as_ref().is_some_and(Finding::is_time_out)
            && ledger.work >= schedule::work_on_a_slow_suspect(time, limit)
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
        Ok(
            match self.with_runner(|runner| self.try_on(runner, probe, None))? {
                Tried::Whole(seen) => seen,
                Tried::CutShort => None,
            },
        )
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

    /// `number` is the probe's place in its batch, if it runs beside others.
    pub fn try_on(
        &self,
        runner: &mut CaseRunner,
        probe: &Probe,
        number: Option<usize>,
    ) -> Result<Tried> {
        if self.ledger().skips(&probe.request) {
            return Ok(Tried::Whole(None));
        }
        let before = runner.runner.cpu_used();
        let made = self.hunt.inputs.make(runner, &probe.request)?;
        // The count is read under the same lock, or two workers could each leave the last run to the other.
        let (received, started) = {
            let mut ledger = self.ledger();
            let received = ledger.receive(made, probe, number.is_none(), self.hunt.budget);
            (received, ledger.started)
        };
        let is_too_many = matches!(self.hunt.budget, Budget::Runs { runs, .. } if started > runs);
        let (mut cost, mut tried) = (COST_OF_AN_INPUT, Tried::Whole(None));
        if let Some(input) = received
            && !(number.is_some() && is_too_many)
        {
            cost += Duration::from_secs_f64(input.bytes.len() as f64 / BYTES_A_SECOND);
            let mut trial = Trial::new(&input, probe.request.name(), probe.is_timed);
            trial.times_reference = probe.times_reference;
            trial.is_one_of_many =
                !probe.is_awaited && matches!(self.hunt.budget, Budget::Shares(_));
            trial.time_beside_others = number.map(|_| self.time_beside_others());
            if self.hunt.is_steered() && self.can_trace() {
                let ledger = self.ledger();
                trial.time_for_tracing =
                    ledger
                        .coverage
                        .time_for(probe, input.bytes.len(), ledger.work);
            }
            tried = self.examine(runner, probe, &mut trial, number.unwrap_or(0))?;
        }
        cost += runner.runner.cpu_used() - before;
        self.ledger().work += cost;
        if let Tried::Whole(Some(seen)) = &mut tried {
            seen.cost = match seen.reference {
                ReferenceRun::Took(time) => cost.saturating_sub(time),
                _ => cost,
            };
        }
        Ok(tried)
    }

    fn time_beside_others(&self) -> Duration {
        let slowest = self.ledger().findings.tally.peak.cpu;
        schedule::time_beside_others(
            self.hunt.budget,
            self.hunt.builds.judged().limits.time,
            slowest,
        )
    }

    /// Takes one valid input through the oracles, and if it passes or only gives a lead, through the observers.
    fn examine<'t>(
        &self,
        runner: &mut CaseRunner,
        probe: &Probe,
        trial: &mut Trial<'t>,
        number: usize,
    ) -> Result<Tried>
    where
        'a: 't,
    {
        let (ruling, input) = (self.rule(runner, probe, trial)?, trial.input);
        if let Ruling::CutShort = ruling {
            self.ledger().take_back(input, probe);
            return Ok(Tried::CutShort);
        }
        let mut observation = None;
        if let (Ruling::Pass | Ruling::Objection(_), Some(result)) = (&ruling, &trial.result) {
            let mut seen = Observation::default();
            for observer in &self.observers {
                observer.observe(runner, trial, &mut seen)?;
            }
            let mut ledger = self.ledger();
            ledger.count(result, trial, probe);
            ledger.note_news(&seen.features);
            if trial.time_for_tracing.is_some() {
                ledger.coverage.count_run(
                    seen.trace.as_deref(),
                    seen.cost_of_tracing,
                    result.verdict == Verdict::Accepted,
                );
            }
            if let Some(trace) = seen
                .trace
                .as_ref()
                .filter(|_| input.bytes.len() <= LARGEST_START)
            {
                lock(&self.goals).note(&input.bytes, trace);
            }
            if let (Some(reach), Some(measure)) = (&mut ledger.reach, &seen.measure) {
                reach.add(measure);
            }
            (self.hunt.progress)(Progress::Hunting(ledger.findings.tally));
            observation = Some(seen);
        }
        match (&ruling, &observation) {
            (Ruling::Pass, Some(seen)) => {
                let news = lock(&self.corpus).offer(&input.bytes, &seen.features);
                lock(&self.record).note(&trial.case.name, &input.bytes, input.is_guessed, news);
            }
            // Near a lead, the judge's build may go wrong too.
            (Ruling::Objection(found), _) if found.is_lead() => {
                lock(&self.corpus).add(&input.bytes)
            }
            (Ruling::Objection(found), _)
                if found.result.has_wrong_output() && !found.is_proof() => {}
            _ => observation = None,
        }
        self.ledger().record(ruling, &probe.request, number);
        Ok(Tried::Whole(observation))
    }

    fn rule<'t>(
        &self,
        runner: &mut CaseRunner,
        probe: &Probe,
        trial: &mut Trial<'t>,
    ) -> Result<Ruling>
    where
        'a: 't,
    {
        let compares = probe.compares && self.hunt.compares && !self.ledger().answers_are_dropped;
        if compares && let Some(ruling) = self.key.ask(runner, trial)? {
            return Ok(ruling);
        }
        let asked = if probe.is_thorough {
            self.oracles.len()
        } else {
            1
        };
        for (place, oracle) in self.oracles[..asked].iter().enumerate() {
            if self.ledger().retired_oracles.contains(&place) {
                continue;
            }
            match oracle.rule(runner, &self.key, trial)? {
                Ruling::Pass => {}
                Ruling::Objection(mut found) => {
                    found.oracle = place;
                    return Ok(Ruling::Objection(found));
                }
                other => return Ok(other),
            }
        }
        Ok(Ruling::Pass)
    }
}

//! Explaining a wrong answer by its near neighbours: what do all that fail have, and few of those that pass?

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use harness_spec::{Feature, FieldFact};

use super::coverage::{Coverage, Deed, deeds};
use super::search::Search;
use super::trial::Trial;
use crate::inputs::{Change, Described, Made, Request};
use crate::judge::pool::{self, lock};
use crate::judge::trace::LineTable;
use crate::judge::{CaseRunner, Counts, Evidence, FaultLine, FaultReason, Hint};
use crate::model::{Result, Verdict};

const MOST_NEIGHBOURS: usize = 160;
/// The CPU time of all their runs.
const MOST_WORK: Duration = Duration::from_millis(1000);
const LARGEST_INPUT: usize = 16 << 10;
/// One input in this many is a fresh one, so that what the failures share is not only where they came from.
const FRESH_SHARE: usize = 5;
/// With fewer, anything may set them apart by chance.
const FEWEST_PASSING: usize = 15;
const FEWEST_FAILING: usize = 6;
/// A line that more than one in this many passing inputs run is seldom where the fix goes.
const RARITY: usize = 5;
const MOST_LINES: usize = 3;

#[derive(Default)]
struct Samples {
    tried: HashSet<Vec<u8>>,
    failing: Vec<Arc<[u8]>>,
    passing: Vec<Arc<[u8]>>,
    /// What every failing input did, of those that could be traced.
    shared_deeds: Option<HashSet<Deed>>,
    coverage: Coverage,
    work: Duration,
}

struct Contrast<'a, 'hunt> {
    search: &'a Search<'hunt>,
    samples: Mutex<Samples>,
}

/// Adds to the evidence of a wrong answer on the `smallest` input. With too little to go by, it adds nothing.
pub fn explain(
    search: &Search,
    smallest: &[u8],
    first_found: &[u8],
    evidence: &mut Evidence,
) -> Result<()> {
    let inputs = search.hunt.inputs;
    // Where many answers are right, one that differs is no failure to learn from.
    if smallest.len() > LARGEST_INPUT
        || !search.hunt.compares
        || search.hunt.checker.has_many_answers
    {
        return Ok(());
    }
    let Some(described) = inputs.able_to_edit(smallest, inputs.are_guessed()) else {
        return Ok(());
    };
    let coverage = search.ledger().coverage.clone();
    let contrast = Contrast {
        search,
        samples: Mutex::new(Samples {
            coverage,
            ..Samples::default()
        }),
    };
    contrast.sample(described, &[smallest, first_found])?;
    let samples = lock(&contrast.samples);
    evidence
        .hints
        .extend(samples.need(described).map(Hint::Needs));
    evidence.fault_lines = search
        .lines()
        .map(|lines| samples.fault_lines(lines))
        .unwrap_or_default();
    Ok(())
}

impl Contrast<'_, '_> {
    fn sample(&self, described: &Described, known: &[&[u8]]) -> Result<()> {
        let (search, inputs) = (self.search, self.search.hunt.inputs);
        let examples = Vec::from_iter(
            (0..search.hunt.examples.len()).filter_map(|turn| lock(&search.corpus).pick(turn)),
        );
        search.with_runner(|runner| {
            for input in known.iter().copied().chain(examples.iter().map(|it| &**it)) {
                let made = inputs.admit(runner, input.to_vec(), inputs.are_guessed())?;
                self.try_input(runner, made)?;
            }
            Ok(())
        })?;
        pool::run(MOST_NEIGHBOURS, search.hunt.judge.jobs, &|tasks| {
            search.with_runner(|runner| {
                while let Some(request) = tasks
                    .next()
                    .and_then(|number| self.neighbour(described, number))
                {
                    let before = runner.runner.cpu_used();
                    let made = inputs.make(runner, &request)?;
                    self.try_input(runner, made)?;
                    lock(&self.samples).work += runner.runner.cpu_used() - before;
                }
                Ok(())
            })
        })
    }

    /// Half are one edit away from the smallest failure, and the others drift away from it.
    fn neighbour<'d>(&self, by: &'d Described, number: usize) -> Option<Request<'d>> {
        let (samples, seed) = (lock(&self.samples), self.search.seed(number));
        let latest = samples
            .failing
            .last()
            .filter(|_| samples.work < MOST_WORK)?;
        let input = Arc::clone(if number.is_multiple_of(2) {
            &samples.failing[0]
        } else {
            latest
        });
        Some(match number % FRESH_SHARE {
            0 => by.request(harness_spec::Recipe::random(
                seed,
                (number / FRESH_SHARE) as u64,
            )),
            _ => Request::Edited {
                by,
                change: Change::Random(Arc::clone(samples.passing.last().unwrap_or(&input))),
                input,
                seed,
            },
        })
    }

    fn try_input(&self, runner: &mut CaseRunner, made: Made) -> Result<()> {
        let (builds, checker) = (self.search.hunt.builds, self.search.hunt.checker);
        let Made::Valid(input) = made else {
            return Ok(());
        };
        if input.bytes.len() > LARGEST_INPUT
            || !lock(&self.samples).tried.insert(input.bytes.clone())
        {
            return Ok(());
        }
        let mut trial = Trial::new(&input, String::new(), false);
        trial.is_one_of_many = !lock(&self.samples).failing.is_empty();
        if self.search.key.ask(runner, &mut trial)?.is_some() || trial.case.answer.is_none() {
            return Ok(());
        }
        let result = match runner.judge_warm(builds.judged(), checker, &trial.case)? {
            Some(result) => result,
            None => runner.judge(builds.judged(), checker, &trial.case)?,
        };
        let is_right = result.verdict == Verdict::Accepted;

        let (mut trace, before) = (None, runner.runner.cpu_used());
        if let Some(tracer) = self
            .search
            .hunt
            .tracer()
            .filter(|it| it.lines.is_some() && self.search.can_trace())
        {
            let time = lock(&self.samples).coverage.time_for_a_trace();
            trace = runner.trace(tracer, &checker.settings, &input.file, time)?;
        }
        let (mut samples, cost) = (lock(&self.samples), runner.runner.cpu_used() - before);
        if is_right {
            samples.passing.push(input.bytes.as_slice().into());
            samples.coverage.count_run(trace.as_ref(), cost, true);
        } else if result.has_wrong_output() {
            samples.failing.push(input.bytes.as_slice().into());
            if let Some(done) = trace.as_ref().map(deeds) {
                samples
                    .shared_deeds
                    .get_or_insert_with(|| done.clone())
                    .retain(|deed| done.contains(deed));
            }
        }
        Ok(())
    }
}

impl Samples {
    /// Of what all the failing inputs did, that which the fewest passing ones did too.
    fn fault_lines(&self, lines: &LineTable) -> Vec<FaultLine> {
        let counts = |deed: &Deed| Counts {
            failing: self.failing.len(),
            passing: self.coverage.passing,
            passing_too: self.coverage.passing_deeds.get(deed).copied().unwrap_or(0),
        };
        let shared = || self.shared_deeds.iter().flatten();
        let Some(best) =
            shared().min_by_key(|deed| (counts(deed).passing_too, matches!(deed, Deed::Tied(_))))
        else {
            return Vec::new();
        };
        let sites = shared()
            .filter(|deed| counts(deed) == counts(best))
            .filter_map(|deed| match (deed, best) {
                (Deed::RanBlock(site), Deed::RanBlock(_)) | (Deed::Tied(site), Deed::Tied(_)) => {
                    Some(*site)
                }
                _ => None,
            });
        let (starts, counts) = (lines.starts_of(&sites.collect()), counts(best));
        let reason = match best {
            Deed::RanBlock(_) => FaultReason::RunsOnFailures(counts),
            Deed::Tied(_) => FaultReason::TiesOnFailures(counts),
        };
        let is_rare = counts.passing_too * RARITY <= counts.passing;
        if counts.passing < FEWEST_PASSING || !is_rare || starts.len() > MOST_LINES {
            return Vec::new();
        }
        starts
            .into_iter()
            .map(|at| FaultLine {
                at,
                reason: reason.clone(),
            })
            .collect()
    }

    /// What all the failing inputs have, if most of those that have it fail.
    fn need(&self, described: &Described) -> Option<Feature> {
        let features_of = |input: &Arc<[u8]>| {
            let lines = described.description.lines_of(input).unwrap_or_default();
            described.spec().features(&lines)
        };
        let failing = Vec::from_iter(self.failing.iter().map(features_of));
        let passing = Vec::from_iter(self.passing.iter().map(features_of));
        let having = |all: &[Vec<Feature>], feature: &Feature| {
            all.iter().filter(|it| it.contains(feature)).count()
        };
        // An input of one value has no other way to fail with it.
        let is_whole_input = matches!(
            failing.first()?[..],
            [Feature {
                fact: FieldFact::Is(_),
                ..
            }]
        );
        let shared = failing[0]
            .iter()
            .filter(|it| having(&failing, it) == failing.len());
        let (harmless, need) = shared
            .map(|it| (having(&passing, it), it))
            .min_by_key(|(harmless, _)| *harmless)?;
        let is_sure = (failing.len() >= FEWEST_FAILING || is_whole_input)
            && passing.len() - harmless >= FEWEST_PASSING;
        (is_sure && harmless * 4 <= failing.len()).then(|| need.clone())
    }
}

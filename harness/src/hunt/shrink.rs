//! Making a counterexample smaller, while it stays valid and keeps its verdict.

use std::time::{Duration, Instant};

use harness_spec::Retest;
use harness_spec::edits;

use super::evaluator::{Evaluation, Evaluator, Question, TIME_MARGIN};
use super::{Budget, Counterexample, Doubt, Hunt, Progress};
use crate::inputs::{InputSource, Made};
use crate::judge::{Answer, CaseRunner, Cause, Executable, reference_limits};
use crate::model::{ByteSize, Result, Verdict};

/// How many more seeds generators get to fail with a smaller input, and for how long.
const MORE_SEEDS: usize = 400;
const TIME_FOR_SEEDS: Duration = Duration::from_secs(2);
const TIME_IN_STRESS: Duration = Duration::from_secs(30);
const TIME_IN_CHECK: Duration = Duration::from_secs(4);
/// Each try costs the whole time limit, and the ladder has made the input small already.
const TIME_FOR_A_TIME_OUT_IN_CHECK: Duration = Duration::from_secs(1);

struct Shrinker<'a> {
    hunt: &'a Hunt<'a>,
    evaluator: &'a Evaluator<'a>,
    runner: CaseRunner<'a>,
    executable: Executable,
    best: &'a mut Counterexample,
    deadline: Instant,
    tries: usize,
}

/// Ctrl-C ends this early, and the best so far stands. `runs` is how many inputs the hunt has used up.
pub fn shrink(
    evaluator: &Evaluator,
    hunt: &Hunt,
    best: &mut Counterexample,
    runs: usize,
) -> Result<()> {
    let mut executable = hunt
        .with_checks
        .filter(|_| best.needs_checks)
        .unwrap_or(hunt.solution)
        .clone();
    if best.result.verdict == Verdict::MemoryLimit {
        // The very smallest input that breaks the limit would break it only every other time.
        executable.limits.memory.0 += ByteSize::mb(2).0;
    }
    let time = match hunt.budget {
        Budget::Shares(_) if best.is_time_out() => {
            TIME_FOR_A_TIME_OUT_IN_CHECK.saturating_sub(executable.limits.time.mul_f64(TIME_MARGIN))
        }
        Budget::Shares(_) => TIME_IN_CHECK,
        Budget::Time(_) | Budget::Runs { .. } => TIME_IN_STRESS,
    };
    let runner = CaseRunner::new(hunt.judge)?;
    let mut shrinker = Shrinker {
        hunt,
        evaluator,
        runner,
        executable,
        best,
        deadline: Instant::now() + time,
        tries: 0,
    };
    let shrunk = shrinker.run(runs).and_then(|()| shrinker.complete());
    if let Some(Cause::TooMuchMemory { limit, .. }) = best.result.cause.as_deref_mut() {
        *limit = hunt.solution.limits.memory;
    }
    if hunt.judge.builder.cancel.is_set() {
        best.was_cut_short = true;
        return Ok(());
    }
    shrunk
}

impl Counterexample {
    pub(super) fn breaks_a_limit(&self) -> bool {
        matches!(
            self.result.verdict,
            Verdict::TimeLimit | Verdict::MemoryLimit
        )
    }
}

impl Shrinker<'_> {
    fn run(&mut self, runs: usize) -> Result<()> {
        if Instant::now() >= self.deadline {
            self.best.was_cut_short = true;
            return Ok(());
        }
        let inputs = self.hunt.inputs;
        let is_guessed = self.best.doubt == Some(Doubt::Draft);
        if self.best.recipe.is_none() && inputs.validators.description.is_none() {
            self.try_more_seeds(runs)?;
        }
        let (mut start, breaks_a_limit) = (self.best.input.clone(), self.best.breaks_a_limit());
        let described = inputs.able_to_edit(&start, is_guessed);
        let mut failure = None;
        let mut test = |input: &[u8]| {
            let made = inputs.admit(&mut self.runner, input.to_vec(), is_guessed);
            made.and_then(|made| self.test(made))
                .unwrap_or_else(|error| {
                    failure = Some(error);
                    Retest::Stop
                })
        };
        if let Some(described) = described
            && let Some(lines) = described.description.lines_of(&start)
        {
            start = lines.into_owned();
            let mut test = |lines: &[u8]| match described.description.input_of(lines.to_vec()) {
                Some(input) => test(&input),
                None => Retest::Passes,
            };
            if breaks_a_limit {
                start = described.spec().shrink_sizes(&start, &mut test);
            }
            described.spec().shrink(&start, &mut test);
        } else if !inputs.validators.is_empty() {
            // With nothing to validate it, any edit could make it invalid.
            edits::shrink(&start, &mut test);
        }
        failure.map_or(Ok(()), Err)
    }

    fn try_more_seeds(&mut self, runs: usize) -> Result<()> {
        let (hunt, began) = (self.hunt, Instant::now());
        let generators = &hunt.inputs.generators;
        let time = if hunt.inputs.described.is_some() {
            TIME_FOR_SEEDS / 4
        } else {
            TIME_FOR_SEEDS
        };
        for (number, generator) in (runs..runs + MORE_SEEDS).zip(generators.iter().cycle()) {
            let Some(request) = generator.random(hunt.seed, (number / generators.len()) as u64)
            else {
                break;
            };
            let made = hunt.inputs.make(&mut self.runner, &request)?;
            let is_smaller =
                matches!(&made, Made::Valid(input) if input.bytes.len() < self.best.input.len());
            if is_smaller && self.test(made)? == Retest::Stop || began.elapsed() > time {
                break;
            }
        }
        Ok(())
    }

    fn test(&mut self, made: Made) -> Result<Retest> {
        if Instant::now() >= self.deadline {
            self.best.was_cut_short = true;
            return Ok(Retest::Stop);
        }
        self.tries += 1;
        (self.hunt.progress)(Progress::Shrinking {
            size: ByteSize(self.best.input.len() as u64),
            tries: self.tries,
        });
        let Made::Valid(input) = made else {
            return Ok(Retest::Passes);
        };
        let mut question = Question::new(&input, String::new(), self.best.breaks_a_limit());
        // A crash or a broken limit shows without the reference, which is then asked only if it does.
        if self.best.result.has_wrong_output()
            && self
                .evaluator
                .ask(&mut self.runner, &mut question)?
                .is_some()
        {
            return Ok(Retest::Passes);
        }
        match self
            .evaluator
            .evaluate(&mut self.runner, &self.executable, &mut question)?
        {
            Evaluation::Failed(found) if found.result.verdict == self.best.result.verdict => {
                self.best.input = found.input;
                self.best.answer = found.answer;
                self.best.result = found.result;
                self.best.summary = None;
                Ok(Retest::Fails)
            }
            _ => Ok(Retest::Passes),
        }
    }

    /// In `stress`, the reference gets its full time for an answer that it could not give in a hurry.
    fn complete(&mut self) -> Result<()> {
        let hunt = self.hunt;
        let Some(answers) = hunt.answers.filter(|it| !it.are_second_opinions) else {
            return Ok(());
        };
        if self.best.answer.is_some() || matches!(hunt.budget, Budget::Shares(_)) {
            return Ok(());
        }
        let (settings, input) = (
            &hunt.checker.settings,
            self.runner.write("made", &self.best.input)?,
        );
        if let (Answer::File(answer), _) = self.runner.answer(
            &answers.references.first,
            settings,
            reference_limits(settings),
            &input,
        )? {
            self.best.answer = Some(std::fs::read(answer)?);
        }
        Ok(())
    }
}

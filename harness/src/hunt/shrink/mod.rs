//! Making a finding smaller, while it stays valid and its oracle still objects in the same way.

mod shrinkers;

use std::time::{Duration, Instant};

use harness_spec::Retest;

use super::oracles::Ruling;
use super::search::Search;
use super::trial::Trial;
use super::{Budget, Finding, Progress, schedule};
use crate::inputs::{Made, ValidInput};
use crate::judge::evidence::{Doubt, TIME_MARGIN};
use crate::judge::{CaseRunner, Cause};
use crate::model::{ByteSize, Result};

/// The very smallest input that breaks the memory limit would break it only every other time.
const MEMORY_MARGIN: ByteSize = ByteSize::mb(2);

/// One way to come by smaller inputs. To add one, list it in [`shrinkers::ALL`].
trait Shrinker {
    /// Offers candidates to the bench, until it has no more or the bench says to stop.
    fn shrink(&self, bench: &mut Bench) -> Result<()>;
}

/// Where candidates are tested, and the best so far is kept.
struct Bench<'a, 'hunt> {
    search: &'a Search<'hunt>,
    runner: CaseRunner<'a>,
    best: &'a mut Finding,
    /// How many inputs the hunt has used up.
    runs: usize,
    deadline: Instant,
    tries: usize,
    /// The word of a warm run is taken for now.
    is_hasty: bool,
}

/// Ctrl-C ends this early, and the best so far stands.
pub fn shrink(search: &Search, best: &mut Finding, runs: usize) -> Result<()> {
    // A smaller input would come less near the limit.
    if best.is_lead() && best.is_time_out() {
        return Ok(());
    }
    let mut bench = Bench {
        search,
        runner: CaseRunner::new(search.hunt.judge)?,
        best,
        runs,
        deadline: Instant::now(),
        tries: 0,
        is_hasty: false,
    };
    let shrunk = bench.run();
    if search.hunt.judge.builder.cancel.is_set() {
        best.was_cut_short = true;
        return Ok(());
    }
    shrunk
}

impl Bench<'_, '_> {
    fn run(&mut self) -> Result<()> {
        self.try_the_shrinkers()?;
        // The reference may have been too slow for the lead's input until now.
        if self.best.is_lead()
            && let Some(found) = self.objection_of_the_judges_build()?
        {
            *self.best = Finding {
                found_by: self.best.found_by.clone(),
                first_size: self.best.first_size,
                ..*found
            };
            self.try_the_shrinkers()?;
        }
        self.complete()
    }

    fn try_the_shrinkers(&mut self) -> Result<()> {
        let hunt = self.search.hunt;
        let cost = hunt.builds.judged().limits.time.mul_f64(TIME_MARGIN);
        let time =
            schedule::time_for_shrinking(hunt.budget, self.best.is_time_out().then_some(cost));
        if time == Duration::ZERO {
            self.best.was_cut_short = true;
            return Ok(());
        }
        let (began, is_warm) = (
            Instant::now(),
            hunt.builds.judged().program.hosting.is_some(),
        );
        if is_warm && self.best.oracle == 0 && self.best.result.has_wrong_output() {
            self.deadline = began + time / 2;
            if self.shrink_hastily()? {
                return Ok(());
            }
        }
        self.deadline = began + time;
        shrinkers::ALL.iter().try_for_each(|it| it.shrink(self))
    }

    /// Starting Python or Java for each failing candidate would take most of the time. So only the last one is put
    /// to the oracle. Tells whether that has done the whole job.
    fn shrink_hastily(&mut self) -> Result<bool> {
        let confirmed = self.best.clone();
        self.is_hasty = true;
        let shrunk = shrinkers::ALL.iter().try_for_each(|it| it.shrink(self));
        self.is_hasty = false;
        let hasty = std::mem::replace(self.best, confirmed);
        shrunk?;
        let made = self.admit(hasty.input)?;
        Ok(self.retest(made)? == Retest::Fails && !hasty.was_cut_short)
    }

    /// `None` where no warm run can tell.
    fn test_hastily(&mut self, input: &ValidInput) -> Result<Option<Retest>> {
        let Search { hunt, key, .. } = self.search;
        let mut trial = Trial::new(input, String::new(), false);
        if key.ask(&mut self.runner, &mut trial)?.is_some() {
            return Ok(Some(Retest::Passes));
        }
        let result = self
            .runner
            .judge_warm(hunt.builds.judged(), hunt.checker, &trial.case)?;
        Ok(result.map(|result| {
            if !result.has_wrong_output() {
                return Retest::Passes;
            }
            self.best.input.clone_from(&input.bytes);
            Retest::Fails
        }))
    }

    fn is_guessed(&self) -> bool {
        self.best.doubts.contains(&Doubt::Draft)
    }

    fn admit(&mut self, input: Vec<u8>) -> Result<Made> {
        let is_guessed = self.is_guessed();
        self.search
            .hunt
            .inputs
            .admit(&mut self.runner, input, is_guessed)
    }

    fn objection_of_the_judges_build(&mut self) -> Result<Option<Box<Finding>>> {
        let made = self.admit(self.best.input.clone())?;
        Ok(self.objection(made, 0, true)?.filter(|it| !it.is_lead()))
    }

    fn objection(
        &mut self,
        made: Made,
        oracle: usize,
        compares: bool,
    ) -> Result<Option<Box<Finding>>> {
        let (Made::Valid(input), key) = (made, &self.search.key) else {
            return Ok(None);
        };
        let mut trial = Trial::new(&input, String::new(), self.best.breaks_a_limit());
        if compares && key.ask(&mut self.runner, &mut trial)?.is_some() {
            return Ok(None);
        }
        Ok(
            match self.search.oracles[oracle].rule(&mut self.runner, key, &mut trial)? {
                Ruling::Objection(found) => Some(found),
                _ => None,
            },
        )
    }

    fn test(&mut self, made: Made) -> Result<Retest> {
        if Instant::now() >= self.deadline {
            self.best.was_cut_short = true;
            return Ok(Retest::Stop);
        }
        self.tries += 1;
        (self.search.hunt.progress)(Progress::Shrinking {
            size: ByteSize(self.best.input.len() as u64),
            tries: self.tries,
        });
        if let (true, Made::Valid(input)) = (self.is_hasty, &made)
            && let Some(retest) = self.test_hastily(input)?
        {
            return Ok(retest);
        }
        self.retest(made)
    }

    /// Keeps the input as the best if its oracle objects in the same way.
    fn retest(&mut self, made: Made) -> Result<Retest> {
        // A crash or a broken limit shows without the reference, which is then asked only if it does.
        let compares = self.best.result.has_wrong_output();
        let Some(found) = self.objection(made, self.best.oracle, compares)? else {
            return Ok(Retest::Passes);
        };
        let is_narrow = match found.result.cause.as_deref() {
            Some(Cause::TooMuchMemory { used, limit }) => used.0 < limit.0 + MEMORY_MARGIN.0,
            _ => found.is_lead() && !self.best.is_lead(),
        };
        if is_narrow
            || found.result.verdict != self.best.result.verdict
            || found.doubts.len() > self.best.doubts.len()
        {
            return Ok(Retest::Passes);
        }
        *self.best = Finding {
            oracle: self.best.oracle,
            found_by: std::mem::take(&mut self.best.found_by),
            first_size: self.best.first_size,
            recipe: self.best.recipe.take(),
            summary: None,
            ..*found
        };
        Ok(Retest::Fails)
    }

    /// In `stress`, the witnesses get their full time for an answer that they could not give in a hurry.
    fn complete(&mut self) -> Result<()> {
        let hunt = self.search.hunt;
        if self.best.maker.is_some()
            || !self.best.is_proof()
            || matches!(hunt.budget, Budget::Shares(_))
        {
            return Ok(());
        }
        let input = self.runner.write("made", &self.best.input)?;
        if let Ok(Some(settled)) = hunt
            .witnesses
            .settle(&mut self.runner, hunt.checker, &input)?
        {
            self.best.answer = Some(std::fs::read(settled.answer)?);
            self.best.maker = Some(settled.maker);
        }
        Ok(())
    }
}

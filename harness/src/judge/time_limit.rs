//! A time limit that comes from the problem's accepted attempts, as Kattis sets one.

use std::fs;
use std::time::Duration;

use super::{AfterFailure, Entry, Judge, JudgeWarning};
use crate::disk;
use crate::model::{Result, Verdict};
use crate::store::{Fingerprint, Shelf};
use crate::workspace::Problem;

/// What an attempt gets while it is measured.
const AMPLE_TIME: Duration = Duration::from_secs(60);

impl Judge<'_> {
    /// Sets the problem's time limit, if its settings ask for a measured one. The measurement is kept until
    /// an attempt or a case changes.
    pub fn measure_time_limit(&self, problem: &mut Problem) -> Result<Option<JudgeWarning>> {
        let Some(rule) = problem.settings.measured_time_limit else {
            return Ok(None);
        };
        let Some(slowest) = self.slowest_accepted_run(problem)? else {
            return Ok(Some(JudgeWarning::TimeLimitNotMeasured {
                problem: problem.id.clone(),
                limit: problem.settings.limits.time,
            }));
        };
        let steps = slowest.mul_f64(rule.times.0).div_duration_f64(rule.step.0);
        problem.settings.limits.time = rule.step.0.mul_f64(steps.ceil().max(1.0));
        Ok(None)
    }

    fn slowest_accepted_run(&self, problem: &Problem) -> Result<Option<Duration>> {
        let cases = problem.cases(self.workspace)?.cases;
        let mut accepted = problem.attempts(self.workspace)?;
        // A wrong answer has to be given in time too.
        accepted.retain(|attempt| {
            matches!(
                attempt.expected,
                Some(Verdict::Accepted | Verdict::WrongAnswer)
            )
        });
        let sources: Vec<_> = accepted.into_iter().map(|attempt| attempt.source).collect();
        let mut key = Fingerprint::default().files(&sources);
        for case in &cases {
            key = key
                .text(&case.name)
                .text(case.input.metadata()?.len().to_le_bytes());
        }
        let note = self.builder.store.entry(Shelf::TimeLimits, &key);
        if let Some(microseconds) = fs::read_to_string(&note)
            .ok()
            .and_then(|it| it.parse().ok())
        {
            return Ok(Some(Duration::from_micros(microseconds)));
        }

        let mut entries = Vec::new();
        for source in &sources {
            let mut solution = self.solution(problem, source)?;
            solution.limits.time = AMPLE_TIME;
            entries.push(Entry {
                problem,
                solution,
                cases: &cases,
            });
        }
        let results = self.run(&entries, AfterFailure::SkipTheRest, &|_| {})?;
        let passed = results
            .iter()
            .filter(|result| matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer));
        let slowest = passed.map(|result| result.peak().cpu).max();
        if let Some(time) = slowest {
            disk::replace(&note, time.as_micros().to_string().as_bytes())?;
        }
        Ok(slowest)
    }
}

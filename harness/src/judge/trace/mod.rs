//! Looking inside a solution: one more build, which writes down the blocks that it runs and what it compares.
//!
//! A trace only steers and explains. No verdict, time or size comes from here.
//!
//! Every language's tracer writes one file, in the program's folder and as the program ends, with these lines:
//! `block SITE COUNT`, `numbers SITE LEFT RIGHT` and `texts SITE LEFT RIGHT`. A comparison has up to three: the last
//! operands that were less, equal and greater. `build::sites` tells the lines of a site.

mod lines;
mod plan;

use std::cmp::Ordering;
use std::fmt;
use std::fs;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{CaseRunner, Executable, Judge};
use crate::build::{Hosting, Program};
use crate::bundle::Bundle;
use crate::model::{ByteSize, Limits, Result};
use crate::process::{Input, Output};
use crate::text::document::read_bounded;
use crate::workspace::Settings;
pub use lines::LineTable;
pub use plan::traced_plan;

const FILE: &str = "harness.trace";
const LARGEST_FILE: ByteSize = ByteSize::mb(4);

pub struct Tracer {
    executable: Executable,
    /// `None` where sites cannot be led back to lines. Their traces still steer.
    pub lines: Option<LineTable>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// How many blocks it ran, those of libraries too. Unlike a time, this is the same in every run.
    pub steps: u64,
    /// The sites of the solution's own blocks that ran.
    pub blocks: Vec<u64>,
    pub comparisons: Vec<Comparison>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub site: u64,
    pub left: Operand,
    pub right: Operand,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operand {
    Number(i64),
    Text(String),
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Comparison {
    pub fn relation(&self) -> Ordering {
        self.left.cmp(&self.right)
    }
}

impl Trace {
    /// A line that does not fit, as when a text has a blank in it, is passed over.
    fn read(text: &str, is_own: impl Fn(u64) -> bool) -> Self {
        let mut trace = Self::default();
        for line in text.lines() {
            let mut words = line.split(' ');
            let (Some(kind), Some(Ok(site))) = (words.next(), words.next().map(str::parse)) else {
                continue;
            };
            let operands = match (kind, words.next(), words.next(), words.next()) {
                ("block", Some(count), None, _) => {
                    trace.steps = trace.steps.saturating_add(count.parse().unwrap_or(0));
                    trace.blocks.extend(is_own(site).then_some(site));
                    None
                }
                ("numbers", Some(left), Some(right), None) if is_own(site) => {
                    let number = |word: &str| word.parse().ok().map(Operand::Number);
                    number(left).zip(number(right))
                }
                ("texts", Some(left), Some(right), None) => {
                    Some((Operand::Text(left.into()), Operand::Text(right.into())))
                }
                _ => None,
            };
            trace
                .comparisons
                .extend(operands.map(|(left, right)| Comparison { site, left, right }));
        }
        trace
    }
}

impl Judge<'_> {
    /// `None` if the language has no tracer, or this compiler cannot build with it.
    pub(super) fn build_tracer(
        &self,
        bundle: &Arc<Bundle>,
        limits: Limits,
    ) -> Result<Option<Tracer>> {
        let Some(program) = self.build_traced(bundle)? else {
            return Ok(None);
        };
        let lines = LineTable::of(&program, bundle);
        let executable = Executable::with_checks(program, bundle, limits);
        Ok(Some(Tracer { executable, lines }))
    }

    pub(super) fn build_traced(&self, bundle: &Bundle) -> Result<Option<Program>> {
        let Some(plan) = traced_plan(&self.builder, bundle)? else {
            return Ok(None);
        };
        Ok(self.builder.build(&plan)?.ok().map(|mut program| {
            // The server that hosts it must not be rewritten too.
            program.hosting = program.hosting.map(|it| {
                Arc::new(Hosting {
                    plan: bundle.plan.clone(),
                    target: it.target.clone(),
                })
            });
            program
        }))
    }
}

impl CaseRunner<'_> {
    /// `None` if the run on this clean input did not come to its end in time.
    pub fn trace(
        &mut self,
        tracer: &Tracer,
        settings: &Settings,
        input: &Path,
        time: Duration,
    ) -> Result<Option<Trace>> {
        let (program, file) = (&tracer.executable.program, self.room.join(FILE));
        let (job, arguments) = (
            program.job(
                &self.room,
                Limits {
                    time,
                    ..tracer.executable.limits
                },
            ),
            &settings.solution_args,
        );
        self.prepare_room(settings, input)?;
        if settings.input_file.is_none() {
            self.run_warm(program, &job, arguments, Some(input), "traced")?;
        }
        if !file.exists() {
            let Ok(calls) = self.calls(program, &[input], None) else {
                return Ok(None);
            };
            let input = Input::File(fs::File::open(self.fed(calls.as_ref(), input)?)?);
            let discard = |output: &mut Output| io::copy(output, &mut io::sink());
            self.runner.run(&job.with(arguments), input, discard)?;
        }
        let is_own = |site| tracer.lines.as_ref().is_none_or(|lines| lines.has(site));
        let text = read_bounded(&file, LARGEST_FILE).ok();
        Ok(text.map(|text| Trace::read(&String::from_utf8_lossy(&text), is_own)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_librarys_blocks_count_as_steps_and_broken_lines_are_passed_over() {
        let text = "block 1 5\nblock 9 7\nnumbers 2 -3 4\nnumbers 9 1 1\ntexts 0 a b c\ntexts 0 ab cd\nnumbers 2 x 1\nblo";
        let comparison = |site, left, right| Comparison { site, left, right };
        let expected = Trace {
            steps: 12,
            blocks: vec![1],
            comparisons: vec![
                comparison(2, Operand::Number(-3), Operand::Number(4)),
                comparison(0, Operand::Text("ab".into()), Operand::Text("cd".into())),
            ],
        };
        assert_eq!(Trace::read(text, |site| site < 9), expected);
    }
}

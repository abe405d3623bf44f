//! The workflows' options that the flags become.

use std::path::PathBuf;

use harness_compare::Mode;

use super::arguments::{
    All, Check, Exec, Generate, HuntingFlags, LimitFlags, Run, SolutionFlags, Stress,
};
use super::values::Spelled;
use crate::judge::AfterFailure;
use crate::workflows::generate::Wanted;
use crate::workflows::hunting::HuntOptions;
use crate::workflows::judging::{AllOptions, RunOptions, Shard};
use crate::workflows::{Choice, Overrides, check, exec, generate, stress};
use crate::workspace::config::Layer;

impl From<SolutionFlags> for Choice {
    fn from(flags: SolutionFlags) -> Self {
        Self {
            solution: flags.solution,
            ..Self::of(flags.problem)
        }
    }
}

impl From<LimitFlags> for Overrides {
    fn from(flags: LimitFlags) -> Self {
        fn take<T>(flag: &str, given: Option<Spelled<T>>, words: &mut Vec<String>) -> Option<T> {
            let given = given?;
            words.extend([flag.to_owned(), given.text]);
            Some(given.value)
        }
        let mode = Mode::NAMED
            .into_iter()
            .find(|(name, _)| flags.compare.as_deref() == Some(name));
        let compare = mode.map(|(name, value)| Spelled {
            text: name.into(),
            value,
        });
        let mut words = Vec::new();
        let layer = Layer {
            time_limit: take("--time-limit", flags.time_limit, &mut words),
            memory_limit: take("--memory-limit", flags.memory_limit, &mut words),
            output_limit: take("--output-limit", flags.output_limit, &mut words),
            tolerance: take("--tolerance", flags.tolerance, &mut words),
            compare: take("--compare", compare, &mut words),
            ..Layer::default()
        };
        Self { layer, words }
    }
}

fn after_failure(stops: bool) -> AfterFailure {
    if stops {
        AfterFailure::SkipTheRest
    } else {
        AfterFailure::GoOn
    }
}

impl From<All> for AllOptions {
    fn from(all: All) -> Self {
        Self {
            shard: all.shard.unwrap_or(Shard {
                number: 1,
                count: 1,
            }),
            overrides: all.judging.limits.into(),
            jobs: all.judging.jobs.jobs,
            after_failure: after_failure(all.judging.fail_fast),
        }
    }
}

impl From<Run> for RunOptions {
    fn from(run: Run) -> Self {
        Self {
            choice: Choice {
                cases: run.cases,
                overrides: run.judging.limits.into(),
                ..run.solution.into()
            },
            command: run.command,
            picked: run.picked,
            is_watched: run.watched,
            is_verbose: run.judging.verbose,
            jobs: run.judging.jobs.jobs,
            after_failure: after_failure(run.judging.fail_fast || run.watched),
        }
    }
}

impl HuntingFlags {
    fn options(self, choice: Choice, generator: Option<PathBuf>) -> HuntOptions {
        HuntOptions {
            choice: Choice {
                overrides: self.limits.into(),
                ..choice
            },
            reference: self.reference,
            generator,
            saves_as_case: !self.no_save,
            jobs: self.jobs.jobs,
        }
    }
}

impl From<Check> for check::Options {
    fn from(check: Check) -> Self {
        Self {
            hunt: check.hunting.options(
                Choice {
                    cases: check.cases,
                    ..check.solution.into()
                },
                None,
            ),
            time: check.seconds.unwrap_or(crate::hunt::USUAL_TIME),
            seed: check.seed.unwrap_or(1),
            copies: check.copy,
        }
    }
}

impl From<Stress> for stress::Options {
    fn from(stress: Stress) -> Self {
        Self {
            hunt: stress
                .hunting
                .options(stress.solution.into(), stress.generator),
            time: stress.seconds,
            runs: stress.runs.map(usize::from),
            seed: stress.seed,
        }
    }
}

impl From<Generate> for generate::Options {
    fn from(generate: Generate) -> Self {
        let wanted = match generate.edge {
            Some(name) if name.is_empty() => Wanted::EdgeNames,
            Some(name) => Wanted::Edge(name),
            None if generate.largest => Wanted::Largest,
            None => Wanted::Random,
        };
        Self {
            problem: generate.problem,
            wanted,
            seed: generate.seed,
            saves: generate.save,
        }
    }
}

impl From<Exec> for exec::Options {
    fn from(exec: Exec) -> Self {
        let mode = match exec {
            Exec {
                for_editor: true, ..
            } => exec::Mode::ForEditor,
            Exec { debugger: true, .. } => exec::Mode::Debugger,
            Exec { debug: true, .. } => exec::Mode::Debug,
            _ => exec::Mode::Plain,
        };
        Self {
            choice: exec.solution.into(),
            case: exec.case,
            mode,
        }
    }
}

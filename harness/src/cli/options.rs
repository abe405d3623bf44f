//! The workflows' options that the flags become.

use std::num::NonZeroUsize;

use clap::ArgMatches;
use harness_compare::Mode;

use super::values::Spelled;
use crate::judge::AfterFailure;
use crate::workflows::generate::Wanted;
use crate::workflows::hunting::HuntOptions;
use crate::workflows::judging::{AllOptions, RunOptions, Shard};
use crate::workflows::{Choice, Overrides, check, exec, generate, stress};
use crate::workspace::config::Layer;

/// What one command was given, by the names in `arguments`. In tests, a name that it does not have panics.
pub struct Flags<'a>(pub &'a ArgMatches);

impl Flags<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.0.get_flag(name)
    }

    pub fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.0.get_one(name).cloned()
    }

    pub fn each<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        self.0.get_many(name).unwrap_or_default().cloned().collect()
    }

    pub fn choice(&self) -> Choice {
        Choice {
            solution: self.get("solution"),
            ..Choice::of(self.get("PROBLEM"))
        }
    }

    fn overrides(&self) -> Overrides {
        let mut words = Vec::new();
        let mut layer = Layer {
            time_limit: self.spelled("time-limit", &mut words),
            memory_limit: self.spelled("memory-limit", &mut words),
            output_limit: self.spelled("output-limit", &mut words),
            tolerance: self.spelled("tolerance", &mut words),
            ..Layer::default()
        };
        let given = self.get::<String>("compare");
        if let Some((name, mode)) = Mode::NAMED
            .into_iter()
            .find(|it| given.as_deref() == Some(it.0))
        {
            layer.compare = Some(mode);
            words.extend(["--compare".into(), name.into()]);
        }
        Overrides { layer, words }
    }

    fn spelled<T: Clone + Send + Sync + 'static>(
        &self,
        name: &str,
        words: &mut Vec<String>,
    ) -> Option<T> {
        let Spelled { text, value } = self.get(name)?;
        words.extend([format!("--{name}"), text]);
        Some(value)
    }

    pub fn all(&self) -> AllOptions {
        let whole = Shard {
            number: 1,
            count: 1,
        };
        AllOptions {
            shard: self.get("shard").unwrap_or(whole),
            overrides: self.overrides(),
            jobs: self.get("jobs"),
            after_failure: after_failure(self.has("fail-fast")),
        }
    }

    pub fn run(&self) -> RunOptions {
        RunOptions {
            choice: Choice {
                cases: self.get("cases"),
                overrides: self.overrides(),
                ..self.choice()
            },
            command: self.get("command"),
            picked: self.each("case"),
            is_watched: self.has("watched"),
            is_verbose: self.has("verbose"),
            jobs: self.get("jobs"),
            after_failure: after_failure(self.has("fail-fast") || self.has("watched")),
        }
    }

    fn hunt(&self) -> HuntOptions {
        HuntOptions {
            choice: Choice {
                overrides: self.overrides(),
                ..self.choice()
            },
            reference: self.get("reference"),
            generator: None,
            saves_as_case: !self.has("no-save"),
            jobs: self.get("jobs"),
        }
    }

    pub fn check(&self) -> check::Options {
        let mut hunt = self.hunt();
        hunt.choice.cases = self.get("cases");
        check::Options {
            hunt,
            time: self.get("seconds").unwrap_or(crate::hunt::USUAL_TIME),
            seed: self.get("seed").unwrap_or(1),
            copies: self.has("copy"),
        }
    }

    pub fn stress(&self) -> stress::Options {
        stress::Options {
            hunt: HuntOptions {
                generator: self.get("generator"),
                ..self.hunt()
            },
            time: self.get("seconds"),
            runs: self.get("runs").map(NonZeroUsize::get),
            seed: self.get("seed"),
        }
    }

    pub fn generate(&self) -> generate::Options {
        let wanted = match self.get::<String>("edge") {
            Some(name) if name.is_empty() => Wanted::EdgeNames,
            Some(name) => Wanted::Edge(name),
            None if self.has("largest") => Wanted::Largest,
            None => Wanted::Random,
        };
        generate::Options {
            problem: self.get("PROBLEM"),
            wanted,
            seed: self.get("seed"),
            saves: self.has("save"),
        }
    }

    pub fn exec(&self) -> exec::Options {
        let modes = [
            ("for-editor", exec::Mode::ForEditor),
            ("debugger", exec::Mode::Debugger),
            ("debug", exec::Mode::Debug),
        ];
        let asked = modes.into_iter().find(|(name, _)| self.has(name));
        exec::Options {
            choice: self.choice(),
            case: self.get("case"),
            mode: asked.map_or(exec::Mode::Plain, |(_, mode)| mode),
        }
    }
}

fn after_failure(stops: bool) -> AfterFailure {
    if stops {
        AfterFailure::SkipTheRest
    } else {
        AfterFailure::GoOn
    }
}

//! A solution: what it is built from, and the executables that it becomes.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::footprint::Footprint;
use super::trace::Tracer;
use super::{CaseResult, Cause, Judge, JudgeError};
use crate::build::{BuildPlan, Built, Flavour, Program, built};
use crate::bundle::Bundle;
use crate::model::{ByteSize, Limits, Result, Verdict};
use crate::workspace::languages::{Custom, Family};
use crate::workspace::{Language, Problem};

#[derive(Clone)]
pub struct Solution {
    /// What reports call it.
    pub name: String,
    pub origin: Origin,
    /// With its language's bonus.
    pub limits: Limits,
}

#[derive(Clone)]
pub enum Origin {
    Source(Box<BuildPlan>),
    Built(Box<Executable>),
}

/// One build of a solution, ready to run.
#[derive(Clone)]
pub struct Executable {
    pub program: Program,
    pub limits: Limits,
    /// What it was built from, if not the user's own file. It leads a crash back to the user's line.
    pub bundle: Option<Arc<Bundle>>,
    pub(super) footprint: Footprint,
    /// Where the judge counts memory once it is reserved: what it has from its start.
    pub(super) static_size: Option<ByteSize>,
}

impl Executable {
    pub fn new(program: Program, limits: Limits) -> Self {
        Self {
            program,
            limits,
            bundle: None,
            footprint: Footprint::default(),
            static_size: None,
        }
    }

    /// Checks cost time and memory, so it gets more of both.
    pub(super) fn with_checks(program: Program, bundle: &Arc<Bundle>, limits: Limits) -> Self {
        Self {
            program,
            limits: Limits {
                time: limits.time * 5 + Duration::from_secs(1),
                memory: ByteSize(limits.memory.0 * 4 + ByteSize::mb(512).0),
            },
            bundle: Some(Arc::clone(bundle)),
            footprint: Footprint::default(),
            static_size: None,
        }
    }

    pub fn has_checks(&self) -> bool {
        self.program.flavour == Flavour::Checked
    }

    /// Whether its checks stopped it. It may break the limits.
    pub fn stops(&self, result: &CaseResult) -> bool {
        // A sanitizer has larger stack frames, and on some kernels it cannot lay out its own memory.
        let cannot_start = result
            .evidence
            .as_ref()
            .is_some_and(|it| it.stderr.contains("Shadow memory range"));
        let ran_out_of_stack = matches!(result.cause.as_deref(), Some(Cause::StackOverflow(_)));
        result.verdict == Verdict::RuntimeError && !cannot_start && !ran_out_of_stack
    }

    /// Only C and C++ can read memory that was never set.
    pub fn fills_memory(&self) -> bool {
        self.has_checks()
            && self
                .bundle
                .as_ref()
                .is_some_and(|it| it.plan.language.family == Some(Family::C))
    }

    /// Whether a build with checks has something against a case that the judge's build passes.
    pub fn objects(&self, result: &CaseResult) -> bool {
        self.stops(result) || self.fills_memory() && result.has_wrong_output()
    }

    /// Makes the places in what it printed point at the user's own files.
    pub fn in_source(&self, text: &str) -> String {
        match &self.bundle {
            Some(bundle) => bundle.in_source(text),
            None => text.to_owned(),
        }
    }
}

/// The builds of one solution, one of each flavour that could be made.
pub struct Builds {
    /// Of the user's own file.
    pub plan: BuildPlan,
    /// The first stands for the judge's.
    flavours: Vec<Executable>,
    /// What the traced build is made of, once it is asked for.
    pub to_trace: Option<Arc<Bundle>>,
    tracer: OnceLock<Option<Tracer>>,
}

impl Builds {
    pub fn new(plan: BuildPlan, judged: Executable) -> Self {
        let flavours = vec![judged];
        Self {
            plan,
            flavours,
            to_trace: None,
            tracer: OnceLock::new(),
        }
    }

    /// The only build whose failure can be a verdict.
    pub fn judged(&self) -> &Executable {
        &self.flavours[0]
    }

    pub fn of(&self, flavour: Flavour) -> Option<&Executable> {
        self.flavours
            .iter()
            .find(|it| it.program.flavour == flavour)
    }

    /// No verdict rests on a trace, so whatever keeps it from being built only leaves the hunt without one.
    pub fn tracer(&self, judge: &Judge) -> Option<&Tracer> {
        let bundle = self.to_trace.as_ref()?;
        let build = || judge.build_tracer(bundle, self.judged().limits).ok()?;
        self.tracer.get_or_init(build).as_ref()
    }

    pub fn add(&mut self, executable: Option<Executable>) {
        self.flavours.extend(executable);
    }
}

impl From<Executable> for Solution {
    fn from(executable: Executable) -> Self {
        Self {
            name: executable.program.name.clone(),
            limits: executable.limits,
            origin: Origin::Built(executable.into()),
        }
    }
}

impl Judge<'_> {
    /// How a source file is built as a solution of the problem. Every command comes through here.
    pub fn solution_plan(&self, problem: &Problem, source: &Path) -> Result<(BuildPlan, Limits)> {
        let settings = &problem.settings;
        let came_with_it = problem.holds(source) && !settings.programs_language.is_empty();
        let preferred = if came_with_it {
            &settings.programs_language
        } else {
            &settings.language
        };
        let language = self.workspace.language(source, settings, preferred)?;
        let limits = settings.limits_for(&language);
        let mut plan = BuildPlan::new(source.to_owned(), language, limits.memory);
        plan.driver = problem.driver(self.workspace)?;
        Ok((plan, limits))
    }

    pub fn solution(&self, problem: &Problem, source: &Path) -> Result<Solution> {
        let (plan, limits) = self.solution_plan(problem, source)?;
        Ok(Solution {
            name: self.workspace.root.name(source),
            origin: Origin::Source(plan.into()),
            limits,
        })
    }

    /// A command line as a solution of the problem. It gets no bonus.
    pub fn command(&self, problem: &Problem, line: &str) -> Result<Solution> {
        let (catalog, settings) = (&self.workspace.config.catalog, &problem.settings);
        // It runs in the user's own folder, where those files must not be touched.
        if settings.input_file.is_some() || settings.output_file.is_some() {
            return Err(JudgeError::CommandWithNamedFiles.into());
        }
        let mut languages = Vec::new();
        for name in catalog.names() {
            languages.push(catalog.language(name, &settings.judge)?);
        }
        let program = self.builder.tools.command(line, &languages)?;
        Ok(Executable::new(program, settings.limits).into())
    }

    pub fn build(&self, solution: &Solution) -> Result<Built<Executable>> {
        let plan = match &solution.origin {
            Origin::Source(plan) => plan,
            Origin::Built(executable) => return Ok(Ok((**executable).clone())),
        };
        let program = built!(self.builder.build(plan)?);
        Ok(Ok(self.executable(
            program,
            &plan.language,
            solution.limits,
        )?))
    }

    /// A build like the judge's own, whose memory is charged as it would be there.
    pub fn executable(
        &self,
        program: Program,
        language: &Language,
        limits: Limits,
    ) -> Result<Executable> {
        let counts_reserved = language.customs.contains(&Custom::ReservedMemory)
            && language.family == Some(Family::C);
        let job = program.job(Path::new(""), limits);
        Ok(Executable {
            static_size: counts_reserved
                .then(|| super::reserved::static_size(&job))
                .flatten(),
            footprint: self.footprint(&program, language)?,
            ..Executable::new(program, limits)
        })
    }
}

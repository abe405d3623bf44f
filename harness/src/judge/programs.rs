//! Building a problem's own programs, and the limits that they run under.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::evidence::{Candidate, Trust, WitnessFault};
use super::{Judge, JudgeError, Progress, pool};
use crate::build::{BuildPlan, Built, Failure, Flavour, Program};
use crate::model::{ByteSize, Diagnostic, Limits, Result};
use crate::process::Job;
use crate::workspace::{Problem, Role, Settings};

const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: ByteSize::mb(2048),
};
const STACK: ByteSize = ByteSize::mb(1024);

/// A job for a checker, an interactor, a validator or a generator.
pub fn own_job(program: &Program, folder: &Path) -> Job {
    Job {
        wall_cap: LIMITS.time,
        stack: STACK,
        output_limit: LIMITS.memory,
        ..program.job(folder, LIMITS)
    }
}

/// A reference is often a plain, slow solution.
pub fn reference_limits(settings: &Settings) -> Limits {
    Limits {
        time: (settings.limits.time * 5).max(Duration::from_secs(10)),
        memory: ByteSize(settings.limits.memory.0 * 2).max(STACK),
    }
}

impl Judge<'_> {
    pub fn plan(&self, problem: &Problem, source: &Path) -> Result<BuildPlan> {
        let settings = &problem.settings;
        let language = self
            .workspace
            .language(source, settings, &settings.programs_language)?;
        let mut plan = BuildPlan::new(source.to_owned(), language, STACK);
        plan.is_borrowed = problem.borrows(source);
        Ok(plan)
    }

    /// A reference is a function wherever a solution is.
    fn reference_plan(&self, problem: &Problem, source: &Path) -> Result<BuildPlan> {
        let mut plan = self.plan(problem, source)?;
        plan.driver = problem.driver(self.workspace)?;
        Ok(plan)
    }

    /// Another of the user's solutions is built as it is when it is judged.
    pub(super) fn witness_plan(
        &self,
        problem: &Problem,
        candidate: &Candidate,
    ) -> Result<BuildPlan> {
        match candidate.trust {
            Trust::Unproven => Ok(self.solution_plan(problem, &candidate.source)?.0),
            // The judge built it alone, and as it builds the user's.
            Trust::Accepted => {
                let mut plan = self.reference_plan(problem, &candidate.source)?;
                (plan.flavour, plan.is_borrowed) = (Flavour::Upload, true);
                Ok(plan)
            }
            _ => self.reference_plan(problem, &candidate.source),
        }
    }

    /// For all the programs of these roles.
    pub fn plans(&self, problem: &Problem, roles: &[Role]) -> Result<Vec<BuildPlan>> {
        let mut plans = Vec::new();
        for &role in roles {
            for source in problem.programs(role, self.workspace)? {
                let mut plan = match role {
                    Role::Reference => self.reference_plan(problem, &source)?,
                    _ => self.plan(problem, &source)?,
                };
                // These spend far longer compiling than running.
                plan.quick = matches!(
                    role,
                    Role::Validator | Role::Generator | Role::Fixed | Role::Checker
                );
                plans.push(plan);
            }
        }
        Ok(plans)
    }

    /// Builds in parallel, so that asking for any of these afterwards costs nothing.
    pub fn prebuild(&self, plans: &[BuildPlan]) -> Result<()> {
        let mut seen = HashSet::new();
        let plans: Vec<&BuildPlan> = plans
            .iter()
            .filter(|plan| seen.insert(format!("{plan:?}")))
            .collect();
        let done = AtomicUsize::new(0);
        pool::run(plans.len(), self.jobs, &|tasks| {
            while let Some(task) = tasks.next() {
                let name = &self.workspace.root.name(&plans[task].source);
                (self.progress)(Progress::Building {
                    name,
                    done: done.load(Ordering::Relaxed),
                    total: plans.len(),
                });
                let _ = self.builder.build(plans[task])?;
                done.fetch_add(1, Ordering::Relaxed);
            }
            Ok(())
        })
    }

    /// Does `work` while these are built in their order. Those not begun by its end are left for whoever asks.
    pub fn while_building<T>(&self, plans: &[BuildPlan], work: impl FnOnce() -> T) -> T {
        let is_done = AtomicBool::new(false);
        let build = |tasks: &pool::Tasks| {
            while let Some(task) = tasks.next().filter(|_| !is_done.load(Ordering::SeqCst)) {
                let _shared = self.machine.read();
                let _ = self.builder.build(&plans[task])?;
            }
            Ok(())
        };
        self.builds_in_the_background.store(true, Ordering::SeqCst);
        std::thread::scope(|scope| {
            let _ = std::thread::Builder::new().spawn_scoped(scope, || {
                // Whoever needs a build meets its error again.
                let _ = pool::run(plans.len(), self.jobs, &build);
                self.builds_in_the_background.store(false, Ordering::SeqCst);
            });
            let result = work();
            is_done.store(true, Ordering::SeqCst);
            result
        })
    }

    /// Whether the builds of [`Self::while_building`] still go on.
    pub fn is_building(&self) -> bool {
        self.builds_in_the_background.load(Ordering::SeqCst)
    }

    /// Builds one of the problem's own programs. Its failure is never a solution's compile error.
    pub fn own_program(&self, plan: &BuildPlan, role: Role) -> Result<Built> {
        let name = self.workspace.root.name(&plan.source);
        Ok(self.builder.build(plan)?.map_err(|failure| {
            let error = match failure {
                // The compiler would quote it.
                Failure::Rejected(_) if role == Role::Reference && plan.is_borrowed => {
                    return Failure::Unavailable(WitnessFault::DoesNotCompile(name).into());
                }
                Failure::Rejected(_) => JudgeError::ProgramDoesNotCompile { role, name },
                Failure::Unavailable(_) => JudgeError::ProgramCannotBeBuilt { role, name },
            };
            Failure::Unavailable(Diagnostic::new(error).because(failure.diagnostic()))
        }))
    }

    pub fn own_programs(&self, problem: &Problem, role: Role) -> Result<Built<Vec<Program>>> {
        self.plans(problem, &[role])?
            .iter()
            .map(|plan| self.own_program(plan, role))
            .collect()
    }
}

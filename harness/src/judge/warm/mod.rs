//! Running Python and Java programs on small inputs without starting their interpreter each time.
//!
//! A *warm* run can only say that all went well. Whatever else happens, the caller starts the program afresh, so
//! no failure, time or size that the user sees comes from here.

mod server;

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{CaseResult, CaseRunner, Checker, Executable, reference_limits};
use crate::build::{Hosting, Program};
use crate::model::{ByteSize, Result, Usage, Verdict};
use crate::process::Job;
use crate::workspace::Settings;
use crate::workspace::cases::Case;
use crate::workspace::languages::Family;
use server::{Reply, Server};

/// On a larger input, the start is a small part of a run.
const LARGEST_INPUT: ByteSize = ByteSize(64 << 10);
/// A slower run gains little, and its time is worth knowing.
const QUICK: Duration = Duration::from_millis(100);
/// All forks of one Python order their sets of strings alike, and a JVM gathers old classes.
const RUNS_OF_A_SERVER: usize = 250;
/// After this many runs in vain, a program stays warm only while most of its runs are of use.
const PATIENCE: usize = 4;
const LIFETIME: Duration = Duration::from_secs(24 * 3600);

/// A worker's servers, by the file or the folder that each one runs.
#[derive(Default)]
pub(super) struct Servers(HashMap<PathBuf, Host>);

#[derive(Default)]
struct Host {
    server: Option<Server>,
    useful: usize,
    in_vain: usize,
    is_unfit: bool,
}

impl CaseRunner<'_> {
    /// The result of a solution that passes a clean input. It has no time and no memory.
    pub fn pass_warm(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        case: &Case,
    ) -> Result<Option<CaseResult>> {
        let result = self.judge_warm(executable, checker, case)?;
        Ok(result.filter(|it| matches!(it.verdict, Verdict::Accepted | Verdict::Unchecked)))
    }

    /// The same whatever its output, which is enough to tell inputs apart, and not to blame it.
    pub fn judge_warm(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        case: &Case,
    ) -> Result<Option<CaseResult>> {
        let (program, settings) = (&executable.program, &checker.settings);
        if checker.interactor.is_some() || !suits(program, settings) {
            return Ok(None);
        }
        let mut job = program.job(&self.room, executable.limits);
        job.output_limit = settings.output_limit(ByteSize(0));
        let arguments = &settings.solution_args;
        let Some(output) = self.run_warm(program, &job, arguments, Some(&case.input), "output")?
        else {
            return Ok(None);
        };
        let Some(answer) = &case.answer else {
            return Ok(Some(CaseResult::unrun(
                &case.name,
                Verdict::Unchecked,
                None,
            )));
        };
        let ruling = self.rule(checker, &case.input, answer, &output)?;
        Ok(Some(CaseResult {
            output: ruling.layout,
            ..CaseResult::unrun(&case.name, ruling.verdict, None)
        }))
    }

    /// A reference's answer to a clean input, in this worker's `file`.
    pub fn answer_warm(
        &mut self,
        reference: &Program,
        settings: &Settings,
        input: &Path,
        file: &str,
    ) -> Result<Option<PathBuf>> {
        if !suits(reference, settings) {
            return Ok(None);
        }
        let job = reference.job(&self.room, reference_limits(settings));
        let arguments = &settings.solution_args;
        self.run_warm(reference, &job, arguments, Some(input), file)
    }

    /// Gives this worker's file `name` with the output, if the program succeeds well within the job's limits.
    /// `arguments` are those after the program's own name.
    pub fn run_warm(
        &mut self,
        program: &Program,
        job: &Job,
        arguments: &[String],
        input: Option<&Path>,
        name: &str,
    ) -> Result<Option<PathBuf>> {
        let Some(hosting) = &program.hosting else {
            return Ok(None);
        };
        let mut host = self.servers.0.remove(&hosting.target).unwrap_or_default();
        let is_given_up = host.is_unfit || host.in_vain >= PATIENCE.max(host.useful);
        let mut output = None;
        if is_given_up {
            host.server = None;
        } else if input.is_none_or(|input| size_of_file(input) <= LARGEST_INPUT)
            && let Ok(calls) = self.calls(program, input.as_slice(), None)
        {
            let input = match input {
                Some(input) if calls.is_some() => self.fed(calls.as_ref(), input)?,
                Some(input) => self.copy(input, "warm-input")?,
                None => self.create("nothing")?.0,
            };
            let (file, _) = self.create(name)?;
            let mut fields = vec![input.as_os_str(), file.as_os_str()];
            fields.extend(arguments.iter().map(OsStr::new));
            let used = self.ask_server(&mut host, hosting, job, &fields)?;
            if used.is_some_and(|used| is_modest(used, job))
                && size_of_file(&file) <= job.output_limit
            {
                host.useful += 1;
                output = Some(match &calls {
                    Some(calls) => self.write_answers(calls, name)?,
                    None => file,
                });
            } else {
                host.in_vain += 1;
            }
        }
        self.servers.0.insert(hosting.target.clone(), host);
        Ok(output)
    }

    /// What the run used, if it succeeded.
    fn ask_server(
        &mut self,
        host: &mut Host,
        hosting: &Hosting,
        job: &Job,
        fields: &[&OsStr],
    ) -> Result<Option<Usage>> {
        host.server.take_if(|it| it.runs >= RUNS_OF_A_SERVER);
        if host.server.is_none() {
            host.server = self.start_server(hosting, job)?;
        }
        let Some(server) = &mut host.server else {
            host.is_unfit = true;
            return Ok(None);
        };
        super::files::empty(&self.room);
        let reply = server.run(fields);
        self.judge.builder.cancel.check()?;
        match reply {
            Reply::Succeeded(used) => {
                self.runner.charge(used.cpu);
                return Ok(Some(used));
            }
            Reply::Failed(used) => self.runner.charge(used.cpu),
            Reply::Lost => host.server = None,
        }
        Ok(None)
    }

    /// The server is built and run as the program is, so it has the same options and the same libraries.
    fn start_server(&self, hosting: &Hosting, like: &Job) -> Result<Option<Server>> {
        let builder = &self.judge.builder;
        let mut plan = hosting.plan.clone();
        let is_java = plan.language.family == Some(Family::Java);
        plan.source = if is_java {
            builder.support_file("Server.java", include_str!("Server.java"))?
        } else {
            builder.support_file("server.py", include_str!("server.py"))?
        };
        plan.driver = None;
        let Ok(program) = builder.build(&plan)? else {
            return Ok(None);
        };
        let mut job = program.job(&self.room, like.limits).with([&hosting.target]);
        (job.limits.time, job.wall_cap, job.stack) = (LIFETIME, LIFETIME, like.stack);
        if is_java {
            // A JVM that lives on keeps what its compilers and its collector have touched.
            job.limits.memory.0 += ByteSize::mb(256).0;
        }
        Server::start(job, &builder.cancel)
    }
}

fn suits(program: &Program, settings: &Settings) -> bool {
    program.hosting.is_some() && settings.input_file.is_none() && settings.output_file.is_none()
}

fn is_modest(used: Usage, job: &Job) -> bool {
    used.cpu <= QUICK.min(job.limits.time / 4) && used.memory.0 <= job.limits.memory.0 / 2
}

fn size_of_file(path: &Path) -> ByteSize {
    ByteSize(path.metadata().map_or(u64::MAX, |it| it.len()))
}

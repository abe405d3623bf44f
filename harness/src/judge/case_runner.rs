//! One worker's place to judge one case at a time.

use std::fs::File;
use std::path::{Path, PathBuf};

use harness_compare as compare;

use harness_text::clean::LikeAnswer;

use super::checker::Ruling;
use super::files::excerpt;
use super::recording::{KeepingStart, RECORDED_STDERR, Recording, Stream};
use super::warm::Servers;
use super::{
    CaseResult, Cause, Checker, Evidence, Executable, Judge, OutputStats, diagnose, reserved,
    warnings,
};
use crate::model::{ByteSize, Exit, Result, Run, Stop, Usage, Verdict};
use crate::process::{Input, Job, Runner, Started};
use crate::store::Fingerprint;
use crate::workspace::Settings;
use crate::workspace::cases::Case;

/// A sanitizer's stack has long names, and the user's line may be far down.
const STDERR_WITH_CHECKS: usize = 128 << 10;
/// The cause has all that matters of what follows one of these.
const BACKTRACE_STARTS: [&str; 5] = [
    "=================================================================\n==",
    "stack backtrace:",
    "AddressSanitizer:DEADLYSIGNAL",
    "    #0 ",
    "Exception in thread \"checks\"",
];

pub struct CaseRunner<'a> {
    pub judge: &'a Judge<'a>,
    pub runner: Runner,
    /// For an interactor.
    pub(super) partner: Option<Runner>,
    /// Holds this worker's files. A new folder for every case would cost as much as starting the program.
    pub(super) folder: PathBuf,
    /// The programs' current folder, which is emptied before each solution and reference.
    pub room: PathBuf,
    pub(super) servers: Servers,
}

/// A case that is ready to be run.
pub(super) struct Prepared {
    pub job: Job,
    /// As the judge would send it.
    pub input_file: PathBuf,
}

impl<'a> CaseRunner<'a> {
    pub fn new(judge: &'a Judge) -> Result<Self> {
        let scratch = &judge.builder.scratch;
        Ok(Self {
            judge,
            runner: Runner::new(&judge.builder.cancel)?,
            partner: None,
            folder: scratch.folder()?,
            room: scratch.folder()?,
            servers: Servers::default(),
        })
    }

    /// Runs a solution on a case, and rules on its output by the case's answer.
    pub fn judge(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        case: &Case,
    ) -> Result<CaseResult> {
        let settings = &checker.settings;
        // A checker may want any text as an answer.
        let compared = case.answer.as_deref().filter(|_| checker.program.is_none());
        let calls = match self.calls(&executable.program, &[&case.input], compared) {
            Ok(calls) => calls,
            Err(misfit) => {
                let cause = Some(Cause::CannotJudge(misfit));
                return Ok(CaseResult::unrun(&case.name, Verdict::JudgeError, cause));
            }
        };
        let (mut prepared, input) = self.prepare(executable, settings, case)?;
        let Prepared { job, input_file } = &mut prepared;
        let (answer, records) = (case.answer.as_deref(), self.records(executable));

        let (run, ruling) = if let Some(interactor) = &checker.interactor {
            let (run, mut ruling) = self.interact(job, interactor, checker, input_file, answer)?;
            // A build with checks stops in mid-dialogue, which an interactor need not survive.
            let broke_off = !matches!(run.exit, Exit::Code(0) | Exit::Stopped(Stop::Requested));
            if executable.has_checks() && broke_off && ruling.verdict == Verdict::JudgeError {
                ruling.is_final = false;
            }
            (run, ruling)
        } else if records
            || calls.is_some()
            || settings.output_file.is_some()
            || checker.program.is_some() && answer.is_some()
        {
            let ran = self.run_for_output(job, input, calls.as_ref(), "output")?;
            self.rule_afterwards(job, ran, checker, input_file, answer)?
        } else {
            let started = self.runner.start(job, input)?;
            self.rule_while_it_runs(job, started, settings, case)?
        };
        let mut result = self.conclude(executable, case, &prepared, &run, ruling)?;
        if records {
            let recording = self.record(executable, checker, case, &run)?;
            result.evidence.get_or_insert_default().recording = Some(recording);
        }
        Ok(result)
    }

    fn records(&self, executable: &Executable) -> bool {
        self.judge.records && !executable.has_checks()
    }

    pub(super) fn prepare(
        &self,
        executable: &Executable,
        settings: &Settings,
        case: &Case,
    ) -> Result<(Prepared, Input)> {
        let (input_file, input) = self.clean(&case.input, "input")?;
        let answer_size = case
            .answer
            .as_ref()
            .and_then(|it| it.metadata().ok())
            .map_or(0, |it| it.len());
        let mut job = executable
            .program
            .job(&self.room, executable.limits)
            .with(&settings.solution_args);
        job.limits.memory = executable.footprint.allowed(job.limits.memory);
        if let Some(size) = executable.static_size {
            reserved::limit(&mut job, size);
        }
        job.output_limit = settings.output_limit(ByteSize(answer_size));
        if self.records(executable) {
            job.stderr_capacity = RECORDED_STDERR;
        } else if executable.has_checks() {
            job.stderr_capacity = STDERR_WITH_CHECKS;
        }
        // A command runs in the user's own folder.
        if executable.program.runs_in_scratch() {
            self.prepare_room(settings, &input_file)?;
        }
        let input = if settings.input_file.is_some() {
            Input::Nothing
        } else {
            Input::File(input)
        };

        Ok((Prepared { job, input_file }, input))
    }

    /// Moves what the run printed to where it outlasts the harness.
    fn record(
        &self,
        executable: &Executable,
        checker: &Checker,
        case: &Case,
        run: &Run,
    ) -> Result<Recording> {
        let root = &self.judge.workspace.root;
        let print = Fingerprint::default()
            .text(&executable.program.name)
            .text(&case.name);
        let folder = self
            .judge
            .builder
            .state
            .join("runs")
            .join(&print.finish()[..8]);
        let printed = match &checker.settings.output_file {
            Some(name) => self.room.join(name),
            None => self.folder.join("output"),
        };
        let mut output = None;
        if checker.interactor.is_none() && printed.is_file() {
            output = Some(Stream::copied(&printed, &folder.join("output.txt"), root)?);
        }
        let answer = case.answer.as_ref().map(|path| Stream::of(path, root));
        Ok(Recording {
            input: Stream::of(&case.input, root)?,
            answer: answer.transpose()?,
            output,
            stderr: Stream::written(&run.stderr.kept, &folder.join("stderr.txt"), root)?,
        })
    }

    /// The output is compared as it comes through the pipe, and never stored.
    pub(super) fn rule_while_it_runs(
        &mut self,
        job: &Job,
        started: Started,
        settings: &Settings,
        case: &Case,
    ) -> Result<(Run, Ruling)> {
        let Some(answer) = &case.answer else {
            let (run, output) = self.runner.finish(job, started, |output| excerpt(output))?;
            return Ok((run, Ruling::unchecked(output)));
        };
        let (mut expected, rules) = (self.open_clean(answer)?, settings.rules());
        let (run, (comparison, start)) = self.runner.finish(job, started, |output| {
            let start = Vec::new();
            let mut output = KeepingStart { output, start };
            let comparison = compare::compare(
                &mut expected,
                &mut LikeAnswer::new(&mut output, answer),
                rules,
            )?;
            Ok((comparison, output.finish()?))
        })?;
        let mut ruling = Ruling::from(comparison);
        // A difference shows the output in its own way, but a run that broke off has none.
        if Verdict::of(&run, job.limits, Verdict::Accepted) != Verdict::Accepted {
            ruling.output = Some(start);
        }
        Ok((run, ruling))
    }

    /// For a checker, a function, and a problem whose output is a file.
    fn rule_afterwards(
        &mut self,
        job: &Job,
        (mut run, mut output): (Run, PathBuf),
        checker: &Checker,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<(Run, Ruling)> {
        if let Some(name) = &checker.settings.output_file {
            output = self.room.join(name);
            match output.metadata() {
                Ok(file) if file.is_file() => {
                    run.too_much_output |= file.len() > job.output_limit.0
                }
                _ => {
                    return Ok((
                        run,
                        Ruling::new(
                            Verdict::WrongAnswer,
                            Some(Cause::NoOutputFile(name.clone())),
                        ),
                    ));
                }
            }
        }
        let has_finished = Verdict::of(&run, job.limits, Verdict::Accepted) == Verdict::Accepted;
        let ruling = match answer {
            Some(answer) if has_finished => self.rule(checker, input, answer, &output)?,
            _ => Ruling::unchecked(excerpt(&mut File::open(output)?)?),
        };
        Ok((run, ruling))
    }

    pub(super) fn conclude(
        &self,
        executable: &Executable,
        case: &Case,
        Prepared {
            job,
            input_file: input,
        }: &Prepared,
        run: &Run,
        mut ruling: Ruling,
    ) -> Result<CaseResult> {
        let root = &self.judge.workspace.root;
        let in_source = |text: &str| {
            executable.in_source(&executable.program.in_source(&root.shorten(text), root))
        };
        let mut run = run.clone();
        run.usage.memory = run
            .usage
            .memory
            .max(executable.static_size.unwrap_or_default());
        let run = &run;
        let mut verdict = if ruling.is_final {
            ruling.verdict
        } else {
            Verdict::of(run, job.limits, ruling.verdict)
        };
        if verdict != ruling.verdict {
            ruling.cause = Some(diagnose::cause(verdict, run, job));
            ruling.output.take_if(|output| output.is_empty());
        }
        if verdict.is_failure()
            && let Some(call) = &executable.program.call
            && let Some(lack) = call.lack(&run.stderr.text())
        {
            (verdict, ruling.cause) = (Verdict::JudgeError, Some(Cause::CannotJudge(lack.into())));
        }
        let usage = Usage {
            memory: executable.footprint.charged(run.usage.memory),
            ..run.usage
        };
        match &mut ruling.cause {
            Some(Cause::Crashed(crash) | Cause::StackOverflow(Some(crash))) => {
                crash.rename_files(in_source)
            }
            Some(Cause::TooMuchMemory { used, limit }) => {
                (*used, *limit) = (usage.memory, executable.limits.memory)
            }
            _ => {}
        }

        let mut evidence = None;
        if verdict != Verdict::Accepted {
            let mut stderr = run.stderr.text();
            if executable.bundle.is_some()
                && let Some(end) = BACKTRACE_STARTS
                    .iter()
                    .filter_map(|start| stderr.find(start))
                    .min()
            {
                stderr.truncate(end);
            }
            let hint = ruling
                .cause
                .as_ref()
                .and_then(|cause| diagnose::hint(cause, run, job));
            let mut answer = None;
            if let (Some(path), Some(_)) = (&case.answer, &ruling.output) {
                answer = Some(excerpt(&mut self.open_clean(path)?)?);
            }
            evidence = Some(Box::new(Evidence {
                answer,
                warnings: warnings::telling(&in_source(&executable.program.compiler_output)),
                input_file: root.name(&case.input),
                input: excerpt(&mut File::open(input)?)?,
                input_size: ByteSize(input.metadata()?.len()),
                output: ruling.output,
                dialogue: ruling.dialogue,
                stderr: in_source(&stderr),
                hints: Vec::from_iter(hint),
                ..Evidence::default()
            }));
        }
        Ok(CaseResult {
            name: case.name.clone(),
            verdict,
            usage,
            cause: ruling.cause.map(Box::new),
            output: OutputStats {
                writes: run.writes.unwrap_or(0),
                stderr: ByteSize(run.stderr.total),
                ..ruling.layout
            },
            warning: None,
            suspicion: None,
            evidence,
        })
    }
}

//! Ruling on an output: by comparison, by the problem's checker, or by its interactor.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use harness_compare::{self as compare, Comparison};
use harness_text::clean;

use super::files::{empty, excerpt};
use super::protocol::{self, Decision, Files};
use super::{CaseRunner, Cause, Judge, OutputStats, diagnose, interactive, own_job};
use crate::build::{Built, Program, built};
use crate::model::{Result, Run, Verdict};
use crate::process::{Input, Job, Runner};
use crate::workspace::{Problem, Protocol, Role, Settings};

/// How many letters of a checker's message are kept.
const LONGEST_MESSAGE: usize = 600;

/// How a problem's outputs are ruled on. With neither program, they are compared as the settings say.
#[derive(Clone)]
pub struct Checker {
    pub settings: Settings,
    pub program: Option<Program>,
    pub interactor: Option<Program>,
    /// Several outputs are right, and neither program is there to tell them.
    pub has_many_answers: bool,
}

impl Checker {
    pub const ROLES: [Role; 2] = [Role::Checker, Role::Interactor];

    pub fn of(judge: &Judge, problem: &Problem) -> Result<Built<Self>> {
        let program = built!(judge.own_programs(problem, Role::Checker)?).pop();
        let interactor = built!(judge.own_programs(problem, Role::Interactor)?).pop();
        Ok(Ok(Self {
            settings: problem.settings.clone(),
            has_many_answers: program.is_none()
                && interactor.is_none()
                && problem.has_many_answers(),
            program,
            interactor,
        }))
    }
}

/// What is thought of an output, before limits and crashes are considered.
pub(super) struct Ruling {
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    /// It stands whatever became of the solution.
    pub is_final: bool,
    pub dialogue: String,
    /// The start of the output, to be shown.
    pub output: Option<Vec<u8>>,
    pub layout: OutputStats,
}

impl Ruling {
    pub fn new(verdict: Verdict, cause: Option<Cause>) -> Self {
        Self {
            verdict,
            cause,
            is_final: false,
            dialogue: String::new(),
            output: None,
            layout: OutputStats::default(),
        }
    }

    pub fn unchecked(output: Vec<u8>) -> Self {
        Self {
            output: Some(output),
            ..Self::new(Verdict::Unchecked, Some(Cause::NoAnswer))
        }
    }
}

impl From<Comparison> for Ruling {
    fn from(comparison: Comparison) -> Self {
        let mut ruling = match comparison.mismatch {
            Some(mismatch) => {
                let verdict = if mismatch.is_only_layout() {
                    Verdict::Presentation
                } else {
                    Verdict::WrongAnswer
                };
                Self::new(verdict, Some(Cause::Mismatch(mismatch.into())))
            }
            None => Self::new(Verdict::Accepted, None),
        };
        ruling.layout.extra_blanks = comparison.extra_blanks;
        ruling.layout.other_breaks = comparison.other_breaks;
        ruling
    }
}

/// One run of a checker or an interactor.
struct Hearing<'a> {
    role: Role,
    program: &'a Program,
    job: &'a Job,
    run: &'a Run,
    printed: &'a [u8],
}

impl Hearing<'_> {
    fn ruling(&self, verdict: Verdict) -> Ruling {
        let cause = match verdict {
            Verdict::Accepted => None,
            Verdict::JudgeError => Some(Cause::CannotJudge(diagnose::own_failure(
                self.role,
                &self.program.name,
                self.run,
                self.job,
            ))),
            _ => Some(Cause::Rejected {
                by: self.role,
                said: self.message(),
            }),
        };
        Ruling::new(verdict, cause)
    }

    fn message(&self) -> Option<String> {
        let file = File::open(Path::new(&self.job.folder).join(protocol::KATTIS_MESSAGE));
        let feedback = file
            .and_then(|mut file| excerpt(&mut file))
            .unwrap_or_default();
        let places = [&feedback[..], &self.run.stderr.kept, self.printed];
        let said = places
            .into_iter()
            .map(<[u8]>::trim_ascii)
            .find(|it| !it.is_empty())?;
        Some(
            String::from_utf8_lossy(said)
                .chars()
                .take(LONGEST_MESSAGE)
                .collect(),
        )
    }
}

impl CaseRunner<'_> {
    /// Whether an output is right for a clean input, given an answer that is.
    pub(super) fn rule(
        &mut self,
        checker: &Checker,
        input: &Path,
        answer: &Path,
        output: &Path,
    ) -> Result<Ruling> {
        let Some(program) = &checker.program else {
            let mut output = clean::LikeAnswer::new(File::open(output)?, answer);
            let (mut answer, rules) = (self.open_clean(answer)?, checker.settings.rules());
            return Ok(compare::compare(&mut answer, &mut output, rules)?.into());
        };
        let input = &self.copy(input, "checker-input")?;
        let (mut answer, mut output) = (self.copy(answer, "checker-answer")?, output.to_owned());
        if checker.settings.trim_for_checker {
            answer = self.trimmed(&answer, "trimmed-answer")?;
            output = self.trimmed(&output, "trimmed-output")?;
        }
        let (mut ruling, points) =
            self.ask_checker(program, &checker.settings, input, &answer, &output)?;
        // Only the answer's own points tell what full marks are.
        if points > Some(0.0)
            && let (_, Some(full)) =
                self.ask_checker(program, &checker.settings, input, &answer, &answer)?
            && points >= Some(full)
        {
            ruling = Ruling::new(Verdict::Accepted, None);
        }
        if ruling.verdict != Verdict::Accepted {
            ruling.output = Some(excerpt(&mut File::open(output)?)?);
        }
        Ok(ruling)
    }

    /// If the checker gives points, they come with a ruling for less than full marks.
    fn ask_checker(
        &mut self,
        program: &Program,
        settings: &Settings,
        input: &Path,
        answer: &Path,
        output: &Path,
    ) -> Result<(Ruling, Option<f64>)> {
        let feedback = self.feedback_folder()?;
        let files = Files {
            input,
            answer,
            output,
            feedback: &feedback,
        };
        let job =
            own_job(program, &feedback).with(protocol::arguments(settings, Role::Checker, &files));
        let stdin = match settings.protocol {
            Protocol::Kattis => Input::File(File::open(output)?),
            _ => Input::Nothing,
        };
        let (run, printed) = self.runner.run(&job, stdin, |printed| excerpt(printed))?;
        let hearing = Hearing {
            role: Role::Checker,
            program,
            job: &job,
            run: &run,
            printed: &printed,
        };
        Ok(match protocol::decision(settings.protocol, &run) {
            Decision::Verdict(verdict) => (hearing.ruling(verdict), None),
            Decision::Points(points) => (hearing.ruling(Verdict::WrongAnswer), Some(points)),
        })
    }

    pub(super) fn interact(
        &mut self,
        job: &mut Job,
        interactor: &Program,
        checker: &Checker,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<(Run, Ruling)> {
        // Always copies: under the wrong protocol, an interactor would take one for its log.
        let input = &self.copy(input, "interactor-input")?;
        let (copy, mut file) = self.create("answer")?;
        if let Some(answer) = answer {
            clean::copy_in_bulk(&mut self.open_clean(answer)?, &mut file)?;
        }
        let (log, feedback) = (self.create("log")?.0, self.feedback_folder()?);
        let files = Files {
            input,
            answer: &copy,
            output: &log,
            feedback: &feedback,
        };
        let arguments = protocol::arguments(&checker.settings, Role::Interactor, &files);
        let mut their_job = own_job(interactor, &feedback).with(arguments);
        let partner = match &mut self.partner {
            Some(partner) => partner,
            empty => empty.insert(Runner::new(&self.judge.builder.cancel)?),
        };
        job.partner = Some(partner.id());
        their_job.partner = Some(self.runner.id());
        their_job.wall_cap += job.wall_cap;
        let rule = |run: &Run| {
            let hearing = Hearing {
                role: Role::Interactor,
                program: interactor,
                job: &their_job,
                run,
                printed: &[],
            };
            hearing.ruling(match protocol::decision(checker.settings.protocol, run) {
                Decision::Verdict(verdict) => verdict,
                // A dialogue has no answer to score, so full marks are taken to be 1 or 100.
                Decision::Points(points) if points == 1.0 || points >= 100.0 => Verdict::Accepted,
                Decision::Points(_) => Verdict::WrongAnswer,
            })
        };
        let (run, mut ruling) =
            interactive::converse((&mut self.runner, job), (partner, &their_job), &rule)?;
        // An interactor may leave the last word to a checker, which reads its log.
        if checker.program.is_some() && ruling.verdict == Verdict::Accepted && run.succeeded() {
            ruling = Ruling {
                dialogue: ruling.dialogue,
                ..self.rule(checker, input, &copy, &log)?
            };
        }
        Ok((run, ruling))
    }

    /// An emptied folder for a checker or an interactor to run in, and to leave its feedback in.
    fn feedback_folder(&self) -> Result<PathBuf> {
        let folder = self.folder.join("feedback");
        fs::create_dir_all(&folder)?;
        empty(&folder);
        Ok(folder)
    }

    fn trimmed(&self, path: &Path, name: &str) -> Result<PathBuf> {
        let (copy, file) = self.create(name)?;
        clean::copy_trimmed(&mut File::open(path)?, &mut &file)?;
        Ok(copy)
    }
}

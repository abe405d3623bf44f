//! Answers from references. A reference can be wrong, and can be mended, so nobody is blamed on the word of
//! one while another disagrees, and a remembered answer lasts only as long as the files that made it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use harness_text::clean;
use walkdir::WalkDir;

use super::{
    CaseResult, CaseRunner, Cause, Checker, Disagreement, Executable, Judge, JudgeWarning,
    diagnose, made_answers, reference_limits,
};
use crate::build::{BuildPlan, Built, Program, built};
use crate::disk;
use crate::model::{Diagnostic, Limits, Result, Usage, Verdict};
use crate::process::Input;
use crate::store::{Fingerprint, Shelf};
use crate::workspace::cases::Case;
use crate::workspace::{Problem, Role, Settings};

/// After two time-outs on an input, the reference is spared it for this long.
const REST: Duration = Duration::from_secs(3600);
/// With more files around it than this, a reference's answers are not remembered.
const MOST_NEIGHBOURS: usize = 500;
/// A script with one of these may load code from anywhere.
const FAR_IMPORTS: [&str; 7] = [
    "sys.path",
    "importlib",
    "exec(",
    "'../",
    "\"../",
    "require('/",
    "require(\"/",
];

/// What a reference made of an input.
pub enum Answer {
    File(PathBuf),
    /// It did not finish within its limits.
    TooSlow,
    Failed(Diagnostic),
}

pub struct References {
    /// It gives the answers.
    pub first: Program,
    /// They are built only when a solution is about to be blamed.
    others: Vec<BuildPlan>,
    /// What the answers of the first depend on, if that is known.
    sources: Option<Sources>,
}

struct Sources {
    files: Vec<PathBuf>,
    fingerprint: Fingerprint,
    /// As they were when the fingerprint was taken.
    dates: Vec<Option<SystemTime>>,
}

impl References {
    /// `None` if there are no plans.
    pub fn build(judge: &Judge, plans: &[BuildPlan]) -> Result<Built<Option<Self>>> {
        let [plan, others @ ..] = plans else {
            return Ok(Ok(None));
        };
        let first = built!(judge.own_program(plan, Role::Reference)?);
        let sources = files_read_by(plan).map(|files| Sources {
            dates: dates_of(&files),
            fingerprint: Fingerprint::default()
                .text(&first.fingerprint)
                .files(&files),
            files,
        });
        Ok(Ok(Some(Self {
            first,
            others: others.to_vec(),
            sources,
        })))
    }

    /// The problem's own.
    pub fn of(judge: &Judge, problem: &Problem) -> Result<Built<Option<Self>>> {
        Self::build(judge, &judge.plans(problem, &[Role::Reference])?)
    }
}

/// The files that a reference may read as it runs: a script can import what lies beside it.
fn files_read_by(plan: &BuildPlan) -> Option<Vec<PathBuf>> {
    if !plan
        .language
        .run
        .0
        .iter()
        .any(|word| word.contains("{source}"))
    {
        return Some(Vec::new());
    }
    let real = plan.source.canonicalize().ok()?;
    let mut folders = vec![
        real.parent()?.to_owned(),
        plan.source.parent()?.canonicalize().ok()?,
    ];
    for variable in ["PYTHONPATH", "NODE_PATH"] {
        folders.extend(std::env::split_paths(
            &std::env::var_os(variable).unwrap_or_default(),
        ));
    }
    folders.dedup();
    let mut files = Vec::new();
    for folder in folders {
        let entries = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let found = entries
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files.extend(
            found
                .take(MOST_NEIGHBOURS + 1)
                .map(|entry| entry.into_path()),
        );
    }
    let imports_from_afar = |file: &PathBuf| {
        file.extension() == real.extension()
            && fs::read_to_string(file)
                .is_ok_and(|text| FAR_IMPORTS.iter().any(|it| text.contains(it)))
    };
    (files.len() <= MOST_NEIGHBOURS && !files.iter().any(imports_from_afar)).then_some(files)
}

fn dates_of(files: &[PathBuf]) -> Vec<Option<SystemTime>> {
    files
        .iter()
        .map(|file| file.metadata().and_then(|it| it.modified()).ok())
        .collect()
}

impl CaseRunner<'_> {
    /// Judges a case of a problem that has references. They give a missing answer, overrule one that they
    /// made themselves, and must agree before their answer counts against the solution.
    pub(super) fn judge_with_references(
        &mut self,
        executable: &Executable,
        checker: &Checker,
        references: &References,
        case: &Case,
    ) -> Result<CaseResult> {
        let (input, _) = self.clean(&case.input, "asked")?;
        let (mut answered, mut warning) = (case.clone(), None);
        match (
            self.remembered_answer(references, &checker.settings, &input)?,
            &case.answer,
        ) {
            (Answer::File(fresh), Some(saved)) => {
                if !clean::same(&fresh, saved)?
                    && self.rule(checker, &input, saved, &fresh)?.verdict != Verdict::Accepted
                {
                    warning = Some(JudgeWarning::OutdatedAnswer(
                        self.judge.workspace.root.name(saved),
                    ));
                    answered.answer = Some(fresh);
                }
            }
            (Answer::File(fresh), None) => answered.answer = Some(fresh),
            (Answer::Failed(error), None) => {
                return Ok(CaseResult::unrun(
                    &case.name,
                    Verdict::JudgeError,
                    Some(Cause::CannotJudge(error)),
                ));
            }
            (Answer::TooSlow | Answer::Failed(_), _) => {}
        }

        let mut result = self.judge(executable, checker, &answered)?;
        let limits = reference_limits(&checker.settings);
        if result.verdict == Verdict::Unchecked {
            result.cause = Some(Cause::ReferenceTooSlow(limits).into());
        } else if result.has_wrong_output()
            && let Some(answer) = &answered.answer
            && let Some(disagreement) =
                self.disagreement(references, checker, limits, &input, answer)?
        {
            result.verdict = Verdict::Unchecked;
            result.cause = Some(Cause::ReferencesDiffer(disagreement.clone()).into());
            if let Some(evidence) = &mut result.evidence {
                evidence.hints.clear();
            }
            warning = Some(JudgeWarning::ReferencesDiffer {
                disagreement,
                input: self.judge.workspace.root.name(&case.input),
            });
        }
        result.warning = warning.map(Diagnostic::new);
        Ok(result)
    }

    /// Asks the other references about the first one's answer. One that cannot answer has no say.
    pub fn disagreement(
        &mut self,
        references: &References,
        checker: &Checker,
        limits: Limits,
        input: &Path,
        answer: &Path,
    ) -> Result<Option<Disagreement>> {
        for plan in &references.others {
            let Ok(other) = self.judge.builder.build(plan)? else {
                continue;
            };
            let (Answer::File(theirs), _) =
                self.run_reference(&other, &checker.settings, limits, input, "second-answer")?
            else {
                continue;
            };
            if self.rule(checker, input, answer, &theirs)?.verdict == Verdict::WrongAnswer {
                return Ok(Some(Disagreement {
                    first: references.first.name.clone(),
                    second: other.name,
                }));
            }
        }
        Ok(None)
    }

    /// Runs a reference on a clean input. The answer lasts until the next one is asked for.
    pub fn answer(
        &mut self,
        reference: &Program,
        settings: &Settings,
        limits: Limits,
        input: &Path,
    ) -> Result<(Answer, Usage)> {
        self.run_reference(reference, settings, limits, input, "expected")
    }

    /// A reference may use the problem's named files or the standard streams.
    fn run_reference(
        &mut self,
        reference: &Program,
        settings: &Settings,
        limits: Limits,
        input: &Path,
        file: &str,
    ) -> Result<(Answer, Usage)> {
        if let Err(misfit) = self.check_fit(reference, input, None) {
            return Ok((Answer::Failed(misfit), Usage::default()));
        }
        self.prepare_room(settings, input)?;
        let job = reference
            .job(&self.room, limits)
            .with(&settings.solution_args);
        let (run, path) = self.run_to_file(&job, Input::File(File::open(input)?), file)?;
        if let Some(name) = &settings.output_file
            && self.room.join(name).is_file()
        {
            fs::rename(self.room.join(name), &path)?;
        }
        let answer = match Verdict::of(&run, limits, Verdict::Accepted) {
            Verdict::Accepted => Answer::File(path),
            Verdict::TimeLimit | Verdict::MemoryLimit => Answer::TooSlow,
            _ => Answer::Failed(diagnose::own_failure(
                Role::Reference,
                &reference.name,
                &run,
                &job,
            )),
        };
        Ok((answer, run.usage))
    }

    fn remembered_answer(
        &mut self,
        references: &References,
        settings: &Settings,
        input: &Path,
    ) -> Result<Answer> {
        let limits = reference_limits(settings);
        let Some(sources) = &references.sources else {
            return Ok(self.answer(&references.first, settings, limits, input)?.0);
        };
        let conditions = (
            limits,
            &settings.solution_args,
            &settings.input_file,
            &settings.output_file,
        );
        let key = sources
            .fingerprint
            .clone()
            .text(format!("{conditions:?}"))
            .content(input);
        let folder = self.judge.builder.store.shelf(Shelf::Answers);
        let kept = self.judge.builder.store.entry(Shelf::Answers, &key);
        if kept.exists() {
            return Ok(Answer::File(kept));
        }
        let (once, twice) = (
            kept.with_extension("slow-once"),
            kept.with_extension("slow-twice"),
        );
        let last_tried = twice.metadata().and_then(|it| it.modified());
        if last_tried.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < REST)) {
            return Ok(Answer::TooSlow);
        }

        let (answer, _) = self.answer(&references.first, settings, limits, input)?;
        // After an edit, this is the answer of another program than the key says.
        if dates_of(&sources.files) != sources.dates {
            return Ok(answer);
        }
        match &answer {
            Answer::File(path) => {
                fs::create_dir_all(&folder)?;
                if fs::rename(path, &kept).is_ok() {
                    return Ok(Answer::File(kept));
                }
            }
            Answer::TooSlow => {
                disk::replace(if once.exists() { &twice } else { &once }, b"").unwrap_or(())
            }
            Answer::Failed(_) => {}
        }
        Ok(answer)
    }
}

/// Whether the references have a say in a case.
pub(super) fn are_asked(judge: &Judge, problem: &Problem, case: &Case) -> bool {
    case.answer.is_none() || made_answers::is_made(judge.workspace, problem, case)
}

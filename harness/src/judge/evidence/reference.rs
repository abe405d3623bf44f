//! Running a reference on an input. A remembered answer lasts only as long as the files that made it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::build::{BuildPlan, Flavour, Program};
use crate::disk;
use crate::judge::{CaseRunner, diagnose};
use crate::model::{Diagnostic, Limits, Result, Usage, Verdict};
use crate::process::Input;
use crate::store::{self, Fingerprint, Shelf, Store};
use crate::workspace::{Role, Settings};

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

/// A witness that is built.
pub struct Reference {
    pub program: Program,
    /// What its answers depend on, if that is known.
    sources: Option<Sources>,
}

struct Sources {
    files: Vec<PathBuf>,
    fingerprint: Fingerprint,
    /// As they were when the fingerprint was taken.
    dates: Vec<Option<SystemTime>>,
}

impl Reference {
    pub(super) fn new(program: Program, plan: &BuildPlan) -> Self {
        let sources = files_read_by(plan).map(|files| Sources {
            dates: dates_of(&files),
            fingerprint: Fingerprint::default()
                .text(&program.fingerprint)
                .files(&files),
            files,
        });
        Self { program, sources }
    }

    /// `None` if it is not known what the answer depends on.
    pub fn kept_answer(
        &self,
        store: &Store,
        settings: &Settings,
        input: &Path,
    ) -> Option<KeptAnswer<'_>> {
        let sources = self.sources.as_ref()?;
        let conditions = (
            &settings.solution_args,
            &settings.input_file,
            &settings.output_file,
        );
        let key = sources.fingerprint.clone().text(format!("{conditions:?}"));
        let file = store.entry(Shelf::Answers, &key.content(input));
        Some(KeptAnswer { file, sources })
    }
}

/// The files that a reference may read as it runs: a script can import what lies beside it.
fn files_read_by(plan: &BuildPlan) -> Option<Vec<PathBuf>> {
    let is_script = plan
        .language
        .run
        .0
        .iter()
        .any(|word| word.contains("{source}"));
    if !is_script || plan.flavour != Flavour::Local {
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
    /// Runs a reference on a clean input, with the problem's named files or the standard streams. The answer is
    /// this worker's `file`.
    pub fn run_reference(
        &mut self,
        reference: &Program,
        settings: &Settings,
        limits: Limits,
        input: &Path,
        file: &str,
    ) -> Result<(Answer, Usage)> {
        let calls = match self.calls(reference, &[input], None) {
            Ok(calls) => calls,
            Err(misfit) => return Ok((Answer::Failed(misfit), Usage::default())),
        };
        self.prepare_room(settings, input)?;
        let job = reference
            .job(&self.room, limits)
            .with(&settings.solution_args);
        let stdin = Input::File(File::open(input)?);
        let (run, path) = self.run_for_output(&job, stdin, calls.as_ref(), file)?;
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

    /// The same, for a case. The answer is kept, and so is a failure to finish.
    pub(super) fn remembered_answer(
        &mut self,
        reference: &Reference,
        settings: &Settings,
        limits: Limits,
        input: &Path,
    ) -> Result<Answer> {
        let kept = reference.kept_answer(&self.judge.workspace.store, settings, input);
        if let Some(kept) = &kept {
            if kept.time().is_some() {
                return Ok(Answer::File(kept.file.clone()));
            }
            if kept.is_resting(limits) {
                return Ok(Answer::TooSlow);
            }
        }
        let (answer, usage) =
            self.run_reference(&reference.program, settings, limits, input, "expected")?;
        Ok(match (kept, answer) {
            (Some(kept), Answer::File(path)) => Answer::File(kept.keep(path, usage.cpu)),
            (Some(kept), Answer::TooSlow) => {
                kept.note_a_time_out(limits);
                Answer::TooSlow
            }
            (_, answer) => answer,
        })
    }
}

/// The place in the store for one reference's answer to one input. Nothing fails if it cannot be written.
pub struct KeptAnswer<'a> {
    pub file: PathBuf,
    sources: &'a Sources,
}

impl KeptAnswer<'_> {
    /// How long the reference took, if its answer is here.
    pub fn time(&self) -> Option<Duration> {
        store::read_json(&self.file.with_extension("time")).filter(|_| self.file.is_file())
    }

    /// Moves the answer here if it can, and tells where it is.
    pub fn keep(self, answer: PathBuf, time: Duration) -> PathBuf {
        let is_kept = self.is_current()
            && store::write_json(&self.file.with_extension("time"), &time).is_ok()
            && fs::rename(&answer, &self.file).is_ok();
        if is_kept { self.file } else { answer }
    }

    /// Whether it once had about this much time, and gave no answer.
    pub fn was_too_slow_for(&self, time: Duration) -> bool {
        store::read_json(&self.file.with_extension("slow"))
            .is_some_and(|had: Duration| had >= time.mul_f64(0.8))
    }

    pub fn note_too_slow(&self, time: Duration) {
        if self.is_current() {
            let _ = store::write_json(&self.file.with_extension("slow"), &time);
        }
    }

    /// After an edit, an answer is that of another program than the key says.
    fn is_current(&self) -> bool {
        dates_of(&self.sources.files) == self.sources.dates
    }

    fn time_out(&self, limits: Limits, nth: u8) -> PathBuf {
        let limits = Fingerprint::default().text(format!("{limits:?}")).finish();
        self.file.with_extension(format!("slow-{nth}-{limits}"))
    }

    fn note_a_time_out(&self, limits: Limits) {
        let nth = if self.time_out(limits, 1).exists() {
            2
        } else {
            1
        };
        if self.is_current() {
            let _ = disk::replace(&self.time_out(limits, nth), b"");
        }
    }

    fn is_resting(&self, limits: Limits) -> bool {
        let last_tried = self
            .time_out(limits, 2)
            .metadata()
            .and_then(|it| it.modified());
        last_tried.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < REST))
    }
}

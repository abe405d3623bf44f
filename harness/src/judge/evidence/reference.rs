//! Running a reference on an input. A remembered answer lasts only as long as the files that made it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Rerun, Sources};
use crate::build::{BuildPlan, Program};
use crate::disk;
use crate::judge::{CaseRunner, diagnose};
use crate::model::{Diagnostic, Limits, Result, Usage, Verdict};
use crate::process::Input;
use crate::store::{Fingerprint, Shelf, Store};
use crate::workspace::{Role, Settings};

/// After two time-outs on an input, the reference is spared it for this long.
const REST: Duration = Duration::from_secs(3600);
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

impl Reference {
    pub(super) fn new(program: Program, plan: &BuildPlan) -> Self {
        let sources = Sources::of(&program, plan);
        Self { program, sources }
    }

    /// `None` if it is not known what the answer depends on. `kind` tells apart what is kept of one input.
    pub fn rerun(&self, settings: &Settings, input: &Fingerprint, kind: &str) -> Option<Rerun<'_>> {
        let conditions = (
            kind,
            &settings.solution_args,
            &settings.input_file,
            &settings.output_file,
        );
        let given = input.clone().text(format!("{conditions:?}"));
        Some(self.sources.as_ref()?.rerun(&given))
    }

    fn kept_answer(
        &self,
        store: &Store,
        settings: &Settings,
        input: &Path,
    ) -> Option<KeptAnswer<'_>> {
        let Rerun { sources, key } =
            self.rerun(settings, &Fingerprint::default().content(input), "case")?;
        let file = store.entry(Shelf::Answers, &key);
        Some(KeptAnswer { file, sources })
    }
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
            if kept.file.is_file() {
                return Ok(Answer::File(kept.file.clone()));
            }
            if kept.is_resting(limits) {
                return Ok(Answer::TooSlow);
            }
        }
        let (answer, _) =
            self.run_reference(&reference.program, settings, limits, input, "expected")?;
        Ok(match (kept, answer) {
            (Some(kept), Answer::File(path)) => Answer::File(kept.keep(path)),
            (Some(kept), Answer::TooSlow) => {
                kept.note_a_time_out(limits);
                Answer::TooSlow
            }
            (_, answer) => answer,
        })
    }
}

/// The place in the store for one reference's answer to one case. Nothing fails if it cannot be written.
struct KeptAnswer<'a> {
    file: PathBuf,
    sources: &'a Sources,
}

impl KeptAnswer<'_> {
    /// Moves the answer here if it can, and tells where it is.
    fn keep(self, answer: PathBuf) -> PathBuf {
        let is_kept = self.sources.are_current()
            && self
                .file
                .parent()
                .is_some_and(|shelf| fs::create_dir_all(shelf).is_ok())
            && fs::rename(&answer, &self.file).is_ok();
        if is_kept { self.file } else { answer }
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
        if self.sources.are_current() {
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

//! `bundle`: print the one file to upload.

use std::path::{Path, PathBuf};

use super::{Choice, WorkflowError, WorkflowWarning, new_judge};
use crate::build::Failure;
use crate::disk::{self, Destination};
use crate::events::{Event, Progress, Reporter, Status};
use crate::model::{Diagnostic, Result};
use crate::process::Cancel;
use crate::store::{Fingerprint, Shelf};
use crate::workspace::Workspace;

pub struct Options {
    pub choice: Choice,
    pub output: Option<PathBuf>,
}

pub fn bundle(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let target = options.choice.resolve(workspace)?;
    let judge = new_judge(workspace, None, reporter, cancel)?;
    let source = target.solution(workspace)?;
    let name = workspace.root.name(&source);
    reporter.progress(Progress::Bundling(&name));
    let reject = |errors: Diagnostic| {
        reporter
            .error(Diagnostic::new(WorkflowError::CannotBeUploaded(name.clone())).because(errors));
        Ok(Status::Failed)
    };
    let (plan, _) = judge.solution_plan(&target.problem, &source)?;
    let bundle = match crate::bundle::make(&judge.builder, &plan)? {
        Ok(bundle) => bundle,
        Err(Failure::Rejected(errors)) => return reject(errors),
        Err(Failure::Unavailable(why)) => return Err(why),
    };
    match bundle.build(&judge.builder)? {
        Ok(_) => {}
        Err(Failure::Rejected(errors)) => return reject(errors),
        Err(Failure::Unavailable(why)) => {
            reporter.warn(Diagnostic::new(WorkflowWarning::BundleNotCompiled).because(why))
        }
    }
    if let Some(left_out) = bundle.left_out {
        reporter.warn(left_out.into());
    }
    let Some(path) = &options.output else {
        reporter.report(Event::Product(&bundle.text));
        return Ok(Status::Passed);
    };
    let name = path.display().to_string();
    if bundle.was_made_from(path) {
        return Err(WorkflowError::OutputIsASource(name).into());
    }
    let is_ours = |file: &Path| {
        receipt(file, workspace).exists() || std::fs::read(file).is_ok_and(|it| it == bundle.text)
    };
    Destination::claim(path, is_ours)?.write(&bundle.text)?;
    if path.is_file() {
        // Without it, the next bundle only asks the user to delete this one.
        let _ = disk::replace(&receipt(path, workspace), b"");
    }
    Ok(Status::Passed)
}

/// A bundle looks like any solution. This entry exists if we wrote the file, and nobody has edited it since.
fn receipt(file: &Path, workspace: &Workspace) -> PathBuf {
    let key = Fingerprint::default().files(&[file.canonicalize().unwrap_or_default()]);
    workspace.store.entry(Shelf::Bundles, &key)
}

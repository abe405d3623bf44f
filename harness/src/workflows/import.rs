//! `import`: bring in one problem from a file, a folder or the archives.

use std::path::{Path, PathBuf};

use super::repository::RepositoryMessage;
use super::target::materials_of;
use super::{WorkflowError, warn_of};
use crate::events::{Event, Progress, Reporter, Status, command};
use crate::import::{self, Gathered, Imported, Package, ids};
use crate::model::{Context, Diagnostic, Result};
use crate::process::Cancel;
use crate::workspace::{Identity, Index, Material, Surroundings, Workspace, absolute, is_readme};

pub struct Options {
    /// A path, or else the id of a problem.
    pub source: PathBuf,
    pub id: Option<String>,
}

pub fn import(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let id = options
        .id
        .as_deref()
        .map(|id| ids::typed(id, workspace))
        .transpose()?;
    if options.source.symlink_metadata().is_err()
        && let Some(typed) = options.source.to_str()
        && let Ok(wanted) = ids::typed(typed, workspace)
    {
        return import_by_id(&wanted, id.as_deref(), workspace, reporter, cancel);
    }
    let mut package = read(&options.source, workspace, reporter)?;
    if package
        .id
        .as_ref()
        .is_some_and(|id| id.starts_with("leetcode_"))
    {
        package.id = id_by_surroundings(&options.source, workspace)?.or(package.id);
    }
    announce(
        write(package, id.as_deref(), workspace, cancel)?,
        workspace,
        reporter,
    )?;
    Ok(Status::Passed)
}

/// The number in the heading of a README from LeetHub may not be the one that its solutions go by.
fn id_by_surroundings(source: &Path, workspace: &Workspace) -> Result<Option<String>> {
    let mut readme = absolute(source);
    if readme.is_dir() {
        readme.push("README.md");
    }
    let Some(folder) = readme.parent().filter(|_| is_readme(&readme)) else {
        return Ok(None);
    };
    let material = Material::Readme(readme.clone());
    let mut problems = Index::read(workspace)?.problems.into_iter();
    if let Some(listed) = problems.find(|it| it.materials.contains(&material)) {
        return Ok(Some(listed.id));
    }
    Ok(
        match Surroundings::of(folder, &workspace.root.0).identify(&readme) {
            Identity::Known(found) if found.slug.is_some() => Some(found.id),
            _ => None,
        },
    )
}

/// Copies a problem from the archives, and from what lies beside its solutions.
fn import_by_id(
    wanted: &str,
    id: Option<&str>,
    workspace: &Workspace,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    let id = id.unwrap_or(wanted);
    let Pulled { imports, status } = pull(wanted, id, workspace, reporter, cancel)?;
    if !imports.is_empty() {
        show(id, &imports, workspace, reporter)?;
        say_what_is_next(id, workspace, reporter);
    } else if status == Status::Passed {
        return Err(Diagnostic::new(RepositoryMessage::NothingToImport {
            id: wanted.to_owned(),
            has_archives: !workspace.config.archives.is_empty(),
        }));
    }
    Ok(status)
}

pub(super) struct Pulled {
    pub imports: Vec<Imported>,
    pub status: Status,
}

/// Writes all that there is of the `wanted` problem to `cases/<id>`. A broken source does not stop the others.
pub(super) fn pull(
    wanted: &str,
    id: &str,
    workspace: &Workspace,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Pulled> {
    reporter.progress(Progress::Importing(wanted));
    let Gathered {
        packages,
        warnings,
        mut errors,
    } = import::gather(wanted, &materials_of(wanted, workspace)?, workspace);
    warn_of(
        [import::archives::missing(workspace), warnings].concat(),
        reporter,
    );
    let mut imports = Vec::new();
    for package in packages {
        match write(package, Some(id), workspace, cancel) {
            Ok(imported) => imports.push(imported),
            Err(error) => errors.push(error),
        }
    }
    let mut status = Status::Passed;
    for error in errors {
        reporter.error(error);
        status = Status::CouldNotJudge;
    }
    Ok(Pulled { imports, status })
}

fn read(source: &Path, workspace: &Workspace, reporter: &dyn Reporter) -> Result<Package> {
    reporter.progress(Progress::Importing(&workspace.root.name(source)));
    import::read(source, workspace)
}

pub(super) fn write(
    package: Package,
    id: Option<&str>,
    workspace: &Workspace,
    cancel: &Cancel,
) -> Result<Imported> {
    cancel.catch_ctrl_c();
    let source = package.source.clone();
    import::write(package, id, workspace, cancel).context(WorkflowError::CannotImport(source))
}

/// Says what came in, and what the problem still lacks.
pub(super) fn show(
    id: &str,
    imports: &[Imported],
    workspace: &Workspace,
    reporter: &dyn Reporter,
) -> Result<()> {
    let review = import::review(id, imports, workspace)?;
    reporter.report(Event::Imported {
        imports,
        review: &review,
    });
    warn_of(review.doubts, reporter);
    Ok(())
}

/// The same, with what to type next.
pub(super) fn announce(
    imported: Imported,
    workspace: &Workspace,
    reporter: &dyn Reporter,
) -> Result<()> {
    let id = imported.id.clone();
    show(&id, &[imported], workspace, reporter)?;
    say_what_is_next(&id, workspace, reporter);
    Ok(())
}

fn say_what_is_next(id: &str, workspace: &Workspace, reporter: &dyn Reporter) {
    // The import is done, so a fault elsewhere in the workspace costs no more than the right hint.
    let index = Index::read(workspace).unwrap_or_default();
    let is_started = index.get(id).is_some_and(|it| !it.solutions.is_empty());
    let next = if is_started { "run" } else { "new" };
    reporter.report(Event::Next(&[command(&[next, id])]));
}

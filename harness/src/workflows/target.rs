//! Which problem and which solution a command line means.

use std::path::{Path, PathBuf};

use super::WorkflowError;
use super::repository::RepositoryMessage;
use crate::events::CommandWords;
use crate::import::{self, archives, ids};
use crate::model::{Diagnostic, Result};
use crate::text::names::composed;
use crate::workspace::cases::{self, FoundCases};
use crate::workspace::config::Layer;
use crate::workspace::errors::WorkspaceError;
use crate::workspace::{
    Identified, Identity, Index, Listed, Material, Problem, Role, Surroundings, Survey, Workspace,
    absolute, is_readme,
};

#[derive(Clone, Default)]
pub struct Choice {
    /// An id, a part of one, or a path.
    pub problem: Option<String>,
    pub solution: Option<PathBuf>,
    /// A folder to take the cases from, and to take for the problem's if none is named.
    pub cases: Option<PathBuf>,
    pub overrides: Overrides,
}

/// The settings that flags give.
#[derive(Clone, Default)]
pub struct Overrides {
    pub layer: Layer,
    /// The flags as they were typed, for the command that repeats a failure.
    pub words: CommandWords,
}

pub struct Target {
    pub problem: Problem,
    pub solutions: Vec<PathBuf>,
    pub cases_folder: PathBuf,
    /// About the configuration, and about what was borrowed.
    pub warnings: Vec<Diagnostic>,
    /// Why the solution's problem is not known. It can still be built, run and bundled.
    doubt: Option<RepositoryMessage>,
}

/// A problem, or a stand-in for one.
struct Implied {
    listed: Listed,
    doubt: Option<RepositoryMessage>,
}

impl From<Listed> for Implied {
    fn from(listed: Listed) -> Self {
        Self {
            listed,
            doubt: None,
        }
    }
}

impl Choice {
    pub fn of(problem: Option<String>) -> Self {
        Self {
            problem,
            ..Self::default()
        }
    }

    /// The source file that was named, if one was.
    pub(super) fn file(&self) -> Option<PathBuf> {
        let as_problem = self
            .problem
            .as_ref()
            .map(PathBuf::from)
            .filter(|path| path.is_file() && !is_readme(path));
        self.solution.clone().or(as_problem)
    }

    pub(super) fn resolve(&self, workspace: &Workspace) -> Result<Target> {
        let index = Index::read(workspace)?;
        let cases = self.cases.as_deref().map(absolute);
        if let Some(folder) = &cases
            && !folder.is_dir()
        {
            return Err(WorkflowError::NoSuchFolder(workspace.root.name(folder)).into());
        }
        let mut solution = self.solution.as_deref().map(absolute);
        let mut named = None;
        if let Some(query) = &self.problem {
            match look_up(query, workspace, &index)? {
                Named::Problem(listed) => named = Some(listed),
                Named::Solution(file) => solution = solution.or(Some(file)),
            }
        }
        if let Some(solution) = &solution
            && !solution.is_file()
        {
            return Err(WorkflowError::NoSuchFile(workspace.root.name(solution)).into());
        }
        let Implied { listed, doubt } = match named {
            Some(listed) => with_materials(listed, solution.as_deref(), workspace).into(),
            None => implied(workspace, &index, solution.as_deref(), cases.as_deref())?,
        };
        let mut warnings = workspace.config.idle_overrides(&index.ids());
        if let Some(unknown @ RepositoryMessage::UnknownProblem { .. }) = &doubt {
            warnings.push(unknown.clone().into());
        }
        if listed.borrows() {
            warnings.extend(archives::missing(workspace));
        }
        warnings.extend(import::borrow(&listed, workspace)?);
        Ok(Target {
            problem: workspace.listed_problem(&listed, cases.as_deref(), &self.overrides.layer)?,
            warnings,
            doubt,
            solutions: solution.map_or(listed.solutions, |one| vec![one]),
            cases_folder: cases.unwrap_or(listed.folder),
        })
    }
}

enum Named {
    Problem(Listed),
    Solution(PathBuf),
}

/// An exact id wins, then a source file, then a shortened id, then a folder, then a number in the archives.
fn look_up(query: &str, workspace: &Workspace, index: &Index) -> Result<Named> {
    if let Some(listed) = index.get(&composed(query)) {
        return Ok(Named::Problem(listed.clone()));
    }
    let path = absolute(query.as_ref());
    let is_source = workspace.config.catalog.name_for(&path, &[]).is_some();
    for file in [path.clone(), workspace.path(query)] {
        if is_source && file.is_file() {
            return Ok(Named::Solution(file));
        }
    }
    let folder = match path.parent() {
        Some(parent) if is_readme(&path) && path.is_file() => parent,
        _ => &path,
    };
    let error = match index.resolve(query) {
        Ok(listed) => return Ok(Named::Problem(listed.clone())),
        Err(error) => error,
    };
    if folder.is_dir()
        && let Some(listed) = problem_in(folder, workspace, index)?
    {
        return Ok(Named::Problem(listed));
    }
    workspace.require()?;
    if folder.is_file() && folder.extension().is_some() {
        // It fails, and says which languages there are.
        workspace.language(folder, &Default::default(), &[])?;
    }
    if is_source {
        return Err(WorkflowError::NoSuchFile(workspace.root.name(&path)).into());
    }
    let is_unknown = matches!(error.find(), Some(WorkspaceError::NoSuchProblem { .. }));
    match ids::typed(query, workspace) {
        Ok(id) if is_unknown && is_archived(&id, workspace) => {
            let folder = workspace.problem_folder(&id);
            Ok(Named::Problem(Listed {
                is_surveyed: true,
                ..Listed::new(id, folder)
            }))
        }
        _ => Err(error),
    }
}

fn is_archived(id: &str, workspace: &Workspace) -> bool {
    id.starts_with("boj_") && !archives::find(id, workspace).is_empty()
        || !workspace.accepted(id, "").is_empty()
}

/// The problem whose cases are in a folder, or the one that all solutions in it solve.
fn problem_in(folder: &Path, workspace: &Workspace, index: &Index) -> Result<Option<Listed>> {
    if let Some(owner) = index.owner(folder) {
        return Ok(Some(owner.clone()));
    }
    if !Surroundings::of(folder, &workspace.root.0).is_of_a_problem() {
        return Ok(None);
    }
    let solutions = Survey::of(&[folder.to_owned()], workspace)?.solutions;
    let Some(id) = solutions.first().map(|first| first.problem.id.clone()) else {
        return Ok(None);
    };
    if solutions.iter().any(|it| it.problem.id != id) {
        return Ok(None);
    }
    let mut listed = known_or_new(id, workspace, index);
    listed.solutions.clear();
    for located in solutions {
        listed.take_in(located.file, located.problem);
    }
    Ok(Some(listed))
}

/// A solution that is named beside its problem still brings its README.
fn with_materials(mut listed: Listed, solution: Option<&Path>, workspace: &Workspace) -> Listed {
    if let Some(file) = solution
        && !file.starts_with(&workspace.layout.solutions)
        && let Identity::Known(identified) = identify(file, workspace)
        && identified.id == listed.id
    {
        listed.take_in(file.to_owned(), identified);
    }
    listed
}

fn identify(file: &Path, workspace: &Workspace) -> Identity {
    match Surroundings::of(file.parent().unwrap_or(file), &workspace.root.0).identify(file) {
        Identity::Unknown => workspace.id_by_slug(file).map_or(Identity::Unknown, |id| {
            Identity::Known(Identified::named(id))
        }),
        Identity::Known(problem) => Identity::Known(workspace.corrected_by_slug(problem, file)),
        identity => identity,
    }
}

fn known_or_new(id: String, workspace: &Workspace, index: &Index) -> Listed {
    let folder = workspace.problem_folder(&id);
    let known = index.get(&id).cloned();
    known.unwrap_or_else(|| Listed::new(id, folder))
}

/// The problem that the folder of cases, the solution or the current folder belongs to, or else a new one.
fn implied(
    workspace: &Workspace,
    index: &Index,
    solution: Option<&Path>,
    cases: Option<&Path>,
) -> Result<Implied> {
    let owner = solution.and_then(|solution| index.owner(solution));
    if let Some(folder) = cases {
        let known = index.problems.iter().find(|it| it.folder == folder);
        let id = composed(folder.file_name().unwrap_or_default());
        let new = || Listed::new(id, folder.to_owned());
        return Ok(known.or(owner).cloned().unwrap_or_else(new).into());
    }
    let here = std::env::current_dir()?;
    let Some(solution) = solution else {
        if let Some(listed) = problem_in(&here, workspace, index)? {
            return Ok(listed.into());
        }
        workspace.require()?;
        return Err(WorkflowError::WhichProblem.into());
    };
    let stem = composed(solution.file_stem().unwrap_or_default());
    if let Some(listed) = owner
        .or_else(|| index.get(&stem))
        .or_else(|| index.owner(&here))
    {
        return Ok(listed.clone().into());
    }
    let file = workspace.root.name(solution);
    let doubt = match identify(solution, workspace) {
        Identity::Known(identified) => {
            let mut listed = known_or_new(identified.id.clone(), workspace, index);
            listed.take_in(solution.to_owned(), identified);
            return Ok(listed.into());
        }
        Identity::Unclear(ids) => RepositoryMessage::UnclearProblem { file, ids },
        Identity::Unknown => RepositoryMessage::UnknownProblem { file },
    };
    Ok(Implied {
        listed: known_or_new(stem, workspace, index),
        doubt: Some(doubt),
    })
}

/// What lies beside the solutions of a problem.
pub(super) fn materials_of(id: &str, workspace: &Workspace) -> Result<Vec<Material>> {
    let index = Index::read(workspace)?;
    Ok(known_or_new(id.to_owned(), workspace, &index).materials)
}

impl Target {
    /// Those of the folder that was named, or else the problem's.
    pub fn cases(&self, workspace: &Workspace) -> Result<FoundCases> {
        if let Some(unclear @ RepositoryMessage::UnclearProblem { .. }) = &self.doubt {
            return Err(unclear.clone().into());
        }
        if self.cases_folder == self.problem.folder {
            return self.problem.cases(workspace);
        }
        cases::find(&self.cases_folder, &workspace.root)
    }

    /// For a command that can do nothing without cases.
    pub fn why_no_cases(&self, workspace: &Workspace) -> Diagnostic {
        let problem = &self.problem;
        if let Some(doubt) = &self.doubt {
            return doubt.clone().into();
        }
        if problem.borrowed.is_none() || self.cases_folder != problem.folder {
            let folder = workspace.root.name(&self.cases_folder);
            return WorkflowError::NoCases { folder }.into();
        }
        let has = |role| {
            problem
                .programs(role, workspace)
                .is_ok_and(|it| !it.is_empty())
        };
        Diagnostic::new(RepositoryMessage::NoExamples {
            id: problem.id.clone(),
            can_hunt: has(Role::Validator) || has(Role::Generator),
        })
    }

    pub fn solutions(&self) -> Result<&[PathBuf]> {
        if self.solutions.is_empty() {
            return Err(WorkflowError::NoSolution {
                id: self.problem.id.clone(),
            }
            .into());
        }
        Ok(&self.solutions)
    }

    /// For a command that works on one solution.
    pub fn solution(&self, workspace: &Workspace) -> Result<PathBuf> {
        match self.solutions()? {
            [only] => Ok(only.clone()),
            several => Err(WorkflowError::SeveralSolutions {
                id: self.problem.id.clone(),
                names: several
                    .iter()
                    .map(|path| workspace.root.name(path))
                    .collect(),
            }
            .into()),
        }
    }
}

//! What an imported problem still lacks for its verdicts to be trusted.

use super::Imported;
use super::notes::{Doubt, DoubtKind, LeftOut};
use super::package::{Label, Need, SETTINGS_FILE};
use crate::model::{Diagnostic, Result};
use crate::workspace::config::Layer;
use crate::workspace::{Problem, Role, Workspace, cases};

pub struct Review {
    pub problem: Problem,
    pub doubts: Vec<Diagnostic>,
}

/// Looks at the problem as it now is, since one source may bring what another lacks.
pub fn review(id: &str, imports: &[Imported], workspace: &Workspace) -> Result<Review> {
    let folder = workspace.problem_folder(id);
    let problem = workspace.problem(id, &folder, &Layer::default())?;
    let kinds = [
        of_judging(&problem, imports, workspace)?,
        of_boost(imports),
        of_limits(&problem, workspace)?,
        of_cases(&problem, workspace)?,
    ];
    let doubts = kinds
        .into_iter()
        .flatten()
        .map(|kind| {
            Doubt {
                id: id.into(),
                kind,
            }
            .into()
        })
        .collect();
    Ok(Review { problem, doubts })
}

/// Only the doubt that a right answer may be marked wrong.
pub(super) fn doubt_about_verdicts(
    problem: &Problem,
    imports: &[Imported],
    workspace: &Workspace,
) -> Result<Option<Diagnostic>> {
    let id = problem.id.clone();
    let kind = of_judging(problem, imports, workspace)?;
    let kind = kind.filter(|kind| !matches!(kind, DoubtKind::GuessedTolerance));
    Ok(kind.map(|kind| Doubt { id, kind }.into()))
}

/// Names the references that an archive has, if none of them could be taken.
pub(super) fn doubt_about_references(
    problem: &Problem,
    imports: &[Imported],
    workspace: &Workspace,
) -> Result<Option<Diagnostic>> {
    let left_out = imports.iter().flat_map(|import| &import.package.left_out);
    let is_reference =
        |it: &&LeftOut| matches!(it, LeftOut::Program { path, .. } if path.starts_with("correct"));
    let references = Vec::from_iter(left_out.filter(is_reference).cloned());
    if references.is_empty() || has(problem, Role::Reference, workspace)? {
        return Ok(None);
    }
    let (id, kind) = (
        problem.id.clone(),
        DoubtKind::UnusableReferences(references),
    );
    Ok(Some(Doubt { id, kind }.into()))
}

fn has(problem: &Problem, role: Role, workspace: &Workspace) -> Result<bool> {
    Ok(!problem.programs(role, workspace)?.is_empty())
}

fn of_judging(
    problem: &Problem,
    imports: &[Imported],
    workspace: &Workspace,
) -> Result<Option<DoubtKind>> {
    let packages = || imports.iter().map(|import| &import.package);
    let need = packages()
        .map(|package| package.need)
        .max()
        .unwrap_or_default();
    if has(problem, Role::Interactor, workspace)? {
        return Ok(None);
    }
    if need == Need::Interactor {
        return Ok(Some(DoubtKind::NoInteractor));
    }
    if has(problem, Role::Checker, workspace)? {
        return Ok(None);
    }
    let has_tolerance = problem.settings.rules().tolerance.is_some();
    let is_labelled = |label| packages().any(|package| package.label == label);
    let is_guessed = packages().any(|package| {
        package.is_baekjoon
            && package.label == Label::Unknown
            && package.setting("tolerance").is_some()
    });
    Ok(match need {
        _ if has_tolerance
            && is_guessed
            && need < Need::Checker
            && !is_labelled(Label::SpecialJudge) =>
        {
            Some(DoubtKind::GuessedTolerance)
        }
        // A label outweighs what was guessed from a source without labels.
        _ if is_labelled(Label::Exact) && !is_labelled(Label::SpecialJudge) => None,
        Need::Checker => Some(DoubtKind::NoChecker),
        Need::ToleranceOrChecker if !has_tolerance => Some(DoubtKind::NoCheckerOrTolerance),
        _ => None,
    })
}

fn of_boost(imports: &[Imported]) -> Option<DoubtKind> {
    let programs: Vec<String> = imports
        .iter()
        .flat_map(|import| import.package.boost_programs.clone())
        .collect();
    if programs.is_empty() {
        return None;
    }
    Some(DoubtKind::NeedsBoost { programs })
}

fn of_limits(problem: &Problem, workspace: &Workspace) -> Result<Option<DoubtKind>> {
    let path = problem.folder.join(SETTINGS_FILE);
    let mut own = Layer::default();
    if path.exists() {
        own = workspace
            .config
            .read_layer(&path, workspace.root.name(&path))?;
    }
    let mut time = Some(problem.settings.limits.time);
    let mut memory = Some(problem.settings.limits.memory);
    for layer in [&own]
        .into_iter()
        .chain(workspace.config.overrides(&problem.id))
    {
        if layer.time_limit.is_some() || layer.measured_time_limit.is_some() {
            time = None;
        }
        if layer.memory_limit.is_some() {
            memory = None;
        }
    }
    if time.is_none() && memory.is_none() {
        return Ok(None);
    }
    Ok(Some(DoubtKind::DefaultLimits { time, memory }))
}

fn of_cases(problem: &Problem, workspace: &Workspace) -> Result<Option<DoubtKind>> {
    let cases = cases::find(&problem.folder, &workspace.root)?.cases;
    if cases.is_empty() {
        return Ok(Some(DoubtKind::NoCases));
    }
    let unanswered = cases.iter().filter(|case| case.answer.is_none()).count();
    if unanswered == 0
        || has(problem, Role::Reference, workspace)?
        || has(problem, Role::Interactor, workspace)?
    {
        return Ok(None);
    }
    Ok(Some(DoubtKind::NoReference { unanswered }))
}

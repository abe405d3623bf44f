//! `list`: the problems, their limits, and what each has and lacks.

use std::sync::OnceLock;

use super::{repository, warn_of};
use crate::events::overview::{Author, Contents, Row, Unread};
use crate::events::{Event, Reporter, Status};
use crate::import::archives::Shelves;
use crate::judge::evidence::Witnesses;
use crate::judge::pool;
use crate::model::Result;
use crate::text::names::composed;
use crate::workspace::config::Layer;
use crate::workspace::{Index, Listed, Material, Problem, Role, Workspace};

pub fn list(workspace: &Workspace, reporter: &dyn Reporter) -> Result<Status> {
    workspace.require()?;
    let index = Index::read(workspace)?;
    warn_of(workspace.config.idle_overrides(&index.ids()), reporter);
    let (mut rows, mut status) = (Vec::new(), Status::Passed);
    let shelves = Shelves::of(workspace);
    let problems = &index.problems;
    let read: Vec<OnceLock<Result<Contents>>> = problems.iter().map(|_| OnceLock::new()).collect();
    pool::run(problems.len(), pool::cores(), &|tasks| {
        while let Some(at) = tasks.next() {
            read[at].get_or_init(|| contents(workspace, &problems[at], &shelves));
        }
        Ok(())
    })?;
    for (listed, read) in problems
        .iter()
        .zip(read.into_iter().filter_map(OnceLock::into_inner))
    {
        let mut row = Row {
            id: listed.id.clone(),
            contents: None,
        };
        match read {
            Ok(mut contents) => {
                warn_of(std::mem::take(&mut contents.warnings), reporter);
                row.contents = Some(contents);
            }
            Err(error) => {
                reporter.error(error);
                status = Status::CouldNotJudge;
            }
        }
        rows.push(row);
    }
    reporter.report(Event::Listed(&rows));
    repository::tell_of(&index.passed_over, workspace, reporter);
    Ok(status)
}

/// Nothing is borrowed for a list, which thousands of problems would make slow.
fn contents(workspace: &Workspace, listed: &Listed, shelves: &Shelves) -> Result<Contents> {
    let mut problem = workspace.listed_problem(listed, None, &Layer::default())?;
    if problem.settings.title.is_empty() {
        problem.settings.title.clone_from(&listed.title);
    }
    let found = problem.cases(workspace)?;

    let language_of = |source| {
        workspace
            .config
            .catalog
            .name_for(source, &problem.settings.language)
    };
    let languages = listed
        .solutions
        .iter()
        .filter_map(|it| language_of(it))
        .map(str::to_owned)
        .collect();
    let mut unread = Vec::new();
    if problem.borrowed.is_none() && listed.borrows() {
        let has_readme = || {
            workspace
                .accepted(&listed.id, "")
                .iter()
                .any(|it| it.readme.is_some())
        };
        if shelves.has(&listed.id) || has_readme() {
            unread.push(Unread::Archive);
        }
        for material in &listed.materials {
            match material {
                Material::Readme(_) => unread.push(Unread::Readme),
                Material::TestSuite(_) => unread.push(Unread::TestSuite),
                Material::Folder(_) => {}
            }
        }
        unread.dedup();
    }
    let files = files(&problem, workspace)?;
    Ok(Contents {
        authors: authors(&problem, workspace),
        languages,
        settings: problem.settings,
        cases: found.cases.len(),
        unanswered: found
            .cases
            .iter()
            .filter(|case| case.answer.is_none())
            .count(),
        files,
        unread,
        warnings: found.warnings,
    })
}

fn authors(problem: &Problem, workspace: &Workspace) -> Vec<Author> {
    let mut accepted = workspace.accepted(&problem.id, &problem.settings.link);
    if accepted.is_empty() {
        return Vec::new();
    }
    accepted.sort_by(|a, b| a.repository.cmp(&b.repository));
    let dismissed = Witnesses::dismissed_before(problem, workspace);
    let repositories = accepted.chunk_by(|a, b| a.repository == b.repository);
    let authors = repositories.map(|solutions| Author {
        name: composed(solutions[0].repository.file_name().unwrap_or_default()),
        is_dismissed: solutions
            .iter()
            .all(|it| dismissed.contains(&workspace.root.name(&it.source))),
    });
    authors.collect()
}

fn files(problem: &Problem, workspace: &Workspace) -> Result<Vec<&'static str>> {
    use Role::*;
    let mut files = Vec::new();
    if !problem.exists() {
        return Ok(files);
    }
    if problem.file("input.spec").exists() {
        files.push("input.spec");
    }
    if problem.file("programs").exists() {
        for role in [Reference, Generator, Fixed, Validator, Checker, Interactor] {
            if !problem.programs(role, workspace)?.is_empty() {
                files.push(role.name());
            }
        }
    }
    if problem.file("attempts").exists() {
        files.push("attempts");
    }
    Ok(files)
}

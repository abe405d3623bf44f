//! `show`: a problem's statement, limits and examples, to be read offline.

use std::path::Path;

use harness_text::clean;

use super::target::Target;
use super::{Choice, warn_of};
use crate::events::overview::{Example, ProblemSheet, Subject};
use crate::events::{Event, Reporter, Status};
use crate::import::statement;
use crate::judge::Stream;
use crate::model::{ByteSize, Result};
use crate::source::LARGEST_SOURCE;
use crate::text::document::Document;
use crate::text::names::Root;
use crate::workspace::Workspace;
use crate::workspace::cases::Case;

const LARGEST_STATEMENT: ByteSize = ByteSize::mb(1);
const MOST_EXAMPLES: usize = 10;
/// Where no case is named as an example, this many small ones stand in.
const STAND_INS: usize = 2;
const LARGEST_STAND_IN: u64 = 1024;

pub fn show(
    workspace: &Workspace,
    problem: Option<String>,
    reporter: &dyn Reporter,
) -> Result<Status> {
    let target = Choice::of(problem).resolve(workspace)?;
    warn_of(target.warnings.clone(), reporter);
    reporter.report(Event::Shown(&sheet(workspace, &target)?));
    Ok(Status::Passed)
}

/// Tells the reports what is about to be checked.
pub fn introduce(workspace: &Workspace, choice: &Choice, reporter: &dyn Reporter) -> Result<()> {
    let target = choice.resolve(workspace)?;
    let path = target.solution(workspace)?;
    let solution = workspace.root.name(&path);
    let source = Document::read(&path, solution.clone(), LARGEST_SOURCE)?.text;
    reporter.report(Event::Introduced(&Subject {
        problem: sheet(workspace, &target)?,
        solution,
        source,
    }));
    Ok(())
}

fn sheet(workspace: &Workspace, target: &Target) -> Result<ProblemSheet> {
    let (root, path) = (&workspace.root, target.problem.file(statement::FILE));
    let mut statement = None;
    if path.is_file() {
        statement = Some(Document::read(&path, root.name(&path), LARGEST_STATEMENT)?.text);
    }
    let mut examples = Vec::new();
    for case in examples_among(target.cases(workspace)?.cases) {
        let answer = case.answer.map(|path| as_sent(&path, root));
        examples.push(Example {
            input: as_sent(&case.input, root)?,
            answer: answer.transpose()?,
            name: case.name,
        });
    }
    Ok(ProblemSheet {
        id: target.problem.id.clone(),
        statement_file: root.name(&path),
        statement,
        settings: target.problem.settings.clone(),
        examples,
    })
}

/// A file of a case, with the text that a solution would get.
fn as_sent(path: &Path, root: &Root) -> Result<Stream> {
    let mut stream = Stream::of(path, root)?;
    if stream.size.0 == stream.start.len() as u64 {
        stream.start.clear();
        stream.size = ByteSize(clean::copy_in_bulk(
            &mut clean::open(path)?,
            &mut stream.start,
        )?);
    }
    Ok(stream)
}

fn examples_among(cases: Vec<Case>) -> Vec<Case> {
    let is_example = |case: &Case| {
        ["sample", "example"]
            .iter()
            .any(|it| case.name.contains(it))
    };
    if cases.iter().any(is_example) {
        let examples = cases.into_iter().filter(is_example);
        return examples.take(MOST_EXAMPLES).collect();
    }
    let is_small = |case: &Case| {
        case.input
            .metadata()
            .is_ok_and(|it| it.len() <= LARGEST_STAND_IN)
    };
    cases.into_iter().filter(is_small).take(STAND_INS).collect()
}

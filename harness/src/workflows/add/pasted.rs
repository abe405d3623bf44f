//! What a paste from a site brings beside its examples: the statement, the names of the arguments, and a signature.

use std::fs;

use harness_function::Syntax;

use crate::disk;
use crate::events::Reporter;
use crate::import::Package;
use crate::model::Result;
use crate::process::Cancel;
use crate::workflows::{Choice, Notice, import};
use crate::workspace::{Index, Problem, Workspace};

/// The solutions that are still as `new` wrote them, so that nothing is lost by writing them again.
pub struct Untouched(Vec<std::path::PathBuf>);

impl Untouched {
    pub fn of(problem: &Problem, workspace: &Workspace) -> Result<Self> {
        let index = Index::read(workspace)?;
        let solutions = index.get(&problem.id).map(|it| it.solutions.clone());
        let mut solutions = solutions.unwrap_or_default();
        solutions.retain(|file| {
            let language = workspace.language(file, &problem.settings, &[]);
            let starter = language.and_then(|it| problem.starter(&it, workspace));
            matches!(starter, Ok(Some(starter)) if fs::read(file).is_ok_and(|it| it == starter.as_bytes()))
        });
        Ok(Self(solutions))
    }

    /// Gives them the signature that is known now. The site's own is best, if its editor was copied too.
    pub fn renew(
        self,
        id: &str,
        paste: &str,
        workspace: &Workspace,
        reporter: &dyn Reporter,
    ) -> Result<()> {
        let problem = Choice::of(Some(id.to_owned())).resolve(workspace)?.problem;
        let driver = problem.driver(workspace)?.unwrap_or_default();
        let code = paste
            .rfind("class Solution")
            .map_or("", |at| &paste[at..])
            .replace('\u{a0}', " ");
        let copied = [Syntax::Python, Syntax::Java, Syntax::Cpp]
            .into_iter()
            .filter_map(|syntax| Some(driver.bind(&code, syntax).ok()?.call))
            .find(|call| call.states_its_types());
        for file in self.0 {
            let language = workspace.language(&file, &problem.settings, &[])?;
            let starter = match &copied {
                Some(call) => Some(
                    language
                        .syntax()?
                        .starter(call.clone(), &problem.examples(workspace)?),
                ),
                None => problem.starter(&language, workspace)?,
            };
            if let Some(starter) = starter {
                disk::replace(&file, starter.as_bytes())?;
                reporter.done(Notice::SolutionStarted(workspace.root.name(&file)).into());
            }
        }
        Ok(())
    }
}

/// Adds what the problem lacks of a package. Its judge stays what it is.
pub fn merge(
    mut package: Package,
    problem: &Problem,
    workspace: &Workspace,
    cancel: &Cancel,
) -> Result<crate::import::Imported> {
    package.source = "-".into();
    package.set_text("judge", &problem.settings.judge);
    import::write(package, Some(&problem.id), workspace, cancel)
}

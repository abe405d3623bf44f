//! The lines behind a wrong answer.

use std::path::Path;

use harness_text::lexer;

use super::{CrashLine, Investigation, SourceLine};
use crate::build::Flavour;
use crate::judge::{Builds, CaseResult, Judge, Mistake};
use crate::model::Result;
use crate::source;
use crate::text::names::Root;
use crate::workspace::Problem;

#[derive(Clone, Debug)]
pub struct FaultLine {
    pub at: SourceLine,
    pub reason: FaultReason,
}

#[derive(Clone, Debug)]
pub enum FaultReason {
    /// On this very input, the build with checks stops here.
    Checks(CrashLine),
    /// The variable that overflows there, or the array that is too short, is declared here.
    Declares(String),
    RunsOnFailures(Counts),
    /// It compares two equal values.
    TiesOnFailures(Counts),
}

/// Something happens on all the inputs that fail, and on few of those that pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counts {
    pub failing: usize,
    pub passing: usize,
    pub passing_too: usize,
}

impl Judge<'_> {
    /// An overflow or a bad index on the input of a wrong answer is better evidence than any other line has.
    pub fn explain_by_checks(
        &self,
        problem: &Problem,
        builds: &Builds,
        input: &Path,
        result: &mut CaseResult,
    ) -> Result<()> {
        let investigation = Investigation {
            judge: self,
            problem,
            plan: &builds.plan,
            input,
        };
        if result.has_wrong_output()
            && let (Some(checked), Some(evidence)) =
                (builds.of(Flavour::Checked), &mut result.evidence)
            && let Some(stop) = investigation
                .stop_of(checked)?
                .filter(|it| it.mistake.is_some())
        {
            let declaration = declaration(&stop, &self.workspace.root);
            evidence.fault_lines = vec![FaultLine {
                at: stop.at.clone(),
                reason: FaultReason::Checks(stop),
            }];
            evidence.fault_lines.extend(declaration);
        }
        Ok(())
    }
}

fn tokens(line: &str) -> Vec<&str> {
    let ranges = lexer::tokens(line.as_bytes()).into_iter();
    ranges.filter_map(|range| line.get(range)).collect()
}

/// The mend is often a wider type or a larger array, on the earlier line that declares it.
fn declaration(stop: &CrashLine, root: &Root) -> Option<FaultLine> {
    let code = &stop.at.text;
    let (names, sign) = match stop.mistake? {
        Mistake::Overflow => {
            let target = code.rsplit_once('=')?.0.rsplit([';', '{', ')']).next()?;
            (vec![*tokens(target).first()?], "int".to_owned())
        }
        Mistake::IndexOutOfRange { size, .. } => {
            let indexed = Vec::from_iter(
                tokens(code)
                    .windows(2)
                    .filter(|it| it[1] == "[")
                    .map(|it| it[0]),
            );
            (indexed, size?.to_string())
        }
        _ => return None,
    };
    let declared_in = |line: &str| {
        let tokens = tokens(line);
        let follows_a_type = |pair: &&[&str]| {
            ["int", "long", "char", "bool", "]", ">", ","].contains(&pair[0])
                && names.contains(&pair[1])
        };
        let name = tokens.windows(2).find(follows_a_type)?[1];
        tokens.contains(&sign.as_str()).then(|| name.to_owned())
    };
    let source = source::read(&root.0.join(&stop.at.file)).ok()?;
    let source = String::from_utf8_lossy(&source);
    let earlier = (1..stop.at.line).zip(source.lines());
    let (line, name) = earlier
        .filter_map(|(line, text)| Some((line, declared_in(text)?)))
        .last()?;
    Some(FaultLine {
        at: SourceLine::read(&format!("{}:{line}", stop.at.file), root)?,
        reason: FaultReason::Declares(name),
    })
}

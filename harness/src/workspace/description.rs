//! A problem's description of its input, read from its folder.

use std::borrow::Cow;

use harness_function::errors::PassingError;
use harness_function::passing::Passing;
use harness_spec::errors::Objection;
use harness_spec::syntax::Tree;
use harness_spec::{Recipe, Spec, SpecError};

use super::{Problem, Workspace};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::text::document::Document;

/// A problem's `input.spec`, or a text that stands in for one.
pub struct Description {
    pub spec: Spec,
    pub document: Document,
    /// For a function problem, whose cases are arguments and not the description's own lines.
    passing: Option<Passing>,
}

impl Description {
    pub fn parse(document: Document) -> Result<Self> {
        match Spec::parse(&document.text) {
            Ok(spec) => Ok(Self {
                spec,
                document,
                passing: None,
            }),
            Err(error) => Err(placed(error, &document)),
        }
    }

    /// Makes its inputs the arguments of the problem's function, if it has one.
    pub fn of_problem(mut self, problem: &Problem, workspace: &Workspace) -> Result<Self> {
        const TRIAL_BYTES: usize = 64 << 10;
        if !problem.settings.is_function {
            return Ok(self);
        }
        let tree = Tree::parse(&self.document.text).map_err(|error| self.error(error))?;
        let passing = problem.passing(&tree, workspace)?;
        if let Ok(trial) = self.spec.generate(&Recipe::random(1, 20), TRIAL_BYTES)
            && passing.arguments(&trial).is_none()
        {
            return Err(PassingError::CannotFollow.into());
        }
        self.passing = Some(passing);
        Ok(self)
    }

    /// The input of a case, from valid lines of the description.
    pub fn input_of(&self, lines: Vec<u8>) -> Option<Vec<u8>> {
        match &self.passing {
            Some(passing) => passing.arguments(&lines),
            None => Some(lines),
        }
    }

    /// The description's own lines for an input, if it is valid.
    pub fn lines_of<'a>(&self, input: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        let lines = match &self.passing {
            Some(passing) => Cow::Owned(passing.lines(input)?.text),
            None => Cow::Borrowed(input),
        };
        self.spec.validate(&lines).is_ok().then_some(lines)
    }

    pub fn error(&self, error: SpecError) -> Diagnostic {
        placed(error, &self.document)
    }

    /// Where and how an input breaks the description, if it does.
    pub fn objection(&self, input: &[u8]) -> Option<Diagnostic> {
        let file = self.document.name.clone();
        if let Some(passing) = &self.passing {
            let lines = passing.lines(input).filter(|it| it.is_certain)?;
            let violation = self.spec.validate(&lines.text).err()?;
            let line = violation.spec_line;
            return Some(
                Diagnostic::new(PassingError::Breaks { file, line }).because(violation.breach),
            );
        }
        let violation = self.spec.validate(input).err()?;
        Some(Objection { violation, file }.into())
    }
}

fn placed(error: SpecError, document: &Document) -> Diagnostic {
    Diagnostic::new(error.fault).at(document.place(error.span))
}

impl Problem {
    pub fn description(&self, workspace: &Workspace) -> Result<Option<Description>> {
        let path = self.file("input.spec");
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let document = Document::read(&path, workspace.root.name(&path), ByteSize::mb(1))?;
        Description::parse(document)?
            .of_problem(self, workspace)
            .map(Some)
    }
}

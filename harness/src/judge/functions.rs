//! What stands between a case of a function problem and its driver: steps on the way in, an answer on the way out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use harness_function::{Binding, Test};

use super::CaseRunner;
use crate::build::Program;
use crate::model::{ByteSize, Result, Run};
use crate::process::{Input, Job};
use crate::text::document::{Document, decode, read_bounded};

const LARGEST: ByteSize = ByteSize::mb(256);

/// The cases that one run of a function's driver takes.
pub struct Calls<'a> {
    binding: &'a Binding,
    tests: Vec<Test>,
}

impl<'a> Calls<'a> {
    /// `None` for a whole program. It fails if an input does not fit the function.
    pub fn of(program: &'a Program, inputs: &[Document]) -> Result<Option<Self>> {
        let Some(binding) = program.call.as_deref() else {
            return Ok(None);
        };
        let tests = inputs.iter().map(|input| {
            binding
                .test(&input.text)
                .map_err(|fault| input.blame(fault))
        });
        let tests = tests.collect::<Result<_>>()?;
        Ok(Some(Self { binding, tests }))
    }

    pub fn steps(&self) -> String {
        self.tests.iter().map(|test| test.steps.as_str()).collect()
    }

    /// Those of the tests that a run in this folder finished.
    pub fn answers(&self, folder: &Path) -> Vec<String> {
        let results = folder.join(harness_function::RESULTS);
        let text = decode(&read_bounded(&results, LARGEST).unwrap_or_default());
        let _ = fs::remove_file(results);
        let mut lines = text.lines();
        let answers = self.tests.iter();
        answers
            .map_while(|test| self.binding.answer(test, &mut lines))
            .collect()
    }
}

impl CaseRunner<'_> {
    /// Also fails if the answer is no value.
    pub(super) fn calls<'p>(
        &self,
        program: &'p Program,
        inputs: &[&Path],
        answer: Option<&Path>,
    ) -> Result<Option<Calls<'p>>> {
        if program.call.is_none() {
            return Ok(None);
        }
        let read =
            |path: &Path| Document::read(path, self.judge.workspace.root.name(path), LARGEST);
        let inputs = inputs.iter().map(|path| read(path));
        let calls = Calls::of(program, &inputs.collect::<Result<Vec<_>>>()?)?;
        if let Some(answer) = answer {
            let answer = read(answer)?;
            harness_function::check_answer(&answer.text).map_err(|fault| answer.blame(fault))?;
        }
        Ok(calls)
    }

    /// The file that a program reads for this input.
    pub(super) fn fed(&self, calls: Option<&Calls>, input: &Path) -> Result<PathBuf> {
        match calls {
            Some(calls) => self.write("steps", calls.steps().as_bytes()),
            None => Ok(input.to_owned()),
        }
    }

    /// As [`Self::run_to_file`]. A function takes its calls in place of `input`, and the file gets its answers.
    pub(super) fn run_for_output(
        &mut self,
        job: &Job,
        input: Input,
        calls: Option<&Calls>,
        name: &str,
    ) -> Result<(Run, PathBuf)> {
        let Some(calls) = calls else {
            return self.run_to_file(job, input, name);
        };
        let steps = File::open(self.write("steps", calls.steps().as_bytes())?)?;
        let (run, _) = self.run_to_file(job, Input::Disposable(steps), name)?;
        Ok((run, self.write_answers(calls, name)?))
    }

    pub(super) fn write_answers(&self, calls: &Calls, name: &str) -> Result<PathBuf> {
        self.write(name, calls.answers(&self.room).concat().as_bytes())
    }
}

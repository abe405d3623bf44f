//! What `all` and `run` find.

use std::collections::HashSet;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::{CommandWords, Status, command};
use crate::judge::SolutionResult;

pub struct Report {
    pub results: Vec<SolutionResult>,
    /// Problems that have a solution and no case.
    pub caseless: Vec<Caseless>,
    pub labels: Labels,
    pub elapsed: Duration,
    pub status: Status,
    /// The words that choose the solution and the cases, unless its label does.
    pub selection: CommandWords,
    pub overrides: CommandWords,
}

pub struct Caseless {
    pub problem: String,
    pub solution: String,
}

/// What solutions are called in a report: by their problem, unless it has several.
pub struct Labels {
    /// How wide the widest is on a terminal.
    pub columns: usize,
    shared_problems: HashSet<String>,
}

impl Labels {
    /// From each problem's id, with the names of its solutions.
    pub fn of(problems: &[(String, Vec<String>)]) -> Self {
        let shared = problems.iter().filter(|(_, solutions)| solutions.len() > 1);
        let mut labels = Self {
            columns: 0,
            shared_problems: shared.map(|(id, _)| id.clone()).collect(),
        };
        for (id, solutions) in problems {
            for solution in solutions {
                labels.columns = labels.columns.max(labels.choose(id, solution).width());
            }
        }
        labels
    }

    fn choose<'a>(&self, problem: &'a str, solution: &'a str) -> &'a str {
        if self.shared_problems.contains(problem) {
            solution
        } else {
            problem
        }
    }

    pub fn label<'a>(&self, result: &'a SolutionResult) -> &'a str {
        self.choose(&result.problem, &result.solution)
    }
}

impl Report {
    /// With no results yet. Only an empty shard stays so, and it passes.
    pub fn new(labels: Labels) -> Self {
        Self {
            results: Vec::new(),
            caseless: Vec::new(),
            labels,
            elapsed: Duration::ZERO,
            status: Status::Passed,
            selection: Vec::new(),
            overrides: Vec::new(),
        }
    }

    /// The command that judges one case again.
    pub fn again(&self, result: &SolutionResult, case: &str) -> CommandWords {
        let mut words = command(&["run"]);
        if self.selection.is_empty() {
            words.push(self.labels.label(result).to_owned());
        }
        let alone = result.cases.iter().all(|it| !it.needs_the_others());
        [
            words,
            self.selection.clone(),
            if alone {
                command(&["--case", case])
            } else {
                Vec::new()
            },
            self.overrides.clone(),
        ]
        .concat()
    }
}

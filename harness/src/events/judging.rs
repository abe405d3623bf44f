//! What `all` and `run` find.

use std::collections::HashSet;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::{CommandWords, Status, command};
use crate::judge::{Entry, SolutionResult};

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
    pub fn of(entries: &[Entry]) -> Self {
        let pairs = entries
            .windows(2)
            .filter(|pair| pair[0].problem.id == pair[1].problem.id);
        let mut labels = Self {
            columns: 0,
            shared_problems: pairs.map(|pair| pair[0].problem.id.clone()).collect(),
        };
        labels.columns = entries
            .iter()
            .map(|it| labels.choose(&it.problem.id, &it.solution.name).width())
            .max()
            .unwrap_or(0);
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
    /// The command that judges one case again.
    pub fn again(&self, result: &SolutionResult, case: &str) -> CommandWords {
        let mut words = command(&["run"]);
        if self.selection.is_empty() {
            words.push(self.labels.label(result).to_owned());
        }
        [
            words,
            self.selection.clone(),
            command(&["--case", case]),
            self.overrides.clone(),
        ]
        .concat()
    }
}

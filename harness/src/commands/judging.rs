//! `all` and `run`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::target::Choice;
use super::{Status, command_line};
use crate::compare::Mode;
use crate::judge::{Entry, Event, Judge, Outcome, Summary};
use crate::report::console::{self, Console, Tongue};
use crate::report::{json, table, terminal};
use crate::text::names::{composed, suggest};
use crate::workspace::cases::{self, Case};
use crate::workspace::config::{Allowance, Layer, Size, Time};
use crate::workspace::{Index, Workspace, absolute};

#[derive(clap::Args)]
pub struct All {
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    choice: Choice,
    /// Judge this command line instead, with no shell and no language bonus
    #[arg(long, value_name = "CMD", conflicts_with = "solution")]
    command: Option<String>,
    /// Take the cases from this folder
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge only this case, or this folder of cases; may be repeated
    #[arg(long = "case", value_name = "NAME", allow_hyphen_values = true)]
    picked: Vec<String>,
    #[command(flatten)]
    pub flags: Flags,
}

/// A value with its spelling, which the command that repeats a failure needs.
type Spelled<T> = (String, T);

fn spelled<T: TryFrom<toml::Value, Error = String>>(text: &str) -> Result<Spelled<T>, String> {
    Ok((text.to_owned(), T::try_from(toml::Value::String(text.to_owned()))?))
}

#[derive(clap::Args)]
pub struct Flags {
    /// CPU time for a case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = spelled::<Time>)]
    time_limit: Option<Spelled<Time>>,
    /// Peak memory for a case, such as 256MB
    #[arg(long, value_name = "SIZE", value_parser = spelled::<Size>)]
    memory_limit: Option<Spelled<Size>>,
    /// Output for a case, such as 64MB
    #[arg(long, value_name = "SIZE", value_parser = spelled::<Size>)]
    output_limit: Option<Spelled<Size>>,
    /// The absolute or relative error that numbers may have, such as 1e-9
    #[arg(long, value_name = "ERROR", value_parser = spelled::<Allowance>)]
    tolerance: Option<Spelled<Allowance>>,
    /// How output is compared
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    #[command(flatten)]
    jobs: super::Jobs,
    /// Skip a solution's remaining cases after its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Show a line for every case
    #[arg(short, long)]
    verbose: bool,
    /// Print one JSON document instead
    #[arg(long)]
    pub json: bool,
}

impl Flags {
    fn layer(&self) -> Layer {
        Layer {
            time_limit: self.time_limit.as_ref().map(|it| it.1),
            memory_limit: self.memory_limit.as_ref().map(|it| it.1),
            output_limit: self.output_limit.as_ref().map(|it| it.1),
            tolerance: self.tolerance.as_ref().map(|it| it.1),
            compare: self.compare,
            ..Layer::default()
        }
    }

    /// The flags that can change a verdict, as words again.
    fn words(&self) -> Vec<String> {
        let flags = [
            ("--time-limit", self.time_limit.clone().map(|it| it.0)),
            ("--memory-limit", self.memory_limit.clone().map(|it| it.0)),
            ("--output-limit", self.output_limit.clone().map(|it| it.0)),
            ("--tolerance", self.tolerance.clone().map(|it| it.0)),
            ("--compare", self.compare.map(|mode| format!("{mode:?}").to_lowercase())),
        ];
        words_of(flags)
    }

    /// Judges and reports. `selection` is the words that choose the solution and the cases, if not its id.
    fn judge(
        &self,
        judge: &Judge,
        entries: &[Entry],
        warnings: &[String],
        selection: &[String],
        tongue: Tongue,
    ) -> Result<Status> {
        let started = Instant::now();
        let console = Console { tongue, verbose: self.verbose };
        let shared: std::collections::HashSet<&str> = entries
            .windows(2)
            .filter(|pair| pair[0].problem.id == pair[1].problem.id)
            .map(|pair| &*pair[0].problem.id)
            .collect();
        let label = |problem: &str, solution: &str| {
            if shared.contains(problem) { solution } else { problem }.to_owned()
        };
        let columns = entries
            .iter()
            .map(|it| table::width(&label(&it.problem.id, &it.candidate.name)))
            .max()
            .unwrap_or(0);
        let mut outcomes = judge.run(entries, self.fail_fast, &|event| match event {
            Event::SolutionJudged(outcome) if !self.json => {
                console.row(outcome, &label(&outcome.problem, &outcome.solution), columns)
            }
            event => console::progress(event),
        })?;
        terminal::progress(String::new());
        for (entry, outcome) in entries.iter().zip(&mut outcomes) {
            super::note_invalid_input(judge.workspace, entry.problem, entry.cases, outcome);
        }

        let status = Status::from(Summary::of(&outcomes));
        if self.json {
            json::print(status == Status::Passed, json::results(&outcomes, warnings));
        } else {
            for outcome in &outcomes {
                let label = label(&outcome.problem, &outcome.solution);
                console.details(outcome, &label, &|case| Some(self.again(&label, selection, case)));
            }
            console.summary(&outcomes, started.elapsed());
        }
        if outcomes.iter().all(|outcome: &Outcome| outcome.verdict == crate::model::Verdict::Unchecked) {
            terminal::error(
                "nothing was checked\n  help: put each answer beside its input, as NAME.out for NAME.in",
            );
        }
        Ok(status)
    }

    fn again(&self, label: &str, selection: &[String], case: &str) -> String {
        let selection = if selection.is_empty() { vec![label.to_owned()] } else { selection.to_vec() };
        command_line(
            [vec!["run".into()], selection, vec!["--case".into(), case.into()], self.words()].concat(),
        )
    }
}

fn words_of<const N: usize>(flags: [(&str, Option<String>); N]) -> Vec<String> {
    flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect()
}

impl All {
    pub fn run(&self, tongue: Tongue) -> Result<Status> {
        let workspace = Workspace::find()?;
        workspace.require()?;
        let index = Index::read(&workspace)?;
        let mut warnings = workspace.config.idle_overrides(&index.ids());
        let (mut problems, mut unsolved, mut caseless) = (Vec::new(), Vec::new(), Vec::new());
        for listed in &index.0 {
            if listed.solutions.is_empty() {
                unsolved.push(&*listed.id);
                continue;
            }
            let problem = workspace.problem(&listed.id, &listed.folder, &self.flags.layer())?;
            let found = cases::find(&listed.folder, &workspace.root)?;
            warnings.extend(found.warnings);
            if found.cases.is_empty() {
                caseless.push(&*listed.id);
            } else {
                problems.push((problem, found.cases, &listed.solutions));
            }
        }
        for (ids, lack) in [(unsolved, "a solution"), (caseless, "cases in cases/<id>/")] {
            warnings.extend(
                (!ids.is_empty())
                    .then(|| format!("not judged, for lack of {lack}: {}", super::some_of(&ids))),
            );
        }
        super::warn_of(&warnings);
        ensure!(
            !problems.is_empty(),
            "there is nothing to judge\n  help: a problem is solutions/src/bin/<id>.rs with cases/<id>/1.in and 1.out"
        );

        let judge = Judge::new(&workspace, self.flags.jobs.count())?;
        let mut entries = Vec::new();
        for (problem, cases, solutions) in &problems {
            for source in *solutions {
                entries.push(Entry { problem, candidate: judge.candidate(problem, source)?, cases });
            }
        }
        self.flags.judge(&judge, &entries, &warnings, &[], tongue)
    }
}

impl Run {
    pub fn run(&self, tongue: Tongue) -> Result<Status> {
        let workspace = Workspace::find()?;
        let loose = self.cases.as_deref().map(absolute);
        if let Some(folder) = loose.as_ref().filter(|folder| !folder.is_dir()) {
            bail!("there is no folder {}", workspace.root.name(folder));
        }
        let target = self.choice.resolve(&workspace, loose.as_deref(), &self.flags.layer())?;
        let (problem, folder) = (&target.problem, loose.as_ref().unwrap_or(&target.problem.folder));
        let mut found = cases::find(folder, &workspace.root)?;
        found.warnings.extend(target.warnings.clone());
        super::warn_of(&found.warnings);
        ensure!(
            !found.cases.is_empty(),
            "there are no cases in {}\n  help: add two files, such as 1.in and 1.out, or name a folder with --cases",
            workspace.root.name(folder)
        );
        let cases = pick(found.cases, &self.picked)?;

        let judge = Judge::new(&workspace, self.flags.jobs.count())?;
        let candidates = match &self.command {
            Some(line) => vec![judge.command(problem, line)?],
            None => target
                .solutions()?
                .iter()
                .map(|source| judge.candidate(problem, source))
                .collect::<Result<_>>()?,
        };
        let entries: Vec<Entry> =
            candidates.into_iter().map(|candidate| Entry { problem, candidate, cases: &cases }).collect();
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let flags = [
            ("--solution", path(&self.choice.solution)),
            ("--command", self.command.clone()),
            ("--cases", path(&self.cases)),
        ];
        let named = self.choice.problem.clone().filter(|_| entries.len() == 1 || self.cases.is_some());
        let selection: Vec<String> = named.into_iter().chain(words_of(flags)).collect();
        self.flags.judge(&judge, &entries, &found.warnings, &selection, tongue)
    }
}

/// The cases that the names mean, or all if there are no names.
fn pick(cases: Vec<Case>, names: &[String]) -> Result<Vec<Case>> {
    let mut wanted = vec![names.is_empty(); cases.len()];
    for name in names {
        let (path, name) = (absolute(name.as_ref()), composed(name));
        let folder = format!("{}/", name.trim_end_matches('/'));
        let ways: [&dyn Fn(&Case) -> bool; 3] = [
            &|case| case.name == name,
            &|case| {
                case.name.starts_with(&folder)
                    || case.input == path
                    || composed(case.input.file_name().unwrap_or_default()) == name
            },
            &|case| format!("/{}", case.name).to_lowercase().ends_with(&format!("/{name}").to_lowercase()),
        ];
        let Some(way) = ways.into_iter().find(|way| cases.iter().any(way)) else {
            bail!(
                "there is no case `{name}`\n  help: {}",
                suggest(&name, cases.iter().map(|case| case.name.as_str()))
            );
        };
        wanted.iter_mut().zip(&cases).for_each(|(wanted, case)| *wanted |= way(case));
    }
    Ok(cases.into_iter().zip(wanted).filter_map(|(case, wanted)| wanted.then_some(case)).collect())
}

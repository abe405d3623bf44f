//! `watch`: judge again on every save.
//!
//! It compares the dates and sizes of files by name. That sees an editor that saves by renaming, works on
//! shared and virtual drives where notifications do not, and needs no dependency.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::Choice;
use crate::build;
use crate::events::{Event, Reporter, Status};
use crate::judge::evidence::made_by::{self, FOUND};
use crate::model::{Locale, Result};
use crate::process::again::Again;
use crate::process::keyboard::{CTRL_C, Keyboard};
use crate::process::{Cancel, Cancelled};
use crate::workspace::languages::Family;
use crate::workspace::{CONFIG_FILE, Index, Workspace, cases};

const INTERVAL: Duration = Duration::from_millis(100);
/// Some editors save in several steps.
const SETTLING: Duration = Duration::from_millis(40);

type Snapshot = BTreeMap<PathBuf, Stamp>;

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    size: u64,
}

#[derive(Clone, Copy)]
enum Task {
    Run,
    Check,
    ShowFailure,
}

impl Task {
    /// Each is a harness of its own.
    fn start(self, problem: &str, jobs: Option<usize>, locale: Locale) -> Result<Again> {
        let command: &[&str] = match self {
            Self::Run => &["run"],
            Self::Check => &["check"],
            Self::ShowFailure => &["run", "--verbose"],
        };
        let rest = ["--watched", "--lang", locale.code(), "--", problem];
        let jobs = jobs.map(|count| format!("--jobs={count}"));
        Again::start(&[command, jobs.as_deref().as_slice(), &rest].concat())
    }
}

/// Getting ready for `check`, in the time between two runs.
#[derive(Default)]
struct Preparation {
    running: Option<Again>,
    finished: Option<String>,
}

impl Preparation {
    /// A compiler would slow a run that is timed. What is built already is kept.
    fn pause(&mut self) {
        self.running = None;
    }

    fn go_on(&mut self, problem: &str) -> Result<()> {
        if self.running.take_if(Again::has_ended).is_some() {
            self.finished = Some(problem.to_owned());
        }
        if self.running.is_none() && self.finished.as_deref() != Some(problem) {
            let arguments = ["check", "--prepare", "--watched", "--", problem];
            self.running = Some(Again::start_silently(&arguments)?);
        }
        Ok(())
    }
}

/// With no problem, it judges whichever was saved last.
pub fn watch(
    workspace: &Workspace,
    problem: Option<String>,
    jobs: Option<usize>,
    locale: Locale,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let choice = Choice::of(problem);
    let mut watched = vec![
        workspace.path(CONFIG_FILE),
        workspace.layout.solutions.clone(),
    ];
    let mut fixed = None;
    if choice.problem.is_some() {
        let target = choice.resolve(workspace)?;
        watched.push(target.problem.folder);
        watched.extend(target.solutions);
        fixed = Some(target.problem.id);
    } else {
        watched.extend(workspace.solution_folders());
        watched.push(workspace.layout.cases.clone());
    }

    let (mut known, mut running) = (Snapshot::new(), None::<Again>);
    // A path may lead to a solution that no id leads to.
    let path = choice
        .problem
        .clone()
        .filter(|it| Path::new(it).exists() || workspace.path(it).is_file());
    let mut current = path.or(fixed.clone());
    // Whatever ends this must come through here, so that the terminal is put back.
    cancel.catch_ctrl_c();
    let keyboard = Keyboard::open();
    let takes_keys = keyboard.as_ref().is_some_and(Keyboard::is_terminal);
    let mut is_checking = false;
    let mut preparation = Preparation::default();
    loop {
        cancel.check()?;
        let mut task = None;
        while let Some(key) = keyboard.as_ref().and_then(Keyboard::pressed) {
            // The second of each pair is what the same key types on a Korean layout.
            match key.to_ascii_lowercase() {
                'r' | 'ㄱ' => task = Some(Task::Run),
                'c' | 'ㅊ' => task = Some(Task::Check),
                'f' | 'ㄹ' => task = Some(Task::ShowFailure),
                'q' | 'ㅂ' => return Ok(Status::Passed),
                CTRL_C => {
                    cancel.set();
                    return Err(Cancelled.into());
                }
                _ => {}
            }
        }
        let began = Instant::now();
        let seen = snapshot(workspace, &watched);
        if is_checking {
            // The counterexample that it saves must not wipe its report off the screen.
            let is_found = |path: &Path| {
                path.ends_with(made_by::FILE) || path.parent().is_some_and(|it| it.ends_with(FOUND))
            };
            known.retain(|path, _| !is_found(path));
            for (path, &stamp) in seen.iter().filter(|(path, _)| is_found(path)) {
                known.insert(path.clone(), stamp);
            }
        }
        let has_changed = seen != known;
        let cost = began.elapsed();
        if has_changed {
            // Its result would be about files that are gone.
            drop(running.take());
            std::thread::sleep(SETTLING);
            let now = snapshot(workspace, &watched);
            if fixed.is_none() {
                current = last_saved(workspace, &known, &now).or(current);
            }
            known = now;
            task = task.or(Some(Task::Run));
        }
        if let Some(task) = task {
            drop(running.take());
            preparation.pause();
            is_checking = matches!(task, Task::Check);
            reporter.report(Event::FilesChanged);
            match &current {
                Some(problem) => running = Some(task.start(problem, jobs, locale)?),
                None => reporter.report(Event::Watching {
                    problem: None,
                    has_judged: false,
                    takes_keys,
                }),
            }
        }
        if running.take_if(Again::has_ended).is_some() {
            let mut more = borrowed(current.clone()).unwrap_or_default();
            more.retain(|file| {
                !known.contains_key(file)
                    && !watched.contains(file)
                    && !file.ends_with("Cargo.lock")
            });
            known.extend(snapshot(workspace, &more));
            watched.extend(more);
            reporter.report(Event::Watching {
                problem: fixed.as_deref(),
                has_judged: true,
                takes_keys,
            });
        }
        if let (None, Some(problem)) = (&running, &current) {
            preparation.go_on(problem)?;
        }
        // A huge workspace is looked at less often, so that watching stays cheap.
        std::thread::sleep(INTERVAL.max(cost * 5));
    }
}

/// The headers and libraries that a problem's solutions are built from, wherever those lie.
fn borrowed(problem: Option<String>) -> Result<Vec<PathBuf>> {
    // The configuration may have changed since the watch began.
    let workspace = Workspace::find()?;
    let target = Choice::of(problem).resolve(&workspace)?;
    let (settings, mut files) = (&target.problem.settings, Vec::new());
    for source in &target.solutions {
        let language = workspace.language(source, settings, &settings.language)?;
        files.extend(match language.family {
            Some(Family::C) => build::headers_of(source, &language, &workspace.root),
            Some(Family::Rust) => build::library_files_of(source, &workspace),
            _ => Vec::new(),
        });
    }
    Ok(files)
}

fn snapshot(workspace: &Workspace, watched: &[PathBuf]) -> Snapshot {
    let is_built = |path: &Path| {
        path == Path::new("target")
            || path == Path::new("Cargo.lock")
            || path.ends_with("node_modules")
    };
    let files = watched.iter().flat_map(|path| match path.is_dir() {
        true => cases::walk(path, &workspace.root, is_built).unwrap_or_default(),
        false => vec![path.clone()],
    });
    let mut snapshot = Snapshot::new();
    for path in files {
        if let Ok(file) = path.metadata() {
            snapshot.insert(
                path,
                Stamp {
                    modified: file.modified().ok(),
                    size: file.len(),
                },
            );
        }
    }
    snapshot
}

/// The problem with a solution that the newest changed file belongs to.
fn last_saved(workspace: &Workspace, before: &Snapshot, now: &Snapshot) -> Option<String> {
    let index = Index::read(workspace).ok()?;
    let mut changed: Vec<_> = now
        .iter()
        .filter(|&(path, state)| before.get(path) != Some(state))
        .collect();
    changed.sort_by_key(|(_, state)| std::cmp::Reverse(state.modified));
    let mut owners = changed
        .into_iter()
        .take(100)
        .filter_map(|(path, _)| index.owner(path));
    owners
        .find(|listed| !listed.solutions.is_empty())
        .map(|listed| listed.id.clone())
}

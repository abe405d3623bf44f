//! Events on a terminal: quiet on success, and complete on failure.

mod hunts;
mod problem;
mod progress;
mod results;
mod tables;

use std::sync::atomic::{AtomicUsize, Ordering};

use super::terminal::{self, DIM, paint, print};
use super::words::say;
use super::{command_line, escape, imported};
use crate::events::{Event, Reporter};
use crate::model::{Locale, Verbatim};

pub use results::totals;

/// A flood of warnings would bury the results.
const MOST_WARNINGS: usize = 20;

pub struct Console {
    pub locale: Locale,
    /// A line for every case too.
    pub is_verbose: bool,
    /// Otherwise standard output belongs to the JSON document.
    pub shows_results: bool,
    pub warnings: AtomicUsize,
}

impl Reporter for Console {
    fn report(&self, event: Event) {
        let locale = self.locale;
        match event {
            Event::Progress(progress) => terminal::progress(progress::text(progress, locale)),
            Event::Note(note) => terminal::note(note, locale),
            Event::Warning(warning) => {
                if self.warnings.fetch_add(1, Ordering::Relaxed) < MOST_WARNINGS {
                    terminal::warn(warning, locale);
                }
            }
            Event::Error(error) => terminal::error(error, locale),
            _ => {
                if self.shows_results {
                    self.show(event);
                }
            }
        }
        if let Event::Stressed(report) = event
            && let Some(fault) = &report.fault
        {
            match report.counterexample {
                Some(_) => terminal::warn(fault, locale),
                None => terminal::error(fault, locale),
            }
        }
    }
}

impl Console {
    fn show(&self, event: Event) {
        let locale = self.locale;
        match event {
            Event::Progress(_) | Event::Note(_) | Event::Warning(_) | Event::Error(_) => {}
            Event::Done(what) => print(escape::text(&what.wording(locale).to_string())),
            Event::Next(commands) => {
                let lines: Vec<String> = commands.iter().map(|words| command_line(words)).collect();
                imported::next(&lines, locale);
            }
            Event::Product(bytes) => terminal::emit(bytes),
            Event::SolutionJudged { result, labels } => self.row(result, labels),
            Event::Judged(report) => self.judged(report),
            Event::StepEnded(step) => self.step(step),
            Event::CaseFailed(failed) => self.failed_case(failed),
            Event::Suspected(suspect) => self.suspect(suspect),
            Event::Description(text) => print(escape::text(text)),
            Event::Checked(report) => self.checked(report),
            Event::Stressed(report) => self.stressed(report),
            Event::ProblemVerified { id, findings } => self.findings(id, findings),
            Event::Verified(statuses) => self.verified(statuses),
            Event::Imported { imports, review } => {
                terminal::progress(String::new());
                // `listen` goes on, and each import has its own warnings.
                self.warnings.store(0, Ordering::Relaxed);
                imported::show(imports, review, locale);
            }
            Event::Shown(sheet) => self.problem(sheet),
            Event::Introduced(_) => {}
            Event::Listed(rows) => self.list(rows),
            Event::Examined(report) => self.doctor(report),
            Event::Initialised(report) => self.initialised(report),
            Event::FilesChanged => terminal::clear_screen(),
            Event::Watching {
                problem,
                has_judged,
                takes_keys,
            } => {
                let text = match problem.map(escape::line) {
                    _ if !has_judged => say!(
                        locale,
                        "Waiting for a solution to be saved; Ctrl-C ends this.",
                        "풀이를 저장하면 채점합니다. 끝내려면 Ctrl-C를 누르세요."
                    ),
                    Some(id) => say!(
                        locale,
                        "\nWatching {id}; Ctrl-C ends this.",
                        "\n{id} 문제를 지켜보는 중입니다. 끝내려면 Ctrl-C를 누르세요."
                    ),
                    None => say!(
                        locale,
                        "\nWatching every problem; Ctrl-C ends this.",
                        "\n모든 문제를 지켜보는 중입니다. 끝내려면 Ctrl-C를 누르세요."
                    ),
                };
                print(paint(DIM, text));
                if takes_keys && has_judged {
                    print(paint(DIM, super::words::debugging::watch_keys(locale)));
                }
            }
        }
    }

    /// Counts the warnings that were not shown.
    pub fn finish(&self) {
        let given = self.warnings.load(Ordering::Relaxed);
        if let more @ 1.. = given.saturating_sub(MOST_WARNINGS) {
            let text = say!(self.locale, "… and {more} more", "… 외 {more}개").text;
            terminal::warn(&Verbatim(text).into(), self.locale);
        }
    }
}

//! From events to words: on the terminal, as JSON, as JUnit XML and as a page. Every sentence for users is in
//! this module, and nothing else prints.

mod console;
mod diff;
pub mod escape;
mod failure;
mod html;
pub mod imported;
mod json;
mod junit;
pub mod locale;
mod markup;
mod page;
mod statement;
pub mod table;
pub mod terminal;
pub mod usage;
mod words;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::disk::Destination;
use crate::events::{Event, Reporter, Status};
use crate::judge::pool::lock;
use crate::model::{Diagnostic, Locale, Result};
use crate::process::{Cancel, Cancelled};
use crate::text::words::quoted;
use console::Console;
use json::Json;
pub use json::JsonShape;
use page::CheckPage;
pub use words::help::Help;

/// Which reports the user asked for.
#[derive(Default)]
pub struct Wanted {
    pub json: Option<JsonShape>,
    pub junit: Option<PathBuf>,
    pub html: Option<PathBuf>,
    /// A line for every case.
    pub is_verbose: bool,
}

/// Hands each event to every report that is wanted.
pub struct Reports {
    console: Console,
    json: Option<Json>,
    junit: Option<PathBuf>,
    html: Option<PathBuf>,
    page: Mutex<CheckPage>,
    /// A report's file that could not be written.
    failure: Mutex<Option<Diagnostic>>,
}

impl Reports {
    pub fn new(wanted: Wanted, locale: Locale) -> Self {
        Self {
            console: Console {
                locale,
                is_verbose: wanted.is_verbose,
                shows_results: wanted.json.is_none(),
                warnings: 0.into(),
            },
            json: wanted.json.map(Json::new),
            junit: wanted.junit,
            html: wanted.html,
            page: Mutex::default(),
            failure: Mutex::default(),
        }
    }

    /// Removes earlier reports, since a pass must not stand as the report of a run that ends in an error.
    pub fn make_way(&self) -> Result<()> {
        let mut destinations = Vec::new();
        for path in self.junit.iter().chain(&self.html) {
            destinations.push(Destination::claim(path, is_a_report)?);
        }
        destinations.iter().for_each(Destination::clear);
        Ok(())
    }

    /// Reports how the workflow ended.
    pub fn finish(self, ending: Result<Status>, cancel: &Cancel) -> Status {
        terminal::progress(String::new());
        self.console.finish();
        let ending = lock(&self.failure).take().map_or(ending, Err);
        let (status, error) = match ending {
            Ok(status) => (status, None),
            // It is how `watch` and `listen` are meant to end, so it is shown as no error.
            Err(_) if cancel.is_set() => {
                terminal::note(&Cancelled.into(), self.console.locale);
                (Status::CouldNotJudge, Some(Cancelled.into()))
            }
            Err(error) => {
                terminal::error(&error, self.console.locale);
                (Status::CouldNotJudge, Some(error))
            }
        };
        if let Some(json) = self.json {
            json.print(status, error);
        }
        status
    }

    fn save(&self, path: Option<&Path>, document: impl FnOnce() -> String) {
        let Some(path) = path else { return };
        let destination = Destination::claim(path, is_a_report);
        if let Err(error) = destination.and_then(|it| it.write(document().as_bytes())) {
            *lock(&self.failure) = Some(error);
        }
    }
}

impl Reporter for Reports {
    fn report(&self, event: Event) {
        self.console.report(event);
        if let Some(json) = &self.json {
            json.report(event);
        }
        if self.html.is_some() {
            let (mut page, locale) = (lock(&self.page), self.console.locale);
            page.note(event, locale);
            if let Event::Checked(report) = event {
                self.save(self.html.as_deref(), || page.document(report, locale));
            }
        }
        if let Event::Judged(report) = event {
            self.save(self.junit.as_deref(), || junit::document(report));
            self.save(self.html.as_deref(), || {
                html::document(report, self.console.locale)
            });
        }
    }
}

/// Whether a file starts as our reports do.
fn is_a_report(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    let start = harness_text::decode(&start);
    start.starts_with(junit::OPENING) || html::is_our_page(&start)
}

/// A command line for the user to type, which starts the harness the way this one was started.
fn command_line(words: &[impl AsRef<str>]) -> String {
    let is_through_cargo =
        std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
    let mut line = String::from(if is_through_cargo {
        "cargo run -p harness --"
    } else {
        "harness"
    });
    for word in words {
        line = format!("{line} {}", quoted(word.as_ref()));
    }
    line
}

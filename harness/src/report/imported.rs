//! What an import took, what it left, and what to type next.

use unicode_width::UnicodeWidthStr;

use super::escape;
use super::terminal::{self, BOLD, DIM, paint};
use super::words::import::{Row, Tally};
use crate::import::{Imported, Package, Review};
use crate::model::{Locale, Message, show_time};
use crate::workspace::{Problem, Role};

const SHOWN: usize = 12;
const LABEL_WIDTH: usize = 8;
/// The settings that the heading shows, or that matter only to the problem's own programs.
const UNLISTED: [&str; 7] = [
    "title",
    "link",
    "time_limit",
    "memory_limit",
    "programs_language",
    "protocol",
    "validator_success",
];
const ROLES: [Role; 6] = [
    Role::Reference,
    Role::Generator,
    Role::Fixed,
    Role::Validator,
    Role::Checker,
    Role::Interactor,
];

/// The review's doubts are warnings, which the caller shows.
pub fn show(imports: &[Imported], review: &Review, locale: Locale) {
    terminal::print(heading(&review.problem, locale));
    for import in imports {
        let package = &import.package;
        let source = format!("{} ({})", package.source, package.format.wording(locale));
        rows(Row::From, &[source], locale);
        let contents = texts(&contents(package), locale);
        if !contents.is_empty() {
            rows(Row::Found, &[contents.join(", ")], locale);
        }
        let settings = package
            .settings
            .iter()
            .filter(|setting| !UNLISTED.contains(&setting.key.as_str()));
        let settings: Vec<String> = settings.map(|setting| setting.line()).collect();
        rows(Row::Set, &settings, locale);
        rows(Row::LeftOut, &texts(&package.left_out, locale), locale);
        rows(Row::Kept, &texts(&import.kept, locale), locale);
        let wrote = Tally::Wrote {
            files: import.written,
            id: import.id.clone(),
        };
        rows(Row::Wrote, &texts(&[wrote], locale), locale);
    }
}

/// What to type next.
pub fn next(commands: &[String], locale: Locale) {
    rows(Row::Next, commands, locale);
}

fn heading(problem: &Problem, locale: Locale) -> String {
    let settings = &problem.settings;
    let time = match settings.measured_time_limit {
        Some(_) => Tally::MeasuredTime.wording(locale).text,
        None => show_time(settings.limits.time),
    };
    let mut parts = vec![paint(BOLD, escape::line(&problem.id))];
    if !settings.title.is_empty() {
        parts.push(escape::line(&settings.title));
    }
    parts.push(format!("{time}, {}", settings.limits.memory));
    parts.join(" · ")
}

fn contents(package: &Package) -> Vec<Tally> {
    let mut lines = Vec::new();
    if !package.cases.is_empty() {
        lines.push(Tally::Cases(package.cases.len()));
    }
    for role in ROLES {
        let count = package.count_programs(&format!("programs/{}", role.name()));
        if count > 0 {
            lines.push(Tally::Programs { role, count });
        }
    }
    let attempts = package.count_programs("attempts/");
    if attempts > 0 {
        lines.push(Tally::Attempts(attempts));
    }
    if package.has_statement() {
        lines.push(Tally::Statement);
    }
    lines
}

fn texts(messages: &[impl Message], locale: Locale) -> Vec<String> {
    messages.iter().map(|it| it.wording(locale).text).collect()
}

/// The label stands before the first line only.
fn rows(row: Row, lines: &[String], locale: Locale) {
    let mut shown = lines[..lines.len().min(SHOWN)].to_vec();
    if lines.len() > SHOWN {
        shown.push(Tally::More(lines.len() - SHOWN).wording(locale).text);
    }
    let mut label = row.wording(locale).text;
    for line in shown {
        let padding = " ".repeat(LABEL_WIDTH.saturating_sub(label.width()));
        let line = escape::crop(&escape::line(line), 400);
        terminal::print(format!("  {}{padding}  {line}", paint(DIM, &label)));
        label.clear();
    }
}

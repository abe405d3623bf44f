//! Turns the compiler's errors into the one cause that the user can act on.

use std::ops::Range;

use super::diagnostics::Diagnostic;
use super::errors::{Error, Fault, Obstacle, Reason};
use super::load::Sources;
use super::text::Text;

/// A text that was compiled, with the diagnostics' spans moved to the unpruned text.
pub struct Trial {
    pub text: Text,
    pub found: Vec<Diagnostic>,
}

impl Trial {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.found.iter().filter(|found| found.is_fatal())
    }

    pub fn compiles(&self) -> bool {
        self.errors().next().is_none()
    }
}

pub enum Cause {
    /// The errors of the trial with this index are the solution's own.
    Solution(usize),
    Library(Fault),
}

/// `failed` holds three trials: pruned by paths, pruned by names, and `whole`. `libraries` gives each
/// library's bytes in `whole`, and the advice for an error there.
pub fn cause(
    failed: &[Trial],
    whole: &Text,
    libraries: &[(Range<usize>, &Obstacle)],
    sources: &Sources,
) -> Cause {
    if let Some(line) = sources
        .blocked
        .iter()
        .find(|it| failed[0].text.has_line_from(it.origin))
    {
        return Cause::Library(line.error.clone());
    }
    // The whole text also fails on obstacles that the solution never reaches, which hides the cause.
    let longest = if sources.blocked.is_empty() { 2 } else { 1 };
    // An error that only the shortest text has is the pruning's fault.
    let is_real = |error: &Diagnostic| {
        failed[1]
            .errors()
            .any(|other| other.message == error.message)
    };
    let chosen = if failed[0].errors().all(is_real) {
        0
    } else {
        longest
    };
    for error in failed[chosen]
        .errors()
        .filter(|error| error.code != "E0601")
    {
        let message = &error.message;
        let because =
            |obstacle: &Obstacle| obstacle.clone().because(Reason::Compiler(message.clone()));
        let Some(span) = error.spans.first() else {
            return Cause::Library(because(&Obstacle::CompilerFailed));
        };
        let is_missing =
            message.starts_with("cannot find") || matches!(&*error.code, "E0432" | "E0433");
        let procedural = error
            .names()
            .find_map(|name| sources.procedural.get(name))
            .filter(|_| is_missing);
        let library = libraries
            .iter()
            .find(|(bytes, _)| bytes.contains(&span.call))
            .map(|library| library.1);
        if let Some(advice) = procedural.or(library) {
            return Cause::Library(sources.error_at(whole.origin_at(span.call), because(advice)));
        }
    }
    Cause::Solution(chosen)
}

/// rustc's own words on the errors in `text`, pointing at the user's files.
pub fn rendered(text: &Text, found: &[Diagnostic], sources: &Sources) -> Error {
    let mut message = String::new();
    for line in found
        .iter()
        .filter(|found| found.is_error)
        .flat_map(|error| error.rendered.lines())
    {
        let moved = line.split_once(" Main.rs:").and_then(|(arrow, place)| {
            let (number, column) = place.split_once(':')?;
            Some(format!(
                "{arrow} {}:{column}",
                sources.place(text.origin_of_line(number.parse().ok()?))
            ))
        });
        message += moved.as_deref().unwrap_or(line);
        message.push('\n');
    }
    Error::DoesNotCompile(message.trim_end().to_owned())
}

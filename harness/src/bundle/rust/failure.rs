//! Turns the compiler's errors into the one cause that the user can act on.

use std::ops::Range;

use super::Error;
use super::diagnostics::Diagnostic;
use super::load::Sources;
use super::text::Text;

pub struct Failure<'a> {
    /// The unpruned text, which the diagnostics' spans refer to.
    pub whole: &'a Text,
    pub sources: &'a Sources,
    /// Each library's bytes in it, and the advice for an error there.
    pub libraries: Vec<(Range<usize>, &'a String)>,
}

impl Failure<'_> {
    /// `failed` holds each text that was tried, shortest first, with its diagnostics.
    pub fn explain(&self, mut failed: Vec<(Text, Vec<Diagnostic>)>) -> Error {
        let obstacles = &self.sources.obstacles;
        let is_needed = |origin| failed.first().is_some_and(|(text, _)| text.has_line_from(origin));
        if let Some(obstacle) = obstacles.iter().find(|obstacle| is_needed(obstacle.origin)) {
            return Error::CannotBundle(obstacle.message.clone());
        }
        failed.iter_mut().for_each(|(_, found)| found.retain(Diagnostic::is_fatal));
        // The whole text fails on obstacles that the solution never reaches, which hides the cause.
        let (longer, shorter) = match &failed[..] {
            [shorter, longer, _] if !obstacles.is_empty() => (longer, shorter),
            [shorter, .., longer] => (longer, shorter),
            _ => return Error::CannotBundle("the compiler gave no reason".to_owned()),
        };
        // An error that only the shorter text has is the pruning's fault.
        let is_real = |error: &&Diagnostic| longer.1.iter().any(|other| other.message == error.message);
        let (text, errors) = match shorter.1.iter().filter(is_real).collect::<Vec<_>>() {
            errors if errors.is_empty() => (&longer.0, longer.1.iter().collect()),
            errors => (&shorter.0, errors),
        };
        for error in &errors {
            let Some(span) = error.spans.first() else {
                return Error::CannotBundle(format!("the compiler failed: {}", error.message));
            };
            let place = self.sources.place(self.whole.origin_at(span.call));
            let lacks_macro = error.message.starts_with("cannot find attribute")
                || error.message.starts_with("cannot find derive macro");
            if let Some(obstacle) = obstacles.first().filter(|_| lacks_macro) {
                return Error::CannotBundle(format!("{place}: {}\n{}", error.message, obstacle.message));
            }
            let library = self.libraries.iter().find(|(bytes, _)| bytes.contains(&span.call));
            if let Some((_, advice)) = library.filter(|_| error.code != "E0601") {
                return Error::CannotBundle(format!("{place}: {}\n{advice}", error.message));
            }
        }
        self.rendered(text, errors.into_iter())
    }

    /// rustc's own words on `text`, pointing at the user's files.
    pub fn rendered<'a>(&self, text: &Text, errors: impl Iterator<Item = &'a Diagnostic>) -> Error {
        let mut message = String::new();
        for line in errors.flat_map(|error| error.rendered.lines()) {
            let moved = line.split_once(" Main.rs:").and_then(|(arrow, place)| {
                let (number, column) = place.split_once(':')?;
                Some(format!("{arrow} {}:{column}", self.sources.place(text.origin_of_line(number.parse().ok()?))))
            });
            message += moved.as_deref().unwrap_or(line);
            message.push('\n');
        }
        Error::DoesNotCompile(message.trim_end().to_owned())
    }
}

//! A line of the user's own source.

use std::fmt;

use crate::bundle::Bundle;
use crate::source;
use crate::text::names::Root;

#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    /// As reports spell it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Without its indentation.
    pub text: String,
}

impl SourceLine {
    /// The line at `file:line`, if there is such a file and line.
    pub fn read(place: &str, root: &Root) -> Option<Self> {
        let (file, line) = place.rsplit_once(':')?;
        let line: usize = line.parse().ok()?;
        let path = root.0.join(file);
        let source = source::read(&path).ok()?;
        let source = String::from_utf8_lossy(&source);
        let text = source.lines().nth(line.checked_sub(1)?)?;
        Some(Self {
            file: root.name(&path),
            line,
            text: text.trim_start_matches('\u{feff}').trim().to_owned(),
        })
    }

    /// The user's line that became this line of a bundle.
    pub fn in_bundle(bundle: &Bundle, line: usize) -> Option<Self> {
        Self::read(
            &bundle.in_source(&format!("{}:{line}", bundle.plan.language.file)),
            &bundle.root,
        )
    }
}

/// `file:line`, which editors and terminals make a link of.
impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

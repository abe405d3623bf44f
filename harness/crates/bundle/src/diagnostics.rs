//! Reads rustc's JSON diagnostics.

use std::ops::Range;

use serde_json::Value;

pub struct Diagnostic {
    pub is_error: bool,
    /// `E0425`, a lint's name, or nothing.
    pub code: String,
    pub message: String,
    pub rendered: String,
    pub spans: Vec<Span>,
    /// Each fix that rustc suggests, as the edits that it takes.
    pub fixes: Vec<Vec<(Range<usize>, String)>>,
}

pub struct Span {
    pub bytes: Range<usize>,
    /// The first byte of the outermost macro call that led here, or of the span itself.
    pub call: usize,
}

impl Diagnostic {
    pub fn is_lint(&self) -> bool {
        self.code.starts_with(char::is_lowercase)
    }

    /// The last part of each name that the message quotes.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.message
            .split('`')
            .skip(1)
            .step_by(2)
            .filter_map(|path| path.rsplit("::").next())
    }

    /// An error that no lint level can excuse.
    pub fn is_fatal(&self) -> bool {
        self.is_error && !self.is_lint()
    }
}

pub fn parse(output: &str) -> Vec<Diagnostic> {
    let mut all: Vec<_> = output.lines().filter_map(diagnostic).collect();
    all.retain(|found| !found.message.starts_with("aborting due to"));
    all
}

fn diagnostic(line: &str) -> Option<Diagnostic> {
    let text = |value: &Value| value.as_str().unwrap_or("").to_owned();
    let value = serde_json::from_str(line).unwrap_or_else(|_| {
        // A toolchain manager that fails does so in plain text.
        let level = if line.starts_with("error") {
            "error"
        } else {
            "note"
        };
        serde_json::json!({ "level": level, "message": line, "rendered": line })
    });
    let fix = |child| {
        let edits = list(child, "spans").iter();
        edits
            .filter_map(|span| {
                Some((
                    bytes(span)?,
                    span["suggested_replacement"].as_str()?.to_owned(),
                ))
            })
            .collect()
    };
    Some(Diagnostic {
        is_error: value["level"].as_str()?.starts_with("error"),
        code: text(&value["code"]["code"]),
        message: text(&value["message"]),
        rendered: text(&value["rendered"]),
        spans: list(&value, "spans")
            .iter()
            .filter(|span| span["is_primary"] == true)
            .filter_map(span)
            .collect(),
        fixes: list(&value, "children").iter().map(fix).collect(),
    })
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

/// Gives nothing for a span inside the standard library.
fn bytes(span: &Value) -> Option<Range<usize>> {
    let number = |key| usize::try_from(span[key].as_u64()?).ok();
    span["file_name"]
        .as_str()?
        .ends_with("Main.rs")
        .then_some(number("byte_start")?..number("byte_end")?)
}

fn span(mut span: &Value) -> Option<Span> {
    let mut chain = Vec::new();
    while span.is_object() {
        chain.extend(bytes(span));
        span = &span["expansion"]["span"];
    }
    Some(Span {
        bytes: chain.first()?.clone(),
        call: chain.last()?.start,
    })
}

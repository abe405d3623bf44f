//! The answer and the output, side by side.

use harness_compare::Window;

use super::{numbered_line, scrolling};
use crate::judge::{CaseResult, Cause};
use crate::model::Locale;
use crate::report::escape;
use crate::report::markup::text;
use crate::report::words::say;

pub fn side_by_side(result: &CaseResult, locale: Locale) -> Option<String> {
    let evidence = result.evidence.as_ref()?;
    let (answer, output) = match result.cause.as_deref()? {
        Cause::Mismatch(mismatch) => (around(&mismatch.answer), around(&mismatch.output)),
        _ => (
            lines(evidence.answer.as_ref()?, 1, None),
            lines(evidence.output.as_ref()?, 1, None),
        ),
    };
    Some(format!(
        "<div class=\"pair\"><div class=\"answer\"><h3>{}</h3>\n{}</div><div><h3>{}</h3>\n{}</div></div>\n",
        say!(locale, "Expected", "정답"),
        scrolling(&answer),
        say!(locale, "Found", "출력"),
        scrolling(&output)
    ))
}

/// The text around the first difference, whose line is marked.
fn around(window: &Window) -> String {
    let mut bytes = [&window.before[..], &window.after].concat();
    if window.cut_before {
        bytes.splice(..0, "…".bytes());
    }
    if window.cut_after {
        bytes.extend("…".bytes());
    }
    let lines_before = memchr::memchr_iter(b'\n', &window.before).count() as u64;
    lines(
        &bytes,
        window.line.saturating_sub(lines_before),
        Some(window.line),
    )
}

fn lines(bytes: &[u8], first: u64, marked: Option<u64>) -> String {
    let mut markup = String::new();
    for (number, line) in (first..).zip(bytes.split(|&byte| byte == b'\n')) {
        let line = text(&escape::line(line));
        if Some(number) == marked {
            markup += &numbered_line(number, &format!("<mark>{line}</mark>"));
        } else {
            markup += &numbered_line(number, &line);
        }
    }
    // The last line break starts no line.
    let last = first + memchr::memchr_iter(b'\n', bytes).count() as u64;
    markup
        .strip_suffix(&numbered_line(last, ""))
        .unwrap_or(&markup)
        .to_owned()
}

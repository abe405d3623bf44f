//! Reading what a runtime or a sanitizer printed as a program crashed.

use super::mistake::{self, Mistake};
use crate::model::{Exit, Run};

/// The JVM exits with 1 after these, as a checker that rejects an output does.
pub const JVM_REFUSALS: [&str; 3] = [
    "Error: Main method ",
    "Error: Could not find or load main",
    "Error occurred during initialization",
];
/// A deep recursion has thousands, and the user's own are among the first.
const MOST_FRAMES: usize = 40;

/// A panic, an uncaught exception or a sanitizer's report.
#[derive(Clone, Debug, Default)]
pub struct Crash {
    /// In the runtime's own words.
    pub said: Option<String>,
    /// As `file:line`, where `said` does not name it.
    pub place: Option<String>,
    /// The `file:line` of each call, the innermost first. A library's are among them.
    pub stack: Vec<String>,
    pub mistake: Option<Mistake>,
}

impl Crash {
    pub fn of(run: &Run) -> Option<Self> {
        if matches!(run.exit, Exit::Code(0) | Exit::Stopped(_)) {
            return None;
        }
        Self::read(&run.stderr.text())
    }

    fn read(stderr: &str) -> Option<Self> {
        let lines: Vec<&str> = stderr.lines().collect();
        let readers = [
            rust_panic,
            python_traceback,
            java_exception,
            undefined_behaviour,
            address_sanitizer,
            cpp_exception,
            windows_assertion,
            node_or_go_error,
            jvm_refusal,
        ];
        let mut crash = readers.into_iter().find_map(|read| read(&lines))?;
        crash.stack.truncate(MOST_FRAMES);
        crash.mistake = crash.said.as_deref().and_then(mistake::named_by);
        Some(crash)
    }

    fn saying(said: impl Into<String>) -> Self {
        Self {
            said: Some(said.into()),
            ..Self::default()
        }
    }

    /// Applies `rename` to all that may hold a path.
    pub fn rename_files(&mut self, rename: impl Fn(&str) -> String) {
        let texts = self.said.iter_mut().chain(&mut self.place);
        for text in texts.chain(&mut self.stack) {
            *text = rename(text);
        }
    }
}

/// The lines from the first that has `part`.
fn from<'a>(lines: &'a [&'a str], part: &str) -> Option<&'a [&'a str]> {
    Some(&lines[lines.iter().position(|line| line.contains(part))?..])
}

/// `file:line` of a text that starts with it, and may go on with a column or other words.
pub fn leading_place(text: &str) -> Option<String> {
    text.match_indices(':').find_map(|(colon, _)| {
        let digits = text[colon + 1..].bytes().take_while(u8::is_ascii_digit);
        let end = colon + 1 + digits.count();
        (end > colon + 1).then(|| text[..end].to_owned())
    })
}

fn rust_panic(lines: &[&str]) -> Option<Crash> {
    let lines = from(lines, " panicked at ")?;
    let mut place = lines[0].split_once(" panicked at ")?.1.to_owned();
    let mut stack = Vec::from_iter(leading_place(&place));
    let frames = lines.iter().filter_map(|it| it.trim().strip_prefix("at "));
    stack.extend(frames.filter_map(leading_place));
    // A panic inside the standard library has the user's line only in its backtrace.
    if !place.contains("Main.rs:")
        && let Some(caller) = lines
            .iter()
            .find_map(|line| Some(&line[line.find("Main.rs:")?..]))
    {
        place = format!("{caller}:");
    }
    let message = lines.get(1).unwrap_or(&"");
    Some(Crash {
        stack,
        ..Crash::saying(format!("panicked at {place} {message}"))
    })
}

fn python_traceback(lines: &[&str]) -> Option<Crash> {
    let lines = from(lines, "Traceback (most recent call last)")?;
    let place_of = |line: &&str| {
        let (file, rest) = line
            .trim()
            .strip_prefix("File \"")?
            .split_once("\", line ")?;
        Some(format!("{file}:{}", rest.split(',').next()?))
    };
    let stack: Vec<String> = lines.iter().rev().filter_map(place_of).collect();
    Some(Crash {
        place: Some(stack.first()?.clone()),
        stack,
        ..Crash::saying(*lines.last()?)
    })
}

fn java_exception(lines: &[&str]) -> Option<Crash> {
    let lines = from(lines, "Exception in thread \"")?;
    // What fails while a class is set up arrives wrapped in an error that has no line.
    let (lines, said) = match lines.iter().rposition(|it| it.starts_with("Caused by: ")) {
        Some(last) => (&lines[last..], lines[last].split_once(": ")?.1),
        None => (lines, lines[0].split_once("\" ")?.1),
    };
    let stack: Vec<String> = lines
        .iter()
        .filter(|line| line.trim().starts_with("at ") && !line.contains('/'))
        .filter_map(|line| leading_place(line.split_once('(')?.1))
        .collect();
    Some(Crash {
        place: stack.first().cloned(),
        stack,
        ..Crash::saying(said)
    })
}

/// The first stack of a sanitizer's report: `#1 0x55d in solve(int) /folder/Main.cc:5`.
fn sanitizer_stack(report: &[&str]) -> Vec<String> {
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let frames = report.iter().skip_while(|it| !is_frame(it));
    // Only the bundle matters, and its name alone says that it is meant.
    frames
        .take_while(is_frame)
        .filter_map(|line| leading_place(line.rsplit([' ', '/', '\\']).next()?))
        .filter(|place| place.starts_with("Main."))
        .collect()
}

fn undefined_behaviour(lines: &[&str]) -> Option<Crash> {
    let report = from(lines, ": runtime error: ").filter(|it| !it[0].starts_with("panic: "))?;
    let mut stack = Vec::from_iter(leading_place(report[0]));
    stack.extend(sanitizer_stack(report));
    Some(Crash {
        stack,
        ..Crash::saying(report[0].replacen(" runtime error:", "", 1))
    })
}

fn address_sanitizer(lines: &[&str]) -> Option<Crash> {
    let report = from(lines, "ERROR: AddressSanitizer: ")?;
    let (_, kind) = report[0].split_once("AddressSanitizer: ")?;
    let mut what = kind.split(" on ").next()?.split(" (").next()?.to_owned();
    // It only saw the abort, and what came before says why.
    let before = &lines[..lines.len() - report.len()];
    if let Some(why) = debug_container_error(before) {
        what = why;
    } else if let Some(said) = cpp_exception(before).and_then(|it| it.said) {
        what = said;
    } else if let Some(assertion) = assertion(before) {
        what = assertion.rsplit(": ").next()?.to_owned();
    } else if from(report, "points to the zero page").is_some() {
        what += " at a null pointer";
    }
    let stack = sanitizer_stack(report);
    let said = match stack.first() {
        Some(place) => format!("{place}: {what}"),
        None => what,
    };
    Some(Crash {
        stack,
        ..Crash::saying(said)
    })
}

/// What `_GLIBCXX_DEBUG` prints, which it wraps over several lines.
fn debug_container_error(lines: &[&str]) -> Option<String> {
    let lines = from(from(lines, "In function:")?, "Error: ")?;
    let paragraph = lines.iter().take_while(|line| !line.is_empty());
    let words: Vec<&str> = paragraph.flat_map(|it| it.split_whitespace()).collect();
    Some(words.get(1..)?.join(" "))
}

fn assertion<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let says_so = |line: &&&str| line.contains("Assertion ") || line.contains(": assertion ");
    lines.iter().rfind(says_so).copied()
}

/// Windows has two forms: one line, or `File:` and `Expression:` on lines of their own.
fn windows_assertion(lines: &[&str]) -> Option<Crash> {
    let lines = from(lines, "Assertion failed")?;
    let after = |start| lines.iter().find_map(|line| line.strip_prefix(start));
    let (condition, (file, line)) = match after("Assertion failed: ") {
        Some(rest) => {
            let (condition, place) = rest.rsplit_once(", file ")?;
            (condition, place.rsplit_once(", line ")?)
        }
        None => (
            after("Expression: ")?,
            after("File: ")?.rsplit_once(", Line ")?,
        ),
    };
    let place = leading_place(&format!("{file}:{line}"))?;
    Some(Crash {
        stack: vec![place.clone()],
        ..Crash::saying(format!("{place}: Assertion `{condition}' failed."))
    })
}

fn cpp_exception(lines: &[&str]) -> Option<Crash> {
    let lines = from(lines, "terminate called after throwing")
        .or_else(|| from(lines, "libc++abi: terminating"))?;
    let mut said = lines[0].trim().to_owned();
    if let Some(what) = lines.get(1).filter(|it| it.contains("what():")) {
        said = format!("{said}, {}", what.trim());
    }
    Some(Crash::saying(said))
}

fn node_or_go_error(lines: &[&str]) -> Option<Crash> {
    from(lines, "Node.js v").or_else(|| from(lines, "goroutine "))?;
    let panic = from(lines, "panic: ").or_else(|| from(lines, "fatal error: "));
    let line = match panic {
        Some(lines) => lines.first(),
        None => lines.iter().rfind(|line| line.contains("Error: ")),
    };
    // Node has `at solve (/a.js:3:5)` or `at /a.js:3:5`, and Go a tab before the path.
    let place_of = |line: &&str| match line.trim().strip_prefix("at ") {
        Some(frame) if frame.ends_with(')') => leading_place(frame.split_once(" (")?.1),
        Some(frame) => leading_place(frame),
        None => leading_place(line.strip_prefix('\t')?),
    };
    Some(Crash {
        said: line.map(|line| (*line).to_owned()),
        stack: lines.iter().filter_map(place_of).collect(),
        ..Crash::default()
    })
}

fn jvm_refusal(lines: &[&str]) -> Option<Crash> {
    let refusal = JVM_REFUSALS.into_iter().find_map(|it| from(lines, it))?;
    Some(Crash::saying(refusal[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_ends_with_its_line() {
        for (text, place) in [
            (r"C:\my work\a.rs:3:5:", Some(r"C:\my work\a.rs:3")),
            ("/a: b/Main.go:8 +0x1d", Some("/a: b/Main.go:8")),
            ("Native Method)", None),
        ] {
            assert_eq!(leading_place(text).as_deref(), place);
        }
    }

    #[test]
    fn a_failed_assertion_on_windows_has_its_place() {
        for stderr in [
            "Assertion failed!\n\nProgram: a.exe\nFile: Main.cc, Line 2\n\nExpression: f(a, b)",
            "Assertion failed: f(a, b), file Main.cc, line 2",
        ] {
            let said = Crash::read(stderr).unwrap().said.unwrap();
            assert_eq!(said, "Main.cc:2: Assertion `f(a, b)' failed.");
        }
    }

    #[test]
    fn a_wrapped_java_exception_is_read_from_its_cause() {
        let crash = Crash::read(
            "Exception in thread \"main\" java.lang.ExceptionInInitializerError\n\
             Caused by: java.lang.ArithmeticException: / by zero\n\tat Main.<clinit>(Main.java:2)",
        )
        .unwrap();
        assert_eq!(crash.stack, ["Main.java:2"]);
        assert_eq!(crash.mistake, Some(Mistake::DivisionByZero));
    }
}

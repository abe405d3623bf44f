//! Baekjoon's own wording, which its pages and the archives of them share.

use crate::import::notes::FormatName;
use crate::import::package::{Label, Need, Package, Sample};
use crate::import::{ids, tolerance};
use crate::text::names::composed;
use crate::workspace::many_answers::freedom_in;

/// The usual parts of a statement, by their names in pages and archives, with their headings.
pub const SECTIONS: [(&str, &str); 5] = [
    ("description", "문제"),
    ("input", "입력"),
    ("output", "출력"),
    ("limit", "제한"),
    ("hint", "힌트"),
];

/// The problem that a link leads to. A link into a contest has another kind of number.
pub fn number_in(link: &str) -> Option<u32> {
    let (_, rest) = ["acmicpc.net/problem/", "//boj.kr/"]
        .iter()
        .find_map(|site| link.split_once(site))?;
    ids::number(rest.split(['/', '?', '#']).next()?.trim())
}

pub fn package(format: FormatName, number: Option<u32>, title: &str) -> Package {
    let mut package = Package {
        id: number.map(ids::of_number),
        is_baekjoon: true,
        ..Package::new(format)
    };
    package.set_text("title", title);
    if let Some(number) = number {
        package.set_text("link", &format!("https://www.acmicpc.net/problem/{number}"));
    }
    package
}

/// Reads cells like `0.5 초 (추가 시간 없음)`.
pub fn set_limits(package: &mut Package, time: &str, memory: &str) {
    for (kind, cell, no_bonus) in [
        ("time", time, "추가시간없음"),
        ("memory", memory, "추가메모리없음"),
    ] {
        let cell = composed(cell);
        let limit = cell.split('(').next().unwrap_or_default();
        if !limit.trim().is_empty() {
            package.set_limit(&format!("{kind}_limit"), limit);
        }
        if cell
            .split_whitespace()
            .collect::<String>()
            .contains(no_bonus)
        {
            package.set(&format!("{kind}_bonus"), "false");
        }
    }
}

/// Takes the tolerance from the statement's part on output, and guesses whether several outputs are right.
///
/// Baekjoon allows an error only under its special-judge label, whatever the words say. Where the label is not
/// known, it takes plain words about an error, and an answer in the samples that is a fraction.
pub fn read_output(package: &mut Package, text: &str, samples: &[Sample]) {
    let text = composed(text).to_lowercase();
    let stated = tolerance::stated_in(&text, package.label == Label::SpecialJudge);
    if package.label == Label::Exact {
        if stated.is_some() {
            // Said outright, so that a source without labels does not add its guess later.
            package.set_text("tolerance", "none");
        }
        return;
    }
    if freedom_in(&text).is_some() {
        package.needs(Need::Checker);
    }
    let is_special = package.label == Label::SpecialJudge;
    if is_special || text.contains("오차") || tolerance::stated_in(&text, true).is_some() {
        package.needs(Need::ToleranceOrChecker);
    }
    if let Some(value) = stated
        && (is_special || tolerance::most_decimals(samples) > 0)
    {
        package.set("tolerance", &value);
    }
}

/// For a source without labels. An interactive problem has no part on output, asks for flushing, or says what it is.
pub fn seems_interactive(statement: &str, output: &str, samples: &[Sample]) -> bool {
    const SAYS_INTERACTIVE: [&str; 3] = ["인터랙티브 문제", "인터렉티브 문제", "is an interactive"];
    let text = statement.to_lowercase();
    let hints_at_it = output.is_empty() || text.contains("flush");
    hints_at_it && samples.iter().any(is_dialogue)
        || SAYS_INTERACTIVE.iter().any(|words| text.contains(words))
}

/// Each side leaves blank lines where the other speaks, and questions usually start with a mark.
fn is_dialogue(sample: &Sample) -> bool {
    let output = sample.answer.as_deref().unwrap_or_default();
    let has_gaps = |text: &str| text.trim_end().lines().any(|line| line.trim().is_empty());
    has_gaps(&sample.input) && has_gaps(output) || output.lines().any(|line| line.starts_with("? "))
}

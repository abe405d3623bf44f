//! Results as one page that needs no other file and runs no script.

use super::console;
use super::failure::{self, Block, Label};
use super::markup::text;
use super::words::say;
use crate::events::judging::{Caseless, Report};
use crate::judge::{CaseResult, SolutionResult};
use crate::model::{Limits, Locale, Message, Usage, Verdict, show_time};

/// From this share of a limit, a bar changes colour.
const CLOSE: f64 = 0.7;
const OPENING: &str = "<!DOCTYPE html>\n";
const AFTER_TITLE: &str = " · harness</title>\n<style>\n";

pub fn document(report: &Report, locale: Locale) -> String {
    let totals = console::totals(&report.results, locale);
    let counts: Vec<String> = totals
        .solutions
        .into_iter()
        .map(|(words, _)| words)
        .collect();
    let summary = if counts.is_empty() {
        say!(locale, "Nothing to judge", "채점할 것이 없습니다").text
    } else {
        counts.join(", ")
    };
    let mut body: String = report
        .results
        .iter()
        .map(|result| solution(result, locale))
        .collect();
    body.extend(report.caseless.iter().map(|it| caseless(it, locale)));
    let heading = format!("<h1>{summary} <small>{}</small></h1>\n", totals.cases);
    page(&summary, &(heading + &body), locale)
}

/// Its policy forbids scripts and requests, in case any text should ever get through as markup.
pub fn page(title: &str, body: &str, locale: Locale) -> String {
    format!(
        "{OPENING}<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}{AFTER_TITLE}{}</style>\n{body}</html>\n",
        locale.code(),
        include_str!("page.css")
    )
}

pub fn is_our_page(start: &str) -> bool {
    start.starts_with(OPENING) && start.contains(AFTER_TITLE)
}

fn solution(result: &SolutionResult, locale: Locale) -> String {
    let open = if result.verdict == Verdict::Accepted {
        ""
    } else {
        " open"
    };
    let (mut score, mut usage, mut body) = (String::new(), String::new(), String::new());
    if !result.cases.is_empty() {
        score = format!(
            " · {}/{}",
            result.count(Verdict::Accepted),
            result.cases.len()
        );
        usage = bars(result.peak(), result.limits, locale);
    }
    if let Some(cause) = &result.cause {
        body += &format!(
            "<pre class=\"errors\">{}</pre>\n",
            text(&failure::first_lines(cause.wording(locale), 200).join("\n"))
        );
    }
    body.extend(
        result
            .cases
            .iter()
            .map(|it| case(it, result.limits, locale)),
    );
    format!(
        "<details{open}>\n<summary class=\"row\">{}<span class=\"name\"><b>{}</b> <small>{}{score}</small></span>{usage}</summary>\n{body}</details>\n",
        badge(result.verdict, locale),
        text(&result.problem),
        text(&result.solution)
    )
}

fn caseless(caseless: &Caseless, locale: Locale) -> String {
    format!(
        "<details open>\n<summary class=\"row\">{}<span class=\"name\"><b>{}</b> <small>{}</small></span></summary>\n<pre class=\"errors\">{}</pre>\n</details>\n",
        badge(Verdict::Unchecked, locale),
        text(&caseless.problem),
        text(&caseless.solution),
        say!(
            locale,
            "It has no cases, so it was not judged.",
            "케이스가 없어서 채점하지 않았습니다."
        )
    )
}

fn case(case: &CaseResult, limits: Limits, locale: Locale) -> String {
    let mut row = format!(
        "{}<span class=\"name\">{}",
        badge(case.verdict, locale),
        text(&case.name)
    );
    if case.verdict != Verdict::Accepted {
        row += &format!(" <small>{}</small>", case.verdict.wording(locale));
    }
    row += "</span>";
    if !case.usage.wall.is_zero() {
        row += &bars(case.usage, limits, locale);
    }
    let blocks: String = failure::blocks(case, locale)
        .iter()
        .map(|it| block(it, locale))
        .collect();
    let blocks = if blocks.is_empty() {
        blocks
    } else {
        format!("<dl>{blocks}</dl>")
    };
    format!("<div class=\"row\">{row}</div>{blocks}\n")
}

pub fn block(Block { label, lines }: &Block, locale: Locale) -> String {
    let line = |line: &String| match (label, line.chars().next()) {
        (Label::Diff, Some('-')) => format!("<span class=\"good\">{}</span>", text(line)),
        (Label::Diff, Some('+')) => format!("<span class=\"bad\">{}</span>", text(line)),
        _ => text(line),
    };
    let class = if matches!(
        label,
        Label::Fault
            | Label::Note
            | Label::Hint
            | Label::Line
            | Label::HotLine
            | Label::Warning
            | Label::Found
    ) {
        " class=\"prose\""
    } else {
        ""
    };
    format!(
        "<dt>{}</dt><dd><pre{class}>\n{}</pre></dd>",
        label.wording(locale),
        lines.iter().map(line).collect::<Vec<_>>().join("\n")
    )
}

pub fn badge(verdict: Verdict, locale: Locale) -> String {
    let (class, code) = match verdict {
        Verdict::Accepted => ("good", verdict.code()),
        Verdict::Unchecked => ("open", "?"),
        Verdict::Skipped => ("open", "–"),
        Verdict::JudgeError => ("open", verdict.code()),
        _ => ("bad", verdict.code()),
    };
    format!(
        "<span class=\"badge {class}\" title=\"{}\">{code}</span>",
        verdict.wording(locale)
    )
}

fn bars(usage: Usage, limits: Limits, locale: Locale) -> String {
    let (time, memory) = usage.shares(limits);
    let bar = |kind: &str, share: f64, used: String, limit: String| {
        let class = if share > 1.0 {
            "bad"
        } else if share > CLOSE {
            "open"
        } else {
            "good"
        };
        let (width, limit) = (
            (share * 100.0).min(100.0),
            say!(locale, "of {limit}", "/ {limit}"),
        );
        format!(
            "<span class=\"{kind}\">{used} <small>{limit}</small>\
             <span class=\"track\"><span class=\"{class}\" style=\"width:{width:.1}%\"></span></span></span>"
        )
    };
    bar("time", time, show_time(usage.cpu), show_time(limits.time))
        + &bar(
            "memory",
            memory,
            usage.memory.to_string(),
            limits.memory.to_string(),
        )
}

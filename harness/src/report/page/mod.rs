//! The page of `check --html`: the steps, the failure, the source, the growth and the statement.
//! It has no script and loads nothing, and all text from outside goes through [`text`].

mod chart;
mod outputs;
mod problem;

use super::failure::{self, Block, Label};
use super::markup::text;
use super::words::say;
use super::{command_line, html};
use crate::events::check::{Mark, Remark, Report, Step};
use crate::events::hunting::FailedCase;
use crate::events::overview::Subject;
use crate::events::{Event, Status};
use crate::model::{Locale, Message, Wording};

/// Of a longer source, this many lines are shown around the marked one.
const MOST_SOURCE_LINES: usize = 3000;

/// What is known before the check ends.
#[derive(Default)]
pub struct CheckPage {
    subject: Option<Subject>,
    failure: Option<Section>,
    /// Places as `file:line`.
    blamed: Vec<String>,
    warned: Vec<String>,
}

#[derive(Clone)]
struct Section {
    id: &'static str,
    title: String,
    body: String,
}

impl Section {
    fn new(id: &'static str, title: Wording, body: String) -> Self {
        let title = text(&title.text);
        Self { id, title, body }
    }
}

impl CheckPage {
    pub fn note(&mut self, event: Event, locale: Locale) {
        match event {
            Event::Introduced(subject) => self.subject = Some(subject.clone()),
            Event::CaseFailed(failed) => {
                self.note_failure(failed, say!(locale, "Failure", "반례"), "")
            }
            Event::Suspected(suspect) => {
                let doubt = suspect.wording(locale);
                let lead = say!(
                    locale,
                    "This is a suspicion, and no verdict: {doubt}",
                    "판정이 아니라 의심입니다: {doubt}"
                );
                let mut lead = format!("<p class=\"open\">{}</p>\n", text(&lead.text));
                if let Some(draft) = &suspect.draft {
                    lead += &scrolling(&text(draft));
                }
                self.note_failure(&suspect.case, say!(locale, "Suspicion", "의심"), &lead);
            }
            _ => {}
        }
    }

    fn note_failure(&mut self, failed: &FailedCase, title: Wording, lead: &str) {
        let (locale, result) = (title.locale, &failed.result);
        let mut blocks = failure::blocks(result, locale);
        let side_by_side = outputs::side_by_side(result, locale);
        if side_by_side.is_some() {
            blocks.retain(|block| !matches!(block.label, Label::Diff | Label::Output));
        }
        if let Some(origin) = &failed.origin {
            blocks.push(Block::line(Label::Found, origin.wording(locale).text));
        }
        if let Some(words) = &failed.again {
            blocks.push(Block::line(Label::Again, command_line(words)));
        }
        let mut file = String::new();
        if let Some(evidence) = &result.evidence {
            file = text(&evidence.input_file);
            let crash = evidence.crash_line.as_ref().map(|it| &it.at);
            let hot = evidence.hot_line.as_ref().map(|it| &it.at);
            let faults = evidence.fault_lines.iter().map(|it| &it.at);
            self.blamed = crash
                .or(hot)
                .into_iter()
                .chain(faults)
                .map(ToString::to_string)
                .collect();
            self.warned = evidence
                .warnings
                .iter()
                .map(|it| it.place.clone())
                .collect();
        }
        let blocks: String = blocks.iter().map(|it| html::block(it, locale)).collect();
        let body = format!(
            "{lead}<p>{} <b>{}</b> <small>{file}</small></p>\n<dl>{blocks}</dl>\n{}",
            html::badge(result.verdict, locale),
            result.verdict.wording(locale),
            side_by_side.unwrap_or_default()
        );
        self.failure = Some(Section::new("failure", title, body));
    }

    pub fn document(&self, report: &Report, locale: Locale) -> String {
        let mut sections = vec![steps(report, locale)];
        sections.extend(self.failure.clone());
        if let Some(growth) = &report.growth {
            let chart = chart::figure(growth, report.limits.time, locale);
            sections.push(Section::new(
                "growth",
                say!(locale, "Time against size", "크기에 따른 시간"),
                chart,
            ));
        }
        let mut name = text(&report.problem);
        if let Some(subject) = &self.subject {
            name =
                text(format!("{} {}", report.problem, subject.problem.settings.title).trim_end());
            sections.push(Section::new(
                "source",
                say!(locale, "Source", "소스 코드"),
                self.source(subject, locale),
            ));
            let statement = problem::sheet(&subject.problem, locale);
            sections.push(Section::new(
                "statement",
                say!(locale, "Statement", "지문"),
                statement,
            ));
        }

        let (class, outcome) = outcome(report, locale);
        let mut body =
            format!("<header><h1>{name}</h1>\n<p class=\"outcome {class}\">{outcome}</p>\n<nav>");
        for Section { id, title, .. } in &sections {
            body += &format!("<a href=\"#{id}\">{title}</a>");
        }
        body += "</nav></header>\n<main>\n";
        for Section {
            id,
            title,
            body: content,
        } in &sections
        {
            body += &format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{content}</section>\n");
        }
        html::page(
            &format!("{name} · {outcome}"),
            &(body + "</main>\n"),
            locale,
        )
    }

    fn source(&self, subject: &Subject, locale: Locale) -> String {
        let line_of = |place: &String| {
            let line = place.strip_prefix(&subject.solution)?.strip_prefix(':')?;
            line.parse::<usize>().ok()
        };
        let all_blamed: Vec<usize> = self.blamed.iter().filter_map(line_of).collect();
        let blamed = all_blamed.first().copied();
        let warned: Vec<usize> = self.warned.iter().filter_map(line_of).collect();
        let mut heading = format!("<small>{}</small>", text(&subject.solution));
        if let Some(line) = blamed {
            let words = say!(locale, "go to line {line}", "{line}번째 줄로 가기");
            heading += &format!(" <a href=\"#blamed\">{words}</a>");
        }
        let skipped = blamed.unwrap_or(0).saturating_sub(MOST_SOURCE_LINES / 2);
        let numbered = (1..).zip(subject.source.lines());
        let mut lines = String::new();
        for (number, line) in numbered.skip(skipped).take(MOST_SOURCE_LINES) {
            let mut line = text(line);
            if Some(number) == blamed {
                line = format!("<mark id=\"blamed\">{line}</mark>");
            } else if all_blamed.contains(&number) {
                line = format!("<mark>{line}</mark>");
            } else if warned.contains(&number) {
                line = format!("<mark class=\"warned\">{line}</mark>");
            }
            lines += &numbered_line(number as u64, &line);
        }
        format!("<p>{heading}</p>\n{}", scrolling(&lines))
    }
}

/// The number is drawn by the style sheet, so it is not copied with the text.
fn numbered_line(number: u64, markup: &str) -> String {
    format!("<span data-line=\"{number}\">{markup}</span>\n")
}

/// It takes the focus, so that the arrow keys can scroll it.
fn scrolling(markup: &str) -> String {
    format!("<pre class=\"box\" tabindex=\"0\">\n{markup}</pre>\n")
}

fn outcome(report: &Report, locale: Locale) -> (&'static str, Wording) {
    let is_complete = report.skipped() == 0 && report.reach.next_step().is_none();
    match report.status {
        Status::Failed => (
            "bad",
            say!(locale, "Not ready to upload", "아직 제출하면 안 됩니다"),
        ),
        Status::CouldNotJudge => (
            "open",
            say!(
                locale,
                "The solution could not be judged",
                "풀이를 채점할 수 없었습니다"
            ),
        ),
        Status::Suspect => (
            "open",
            say!(
                locale,
                "Nothing is proved wrong, but there is a suspicion",
                "틀렸다는 증거는 없지만 의심스러운 입력이 있습니다"
            ),
        ),
        Status::Passed if is_complete => (
            "good",
            say!(locale, "Every step passed", "모든 단계를 통과했습니다"),
        ),
        Status::Passed => (
            "open",
            say!(
                locale,
                "Nothing failed, but not everything was tried",
                "실패는 없지만 다 확인하지는 못했습니다"
            ),
        ),
    }
}

fn steps(report: &Report, locale: Locale) -> Section {
    let rows: String = report.steps.iter().map(|it| step(it, locale)).collect();
    let mut body = format!("<table class=\"steps\">\n{rows}</table>\n");
    let mut notes = Vec::new();
    if report.steps.iter().all(|step| step.mark != Mark::Failed) {
        notes.push(report.reach.wording(locale));
        if let Some(next) = report.reach.next_step() {
            notes.push(next.wording(&report.problem, &report.folder, locale));
        }
    }
    if let Some(file) = &report.upload {
        notes.push(say!(locale, "Upload this: {file}", "제출할 파일: {file}"));
    }
    for note in notes {
        body += &format!("<p>{}</p>\n", text(&note.text));
    }
    if report.steps.iter().all(|step| step.mark != Mark::Failed)
        && let [heading, lines @ ..] =
            &failure::lines_not_run(report.reach.lines_not_run().unwrap_or_default(), locale)[..]
    {
        body += &format!(
            "<p>{}</p>\n{}",
            text(heading),
            scrolling(&text(&lines.join("\n")))
        );
    }
    Section::new("steps", say!(locale, "Steps", "단계"), body)
}

fn step(step: &Step, locale: Locale) -> String {
    let (class, mark) = match step.mark {
        Mark::Passed => ("good", say!(locale, "ok", "통과")),
        Mark::Failed => ("bad", say!(locale, "failed", "실패")),
        Mark::Suspect => ("open", say!(locale, "suspect", "의심")),
        Mark::Skipped => ("open", say!(locale, "skipped", "건너뜀")),
    };
    let mut remarks = String::new();
    for remark in &step.remarks {
        let words = text(&failure::first_lines(remark.wording(locale), 200).join("\n"));
        remarks += &match remark {
            Remark::Error(_) => scrolling(&words),
            _ => format!("<div>{words}</div>"),
        };
    }
    let name = step.name.wording(locale);
    format!("<tr><td class=\"{class}\">{mark}<th scope=\"row\">{name}<td>{remarks}\n")
}

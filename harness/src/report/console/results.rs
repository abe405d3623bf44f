//! Solutions and cases, as `all` and `run` show them.

use anstyle::Style;

use super::Console;
use crate::events::judging::{Labels, Report};
use crate::judge::{CaseResult, SolutionResult, Summary};
use crate::model::{Locale, Message, Verdict, show_time};
use crate::report::failure::{self, Block, Label};
use crate::report::table::{self, pad, width};
use crate::report::terminal::{BOLD, DIM, GREEN, RED, YELLOW, paint, print};
use crate::report::words::{counted, say, some_of};
use crate::report::{command_line, escape};

const UNCHECKED_SHOWN: usize = 5;

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::Unchecked | Verdict::Skipped | Verdict::JudgeError => YELLOW.bold(),
        _ => RED.bold(),
    }
}

pub(super) fn code(verdict: Verdict) -> String {
    paint(style(verdict), verdict.code())
}

impl Console {
    /// One solution's line.
    pub(super) fn row(&self, result: &SolutionResult, labels: &Labels) {
        let (locale, label) = (self.locale, escape::line(labels.label(result)));
        let mut row = format!(
            "{}  {}",
            pad(&label, labels.columns),
            pad(&code(result.verdict), 3)
        );
        if !result.cases.is_empty() {
            let (peak, time, memory) = (
                result.peak(),
                show_time(result.limits.time),
                result.limits.memory,
            );
            let score = format!("{}/{}", result.count(Verdict::Accepted), result.cases.len());
            row += &format!(
                " {score:>7}  {:>8} {}  {:>8} {}",
                show_time(peak.cpu),
                paint(DIM, say!(locale, "of {time:6}", "/ {time:6}")),
                peak.memory,
                paint(DIM, say!(locale, "of {memory}", "/ {memory}"))
            );
        }
        if result.are_cases_made {
            row += &format!(
                "  {}",
                paint(DIM, say!(locale, "on made cases", "만든 케이스"))
            );
        }
        if locale == Locale::Korean {
            row += &format!(
                "  {}",
                paint(style(result.verdict), result.verdict.wording(locale))
            );
        }
        print(row.trim_end());
        if self.is_verbose && !result.cases.is_empty() {
            let line = |case: &CaseResult| {
                vec![
                    format!("  {}", escape::line(&case.name)),
                    code(case.verdict),
                    format!("{:>8}", show_time(case.usage.cpu)),
                    format!("{:>8}", case.usage.memory),
                ]
            };
            print(table::render(
                &result.cases.iter().map(line).collect::<Vec<_>>(),
            ));
        }
    }

    pub(super) fn judged(&self, report: &Report) {
        for result in &report.results {
            self.details(result, report);
        }
        let totals = totals(&report.results, self.locale);
        if totals.solutions.is_empty() {
            return print(say!(
                self.locale,
                "This shard has nothing to judge.",
                "이 샤드에는 채점할 것이 없습니다."
            ));
        }
        print(format!(
            "\n{} · {} · {:.1} s",
            painted(totals.solutions),
            totals.cases,
            report.elapsed.as_secs_f64()
        ));
    }

    /// Everything of a solution that did not pass.
    fn details(&self, result: &SolutionResult, report: &Report) {
        let (locale, label) = (self.locale, report.labels.label(result));
        if let Some(cause) = &result.cause {
            let lines = failure::first_lines(cause.wording(locale), 60).join("\n  ");
            print(format!(
                "\n{}\n  {lines}",
                self.heading(&[label], result.verdict, &result.solution)
            ));
        }
        let failures: Vec<&CaseResult> = result
            .cases
            .iter()
            .filter(|it| it.verdict.is_failure())
            .collect();
        if let [only] = &result.cases[..]
            && only.verdict == Verdict::Accepted
            && only.evidence.is_some()
        {
            return self.case(label, only, Vec::new());
        }
        let [first, others @ ..] = &failures[..] else {
            if let Some(suspected) = result.first_suspicion() {
                return self.case(label, suspected, Vec::new());
            }
            let unchecked = result
                .cases
                .iter()
                .filter(|case| case.verdict == Verdict::Unchecked);
            for case in unchecked.take(UNCHECKED_SHOWN) {
                self.case(label, case, Vec::new());
            }
            if let more @ 1.. = result
                .count(Verdict::Unchecked)
                .saturating_sub(UNCHECKED_SHOWN)
            {
                print(say!(
                    locale,
                    "\n… and {more} more unchecked; `--case NAME` shows one",
                    "\n… 채점하지 않은 케이스가 {more}개 더 있습니다. `--case NAME`으로 볼 수 있습니다"
                ));
            }
            return;
        };
        let mut extra = vec![Block::line(
            Label::Again,
            command_line(&report.again(result, &first.name)),
        )];
        if !others.is_empty() {
            let names: Vec<String> = others
                .iter()
                .map(|it| format!("{} ({})", it.name, it.verdict.code()))
                .collect();
            extra.push(Block::line(Label::Also, some_of(&names, locale).text));
        }
        self.case(label, first, extra);
        // The exit status will be about this one.
        if first.verdict != Verdict::JudgeError
            && let Some(unjudged) = others.iter().find(|it| it.verdict == Verdict::JudgeError)
        {
            self.case(label, unjudged, Vec::new());
        }
    }

    pub(super) fn case(&self, label: &str, case: &CaseResult, extra: Vec<Block>) {
        let file = case
            .evidence
            .as_ref()
            .map_or("", |evidence| &evidence.input_file);
        let new = say!(self.locale, "a new input", "새 입력").text;
        let name = if case.name.is_empty() {
            &new
        } else {
            &case.name
        };
        let mut blocks = failure::blocks(case, self.locale);
        blocks.extend(extra);
        print(format!(
            "\n{}{}",
            self.heading(&[label, name], case.verdict, file),
            self.blocks(&blocks)
        ));
    }

    pub(super) fn blocks(&self, blocks: &[Block]) -> String {
        let label_of = |block: &Block| block.label.wording(self.locale).text;
        let columns = blocks
            .iter()
            .map(|block| width(&label_of(block)))
            .max()
            .unwrap_or(0);
        let mut text = String::new();
        for block in blocks {
            let mut label = label_of(block);
            for line in &block.lines {
                let style = match (block.label, line.chars().next()) {
                    (Label::Diff, Some('-')) => GREEN,
                    (Label::Diff, Some('+')) => RED,
                    (Label::Diff, _) => DIM,
                    _ => Style::new(),
                };
                text += &format!(
                    "\n  {}  {}",
                    paint(DIM, pad(&label, columns)),
                    paint(style, line)
                );
                label.clear();
            }
        }
        text
    }

    fn heading(&self, names: &[&str], verdict: Verdict, file: &str) -> String {
        let mut heading: String = names
            .iter()
            .map(|name| format!("{} · ", paint(BOLD, escape::line(name))))
            .collect();
        let (words, code) = (verdict.wording(self.locale), verdict.code());
        heading += &paint(
            style(verdict),
            say!(self.locale, "{words}", "{words} ({code})"),
        );
        if !file.is_empty() {
            heading += &format!("    {}", paint(DIM, escape::line(file)));
        }
        heading
    }
}

pub struct Totals {
    /// How many fared how.
    pub solutions: Vec<(String, Style)>,
    pub cases: String,
}

pub fn totals(results: &[SolutionResult], locale: Locale) -> Totals {
    let total = |verdict| {
        results
            .iter()
            .map(|result| result.count(verdict))
            .sum::<usize>()
    };
    let run = results.iter().map(|it| it.cases.len()).sum::<usize>() - total(Verdict::Skipped);
    let mut cases = counted(run, say!(locale, "case", "케이스"));
    if let unchecked @ 1.. = total(Verdict::Unchecked) {
        cases = say!(
            locale,
            "{cases}, {unchecked} of them unchecked",
            "{cases} (그중 {unchecked}개는 채점하지 않음)"
        );
    }
    Totals {
        solutions: counts(Summary::of(results), locale),
        cases: cases.text,
    }
}

pub(super) fn counts(summary: Summary, locale: Locale) -> Vec<(String, Style)> {
    let Summary {
        passed,
        failed,
        suspected,
        unchecked,
        unjudged,
    } = summary;
    let all = [
        (
            passed,
            say!(locale, "{passed} passed", "통과 {passed}"),
            GREEN,
        ),
        (
            failed,
            say!(locale, "{failed} failed", "실패 {failed}"),
            RED,
        ),
        (
            suspected,
            say!(locale, "{suspected} suspected", "의심 {suspected}"),
            YELLOW,
        ),
        (
            unchecked,
            say!(locale, "{unchecked} unchecked", "채점하지 않음 {unchecked}"),
            YELLOW,
        ),
        (
            unjudged,
            say!(
                locale,
                "{unjudged} could not be judged",
                "채점 불가 {unjudged}"
            ),
            YELLOW,
        ),
    ];
    let present = all.into_iter().filter(|(count, ..)| *count > 0);
    present
        .map(|(_, words, style)| (words.text, style))
        .collect()
}

pub(super) fn painted(counts: Vec<(String, Style)>) -> String {
    let painted: Vec<String> = counts
        .into_iter()
        .map(|(words, style)| paint(style.bold(), words))
        .collect();
    painted.join(", ")
}

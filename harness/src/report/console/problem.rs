//! A problem as `show` prints it.

use super::Console;
use crate::events::overview::ProblemSheet;
use crate::model::Locale;
use crate::report::statement::{self, Passage, Span};
use crate::report::table::{self, width};
use crate::report::terminal::{BOLD, DIM, paint, print};
use crate::report::words::debugging::{example_labels, limits, no_statement, picture};
use crate::report::{escape, failure};

const COLUMNS: usize = 80;
const LOWERED: &str = "0123456789+-n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ";

impl Console {
    pub(super) fn problem(&self, sheet: &ProblemSheet) {
        let (locale, settings) = (self.locale, &sheet.settings);
        let heading = format!("{}  {}", sheet.id, settings.title);
        print(paint(BOLD, escape::line(heading.trim_end())));
        print(escape::line(limits(settings, locale).text));
        if !settings.link.is_empty() {
            print(paint(DIM, escape::line(&settings.link)));
        }
        match &sheet.statement {
            Some(text) => print(statement_text(text, locale)),
            None => print(format!(
                "\n{}",
                escape::line(no_statement(sheet, locale).text)
            )),
        }
        for example in &sheet.examples {
            let streams = [Some(&example.input), example.answer.as_ref()];
            for (label, stream) in example_labels(&example.name, locale).iter().zip(streams) {
                // With no indentation, so that it can be copied.
                if let Some(stream) = stream {
                    let lines = failure::whole(stream, locale).join("\n");
                    print(format!(
                        "\n{}\n{lines}",
                        paint(BOLD, escape::line(&label.text))
                    ));
                }
            }
        }
    }
}

fn statement_text(statement: &str, locale: Locale) -> String {
    let (mut lines, mut is_in_list) = (Vec::new(), false);
    for part in statement::parts(statement) {
        let is_item = matches!(part, Passage::Item { .. });
        if !(is_item && is_in_list) {
            lines.push(String::new());
        }
        is_in_list = is_item;
        match part {
            Passage::Heading(text) => lines.push(paint(BOLD, readable(text, locale))),
            Passage::Paragraph(text) => lines.extend(wrapped("  ", &readable(text, locale))),
            Passage::Item {
                depth,
                marker,
                text,
            } => {
                let lead = format!("  {}{marker} ", "  ".repeat(depth));
                lines.extend(wrapped(&lead, &readable(text, locale)));
            }
            Passage::Table(rows) => {
                let row = |row: &Vec<String>| row.iter().map(|it| readable(it, locale)).collect();
                let table = table::render(&rows.iter().map(row).collect::<Vec<_>>());
                let rule = "─".repeat(table.lines().map(width).max().unwrap_or(0));
                let mut rows: Vec<&str> = table.split('\n').collect();
                rows.insert(1, &rule);
                lines.extend(rows.iter().map(|row| format!("  {row}")));
            }
            Passage::Code(code) => {
                lines.extend(code.iter().map(|it| format!("    {}", escape::text(it))))
            }
        }
    }
    lines.join("\n")
}

fn readable(line: &str, locale: Locale) -> String {
    let marked = |mark: char, script: &str| match script.chars().count() {
        1 => format!("{mark}{script}"),
        _ => format!("{mark}({script})"),
    };
    let mut text = String::new();
    for span in statement::spans(line) {
        text += &match span {
            Span::Text(text) | Span::Code(text) => text,
            Span::Power(power) => raised(&power).unwrap_or_else(|| marked('^', &power)),
            Span::Index(index) => marked('_', &index),
            Span::Picture(words) => picture(&words, locale).text,
        };
    }
    escape::text(&text)
}

/// If every letter has a raised form that terminals' fonts know.
fn raised(power: &str) -> Option<String> {
    let raise = |letter| RAISED.chars().nth(LOWERED.find(letter)?);
    power.replace('−', "-").chars().map(raise).collect()
}

fn wrapped(lead: &str, text: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    let mut start = lead.to_owned();
    for word in text.split(' ') {
        if !line.is_empty() && width(lead) + width(&line) + width(word) > COLUMNS {
            lines.push(format!("{start}{}", line.trim_end()));
            (start, line) = (" ".repeat(width(lead)), String::new());
        }
        line += word;
        line.push(' ');
    }
    lines.push(format!("{start}{}", line.trim_end()));
    lines
}

//! The statement, limits and examples on the page.

use super::scrolling;
use crate::events::overview::ProblemSheet;
use crate::model::Locale;
use crate::report::failure;
use crate::report::markup::text;
use crate::report::statement::{self, Passage, Span};
use crate::report::words::debugging::{example_labels, limits, no_statement, picture};

pub fn sheet(sheet: &ProblemSheet, locale: Locale) -> String {
    let limits = text(&limits(&sheet.settings, locale).text);
    let mut markup = format!("<p><small>{limits}</small></p>\n");
    match &sheet.statement {
        Some(statement) => markup.extend(
            statement::parts(statement)
                .iter()
                .map(|it| part(it, locale)),
        ),
        None => markup += &format!("<p>{}</p>\n", text(&no_statement(sheet, locale).text)),
    }
    for example in &sheet.examples {
        markup += "<div class=\"pair\">";
        let streams = [Some(&example.input), example.answer.as_ref()];
        for (label, stream) in example_labels(&example.name, locale).iter().zip(streams) {
            if let Some(stream) = stream {
                let lines = scrolling(&text(&failure::whole(stream, locale).join("\n")));
                markup += &format!("<div><h3>{}</h3>\n{lines}</div>", text(&label.text));
            }
        }
        markup += "</div>\n";
    }
    markup
}

fn part(part: &Passage, locale: Locale) -> String {
    match part {
        Passage::Heading(words) => format!("<h3>{}</h3>\n", inline(words, locale)),
        Passage::Paragraph(words) => format!("<p>{}</p>\n", inline(words, locale)),
        Passage::Item {
            depth,
            marker,
            text: words,
        } => {
            let (indent, marker, words) = (2 + depth * 2, text(marker), inline(words, locale));
            format!("<p class=\"item\" style=\"margin-left:{indent}em\">{marker} {words}</p>\n")
        }
        Passage::Table(rows) => {
            let mut table =
                String::from("<div class=\"wide\" tabindex=\"0\"><table class=\"grid\">");
            for (index, row) in rows.iter().enumerate() {
                let tag = if index == 0 { "<th>" } else { "<td>" };
                table += "\n<tr>";
                table.extend(
                    row.iter()
                        .map(|cell| format!("{tag}{}", inline(cell, locale))),
                );
            }
            table + "</table></div>\n"
        }
        Passage::Code(lines) => scrolling(&text(&lines.join("\n"))),
    }
}

fn inline(line: &str, locale: Locale) -> String {
    let markup = |span| match span {
        Span::Text(words) => text(&words),
        Span::Code(code) => format!("<code>{}</code>", text(&code)),
        Span::Power(power) => format!("<sup>{}</sup>", text(&power)),
        Span::Index(index) => format!("<sub>{}</sub>", text(&index)),
        Span::Picture(words) => format!("<small>{}</small>", text(&picture(&words, locale).text)),
    };
    statement::spans(line).into_iter().map(markup).collect()
}

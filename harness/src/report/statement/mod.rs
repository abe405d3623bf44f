//! A stored statement as parts that a terminal and a page can each lay out.
//!
//! It is outside text. Only the few forms below are recognised, and all else stays plain text, so nothing
//! in it can become a link, a script or a request.

mod inline;

pub use inline::{Span, spans};

#[derive(Debug, PartialEq)]
pub enum Passage<'a> {
    Heading(&'a str),
    Paragraph(&'a str),
    Item {
        depth: usize,
        /// `•`, or a number with its dot.
        marker: &'a str,
        text: &'a str,
    },
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
    Code(Vec<&'a str>),
}

const DEEPEST_LIST: usize = 6;
/// In bytes, once every row is padded to the widest. A larger one is shown as it is written.
const LARGEST_TABLE: usize = 100_000;

pub fn parts(statement: &str) -> Vec<Passage<'_>> {
    let mut parts = Vec::new();
    let mut lines = statement.lines().peekable();
    while let Some(line) = lines.next() {
        let text = line.trim();
        if text.starts_with("```") {
            let code = lines
                .by_ref()
                .take_while(|it| !it.trim().starts_with("```"));
            parts.push(Passage::Code(code.collect()));
        } else if is_row(text) {
            let mut rows = vec![text];
            while let Some(row) = lines.next_if(|it| is_row(it.trim())) {
                if !row.chars().all(|letter| "|-: ".contains(letter)) || !row.contains("--") {
                    rows.push(row.trim());
                }
            }
            let widest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
            parts.push(if widest.saturating_mul(rows.len()) > LARGEST_TABLE {
                Passage::Code(rows)
            } else {
                Passage::Table(rows.into_iter().map(cells).collect())
            });
        } else if let Some((first, rest)) = text.split_once(' ') {
            let is_number = first
                .strip_suffix('.')
                .is_some_and(|it| it.parse::<u8>().is_ok());
            if first.bytes().all(|letter| letter == b'#') {
                parts.push(Passage::Heading(rest));
            } else if first == "-" || is_number {
                parts.push(Passage::Item {
                    depth: ((line.len() - line.trim_start().len()) / 2).min(DEEPEST_LIST),
                    marker: if is_number { first } else { "•" },
                    text: rest,
                });
            } else {
                parts.push(Passage::Paragraph(text));
            }
        } else if !text.is_empty() {
            parts.push(Passage::Paragraph(text));
        }
    }
    parts
}

fn is_row(line: &str) -> bool {
    line.starts_with("| ") && line.ends_with('|')
}

/// A bar inside a cell, as in `|S|`, has no blanks on both sides.
fn cells(row: &str) -> Vec<String> {
    let inside = &row[1..row.len() - 1];
    let cells = inside.split(" | ");
    cells.map(|it| it.trim().replace("\\|", "|")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_recognised() {
        let text = "## 입력\n\n|S| ≤ 5\n\n1. a\n  - b\n\n| x | y |\n| --- | --- |\n| 1 | |S| |\n\n```\n # 1\n```";
        let row = |cells: [&str; 2]| cells.map(String::from).to_vec();
        let item = |depth, marker, text| Passage::Item {
            depth,
            marker,
            text,
        };
        assert_eq!(
            parts(text),
            [
                Passage::Heading("입력"),
                Passage::Paragraph("|S| ≤ 5"),
                item(0, "1.", "a"),
                item(1, "•", "b"),
                Passage::Table(vec![row(["x", "y"]), row(["1", "|S|"])]),
                Passage::Code(vec![" # 1"]),
            ]
        );
    }

    #[test]
    fn one_wide_cell_does_not_pad_thousands_of_rows() {
        let text = format!("| {} |\n{}", "a".repeat(2000), "| b |\n".repeat(2000));
        assert!(parts(&text) == [Passage::Code(text.lines().collect())]);
    }

    #[test]
    fn no_text_makes_it_panic() {
        let pieces = [
            "$", "\\", "{", "}", "^", "_", "`", "| ", "|", "\n", "가", "\\frac", "\\sqrt", "![",
            "]", "a", "1", " ", "- ",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String = (0..12)
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            assert!(parts(&text).len() <= text.lines().count());
            spans(&text);
        }
        assert!(!spans(&format!("${}$", "\\frac{^{".repeat(5_000))).is_empty());
    }
}

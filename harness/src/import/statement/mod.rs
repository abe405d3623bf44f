//! A problem's statement as plain text in the manner of Markdown, whatever its source is written in.
//!
//! Sections start with `## `, and a paragraph is one line. Formulas stay as TeX between dollars, and outside them
//! a superscript is `10^9` or `10^{18}`, and a subscript `A_i` or `A_{i,j}`.

mod html;

use crate::model::ByteSize;
use crate::text::names::composed;
pub use harness_infer::draft::tex::{document_as_text as of_tex, problem_name as name_in_tex};
pub use html::{of_element, of_html};

/// Its name in the problem's folder.
pub const FILE: &str = crate::workspace::many_answers::STATEMENT_FILE;
pub const LARGEST: ByteSize = ByteSize(256 * 1024);
const FENCE: &str = "```";

/// A heading with its text. Without text there is no heading either.
pub fn section(heading: &str, text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    format!("## {heading}\n\n{text}\n\n")
}

/// Gives all headings one level, and drops comments, scripts and the marks of where samples go.
pub fn of_markdown(source: &str) -> String {
    let mut source = source
        .replace("{{nextsample}}", "")
        .replace("{{remainingsamples}}", "");
    for (start, end) in [
        ("<!--", "-->"),
        ("<script", "</script>"),
        ("<style", "</style>"),
    ] {
        source = without(&source, start, end);
    }
    let mut lines: Vec<String> = Vec::new();
    let mut is_code = false;
    for line in source.lines() {
        if line.trim_start().starts_with(FENCE) {
            is_code = !is_code;
        }
        let is_made_of = |mark| line.len() >= 3 && line.trim_end().chars().all(|it| it == mark);
        let is_underline = !line.trim().is_empty() && (is_made_of('=') || is_made_of('-'));
        let after_marks = line.trim_start_matches('#');
        match lines.last_mut() {
            _ if is_code => lines.push(line.to_owned()),
            Some(above) if is_underline && !above.is_empty() => above.insert_str(0, "## "),
            _ if line.starts_with('#') && after_marks.starts_with(' ') => {
                lines.push(format!("## {}", after_marks.trim()));
            }
            _ => lines.push(line.trim_end().to_owned()),
        }
    }
    lines.join("\n")
}

/// The text without each stretch from `start` to `end`.
fn without(mut text: &str, start: &str, end: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once(start)
        && let Some((_, after)) = rest.split_once(end)
    {
        kept += before;
        text = after;
    }
    kept + text
}

/// Composed, with nothing that could steer a terminal, and with single empty lines outside code.
pub fn tidy(text: &str) -> String {
    let is_hidden = |letter: char| {
        let is_invisible = matches!(
            letter,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        is_invisible || letter.is_control() && letter != '\n'
    };
    let text = composed(text)
        .replace(['\t', '\u{a0}'], " ")
        .replace(is_hidden, "");
    let mut tidy = String::new();
    let mut is_code = false;
    for line in text.lines().map(str::trim_end) {
        if line.trim_start().starts_with(FENCE) {
            is_code = !is_code;
        }
        let has_gap = tidy.is_empty() || tidy.ends_with("\n\n");
        if is_code || !line.is_empty() || !has_gap {
            tidy += line;
            tidy.push('\n');
        }
    }
    if tidy.ends_with("\n\n") {
        tidy.pop();
    }
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::mutated;

    #[test]
    fn markdown_gets_one_level_of_heading_and_loses_what_is_not_text() {
        let source = "Add.<!-- why --><script>x</script>\n\n\nInput\n=====\n$n \\le 9$\u{1b}\u{202e}\n\n\
                      ### Output\n```\n# #\n\n\n---\n```\n{{nextsample}}\n";
        assert_eq!(
            tidy(&of_markdown(source)),
            "Add.\n\n## Input\n$n \\le 9$\n\n## Output\n```\n# #\n\n\n---\n```\n"
        );
    }

    const SOURCE: &str = r"\problemname{Sums}
\illustration{0.3}{a.jpg}{By {\em me}}
Add \emph{all} of   % not this
them, 100\%.

\section*{Input}
A line with $1 \le
n \le 10\,000$ and ``\texttt{a\_b}''.
\begin{itemize}
  \item \(a_i\)
  \item 한글
\end{itemize}
\begin{Output}
\begin{tabular}{|l|l|} \hline a & b \\ c & d \end{tabular}
\begin{verbatim}
 % x
\end{verbatim}
\end{Output}";

    #[test]
    fn markup_goes_and_formulas_stay() {
        assert_eq!(name_in_tex(SOURCE), "Sums");
        assert_eq!(
            tidy(&of_tex(SOURCE)),
            "Add all of them, 100%.\n\n## Input\n\nA line with $1 \\le n \\le 10\\,000$ and \"`a_b`\".\n\n\
             - $a_i$\n- 한글\n\n## Output\n\na | b\nc | d\n\n```\n % x\n```\n"
        );
    }

    #[test]
    fn damaged_tex_still_gives_text_without_control_characters() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let source = mutated(SOURCE.as_bytes(), &mut random);
            let text = tidy(&of_tex(&String::from_utf8_lossy(&source)));
            assert!(text.chars().all(|it| it == '\n' || !it.is_control()));
        }
    }
}

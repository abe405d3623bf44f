//! A statement that is written in LaTeX. Formulas stay as they are, and the markup around them goes.

use super::{FORMULA_MARKS, Scanner};

/// Commands whose arguments are not part of the text, and how many they take.
const SKIPPED: [(&str, usize); 16] = [
    ("problemname", 1),
    ("illustration", 3),
    ("includegraphics", 1),
    ("label", 1),
    ("ref", 1),
    ("vspace", 1),
    ("hspace", 1),
    ("href", 1),
    ("cline", 1),
    ("color", 1),
    ("textcolor", 1),
    ("multicolumn", 2),
    ("multirow", 2),
    ("newcommand", 2),
    ("renewcommand", 2),
    ("setlength", 2),
];
const FORMULAS: [&str; 6] = [
    "equation",
    "align",
    "eqnarray",
    "gather",
    "displaymath",
    "math",
];

/// In the manner of Markdown. It may hold control characters and runs of empty lines.
pub fn document_as_text(source: &str) -> String {
    let mut reader = DocumentReader {
        source: Scanner { rest: source },
        text: String::new(),
        is_table: false,
    };
    while !reader.source.rest.is_empty() {
        reader.step();
    }
    reader.text
}

/// What `\problemname` says, or nothing.
pub fn problem_name(source: &str) -> String {
    let (_, rest) = source.split_once("\\problemname").unwrap_or_default();
    document_as_text(Scanner { rest }.argument())
}

struct DocumentReader<'a> {
    source: Scanner<'a>,
    text: String,
    is_table: bool,
}

impl DocumentReader<'_> {
    fn step(&mut self) {
        for (start, end, dollars) in FORMULA_MARKS {
            if self.source.eat(start) {
                return self.formula(end, dollars);
            }
        }
        for (tex, plain) in [("``", "\""), ("''", "\""), ("---", "—"), ("--", "–")] {
            if self.source.eat(tex) {
                return self.text.push_str(plain);
            }
        }
        match self.source.letter() {
            Some('\\') => self.command(),
            Some('%') => {
                self.source.until("\n");
                if self.is_at_empty_line() {
                    self.text += "\n\n";
                }
            }
            Some('\n') if self.is_at_empty_line() => self.text += "\n\n",
            Some(' ' | '\t' | '\n' | '~') => self.blank(),
            Some('&') if self.is_table => {
                self.blank();
                self.text += "| ";
            }
            Some('{' | '}') | None => {}
            Some(letter) => self.text.push(letter),
        }
    }

    fn command(&mut self) {
        let name = self.source.command();
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            self.source.eat("*");
        }
        match name {
            "\\" => {
                self.skip_option();
                self.text.push('\n');
            }
            "," | ";" | " " | "\n" => self.blank(),
            // Accents, and hints for the typesetter.
            "'" | "\"" | "`" | "-" | "/" | "!" | "@" => {}
            escaped if !escaped.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                self.text += escaped
            }
            "section" | "subsection" | "subsubsection" => {
                let heading = self.source.argument();
                self.heading(heading);
            }
            "begin" => self.begin(),
            "end" => {
                if self.source.argument().starts_with("tabular") {
                    self.is_table = false;
                }
                self.text += "\n\n";
            }
            "item" => self.text += "\n- ",
            "par" => self.text += "\n\n",
            "ldots" | "dots" | "textellipsis" => self.text += "…",
            "textbackslash" => self.text += "\\",
            "verb" => {
                let end = self.source.letter().unwrap_or(' ').to_string();
                let code = self.source.until(&end);
                self.text += &format!("`{code}`");
            }
            "texttt" => {
                let code = self.source.argument();
                let code = code.replace("\\textbackslash", "\0").replace('\\', "");
                self.text += &format!("`{}`", code.replace('\0', "\\"));
            }
            _ => {
                if let Some(&(_, count)) = SKIPPED.iter().find(|(known, _)| *known == name) {
                    self.skip_arguments(count);
                }
            }
        }
    }

    fn begin(&mut self) {
        let name = self.source.argument();
        let end = format!("\\end{{{name}}}");
        match name.trim_end_matches('*') {
            "Input" | "Output" | "Interaction" => self.heading(name),
            "verbatim" | "lstlisting" => {
                let code = self.source.until(&end).trim_matches('\n');
                self.text += &format!("\n\n```\n{code}\n```\n\n");
            }
            "tikzpicture" | "comment" => {
                self.source.until(&end);
            }
            formula if FORMULAS.contains(&formula) => self.formula(&end, "$$"),
            other => {
                self.skip_option();
                self.skip_arguments(match other {
                    "tabular" | "minipage" => 1,
                    "tabularx" | "wrapfigure" => 2,
                    _ => 0,
                });
                self.is_table |= other.starts_with("tabular");
                self.text += "\n\n";
            }
        }
    }

    fn heading(&mut self, heading: &str) {
        self.text += &format!("\n\n## {}\n\n", heading.trim());
    }

    fn formula(&mut self, end: &str, dollars: &str) {
        let words: Vec<&str> = self.source.until(end).split_whitespace().collect();
        self.text += &format!("{dollars}{}{dollars}", words.join(" "));
    }

    fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
            self.text.push(' ');
        }
    }

    fn is_at_empty_line(&self) -> bool {
        self.source
            .rest
            .trim_start_matches([' ', '\t'])
            .starts_with('\n')
    }

    fn skip_option(&mut self) {
        if self.source.eat("[") {
            self.source.until("]");
        }
    }

    fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            self.skip_option();
            self.source.argument();
        }
    }
}

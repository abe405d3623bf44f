//! The text of a draft.

use harness_spec::syntax::{Expr, letter_set};

use super::{Argument, Bound, Draft, Field, Leaf, Role};
use crate::function::errors::DraftNote;

/// Puts a note into words.
type Wording<'a> = &'a dyn Fn(&DraftNote) -> String;

/// One line of the description, and the comments for it.
struct Line<'a> {
    draft: &'a Draft,
    word: Option<Wording<'a>>,
    comments: Vec<String>,
}

impl Draft {
    /// With `word`, it is for the user: it has comments, and `?` for an unknown bound.
    pub fn written(&self, word: Option<Wording>) -> String {
        let mut text = String::new();
        let mut add = |write: &dyn Fn(&mut Line) -> String| {
            let mut line = Line {
                draft: self,
                word,
                comments: Vec::new(),
            };
            text += &write(&mut line);
            line.comments.dedup();
            if word.is_some() && !line.comments.is_empty() {
                text += &format!("  # {}", line.comments.join("; "));
            }
            text.push('\n');
        };
        for field in self.fields.iter().filter(|it| it.role == Role::Head) {
            add(&|line| format!("{}: {}", field.name, line.range(&field.name)));
        }
        for condition in &self.requirements {
            add(&|_| format!("require {condition}"));
        }
        for argument in &self.arguments {
            if argument.depth > 0 || matches!(argument.leaf, Leaf::Words(_)) {
                add(&|line| line.argument(argument));
            }
        }
        text
    }
}

impl Line<'_> {
    fn argument(&mut self, argument: &Argument) -> String {
        let (name, length) = (&argument.name, argument.length(0));
        let mut rules = String::new();
        if !argument.rules.is_empty() {
            rules = format!(" where {}", argument.rules.join(", "));
        }
        if argument.columns > 0 {
            let columns = (0..argument.columns).map(|index| argument.column(index));
            let items = Vec::from_iter(columns.map(|it| format!("{it}: {}", self.range(&it))));
            return format!("{name}: [{}; {length}]{rules}", items.join(", "));
        }
        let count = match argument.depth {
            2 if argument.is_rectangle => argument.length(1),
            2 => self.range(&argument.length(1)),
            _ => length.clone(),
        };
        let item = match &argument.leaf {
            Leaf::Letters(letters) => format!(
                "string({}, {count})",
                Expr::text(&letter_set(letters.chars()))
            ),
            Leaf::Words(words) => {
                self.comments
                    .extend(self.word.map(|word| word(&DraftNote::WordsOfExamples)));
                let words =
                    Vec::from_iter(words.iter().map(|it| Expr::text(it).to_string())).join(" | ");
                if argument.depth == 0 {
                    words
                } else {
                    format!("[{words}; {count}]")
                }
            }
            Leaf::Integer | Leaf::Real => format!("[{}; {count}]", self.range(&argument.value())),
        };
        match argument.depth {
            2 => format!("repeat {length}{rules} {{ {name}: {item} }}"),
            _ => format!("{name}: {item}{rules}"),
        }
    }

    fn range(&mut self, name: &str) -> String {
        let Some(field) = self.draft.fields.iter().find(|it| it.name == name) else {
            return String::new();
        };
        let (lower, upper) = (
            self.bound(field, &field.lower),
            self.bound(field, &field.upper),
        );
        if lower == upper && lower != "?" {
            lower
        } else {
            format!("{lower}..={upper}")
        }
    }

    fn bound(&mut self, field: &Field, bound: &Bound) -> String {
        let is_real = |it: &Argument| it.leaf == Leaf::Real && it.value() == field.name;
        let text = match (&bound.known, self.word) {
            (None, Some(word)) => {
                self.comments.push(word(&DraftNote::Seen {
                    least: field.lower.seen,
                    greatest: field.upper.seen,
                }));
                return "?".into();
            }
            (None, None) => bound.seen.to_string(),
            (Some(known), _) => known.clone(),
        };
        if !bound.quote.is_empty() {
            self.comments.push(format!("“{}”", bound.quote));
        }
        // A real has as many decimals as its bounds.
        if self.draft.arguments.iter().any(is_real) && text.parse::<i64>().is_ok() {
            return text + ".00000";
        }
        text
    }
}

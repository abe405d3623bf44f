//! People define `TreeNode` to run a solution at home. LeetCode has its own, and refuses a second one.

use std::ops::Range;

use super::languages::braces;
use super::{Binding, Syntax};

impl Binding {
    /// The source without its own classes for the nodes of its signature, if it has any. Lines keep their numbers.
    pub fn without_own_nodes(&self, source: &str) -> Option<String> {
        if !self.call.has_implicit_imports() {
            return None;
        }
        let declared = (self.syntax.support().declarations)(source);
        let mut text = source.to_owned();
        for class in self.shapes().iter().map(|shape| shape.class()) {
            // A script may well use a richer class of that name for its own ends.
            let mut members = declared
                .iter()
                .filter(|it| it.class.as_deref() == Some(class));
            let is_richer = members.any(|it| it.name != class && it.is_public);
            if self.syntax.is_a_script() && is_richer {
                continue;
            }
            let definitions = match self.syntax {
                Syntax::Python => Vec::from_iter(indented_class(&text, class)),
                _ => braced_items(&text, class),
            };
            for place in definitions.into_iter().rev() {
                let breaks = "\n".repeat(text[place.clone()].matches('\n').count());
                text.replace_range(place, &breaks);
            }
        }
        (text != source).then_some(text)
    }
}

fn indented_class(source: &str, class: &str) -> Option<Range<usize>> {
    let (mut start, mut at, mut is_quoted) = (None, 0, false);
    for line in source.split_inclusive('\n') {
        let is_inside = line.starts_with(char::is_whitespace) || line.starts_with('#');
        match start {
            Some(start) if !is_inside => return Some(start..at),
            None if !is_quoted
                && !is_inside
                && braces::tokens(line).starts_with(&["class", class]) =>
            {
                // A decorator would be left with nothing under it.
                let above = source[..at].lines().next_back().unwrap_or_default();
                start = Some(at).filter(|_| !above.starts_with('@'));
            }
            _ => {}
        }
        is_quoted ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        at += line.len();
    }
    Some(start?..at)
}

/// The class, and in Rust an `impl` that has only its constructor.
fn braced_items(source: &str, class: &str) -> Vec<Range<usize>> {
    let tokens = braces::tokens(source);
    let (mut items, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let open = match tokens[at..] {
            ["class" | "struct" | "impl", name, "{", ..] if name == class => at + 2,
            ["type", name, "struct", "{", ..] if name == class => at + 3,
            ["class" | "function", name, "(", ..] if name == class => {
                braces::closing(&tokens, at + 2) + 1
            }
            ["{", ..] => {
                at = braces::closing(&tokens, at) + 1;
                continue;
            }
            _ => at,
        };
        let close = braces::closing(&tokens, open);
        if open > at && tokens.get(open) == Some(&"{") && close < tokens.len() {
            let mut functions = tokens[open..close].windows(2).filter(|it| it[0] == "fn");
            if functions.all(|it| it[1] == "new") {
                let last = close + usize::from(tokens.get(close + 1) == Some(&";"));
                let first = tokens[with_modifiers(&tokens, at)];
                items.push(braces::offset(first, source)..braces::offset(tokens[last], source) + 1);
            }
            at = close;
        }
        at += 1;
    }
    items
}

/// Where the item starts whose keyword is at `start`.
fn with_modifiers(tokens: &[&str], mut start: usize) -> usize {
    loop {
        start = match tokens[..start] {
            [.., "public" | "pub" | "final" | "data"] => start - 1,
            [.., "]"] => match tokens[..start].iter().rposition(|it| *it == "#") {
                Some(mark) if braces::closing(tokens, mark + 1) == start - 1 => mark,
                _ => return start,
            },
            _ => return start,
        };
    }
}

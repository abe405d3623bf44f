//! One line of a statement: code, pictures, powers and indices.

use harness_infer::draft::tex;

#[derive(Debug, PartialEq)]
pub enum Span {
    Text(String),
    Code(String),
    Power(String),
    Index(String),
    /// What it was said to show. The picture itself is not stored.
    Picture(String),
}

pub fn spans(line: &str) -> Vec<Span> {
    let (mut spans, mut plain, mut rest) = (Vec::new(), String::new(), line);
    // Past the last bracket, each `![` would search the rest of the line in vain.
    let after_brackets = line.rsplit(']').next().unwrap_or(line).len();
    while let Some(letter) = rest.chars().next() {
        let mut found = Vec::new();
        if let Some((code, after)) = enclosed(rest, "`", "`") {
            found.push(Span::Code(code.to_owned()));
            rest = after;
        } else if rest.len() > after_brackets
            && let Some((words, after)) = enclosed(rest, "![", "]")
        {
            found.push(Span::Picture(words.to_owned()));
            rest = after;
        } else if let Some((formula, after)) = formula(rest) {
            found = with_scripts(&tex::formula_as_text(formula), true);
            rest = after;
        } else {
            plain.push(letter);
            rest = &rest[letter.len_utf8()..];
            continue;
        }
        spans.extend(with_scripts(&std::mem::take(&mut plain), false));
        spans.extend(found);
    }
    spans.extend(with_scripts(&plain, false));
    spans
}

fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, &'a str)> {
    text.strip_prefix(open)?.split_once(close)
}

fn formula(text: &str) -> Option<(&str, &str)> {
    let (formula, after) = enclosed(text, "$$", "$$").or_else(|| enclosed(text, "$", "$"))?;
    // Two prices, as in `$5 or $10`.
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_money =
        formula.starts_with(is_digit) && formula.ends_with(' ') && after.starts_with(is_digit);
    (!is_money).then_some((formula, after))
}

/// Outside a formula, `^` may be an exclusive or, and `_` part of a name.
fn with_scripts(text: &str, is_formula: bool) -> Vec<Span> {
    let (mut spans, mut plain, mut rest) = (Vec::new(), String::new(), text);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let has_base = plain.ends_with(|it: char| it.is_alphanumeric() || it == ')');
        if matches!(letter, '^' | '_')
            && (is_formula || has_base)
            && let Some((script, after)) = script(rest, is_formula)
        {
            spans.push(Span::Text(std::mem::take(&mut plain)));
            let script = script.replace(['{', '}'], "");
            spans.push(match letter {
                '^' => Span::Power(script),
                _ => Span::Index(script),
            });
            rest = after;
        } else {
            plain.push(letter);
        }
    }
    spans.push(Span::Text(plain));
    spans.retain(|span| *span != Span::Text(String::new()));
    spans
}

/// What is raised or lowered, and what follows it.
fn script(text: &str, is_formula: bool) -> Option<(&str, &str)> {
    if text.starts_with('{') {
        return tex::group(text);
    }
    let first = text.chars().next()?;
    let (script, after) = text.split_at(first.len_utf8());
    let stands_alone = first.is_ascii_alphanumeric()
        && !after.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '_');
    (is_formula || stands_alone).then_some((script, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_is_never_closed_stays_text() {
        let unclosed = "![".repeat(500_000);
        let expected = [Span::Picture("a".into()), Span::Text(unclosed.clone())];
        assert!(spans(&format!("![a]{unclosed}")) == expected);
    }

    #[test]
    fn powers_and_indices_are_told_from_names_and_prices() {
        let text = |it: &str| Span::Text(it.into());
        assert_eq!(
            spans("A_i ≤ 10^{18}"),
            [
                text("A"),
                Span::Index("i".into()),
                text(" ≤ 10"),
                Span::Power("18".into())
            ]
        );
        assert_eq!(
            spans(r"$N \le 2^n$"),
            [text("N ≤ 2"), Span::Power("n".into())]
        );
        for plain in ["city_map", "a ^ b", "$5 or $10", "^_^"] {
            assert_eq!(spans(plain), [text(plain)]);
        }
    }
}

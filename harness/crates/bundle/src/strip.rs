//! Settles the `cfg` conditions that only Cargo knows, and drops what a bundle has no use for.

use std::ops::Range;

use super::items::{self, Form};
use super::text::{Edit, replace, whole_lines};
use super::tokens::Tokens;

/// Conditions on the target, such as `unix`, are left for the judge's compiler.
pub fn conditions(tokens: &Tokens, features: &[String]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for index in 0..tokens.list.len() {
        if tokens.are(index, &["cfg", "!", "("]) {
            evaluate(tokens, tokens.inside(index + 2), features, &mut edits);
        }
        let Some(open) = attribute_at(tokens, index) else {
            continue;
        };
        let attribute = tokens.bytes(index..tokens.after(open));
        let arguments = tokens.arguments(open + 2);
        let holds = match (tokens.at(open + 1), arguments.first()) {
            ("test" | "bench", None) => Some(false),
            ("cfg" | "cfg_attr", Some(first)) => {
                evaluate(tokens, first.clone(), features, &mut edits)
            }
            _ => None,
        };
        match (holds, tokens.at(open + 1)) {
            (None, _) => {}
            (Some(true), "cfg_attr") => {
                let start = tokens.text(index..open + 1);
                let each = arguments
                    .into_iter()
                    .skip(1)
                    .map(|part| format!("{start}{}]", tokens.text(part)));
                edits.push(replace(attribute, &each.collect::<Vec<_>>().join(" ")));
            }
            (Some(true), _) | (_, "cfg_attr") => {
                edits.push(replace(whole_lines(tokens.source, attribute), ""))
            }
            (Some(false), _) => {
                edits.extend(governed(tokens, index).map(|bytes| replace(bytes, "")))
            }
        }
    }
    edits
}

/// The `[` of the attribute that starts at `index`.
pub fn attribute_at(tokens: &Tokens, index: usize) -> Option<usize> {
    let open = index + 1 + usize::from(tokens.at(index + 1) == "!");
    (tokens.at(index) == "#" && tokens.at(open) == "[").then_some(open)
}

/// The bytes that the attribute at `hash` switches off, where their end is certain.
fn governed(tokens: &Tokens, hash: usize) -> Option<Range<usize>> {
    if tokens.at(hash + 1) == "!" {
        let end = tokens
            .find(hash..tokens.list.len(), &["}"])
            .unwrap_or(tokens.list.len());
        return Some(tokens.with_comments(hash..end));
    }
    let start = items::attributes_before(tokens, hash).pop().unwrap_or(hash);
    let end = tokens
        .find(hash..tokens.list.len(), &["}", ")", "]"])
        .unwrap_or(tokens.list.len());
    let item = items::item(tokens, start..end);
    let is_whole = matches!(tokens.before(start, 1), "" | ";" | "{" | "}" | "]")
        && matches!(tokens.before(item.range.end, 1), ";" | "}")
        && !matches!(tokens.at(item.range.end), "," | "." | "=>");
    (item.form != Form::Other && is_whole).then(|| tokens.with_comments(item.range))
}

/// Decides a condition if it can, and spells each part that it knows as `all()` or `any()`.
fn evaluate(
    tokens: &Tokens,
    range: Range<usize>,
    features: &[String],
    edits: &mut Vec<Edit>,
) -> Option<bool> {
    let holds = match tokens.at(range.start) {
        "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" => false,
        "feature" => features.contains(&tokens.string(range.start + 2)?),
        operator @ ("all" | "any" | "not") => {
            let parts = tokens.arguments(range.start + 1).into_iter();
            let parts: Vec<_> = parts
                .map(|part| evaluate(tokens, part, features, edits))
                .collect();
            let decisive = operator == "any";
            return match operator {
                "not" => parts.first()?.map(|holds| !holds),
                _ if parts.contains(&Some(decisive)) => Some(decisive),
                _ => (!parts.contains(&None)).then_some(!decisive),
            };
        }
        _ => return None,
    };
    edits.push(replace(
        tokens.bytes(range),
        if holds { "all()" } else { "any()" },
    ));
    Some(holds)
}

/// Drops a library's stricter lints, and the attributes that mean nothing on a module.
pub fn library_attributes(tokens: &Tokens) -> Vec<Edit> {
    let mut edits = Vec::new();
    for index in 0..tokens.list.len() {
        let Some(open) = attribute_at(tokens, index) else {
            continue;
        };
        let is_inner = open == index + 2;
        let is_dropped = match tokens.at(open + 1) {
            "expect" => {
                edits.push(replace(tokens.bytes(open + 1..open + 2), "allow"));
                false
            }
            "warn" | "deny" | "forbid" => true,
            "doc" => is_inner || tokens.at(open + 3) == "include_str",
            "allow" | "cfg" | "macro_use" | "path" | "$" => false,
            _ => is_inner,
        };
        if is_dropped {
            edits.push(replace(
                whole_lines(tokens.source, tokens.bytes(index..tokens.after(open))),
                "",
            ));
        }
    }
    edits
}

/// Drops module docs, and fenced examples with their heading.
pub fn library_docs(tokens: &Tokens) -> Vec<Edit> {
    let (mut dropped, mut lead_in) = (Vec::new(), Vec::new());
    let (mut in_fence, mut previous_end) = (false, 0);
    for comment in &tokens.comments {
        let text = tokens.slice(comment.clone());
        if !tokens.slice(previous_end..comment.start).trim().is_empty() {
            (in_fence, lead_in) = (false, Vec::new());
        }
        previous_end = comment.end;
        match text.strip_prefix("///").map(str::trim) {
            None if text.starts_with("//!") || text.starts_with("/*!") => dropped.push(comment),
            None => {}
            Some(line) if line.starts_with("```") || in_fence => {
                in_fence ^= line.starts_with("```");
                dropped.append(&mut lead_in);
                dropped.push(comment);
            }
            Some("" | "# Example" | "# Examples") => lead_in.push(comment),
            Some(_) => lead_in.clear(),
        }
    }
    dropped
        .into_iter()
        .map(|bytes| replace(whole_lines(tokens.source, bytes.clone()), ""))
        .collect()
}

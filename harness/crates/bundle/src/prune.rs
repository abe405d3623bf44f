//! Cuts the nodes that are not needed out of the text.

use std::collections::HashMap;
use std::ops::Range;

use super::items::{self, Form};
use super::macros;
use super::text::{Edit, Text, replace};
use super::tokens::Tokens;
use super::tree::{Id, Tree};

/// The items written inside macros that can be cut from them. Each makes a node in every call.
pub struct Patterns {
    /// Their tokens.
    pub all: Vec<Range<usize>>,
    /// For a node that a macro made, an index in `all`.
    pub of: HashMap<Id, usize>,
}

impl Patterns {
    pub fn new(tree: &Tree, library_start: usize) -> Self {
        let tokens = &tree.tokens;
        let written = |index: usize| {
            let token = Some(tokens.get(index)).filter(|token| token.replaces.is_none())?;
            tokens.list[..tree.written]
                .binary_search_by_key(&token.start, |token| token.start)
                .ok()
        };
        let mut made: HashMap<usize, Vec<(Id, Option<usize>)>> = HashMap::new();
        for (id, node) in tree.nodes.iter().enumerate() {
            if node.call.is_some()
                && node.item.form != Form::Import
                && let Some(last) = written(node.item.range.end.saturating_sub(1))
            {
                made.entry(last)
                    .or_default()
                    .push((id, written(node.item.range.start)));
            }
        }
        let mut patterns = Self {
            all: Vec::new(),
            of: HashMap::new(),
        };
        for (last, nodes) in made {
            let Some(&(_, Some(first))) = nodes.first() else {
                continue;
            };
            let stands_alone = matches!(tokens.before(first, 1), "{" | "}" | ";" | "(")
                || (tokens.are(first.wrapping_sub(2), &[")", "*"])
                    && matches!(tokens.before(first, 3), "}" | ";"));
            let close = tokens
                .find(first..tree.written, &[")", "}", "]"])
                .unwrap_or(first);
            if stands_alone
                && tokens.get(first).start >= library_start
                && nodes.iter().all(|node| node.1 == Some(first))
                && items::item(tokens, first..close).range.end == last + 1
            {
                patterns
                    .of
                    .extend(nodes.iter().map(|node| (node.0, patterns.all.len())));
                patterns.all.push(first..last + 1);
            }
        }
        patterns
    }
}

/// `nodes` and `stays` tell which nodes and patterns are needed.
pub fn cuts(tree: &Tree, patterns: &Patterns, nodes: &[bool], stays: &[bool]) -> Vec<Edit> {
    let (tokens, mut cuts) = (&tree.tokens, Vec::new());
    for (id, node) in tree
        .nodes
        .iter()
        .enumerate()
        .filter(|(_, node)| node.call.is_none() && nodes[node.parent])
    {
        match (nodes[id], node.item.form) {
            (true, Form::Use) if node.library.is_some() => trim_use(tree, id, nodes, &mut cuts),
            (true, _) | (_, Form::Import) => {}
            (false, _) => cuts.push(tokens.with_comments(node.item.range.clone())),
        }
    }
    let unneeded = patterns.all.iter().zip(stays).filter(|(_, stays)| !**stays);
    let ends: HashMap<usize, usize> = unneeded
        .map(|(range, _)| (range.start, range.end))
        .collect();
    for (&start, &end) in &ends {
        cuts.push(tokens.with_comments(start..end));
        // A repetition may not be left empty.
        let mut rest = end;
        while let Some(&next) = ends.get(&rest) {
            rest = next;
        }
        if tokens.are(start.wrapping_sub(2), &["$", "("]) && tokens.at(rest) == ")" {
            cuts.push(tokens.with_comments(start - 2..macros::repetition(tokens, start - 1).1 + 1));
        }
    }
    cuts.into_iter().map(|bytes| replace(bytes, "")).collect()
}

fn trim_use(tree: &Tree, id: Id, nodes: &[bool], cuts: &mut Vec<Range<usize>>) {
    let (tokens, node) = (&tree.tokens, &tree.nodes[id]);
    let is_needed = |part: &Range<usize>| {
        node.children
            .iter()
            .any(|&child| nodes[child] && part.contains(&tree.nodes[child].item.range.start))
    };
    for open in node
        .item
        .range
        .clone()
        .filter(|&index| tokens.at(index) == "{")
    {
        let (parts, group) = (
            tokens.arguments(open),
            tokens.bytes(open..tokens.after(open)),
        );
        let needed: Vec<_> = parts
            .iter()
            .filter(|part| is_needed(part))
            .cloned()
            .collect();
        let (Some(last), Some(end)) = (needed.last(), parts.last()) else {
            continue;
        };
        let kept = tokens.bytes(last.clone());
        if needed.len() == 1 && tokens.at(last.start) != "self" {
            cuts.extend([group.start..kept.start, kept.end..group.end]);
            continue;
        }
        cuts.push(kept.end..tokens.bytes(end.clone()).end);
        let unneeded = parts
            .iter()
            .filter(|part| part.start < last.start && !is_needed(part));
        cuts.extend(
            unneeded.map(|part| tokens.get(part.start).start..tokens.get(part.end + 1).start),
        );
    }
}

/// Closes the gaps that the cuts left from the byte `start` on.
pub fn close_gaps(text: &Text, tokens: &Tokens, start: usize) -> Text {
    let mut pieces: Vec<_> = (0..tokens.list.len())
        .map(|index| tokens.bytes(index..index + 1))
        .collect();
    pieces.extend(tokens.comments.iter().cloned());
    pieces.sort_by_key(|piece| piece.start);
    let mut edits = Vec::new();
    for pair in pieces.windows(2).filter(|pair| pair[0].start >= start) {
        let gap = tokens.slice(pair[0].end..pair[1].start);
        let is_edge = tokens.slice(pair[0].clone()) == "{" || tokens.slice(pair[1].clone()) == "}";
        let breaks: Vec<_> = gap
            .match_indices('\n')
            .map(|(at, _)| pair[0].end + at + 1)
            .collect();
        if let (Some(&first), Some(&last)) = (breaks.get(usize::from(!is_edge)), breaks.last()) {
            edits.push(replace(first..last, ""));
        }
    }
    text.edited(edits)
}

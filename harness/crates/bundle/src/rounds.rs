//! Prunes in rounds with rustc's help, and falls back on a longer text when a shorter one fails.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::diagnostics::{self, Diagnostic, Span};
use super::errors::{Error, Obstacle};
use super::failure::{self, Cause, Trial};
use super::items::{self, Form};
use super::link::Linked;
use super::load::Sources;
use super::prune::{self, Patterns};
use super::reach::{Hints, Live, reach};
use super::strip::attribute_at;
use super::text::{Edit, Text, insert, replace};
use super::tree::{Id, ROOT, Tree};

/// Each round can only uncover more that is unused, so stopping early is safe.
const MAX_ROUNDS: usize = 8;
const MAX_EDITION_FIXES: usize = 4;

pub type Check<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

struct Rounds<'a> {
    linked: &'a Linked,
    sources: &'a Sources,
    tree: Tree<'a>,
    patterns: Patterns,
    /// The byte where the solution ends.
    library_start: usize,
}

pub fn finish(mut linked: Linked, sources: &Sources, check: Check) -> Result<Text, Error> {
    let mut fixes_left = MAX_EDITION_FIXES;
    loop {
        let tokens = sources.tokens(&linked.text).map_err(Error::CannotBundle)?;
        let tree = Tree::new(tokens, &linked.libraries).map_err(|call| {
            let origin = linked.text.origin_at(call);
            Error::CannotBundle(sources.error_at(origin, Obstacle::EndlessMacro))
        })?;
        let first = tree.nodes.iter().position(|node| node.library.is_some());
        let library_start = first.map_or(linked.text.as_str().len(), |id| tree.place(id).start);
        let patterns = Patterns::new(&tree, library_start);
        let rounds = Rounds {
            linked: &linked,
            sources,
            tree,
            patterns,
            library_start,
        };
        match rounds.run(fixes_left > 0, check)? {
            Outcome::Done(text) => return Ok(text),
            Outcome::Fix(edits) => linked.text = linked.text.edited(edits),
        }
        fixes_left -= 1;
    }
}

enum Outcome {
    Done(Text),
    /// A library of an older edition needs these edits first.
    Fix(Vec<Edit>),
}

impl Rounds<'_> {
    fn run(&self, may_fix: bool, check: Check) -> Result<Outcome, Error> {
        let (mut failed, mut kept) = (Vec::new(), Vec::new());
        for by_name in [Some(false), Some(true), None] {
            let hints = Hints {
                by_name: by_name == Some(true),
                ..Hints::default()
            };
            let live = by_name.map(|_| reach(&self.tree, &self.patterns, &hints));
            let trial = self.probe(live.as_ref(), check)?;
            if trial.compiles() {
                let live = live
                    .map(|live| self.refine(live, trial, hints, check))
                    .transpose()?;
                return self.polish(live.as_ref(), check).map(Outcome::Done);
            }
            let fixes = self.edition_fixes(&trial);
            if may_fix && !fixes.is_empty() {
                return Ok(Outcome::Fix(fixes));
            }
            failed.push(trial);
            kept.push(live);
        }
        let places = self
            .libraries(None)
            .into_iter()
            .map(|id| self.tree.place(id));
        let libraries: Vec<_> = places.zip(&self.linked.advice).collect();
        match failure::cause(&failed, &self.linked.text, &libraries, self.sources) {
            Cause::Library(message) => Err(Error::CannotBundle(message)),
            // Compiling once more keeps the probe's attributes out of the lines that rustc quotes.
            Cause::Solution(index) => self.polish(kept[index].as_ref(), check).map(Outcome::Done),
        }
    }

    fn cuts(&self, live: Option<&Live>) -> Vec<Edit> {
        live.map_or(Vec::new(), |live| {
            prune::cuts(&self.tree, &self.patterns, &live.nodes, &live.patterns)
        })
    }

    /// Compiles with lint levels that make rustc list all that the solution does not use.
    fn probe(&self, live: Option<&Live>, check: Check) -> Result<Trial, Error> {
        let (tokens, mut edits) = (&self.tree.tokens, self.cuts(live));
        // The solution's own unused functions stay, so what they call must count as used.
        let header = tokens.bytes(0..items::skip_inner_attributes(tokens, 0));
        edits.push(insert(
            if header.is_empty() { 0 } else { header.end },
            "#![allow(dead_code)]",
        ));
        for id in self.libraries(live) {
            edits.push(insert(
                self.tree.place(id).start,
                "#[warn(warnings, dead_code, unused_imports)] ",
            ));
        }
        for open in (0..self.tree.written).filter_map(|index| attribute_at(tokens, index)) {
            let level = tokens.bytes(open + 1..open + 2);
            if tokens.at(open + 1)
                == if level.start < self.library_start {
                    "deny"
                } else {
                    "allow"
                }
            {
                edits.push(replace(level, "warn"));
            }
        }
        let text = self.linked.text.edited(edits);
        let mut found = diagnostics::parse(&check(text.as_str()).ok_or(Error::CheckFailed)?);
        let restore = |bytes: &mut Range<usize>| {
            let start = text.before_edit(bytes.start);
            *bytes = start..if bytes.end > bytes.start {
                text.before_edit(bytes.end - 1) + 1
            } else {
                start
            };
        };
        for diagnostic in &mut found {
            for span in &mut diagnostic.spans {
                restore(&mut span.bytes);
                span.call = text.before_edit(span.call);
            }
            diagnostic
                .fixes
                .iter_mut()
                .flatten()
                .for_each(|edit| restore(&mut edit.0));
        }
        Ok(Trial { text, found })
    }

    fn libraries(&self, live: Option<&Live>) -> Vec<Id> {
        let is_kept = |&id: &Id| {
            self.tree.nodes[id].library.is_some() && live.is_none_or(|live| live.nodes[id])
        };
        self.tree.nodes[ROOT]
            .children
            .iter()
            .copied()
            .filter(is_kept)
            .collect()
    }

    /// Drops what rustc calls unused for as long as the result compiles.
    fn refine(
        &self,
        mut live: Live,
        mut trial: Trial,
        mut hints: Hints,
        check: Check,
    ) -> Result<Live, Error> {
        let mut tried = live.nodes.clone();
        for _ in 0..MAX_ROUNDS {
            for diagnostic in &trial.found {
                if diagnostic.is_fatal() {
                    hints.missed.extend(diagnostic.names().map(str::to_owned));
                } else if trial.compiles() {
                    let spans = diagnostic.spans.iter();
                    hints
                        .unused
                        .extend(spans.flat_map(|span| self.unused(&diagnostic.code, span, &live)));
                }
            }
            let next = reach(&self.tree, &self.patterns, &hints);
            if next.nodes == tried || next.nodes == live.nodes {
                break;
            }
            tried.clone_from(&next.nodes);
            trial = self.probe(Some(&next), check)?;
            if trial.compiles() {
                live = next;
            }
        }
        Ok(live)
    }

    /// The nodes that a lint's span points at.
    fn unused(&self, lint: &str, span: &Span, live: &Live) -> Vec<Id> {
        let tree = &self.tree;
        let is_meant = |&id: &Id| {
            let node = &tree.nodes[id];
            let name = tree.tokens.get(node.item.name.unwrap_or(usize::MAX));
            match (lint, node.item.form) {
                ("unused_imports", Form::Import) => {
                    let own = tree.place(id);
                    node.call.is_none() && own.start < span.bytes.end && span.bytes.start < own.end
                }
                ("dead_code", Form::Value | Form::Type | Form::Trait | Form::Alias) => {
                    [Some(name.start), name.replaces].contains(&Some(span.bytes.start))
                        && tree.place(id).contains(&span.call)
                }
                _ => false,
            }
        };
        let ids =
            (0..tree.nodes.len()).filter(|&id| live.nodes[id] && tree.nodes[id].library.is_some());
        let meant: Vec<_> = ids.filter(is_meant).collect();
        // One span stands for all that a repetition made, and only some of those may be unused.
        if lint == "dead_code" && meant.len() > 1 {
            Vec::new()
        } else {
            meant
        }
    }

    /// The fixes that rustc offers for what edition 2021 no longer allows. None changes behaviour.
    fn edition_fixes(&self, trial: &Trial) -> Vec<Edit> {
        let mut fixes = BTreeSet::new();
        for diagnostic in &trial.found {
            let wanted = match (&*diagnostic.code, &*diagnostic.message) {
                ("E0782", _) => "dyn ",
                ("E0783", _) => "..=",
                (_, "format argument must be a string literal") => "\"{}\", ",
                _ => continue,
            };
            let fix = diagnostic
                .fixes
                .iter()
                .find(|fix| fix.iter().any(|edit| edit.1.ends_with(wanted)));
            let edits = fix
                .into_iter()
                .flatten()
                .filter(|edit| edit.0.start >= self.library_start);
            fixes.extend(edits.map(|(bytes, with)| (bytes.start, bytes.end, with)));
        }
        fixes
            .into_iter()
            .map(|(start, end, with)| replace(start..end, with))
            .collect()
    }

    /// Compiles the real text, and allows the libraries' warnings that no cut could remove.
    fn polish(&self, live: Option<&Live>, check: Check) -> Result<Text, Error> {
        let cut = self.linked.text.edited(self.cuts(live));
        let tokens = self.sources.tokens(&cut).map_err(Error::CannotBundle)?;
        let text = prune::close_gaps(&cut, &tokens, self.library_start);
        let found = diagnostics::parse(&check(text.as_str()).ok_or(Error::CheckFailed)?);
        let is_solutions = |found: &Diagnostic| {
            found
                .spans
                .iter()
                .all(|span| span.bytes.start < self.library_start)
        };
        if found
            .iter()
            .any(|found| found.is_fatal() || (found.is_error && is_solutions(found)))
        {
            return Err(failure::rendered(&text, &found, self.sources));
        }
        let tokens = self.sources.tokens(&text).map_err(Error::CannotBundle)?;
        let top = items::skip_inner_attributes(&tokens, 0);
        let starts: Vec<_> = items::items(&tokens, top..tokens.list.len())
            .iter()
            .map(|item| tokens.get(item.range.start).start)
            .collect();
        let mut excuses: BTreeMap<usize, BTreeSet<&str>> = BTreeMap::new();
        for diagnostic in found
            .iter()
            .filter(|found| found.is_lint() && !is_solutions(found))
        {
            for span in &diagnostic.spans {
                // A library's macro warns where it is called, which may be in the solution.
                let module = starts
                    .iter()
                    .rev()
                    .find(|&&start| (self.library_start..=span.call).contains(&start));
                excuses
                    .entry(module.copied().unwrap_or(0))
                    .or_default()
                    .insert(&diagnostic.code);
            }
        }
        let edits = excuses.into_iter().map(|(start, lints)| {
            let lints = Vec::from_iter(lints).join(", ");
            match start {
                0 if top > 0 => insert(tokens.bytes(0..top).end, &format!("\n#![allow({lints})]")),
                0 => insert(0, &format!("#![allow({lints})]\n")),
                _ => insert(start, &format!("#[allow({lints})]\n")),
            }
        });
        Ok(text.edited(edits.collect()))
    }
}

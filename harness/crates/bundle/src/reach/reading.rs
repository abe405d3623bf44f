//! Reads the code of one kept node, and keeps what it names.

use std::collections::HashSet;
use std::ops::Range;

use super::super::items::{self, Form};
use super::super::tokens::{Kind, is_word_part};
use super::super::tree::{Id, Resolution};
use super::{Reach, Standing};

/// The state of reading one node's code.
#[derive(Default)]
struct Reading<'a> {
    node: Id,
    standing: Standing,
    ranges: Vec<Range<usize>>,
    words: HashSet<&'a str>,
    macros: HashSet<Id>,
    /// What the `use` statements inside it import, and the modules that their globs open.
    imports: Vec<(&'a str, Vec<Resolution>)>,
    modules: Vec<Id>,
}

impl<'a> Reach<'a> {
    pub(super) fn read_code(&mut self, id: Id, code: Range<usize>, standing: Standing) {
        let (tree, node) = (self.tree, &self.tree.nodes[id]);
        let mut reading = Reading {
            node: id,
            ranges: vec![code],
            modules: vec![node.module],
            ..Reading::default()
        };
        let mut weakest = standing;
        while let Some(range) = reading.ranges.pop() {
            self.read_imports(range.clone(), &mut reading);
            let mut conditional_end = 0;
            for index in range.clone() {
                if tree.tokens.are(index, &["#", "[", "cfg"]) {
                    let end = tree
                        .tokens
                        .find(index..range.end, &[";", "}"])
                        .unwrap_or(range.end);
                    (conditional_end, weakest) = (conditional_end.max(end), Standing::Conditional);
                }
                reading.standing = if index < conditional_end {
                    Standing::Conditional
                } else {
                    standing
                };
                if Some(index) != node.item.name || node.item.form == Form::MacroCall {
                    self.read(index, &mut reading);
                }
            }
        }
        for &module in &reading.modules {
            let unnamed = self
                .unnamed
                .remove(&module)
                .unwrap_or_else(|| tree.unnamed(module));
            for found in &unnamed {
                let is_called = |id: Id| {
                    let is_spelled = |&member: &Id| {
                        reading.words.contains(tree.nodes[member].name)
                            || tree.form(member) == Form::MacroCall
                    };
                    (weakest > Standing::Counted || !self.is_unused(id))
                        && tree.nodes[id].members.iter().any(is_spelled)
                };
                if found.target.is_none_or(is_called) {
                    self.offer(found, weakest);
                }
            }
            self.unnamed.insert(module, unnamed);
        }
    }

    fn spell(&mut self, word: &'a str, reading: &mut Reading<'a>) {
        reading.words.insert(word);
        self.spelled.insert(word);
        if reading.standing > Standing::Counted {
            self.insisted.insert(word);
        }
    }

    fn meanings(&self, path: &[&str], reading: &Reading) -> Vec<Resolution> {
        let (tree, user) = (self.tree, reading.node);
        let mut found: Vec<_> = reading
            .modules
            .iter()
            .flat_map(|&module| tree.resolve(module, path, user))
            .collect();
        for (_, imported) in reading
            .imports
            .iter()
            .filter(|import| path.first() == Some(&import.0))
        {
            found.extend(tree.descend(imported.clone(), &path[1..], user));
        }
        found
    }

    fn read_imports(&mut self, range: Range<usize>, reading: &mut Reading<'a>) {
        let (tree, tokens) = (self.tree, &self.tree.tokens);
        for leaf in range
            .filter(|&at| tokens.at(at) == "use")
            .flat_map(|at| items::leaves(tokens, at))
        {
            let path: Vec<_> = leaf.path.iter().map(|&index| tokens.at(index)).collect();
            let found = self.meanings(&path, reading);
            found.iter().for_each(|found| self.keep_found(found));
            if tokens.at(leaf.binds) == "*" {
                let targets = found.iter().filter_map(|found| found.target);
                reading
                    .modules
                    .extend(targets.filter(|&id| tree.form(id) == Form::Module));
                reading.modules.sort_unstable();
                reading.modules.dedup();
            } else if reading.imports.len() < 1000 {
                reading
                    .imports
                    .push((tokens.at(leaf.binds), found.into_iter().take(64).collect()));
            }
        }
    }

    fn read(&mut self, index: usize, reading: &mut Reading<'a>) {
        let (tree, tokens) = (self.tree, &self.tree.tokens);
        let token = tokens.get(index);
        if token.kind == Kind::Literal {
            // A format string can name a constant: `{LIMIT}`, `{:WIDTH$}`.
            let fields = token
                .text
                .split('{')
                .skip(1)
                .filter_map(|field| field.split('}').next());
            let names = fields.flat_map(|field| field.split(|c| !is_word_part(c)));
            for name in names
                .map(|name| name.trim_start_matches(char::is_numeric))
                .filter(|name| !name.is_empty())
            {
                self.spell(name, reading);
                self.meanings(&[name], reading)
                    .iter()
                    .for_each(|found| self.offer(found, reading.standing));
            }
            return;
        }
        self.spell(token.text, reading);
        if tokens.at(index + 1) == "=" {
            self.spell(tokens.slice(token.start..token.start + 2), reading);
        }
        if matches!(tokens.before(index, 1), "fn" | "const") {
            // An impl inside a function or a macro needs its trait to keep the member.
            self.insisted.insert(token.text);
        }
        let path = tree.path_at(index);
        let end = index + (2 * path.len()).saturating_sub(1);
        for found in self.meanings(&path, reading) {
            match found.target.map(|target| (target, tree.form(target))) {
                Some((module, Form::Module)) if tokens.are(end, &["::", "$"]) => {
                    self.offer(&found, reading.standing);
                    if !reading.modules.contains(&module) {
                        // The rest of the path is among the caller's arguments, so read them again.
                        reading.modules.push(module);
                        reading
                            .ranges
                            .push(tree.nodes[reading.node].item.range.clone());
                    }
                }
                Some((_, Form::Module)) => {}
                Some((_, Form::MacroRules)) if tokens.at(end) != "!" && !self.hints.by_name => {}
                Some((rules, Form::MacroRules)) => {
                    self.offer(&found, reading.standing);
                    self.read_macro(rules, reading);
                }
                _ => self.offer(&found, reading.standing),
            }
        }
    }

    /// A macro that is called inside code is not expanded: all its rules count as written there.
    fn read_macro(&mut self, rules: Id, reading: &mut Reading) {
        let item = &self.tree.nodes[rules].item;
        if reading.macros.insert(rules) {
            reading
                .ranges
                .extend(item.body.map(|body| self.tree.tokens.inside(body)));
            for (stays, pattern) in self.live.patterns.iter_mut().zip(&self.patterns.all) {
                *stays |= item.range.contains(&pattern.start);
            }
        }
    }
}

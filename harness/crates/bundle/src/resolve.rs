//! Follows paths through modules and imports. In doubt it gives every candidate.

use std::ops::Range;

use super::items::{Form, find_outside_angles};
use super::tree::{Id, ROOT, Resolution, Tree};

/// The longest chain of imports that is followed.
const MAX_PASSES: usize = 32;

/// A module whose names another can see through globs.
struct Opened {
    module: Option<Id>,
    /// The module that holds the last glob.
    importer: Id,
    via: Vec<Id>,
}

/// What the header of an impl names.
#[derive(Default)]
pub struct Header<'a> {
    /// The impl matters only if one of each group does.
    pub needs: Vec<Vec<Id>>,
    pub trait_name: Option<&'a str>,
    /// The trait, unless it is the standard library's.
    pub traits: Vec<Id>,
}

fn joined(first: &[Id], mut found: Resolution) -> Resolution {
    found.via.extend(first);
    found
}

impl<'a> Tree<'a> {
    /// Imports may build on each other in any order, so they are resolved until none changes.
    pub fn settle_imports(&mut self) {
        for _ in 0..MAX_PASSES {
            let mut is_settled = true;
            for id in 0..self.nodes.len() {
                let Some(leaf) = &self.nodes[id].leaf else {
                    continue;
                };
                let path: Vec<_> = leaf
                    .path
                    .iter()
                    .map(|&index| self.tokens.at(index))
                    .collect();
                let mut found = self.resolve(self.nodes[id].module, &path, id);
                found.truncate(64);
                is_settled &= self.imported.get(&id) == Some(&found);
                self.imported.insert(id, found);
            }
            if is_settled {
                break;
            }
        }
    }

    pub fn imported_by(&self, id: Id) -> &[Resolution] {
        self.imported.get(&id).map_or(&[], Vec::as_slice)
    }

    /// What `path` means in `module`, where the node `user` spells it.
    pub fn resolve(&self, module: Id, path: &[&str], user: Id) -> Vec<Resolution> {
        let Some((&head, rest)) = path.split_first() else {
            return Vec::new();
        };
        let mut found = match head {
            "crate" => vec![Resolution {
                target: Some(ROOT),
                via: Vec::new(),
            }],
            _ => self.look_up(module, head, user),
        };
        if rest.is_empty() {
            found.extend(self.macros_above(head, user).map(|id| Resolution {
                target: Some(id),
                via: Vec::new(),
            }));
        }
        if found.is_empty() {
            found.push(Resolution {
                target: None,
                via: Vec::new(),
            });
        }
        self.descend(found, rest, user)
    }

    pub fn descend(&self, mut found: Vec<Resolution>, rest: &[&str], user: Id) -> Vec<Resolution> {
        for name in rest {
            for mut step in std::mem::take(&mut found) {
                match step.target.map(|target| (target, self.form(target))) {
                    Some((module, Form::Module)) => {
                        step.via.push(module);
                        let inside = self.look_up(module, name, user);
                        if inside.is_empty() {
                            found.push(Resolution {
                                target: None,
                                via: step.via.clone(),
                            });
                        }
                        found.extend(inside.into_iter().map(|inner| joined(&step.via, inner)));
                    }
                    Some((_, Form::Value | Form::MacroRules)) => {}
                    _ => found.push(step),
                }
            }
            found.truncate(64);
        }
        found
    }

    fn look_up(&self, module: Id, name: &str, user: Id) -> Vec<Resolution> {
        if matches!(name, "self" | "super") {
            let target = if name == "self" {
                module
            } else {
                self.nodes[module].module
            };
            return vec![Resolution {
                target: Some(target),
                via: Vec::new(),
            }];
        }
        let mut found = Vec::new();
        for opened in self.opened(module) {
            let bindings = opened
                .module
                .and_then(|module| self.scopes.get(&module)?.names.get(name));
            bindings
                .into_iter()
                .flatten()
                .for_each(|&id| self.follow(id, &opened, &mut found));
        }
        found.retain(|found| !(self.form(user) == Form::Import && found.via.contains(&user)));
        found
    }

    fn follow(&self, binding: Id, opened: &Opened, found: &mut Vec<Resolution>) {
        if !self.is_visible(binding, opened.importer) {
            return;
        }
        let mut via = opened.via.clone();
        if self.form(binding) == Form::Import {
            via.push(binding);
            found.extend(
                self.imported_by(binding)
                    .iter()
                    .map(|inner| joined(&via, inner.clone())),
            );
        } else {
            found.push(Resolution {
                target: Some(binding),
                via,
            });
        }
    }

    fn is_visible(&self, binding: Id, mut from: Id) -> bool {
        let node = &self.nodes[binding];
        while from != node.module && from != ROOT {
            from = self.nodes[from].module;
        }
        node.item.is_public || from == node.module
    }

    /// `module` itself, then all that its globs open. Enums and the standard library open as nothing.
    fn opened(&self, module: Id) -> Vec<Opened> {
        let mut all = vec![Opened {
            module: Some(module),
            importer: module,
            via: Vec::new(),
        }];
        let mut next = 0;
        while let Some(opened) = all.get(next) {
            next += 1;
            let Some((importer, scope)) = opened
                .module
                .and_then(|id| Some((id, self.scopes.get(&id)?)))
            else {
                continue;
            };
            let mut found = Vec::new();
            scope
                .globs
                .iter()
                .for_each(|&glob| self.follow(glob, opened, &mut found));
            for Resolution { target, mut via } in found {
                via.extend(target);
                let module = target.filter(|&id| self.form(id) == Form::Module);
                if module.is_none() || !all.iter().any(|opened| opened.module == module) {
                    all.push(Opened {
                        module,
                        importer,
                        via,
                    });
                }
            }
        }
        all
    }

    /// The `macro_rules!` of that name whose textual scope holds `user`, latest first.
    fn macros_above(&self, name: &str, user: Id) -> impl Iterator<Item = Id> {
        let at = self.place(user).start;
        let mut is_hidden = false;
        self.all_named(name)
            .iter()
            .rev()
            .copied()
            .filter(move |&id| {
                if is_hidden || self.form(id) != Form::MacroRules || self.place(id).start > at {
                    return false;
                }
                let (mut module, mut is_conditional) =
                    (self.nodes[id].module, self.has_attribute(id, "cfg"));
                while module != ROOT && self.exports_macros(module) {
                    is_conditional |= self.has_attribute(module, "cfg");
                    module = self.nodes[module].module;
                }
                let is_in_scope = self.place(module).contains(&at);
                is_hidden = is_in_scope && !is_conditional;
                is_in_scope
            })
    }

    fn exports_macros(&self, module: Id) -> bool {
        let inner = self.nodes[module]
            .item
            .body
            .is_some_and(|body| self.tokens.are(body + 1, &["#", "!", "[", "macro_use"]));
        inner || self.has_attribute(module, "macro_use")
    }

    /// What code in `module` may use without naming it: traits, and whatever might bring one.
    pub fn unnamed(&self, module: Id) -> Vec<Resolution> {
        let mut all = Vec::new();
        for opened in self.opened(module) {
            let Some(module) = opened.module else {
                all.push(Resolution {
                    target: None,
                    via: opened.via,
                });
                continue;
            };
            for (name, ids) in self
                .scopes
                .get(&module)
                .into_iter()
                .flat_map(|scope| &scope.names)
            {
                let mut found = Vec::new();
                ids.iter()
                    .for_each(|&id| self.follow(id, &opened, &mut found));
                all.extend(found.into_iter().filter(|found| match found.target {
                    Some(target) => self.form(target) == Form::Trait,
                    None => {
                        !name.starts_with(char::is_lowercase)
                            && !found.via.iter().any(|&id| self.is_stub(id))
                    }
                }));
            }
        }
        all
    }

    /// A crate that cannot be bundled is an empty module.
    fn is_stub(&self, id: Id) -> bool {
        self.nodes[id].library == Some(id) && self.nodes[id].children.is_empty()
    }

    /// The words of the path that starts at `index`, if one does.
    pub fn path_at(&self, mut index: usize) -> Vec<&'a str> {
        let tokens = &self.tokens;
        let is_variable = tokens.before(index, 1) == "$" && tokens.at(index) != "crate";
        if !tokens.is_word(index) || is_variable || matches!(tokens.before(index, 1), "::" | ".") {
            return Vec::new();
        }
        let mut path = vec![tokens.at(index)];
        while tokens.at(index + 1) == "::" && tokens.is_word(index + 2) {
            index += 2;
            path.push(tokens.at(index));
        }
        path
    }

    /// Inference may supply generic arguments that no code names, so they can be left out of the needs.
    pub fn header(&self, id: Id, needs_arguments: bool) -> Header<'a> {
        let (tokens, node) = (&self.tokens, &self.nodes[id]);
        let (generics, rest) =
            self.split_generics(node.item.keyword + 1..node.item.body.unwrap_or(0));
        let rest =
            rest.start..find_outside_angles(tokens, rest.clone(), &["where"]).unwrap_or(rest.end);
        let mut header = Header::default();
        if let Some(keyword) = find_outside_angles(tokens, rest.clone(), &["for"]) {
            let path = self.path_at(rest.start);
            let end = tokens.find(rest.start..keyword, &["<"]).unwrap_or(keyword);
            let found = self
                .resolve(node.module, &path, id)
                .into_iter()
                .map(|found| found.target);
            let traits: Option<Vec<Id>> = found.collect();
            header.traits = traits.unwrap_or_default();
            header.trait_name = Some(tokens.before(end, 1));
        }
        let with_arguments = needs_arguments && header.trait_name.is_some();
        header.needs = self.needs(id, &generics, rest, with_arguments, 0);
        header
    }

    /// The names of the generic parameters that `range` starts with, and what follows them.
    fn split_generics(&self, range: Range<usize>) -> (Vec<&'a str>, Range<usize>) {
        let (tokens, mut names, mut at) = (&self.tokens, Vec::new(), range.start);
        if tokens.at(at) != "<" {
            return (names, range);
        }
        while at < range.end && tokens.at(at) != ">" {
            names.push(tokens.at(at + 1 + usize::from(tokens.at(at + 1) == "const")));
            at = find_outside_angles(tokens, at + 1..range.end, &[",", ">"]).unwrap_or(range.end);
        }
        (names, at + 1..range.end)
    }

    /// The types and traits that `range` certainly names, looking through aliases.
    fn needs(
        &self,
        id: Id,
        generics: &[&str],
        range: Range<usize>,
        with_arguments: bool,
        depth: usize,
    ) -> Vec<Vec<Id>> {
        let (tokens, mut needs) = (&self.tokens, Vec::new());
        let mut next = range.start;
        while next < range.end && depth < 4 {
            let index = next;
            // What `<A as B>::C`, a macro or a block stands for need not be any type that it spells.
            let find = |texts| {
                find_outside_angles(tokens, index + 1..range.end, texts).unwrap_or(range.end)
            };
            next = match tokens.at(index) {
                "<" if !with_arguments || tokens.at(find(&["as", ">"])) == "as" => find(&[">"]),
                "!" => tokens.after(index + 1),
                "{" => tokens.after(index),
                _ => index + 1,
            };
            let path = self.path_at(index);
            if path.first().is_none_or(|head| generics.contains(head)) {
                continue;
            }
            let found: Option<Vec<Id>> = self
                .resolve(self.nodes[id].module, &path, id)
                .iter()
                .map(|found| found.target)
                .collect();
            let mut targets = found.unwrap_or_default();
            targets.retain(|&id| !matches!(self.form(id), Form::Value | Form::MacroRules));
            targets.dedup();
            match targets[..] {
                [] => {}
                [alias] if self.form(alias) == Form::Alias => {
                    let item = &self.nodes[alias].item;
                    let (generics, rest) = self.split_generics(item.keyword + 2..item.range.end);
                    needs.extend(self.needs(alias, &generics, rest, with_arguments, depth + 1));
                }
                _ if targets
                    .iter()
                    .all(|&id| matches!(self.form(id), Form::Type | Form::Trait)) =>
                {
                    needs.push(targets)
                }
                _ => {}
            }
        }
        needs
    }
}

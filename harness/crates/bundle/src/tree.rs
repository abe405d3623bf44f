//! Lists the modules, items, members and imports of a linked text, with those that macros make.

use std::collections::HashMap;
use std::ops::Range;

use super::items::{self, Form, Item, Leaf};
use super::macros;
use super::tokens::{Token, Tokens};

const MAX_DEPTH: usize = 200;
const MAX_MADE_NODES: usize = 100_000;

/// An index in `Tree::nodes`.
pub type Id = usize;

/// The module that the solution is.
pub const ROOT: Id = 0;

#[derive(Default)]
pub struct Node<'a> {
    pub item: Item,
    pub name: &'a str,
    pub parent: Id,
    /// The module that it stands in.
    pub module: Id,
    pub children: Vec<Id>,
    /// The trait or impl that it is a member of.
    pub owner: Option<Id>,
    pub members: Vec<Id>,
    pub leaf: Option<Leaf>,
    /// The library's module that holds it.
    pub library: Option<Id>,
    /// For an item that a macro made, the outermost call.
    pub call: Option<Id>,
    /// For a macro call: whether its children are all that it makes.
    pub is_expanded: bool,
    depth: usize,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub names: HashMap<&'a str, Vec<Id>>,
    pub globs: Vec<Id>,
}

/// What a name leads to (nothing for the standard library), and the modules and imports on the way.
#[derive(Clone, PartialEq)]
pub struct Resolution {
    pub target: Option<Id>,
    pub via: Vec<Id>,
}

pub struct Tree<'a> {
    /// The text's tokens, followed by those of the expansions.
    pub tokens: Tokens<'a>,
    /// How many of them are the text's.
    pub written: usize,
    pub nodes: Vec<Node<'a>>,
    pub scopes: HashMap<Id, Scope<'a>>,
    pub named: HashMap<&'a str, Vec<Id>>,
    /// What each import leads to.
    pub imported: HashMap<Id, Vec<Resolution>>,
}

impl<'a> Tree<'a> {
    /// Fails with the first byte of the macro call at which the expansions grow out of bounds.
    pub fn new(tokens: Tokens<'a>, libraries: &[String]) -> Result<Self, usize> {
        let written = tokens.list.len();
        let root = Node {
            item: Item {
                form: Form::Module,
                range: 0..written,
                ..Item::default()
            },
            ..Node::default()
        };
        let (scopes, named, imported) = Default::default();
        let mut tree = Self {
            tokens,
            written,
            nodes: vec![root],
            scopes,
            named,
            imported,
        };
        tree.add_all(0..written, ROOT, libraries);
        tree.settle_imports();
        let (mut next, most_nodes) = (0, tree.nodes.len() + MAX_MADE_NODES);
        while next < tree.nodes.len() {
            if tree.form(next) == Form::MacroCall {
                tree.expand(next);
                if tree.nodes.len() > most_nodes
                    || tree.tokens.list.len() > written + macros::MAX_TOKENS
                {
                    return Err(tree.place(next).start);
                }
            }
            next += 1;
        }
        tree.settle_imports();
        Ok(tree)
    }

    pub fn form(&self, id: Id) -> Form {
        self.nodes[id].item.form
    }

    /// The bytes of a node, or of the macro call that made it.
    pub fn place(&self, id: Id) -> Range<usize> {
        self.tokens.bytes(
            self.nodes[self.nodes[id].call.unwrap_or(id)]
                .item
                .range
                .clone(),
        )
    }

    pub fn has_attribute(&self, id: Id, name: &str) -> bool {
        items::attribute(&self.tokens, &self.nodes[id].item, name).is_some()
    }

    pub fn all_named(&self, name: &str) -> &[Id] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    fn add_all(&mut self, range: Range<usize>, parent: Id, libraries: &[String]) {
        for item in items::items(&self.tokens, range) {
            let id = self.add(item.clone(), parent);
            if item.form == Form::Module && libraries.iter().any(|name| name == self.nodes[id].name)
            {
                self.nodes[id].library = Some(id);
            }
            match (item.form, item.body) {
                (Form::Module | Form::Trait | Form::Impl, Some(body)) => {
                    self.add_all(self.tokens.inside(body), id, &[]);
                }
                (Form::Use, _) => {
                    for leaf in items::leaves(&self.tokens, item.keyword) {
                        let (range, name) = (leaf.range.clone(), Some(leaf.binds));
                        let import = self.add(
                            Item {
                                form: Form::Import,
                                range,
                                name,
                                ..item.clone()
                            },
                            id,
                        );
                        self.nodes[import].leaf = Some(leaf);
                    }
                }
                (Form::Other, _) => self.bind_all_words(id),
                _ => {}
            }
        }
    }

    fn add(&mut self, item: Item, parent: Id) -> Id {
        let (id, above, form) = (self.nodes.len(), &self.nodes[parent], item.form);
        let node = Node {
            name: item.name.map_or("", |name| self.tokens.at(name)),
            item,
            parent,
            module: if above.item.form == Form::Module {
                parent
            } else {
                above.module
            },
            owner: match above.item.form {
                Form::Trait | Form::Impl => Some(parent),
                _ => above.owner,
            },
            library: above.library,
            call: above
                .call
                .or((above.item.form == Form::MacroCall).then_some(parent)),
            depth: above.depth + 1,
            ..Node::default()
        };
        let scope = self.scopes.entry(node.module).or_default();
        match (node.owner, form) {
            (Some(owner), _) => self.nodes[owner].members.push(id),
            (_, Form::Import) if node.name == "*" => scope.globs.push(id),
            (_, Form::MacroRules | Form::MacroCall) => {}
            _ => scope.names.entry(node.name).or_default().push(id),
        }
        if form != Form::MacroCall {
            self.named.entry(node.name).or_default().push(id);
        }
        self.nodes[parent].children.push(id);
        self.nodes.push(node);
        id
    }

    /// What cannot be looked into may define any word that it holds.
    fn bind_all_words(&mut self, id: Id) {
        let node = &mut self.nodes[id];
        node.item.is_public = true;
        for index in node
            .item
            .range
            .clone()
            .filter(|&index| self.tokens.is_word(index))
        {
            self.scopes
                .entry(node.module)
                .or_default()
                .names
                .entry(self.tokens.at(index))
                .or_default()
                .push(id);
        }
    }

    /// The macros that the call `id` may mean.
    pub fn called(&self, id: Id) -> Vec<Resolution> {
        let node = &self.nodes[id];
        let words = (node.item.keyword..=node.item.name.unwrap_or(0))
            .filter(|&index| self.tokens.is_word(index));
        let path: Vec<_> = words.map(|index| self.tokens.at(index)).collect();
        let mut found = self.resolve(node.module, &path, id);
        found.retain(|found| {
            found
                .target
                .is_some_and(|target| self.form(target) == Form::MacroRules)
        });
        found
    }

    fn expand(&mut self, id: Id) {
        let mut rules: Vec<_> = self
            .called(id)
            .iter()
            .filter_map(|found| self.nodes[found.target?].item.body)
            .collect();
        rules.dedup();
        let (node, tokens) = (&self.nodes[id], &self.tokens);
        let made = match (&rules[..], node.item.body) {
            _ if node.depth > MAX_DEPTH => None,
            (&[rules], Some(arguments)) => macros::expand(tokens, rules, arguments),
            ([], Some(arguments)) if node.name == "thread_local" => {
                let statics = tokens.inside(arguments).map(|index| tokens.get(index));
                Some(
                    statics
                        .map(|token| Token {
                            replaces: Some(token.start),
                            ..token
                        })
                        .collect(),
                )
            }
            _ => None,
        };
        let Some(made) = made else {
            return self.bind_all_words(id);
        };
        // An empty token keeps one expansion from seeming to continue into the next.
        self.tokens.list.push(Token::default());
        let start = self.tokens.list.len();
        self.tokens.list.extend(made);
        self.nodes[id].is_expanded = true;
        self.add_all(start..self.tokens.list.len(), id, &[]);
    }
}

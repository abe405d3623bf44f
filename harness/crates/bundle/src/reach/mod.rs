//! Marks the nodes that the solution leads to.
//!
//! Paths are followed exactly. A method is kept when kept code spells its name, until rustc, which
//! knows the types, calls it unused. An impl goes only with a type or trait that it names, so a
//! `Drop` or an overriding method is never lost.

mod reading;

use std::collections::{HashMap, HashSet};

use super::items::Form;
use super::prune::Patterns;
use super::resolve::Header;
use super::tree::{Id, ROOT, Resolution, Tree};

/// An impl of one of these is out of reach unless code spells the trait, its method or its sign.
const OPERATORS: [(&str, &str, &str); 12] = [
    ("Div", "div", "/"),
    ("Rem", "rem", "%"),
    ("BitXor", "bitxor", "^"),
    ("AddAssign", "add_assign", "+="),
    ("SubAssign", "sub_assign", "-="),
    ("MulAssign", "mul_assign", "*="),
    ("DivAssign", "div_assign", "/="),
    ("RemAssign", "rem_assign", "%="),
    ("BitXorAssign", "bitxor_assign", "^="),
    ("BitAndAssign", "bitand_assign", "&="),
    ("BitOrAssign", "bitor_assign", "|="),
    ("Product", "product", "product"),
];

/// Attributes that make an item act though nothing names it.
const SELF_ACTING: [&str; 6] = [
    "global_allocator",
    "no_mangle",
    "export_name",
    "used",
    "link_section",
    "unsafe",
];

/// What is known beside the text.
#[derive(Clone, Default)]
pub struct Hints {
    /// Keep every item whose name is spelled, in whatever module: for paths that macros put together.
    pub by_name: bool,
    /// What rustc has called unused.
    pub unused: HashSet<Id>,
    /// Names to keep in spite of that.
    pub missed: Vec<String>,
}

pub struct Live {
    pub nodes: Vec<bool>,
    /// Which of `Patterns::all` stay in their macro.
    pub patterns: Vec<bool>,
}

struct Reach<'a> {
    tree: &'a Tree<'a>,
    patterns: &'a Patterns,
    hints: &'a Hints,
    headers: HashMap<Id, Header<'a>>,
    unnamed: HashMap<Id, Vec<Resolution>>,
    live: Live,
    pending: Vec<Id>,
    spelled: HashSet<&'a str>,
    /// Names spelled by code that stays though rustc calls it unused. It must still compile.
    insisted: HashSet<&'a str>,
}

/// How far rustc's word on what is unused takes a piece of code into account.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Standing {
    #[default]
    Counted,
    /// rustc calls this code unused, and with it the functions that only it calls.
    Unused,
    /// This code is under a `cfg`: rustc may have skipped it here, and yet compile it on the judge.
    Conditional,
}

pub fn reach<'a>(tree: &'a Tree<'a>, patterns: &'a Patterns, hints: &'a Hints) -> Live {
    let ids = 0..tree.nodes.len();
    let mut reach = Reach {
        tree,
        patterns,
        hints,
        headers: ids
            .clone()
            .filter(|&id| tree.form(id) == Form::Impl)
            .map(|id| (id, tree.header(id, !hints.by_name)))
            .collect(),
        unnamed: HashMap::new(),
        live: Live {
            nodes: vec![false; ids.end],
            patterns: vec![false; patterns.all.len()],
        },
        pending: Vec::new(),
        spelled: HashSet::new(),
        insisted: hints.missed.iter().map(String::as_str).collect(),
    };
    let acts: Vec<bool> = ids.clone().map(|id| acts_unnamed(tree, id)).collect();
    loop {
        for id in ids.clone() {
            let is_root = tree.nodes[id]
                .library
                .is_none_or(|library| acts[id] && reach.live.nodes[library]);
            if !reach.live.nodes[id] && (is_root || reach.is_implied(id)) {
                reach.keep(id);
            }
        }
        if reach.pending.is_empty() {
            return reach.live;
        }
        while let Some(id) = reach.pending.pop() {
            reach.visit(id);
        }
    }
}

/// Whether a node may have an effect though nothing names it.
fn acts_unnamed(tree: &Tree, id: Id) -> bool {
    let (tokens, node) = (&tree.tokens, &tree.nodes[id]);
    let code = node.item.range.clone();
    let declares = |name: &str| {
        code.clone().any(|at| {
            tokens.at(at + 1) == name && matches!(tokens.at(at), "struct" | "enum" | "trait")
        })
    };
    let is_outward_impl = |at: usize| {
        tokens.at(at) == "impl"
            && matches!(tokens.before(at, 1), "{" | "}" | ";" | "]")
            && !(at..tokens.find(at..code.end, &["{"]).unwrap_or(at))
                .any(|word| declares(tokens.at(word)))
    };
    match node.item.form {
        Form::MacroCall => !node.is_expanded && node.owner.is_none() && node.name != "include",
        Form::Value => {
            (node.name == "_" && code.clone().any(|at| tokens.at(at) == "!"))
                || SELF_ACTING.iter().any(|name| tree.has_attribute(id, name))
                || code.clone().any(is_outward_impl)
        }
        _ => false,
    }
}

impl<'a> Reach<'a> {
    fn keep(&mut self, mut id: Id) {
        while !std::mem::replace(&mut self.live.nodes[id], true) {
            self.pending.push(id);
            id = self.tree.nodes[id].parent;
        }
    }

    fn is_unused(&self, id: Id) -> bool {
        self.hints.unused.contains(&id)
    }

    fn is_wanted(&self, name: &str, id: Id) -> bool {
        self.spelled.contains(name) && (!self.is_unused(id) || self.insisted.contains(name))
    }

    fn applies(&self, header: &Header) -> bool {
        let operator = OPERATORS
            .iter()
            .find(|operator| header.trait_name == Some(operator.0));
        let is_spelled = |&(name, method, sign)| {
            [name, method, sign]
                .iter()
                .any(|word| self.spelled.contains(word))
        };
        header
            .needs
            .iter()
            .all(|group| group.iter().any(|&id| self.live.nodes[id]))
            && (self.hints.by_name || !header.traits.is_empty() || operator.is_none_or(is_spelled))
    }

    /// The members of traits that the member `id` of an impl fills in.
    fn declarations(&self, id: Id) -> Vec<Id> {
        let nodes = &self.tree.nodes;
        let header = nodes[id].owner.and_then(|owner| self.headers.get(&owner));
        let members = header
            .iter()
            .flat_map(|header| &header.traits)
            .flat_map(|&id| &nodes[id].members);
        members
            .copied()
            .filter(|&member| nodes[member].name == nodes[id].name)
            .collect()
    }

    /// Whether what is kept so far requires `id`, though no path leads to it.
    fn is_implied(&self, id: Id) -> bool {
        let (node, live) = (&self.tree.nodes[id], &self.live.nodes);
        let stays_in_macro = self
            .patterns
            .of
            .get(&id)
            .is_none_or(|&pattern| self.live.patterns[pattern]);
        if node.call.is_some() && live[node.parent] && stays_in_macro {
            return true;
        }
        if let Some(header) = self.headers.get(&id) {
            return header.trait_name.is_some() && self.applies(header);
        }
        let is_unknown =
            matches!(node.item.form, Form::MacroCall | Form::Other) && !node.is_expanded;
        let Some(owner) = node.owner else {
            let is_inclusion = is_unknown && node.item.form == Form::MacroCall && live[node.module];
            return is_inclusion
                || (self.hints.by_name
                    && node.item.form != Form::Module
                    && self.is_wanted(node.name, id))
                || (self.hints.by_name
                    && node.name == "*"
                    && live[node.module]
                    && !self.is_unused(id));
        };
        match self.headers.get(&owner) {
            _ if node.is_expanded => false,
            None => live[owner] && (node.item.form != Form::Value || self.is_wanted(node.name, id)),
            Some(header) if header.trait_name.is_none() => {
                (is_unknown || self.is_wanted(node.name, id)) && self.applies(header)
            }
            Some(_) if !live[owner] => false,
            Some(_) => {
                let declarations = self.declarations(id);
                declarations.is_empty() || declarations.iter().any(|&id| live[id])
            }
        }
    }

    fn standing(&self, id: Id) -> Standing {
        let nodes = &self.tree.nodes;
        let mut lineage =
            std::iter::successors(Some(id), |&id| (id != ROOT).then(|| nodes[id].parent));
        let owner = nodes[id].owner.unwrap_or(id);
        let mut related = self.declarations(id);
        related.extend([id, owner]);
        related.extend(
            self.headers
                .get(&owner)
                .map_or(Vec::new(), |header| header.needs.concat()),
        );
        if lineage.any(|id| self.tree.has_attribute(id, "cfg")) {
            Standing::Conditional
        } else if related.iter().any(|&id| self.is_unused(id)) {
            Standing::Unused
        } else {
            Standing::Counted
        }
    }

    fn keep_found(&mut self, found: &Resolution) {
        found
            .via
            .iter()
            .chain(&found.target)
            .for_each(|&id| self.keep(id));
    }

    /// Keeps what a word may mean, unless rustc has shown that it means something else.
    fn offer(&mut self, found: &Resolution, standing: Standing) {
        let tree = self.tree;
        let is_refused = |&id: &Id| {
            self.is_unused(id)
                && !self
                    .hints
                    .missed
                    .iter()
                    .any(|name| name == tree.nodes[id].name)
                && match tree.form(id) {
                    Form::Import => standing < Standing::Conditional,
                    Form::Value => standing < Standing::Unused,
                    _ => false,
                }
        };
        if !found.via.iter().chain(&found.target).any(is_refused) {
            self.keep_found(found);
        }
    }

    fn visit(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree.nodes[id]);
        if let Some(&pattern) = self.patterns.of.get(&id) {
            self.live.patterns[pattern] = true;
        }
        self.declarations(id)
            .into_iter()
            .for_each(|declaration| self.keep(declaration));
        let standing = self.standing(id);
        let code = match node.item.form {
            Form::Module | Form::Use => return,
            Form::MacroRules if node.library.is_some() => return,
            Form::Import => {
                // An import that was passed on the way to something is satisfied by that.
                let found = tree.imported_by(id);
                if node.library.is_none()
                    || !found
                        .iter()
                        .any(|it| it.target.is_some_and(|id| self.live.nodes[id]))
                {
                    found.iter().for_each(|found| self.keep_found(found));
                }
                return;
            }
            Form::MacroCall if node.is_expanded => {
                return tree
                    .called(id)
                    .iter()
                    .for_each(|it| self.offer(it, standing));
            }
            Form::Trait | Form::Impl => {
                node.item.range.start..node.item.body.unwrap_or(node.item.range.end)
            }
            _ => node.item.range.clone(),
        };
        self.read_code(id, code, standing);
    }
}

//! Marks the nodes that the solution leads to.
//!
//! Paths are followed exactly. A method is kept when kept code spells its name, until rustc, which
//! knows the types, calls it unused. An impl goes only with a type or trait that it names, so a
//! `Drop` or an overriding method is never lost.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::items::{self, Form};
use super::prune::Patterns;
use super::resolve::Header;
use super::tokens::{Kind, is_word_part};
use super::tree::{Found, Id, Tree};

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
const SELF_ACTING: [&str; 6] =
    ["global_allocator", "no_mangle", "export_name", "used", "link_section", "unsafe"];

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
    unnamed: HashMap<Id, Vec<Found>>,
    live: Live,
    pending: Vec<Id>,
    spelled: HashSet<&'a str>,
    /// Names spelled by code that stays though rustc calls it unused. It must still compile.
    insisted: HashSet<&'a str>,
}

/// The state of reading one node's code.
#[derive(Default)]
struct Reading<'a> {
    node: Id,
    insists: bool,
    ranges: Vec<Range<usize>>,
    words: HashSet<&'a str>,
    macros: HashSet<Id>,
    /// What the `use` statements inside it import, and the modules that their globs open.
    imports: Vec<(&'a str, Vec<Found>)>,
    modules: Vec<Id>,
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
        live: Live { nodes: vec![false; ids.end], patterns: vec![false; patterns.all.len()] },
        pending: Vec::new(),
        spelled: HashSet::new(),
        insisted: hints.missed.iter().map(String::as_str).collect(),
    };
    let acts: Vec<bool> = ids.clone().map(|id| acts_unnamed(tree, id)).collect();
    loop {
        for id in ids.clone() {
            let is_root = tree.nodes[id].library.is_none_or(|library| acts[id] && reach.live.nodes[library]);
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
        code.clone()
            .any(|at| tokens.at(at + 1) == name && matches!(tokens.at(at), "struct" | "enum" | "trait"))
    };
    let is_outward_impl = |at: usize| {
        tokens.at(at) == "impl"
            && matches!(tokens.before(at, 1), "{" | "}" | ";" | "]")
            && !(at..tokens.find(at..code.end, &["{"]).unwrap_or(at)).any(|word| declares(tokens.at(word)))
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
        let operator = OPERATORS.iter().find(|operator| header.trait_name == Some(operator.0));
        let is_spelled =
            |&(name, method, sign)| [name, method, sign].iter().any(|word| self.spelled.contains(word));
        header.needs.iter().all(|group| group.iter().any(|&id| self.live.nodes[id]))
            && (self.hints.by_name || !header.traits.is_empty() || operator.is_none_or(is_spelled))
    }

    /// The members of traits that the member `id` of an impl fills in.
    fn declarations(&self, id: Id) -> Vec<Id> {
        let nodes = &self.tree.nodes;
        let header = nodes[id].owner.and_then(|owner| self.headers.get(&owner));
        let members = header.iter().flat_map(|header| &header.traits).flat_map(|&id| &nodes[id].members);
        members.copied().filter(|&member| nodes[member].name == nodes[id].name).collect()
    }

    /// Whether what is kept so far requires `id`, though no path leads to it.
    fn is_implied(&self, id: Id) -> bool {
        let (node, live) = (&self.tree.nodes[id], &self.live.nodes);
        let stays_in_macro = self.patterns.of.get(&id).is_none_or(|&pattern| self.live.patterns[pattern]);
        if node.call.is_some() && live[node.parent] && stays_in_macro {
            return true;
        }
        if let Some(header) = self.headers.get(&id) {
            return header.trait_name.is_some() && self.applies(header);
        }
        let is_unknown = matches!(node.item.form, Form::MacroCall | Form::Other) && !node.is_expanded;
        let Some(owner) = node.owner else {
            let is_inclusion = is_unknown && node.item.form == Form::MacroCall && live[node.module];
            return is_inclusion
                || (self.hints.by_name && node.item.form != Form::Module && self.is_wanted(node.name, id))
                || (self.hints.by_name && node.name == "*" && live[node.module] && !self.is_unused(id));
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

    /// Whether rustc left this node's code out when it looked for what is used.
    fn is_doubtful(&self, id: Id) -> bool {
        let owner = self.tree.nodes[id].owner.unwrap_or(id);
        let needs = self.headers.get(&owner).map_or(&[][..], |header| &header.needs);
        [id, owner]
            .iter()
            .chain(needs.iter().flatten())
            .chain(&self.declarations(id))
            .any(|&id| self.is_unused(id))
    }

    fn keep_found(&mut self, found: &Found) {
        found.via.iter().chain(&found.target).for_each(|&id| self.keep(id));
    }

    /// Keeps what a word may mean, unless rustc has shown that it means something else.
    fn offer(&mut self, found: &Found, insists: bool) {
        let tree = self.tree;
        let is_refused = |&id: &Id| {
            self.is_unused(id)
                && !self.hints.missed.iter().any(|name| name == tree.nodes[id].name)
                && (tree.form(id) == Form::Import || (tree.form(id) == Form::Value && !insists))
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
        self.declarations(id).into_iter().for_each(|declaration| self.keep(declaration));
        let code = match node.item.form {
            Form::Module | Form::Use => return,
            Form::MacroRules if node.library.is_some() => return,
            Form::Import => {
                // An import that was passed on the way to something is satisfied by that.
                let found = tree.imported_by(id);
                if node.library.is_none()
                    || !found.iter().any(|it| it.target.is_some_and(|id| self.live.nodes[id]))
                {
                    found.iter().for_each(|found| self.keep_found(found));
                }
                return;
            }
            Form::MacroCall if node.is_expanded => {
                return tree.called(id).iter().for_each(|it| self.offer(it, true));
            }
            Form::Trait | Form::Impl => node.item.range.start..node.item.body.unwrap_or(node.item.range.end),
            _ => node.item.range.clone(),
        };
        let insists = self.is_doubtful(id);
        let mut reading = Reading {
            node: id,
            insists,
            ranges: vec![code],
            modules: vec![node.module],
            ..Reading::default()
        };
        while let Some(range) = reading.ranges.pop() {
            self.read_imports(range.clone(), &mut reading);
            range
                .filter(|&index| Some(index) != node.item.name || node.item.form == Form::MacroCall)
                .for_each(|index| self.read(index, &mut reading));
        }
        for &module in &reading.modules {
            let unnamed = self.unnamed.remove(&module).unwrap_or_else(|| tree.unnamed(module));
            for found in &unnamed {
                let is_called = |id: Id| {
                    let is_spelled = |&member: &Id| {
                        reading.words.contains(tree.nodes[member].name)
                            || tree.form(member) == Form::MacroCall
                    };
                    (insists || !self.is_unused(id)) && tree.nodes[id].members.iter().any(is_spelled)
                };
                if found.target.is_none_or(is_called) {
                    self.offer(found, insists);
                }
            }
            self.unnamed.insert(module, unnamed);
        }
        if insists {
            self.insisted.extend(&reading.words);
        }
        self.spelled.extend(reading.words);
    }

    fn meanings(&self, path: &[&str], reading: &Reading) -> Vec<Found> {
        let (tree, user) = (self.tree, reading.node);
        let mut found: Vec<_> =
            reading.modules.iter().flat_map(|&module| tree.resolve(module, path, user)).collect();
        for (_, imported) in reading.imports.iter().filter(|import| path.first() == Some(&import.0)) {
            found.extend(tree.descend(imported.clone(), &path[1..], user));
        }
        found
    }

    fn read_imports(&mut self, range: Range<usize>, reading: &mut Reading<'a>) {
        let (tree, tokens) = (self.tree, &self.tree.tokens);
        for leaf in range.filter(|&at| tokens.at(at) == "use").flat_map(|at| items::leaves(tokens, at)) {
            let path: Vec<_> = leaf.path.iter().map(|&index| tokens.at(index)).collect();
            let found = self.meanings(&path, reading);
            found.iter().for_each(|found| self.keep_found(found));
            if tokens.at(leaf.binds) == "*" {
                let targets = found.iter().filter_map(|found| found.target);
                reading.modules.extend(targets.filter(|&id| tree.form(id) == Form::Module));
                reading.modules.sort_unstable();
                reading.modules.dedup();
            } else if reading.imports.len() < 1000 {
                reading.imports.push((tokens.at(leaf.binds), found.into_iter().take(64).collect()));
            }
        }
    }

    fn read(&mut self, index: usize, reading: &mut Reading<'a>) {
        let (tree, tokens) = (self.tree, &self.tree.tokens);
        let token = tokens.get(index);
        if token.kind == Kind::Literal {
            // A format string can name a constant: `{LIMIT}`, `{:WIDTH$}`.
            let fields = token.text.split('{').skip(1).filter_map(|field| field.split('}').next());
            let names = fields.flat_map(|field| field.split(|c| !is_word_part(c)));
            for name in
                names.map(|name| name.trim_start_matches(char::is_numeric)).filter(|name| !name.is_empty())
            {
                reading.words.insert(name);
                self.meanings(&[name], reading).iter().for_each(|found| self.offer(found, reading.insists));
            }
            return;
        }
        reading.words.insert(token.text);
        if tokens.at(index + 1) == "=" {
            reading.words.insert(tokens.slice(token.start..token.start + 2));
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
                    self.offer(&found, true);
                    if !reading.modules.contains(&module) {
                        // The rest of the path is among the caller's arguments, so read them again.
                        reading.modules.push(module);
                        reading.ranges.push(tree.nodes[reading.node].item.range.clone());
                    }
                }
                Some((_, Form::Module)) => {}
                Some((_, Form::MacroRules)) if tokens.at(end) != "!" && !self.hints.by_name => {}
                Some((rules, Form::MacroRules)) => {
                    self.offer(&found, true);
                    self.read_macro(rules, reading);
                }
                _ => self.offer(&found, reading.insists),
            }
        }
    }

    /// A macro that is called inside code is not expanded: all its rules count as written there.
    fn read_macro(&mut self, rules: Id, reading: &mut Reading) {
        let item = &self.tree.nodes[rules].item;
        if reading.macros.insert(rules) {
            reading.ranges.extend(item.body.map(|body| self.tree.tokens.inside(body)));
            for (stays, pattern) in self.live.patterns.iter_mut().zip(&self.patterns.all) {
                *stays |= item.range.contains(&pattern.start);
            }
        }
    }
}

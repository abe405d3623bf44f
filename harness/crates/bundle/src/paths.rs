//! Points a crate's paths at the modules that stand for crates in the bundle.

use std::collections::HashMap;

use super::items::{self, Leaf};
use super::text::{Edit, insert, replace};
use super::tokens::Tokens;

/// A place where code names another crate.
pub struct Reference {
    pub token: usize,
    pub target: usize,
}

/// What one crate's tokens say about other crates.
pub struct Survey<'a> {
    tokens: &'a Tokens<'a>,
    pub references: Vec<Reference>,
    /// The crates whose macros `#[macro_use] extern crate` makes visible everywhere.
    pub macro_sources: Vec<usize>,
    /// The names that its root module defines or imports.
    pub root_names: Vec<&'a str>,
    /// For each token, the `{` of the module around it, and of the innermost block.
    around: Vec<(Option<usize>, Option<usize>)>,
    imports: Vec<Leaf>,
    /// For each token, whether a `use` continues a path with it.
    is_continuation: Vec<bool>,
}

const KEYWORDS: &str =
    "as break const dyn else for if impl in let match mut pub return use where while";

/// Whether the `::` at `index` starts a path.
fn is_leading(tokens: &Tokens, index: usize) -> bool {
    let previous = tokens.before(index, 1);
    let continues = tokens.is_word(index.wrapping_sub(1)) || previous == ">";
    tokens.at(index) == "::"
        && (!continues || KEYWORDS.split(' ').any(|keyword| keyword == previous))
}

impl<'a> Survey<'a> {
    /// `own` is the crate's index, for `extern crate self`.
    pub fn new(tokens: &'a Tokens<'a>, externs: &[(String, usize)], own: Option<usize>) -> Self {
        let count = tokens.list.len();
        let mut survey = Self {
            tokens,
            references: Vec::new(),
            macro_sources: Vec::new(),
            root_names: Vec::new(),
            around: surroundings(tokens),
            imports: Vec::new(),
            is_continuation: vec![false; count],
        };
        let mut known: HashMap<&str, usize> = externs
            .iter()
            .map(|(name, index)| (&**name, *index))
            .collect();
        known.extend(own.map(|own| ("self", own)));
        // Each name that a scope binds, and a token in that scope.
        let mut bound = Vec::new();
        for index in 0..count {
            match tokens.at(index) {
                "mod" | "struct" | "enum" | "trait" | "type" => {
                    bound.push((index + 1, index, true))
                }
                "use" if tokens.at(index + 1) != "<" => {
                    for leaf in items::leaves(tokens, index) {
                        // In `use gcd::gcd`, the second is a function and hides no crate.
                        let head = leaf.path.first().map_or("", |&head| tokens.at(head));
                        bound.push((
                            leaf.binds,
                            index,
                            leaf.path.len() == 1 || head != tokens.at(leaf.binds),
                        ));
                        leaf.path
                            .iter()
                            .skip(1)
                            .for_each(|&word| survey.is_continuation[word] = true);
                        survey.imports.push(leaf);
                    }
                }
                "extern" if tokens.at(index + 1) == "crate" => {
                    let Some(&target) = known.get(tokens.at(index + 2)) else {
                        continue;
                    };
                    survey.references.push(Reference {
                        token: index + 2,
                        target,
                    });
                    if tokens.at(index + 3) == "as" {
                        known.insert(tokens.at(index + 4), target);
                    }
                    if items::attribute(tokens, &items::item_around(tokens, index), "macro_use")
                        .is_some()
                    {
                        survey.macro_sources.push(target);
                    }
                }
                _ => {}
            }
        }
        known.remove("self");
        let at_root = bound
            .iter()
            .filter(|(_, at, _)| survey.around[*at] == (None, None));
        survey.root_names = at_root.map(|(name, ..)| tokens.at(*name)).collect();
        bound.retain(|(name, _, hides)| *hides && known.contains_key(tokens.at(*name)));
        for token in 0..count {
            let Some(&target) = known.get(tokens.at(token)) else {
                continue;
            };
            let is_absolute = is_leading(tokens, token.wrapping_sub(1));
            let whole = survey
                .imports
                .iter()
                .any(|leaf| leaf.path == [token] && !tokens.are(leaf.binds, &["*"]));
            let starts_path = tokens.at(token + 1) == "::"
                && tokens.at(token + 2) != "<"
                && !survey.is_continuation[token]
                && (is_absolute || !matches!(tokens.before(token, 1), "::" | "." | "$"));
            let hides = |&(name, at, _): &(usize, usize, bool)| {
                let (module, block) = survey.around[at];
                let is_own_import = name == token;
                !is_own_import
                    && tokens.at(name) == tokens.at(token)
                    && module == survey.around[token].0
                    && block.is_none_or(|open| tokens.inside(open).contains(&token))
            };
            if (whole || starts_path) && (is_absolute || !bound.iter().any(hides)) {
                survey.references.push(Reference { token, target });
            }
        }
        survey
    }

    /// Rewrites the references. `modules` names each crate's module; `own` is nothing for the solution.
    pub fn redirect(&self, modules: &HashMap<usize, String>, own: Option<&str>) -> Vec<Edit> {
        let (tokens, mut edits) = (self.tokens, Vec::new());
        let macros = items::macro_rules(tokens);
        let is_in_macro = |index| macros.iter().any(|(_, body)| body.contains(&index));
        for &Reference { token, target } in &self.references {
            let (name, Some(module)) = (tokens.at(token), modules.get(&target)) else {
                continue;
            };
            let is_beside = own.is_none() && self.around[token].0.is_none();
            if tokens.before(token, 1) == "crate" {
                edits.push(self.extern_crate(token, module, is_beside));
                continue;
            }
            let start = token - usize::from(tokens.before(token, 1) == "::");
            if !(is_beside && name == module && start == token) || is_in_macro(token) {
                edits.push(replace(
                    tokens.bytes(start..token + 1),
                    &format!("crate::{module}"),
                ));
            }
            for leaf in self
                .imports
                .iter()
                .filter(|leaf| leaf.binds == token && name != module)
            {
                edits.push(insert(
                    tokens.bytes(leaf.range.clone()).end,
                    &format!(" as {name}"),
                ));
            }
        }
        for index in 0..tokens.list.len() {
            let end = tokens.bytes(index..index + 1).end;
            let names_root = tokens.at(index) == "crate"
                && tokens.before(index, 1) != "extern"
                && (matches!(tokens.at(index + 1), "::" | "as") || tokens.before(index, 1) == "$");
            // What a library hid must stay hidden, or it could take the place of the solution's methods.
            if tokens.are(index, &["pub", "(", "crate", ")"]) && !is_in_macro(index) {
                edits.extend(own.map(|own| {
                    replace(
                        tokens.bytes(index + 2..index + 3),
                        &format!("in crate::{own}"),
                    )
                }));
            }
            edits.extend(
                own.filter(|_| names_root)
                    .map(|own| insert(end, &format!("::{own}"))),
            );
        }
        edits
    }

    fn extern_crate(&self, name: usize, module: &str, is_beside: bool) -> Edit {
        let tokens = self.tokens;
        let item = items::item_around(tokens, name - 2);
        let alias = tokens.before(item.range.end, 2);
        let import = match (is_beside, alias) {
            (_, "_") => String::new(),
            (true, _) if alias == module || alias == tokens.at(name) => String::new(),
            (true, _) => format!("#[allow(unused_imports)] use crate::{module} as {alias};"),
            (false, _) => format!("pub(crate) use crate::{module} as {alias};"),
        };
        replace(tokens.bytes(item.range), &import)
    }

    /// Puts `imports` at the top of every module.
    pub fn import_everywhere(&self, imports: &str) -> Vec<Edit> {
        let tokens = self.tokens;
        let starts = (0..tokens.list.len())
            .filter(|&index| opens_module(tokens, index))
            .map(|open| open + 1);
        let first_items = starts
            .chain([0])
            .map(|start| items::skip_inner_attributes(tokens, start));
        first_items
            .map(|first| insert(tokens.with_comments(first..first + 1).start, imports))
            .collect()
    }

    /// `extern crate alloc` reaches all modules only from the real root, and 2015 paths start at the root.
    pub fn root_relative(&self, own: &str, is_2015: bool) -> Vec<Edit> {
        let (tokens, mut edits) = (self.tokens, Vec::new());
        let has_alloc =
            (0..tokens.list.len()).any(|index| tokens.are(index, &["extern", "crate", "alloc"]));
        let mut heads: Vec<_> = self
            .imports
            .iter()
            .filter_map(|leaf| leaf.path.first().copied())
            .collect();
        heads.dedup();
        for index in (0..tokens.list.len()).filter(|&index| tokens.is_word(index)) {
            if tokens.are(index, &["extern", "crate"]) {
                let marker =
                    items::attribute(tokens, &items::item_around(tokens, index), "macro_use");
                edits.extend(marker.map(|range| replace(tokens.bytes(range), "")));
            }
            let is_absolute = is_leading(tokens, index.wrapping_sub(1));
            let start = tokens.bytes(index - usize::from(is_absolute)..index);
            let starts_path =
                is_absolute || (tokens.before(index, 1) != "::" && !self.is_continuation[index]);
            match tokens.at(index) {
                "alloc" if has_alloc && starts_path && tokens.at(index + 1) == "::" => {
                    edits.push(replace(
                        start.start..tokens.bytes(index..index + 1).end,
                        "::std",
                    ));
                }
                "std" | "core" | "crate" | "self" | "super" => {}
                _ if !is_2015 || tokens.before(index, 1) == "$" => {}
                _ if self
                    .references
                    .iter()
                    .any(|reference| reference.token == index) => {}
                "try" | "async" | "await" => edits.push(insert(tokens.get(index).start, "r#")),
                _ if is_absolute || heads.contains(&index) => {
                    edits.push(replace(start, &format!("crate::{own}::")))
                }
                _ => {}
            }
        }
        edits
    }
}

fn opens_module(tokens: &Tokens, index: usize) -> bool {
    tokens.at(index) == "{" && tokens.before(index, 2) == "mod"
}

fn surroundings(tokens: &Tokens) -> Vec<(Option<usize>, Option<usize>)> {
    let (mut around, mut stack) = (Vec::new(), Vec::new());
    for index in 0..tokens.list.len() {
        let (module, block) = stack.last().copied().unwrap_or((None, None));
        around.push((module, block));
        match tokens.at(index) {
            "{" => stack.push((
                if opens_module(tokens, index) {
                    Some(index)
                } else {
                    module
                },
                Some(index),
            )),
            "}" => drop(stack.pop()),
            _ => {}
        }
    }
    around
}

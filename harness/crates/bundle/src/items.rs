//! Finds where items begin and end among tokens, and what a `use` imports.

use std::ops::Range;

use super::tokens::{Kind, Tokens};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    Module,
    Use,
    /// One name or glob of a `use`.
    Import,
    ExternCrate,
    /// A function, constant or static.
    Value,
    /// A struct, enum or union.
    Type,
    Alias,
    Trait,
    Impl,
    MacroRules,
    MacroCall,
    #[default]
    Other,
}

/// The numbers are token indices.
#[derive(Clone, Default)]
pub struct Item {
    pub form: Form,
    /// From the first attribute to the last token.
    pub range: Range<usize>,
    pub keyword: usize,
    pub name: Option<usize>,
    /// The bracket that opens its body, or a macro's arguments.
    pub body: Option<usize>,
    pub is_public: bool,
}

/// The index after the inner attributes that start at `index`.
pub fn skip_inner_attributes(tokens: &Tokens, mut index: usize) -> usize {
    while tokens.are(index, &["#", "!", "["]) {
        index = tokens.after(index + 2);
    }
    index
}

pub fn items(tokens: &Tokens, range: Range<usize>) -> Vec<Item> {
    let (mut index, mut found) = (skip_inner_attributes(tokens, range.start), Vec::new());
    while index < range.end {
        let item = item(tokens, index..range.end);
        index = item.range.end;
        found.push(item);
    }
    found
}

/// The item that `range` starts with.
pub fn item(tokens: &Tokens, range: Range<usize>) -> Item {
    let mut at = range.start;
    while tokens.are(at, &["#", "["]) {
        at = tokens.after(at + 1);
    }
    let is_public = tokens.at(at) == "pub";
    if is_public {
        at = if tokens.at(at + 1) == "(" {
            tokens.after(at + 1)
        } else {
            at + 1
        };
    }
    while match tokens.at(at) {
        "unsafe" | "async" | "default" | "safe" => tokens.is_word(at + 1),
        "const" => matches!(tokens.at(at + 1), "fn" | "unsafe" | "async" | "extern"),
        "extern" => tokens.at(at + 1) != "crate",
        _ => tokens.get(at).kind == Kind::Literal && tokens.before(at, 1) == "extern",
    } {
        at += 1;
    }
    let mut last = at;
    while tokens.at(last) == "::" || tokens.at(last + 1) == "::" || tokens.at(last) == "$" {
        last += 1;
    }
    let (form, name) = match tokens.at(at) {
        "macro_rules" if tokens.at(at + 1) == "!" => (Form::MacroRules, Some(at + 2)),
        "use" => (Form::Use, None),
        "impl" => (Form::Impl, None),
        _ if tokens.is_word(last)
            && tokens.at(last + 1) == "!"
            && tokens.get(last + 2).reach > 0 =>
        {
            (Form::MacroCall, Some(last))
        }
        "mod" => (Form::Module, Some(at + 1)),
        "extern" => (Form::ExternCrate, Some(at + 2)),
        "static" if tokens.at(at + 1) == "mut" => (Form::Value, Some(at + 2)),
        "fn" | "const" | "static" => (Form::Value, Some(at + 1)),
        "struct" | "enum" | "union" if tokens.is_word(at + 1) => (Form::Type, Some(at + 1)),
        "type" => (Form::Alias, Some(at + 1)),
        "trait" => (Form::Trait, Some(at + 1)),
        _ => (Form::Other, None),
    };
    let stop = match (form, tokens.at(at)) {
        (Form::MacroRules, _) => Some(at + 3),
        (Form::MacroCall, _) => Some(last + 2),
        (_, "use" | "const" | "static" | "type") => tokens.find(at..range.end, &[";"]),
        _ => find_outside_angles(tokens, at..range.end, &["{", ";"]),
    };
    let mut end = stop.map_or(range.end, |stop| tokens.after(stop));
    if matches!(form, Form::MacroRules | Form::MacroCall) && tokens.at(end) == ";" {
        end += 1;
    }
    let body = stop.filter(|&stop| tokens.get(stop).reach > 0);
    Item {
        form,
        range: range.start..end.min(range.end),
        keyword: at,
        name,
        body,
        is_public,
    }
}

/// Like `Tokens::find`, but `<` and `>` make a group too.
pub fn find_outside_angles(tokens: &Tokens, range: Range<usize>, texts: &[&str]) -> Option<usize> {
    let (mut index, mut depth) = (range.start, 0_usize);
    while index < range.end {
        match tokens.at(index) {
            text if depth == 0 && texts.contains(&text) => return Some(index),
            "<" => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        index = tokens.after(index);
    }
    None
}

/// The attributes that stand right before `index`, each as the index of its `#`.
pub fn attributes_before(tokens: &Tokens, mut index: usize) -> Vec<usize> {
    let mut found = Vec::new();
    while tokens.before(index, 1) == "]" {
        match (0..index)
            .rev()
            .find(|&open| tokens.at(open) == "[" && tokens.after(open) == index)
        {
            Some(open) if tokens.before(open, 1) == "#" => index = open - 1,
            _ => break,
        }
        found.push(index);
    }
    found
}

/// The attribute called `name` on `item`, as a range of tokens.
pub fn attribute(tokens: &Tokens, item: &Item, name: &str) -> Option<Range<usize>> {
    let hash =
        (item.range.start..item.keyword).find(|&index| tokens.are(index, &["#", "[", name]))?;
    Some(hash..tokens.after(hash + 1))
}

/// The item whose keyword is at `keyword`, with its visibility and attributes.
pub fn item_around(tokens: &Tokens, keyword: usize) -> Item {
    let visibility = (keyword.saturating_sub(16)..keyword).find(|&index| {
        tokens.at(index) == "pub"
            && (index + 1 == keyword
                || (tokens.at(index + 1) == "(" && tokens.after(index + 1) == keyword))
    });
    let head = visibility.unwrap_or(keyword);
    item(
        tokens,
        attributes_before(tokens, head).pop().unwrap_or(head)..tokens.list.len(),
    )
}

/// The name and the rules of every `macro_rules!`, at any depth.
pub fn macro_rules<'a>(tokens: &Tokens<'a>) -> Vec<(&'a str, Range<usize>)> {
    let keywords = (0..tokens.list.len()).filter(|&index| tokens.are(index, &["macro_rules", "!"]));
    keywords
        .map(|index| (tokens.at(index + 2), tokens.inside(index + 3)))
        .collect()
}

/// One name or glob that a `use` brings in. The numbers are token indices.
#[derive(Clone)]
pub struct Leaf {
    /// The words of its whole path, without a final `self` or `*`.
    pub path: Vec<usize>,
    /// The name that it binds, or the `*`.
    pub binds: usize,
    /// Its own tokens, inside the innermost braces.
    pub range: Range<usize>,
}

/// What the `use` at `keyword` imports.
pub fn leaves(tokens: &Tokens, keyword: usize) -> Vec<Leaf> {
    let end = tokens
        .find(keyword..tokens.list.len(), &[";", "}", ")", "]"])
        .unwrap_or(keyword);
    let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), keyword + 1..end)]);
    while let Some((mut path, range)) = pending.pop() {
        let stop = tokens
            .find(range.clone(), &["{", "as", "*", "<"])
            .unwrap_or(range.end);
        path.extend((range.start..stop).filter(|&index| tokens.is_word(index)));
        if path.len() > 1 && tokens.before(stop, 1) == "self" {
            path.pop();
        }
        let binds = match tokens.at(stop) {
            "{" => {
                pending.extend(
                    tokens
                        .arguments(stop)
                        .into_iter()
                        .rev()
                        .map(|part| (path.clone(), part)),
                );
                None
            }
            "as" => Some(stop + 1),
            "*" => Some(stop),
            _ => path.last().copied(),
        };
        found.extend(binds.map(|binds| Leaf { path, binds, range }));
    }
    found
}

//! Moves a library's `#[macro_export]` macros to the top of its module.
//!
//! Left as they are, they would land in the solution's namespace instead of the library's.

use std::collections::BTreeSet;
use std::ops::Range;

use super::items::{self, Form};
use super::text::{Edit, Text, insert, replace, whole_lines};
use super::tokens::Tokens;

pub const MODULE: &str = "exported_macros";

/// A library's macro with one of these names must not become visible earlier than it was.
const STANDARD: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint \
                        eprintln format matches panic print println todo unimplemented unreachable vec write \
                        writeln";

pub fn is_standard(name: &str) -> bool {
    STANDARD.split(' ').any(|standard| standard == name)
}

pub struct Export {
    pub name: String,
    pub item: items::Item,
    attribute: Range<usize>,
    /// The `cfg` attributes of the modules around it.
    conditions: String,
}

pub fn find(tokens: &Tokens) -> Vec<Export> {
    let (mut found, mut pending) = (Vec::new(), vec![(0..tokens.list.len(), String::new())]);
    while let Some((range, conditions)) = pending.pop() {
        for item in items::items(tokens, range) {
            match (
                item.form,
                item.body,
                items::attribute(tokens, &item, "macro_export"),
            ) {
                (Form::Module, Some(body), _) => {
                    pending.push((
                        tokens.inside(body),
                        conditions.clone() + &condition(tokens, &item),
                    ));
                }
                (Form::MacroRules, _, Some(attribute)) => {
                    let name = tokens.at(item.keyword + 2).to_owned();
                    found.push(Export {
                        name,
                        item,
                        attribute,
                        conditions: conditions.clone(),
                    });
                }
                _ => {}
            }
        }
    }
    found
}

fn condition(tokens: &Tokens, item: &items::Item) -> String {
    let hashes =
        (item.range.start..item.keyword).filter(|&index| tokens.are(index, &["#", "[", "cfg"]));
    hashes
        .map(|hash| format!("{}\n", tokens.text(hash..tokens.after(hash + 1))))
        .collect()
}

/// `module` is the name of the library's module in the bundle.
pub fn hoist(text: &Text, tokens: &Tokens, module: &str) -> Text {
    let exports = find(tokens);
    let mut edits: Vec<Edit> = Vec::new();
    let (mut ordinary, mut standard) = (Text::default(), Text::default());
    for Export {
        name,
        item,
        attribute,
        conditions,
    } in &exports
    {
        let bytes = tokens.with_comments(item.range.clone());
        let marker = replace(
            whole_lines(tokens.source, tokens.bytes(attribute.clone())),
            "",
        );
        let mut cuts = vec![marker.clone()];
        if tokens
            .text(attribute.clone())
            .contains("local_inner_macros")
        {
            let calls = item.range.clone().filter(|&index| {
                tokens.at(index + 1) == "!"
                    && !matches!(tokens.before(index, 1), "::" | "$")
                    && exports.iter().any(|export| export.name == tokens.at(index))
            });
            cuts.extend(
                calls.map(|index| insert(tokens.get(index).start, &format!("$crate::{module}::"))),
            );
        }
        let mut definition = Text::default();
        definition.push_part(text, bytes.clone());
        let shift = |(range, with): Edit| {
            (
                range.start.saturating_sub(bytes.start)..range.end.saturating_sub(bytes.start),
                with,
            )
        };
        let target = if is_standard(name) {
            &mut standard
        } else {
            &mut ordinary
        };
        target.push_str(conditions);
        target.push_lines(&definition.edited(cuts.into_iter().map(shift).collect()));
        target.push_str(&format!(
            "{conditions}{}pub(crate) use {name};\n\n",
            condition(tokens, item)
        ));
        edits.push(if is_standard(name) {
            marker
        } else {
            replace(bytes, "")
        });
    }
    let mut top = Text::default();
    // A glob cannot replace a standard macro, so those are imported by name.
    let replaced: BTreeSet<_> = exports
        .iter()
        .map(|export| &*export.name)
        .filter(|name| is_standard(name))
        .collect();
    let replaced = format!("{{{}}}", Vec::from_iter(replaced).join(", "));
    for (macros, attribute, name, imports) in [
        (ordinary, "#[macro_use]\n", MODULE, "*"),
        (standard, "", "replaced_macros", &replaced),
    ] {
        if !macros.as_str().is_empty() {
            top.push_str(&format!("\n{attribute}pub(crate) mod {name} {{\n"));
            top.push_lines(&macros);
            top.push_str(&format!("}}\npub(crate) use self::{name}::{imports};\n\n"));
        }
    }
    let start = tokens.bytes(0..items::skip_inner_attributes(tokens, 0));
    let start = if start.is_empty() { 0 } else { start.end };
    edits.push((start..start, top));
    text.edited(edits)
}

//! One file for each language: how to read its declarations, its driver, and how a new solution starts.
//!
//! To add a language, write its file and list it in [`Syntax`]. The part of a driver that is the same for every
//! function is in `../support`.

mod braces;
mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use serde_json::json;

use super::signature::{Call, Declaration, Type};

pub struct Support {
    pub declarations: fn(&str) -> Vec<Declaration>,
    pub wrap: fn(&Source) -> Wrapped,
    /// An empty solution for a call.
    pub starter: fn(&Call) -> String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Python,
    Java,
    Cpp,
    JavaScript,
    Rust,
}

impl Syntax {
    pub(super) fn support(self) -> Support {
        match self {
            Self::Python => python::SUPPORT,
            Self::Java => java::SUPPORT,
            Self::Cpp => cpp::SUPPORT,
            Self::JavaScript => javascript::SUPPORT,
            Self::Rust => rust::SUPPORT,
        }
    }
}

pub struct Source<'a> {
    pub text: &'a str,
    /// Its name in the build's folder.
    pub file: &'a str,
    /// What a crash calls it.
    pub shown: &'a str,
    pub call: &'a Call,
}

/// Either way, every line of the user's text stays on its number.
pub enum Wrapped {
    /// The user's text, with the driver after it.
    Appended(String),
    /// A file that is compiled in place of the user's, and includes it.
    Including { name: &'static str, text: String },
    /// A file that is run in place of the user's, and loads it.
    Loading { name: &'static str, text: String },
}

/// The call as a JSON object, for a driver that is a script.
fn described(source: &Source) -> String {
    fn kind(of: &Type) -> serde_json::Value {
        match (of, of.innermost()) {
            (Type::Tree, _) => json!("tree"),
            (Type::LinkedList, _) => json!("linked"),
            (Type::Nothing, _) => json!("nothing"),
            (Type::Bool, _) => json!("bool"),
            (Type::List(inner), Type::Tree | Type::LinkedList) => json!([kind(inner)]),
            (Type::List(_), _) => json!("list"),
            _ => json!("plain"),
        }
    }
    let function = |it: &Declaration| {
        let parameters = Vec::from_iter(it.parameters.iter().map(|it| kind(&it.kind)));
        json!({ "name": it.name, "parameters": parameters, "order": it.order, "result": kind(&it.result) })
    };
    let (first, methods) = match source.call {
        Call::Function(first) => (first, None),
        Call::Operations {
            constructor,
            methods,
        } => (
            constructor,
            Some(Vec::from_iter(methods.iter().map(function))),
        ),
    };
    let object = json!({
        "file": source.file,
        "shown": source.shown,
        "imports": source.call.has_implicit_imports(),
        "owner": first.class,
        "function": function(first),
        "methods": methods,
    });
    object.to_string()
}

/// A script need not state its types, so the usual names tell trees and linked lists from lists.
fn type_by_name(name: &str, source: &str) -> Type {
    let walks_a_tree = source.contains(".left") || source.contains(".right");
    match name.trim_end_matches(|it: char| it.is_ascii_digit()) {
        "root" | "subRoot" if walks_a_tree => Type::Tree,
        "head" | "list" | "l" if source.contains(".next") && source.contains("ListNode") => {
            Type::LinkedList
        }
        "head" if source.contains(".next") => Type::LinkedList,
        _ => Type::Any,
    }
}

/// `a, b, c`, with each parameter spelled by a language.
fn listed(function: &Declaration, spell: impl Fn(&str, &Type) -> String) -> String {
    let parameters = function.parameters.iter();
    Vec::from_iter(parameters.map(|it| spell(&it.name, &it.kind))).join(", ")
}

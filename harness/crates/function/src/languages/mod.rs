//! One file for each language: how to read its declarations, its driver, and how a new solution starts.
//!
//! To add a language, write its file and list it in [`Syntax`]. The part of a driver that is the same for every
//! function is in `../support`.

pub mod braces;
mod cpp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;

use serde_json::json;

use super::nodes::Shape;
use super::signature::{Call, Declaration, Type};
use super::{Binding, RESULTS};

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
    TypeScript,
    Rust,
    Go,
    Kotlin,
}

impl Syntax {
    pub(super) fn support(self) -> Support {
        match self {
            Self::Python => python::SUPPORT,
            Self::Java => java::SUPPORT,
            Self::Cpp => cpp::SUPPORT,
            Self::JavaScript => javascript::SUPPORT,
            Self::TypeScript => javascript::WITH_TYPES,
            Self::Rust => rust::SUPPORT,
            Self::Go => go::SUPPORT,
            Self::Kotlin => kotlin::SUPPORT,
        }
    }

    pub(super) fn is_a_script(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript | Self::TypeScript)
    }
}

pub struct Source<'a> {
    pub text: &'a str,
    /// Its name in the build's folder.
    pub file: &'a str,
    /// What a crash calls it.
    pub shown: &'a str,
    pub binding: &'a Binding,
}

impl Source<'_> {
    fn has_implicit_imports(&self) -> bool {
        self.binding.call.has_implicit_imports()
    }

    /// The classes of nodes that the site gives, and that the source may want and does not define.
    fn supplied_nodes(&self) -> Vec<Shape> {
        let tokens = braces::tokens(self.text);
        let outermost = braces::outermost(&tokens);
        let is_wanted = |shape: &Shape| {
            let defines = |it: &[&str]| {
                ["struct", "class", "type"].contains(&it[0])
                    && it[1] == shape.class()
                    && !["*", ";"].contains(&it[2])
            };
            tokens.contains(&shape.class()) && !outermost.windows(3).any(defines)
        };
        self.known_nodes().into_iter().filter(is_wanted).collect()
    }

    fn known_nodes(&self) -> Vec<Shape> {
        let mut shapes = vec![Shape::List, Shape::Tree];
        let passed = self.binding.shapes().into_iter();
        shapes.extend(passed.filter(|it| it.class() == "Node"));
        shapes
    }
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

/// The steps as a JSON object, for a driver that is a script.
fn described(source: &Source) -> serde_json::Value {
    /// The class of a node, inside as many lists as it is in. Any other value is passed as it is.
    fn kind(of: &Type, binding: &Binding) -> serde_json::Value {
        match (of, binding.shape_of(of.innermost())) {
            (Type::List(inner), Some(_)) => json!([kind(inner, binding)]),
            (_, shape) => json!(shape.map(Shape::class)),
        }
    }
    let binding = source.binding;
    let is_type_checked =
        source.has_implicit_imports() && matches!(binding.call, Call::Function(_));
    let mut object = json!({
        "file": source.file,
        "shown": source.shown,
        "results": RESULTS,
        "imports": source.has_implicit_imports(),
    });
    for (number, step) in binding.steps() {
        let expects = match step.result {
            Type::List(_) => Some("list"),
            Type::Integer(_) if step.written_result == "int" => Some("int"),
            _ => None,
        };
        object["steps"][number.to_string()] = json!({
            "name": step.name,
            "parameters": Vec::from_iter(step.parameters.iter().map(|it| kind(&it.kind, binding))),
            "undone_by": step.undone_by,
            "shows_first": binding.shows_first_argument(number),
            "expects": expects.filter(|_| is_type_checked),
        });
    }
    for shape in source.known_nodes() {
        object["nodes"][shape.class()] =
            json!({ "fields": shape.fields(), "listed": shape.has_a_list() });
    }
    object
}

/// One piece of text for each link of a node, with `separator` between them.
fn for_fields(shape: Shape, separator: &str, spell: impl Fn(usize, &str) -> String) -> String {
    let fields = shape.fields().iter().enumerate();
    Vec::from_iter(fields.map(|(place, field)| spell(place, field))).join(separator)
}

/// `name0, name1`, one for each parameter.
fn numbered(name: &str, function: &Declaration) -> String {
    Vec::from_iter((0..function.parameters.len()).map(|index| format!("{name}{index}"))).join(", ")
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

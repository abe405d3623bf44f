//! Rust: a `main` after the user's text. The compiler infers what to read from the call.

use super::{Source, Support, Wrapped, braces};
use crate::RESULTS;
use crate::signature::{Call, Declaration, Parameter, Type};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

/// A name, its definition, and how the driver reads and prints it.
const NODES: [(&str, &str, &str); 2] = [
    (
        "ListNode",
        "#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
impl ListNode { #[allow(dead_code)] pub fn new(val: i32) -> Self { Self { val, next: None } } }",
        include_str!("../support/linked_list.rs.txt"),
    ),
    (
        "TreeNode",
        "#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode { pub val: i32, pub left: harness::Tree, pub right: harness::Tree }
impl TreeNode { #[allow(dead_code)] pub fn new(val: i32) -> Self { Self { val, left: None, right: None } } }",
        include_str!("../support/tree.rs.txt"),
    ),
];

/// The lexer would take a lifetime for the start of a literal, so its quote becomes a blank.
fn without_lifetimes(source: &str) -> String {
    let mut text = String::new();
    for (at, letter) in source.char_indices() {
        let mut next = source[at..].chars().skip(1);
        let is_lifetime = letter == '\''
            && next
                .next()
                .is_some_and(|it| it.is_alphabetic() || it == '_')
            && next.next() != Some('\'');
        text.push(if is_lifetime { ' ' } else { letter });
    }
    text
}

fn wrap(source: &Source) -> Wrapped {
    let plain = without_lifetimes(source.text);
    let tokens = braces::tokens(&plain);
    let defines = |name: &str| tokens.windows(2).any(|it| it == ["struct", name]);
    let mut text = source.text.to_owned() + "\n";
    if let Some(own) = tokens.windows(2).find(|it| *it == ["fn", "main"]) {
        text.insert(braces::offset(own[1], &plain), '_');
    }
    if tokens.contains(&"Solution") && !defines("Solution") {
        text += "pub struct Solution;\n";
    }
    let mut support = include_str!("../support/driver.rs.txt").to_owned();
    for (name, definition, reading) in NODES {
        if tokens.contains(&name) {
            support += reading;
            if !defines(name) {
                text += &format!("{definition}\n");
            }
        }
    }
    let mut arms = String::new();
    for (number, function) in source.binding.steps() {
        arms += &format!("{number} => {{\n{}}}\n", step(number, &function, source));
    }
    let object = if has_an_object(source) {
        "let mut object = None;\n"
    } else {
        ""
    };
    Wrapped::Appended(format!(
        "{text}#[allow(warnings)]\nmod harness {{\n{support}}}\n#[allow(warnings)]\nfn main() {{\n\
         let mut steps = harness::Steps::start(\"{RESULTS}\");\n{object}\
         while let Some(step) = steps.next() {{\nmatch step {{\n{arms}_ => {{}}\n}}\n}}\n}}\n"
    ))
}

/// `Solution` alone has functions that take no `self`.
fn has_an_object(source: &Source) -> bool {
    match &source.binding.call {
        Call::Function(function) => function.class.as_ref().is_some_and(|it| it != "Solution"),
        Call::Operations { .. } => true,
    }
}

fn step(number: usize, function: &Declaration, source: &Source) -> String {
    let (mut text, mut passed) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let written = parameter.written.as_str();
        let lending = ["&mut", "&"].into_iter().find(|it| written.starts_with(it));
        let lending = lending.unwrap_or_default();
        let owned = written[lending.len()..].replace("&str", "String");
        let owned = match owned.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            Some(item) => format!("Vec<{item}>"),
            None if owned == "str" => "String".into(),
            None => owned,
        };
        text += &format!("let mut argument_{index}: {owned} = steps.get();\n");
        // What is given away cannot be shown afterwards. A clone of a tree is the same tree.
        match index == 0 && lending.is_empty() && source.binding.shows_first_argument(number) {
            true => passed.push("argument_0.clone()".to_owned()),
            false => passed.push(format!("{lending} argument_{index}")),
        }
    }
    let (name, passed) = (&function.name, passed.join(", "));
    let owner = match has_an_object(source) {
        true => "object.as_mut().unwrap().".to_owned(),
        false => format!("{}::", function.class.as_deref().unwrap_or("crate")),
    };
    text += &match number {
        0 if has_an_object(source) => {
            format!("let result = object = Some({name}::new({passed}));\n")
        }
        0 => "let result = ();\n".to_owned(),
        _ => format!("let result = {owner}{name}({passed});\n"),
    };
    if let Some(back) = &function.undone_by {
        text += &format!("let result = {owner}{back}(result);\n");
    }
    text += "steps.report(&result);\n";
    if source.binding.shows_first_argument(number) {
        text += "steps.report(&argument_0);\n";
    }
    text
}

fn declarations(source: &str) -> Vec<Declaration> {
    let plain = without_lifetimes(source);
    let tokens = braces::tokens(&plain);
    let mut declared = Vec::new();
    for heading in braces::headings(&tokens) {
        let [.., "fn", name] = heading.before else {
            continue;
        };
        let takes_self = heading
            .parameters
            .first()
            .is_some_and(|it| it.contains(&"self"));
        let mut function = match heading.class {
            Some(class) if *name == "new" => Declaration::new(Some(class), class),
            Some(class) if class != "Solution" && !takes_self => continue,
            class => Declaration::new(class, name),
        };
        function.is_public = heading.class != Some("Solution")
            || takes_self
            || *name == "new"
            || heading.before[0] == "pub";
        function.mentions = braces::mentions(heading.body);
        function.result = match heading.after {
            _ if *name == "new" => Type::Any,
            ["-", ">", result @ ..] => {
                function.written_result = braces::joined(result);
                read_type(&function.written_result)
            }
            _ => Type::Nothing,
        };
        for part in heading.parameters {
            let ([name, ":", kind @ ..] | ["mut", name, ":", kind @ ..]) = part else {
                continue;
            };
            let written = braces::joined(kind);
            function.parameters.push(Parameter {
                name: (*name).to_owned(),
                kind: read_type(&written),
                written,
                has_default: false,
            });
        }
        declared.push(function);
    }
    declared
}

fn read_type(written: &str) -> Type {
    let written = written.replace('[', " Vec ");
    let is_node = written.contains("Node");
    let around_nodes = ["mut", "Option", "Box", "Rc", "RefCell", "std", "rc", "cell"];
    let ignored = if is_node { &around_nodes[..] } else { &["mut"] };
    Type::read(&written, &["Vec"], ignored, |name| match name {
        "" => Some(Type::Nothing),
        "bool" => Some(Type::Bool),
        "f32" | "f64" => Some(Type::Real),
        "char" => Some(Type::Letter),
        "String" | "str" => Some(Type::Text),
        "i8" | "i16" | "i32" | "i64" | "i128" => Some(Type::signed(name[1..].parse().ok()?)),
        "u8" | "u16" | "u32" | "u64" => Some(Type::unsigned(name[1..].parse().ok()?)),
        "isize" => Some(Type::signed(64)),
        "usize" => Some(Type::unsigned(64)),
        _ => None,
    })
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Bool => "bool".into(),
        Type::Integer(_) if *kind != Type::signed(32) => "i64".into(),
        Type::Real => "f64".into(),
        Type::Letter => "char".into(),
        Type::Text => "String".into(),
        Type::List(inner) => format!("Vec<{}>", spelled(inner)),
        Type::LinkedList => "Option<Box<ListNode>>".into(),
        Type::Tree => "Option<Rc<RefCell<TreeNode>>>".into(),
        _ => "i32".into(),
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

fn starter(call: &Call) -> String {
    let parameters = |it: &Declaration, receiver: Option<&str>| {
        let mut list = Vec::from_iter(receiver.map(str::to_owned));
        for (index, parameter) in it.parameters.iter().enumerate() {
            let is_lent = index == 0 && it.changes_in_place() && matches!(call, Call::Function(_));
            let lending = if is_lent { "&mut " } else { "" };
            list.push(format!(
                "{}: {lending}{}",
                snake_case(&parameter.name),
                spelled(&parameter.kind)
            ));
        }
        list.join(", ")
    };
    let method = |it: &Declaration, receiver| {
        let result = match &it.result {
            Type::Nothing => String::new(),
            kind => format!(" -> {}", spelled(kind)),
        };
        let (name, parameters) = (snake_case(&it.name), parameters(it, receiver));
        format!("    pub fn {name}({parameters}){result} {{\n        todo!()\n    }}\n")
    };
    let text = match call {
        Call::Function(it) => format!("impl Solution {{\n{}}}\n", method(it, None)),
        Call::Operations {
            constructor,
            methods,
        } => {
            let (class, parameters) = (&constructor.name, parameters(constructor, None));
            let methods = methods
                .iter()
                .map(|it| format!("\n{}", method(it, Some("&mut self"))));
            format!(
                "struct {class} {{}}\n\nimpl {class} {{\n    pub fn new({parameters}) -> Self {{\n        \
                 Self {{}}\n    }}\n{}}}\n",
                methods.collect::<String>()
            )
        }
    };
    if text.contains("RefCell") {
        return format!("use std::cell::RefCell;\nuse std::rc::Rc;\n\n{text}");
    }
    text
}

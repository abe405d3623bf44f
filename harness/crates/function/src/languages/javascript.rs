//! JavaScript and TypeScript: a script loads the user's file and calls into it. Types come from JSDoc comments, or
//! from the signature.

use super::{Source, Support, Wrapped, braces, described, listed, type_by_name};
use crate::signature::{Call, Declaration, Parameter, Type};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

pub const WITH_TYPES: Support = Support {
    starter: typed_starter,
    ..SUPPORT
};

fn wrap(source: &Source) -> Wrapped {
    Wrapped::Loading {
        name: "harness-driver.cjs",
        text: format!(
            "{}\nmain({});\n",
            include_str!("../support/driver.cjs"),
            described(source)
        ),
    }
}

fn declarations(source: &str) -> Vec<Declaration> {
    let tokens = braces::tokens(source);
    let mut declared: Vec<Declaration> = Vec::new();
    let (mut at, mut class, mut class_end) = (0, None, 0);
    while at < tokens.len() {
        if at >= class_end {
            class = None;
        }
        // The class and the name of a function that starts here, and how many tokens lead to its parameters.
        let (owner, name, skipped) = match tokens[at..] {
            ["class", name, ..] if class.is_none() => {
                at += tokens[at..].iter().take_while(|it| **it != "{").count();
                (class, class_end) = (Some(name), braces::closing(&tokens, at));
                at += 1;
                continue;
            }
            ["constructor", "(", ..] if class.is_some() => (class, class.unwrap_or_default(), 1),
            [name, "(", ..] if class.is_some() && braces::is_word(name) => (class, name, 1),
            ["function", name, "(", ..] if braces::is_word(name) => (None, name, 2),
            [owner, ".", "prototype", ".", name, "=", ..] => (Some(owner), name, 6),
            // The type of a field or a variable is no name.
            [":", _, "=", ..] => {
                at += 3;
                continue;
            }
            [name, "=", ..] if braces::is_word(name) => (class, name, 2),
            ["(" | "[" | "{", ..] => {
                at = braces::closing(&tokens, at) + 1;
                continue;
            }
            _ => {
                at += 1;
                continue;
            }
        };
        let start = braces::offset(tokens[at], source);
        at += skipped;
        let Some(parts) = parts(&tokens[at..], tokens[at - 1] == "=") else {
            continue;
        };
        let mut function = Declaration::new(owner, name);
        function.mentions = braces::mentions(parts.body);
        if !parts.body.starts_with(&["{"]) {
            function.mentions.push("return".into());
        }
        read_types(
            &mut function,
            &parts,
            comment_before(&source[..start]),
            source,
        );
        if let Some(written) = returned_code(parts.body) {
            function.result = read_type(written);
            function.written_result = written.to_owned();
        }
        declared.push(function);
    }
    // A function with a prototype is a constructor.
    let classes = Vec::from_iter(declared.iter().filter_map(|it| it.class.clone()));
    for function in declared.iter_mut().filter(|it| classes.contains(&it.name)) {
        function.class = Some(function.name.clone());
    }
    declared
}

struct Parts<'a> {
    parameters: &'a [&'a str],
    /// The type that TypeScript has after them.
    result: &'a [&'a str],
    body: &'a [&'a str],
}

/// Of the function that the tokens start with.
fn parts<'a>(tokens: &'a [&'a str], is_assigned: bool) -> Option<Parts<'a>> {
    let (open, needs_arrow) = match tokens {
        ["function", "(", ..] => (1, false),
        ["function", _, "(", ..] => (2, false),
        ["(", ..] => (0, is_assigned),
        [_, "=", ">", rest @ ..] => {
            return Some(Parts {
                parameters: &tokens[..1],
                result: &[],
                body: body(rest),
            });
        }
        _ => return None,
    };
    let close = braces::closing(tokens, open);
    let (mut result, mut rest) = (&[][..], tokens.get(close + 1..)?);
    if let [":", typed @ ..] = rest {
        (result, rest) = typed.split_at(typed.iter().position(|it| ["{", "=", ";"].contains(it))?);
    }
    let body = match rest {
        ["=", ">", rest @ ..] => body(rest),
        ["{", ..] if !needs_arrow => body(rest),
        _ => return None,
    };
    Some(Parts {
        parameters: &tokens[open + 1..close],
        result,
        body,
    })
}

fn body<'a>(tokens: &'a [&'a str]) -> &'a [&'a str] {
    match tokens {
        ["{", ..] => &tokens[..braces::closing(tokens, 0)],
        _ => {
            let ends = |it: &&str| [";", "const", "let", "var", "function"].contains(it);
            tokens.split(ends).next().unwrap_or_default()
        }
    }
}

/// The type of what a body returns, if that is code and no value: an exercise on closures or promises.
fn returned_code(body: &[&str]) -> Option<&'static str> {
    let mut at = 1;
    while at < body.len() {
        match body[at..] {
            ["return", "new", "Promise", ..] => return Some("Promise"),
            ["return", "function" | "async", ..] | ["return", _, "=", ">", ..] => {
                return Some("Function");
            }
            ["return", "(", ..]
                if body
                    .get(braces::closing(body, at + 1) + 1..)
                    .is_some_and(|rest| rest.starts_with(&["=", ">"])) =>
            {
                return Some("Function");
            }
            ["(" | "[" | "{", ..] => at = braces::closing(body, at) + 1,
            _ => at += 1,
        }
    }
    None
}

/// The comment that a text ends with, but for a word such as `var`.
fn comment_before(text: &str) -> &str {
    let text = text
        .trim_end()
        .trim_end_matches(char::is_alphabetic)
        .trim_end();
    match text.rfind("/*") {
        Some(start) if text.ends_with("*/") => &text[start..],
        _ => "",
    }
}

fn read_types(function: &mut Declaration, parts: &Parts, comment: &str, source: &str) {
    let tagged = |tag: &'static str| {
        let lines = comment.split(tag).skip(1);
        lines.filter_map(|it| Some(it.split_once('{')?.1.split_once('}')?.0.to_owned()))
    };
    let mut documented = tagged("@param");
    for part in braces::split_at_commas(parts.parameters) {
        let (mut name, mut written) = (part[0], documented.next());
        if let Some([.., own, ":"]) = part.split_inclusive(|it| *it == ":").next()
            && braces::is_word(own)
            && braces::is_word(name)
        {
            let kind = part.split(|it| [":", "="].contains(it)).nth(1);
            (name, written) = (own, kind.map(braces::joined));
        }
        let parameter = Parameter {
            name: name.to_owned(),
            kind: written
                .as_deref()
                .map_or_else(|| type_by_name(name, source), read_type),
            written: written.unwrap_or_default(),
            has_default: part.contains(&"=") || part.contains(&"?") || part[0] == ".",
        };
        // `...rest` takes any number.
        let count = if part[0] == "." { 20 } else { 1 };
        function.parameters.extend(vec![parameter; count]);
    }
    let stated = Some(braces::joined(parts.result)).filter(|it| !it.is_empty());
    if let Some(written) = stated.or(tagged("@return").next()) {
        function.result = read_type(&written);
        function.written_result = written;
    }
}

fn read_type(written: &str) -> Type {
    Type::read(written, &["Array"], &["null"], |name| match name {
        "number" => Some(Type::Real),
        "boolean" => Some(Type::Bool),
        "string" | "character" => Some(Type::Text),
        "void" => Some(Type::Nothing),
        _ if name.starts_with(|it: char| it.is_uppercase() || it == '_') => None,
        _ => Some(Type::Any),
    })
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Nothing => "void".into(),
        Type::Bool => "boolean".into(),
        Type::Letter | Type::Text => "string".into(),
        Type::List(inner) => spelled(inner) + "[]",
        Type::LinkedList => "ListNode".into(),
        Type::Tree => "TreeNode".into(),
        Type::Node => "_Node".into(),
        _ => "number".into(),
    }
}

fn starter(call: &Call) -> String {
    let function = |target: String, it: &Declaration| {
        let mut text = String::from("/**\n");
        for parameter in &it.parameters {
            text += &format!(
                " * @param {{{}}} {}\n",
                spelled(&parameter.kind),
                parameter.name
            );
        }
        let (result, names) = (spelled(&it.result), it.names().join(", "));
        text + &format!(" * @return {{{result}}}\n */\n{target} = function({names}) {{\n}};\n")
    };
    match call {
        Call::Function(it) if !call.has_implicit_imports() => {
            format!("function solution({}) {{\n}}\n", it.names().join(", "))
        }
        Call::Function(it) => function(format!("var {}", it.name), it),
        Call::Operations {
            constructor,
            methods,
        } => {
            let class = &constructor.name;
            let mut text = function(format!("var {class}"), constructor);
            for it in methods {
                text += &format!(
                    "\n{}",
                    function(format!("{class}.prototype.{}", it.name), it)
                );
            }
            text
        }
    }
}

fn typed_starter(call: &Call) -> String {
    let parameters = |it| listed(it, |name, kind| format!("{name}: {}", spelled(kind)));
    let heading = |it| format!("({}): {}", parameters(it), spelled(&it.result));
    match call {
        Call::Function(it) => format!("function {}{} {{\n}}\n", it.name, heading(it)),
        Call::Operations {
            constructor,
            methods,
        } => {
            let (class, parameters) = (&constructor.name, parameters(constructor));
            let mut text = format!("class {class} {{\n    constructor({parameters}) {{\n    }}\n");
            for it in methods {
                text += &format!("\n    {}{} {{\n    }}\n", it.name, heading(it));
            }
            text + "}\n"
        }
    }
}

//! Kotlin: a `main` after the user's text, with an expression that reads each argument.

use super::{Source, Support, Wrapped, braces, for_fields, listed, numbered};
use crate::RESULTS;
use crate::nodes::Shape;
use crate::signature::{Call, Declaration, Parameter, Type, words};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

const IMPORTS: &str = "import java.util.*; import kotlin.math.*; ";
const LISTS: [&str; 4] = ["Array", "List", "MutableList", "ArrayList"];

fn wrap(source: &Source) -> Wrapped {
    let tokens = braces::tokens(source.text);
    let own_main = tokens.windows(2).find(|it| *it == ["fun", "main"]);
    let mut edits = Vec::from_iter(own_main.map(|it| (it[1], "harnessUnusedMain")));
    if tokens.first() == Some(&"package") {
        edits.insert(0, (tokens[0], "//"));
    }
    let mut text = braces::replaced(source.text, &edits) + "\n";
    if source.has_implicit_imports() {
        text.insert_str(0, IMPORTS);
    }
    text.extend(source.supplied_nodes().into_iter().map(definition));
    text += include_str!("../support/driver.kt");

    let steps = source.binding.steps();
    text += "\nfun main() {\n";
    if let Some(class) = &steps[0].1.class {
        text += &format!("lateinit var harnessObject: {class}\n");
    }
    text += &format!("Harness.run(\"{RESULTS}\") {{ harnessStep ->\n");
    for (number, function) in &steps {
        let body = step(*number, function, source);
        text += &format!("if (harnessStep == {number}) {{\n{body}}}\n");
    }
    Wrapped::Appended(text + "}\n}\n")
}

fn definition(shape: Shape) -> String {
    let (class, first) = (shape.class(), shape.fields()[0]);
    let (members, get, set) = if shape.has_a_list() {
        (
            format!("var {first}: ArrayList<{class}?> = ArrayList()"),
            first.to_owned(),
            format!("{first} = ArrayList(to.map {{ it as {class}? }})"),
        )
    } else {
        (
            for_fields(shape, "; ", |_, it| format!("var {it}: {class}? = null")),
            format!("listOf({})", shape.fields().join(", ")),
            for_fields(shape, "; ", |place, it| {
                format!("{it} = to[{place}] as {class}?")
            }),
        )
    };
    format!(
        "class {class}(var `val`: Int) : Harness.Linked {{\n{members}\noverride val harnessValue get() = `val`\n\
         override var harnessLinks: List<Harness.Linked?>\nget() = {get}\nset(to) {{ {set} }}\n}}\n"
    )
}

fn step(number: usize, function: &Declaration, source: &Source) -> String {
    let mut text = String::new();
    for (index, Parameter { written, .. }) in function.parameters.iter().enumerate() {
        let reading = reading(&Vec::from_iter(words(written)), written.contains('?'));
        text += &format!("val harness{index}: {written} = {reading}\n");
    }
    let call = format!("{}({})", function.name, numbered("harness", function));
    let owner = function.class.as_ref().map_or("", |_| "harnessObject.");
    text += &match &function.undone_by {
        Some(back) => format!("Harness.report({owner}{back}({owner}{call}))\n"),
        None if number > 0 => format!("Harness.report({owner}{call})\n"),
        None if function.class.is_some() => {
            format!("harnessObject = {call}\nHarness.report(null)\n")
        }
        None => "Harness.report(null)\n".to_owned(),
    };
    if source.binding.shows_first_argument(number) {
        text += "Harness.report(harness0)\n";
    }
    text
}

/// An expression that reads a value of the type with these words.
fn reading(words: &[&str], is_optional: bool) -> String {
    let list = |item: &[&str]| format!("Harness.list {{ {} }}", reading(item, is_optional));
    match words {
        ["Array", item @ ..] => format!("{}.toTypedArray()", list(item)),
        [name, item @ ..] if LISTS.contains(name) => format!("ArrayList({})", list(item)),
        [name] if name.ends_with("Array") => {
            format!("{}.to{name}()", list(&[name.trim_end_matches("Array")]))
        }
        [name] if name.ends_with("Node") => {
            format!(
                "Harness.node(::{name}){}",
                if is_optional { "" } else { "!!" }
            )
        }
        ["String"] => "Harness.text()".into(),
        ["Char"] => "Harness.text()[0]".into(),
        ["Boolean"] => "(Harness.word() == \"1\")".into(),
        _ => format!("Harness.word().to{}()", words.concat()),
    }
}

fn declarations(source: &str) -> Vec<Declaration> {
    let mut declared = Vec::new();
    collect(&braces::tokens(source), None, &mut declared);
    declared
}

fn collect(tokens: &[&str], class: Option<&str>, declared: &mut Vec<Declaration>) {
    let mut at = 0;
    while at < tokens.len() {
        match tokens[at..] {
            ["class", name, ..] if class.is_none() => {
                at += 2;
                if tokens.get(at) == Some(&"(") {
                    declared.push(function(Some(name), name, &tokens[at..]));
                    at = braces::closing(tokens, at) + 1;
                }
                if tokens.get(at) == Some(&"{") {
                    let close = braces::closing(tokens, at);
                    collect(&tokens[at + 1..close], Some(name), declared);
                    at = close;
                }
                continue;
            }
            ["fun", name, "(", ..] => {
                let mut function = function(class, name, &tokens[at + 2..]);
                function.is_public = tokens[..at].last() != Some(&"private");
                read_result(&mut function, &tokens[braces::closing(tokens, at + 2)..]);
                declared.push(function);
            }
            ["{", ..] => at = braces::closing(tokens, at),
            _ => {}
        }
        at += 1;
    }
}

/// The tokens start with its parameters.
fn function(class: Option<&str>, name: &str, tokens: &[&str]) -> Declaration {
    let mut function = Declaration::new(class, name);
    for part in braces::split_at_commas(&tokens[1..braces::closing(tokens, 0)]) {
        // The driver passes only those without a default.
        if let Some(colon @ 1..) = part.iter().position(|it| *it == ":")
            && !part.contains(&"=")
        {
            let written = braces::joined(&part[colon + 1..]);
            function.parameters.push(Parameter {
                name: part[colon - 1].to_owned(),
                kind: read_type(&written),
                written,
                has_default: false,
            });
        }
    }
    function
}

/// The tokens start with the bracket that ends its parameters.
fn read_result(function: &mut Declaration, tokens: &[&str]) {
    let Some(body) = tokens.iter().position(|it| ["{", "="].contains(it)) else {
        return;
    };
    function.written_result = braces::joined(tokens.get(2..body).unwrap_or_default());
    if tokens[body] == "{" {
        function.mentions = braces::mentions(&tokens[body..braces::closing(tokens, body)]);
    } else {
        let expression = tokens[body..].split(|it| *it == "fun").next();
        function.mentions = braces::mentions(expression.unwrap_or_default());
        function.mentions.push("return".into());
    }
    if tokens[body] == "{" || !function.written_result.is_empty() {
        function.result = read_type(&function.written_result);
    }
}

fn read_type(written: &str) -> Type {
    let apart = written
        .replace("Array", " Array")
        .replace(" ArrayList", "List");
    Type::read(&apart, &LISTS, &[], |name| match name {
        "" | "Unit" => Some(Type::Nothing),
        "Boolean" => Some(Type::Bool),
        "Int" => Some(Type::signed(32)),
        "Long" => Some(Type::signed(64)),
        "Double" | "Float" => Some(Type::Real),
        "Char" => Some(Type::Letter),
        "String" => Some(Type::Text),
        _ => None,
    })
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Nothing => "Unit".into(),
        Type::Bool => "Boolean".into(),
        Type::Integer(_) if *kind != Type::signed(32) => "Long".into(),
        Type::Real => "Double".into(),
        Type::Letter => "Char".into(),
        Type::Text => "String".into(),
        Type::List(inner) => match **inner {
            Type::Bool | Type::Integer(_) | Type::Real | Type::Letter => spelled(inner) + "Array",
            _ => format!("Array<{}>", spelled(inner)),
        },
        Type::LinkedList => "ListNode?".into(),
        Type::Tree => "TreeNode?".into(),
        Type::Node => "Node?".into(),
        _ => "Int".into(),
    }
}

fn starter(call: &Call) -> String {
    let parameters = |it| listed(it, |name, kind| format!("{name}: {}", spelled(kind)));
    let method = |it| {
        let (parameters, result) = (parameters(it), spelled(&it.result));
        format!(
            "    fun {}({parameters}): {result} {{\n        TODO()\n    }}\n",
            it.name
        )
    };
    match call {
        Call::Function(it) => format!("class Solution {{\n{}}}\n", method(it)),
        Call::Operations {
            constructor,
            methods,
        } => {
            let methods = Vec::from_iter(methods.iter().map(method)).join("\n");
            format!(
                "class {}({}) {{\n{methods}}}\n",
                constructor.name,
                parameters(constructor)
            )
        }
    }
}

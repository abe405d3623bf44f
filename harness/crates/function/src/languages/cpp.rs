//! C++: a file with `main` includes the user's.

use std::collections::HashMap;

use super::{Source, Support, Wrapped, braces, for_fields, listed};
use crate::RESULTS;
use crate::nodes::Shape;
use crate::signature::{Call, Declaration, Parameter, Type};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

/// It opens with this header, so that a precompiled one serves.
const IMPORTS: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

fn wrap(source: &Source) -> Wrapped {
    let tokens = braces::tokens(source.text);
    let mut text = String::new();
    if source.has_implicit_imports() {
        text += IMPORTS;
        text.extend(source.supplied_nodes().into_iter().map(definition));
    } else if tokens.starts_with(&["#", "include", "<", "bits"]) {
        text += "#include <bits/stdc++.h>\n";
    }
    text += &format!(
        "#define main harness_unused_main\n#include \"{}\"\n#undef main\n",
        source.file
    );
    // A macro such as `#define int long long` would break the driver.
    for three in tokens.windows(3) {
        if let ["#", "define", name] = three {
            text += &format!("#undef {name}\n");
        }
    }
    text += include_str!("../support/driver.h");
    text.extend(source.binding.shapes().into_iter().map(linking));

    let steps = source.binding.steps();
    text += &format!("\nint main() {{\n    harness::start(\"{RESULTS}\");\n");
    if let Some(class) = &steps[0].1.class {
        // Never freed, as large members would not fit the stack, and a destructor is not the judge's concern.
        text += &format!("    static {class} *harness_object;\n");
    }
    text += "    for (long harness_step; (harness_step = harness::next_step()) >= 0;) {\n";
    for (number, function) in &steps {
        let body = step(*number, function, source);
        text += &format!("    if (harness_step == {number}) {{\n{body}    }}\n");
    }
    Wrapped::Including {
        name: "harness-driver.cc",
        text: text + "    }\n    std::fclose(harness::results);\n}\n",
    }
}

fn definition(shape: Shape) -> String {
    let class = shape.class();
    let link = match shape.has_a_list() {
        true => format!("vector<{class}*>"),
        false => format!("{class}*"),
    };
    let members = for_fields(shape, " ", |_, it| format!("{link} {it};"));
    let parameters = for_fields(shape, ", ", |_, it| format!("{link} {it} = {{}}"));
    let copies = for_fields(shape, ", ", |_, it| format!("{it}({it})"));
    format!(
        "struct {class} {{ int val; {members} {class}(int val = 0, {parameters}) : val(val), {copies} {{}} }};\n"
    )
}

fn linking(shape: Shape) -> String {
    let (class, mut links) = (
        shape.class(),
        for_fields(shape, ", ", |_, it| format!("node->{it}")),
    );
    let mut link = format!("{links} = to;");
    if !shape.has_a_list() {
        links = format!("{{{links}}}");
        link = for_fields(shape, " ", |place, it| format!("node->{it} = to[{place}];"));
    }
    format!(
        "template <> struct harness::Shape<{class}> {{\n    \
         static const char *name() {{ return \"{class}\"; }}\n    \
         static std::vector<{class} *> links({class} *node) {{ return {links}; }}\n    \
         static void link({class} *node, const std::vector<{class} *> &to) {{ {link} }}\n}};\n"
    )
}

fn step(number: usize, function: &Declaration, source: &Source) -> String {
    let shows_first = source.binding.shows_first_argument(number);
    let (mut text, mut passed) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let (name, written) = (format!("harness_{index}"), &parameter.written);
        // A constructor may keep a reference, so its arguments are never freed.
        text += &match number {
            0 => format!("    auto &{name} = *new harness::Plain<{written}>{{}};\n"),
            _ => format!("    harness::Plain<{written}> {name}{{}};\n"),
        };
        text += &format!("    harness::get({name});\n");
        if written.ends_with('&') || index == 0 && shows_first {
            passed.push(name);
        } else {
            passed.push(format!("std::move({name})"));
        }
    }
    let owner = function.class.as_ref().map_or("", |_| "harness_object->");
    let mut call = format!("{}({})", function.name, passed.join(", "));
    call = match &function.undone_by {
        Some(back) => format!("{owner}{back}({owner}{call})"),
        None if number > 0 => format!("{owner}{call}"),
        None if function.class.is_some() => format!("harness_object = new {call}"),
        None => String::new(),
    };
    text += &match number == 0 || function.result == Type::Nothing {
        true => format!("    {call};\n    harness::report(nullptr);\n"),
        false => format!("    harness::report({call});\n"),
    };
    if shows_first {
        text += "    harness::report(harness_0);\n";
    }
    text
}

/// The tokens of a source with its directives left out, and what its short names for types stand for.
fn code_and_aliases(source: &str) -> (Vec<&str>, HashMap<&str, Vec<&str>>) {
    let (mut code, mut aliases) = (Vec::new(), HashMap::new());
    let tokens = braces::tokens(source);
    let mut rest = &tokens[..];
    while let [first, ..] = rest {
        let mut length = 1;
        if *first == "#" {
            let mut end = braces::offset(first, source);
            for line in source[end..].split_inclusive('\n') {
                end += line.len();
                if !line.trim_end().ends_with('\\') {
                    break;
                }
            }
            length = rest
                .iter()
                .take_while(|it| braces::offset(it, source) < end)
                .count();
            if let ["#", "define", name, meaning @ ..] = &rest[..length] {
                aliases.insert(*name, meaning.to_vec());
            }
        } else {
            code.push(*first);
        }
        if ["typedef", "using"].contains(first)
            && let Some(["typedef", meaning @ .., name] | ["using", name, "=", meaning @ ..]) =
                rest.split(|it| *it == ";").next()
        {
            aliases.insert(*name, meaning.to_vec());
        }
        rest = &rest[length..];
    }
    (code, aliases)
}

fn expanded(tokens: &[&str], aliases: &HashMap<&str, Vec<&str>>) -> String {
    let mut tokens = tokens.to_vec();
    for _ in 0..4 {
        let meaning = |token| aliases.get(token).cloned().unwrap_or(vec![token]);
        tokens = tokens.into_iter().flat_map(meaning).take(100).collect();
    }
    braces::joined(&tokens)
}

fn declarations(source: &str) -> Vec<Declaration> {
    let (tokens, aliases) = code_and_aliases(source);
    let mut declared = Vec::new();
    for heading in braces::headings(&tokens) {
        let [result @ .., name] = heading.before else {
            continue;
        };
        let is_special = |it: &&str| ["=", "~", "operator", "template", "friend"].contains(it);
        if heading.before.iter().any(is_special) || !braces::is_word(name) {
            continue;
        }
        let mut function = Declaration::new(heading.class, name);
        function.is_public = heading.is_in_public_part;
        function.mentions = braces::mentions(heading.body);
        function.written_result = expanded(result, &aliases);
        function.result = match function.written_result.as_str() {
            "" | "auto" => Type::Any,
            written => read_type(written),
        };
        for part in heading.parameters.into_iter().filter(|it| *it != ["void"]) {
            let default = part.iter().position(|it| *it == "=");
            let (kind, name) = match &part[..default.unwrap_or(part.len())] {
                [kind @ .., name] if !kind.is_empty() && braces::is_word(name) => (kind, *name),
                unnamed => (unnamed, "_"),
            };
            let written = expanded(kind, &aliases);
            function.parameters.push(Parameter {
                name: name.to_owned(),
                kind: read_type(&written),
                written,
                has_default: default.is_some(),
            });
        }
        // The driver passes only those without a default.
        function.parameters.retain(|it| !it.has_default);
        declared.push(function);
    }
    declared
}

fn read_type(written: &str) -> Type {
    if written.contains(['*', '[']) && !written.contains("Node") {
        return Type::Unsupported;
    }
    let ignored = [
        "const",
        "std",
        "static",
        "inline",
        "constexpr",
        "virtual",
        "struct",
        "explicit",
    ];
    Type::read(written, &["vector"], &ignored, |name| match name {
        "void" => Some(Type::Nothing),
        "bool" => Some(Type::Bool),
        "short" => Some(Type::signed(16)),
        "int" | "signed" | "int32_t" => Some(Type::signed(32)),
        "unsigned" | "unsigned int" | "uint32_t" => Some(Type::unsigned(32)),
        "long" | "long int" | "long long" | "long long int" | "int64_t" => Some(Type::signed(64)),
        "unsigned long" | "unsigned long long" | "uint64_t" | "size_t" => Some(Type::unsigned(64)),
        "float" | "double" | "long double" => Some(Type::Real),
        "char" => Some(Type::Letter),
        "string" => Some(Type::Text),
        _ => None,
    })
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Nothing => "void".into(),
        Type::Bool => "bool".into(),
        Type::Integer(_) if *kind != Type::signed(32) => "long long".into(),
        Type::Real => "double".into(),
        Type::Letter => "char".into(),
        Type::Text => "string".into(),
        Type::List(inner) => format!("vector<{}>", spelled(inner)),
        Type::LinkedList => "ListNode*".into(),
        Type::Tree => "TreeNode*".into(),
        Type::Node => "Node*".into(),
        _ => "int".into(),
    }
}

fn starter(call: &Call) -> String {
    let parameters = |it: &Declaration| {
        listed(it, |name, kind| match kind {
            Type::List(_) if call.has_implicit_imports() => format!("{}& {name}", spelled(kind)),
            _ => format!("{} {name}", spelled(kind)),
        })
    };
    let function = |it: &Declaration, indent: &str| {
        let body = match it.result {
            Type::Nothing => String::new(),
            _ => format!("{indent}    return {{}};\n"),
        };
        let (result, name) = (spelled(&it.result), &it.name);
        format!(
            "{indent}{result} {name}({}) {{\n{body}{indent}}}\n",
            parameters(it)
        )
    };
    match call {
        Call::Function(it) if !call.has_implicit_imports() => {
            format!(
                "#include <string>\n#include <vector>\n\nusing namespace std;\n\n{}",
                function(it, "")
            )
        }
        Call::Function(it) => format!("class Solution {{\npublic:\n{}}};\n", function(it, "    ")),
        Call::Operations {
            constructor,
            methods,
        } => {
            let (class, parameters) = (&constructor.name, parameters(constructor));
            let methods: String = methods
                .iter()
                .map(|it| format!("\n{}", function(it, "    ")))
                .collect();
            format!(
                "class {class} {{\npublic:\n    {class}({parameters}) {{\n    }}\n{methods}}};\n"
            )
        }
    }
}

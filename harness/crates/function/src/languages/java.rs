//! Java: a class `Main` after the user's text makes the call by reflection.

use super::{Source, Support, Wrapped, braces, for_fields, listed};
use crate::RESULTS;
use crate::nodes::Shape;
use crate::signature::{Call, Declaration, Parameter, Type};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
                       import java.util.regex.*; import java.math.*; import java.io.*; ";
const MODIFIERS: [&str; 6] = [
    "public",
    "private",
    "protected",
    "static",
    "final",
    "synchronized",
];
const PAIR: &str = "class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); } }\n";

fn wrap(source: &Source) -> Wrapped {
    let tokens = braces::tokens(source.text);
    // The file is `Main.java`, in no package, and only the driver may be public or have that name.
    let (mut edits, mut depth, mut is_left_out) = (Vec::new(), 0, false);
    for (at, &token) in tokens.iter().enumerate() {
        is_left_out |= at == 0 && token == "package"
            || source.has_implicit_imports() && tokens[at..].starts_with(&["import", "javafx"]);
        match token {
            _ if is_left_out => edits.push((token, "")),
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => edits.push((token, "")),
            "Main" => edits.push((token, "Main_")),
            _ => {}
        }
        is_left_out &= token != ";";
    }
    let mut text = braces::replaced(source.text, &edits) + "\n";
    if source.has_implicit_imports() {
        text.insert_str(0, IMPORTS);
        text.extend(source.supplied_nodes().into_iter().map(definition));
        let defines_pair = |it: &[&str]| matches!(it, ["class" | "record", "Pair"]);
        if tokens.contains(&"Pair") && !braces::outermost(&tokens).windows(2).any(defines_pair) {
            text += PAIR;
        }
    }
    let (mut steps, mut fields) = (String::new(), String::new());
    for (number, function) in source.binding.steps() {
        let (name, count) = (&function.name, function.parameters.len());
        let back = function
            .undone_by
            .map_or("null".into(), |it| format!("\"{it}\""));
        let shows_first = source.binding.shows_first_argument(number);
        steps += &match number {
            0 => format!("case 0: create({name}.class, {count}); break;\n"),
            _ => {
                format!("case {number}: return call(\"{name}\", {count}, {back}, {shows_first});\n")
            }
        };
    }
    for shape in source.binding.shapes() {
        let (class, names) = (
            shape.class(),
            for_fields(shape, ", ", |_, it| format!("\"{it}\"")),
        );
        fields += &format!(
            "if (node.getSimpleName().equals(\"{class}\")) return new String[] {{{names}}};\n"
        );
    }
    let driver =
        unshadowed(include_str!("../support/driver.java"), &tokens).replace("RESULTS", RESULTS);
    Wrapped::Appended(
        text + &driver
            .replace("FIELDS", &fields)
            .replacen("STEPS", &steps, 1),
    )
}

/// The user may have a `Class` or a `Number` of their own, so the driver then names the standard one in full.
fn unshadowed(driver: &str, users: &[&str]) -> String {
    let declares = |pair: &&[&str]| {
        ["class", "record", "enum", "interface"].contains(&pair[0]) && pair[1] != "Main"
    };
    let declared = Vec::from_iter(
        users
            .windows(2)
            .filter(declares)
            .map(|pair| (pair[1], format!("java.lang.{}", pair[1]))),
    );
    let mut edits = Vec::new();
    for pair in braces::tokens(driver)
        .windows(2)
        .filter(|pair| pair[0] != ".")
    {
        let in_full = declared
            .iter()
            .find(|(name, _)| *name == pair[1] && name.starts_with(char::is_uppercase));
        edits.extend(in_full.map(|(_, in_full)| (pair[1], in_full.as_str())));
    }
    braces::replaced(driver, &edits)
}

fn definition(shape: Shape) -> String {
    let class = shape.class();
    let (link, start) = match shape.has_a_list() {
        true => (format!("List<{class}>"), " = new ArrayList<>()"),
        false => (class.to_owned(), ""),
    };
    let members = for_fields(shape, " ", |_, it| format!("public {link} {it}{start};"));
    let parameters = for_fields(shape, ", ", |_, it| format!("{link} {it}"));
    let copies = for_fields(shape, " ", |_, it| format!("this.{it} = {it};"));
    format!(
        "class {class} {{ public int val; {members} {class}() {{}} {class}(int val) {{ this.val = val; }} \
         {class}(int val, {parameters}) {{ this.val = val; {copies} }} }}\n"
    )
}

fn declarations(source: &str) -> Vec<Declaration> {
    let tokens = braces::tokens(source);
    let mut declared = Vec::new();
    for heading in braces::headings(&tokens) {
        let [result @ .., name] = heading.before else {
            continue;
        };
        if heading.class.is_none() || result.contains(&"=") || result.contains(&"record") {
            continue;
        }
        let mut function = Declaration::new(heading.class, name);
        function.is_public = !result.contains(&"private");
        function.mentions = braces::mentions(heading.body);
        let result = result.rsplit(|it| MODIFIERS.contains(it)).next();
        function.written_result = braces::joined(result.unwrap_or_default());
        function.result = match read_type(&function.written_result) {
            // Any collection can be printed.
            Type::Unsupported if !function.written_result.contains("Node") => Type::Any,
            kind => kind,
        };
        for part in heading.parameters {
            // Brackets may follow the name, as in `int board[][]`.
            let Some(at) = part.iter().rposition(|it| braces::is_word(it)) else {
                continue;
            };
            let written = braces::joined(&[&part[..at], &part[at + 1..]].concat());
            function.parameters.push(Parameter {
                name: part[at].to_owned(),
                kind: read_type(&written.replace("...", "[]")),
                written,
                has_default: false,
            });
        }
        declared.push(function);
    }
    declared
}

fn read_type(written: &str) -> Type {
    Type::read(
        written,
        &["List", "ArrayList"],
        &["final", "java", "util"],
        |name| match name {
            "void" => Some(Type::Nothing),
            "boolean" | "Boolean" => Some(Type::Bool),
            "int" | "Integer" => Some(Type::signed(32)),
            "long" | "Long" => Some(Type::signed(64)),
            "double" | "Double" | "float" | "Float" => Some(Type::Real),
            "char" | "Character" => Some(Type::Letter),
            "String" => Some(Type::Text),
            _ => None,
        },
    )
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Nothing => "void".into(),
        Type::Bool => "boolean".into(),
        Type::Integer(_) if *kind != Type::signed(32) => "long".into(),
        Type::Real => "double".into(),
        Type::Letter => "char".into(),
        Type::Text => "String".into(),
        Type::List(inner) => spelled(inner) + "[]",
        Type::LinkedList => "ListNode".into(),
        Type::Tree => "TreeNode".into(),
        Type::Node => "Node".into(),
        _ => "int".into(),
    }
}

fn starter(call: &Call) -> String {
    let parameters = |it| listed(it, |name, kind| format!("{} {name}", spelled(kind)));
    let method = |it: &Declaration| {
        let body = match it.result {
            Type::Nothing => "",
            Type::Bool => "        return false;\n",
            Type::Integer(_) | Type::Real | Type::Letter | Type::Any => "        return 0;\n",
            _ => "        return null;\n",
        };
        let parameters = listed(it, |name, kind| format!("{} {name}", spelled(kind)));
        format!(
            "    public {} {}({parameters}) {{\n{body}    }}\n",
            spelled(&it.result),
            it.name
        )
    };
    match call {
        Call::Function(it) => format!("class Solution {{\n{}}}\n", method(it)),
        Call::Operations {
            constructor,
            methods,
        } => {
            let (class, parameters) = (&constructor.name, parameters(constructor));
            let methods: String = methods
                .iter()
                .map(|it| format!("\n{}", method(it)))
                .collect();
            format!("class {class} {{\n    public {class}({parameters}) {{\n    }}\n{methods}}}\n")
        }
    }
}

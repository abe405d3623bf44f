//! Python: a script loads the user's file and calls into it.

use super::{Source, Support, Wrapped, braces, described, for_fields, listed, type_by_name};
use crate::nodes::Shape;
use crate::signature::{Call, Declaration, Parameter, Type, words};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

fn wrap(source: &Source) -> Wrapped {
    let mut call = described(source);
    call["definitions"] =
        String::from_iter(source.known_nodes().into_iter().map(definition)).into();
    // A JSON string is a Python string too.
    let call = serde_json::Value::from(call.to_string()).to_string();
    Wrapped::Loading {
        name: "harness-driver.py",
        text: format!(
            "{}\n\nmain(json.loads({call}))\n",
            include_str!("../support/driver.py")
        ),
    }
}

fn definition(shape: Shape) -> String {
    let empty = if shape.has_a_list() { "[]" } else { "None" };
    let parameters = for_fields(shape, ", ", |_, it| format!("{it}=None"));
    let copies = for_fields(shape, "; ", |_, it| {
        format!("self.{it} = {empty} if {it} is None else {it}")
    });
    // The site calls the value `x` in some problems.
    format!(
        "class {}:\n def __init__(self, val=0, {parameters}, x=None): self.val = val if x is None else x; {copies}\n",
        shape.class()
    )
}

/// A statement, with its continued lines joined, and without comments and the insides of long strings.
struct Line {
    indent: usize,
    code: String,
    /// The long strings, where older solutions state their types.
    notes: String,
}

fn lines(mut rest: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let indent = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        let (mut code, mut notes, mut depth) = (String::new(), String::new(), 0);
        while let Some(letter) = rest.chars().next() {
            let mut length = letter.len_utf8();
            match letter {
                '#' => length = rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' => {
                    length = string_length(rest);
                    let is_long = rest.starts_with("\"\"\"") || rest.starts_with("'''");
                    *(if is_long { &mut notes } else { &mut code }) += &rest[..length];
                }
                '(' | '[' | '{' | ')' | ']' | '}' => {
                    depth += if "([{".contains(letter) { 1 } else { -1 };
                    code.push(letter);
                }
                _ => code.push(letter),
            }
            rest = &rest[length..];
            // A bracket that is never closed must not hide what follows: the compiler will name it.
            let starts_anew = || rest.trim_start_matches([' ', '\t']).starts_with("def ");
            if letter == '\n' && (depth <= 0 || starts_anew()) {
                break;
            }
        }
        let code = code.trim().to_owned();
        if !code.is_empty() || !notes.is_empty() {
            lines.push(Line {
                indent,
                code,
                notes,
            });
        }
    }
    lines
}

fn string_length(text: &str) -> usize {
    let is_long = text.starts_with("\"\"\"") || text.starts_with("'''");
    let quote = &text[..if is_long { 3 } else { 1 }];
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' if !is_long => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}

fn declarations(source: &str) -> Vec<Declaration> {
    let lines = lines(source.trim_start_matches('\u{feff}'));
    let (mut declared, mut class, mut at) = (Vec::new(), None, 0);
    while let Some(line) = lines.get(at) {
        at += 1;
        let inside = lines[at..].iter().take_while(|it| it.indent > line.indent);
        let body = &lines[at..at + inside.count()];
        let tokens = braces::tokens(&line.code);
        if line.indent == 0 && !tokens.is_empty() {
            class = None;
        }
        match tokens[..] {
            ["class", name, ..] if line.indent == 0 => {
                class = Some(name);
                continue;
            }
            ["def", _, "(", ..] => declared.push(function(&tokens, class, body, source)),
            [name, "=", "lambda", ..] if line.indent == 0 => {
                let end = tokens.iter().position(|it| *it == ":").unwrap_or(3);
                let heading = [&["def", name, "("], &tokens[3..end.max(3)], &[")"]].concat();
                declared.push(function(&heading, None, body, source));
            }
            _ => {}
        }
        at += body.len();
    }
    declared
}

fn function(tokens: &[&str], class: Option<&str>, body: &[Line], source: &str) -> Declaration {
    let name = match (tokens[1], class) {
        ("__init__", Some(class)) => class,
        (name, _) => name,
    };
    let mut function = Declaration::new(class, name);
    function.is_public = !name.starts_with('_');
    let notes = body.first().map_or("", |line| &line.notes);
    let noted = |label: &str| Some(notes.split_once(label)?.1.lines().next()?.trim().to_owned());

    let close = braces::closing(tokens, 2);
    for part in braces::split_at_commas(&tokens[3..close]) {
        let default = part.iter().position(|it| *it == "=");
        let (name, annotation) = match &part[..default.unwrap_or(part.len())] {
            ["self" | "cls", ..] | ["*" | "/"] | ["*", "*", ..] | [] => continue,
            ["*", ..] => {
                function.parameters.extend((0..20).map(|_| any_more()));
                continue;
            }
            [name, ":", annotation @ ..] => (*name, Some(braces::joined(annotation))),
            [name, ..] => (*name, noted(&format!(":type {name}:"))),
        };
        function.parameters.push(Parameter {
            name: name.to_owned(),
            kind: annotation
                .as_deref()
                .map_or_else(|| type_by_name(name, source), read_type),
            written: annotation.unwrap_or_default(),
            has_default: default.is_some(),
        });
    }

    let after = tokens.get(close + 1..).unwrap_or_default();
    function.mentions = braces::mentions(after);
    for line in body {
        function
            .mentions
            .extend(words(&line.code).map(str::to_owned));
    }
    let annotation = match after {
        ["-", ">", rest @ ..] => rest.split(|it| *it == ":").next().map(braces::joined),
        _ => noted(":rtype:"),
    };
    function.written_result = annotation.unwrap_or_default();
    function.result = match words(&function.written_result).collect::<Vec<_>>()[..] {
        ["None" | "void"] | ["None" | "void", "Do", ..] => Type::Nothing,
        ["List" | "list", ..] if !function.written_result.contains("Node") => {
            match read_type(&function.written_result) {
                Type::Unsupported => Type::List(Type::Any.into()),
                list => list,
            }
        }
        ["bool" | "int"] => read_type(&function.written_result),
        // Whatever else it says, the driver reports what comes.
        _ if !function.written_result.contains("Node") => Type::Any,
        _ => read_type(&function.written_result),
    };
    function
}

/// One of the arguments that `*rest` takes.
fn any_more() -> Parameter {
    Parameter {
        name: "_".into(),
        kind: Type::Any,
        written: String::new(),
        has_default: true,
    }
}

fn read_type(written: &str) -> Type {
    let lists = ["List", "list", "Sequence", "Iterable"];
    Type::read(
        written,
        &lists,
        &["Optional", "None", "typing"],
        |name| match name {
            "int" => Some(Type::signed(128)),
            "float" => Some(Type::Real),
            "bool" => Some(Type::Bool),
            "str" => Some(Type::Text),
            // Python does not enforce a hint, so only a class is beyond the driver.
            _ if name.starts_with(char::is_uppercase) && !name.contains(' ') && name != "Any" => {
                None
            }
            _ => Some(Type::Any),
        },
    )
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Nothing => "None".into(),
        Type::Bool => "bool".into(),
        Type::Real => "float".into(),
        Type::Letter | Type::Text => "str".into(),
        Type::List(inner) => format!("List[{}]", spelled(inner)),
        Type::LinkedList => "Optional[ListNode]".into(),
        Type::Tree => "Optional[TreeNode]".into(),
        Type::Node => "Optional['Node']".into(),
        _ => "int".into(),
    }
}

fn starter(call: &Call) -> String {
    let method = |name: &str, it: &Declaration| {
        let parameters = listed(it, |name, kind| format!("{name}: {}", spelled(kind)));
        let comma = if parameters.is_empty() { "" } else { ", " };
        let result = spelled(&it.result);
        format!("    def {name}(self{comma}{parameters}) -> {result}:\n        pass\n")
    };
    match call {
        Call::Function(it) if !call.has_implicit_imports() => {
            format!("def solution({}):\n    pass\n", it.names().join(", "))
        }
        Call::Function(it) => format!("class Solution:\n{}", method(&it.name, it)),
        Call::Operations {
            constructor,
            methods,
        } => {
            let mut text = format!(
                "class {}:\n{}",
                constructor.name,
                method("__init__", constructor)
            );
            for it in methods {
                text += &format!("\n{}", method(&it.name, it));
            }
            text
        }
    }
}

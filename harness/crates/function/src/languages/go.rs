//! Go: the user's text gets a package and its imports on its first line, and a `main` after it.

use super::{Source, Support, Wrapped, braces, for_fields, listed, numbered};
use crate::RESULTS;
use crate::nodes::Shape;
use crate::signature::{Call, Declaration, Parameter, Type};

pub const SUPPORT: Support = Support {
    declarations,
    wrap,
    starter,
};

const DRIVERS_IMPORTS: &str = "import (harnessBufio \"bufio\"; harnessJson \"encoding/json\"; harnessOs \"os\"; \
                               harnessReflect \"reflect\"; harnessStrconv \"strconv\"); ";
/// What LeetCode imports if a solution uses it, each with a name in it.
#[rustfmt::skip]
const PACKAGES: [(&str, &str); 18] = [
    ("bytes", "Equal"), ("cmp", "Less[int]"), ("container/heap", "Init"), ("container/list", "New"), ("fmt", "Sprint"),
    ("index/suffixarray", "New"), ("maps", "Clone[map[int]int]"), ("math", "Abs"), ("math/big", "NewInt"),
    ("math/bits", "Len"), ("math/rand", "Int"), ("regexp", "Compile"), ("slices", "Clone[[]int]"), ("sort", "Ints"),
    ("strconv", "Itoa"), ("strings", "Join"), ("time", "Now"), ("unicode", "IsDigit"),
];
/// They are built in from Go 1.21.
const EXTREMES: [(&str, &str); 2] = [("min", "<"), ("max", ">")];

fn wrap(source: &Source) -> Wrapped {
    let tokens = braces::tokens(source.text);
    let outermost = braces::outermost(&tokens);
    let declares = |name: &str| {
        let mut pairs = outermost.windows(2);
        pairs.any(|it| ["func", "type", "var", "const"].contains(&it[0]) && it[1] == name)
    };
    let mut edits = Vec::new();
    if let ["package", name, ..] = tokens[..] {
        edits.extend([(tokens[0], ""), (name, "")]);
    }
    let own_main = tokens.windows(2).find(|it| *it == ["func", "main"]);
    edits.extend(own_main.map(|it| (it[1], "harnessUnusedMain")));

    let (mut imports, mut supplied) = (String::from(DRIVERS_IMPORTS), String::new());
    for (path, member) in PACKAGES.iter().filter(|_| source.has_implicit_imports()) {
        let name = path.rsplit('/').next().unwrap_or(path);
        let uses = |it: &[&str]| it[..2] == [name, "."] && it[2].starts_with(char::is_uppercase);
        let is_imported = tokens.contains(&format!("\"{path}\"").as_str());
        if tokens.windows(3).any(uses) && !is_imported && !declares(name) {
            imports += &format!("import \"{path}\"; ");
            // It may have been a variable of that name, and an import must be used.
            supplied += &format!("var _ = {name}.{member}\n");
        }
    }
    for (name, sign) in EXTREMES.into_iter().filter(|it| !declares(it.0)) {
        supplied += &format!(
            "func {name}[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | \
             ~float32 | ~float64 | ~string](best T, rest ...T) T {{\n\
             for _, it := range rest {{\nif it {sign} best {{\nbest = it\n}}\n}}\nreturn best\n}}\n"
        );
    }
    supplied.extend(source.supplied_nodes().into_iter().map(definition));

    let steps = source.binding.steps();
    let object = steps[0].1.class.as_ref();
    let object = object.map(|class| format!("var harnessObject *{class}\n"));
    let cases = steps
        .iter()
        .map(|(number, function)| format!("case {number}:\n{}", step(*number, function, source)));
    Wrapped::Appended(format!(
        "package main; {imports}{}\n{supplied}{}{}\nfunc main() {{\nharnessRun(\"{RESULTS}\", func(harnessStep int) {{\n\
         switch harnessStep {{\n{}}}\n}})\n}}\n",
        braces::replaced(source.text, &edits),
        include_str!("../support/driver.go.txt"),
        object.unwrap_or_default(),
        String::from_iter(cases),
    ))
}

fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn definition(shape: Shape) -> String {
    let (class, list) = (shape.class(), if shape.has_a_list() { "[]" } else { "" });
    let links = for_fields(shape, "; ", |_, it| {
        format!("{} {list}*{class}", capitalized(it))
    });
    format!("type {class} struct {{ Val int; {links} }}\n")
}

fn step(number: usize, function: &Declaration, source: &Source) -> String {
    let mut text = String::new();
    for (index, parameter) in function.parameters.iter().enumerate() {
        text += &format!("harness{index} := harnessGet[{}]()\n", parameter.written);
    }
    let passed = numbered("harness", function);
    let owner = function.class.as_ref().map_or("", |_| "harnessObject.");
    let mut call = format!("{owner}{}({passed})", function.name);
    if let Some(back) = &function.undone_by {
        call = format!("{owner}{back}({call})");
    }
    text += &match number {
        0 if function.class.is_none() => "harnessReport(nil)\n".to_owned(),
        0 => format!(
            "harnessMade := Constructor({passed})\nharnessObject = &harnessMade\nharnessReport(nil)\n"
        ),
        _ if function.result == Type::Nothing => format!("{call}\nharnessReport(nil)\n"),
        _ => format!("harnessReport({call})\n"),
    };
    if source.binding.shows_first_argument(number) {
        text += "harnessReport(harness0)\n";
    }
    text
}

fn declarations(source: &str) -> Vec<Declaration> {
    let tokens = braces::tokens(source);
    let (mut declared, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        match tokens[at] {
            "func" => declared.extend(function(&tokens[at + 1..])),
            "(" | "{" => at = braces::closing(&tokens, at),
            _ => {}
        }
        at += 1;
    }
    declared
}

/// From the tokens after `func`.
fn function(mut tokens: &[&str]) -> Option<Declaration> {
    let mut class = None;
    if *tokens.first()? == "(" {
        let close = braces::closing(tokens, 0);
        (class, tokens) = (Some(tokens[close - 1]), tokens.get(close + 1..)?);
    }
    let [name, "(", ..] = tokens else {
        return None;
    };
    let close = braces::closing(tokens, 1);
    let open = close + tokens.get(close..)?.iter().position(|it| *it == "{")?;
    let result = match &tokens[close + 1..open] {
        ["(", named, kind @ .., ")"] if braces::is_word(named) && !kind.is_empty() => kind,
        plain => plain,
    };
    let written_result = braces::joined(result);
    let mut function = match *name {
        "Constructor" => Declaration::new(Some(&written_result), &written_result),
        _ => Declaration {
            result: read_type(&written_result),
            written_result,
            ..Declaration::new(class, name)
        },
    };
    function.mentions = braces::mentions(&tokens[open..braces::closing(tokens, open)]);
    // In `a, b int`, a name without a type has that of the next.
    let mut written = String::new();
    for part in braces::split_at_commas(&tokens[2..close]).into_iter().rev() {
        if part.len() > 1 {
            written = braces::joined(&part[1..]);
        }
        let parameter = Parameter {
            name: part[0].to_owned(),
            kind: read_type(&written),
            written: written.clone(),
            has_default: false,
        };
        function.parameters.insert(0, parameter);
    }
    Some(function)
}

fn read_type(written: &str) -> Type {
    Type::read(written, &[], &[], |name| match name {
        "" => Some(Type::Nothing),
        "bool" => Some(Type::Bool),
        "int32" => Some(Type::signed(32)),
        "int" | "int64" => Some(Type::signed(64)),
        "uint32" => Some(Type::unsigned(32)),
        "uint" | "uint64" => Some(Type::unsigned(64)),
        "float32" | "float64" => Some(Type::Real),
        "byte" => Some(Type::Letter),
        "string" => Some(Type::Text),
        _ => None,
    })
}

fn spelled(kind: &Type) -> String {
    match kind {
        Type::Bool => "bool".into(),
        Type::Integer(_) if *kind != Type::signed(32) => "int64".into(),
        Type::Real => "float64".into(),
        Type::Letter => "byte".into(),
        Type::Text => "string".into(),
        Type::List(inner) => format!("[]{}", spelled(inner)),
        Type::LinkedList => "*ListNode".into(),
        Type::Tree => "*TreeNode".into(),
        Type::Node => "*Node".into(),
        _ => "int".into(),
    }
}

fn starter(call: &Call) -> String {
    let parameters = |it| listed(it, |name, kind| format!("{name} {}", spelled(kind)));
    let function = |name: &str, it| {
        let (parameters, result) = (parameters(it), spelled(&it.result));
        match it.result {
            Type::Nothing => format!("func {name}({parameters}) {{\n}}\n"),
            _ => format!("func {name}({parameters}) (answer {result}) {{\n\treturn\n}}\n"),
        }
    };
    match call {
        Call::Function(it) => function(&it.name, it),
        Call::Operations {
            constructor,
            methods,
        } => {
            let (class, parameters) = (&constructor.name, parameters(constructor));
            let mut text = format!(
                "type {class} struct {{\n}}\n\nfunc Constructor({parameters}) {class} {{\n\treturn {class}{{}}\n}}\n"
            );
            for it in methods {
                let name = format!("(this *{class}) {}", capitalized(&it.name));
                text += &format!("\n{}", function(&name, it));
            }
            text
        }
    }
}

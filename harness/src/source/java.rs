//! Java as the judge takes it: in no package, and in the class that the judge starts, which is usually `Main`.

use std::ops::Range;

use harness_text::lexer;

const CALLER: &str = " { public static void main(String[] args) throws Throwable { ";

/// Every line stays on its number, and strings and comments stay as they are.
pub fn as_class(text: &str, wanted: &str) -> String {
    let places = lexer::tokens(text.as_bytes());
    let tokens: Vec<&str> = places
        .iter()
        .map(|place| text.get(place.clone()).unwrap_or_default())
        .collect();
    let package_end = (tokens.first() == Some(&"package"))
        .then(|| tokens.iter().position(|&token| token == ";"))
        .flatten();
    let package = package_end.map_or(&[][..], |end| &tokens[1..end]);
    let types = top_level_types(&tokens);
    let runnable = || types.iter().filter(|it| it.has_main);
    let main = runnable()
        .find(|it| it.public.is_some())
        .or_else(|| runnable().find(|it| it.name == wanted));
    let main = main
        .or_else(|| runnable().next())
        .or_else(|| types.iter().find(|it| it.public.is_some()));
    let name = main.map_or(wanted, |it| it.name);
    // Renaming must not touch a variable such as `A` in a class `A`, so a new `Main` calls that class.
    let delegates = name != wanted
        && tokens
            .windows(3)
            .any(|around| around[1] == name && may_declare(around));
    // Whatever else is called `Main` has to make room.
    let spare = (1..)
        .map(|count| format!("{wanted}{}", "_".repeat(count)))
        .find(|it| !tokens.contains(&it.as_str()))
        .unwrap_or_default();

    let mut edits: Vec<(Range<usize>, &str)> = Vec::new();
    let mut at = package_end.map_or(0, |end| end + 1);
    if at > 0 {
        edits.push((0..at, ""));
    }
    while at < tokens.len() {
        let after_dot = at > 0 && tokens[at - 1] == ".";
        let own_type = |at: usize| {
            tokens
                .get(at)
                .is_some_and(|token| types.iter().any(|it| it.name == *token))
        };
        if !package.is_empty()
            && !after_dot
            && tokens[at..].starts_with(package)
            && tokens.get(at + package.len()) == Some(&".")
            && own_type(at + package.len() + 1)
        {
            // `package.Type` loses its package, and an import of it is no longer possible or needed.
            let import = tokens[..at]
                .iter()
                .rev()
                .take(2)
                .position(|&token| token == "import");
            let end = tokens[at..]
                .iter()
                .position(|&token| token == ";")
                .filter(|_| import.is_some());
            let range = import
                .zip(end)
                .map_or(at..at + package.len() + 1, |(back, end)| {
                    at - back - 1..at + end + 1
                });
            at = range.end;
            edits.push((range, ""));
            continue;
        }
        let qualified = after_dot && edits.last().is_none_or(|edit| edit.0.end != at);
        if name != wanted && tokens[at] == name && !qualified && !delegates {
            edits.push((at..at + 1, wanted));
        } else if name != wanted && tokens[at] == wanted {
            edits.push((at..at + 1, &spare));
        } else if types
            .iter()
            .any(|it| it.public == Some(at) && (it.name != name || delegates))
        {
            edits.push((at..at + 1, ""));
        }
        at += 1;
    }

    let (mut result, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        let (start, end) = (
            places[range.start].start.max(copied),
            places[range.end - 1].end,
        );
        result += text.get(copied..start).unwrap_or_default();
        result += replacement;
        result.extend(text.get(start..end).unwrap_or_default().matches('\n'));
        copied = end;
    }
    result += text.get(copied..).unwrap_or_default();
    if delegates {
        result += &format!("\npublic class {wanted}{CALLER}{name}.main(args); }} }}\n");
    }
    result
}

/// Whether the middle one of three tokens may be declared there as a variable, a method or a constant.
fn may_declare(tokens: &[&str]) -> bool {
    match tokens {
        [_, _, "=" | ";" | "-" | "}"] => true,
        [
            "<" | "(" | "new" | "public" | "protected" | "private" | "static" | "final",
            ..,
        ] => false,
        ["{" | "}" | ";", _, "[" | "("] => false,
        [_, _, next] => matches!(*next, "," | ")" | ":" | "[" | "("),
        _ => false,
    }
}

struct Type<'a> {
    name: &'a str,
    /// Which token its `public` is.
    public: Option<usize>,
    has_main: bool,
}

fn top_level_types<'a>(tokens: &[&'a str]) -> Vec<Type<'a>> {
    let (mut types, mut depth, mut public) = (Vec::<Type>::new(), 0, None);
    for at in 0..tokens.len() {
        match (depth, &tokens[at..]) {
            (_, ["{" | "(", ..]) => depth += 1,
            (_, ["}" | ")", ..]) => depth -= 1,
            (0, ["public", ..]) => public = Some(at),
            (0, ["class" | "interface" | "enum" | "record", name, ..])
                if *name != "." && *name != ";" =>
            {
                types.push(Type {
                    name,
                    public: public.take(),
                    has_main: false,
                });
            }
            (1, ["void", "main", "(", ..]) => types
                .iter_mut()
                .rev()
                .take(1)
                .for_each(|it| it.has_main = true),
            _ => {}
        }
    }
    types
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_with_main_is_renamed_and_text_is_left_alone() {
        for (source, expected) in [
            (
                "package a.b;\n// 나이트\npublic class 나이트 { 나이트() {} void main() { \"\\\"나이트\"; '\"'; new 나이트Move(); } }",
                "\n// 나이트\npublic class Main { Main() {} void main() { \"\\\"나이트\"; '\"'; new 나이트Move(); } }",
            ),
            (
                "public class Node {} class S { void main(S s) {} }",
                " class Node {} class Main { void main(Main s) {} }",
            ),
            (
                "class Main {} class S { void main(Main m) {} }",
                "class Main_ {} class Main { void main(Main_ m) {} }",
            ),
            (
                "package p;\nimport p.S.In;\nclass S { void main() { p.S.f(); java.util.S x; } }",
                "\n\nclass Main { void main() { Main.f(); java.util.S x; } }",
            ),
            (
                "class S { String t = \"\"\"\n S \" S\"\"\"; void main() {} }",
                "class Main { String t = \"\"\"\n S \" S\"\"\"; void main() {} }",
            ),
            (
                "package dp; class Main { void main() { dp = Main.f(); } }",
                " class Main { void main() { dp = Main.f(); } }",
            ),
        ] {
            assert_eq!(as_class(source, "Main"), expected);
        }
    }

    #[test]
    fn a_class_keeps_a_name_that_something_else_shares() {
        for member in [
            "int A, B;",
            "int B, A;",
            "int A[];",
            "int A() {}",
            "enum E { A, B }",
            "void f(long A) {}",
        ] {
            let class = format!(" class A {{ {member} void main() {{}} }}");
            assert_eq!(
                as_class(&format!("public{class}"), "Main"),
                format!("{class}\npublic class Main{CALLER}A.main(args); }} }}\n")
            );
        }
    }

    #[test]
    fn broken_source_keeps_its_line_count() {
        let pieces = [
            "package ",
            "import ",
            "class ",
            "public ",
            "p",
            "S",
            "Main",
            ".",
            ";",
            "{",
            "}",
            "void main(",
            "\"",
            "'",
            "\\",
            "/*",
            "\n",
            " ",
            "가",
            "R\"",
        ];
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..20_000 {
            let source: String = (0..random.usize(..20))
                .map(|_| random.choice(pieces).unwrap())
                .collect();
            let result = as_class(&source, "Main");
            let own_lines = result.split("\npublic class Main { public").next().unwrap();
            assert_eq!(
                own_lines.matches('\n').count(),
                source.matches('\n').count(),
                "{source}"
            );
        }
    }
}

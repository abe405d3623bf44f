//! The line that makes a file the standard input. SWEA's templates have it for use at home, and its judge refuses it.

use harness_text::lexer;

use crate::workspace::languages::Family;

/// The source without such statements, if it has any. Lines keep their numbers.
pub fn without(source: &str, family: Family) -> Option<String> {
    let mut lines = Vec::from_iter(source.split_inclusive('\n').map(str::to_owned));
    let mut has_changed = false;
    for line in &mut lines {
        if let Some(rest) = without_opening(line, family) {
            (*line, has_changed) = (rest, true);
        }
    }
    // SWEA refuses that import too, and the line was its usual reason.
    let uses_sys = |line: &String| line.split('#').next().is_some_and(|it| it.contains("sys."));
    if has_changed && family == Family::Python && !lines.iter().any(uses_sys) {
        for line in lines.iter_mut().filter(|it| it.trim_end() == "import sys") {
            *line = line.replace("import sys", "");
        }
    }
    has_changed.then(|| lines.concat())
}

fn without_opening(line: &str, family: Family) -> Option<String> {
    let places = lexer::tokens(line.as_bytes());
    let tokens = places.iter().map(|place| line.get(place.clone()));
    let tokens: Vec<&str> = tokens.collect::<Option<_>>()?;
    let (start, length) = (0..tokens.len()).find_map(|at| match (family, &tokens[at..]) {
        (Family::Python, ["sys", ".", "stdin", "=", "open", "(", ..]) => Some((at, 5)),
        (Family::Java, ["System", ".", "setIn", "(", ..]) => Some((at, 3)),
        (Family::C, ["std", ":", ":", "freopen", "(", ..]) => Some((at, 4)),
        (Family::C, ["freopen", "(", ..]) => Some((at, 1)),
        _ => None,
    })?;
    let mut depth = 0;
    let end = (start + length..tokens.len()).find(|&at| {
        depth += i32::from(tokens[at] == "(") - i32::from(tokens[at] == ")");
        depth == 0
    })?;
    let (call, before) = (&tokens[start..=end], &tokens[..start]);
    let names_a_file = call
        .iter()
        .any(|it| it.starts_with(['"', '\'']) && it.contains('.'));
    let is_a_statement = before.last().is_none_or(|it| [";", "{", "}"].contains(it))
        && !before.contains(&"#")
        && tokens.get(end + 1).is_none_or(|it| [";", "#"].contains(it));
    if !names_a_file || !is_a_statement || family == Family::C && !call.contains(&"stdin") {
        return None;
    }
    let nothing = if family == Family::Python { "pass" } else { "" };
    Some(
        [
            &line[..places[start].start],
            nothing,
            &line[places[end].end..],
        ]
        .concat(),
    )
}

#[cfg(test)]
mod tests {
    use super::Family::{C, Java, Python};
    use super::*;

    #[test]
    fn only_a_live_statement_that_opens_the_input_goes() {
        for (family, source, left) in [
            (
                Python,
                "import sys\nsys.stdin = open('a.txt', 'r')\n",
                Some("\npass\n"),
            ),
            (
                Python,
                "import sys\nsys.stdin=open(\"a.txt\")\nsys.exit()",
                Some("import sys\npass\nsys.exit()"),
            ),
            (Python, "# sys.stdin = open('a.txt')", None),
            (Python, "sys.stdin = open(0)", None),
            (
                Java,
                "{ System.setIn(new FileInputStream(\"res/a.txt\")); f();",
                Some("{ ; f();"),
            ),
            (
                Java,
                "//System.setIn(new FileInputStream(\"a.txt\"));",
                None,
            ),
            (C, "\tfreopen(\"a.txt\", \"r\", stdin);\n", Some("\t;\n")),
            (C, "freopen(\"a.txt\", \"w\", stdout);", None),
            (C, "if (freopen(\"a.txt\", \"r\", stdin)) {}", None),
        ] {
            assert_eq!(without(source, family).as_deref(), left, "{source}");
        }
    }
}

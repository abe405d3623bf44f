//! Telling that two sources are one program, whatever their comments and blanks.

use harness_text::lexer;

use crate::workspace::languages::Family;

/// What is left of a source without those. An empty source leaves nothing.
pub fn essence(source: &str, family: Option<Family>) -> Vec<u8> {
    match family {
        Some(Family::Python) => of_python(source),
        _ => tokens(source),
    }
}

fn tokens(text: &str) -> Vec<u8> {
    let bytes = text.as_bytes();
    let tokens = lexer::tokens(bytes).into_iter().map(|token| &bytes[token]);
    tokens.collect::<Vec<_>>().join(&b' ')
}

/// How deep a line is indented is part of the program here, but not by how many blanks.
fn of_python(source: &str) -> Vec<u8> {
    let (mut essence, mut indents) = (Vec::new(), Vec::new());
    for line in source.lines() {
        // The lexer would take a floor division for a comment.
        let words = tokens(&line.replace("//", "÷"));
        let is_comment = |token: &std::ops::Range<usize>| words[token.start] == b'#';
        let comment = lexer::tokens(&words).into_iter().find(is_comment);
        let code = words[..comment.map_or(words.len(), |it| it.start)].trim_ascii();
        if !code.is_empty() {
            let indent = line.len() - line.trim_start().len();
            indents.retain(|&outer| outer < indent);
            essence.extend([&b"\t".repeat(indents.len()), code, b"\n"].concat());
            indents.push(indent);
        }
    }
    essence
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_blanks_make_no_difference() {
        let (python, c) = (Some(Family::Python), Some(Family::C));
        for (family, first, second, is_same) in [
            (
                python,
                "# mine\nif a:\n  b(1)  # one\n\n",
                "if a :\n\tb( 1 )",
                true,
            ),
            (python, "# nothing\n", "", true),
            (python, "if a:\n b\n c", "if a:\n b\nc", false),
            (python, "print('#1')", "print('#2')", false),
            (python, "a // 2", "a // 3", false),
            (c, "int a; /* one */ // two\n", "int\na ;", true),
            (c, "puts(\"a b\");", "puts(\"a  b\");", false),
        ] {
            let found = essence(first, family) == essence(second, family);
            assert_eq!(found, is_same, "{first:?}");
        }
    }
}

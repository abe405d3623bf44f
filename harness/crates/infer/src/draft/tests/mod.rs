mod asking;
mod english;
mod fuzzing;
mod korean;

use super::{Draft, from_statement};

/// A statement, its examples, and the draft with no comments. ` / ` stands for a line break in both.
type Row<'a> = (&'a str, &'a [&'a str], &'a str);

fn draft(statement: &str, examples: &[&str]) -> Draft {
    let examples = examples
        .iter()
        .map(|example| format!("{}\n", example.replace(" / ", "\n")).into_bytes());
    from_statement(Some(statement), &examples.collect::<Vec<_>>()).unwrap()
}

fn without_comments(draft: &Draft) -> String {
    let text = draft.written(&|note| format!("{note:?}"));
    let lines = text
        .lines()
        .map(|line| line.split("  # ").next().unwrap().trim());
    lines.collect::<Vec<_>>().join(" / ")
}

fn check(rows: &[Row]) {
    let mut wrong = String::new();
    for (statement, examples, expected) in rows {
        let found = without_comments(&draft(statement, examples));
        if found != *expected {
            wrong += &format!("\n{statement}\n  expected {expected}\n  found    {found}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn examples_alone_give_the_shape() {
    check(&[
        (
            "",
            &["4 2 / 7 8 9 5 / 1 3 / 2 4", "2 3 / 6 6 / 1 1 / 1 2 / 2 2"],
            "n: 1..=?, m: ?..=? / a: [?..=?; n] / repeat m { / x: ?..=?, y: ?..=? / }",
        ),
        (
            "",
            &["2 / 3 / 5 6 7 / 1 / 9"],
            "n: 1..=? / repeat n { / m: ?..=? / a: [?..=?; m] / }",
        ),
        (
            "",
            &["2 3 / .#. / ##."],
            r##"n: 1..=?, m: ?..=? / repeat n { / s: string("#.", m) / }"##,
        ),
        (
            "",
            &["3 / 7 / 8 9 / 5 5 6"],
            "n: 1..=? / repeat row in 1..=n { / a: [?..=?; row] / }",
        ),
        (
            "",
            &["11 12 / 13 14 / 15 16 / 0 0"],
            r#"repeat 1..=? { / x: ?..=?, y: ?..=? / } / "0 0""#,
        ),
        (
            "",
            &["4 / add 5 / pop / add 7 / top"],
            r#"n: 1..=? / repeat n { / | "add", x: ?..=? / | "pop" / | "top" / }"#,
        ),
        (
            "",
            &["2 / 09:05 / 23:59"],
            r#"n: 1..=? / repeat n { / 00..=23 ~ ":" ~ 00..=59 / }"#,
        ),
    ]);
}

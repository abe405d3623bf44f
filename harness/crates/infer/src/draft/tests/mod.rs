mod asking;
mod english;
mod fixtures;
mod fuzzing;
mod korean;
mod numbers;

use harness_compare::value::{Spelling, Value};

use super::{Draft, DraftError, from_constraints, from_statement};

/// A statement, its examples, and the draft with no comments. ` / ` stands for a line break in both.
type Row<'a> = (&'a str, &'a [&'a str], &'a str);

fn draft(statement: &str, examples: &[&str]) -> Draft {
    let examples = examples
        .iter()
        .map(|example| format!("{}\n", example.replace(" / ", "\n")).into_bytes());
    from_statement(Some(statement), &examples.collect::<Vec<_>>()).unwrap()
}

/// Each example has a line `name = value` for each argument.
fn function_draft(statement: &str, examples: &[&str]) -> Result<Draft, DraftError> {
    let arguments = |example: &str| {
        let lines = example.lines().map(|line| line.split_once(" = ").unwrap());
        lines
            .map(|(name, value)| {
                (
                    name.to_owned(),
                    Value::parse(value, Spelling::Json).unwrap(),
                )
            })
            .unzip()
    };
    let (names, values): (Vec<Vec<String>>, Vec<Vec<Value>>) =
        examples.iter().map(|example| arguments(example)).unzip();
    from_constraints(Some(statement), &names[0], &values)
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

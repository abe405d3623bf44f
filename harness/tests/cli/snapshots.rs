//! The terminal's main reports, whole and in both languages. `SNAPSHOTS=overwrite` accepts a change, and `[..]` in a
//! snapshot stands for what varies from run to run.

use std::path::Path;

use crate::sandbox::{Sandbox, rust};

fn prints(value: &str) -> String {
    rust(&format!(
        "let n = numbers()[0];\nprintln!(\"{{}}\", {value});"
    ))
}

fn doubling(solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 1..=9")
        .case("cases/p/1", "3", "6")
        .write("cases/p/programs/reference.rs", prints("n + n"))
        .write("solutions/p.rs", prints(solution));
    sandbox
}

fn assert_prints(sandbox: &Sandbox, name: &str, commands: &[&str]) {
    for language in ["en", "ko"] {
        let mut transcript = String::new();
        for command in commands {
            for kept in ["cases/p/found", "target/harness/hunts"] {
                let _ = std::fs::remove_dir_all(sandbox.path(kept));
            }
            let ran = sandbox.run(&format!("{command} --lang {language}"));
            transcript += &format!(
                "$ harness {command}\n{}{}exit {}\n\n",
                ran.out,
                ran.err,
                ran.status.unwrap()
            );
        }
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/snapshots/{name}.{language}.txt"));
        snapbox::assert_data_eq!(transcript, snapbox::Data::read_from(&file, None));
    }
}

#[test]
fn a_right_solution() {
    let commands = [
        "all",
        "list",
        "verify",
        "check p --seconds 0 --jobs 1",
        "stress p --runs 20 --seed 1",
    ];
    assert_prints(&doubling("n * 2"), "right", &commands);
}

#[test]
fn a_wrong_answer_on_a_case_and_on_a_made_input() {
    let sandbox = doubling("if n > 1 { n * 2 } else { 0 }");
    sandbox.case("other/1", "1", "2");
    let commands = [
        "run p --cases other",
        "check p --seconds 0 --jobs 1",
        "stress p --runs 20 --seed 1 --jobs 1",
    ];
    assert_prints(&sandbox, "wrong", &commands);
}

#[test]
fn a_crash() {
    assert_prints(&doubling("[6][n as usize]"), "crash", &["run p"]);
}

#[test]
fn a_suspicion() {
    let sandbox = doubling("{ black_box(i64::MAX - 8 + n); n * 2 }");
    assert_prints(&sandbox, "suspicion", &["check p --seconds 0 --jobs 1"]);
}

#[test]
fn a_reference_that_fails_the_example() {
    let sandbox = doubling("n * 2");
    sandbox.write("cases/p/programs/reference.rs", prints("n"));
    assert_prints(&sandbox, "blamed", &["check p --seconds 0 --jobs 1"]);
}

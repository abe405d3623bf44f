//! What one `check` keeps for the next: inputs, their validity, their answers, and the inputs that showed most.

use std::collections::HashSet;

use crate::sandbox::{Sandbox, rust};

const SEED: &str = "let n: i64 = std::env::args().nth(1).unwrap().parse().unwrap();";
const READ: &str = "let n = numbers()[0];";
const PRINT: &str = "println!(\"{n}\");";
/// What the generator prints first under `--seed 1`.
const FIRST: i64 = 1_000_003;

/// The input is the generator's seed, and so is the answer. The problem's programs log each number that they see.
fn logged() -> Sandbox {
    let sandbox = Sandbox::workspace();
    for (role, start) in [
        ("generator", SEED),
        ("validator", READ),
        ("reference", READ),
    ] {
        let log = format!(
            "let mut log = std::fs::File::options().append(true).create(true).open({:?}).unwrap(); \
             writeln!(log, \"{role} {{n}}\").unwrap();",
            sandbox.path("log")
        );
        sandbox.write(
            &format!("cases/p/programs/{role}.rs"),
            rust(&format!("{start} {log} {PRINT}")),
        );
    }
    sandbox
        .write("cases/p/problem.toml", "overflow_checks = false")
        .write("solutions/p.rs", rust(&format!("{READ} {PRINT}")))
        .case("cases/p/1", "0", "0");
    sandbox
}

#[test]
fn a_later_check_runs_none_of_the_problems_programs_on_what_they_have_seen() {
    let (sandbox, line) = (logged(), "check p --seconds 0.2");
    sandbox.run(line).exits(0);
    sandbox.write(
        "solutions/p.rs",
        rust(&format!("{READ} let n = n + 0; {PRINT}")),
    );
    sandbox.run(line).exits(0);
    let (log, mut seen) = (sandbox.read("log"), HashSet::new());
    for run in log.lines().filter(|it| !it.ends_with(" 0")) {
        assert!(seen.insert(run), "{run} came twice");
    }
    for role in ["generator", "validator", "reference"] {
        assert!(seen.contains(format!("{role} {FIRST}").as_str()), "{log}");
    }

    // What is kept lasts only as long as the program that gave it.
    let wrong = rust(&format!("{READ} let n = n.min(9); {PRINT}"));
    sandbox
        .write("cases/p/programs/reference.rs", wrong)
        .run(&format!("{line} --no-save"))
        .exits(1);
    let strict = rust("assert!(numbers()[0] < 9);");
    sandbox
        .write("cases/p/programs/validator.rs", strict)
        .run(line)
        .exits(2)
        .says(&["generator"]);
}

#[test]
fn an_input_that_failed_comes_first_under_any_seed_until_its_generator_changes() {
    let sandbox = logged();
    let wrong = format!("{READ} let n = n + i64::from(n == {FIRST}); {PRINT}");
    let check = |seed| sandbox.run(&format!("check p --seconds 0.2 --no-save --seed {seed}"));
    sandbox.write("solutions/p.rs", rust(&wrong));
    check(2).exits(0);
    check(1).exits(1);
    check(3).exits(1).says(&["1000004", "by kept-"]);
    sandbox.write(
        "cases/p/programs/generator.rs",
        rust(&format!("{SEED} let n = n % 9; {PRINT}")),
    );
    check(3).exits(0);
}

//! Saving cases, and what a saved case then does.

use std::io::Write;
use std::process::Stdio;

use crate::sandbox::{Sandbox, echo, eventually, rust};

const OVERFLOWS: &str = "let n = numbers()[0] as i32; black_box(n * n); println!(\"{n}\");";

#[test]
fn an_overflow_that_changes_nothing_is_a_verdict_only_where_the_judge_checks_too() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 1..=10^6")
        .case("cases/p/1", "3", "3")
        .write("solutions/p.rs", rust(OVERFLOWS));
    sandbox
        .run("check p --seconds 0")
        .exits(3)
        .says(&["solutions/p.rs:2", "46341"]);
    assert!(!sandbox.path("cases/p/found").exists());

    sandbox
        .write("judge.toml", "languages.rust.judge_runs_checks = true")
        .run("check p --seconds 0")
        .exits(1)
        .says(&["run p --case found/re"]);
    sandbox
        .run("run p --json")
        .gives("RE")
        .says(&["solutions/p.rs:2", "with overflow"]);
    sandbox
        .write("solutions/p.rs", echo())
        .run("run p --json")
        .gives("AC");
}

#[test]
fn a_saved_input_that_is_no_longer_valid_is_set_aside() {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("cases/p/1", "3", "3")
        .case("cases/p/found/wa", "0", "1")
        .write("solutions/p.rs", echo());
    sandbox
        .write("cases/p/input.spec", "n: 0..=9")
        .run("run p --json")
        .gives("WA");
    let ran = sandbox
        .write("cases/p/input.spec", "n: 1..=9")
        .run("run p --json");
    assert_eq!(ran.cases("verdict"), ["AC", "SKIPPED"]);
    ran.gives("AC")
        .says(&["cases/p/found/wa.in is no longer a valid input"]);
}

#[test]
fn every_generator_reaches_the_build_with_checks() {
    let sandbox = Sandbox::workspace();
    let generator = |least: u32| {
        rust(&format!(
            "println!(\"{{}}\", {least} + std::env::args().nth(1).unwrap().parse::<u32>().unwrap() % 99);"
        ))
    };
    sandbox
        .write("cases/p/programs/generator_a.rs", generator(1))
        .write("cases/p/programs/generator_b.rs", generator(100_000));
    sandbox
        .write("cases/p/programs/reference.rs", echo())
        .write("solutions/p.rs", rust(OVERFLOWS));
    sandbox
        .run("stress p --runs 8")
        .exits(3)
        .says(&["with overflow"]);
}

#[test]
fn a_named_generator_needs_none_of_the_problems_own() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/programs/generator.rs", "not Rust")
        .write("cases/p/programs/reference.rs", echo())
        .write("solutions/p.rs", echo());
    sandbox.write(
        "mine.rs",
        rust("println!(\"{}\", std::env::args().nth(1).unwrap());"),
    );
    sandbox
        .run("stress p --generator mine.rs --runs 3")
        .exits(0);
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_shown() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 7..=9")
        .write("cases/p/found", "a file is in the way")
        .write("cases/p/programs/reference.rs", echo());
    sandbox.write("solutions/p.rs", rust("println!(\"0\");"));
    sandbox
        .run("stress p --runs 3")
        .exits(1)
        .says(&["expected 7, found 0", "cannot save a case in cases/p/found"]);
    assert_eq!(sandbox.read("cases/p/found"), "a file is in the way");
}

#[test]
fn adds_at_once_keep_every_case() {
    let sandbox = Sandbox::workspace();
    sandbox.case("cases/p/1", "0", "0").write("answer", "1");
    let start = || {
        sandbox
            .command(&["add", "p", "--answer", "answer"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut adding: Vec<_> = (0..6).map(|_| start()).collect();
    for (number, add) in adding.iter_mut().enumerate() {
        writeln!(add.stdin.take().unwrap(), "{}", number + 1).unwrap();
    }
    assert!(adding.iter_mut().all(|add| add.wait().unwrap().success()));
    let mut inputs: Vec<String> = (1..=6)
        .map(|number| sandbox.read(&format!("cases/p/added_{number}.in")))
        .collect();
    inputs.sort();
    assert_eq!(inputs.concat(), "1\n2\n3\n4\n5\n6\n");
}

#[test]
fn an_add_that_is_killed_half_way_leaves_no_case() {
    let sandbox = Sandbox::workspace();
    let before = sandbox.case("cases/p/1", "0", "0").snapshot();
    let mut add = sandbox
        .command(&["add", "p"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    add.stdin
        .as_mut()
        .unwrap()
        .write_all(&b"12345\n".repeat(100_000))
        .unwrap();
    eventually("the start of the copy", || {
        crate::sandbox::files_in(&sandbox.path("target"))
            .values()
            .any(|it| it.len() > 100_000)
    });
    add.kill().and_then(|()| add.wait()).unwrap();
    assert_eq!(sandbox.snapshot(), before);
}

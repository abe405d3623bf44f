//! A problem's own programs: checkers, interactors, references, validators and attempts.

use crate::sandbox::{Sandbox, echo, has, rust};

/// A program with `arguments` and `file(index)`, the numbers in the file that an argument names.
fn own(body: &str) -> String {
    rust(&format!(
        "let arguments: Vec<String> = std::env::args().collect();
        let file = |at: usize| -> Vec<i64> {{
            std::fs::read_to_string(&arguments[at]).unwrap().split_ascii_whitespace().map(|it| it.parse().unwrap()).collect()
        }};
        use std::process::exit; {body}"
    ))
}

/// Any two numbers whose sum is the input are right.
fn sums(protocol: &str, checker: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/problem.toml", format!("protocol = \"{protocol}\""))
        .write("cases/p/programs/checker.rs", own(checker));
    sandbox
        .case("cases/p/1", "\u{feff}10\r\n", "\u{feff}1 9")
        .case("cases/p/2", "11", "1 9")
        .write("solutions/p.rs", rust(r#"println!("4 6");"#));
    sandbox
}

#[test]
fn a_checker_rules_in_each_protocol() {
    let rule = |answer, output, right, wrong| {
        format!(
            "assert_eq!(file({answer}), [1, 9]); if {output}.iter().sum::<i64>() == file(1)[0] {{ exit({right}) }} {wrong}"
        )
    };
    for (protocol, checker) in [
        (
            "testlib",
            rule(3, "file(2)", 0, r#"eprintln!("sum is off"); exit(1)"#),
        ),
        (
            "baekjoon",
            rule(
                2,
                "file(3)",
                0,
                r#"eprintln!("sum is off"); std::process::abort()"#,
            ),
        ),
        (
            "kattis",
            rule(
                2,
                "numbers()",
                42,
                r#"std::fs::write(arguments[3].clone() + "judgemessage.txt", "sum is off"); exit(43)"#,
            ),
        ),
    ] {
        assert_eq!(
            sums(protocol, &checker)
                .run("run p --json")
                .says(&["sum is off"])
                .cases("verdict"),
            ["AC", "WA"]
        );
    }
}

#[test]
fn a_strict_checker_can_be_given_trimmed_files() {
    let checker = r#"let same = |at: usize| std::fs::read(&arguments[at]).unwrap() == b"\n 4\n\n6";
        exit(if same(2) && same(3) { 0 } else { 1 })"#;
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/programs/checker.rs", own(checker))
        .write("solutions/p.rs", echo());
    sandbox
        .case("cases/p/1", "\n 4 \n\t\n6 \n\n", " \n 4\n\n6\t\n")
        .run("run p --json")
        .gives("WA");
    sandbox
        .write("cases/p/problem.toml", "trim_for_checker = true")
        .run("run p --json")
        .gives("AC");
}

#[test]
fn a_broken_checker_is_never_the_solutions_fault() {
    for (checker, said) in [
        ("oops", "does not compile"),
        ("file(9);", "panicked"),
        ("exit(3)", "exit status 3"),
    ] {
        sums("testlib", checker)
            .run("run p --json")
            .gives("JE")
            .says(&["checker", said]);
    }
}

pub fn a_checker_that_hangs_is_a_judge_error() {
    sums("testlib", "std::thread::sleep(Duration::MAX)")
        .run("run p --case 1 --json")
        .gives("JE")
        .says(&["30 s"]);
}

#[test]
fn the_reference_supplies_missing_answers_and_its_edits_count() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", rust(r#"println!("42");"#))
        .write("cases/p/1.in", "21");
    for (reference, verdict) in [
        ("numbers()[0] * 2", "AC"),
        ("numbers()[0] * 3", "WA"),
        ("numbers()[1]", "JE"),
    ] {
        sandbox.write(
            "cases/p/programs/reference.rs",
            rust(&format!("println!(\"{{}}\", {reference});")),
        );
        sandbox.run("run p --json").gives(verdict);
    }
}

#[test]
fn an_interactive_problem_gets_every_verdict_without_a_deadlock() {
    let sandbox = Sandbox::workspace();
    let interactor = r#"let secret = file(1)[0]; if secret < 0 { exit(3) }
        for line in io::stdin().lines().take(10) {
            let Ok(guess) = line.unwrap().parse::<i64>() else { break };
            println!("{}", (secret - guess).signum());
            if guess == secret { exit(0) }
        }
        eprintln!("not guessed"); exit(1)"#;
    sandbox
        .write("cases/p/programs/interactor.rs", own(interactor))
        .write("cases/p/1.in", "617");
    let ask = "let ask = |guess: i64| { println!(\"{guess}\"); io::stdin().lines().next().unwrap().unwrap().parse::<i64>().unwrap() };";
    let bisects = "let (mut at, mut step) = (512, 256); loop { match ask(at) { 0 => break, side => at += side * step } step /= 2; }";
    for (solution, verdict) in [
        (bisects, "AC"),
        (&format!("{bisects} std::process::exit(1);"), "RE"),
        ("ask(1); panic!();", "RE"),
        ("loop { println!(\"1\"); }", "WA"),
        ("input();", "TLE"),
        ("loop { ask(1); }", "WA"),
    ] {
        sandbox
            .write("solutions/p.rs", rust(&format!("{ask} {solution}")))
            .run("run p --time-limit 0.5 --json")
            .gives(verdict);
    }
    sandbox
        .run("run p")
        .says(&["you:   1\n", "judge: 1\n", "not guessed"]);
    sandbox
        .write("cases/p/1.in", "-1")
        .run("run p --json")
        .gives("JE");
}

#[test]
fn two_sides_that_only_write_are_stopped() {
    let sandbox = Sandbox::workspace();
    let flood = r#"for _ in 0..1000 { println!("{:8000}", 1); }"#;
    sandbox
        .write("cases/p/programs/interactor.rs", rust(flood))
        .write("solutions/p.rs", rust(flood))
        .write("cases/p/1.in", "");
    sandbox.run("run p --time-limit 0.5 --json").gives("TLE");
}

#[test]
fn verify_finds_each_kind_of_fault() {
    let sandbox = Sandbox::workspace();
    let prints = |what: &str| rust(&format!("println!(\"{{}}\", {what});"));
    sandbox
        .case("cases/p/1", "21", "42")
        .run("verify")
        .exits(2)
        .says(&["nothing to verify"]);
    sandbox
        .write("cases/p/programs/reference.rs", prints("numbers()[0] * 2"))
        .write(
            "cases/p/programs/validator.rs",
            rust("assert!(numbers()[0] % 7 == 0);"),
        )
        .write("cases/p/input.spec", "n: 1..=100")
        .write("cases/p/attempts/rejected_crash.rs", prints("numbers()[1]"))
        .write("cases/p/attempts/wa_triple.rs", prints("numbers()[0] * 3"));
    sandbox.run("verify").exits(0).says(&["RE on 1", "WA on 1"]);
    sandbox
        .write("cases/p/attempts/wa_constant.rs", prints("42"))
        .write("cases/p/attempts/tle_wrong.rs", prints("0"));
    sandbox
        .run("verify p")
        .exits(1)
        .says(&["no case catches it", "where TLE is expected"]);
    sandbox
        .case("cases/p/typo", "7", "15")
        .case("cases/p/huge", "700", "1400")
        .case("cases/p/odd", "5", "10");
    sandbox.run("verify p").exits(1).says(&[
        "answer of typo",
        "line 1, column 1",
        "input.spec:1",
        "validator.rs says",
    ]);
}

#[test]
fn a_reference_is_not_verified_by_its_own_answers() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/1.in", "1")
        .write("cases/p/programs/reference.rs", echo());
    sandbox.run("verify").exits(2).says(&["nothing to verify"]);
    sandbox
        .case("cases/p/2", "2", "2")
        .run("verify")
        .exits(0)
        .says(&["agrees with 1 answer"]);
}

#[test]
fn a_reference_leaves_nothing_for_the_solution_to_see() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write(
            "cases/p/programs/reference.rs",
            rust(r#"std::fs::write("litter", ""); println!("0");"#),
        )
        .write(
            "solutions/p.rs",
            rust(r#"println!("{}", std::fs::read_dir(".").unwrap().count());"#),
        );
    sandbox
        .write("cases/p/1.in", "")
        .run("run p --json")
        .gives("AC");
}

#[test]
fn an_edit_to_a_module_of_the_reference_renews_its_answers() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("cases/p/programs/reference.py", "import lib.m")
            .write("solutions/p.py", "print(2)");
        sandbox.write("cases/p/1.in", "");
        for (module, verdict) in [("print(1)", "WA"), ("print(2)", "AC")] {
            sandbox
                .write("cases/p/programs/lib/m.py", module)
                .run("run p --json")
                .gives(verdict);
        }
    }
}

#[test]
fn an_interactor_of_another_protocol_cannot_overwrite_an_answer() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write(
            "cases/p/programs/interactor.rs",
            own(r#"std::fs::write(&arguments[2], "log");"#),
        )
        .write("cases/p/problem.toml", "protocol = \"kattis\"");
    sandbox
        .write("solutions/p.rs", rust(""))
        .case("cases/p/1", "", "3\n")
        .run("run p --json")
        .gives("JE");
    assert_eq!(sandbox.read("cases/p/1.out"), "3\n");
}

#[test]
fn an_overflow_is_found_though_the_interactor_does_not_survive_it() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/programs/interactor.rs", rust("numbers()[0];"))
        .write(
            "solutions/p.rs",
            rust(r#"println!("{}", black_box(200_u8) * 2);"#),
        );
    sandbox
        .write("cases/p/1.in", "")
        .run("run p --json")
        .gives("AC");
    sandbox
        .run("check p")
        .exits(3)
        .says(&["solutions/p.rs:2", "with overflow"]);
}

#[test]
fn a_validator_that_breaks_down_rejects_nothing() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("solutions/p.py", "print(1)")
            .case("cases/p/1", "1", "1");
        sandbox.write("cases/p/input.spec", "1..=9");
        for (source, said) in [
            ("import no_such", "ModuleNotFoundError"),
            ("f = lambda: f()\nf()", "RecursionError"),
        ] {
            sandbox.write("cases/p/programs/validator.py", source);
            for command in ["verify p", "check p"] {
                sandbox
                    .run(command)
                    .exits(2)
                    .says(&["validator.py failed", said]);
            }
        }
    }
}

#[test]
fn a_program_that_rules_is_never_passed_over_for_its_language() {
    for name in ["checker_v2.rb", "validator.sh"] {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("solutions/p.rs", echo())
            .case("cases/p/1", "1", "1")
            .write("cases/p/input.spec", "1");
        sandbox.write(&format!("cases/p/programs/{name}"), "");
        sandbox
            .run("check p")
            .exits(2)
            .says(&[name, "no known language"]);
    }
}

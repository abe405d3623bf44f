//! No case is lost, and nobody is accused on a word that was not tested.

use crate::sandbox::{Sandbox, column, echo, has, rust};

#[cfg(unix)]
#[test]
fn no_program_changes_a_case_of_any_size_through_its_input() {
    let vandal = rust(
        r#"for path in std::env::args().skip(1).chain(["/dev/stdin".into()]) { std::fs::write(path, "gone"); }"#,
    );
    for repeats in [1, 2_000_000] {
        let sandbox = Sandbox::workspace();
        sandbox
            .case("cases/p/1", "7\n".repeat(repeats), "7\n")
            .write("solutions/p.rs", &vandal);
        let cases_are_whole = || {
            assert!(sandbox.read("cases/p/1.in") == "7\n".repeat(repeats));
            assert_eq!(sandbox.read("cases/p/1.out"), "7\n");
        };
        sandbox.run("run p").exits(1);
        cases_are_whole();

        sandbox.write("solutions/p.rs", rust(""));
        for role in ["checker", "interactor", "validator", "reference"] {
            sandbox.write(&format!("cases/p/programs/{role}.rs"), &vandal);
            sandbox.run("run p");
            sandbox.run("verify p");
            cases_are_whole();
            std::fs::remove_dir_all(sandbox.path("cases/p/programs")).unwrap();
        }
    }
}

#[test]
fn a_runtime_is_charged_what_it_holds_on_the_judge() {
    if has("javac") {
        let sandbox = Sandbox::workspace();
        sandbox
            .case("cases/p/1", "", "")
            .write("cases/p/problem.toml", "memory_limit = 4\ntime_limit = 20");
        let filling = "long[] a = new long[5_000_000]; java.util.Arrays.fill(a, 1);";
        for (work, verdict) in [("", "AC"), (filling, "MLE")] {
            let source =
                format!("public class Main {{ public static void main(String[] s) {{ {work} }} }}");
            sandbox
                .write("solutions/p.java", source)
                .run("run p --json")
                .gives(verdict);
        }
    }
}

#[test]
fn python_converts_long_numbers_under_baekjoon() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox
            .case("cases/p/1", "3".repeat(5000), "9".repeat(5000))
            .write("solutions/p.py", "print(int(input()) * 3)")
            .run("run p --json")
            .gives("AC");
        sandbox.run("check p").exits(0);
    }
}

/// Problem `p`, whose answer is its input.
fn echoing() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 1..=9")
        .case("cases/p/1", "1", "1")
        .write("cases/p/programs/reference.rs", echo());
    sandbox
}

#[test]
fn after_a_lead_on_a_case_the_hunt_goes_on_for_a_proof() {
    let sandbox = echoing();
    for (printed, status) in [("n", 3), ("n + (n == 7) as i64", 1)] {
        let body = format!(
            "let n = numbers()[0]; black_box(i64::MAX - 1 + n + n); println!(\"{{}}\", {printed});"
        );
        let report = sandbox
            .write("solutions/p.rs", rust(&body))
            .run("check p --seconds 0.2 --json")
            .exits(status)
            .json();
        assert_eq!(
            report["suspect"]["crash_line"]["place"] == "solutions/p.rs:2",
            status == 3
        );
        assert_eq!(report["failure"]["verdict"] == "WA", status == 1);
    }
}

#[test]
fn where_many_answers_are_right_a_different_one_is_a_suspicion() {
    let sandbox = echoing();
    sandbox.write("solutions/p.rs", rust("println!(\"2\");"));
    for (statement, settings, status) in [
        ("Print how many of them there are.", "", 1),
        ("If there are several, print any of them.", "", 3),
        (
            "If there are several, print any of them.",
            "special_judge = false",
            1,
        ),
        ("Print it.", "special_judge = true", 3),
        ("Print it.", "special_judge = true\ntolerance = 1e-6", 1),
    ] {
        sandbox
            .write("cases/p/statement.md", statement)
            .write("cases/p/problem.toml", settings);
        sandbox.run("run p").exits(status);
        sandbox.run("check p --seconds 0").exits(status);
    }
    assert!(!sandbox.path("cases/p/found").exists());
}

#[test]
fn a_validator_that_refuses_an_example_is_blamed_but_not_for_blanks() {
    let sandbox = echoing();
    sandbox
        .write("solutions/p.rs", rust("println!(\"{}\", numbers()[0]);"))
        .write(
            "cases/p/programs/validator.rs",
            rust("assert!(input().len() == 2);"),
        );
    sandbox
        .case("cases/p/2", "2 \n\n", "2")
        .run("stress p --runs 3")
        .exits(0);
    sandbox.case("cases/p/3", "10", "10");
    for command in ["stress p", "check p"] {
        sandbox
            .run(command)
            .exits(2)
            .says(&["refuses the example cases/p/3.in: cases/p/programs/validator.rs"]);
    }
}

#[test]
fn an_archives_faulty_programs_are_dismissed_and_the_hunt_goes_on() {
    let sandbox = Sandbox::new();
    let lent =
        |name: &str, text: &str| sandbox.write(&format!("../archive/testcase/boj/7/{name}"), text);
    let seeded = "std::env::args().nth(1).unwrap().parse::<u32>().unwrap()";
    lent("metadata.yaml", "title: Echo");
    lent("sample_1.in", "1");
    lent("sample_1.out", "1");
    lent("correct_main.cs", "class P {}");
    lent("validator.rs", &rust("assert!(numbers()[0] < 10);"));
    lent("generator_a.rs", &rust("println!(\"10\");"));
    lent(
        "generator_b.rs",
        &rust(&format!("println!(\"{{}}\", {seeded} % 9);")),
    );
    sandbox
        .settings("archives = ['../archive']")
        .write("boj_7.rs", rust("println!(\"1\");"));
    sandbox
        .run("check boj_7.rs --seconds 0.2")
        .exits(0)
        .says(&["correct_main.cs", "printed an invalid input"]);

    lent("correct_a.rs", &rust("println!(\"0\");"));
    lent("correct_b.rs", &echo());
    let report = sandbox
        .run("check boj_7.rs --seconds 0.2 --json")
        .exits(1)
        .json();
    assert_eq!(
        column(&report["references"], "status"),
        ["dismissed", "used"]
    );
}

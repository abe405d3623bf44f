//! Learning from a testlib validator, as a user meets it. Each idiom has a snapshot in the `infer` crate.

use crate::sandbox::{Sandbox, has, rust};

/// The project ships no testlib, so its own stand-in takes that place too.
const TESTLIB: &str = harness_infer::validator::PROBE_HEADER;
const SIZE: &str = r#"int n = inf.readInt(2, 1000, "n"); inf.readEoln();"#;
const ARRAY: &str = r#"std::vector<int> a = inf.readInts(n, 1, 5000, "a"); inf.readEoln();"#;

fn problem(header: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let source = format!(
        "#include \"testlib.h\"\nint main(int argc, char* argv[]) {{\nregisterValidation(argc, argv);\n{body}\ninf.readEof();\n}}\n"
    );
    sandbox
        .write("cases/p/programs/testlib.h", header)
        .write("cases/p/programs/validator.cpp", source);
    sandbox
}

#[test]
fn a_size_is_lowered_only_when_no_values_will_do() {
    if !has("g++") {
        return;
    }
    let body = format!("{SIZE}\n{ARRAY}\nensure(std::to_string(n).size() < 3);");
    let sandbox = problem(TESTLIB, &body);
    sandbox.run("describe p").exits(0).says(&["may be below"]);
    let largest = sandbox.run("gen p --largest").exits(0).out;
    assert_eq!(largest.lines().next(), Some("22"));
}

#[test]
fn a_validator_that_cannot_be_learned_from_is_reported_and_remembered() {
    if !has("g++") {
        return;
    }
    let with_extra = TESTLIB.replace("inline void unsetTestCase", "inline void extra");
    for (header, body, reason) in [
        (
            TESTLIB,
            "for (volatile int i = 0; i >= 0; i = 0) {}",
            "does not finish",
        ),
        (TESTLIB, "std::abort();", "crashes"),
        (
            TESTLIB,
            "ensure(std::to_string(n).empty());",
            "validator.cpp:5",
        ),
        (&with_extra, "extra();", "does not compile"),
    ] {
        let sandbox = problem(header, &format!("{SIZE}\n{body}"));
        let said = ["cannot make inputs from the validator", reason];
        sandbox.run("describe p").says(&said);
        // Without its compiler, only the record of the first time can give the reason.
        let mut again = sandbox.command(&["describe", "p"]);
        crate::sandbox::Ran::of(again.env("PATH", "")).says(&said);
    }
}

#[test]
fn a_text_that_may_be_all_digits_is_not_taken_for_a_number() {
    if !has("g++") {
        return;
    }
    let body = r#"std::string s = inf.readLine("[^]+", "s");
        ensure(s.size() <= 1000);
        for (char c : s) ensure(isalnum(c) || c == ' ');"#;
    let sandbox = problem(TESTLIB, body);
    sandbox.case("cases/p/1", "two words", "2");
    let largest = sandbox.run("gen p --largest").exits(0).out;
    assert_eq!(largest.trim_end_matches('\n').len(), 1000);
}

/// The same as problem 90001, of which an archive has this accepted solution.
fn with_accepted(body: &str, accepted: &str) -> Sandbox {
    let sandbox = problem(TESTLIB, body);
    std::fs::rename(sandbox.path("cases/p"), sandbox.path("cases/boj_90001")).unwrap();
    sandbox
        .settings("archives = ['../a']")
        .write("../a/90001.rs", rust(accepted));
    sandbox
}

#[test]
fn a_time_out_on_very_many_tests_is_a_suspicion_though_an_accepted_solution_keeps_up() {
    if has("g++") {
        for body in [
            r#"int count = 0; while (inf.readInt(0, 9, "n") != 0) { inf.readEoln(); ensure(++count <= 1000); } inf.readEoln();"#,
            r#"int t = inf.readInt(1, 1000, "T"); inf.readEoln(); while (t--) { inf.readInt(1, 9, "n"); inf.readEoln(); }"#,
        ] {
            let slow =
                "let tests = numbers().len(); while black_box(tests) > 110 {} println!(\"1\");";
            with_accepted(body, "println!(\"1\");")
                .write("solutions/boj_90001.rs", rust(slow))
                .run("stress 90001 --runs 30 --time-limit 0.1")
                .exits(3)
                .says(&["very many tests"]);
        }
    }
}

#[test]
fn an_empty_string_counts_only_if_the_accepted_solution_sees_it() {
    if has("g++") {
        let body = r#"inf.readLine("[a-z]{0,3}", "s"); inf.readInt(10, 99, "n"); inf.readEoln();"#;
        let [by_lines, by_words] = ["lines", "split_whitespace"]
            .map(|split| format!("println!(\"{{}}\", input().{split}().next().unwrap().len());"));
        let sandbox = with_accepted(body, &by_words);
        sandbox
            .write("solutions/boj_90001.rs", rust(&by_lines))
            .run("stress 90001 --runs 30")
            .exits(0)
            .says(&["the accepted ../a/90001.rs skips such a line"]);
        sandbox
            .write("../a/90001.rs", rust(&by_lines))
            .write("solutions/boj_90001.rs", rust(&by_words))
            .run("stress 90001 --runs 30")
            .exits(3)
            .says(&["expected 0, found 2"]);
    }
}

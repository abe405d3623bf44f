//! Tracing a solution: rare mistakes, luck, and the line behind a wrong answer.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, has, rust};

const READ_IN_C: &str = "#include <stdio.h>\nint main(void) { long n, a[300], sum = 0; scanf(\"%ld\", &n);\n\
    for (int i = 0; i < n; i++) { scanf(\"%ld\", a + i); sum += a[i]; }\n";
const READ_IN_PYTHON: &str =
    "n = int(input())\na = list(map(int, input().split()))\ntotal = sum(a)\n";

/// The answer is the sum of an array. In each of these languages, `body` starts on line 4.
fn summing(extension: &str, body: &str) -> Sandbox {
    let source = match extension {
        "c" => format!("{READ_IN_C}{body}\nprintf(\"%ld\\n\", sum); }}\n"),
        "py" => format!("{READ_IN_PYTHON}{body}\nprint(total)\n"),
        "java" => format!(
            "public class Main {{ public static void main(String[] x) {{ var in = new java.util.Scanner(System.in);\n\
             int n = in.nextInt(); int[] a = new int[n]; long sum = 0;\nfor (int i = 0; i < n; i++) sum += a[i] = in.nextInt();\n\
             {body}\nSystem.out.println(sum); }} }}\n"
        ),
        _ => rust(&format!(
            "let v = numbers();\nlet (a, mut sum) = (&v[1..], v[1..].iter().sum::<i64>());\n{body}\nprintln!(\"{{sum}}\");"
        )),
    };
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 1..=300\na: [1..=10^9; n]")
        .write(
            "cases/p/programs/reference.rs",
            rust("println!(\"{}\", numbers()[1..].iter().sum::<i64>());"),
        )
        .case("cases/p/1", "2\n5 6", "11")
        .write(&format!("solutions/p.{extension}"), source);
    sandbox
}

/// A hunt that finds something ends at once, so its time only has to be enough for a busy machine.
fn failure(sandbox: &Sandbox) -> Value {
    sandbox.run("check p --seconds 30 --json").exits(1).json()["failure"].clone()
}

/// Only GNU's tools lead a compiled program's trace back to its lines.
fn has_lines(extension: &str) -> bool {
    cfg!(target_os = "linux") || ["py", "java"].contains(&extension)
}

#[test]
fn one_size_with_one_value_is_found_and_its_line_is_named() {
    for (tool, extension, body) in [
        ("gcc", "c", "if (n == 23 && a[17] - a[3] == 40404)\nsum++;"),
        (
            "cc",
            "rs",
            "if a.len() == 23 && a[17] - a[3] == 40404 {\nsum += 1; }",
        ),
        (
            "python3",
            "py",
            "if n == 23 and a[17] - a[3] == 40404:\n    total += 1",
        ),
        (
            "javac",
            "java",
            "if (n == 23 && a[17] - a[3] == 40404)\nsum++;",
        ),
    ] {
        if !has(tool) {
            continue;
        }
        let sandbox = summing(extension, body);
        // The second time, it fails on the saved case.
        for _ in 0..1 + usize::from(extension == "c") {
            let failure = failure(&sandbox);
            let places = column(&failure["fault_lines"], "place");
            assert!(
                places.contains(&format!("solutions/p.{extension}:5")) || !has_lines(extension),
                "{failure}"
            );
        }
        assert!(sandbox.read("cases/p/found/wa.in").starts_with("23\n"));
    }
}

#[test]
fn a_sum_is_brought_exactly_to_the_modulus() {
    let sandbox = summing(
        "rs",
        "let m = black_box(998_244) * 1000 + 353; if sum == 3 * m { sum = 0; }",
    );
    if has("cc") {
        assert_eq!(failure(&sandbox)["expected"], "2994733059");
    }
}

#[test]
fn constants_and_powers_of_two_are_tried_where_nothing_is_compared() {
    for (rare, shown) in [
        ("123_456_788", "123456788"),
        ("(1_i64 << black_box(27))", "134217728"),
    ] {
        let sandbox = summing(
            "rs",
            &format!(
                "sum += (a[0] ^ {rare}).leading_zeros() as i64 / 64 + (a[1] ^ {rare}).leading_zeros() as i64 / 64;"
            ),
        );
        sandbox.write("cases/p/input.spec", "n: 2..=2\na: [1..=10^9; n]");
        assert_eq!(failure(&sandbox)["fault_lines"], json!([]));
        assert!(sandbox.read("cases/p/found/wa.in").contains(shown));
    }
}

#[test]
fn a_word_that_a_function_compares_with_is_tried() {
    if has("python3") {
        let function = |body: &str| {
            format!(
                "def solution(words):\n    kept = 0\n    for word in words:\n{body}\n    return kept\n"
            )
        };
        let sandbox = Sandbox::workspace();
        sandbox
            .write("cases/p/problem.toml", "function = true")
            .write(
                "cases/p/input.spec",
                "n: 1..=9\nrepeat n { words: string(\"a-z\", 1..=12) }",
            )
            .case("cases/p/1", "[\"ab\", \"c\"]", "2")
            .write(
                "cases/p/programs/reference.py",
                function("        kept += 1"),
            )
            .write(
                "solutions/p.py",
                function(
                    "        if word == 'enon'[::-1] * 2:\n            continue\n        kept += 1",
                ),
            );
        let failure = failure(&sandbox);
        assert_eq!(
            column(&failure["fault_lines"], "place"),
            ["solutions/p.py:5"],
            "{failure}"
        );
        assert_eq!(sandbox.read("cases/p/found/wa.in"), "[\"nonenone\"]\n");
    }
}

#[test]
fn what_a_failure_needs_is_told_and_no_line_is_named_without_evidence() {
    if has("python3") {
        for (body, need) in [
            ("total = sum(set(a))", "only with two equal values in a"),
            ("total += 1 // n", "only when n = 1"),
        ] {
            let failure = failure(&summing("py", body));
            assert_eq!(failure["fault_lines"], json!([]), "{body}");
            assert!(failure["hints"].to_string().contains(need), "{failure}");
        }
    }
}

#[test]
fn an_overflow_is_the_line_behind_its_wrong_answer() {
    for (tool, extension, body) in [
        (
            "gcc",
            "c",
            "int small = 0;\nfor (int i = 0; i < n; i++) small += (int)a[i];\nsum = small;",
        ),
        (
            "javac",
            "java",
            "int small = 0;\nfor (int value : a) small += value;\nsum = small;",
        ),
    ] {
        if has(tool) && !(cfg!(windows) && extension == "c") {
            let lines = &failure(&summing(extension, body))["fault_lines"];
            assert_eq!(
                column(lines, "place"),
                [5, 4].map(|line| format!("solutions/p.{extension}:{line}"))
            );
            assert!(
                lines[0]["reason"].to_string().contains("overflow"),
                "{lines}"
            );
        }
    }
}

#[test]
fn a_java_hash_may_wrap_and_hides_no_other_overflow() {
    if has("javac") {
        let hash = "int h = 17; for (int value : a) h = h * 1000003 + value; long mixed = h * h;\n\
                    switch (n) { case 1 + 1: byte small = 'a' + 1; default: } for (Integer i = 0, j = 0; i != j; ) break;";
        let sandbox = summing("java", &format!("{hash}\nint twice = a[0] * 4;"));
        sandbox
            .write("cases/p/input.spec", "n: 1..=2\na: [2^29-2..=2^29+1; n]")
            .run("check p --seconds 0")
            .exits(3)
            .says(&[
                "none in 1 case",
                "int overflow: ",
                " * 4 at solutions/p.java:6",
            ]);
    }
}

#[test]
fn an_answer_that_depends_on_unset_memory_is_a_suspicion_even_with_no_reference() {
    if has("gcc") && cfg!(target_os = "linux") {
        // A new page holds zeros, and only an input beyond the example reads it.
        let body = "long *malloc(unsigned long), *seen = malloc(1 << 20);\nif (n > 2) sum += seen[n * 100] != 0;";
        let sandbox = summing("c", body);
        std::fs::remove_file(sandbox.path("cases/p/programs/reference.rs")).unwrap();
        sandbox
            .run("check p --seconds 0")
            .exits(3)
            .says(&["depends on luck"]);
    }
}

#[test]
fn a_pass_names_the_code_that_no_input_ran_but_not_an_unused_function() {
    for (tool, extension, body) in [
        (
            "cc",
            "rs",
            "if a.len() > 300 {\nsum += 1;\nsum *= 2; }\nif a.len() > 290 {\nblack_box(0); }\nfn unused() {\nblack_box(1); }",
        ),
        (
            "python3",
            "py",
            "if n > 300:\n  total += 1\n  total *= 2\nif 290 < n <= 300:\n  pass\ndef unused():\n  pass",
        ),
    ] {
        if has(tool) && has_lines(extension) {
            let report = summing(extension, body)
                .run("check p --seconds 0 --json")
                .exits(0)
                .json();
            assert_eq!(
                report["reach"]["lines_not_run"],
                json!([format!("solutions/p.{extension}:5")])
            );
        }
    }
}

#[test]
fn a_pass_says_where_there_was_no_trace() {
    if has("python3") {
        let sandbox = summing("py", "print(total, flush=True); import os; os._exit(0)");
        let report = sandbox.run("check p --seconds 0 --json").exits(0).json();
        assert_eq!(report["reach"]["lines_not_run"], Value::Null);
        assert!(
            report["steps"][3]["message"]
                .to_string()
                .contains("could not be traced"),
            "{report}"
        );
    }
}

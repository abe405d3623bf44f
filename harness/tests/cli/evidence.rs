//! No case is lost, and nobody is accused on a word that was not tested.

use crate::sandbox::{Sandbox, has, rust};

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
    }
}

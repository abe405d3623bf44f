//! `bundle` and `check`.

use std::process::Command;

use crate::sandbox::{Ran, Sandbox, column, has, rust};

const LIBRARY: &str =
    "/// Kept with its item.\npub fn square(n: i32) -> i32 {\n    n * n\n}\n\npub fn unused() {}\n";

fn statuses(ran: &Ran) -> Vec<String> {
    column(&ran.json()["steps"], "status")
}

/// Compiles a text in an empty folder, and returns what it prints.
fn run_alone(text: &str, file: &str, compiler: &str, flags: &[&str]) -> String {
    let folder = Sandbox::new();
    folder.write(file, text);
    let binary = format!("Main{}", std::env::consts::EXE_SUFFIX);
    Ran::of(
        Command::new(compiler)
            .args(flags)
            .args([file, "-o", &binary])
            .current_dir(folder.path("")),
    )
    .exits(0);
    Ran::of(&mut Command::new(folder.path(&binary)))
        .out
        .trim()
        .to_owned()
}

#[test]
fn check_hands_over_a_file_that_stands_alone_and_takes_it_back_after_a_failure() {
    let sandbox = Sandbox::cargo_workspace(LIBRARY);
    sandbox
        .write(
            "solutions/src/bin/p.rs",
            "fn main() { println!(\"{}\", solutions::square(7)); }",
        )
        .case("cases/p/1", "", "49");
    let ran = sandbox.run("check p --json").exits(0).says(&["input.spec"]);
    assert_eq!(
        statuses(&ran),
        ["passed", "passed", "passed", "skipped", "passed"]
    );
    assert_eq!(ran.json()["complete"], false);
    let upload = ran.json()["upload"].as_str().unwrap().to_owned();
    let text = sandbox.read(&upload);
    assert!(
        text.contains("Kept with its item") && !text.contains("unused"),
        "{text}"
    );
    assert_eq!(
        run_alone(&text, "Main.rs", "rustc", &["--edition=2021", "-Dwarnings"]),
        "49"
    );
    assert_eq!(sandbox.run("bundle p").out, text);
    assert!(sandbox.run("check p").out.ends_with(&format!("{upload}\n")));

    sandbox.write("solutions/src/lib.rs", LIBRARY.replace("n * n", "n + n"));
    let ran = sandbox
        .run("check p --json")
        .exits(1)
        .says(&["expected 49, found 14"]);
    assert!(ran.json()["upload"].is_null() && !sandbox.path(&upload).exists());
}

#[test]
fn a_silent_overflow_is_named_by_its_line_in_the_users_files() {
    let sandbox = Sandbox::cargo_workspace(LIBRARY);
    sandbox.case("cases/p/1", "100000", "0");
    for (value, place) in [
        ("solutions::square(n)", "solutions/src/lib.rs:3"),
        ("n.pow(2)", "solutions/src/bin/p.rs:2"),
    ] {
        sandbox.write(
            "solutions/src/bin/p.rs",
            rust(&format!(
                "let n = numbers()[0] as i32; println!(\"{{}}\", {value} % 2);"
            )),
        );
        sandbox.run("run p").exits(0);
        assert_eq!(
            statuses(
                &sandbox
                    .run("check p --json")
                    .exits(3)
                    .says(&["overflow", place])
            )[2],
            "skipped"
        );
    }
    sandbox.write("cases/p/problem.toml", "overflow_checks = false");
    assert_eq!(
        statuses(&sandbox.run("check p --json").exits(0))[2],
        "skipped"
    );
}

#[test]
fn check_warns_of_bad_habits_and_needs_something_to_check() {
    let sandbox = Sandbox::workspace();
    let noisy = r#"for _ in 0..60_000 { println!("1  "); } eprint!("{}", "x".repeat(99_999));"#;
    sandbox
        .write("solutions/p.rs", rust(noisy))
        .write("cases/p/1.in", "")
        .run("check p")
        .exits(2)
        .says(&["could not be judged"]);
    let ran = sandbox
        .write("cases/p/1.out", "1\n".repeat(60_000))
        .run("check p")
        .exits(0)
        .says(&["several blanks", "standard error"]);
    assert!(
        !cfg!(target_os = "linux") || ran.err.contains("small pieces"),
        "{ran:?}"
    );
}

#[test]
fn bundle_never_overwrites_the_solution() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.rs", "fn main() {}")
        .run("bundle a.rs -o a.rs")
        .exits(2)
        .says(&["part of the solution"]);
    sandbox.run("bundle a.rs -o b.rs").exits(0);
    assert_eq!(sandbox.read("b.rs").trim(), "fn main() {}");
    sandbox
        .write("a.rs", "fn main() {\n oops }")
        .run("bundle a.rs")
        .exits(1)
        .says(&["a.rs:2"]);
}

#[test]
fn an_obstacle_is_shown_with_its_line_and_the_way_out() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", "\nmod gone;\nfn main() {}");
    let ran = sandbox.run("bundle a.rs").exits(1);
    ran.says(&["cannot bundle: a.rs:2:1:", "2 | mod gone;", "help: create"]);
}

#[test]
fn headers_are_inlined_once_even_after_a_skipped_branch() {
    if !has("g++") {
        return;
    }
    let sandbox = Sandbox::workspace();
    let main = "#ifdef LOCAL\n#include \"lib/debug.h\"\n#endif\n#include \"lib/a.h\"\n#include \"lib/b.h\"\n\
        #include \"stdio.h\"\nint main() { printf(\"%d\\n\", a() + b()); }";
    sandbox
        .write("solutions/p.cpp", main)
        .write("solutions/lib/debug.h", "#include \"base.h\"")
        .write(
            "solutions/lib/a.h",
            "\u{feff}#ifndef A\r\n#define A\r\n#include \"base.h\"\r\nint a() { return base(2); }\r\n#endif",
        )
        .write(
            "solutions/lib/b.h",
            "#pragma once\n#include \"../lib/base.h\"\n#include \"b.h\"\nint b() { return base(1); }",
        )
        .write(
            "solutions/lib/base.h",
            "#pragma once\nvolatile int factor = 14;\nint base(int n) { return n * factor; }",
        );
    let text = sandbox
        .case("cases/p/1", "", "42")
        .run("bundle p")
        .exits(0)
        .out;
    for flags in [&["-Werror"][..], &["-DLOCAL"]] {
        assert_eq!(run_alone(&text, "Main.cc", "g++", flags), "42");
    }
    if !cfg!(windows) {
        sandbox.write(
            "solutions/lib/base.h",
            sandbox
                .read("solutions/lib/base.h")
                .replace("14", "1 << 30"),
        );
        sandbox
            .write("cases/p/1.out", "-1073741824")
            .run("check p")
            .exits(3)
            .says(&["solutions/lib/base.h:3", "overflow"]);
    }
}

#[test]
fn a_python_solution_is_judged_without_the_modules_beside_it() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("solutions/p.py", "import mine")
            .write("solutions/mine.py", "print(1)")
            .case("cases/p/1", "", "1");
        sandbox.run("run p").exits(0);
        sandbox
            .run("check p")
            .exits(1)
            .says(&["ModuleNotFoundError", "solutions/p.py:1"]);
    }
}

#[cfg(unix)]
#[test]
fn the_upload_goes_to_the_clipboards_tool() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", "fn main() {} // 한글\n")
        .case("cases/p/1", "", "");
    sandbox.write("tool.rs", rust(r#"std::fs::write("pasted", input());"#));
    Ran::of(
        Command::new("rustc")
            .args(["--edition=2021", "tool.rs", "-o", "pbcopy"])
            .current_dir(sandbox.path("")),
    )
    .exits(0);
    let path = format!(
        "{}:{}",
        sandbox.path("").display(),
        std::env::var("PATH").unwrap()
    );
    Ran::of(sandbox.command(&["check", "p", "--copy"]).env("PATH", path))
        .exits(0)
        .says(&["on the clipboard"]);
    assert_eq!(sandbox.read("pasted"), sandbox.read("solutions/p.rs"));
}

#[test]
fn a_header_without_a_guard_is_inlined_each_time() {
    if has("gcc") {
        let sandbox = Sandbox::workspace();
        let main = "#include <stdio.h>\nint main() { printf(\"%d\", 0\n#define X(n) + n\n#include \"list.h\"\n\
            #undef X\n#define X(n) + 10 * n\n#include \"list.h\"\n); }";
        sandbox.write("p.c", main).write("list.h", "X(1) X(2)");
        assert_eq!(
            run_alone(
                &sandbox.run("bundle p.c").exits(0).out,
                "Main.c",
                "gcc",
                &[]
            ),
            "33"
        );
    }
}

#[test]
fn a_header_that_only_this_machine_finds_stays_fresh_and_fails_the_check() {
    if has("gcc") {
        let sandbox = Sandbox::workspace();
        sandbox.write(
            "solutions/p.c",
            "#include <stdio.h>\n#include <k.h>\nint main() { puts(K); }",
        );
        let run = |line| {
            Ran::of(
                sandbox
                    .command(line)
                    .env("C_INCLUDE_PATH", sandbox.path("library")),
            )
        };
        sandbox.case("cases/p/1", "", "a");
        for (header, verdict) in [("#define K \"b\"", "WA"), ("#define K \"a\"", "AC")] {
            sandbox.write("library/k.h", header);
            run(&["run", "p", "--json"]).gives(verdict);
        }
        run(&["check", "p"]).exits(1).says(&["k.h"]);
    }
}

#[test]
fn a_java_class_may_share_its_name_with_a_variable() {
    if has("javac") {
        let sandbox = Sandbox::workspace();
        let source = "public class A { enum E { A } static int A = 4;\n\
            public static void main(String[] a) { System.out.println(E.A + \" \" + A); } } // the end";
        sandbox
            .write("solutions/p.java", source)
            .case("cases/p/1", "", "A 4")
            .run("check p")
            .exits(0);
    }
}

#[test]
fn an_absolute_include_is_inlined_or_fails_the_check() {
    if !has("gcc") {
        return;
    }
    let sandbox = Sandbox::workspace();
    let header = sandbox.write("mine/k.h", "#define K 0").path("mine/k.h");
    let header = header.to_str().unwrap().replace('\\', "/");
    sandbox
        .write("judge.toml", "defaults.overflow_checks = false")
        .case("cases/p/1", "", "");
    let check = |include: String| {
        sandbox
            .write("solutions/p.c", include + "\nint main() { return K; }")
            .run("check p")
    };
    check(format!("#include <{header}>")).exits(0);
    assert!(!sandbox.run("bundle p").out.contains("#include"));
    check(format!("#define H \"{header}\"\n#include H"))
        .exits(1)
        .says(&["k.h, which the judge does not have"]);
}

#[test]
fn a_library_that_the_judge_has_is_not_inlined() {
    if has("g++") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("judge.toml", "defaults = { judge = 'atcoder', overflow_checks = false }\nlanguages.cpp = { flags = '-I{root}/acl', standard = 'gnu++11' }")
            .write("acl/atcoder/all", "#define K 0")
            .write("solutions/p.cpp", "#include <atcoder/all>\nint main() { return K; }")
            .case("cases/p/1", "", "");
        sandbox.run("check p").exits(0);
        sandbox.run("bundle p").says(&["#include <atcoder/all>"]);
    }
}

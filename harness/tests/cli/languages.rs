//! Every built-in language with its real compiler, and the user's own.

use crate::sandbox::{Ran, Sandbox, echo, has};

/// `source` doubles its input, and divides by zero on 0.
fn is_judged(tool: &str, language: &str, file: &str, source: &str, crash: &str) {
    if !has(tool) {
        return;
    }
    let sandbox = Sandbox::workspace();
    sandbox
        .write("judge.toml", format!("defaults.language = \"{language}\""))
        .write(&format!("solutions/week 1/{file}"), source);
    sandbox
        .case("cases/p/1", "21", "42")
        .case("cases/p/2", "21", "43")
        .case("cases/p/3", "0", "0");
    assert_eq!(
        sandbox.run("run p --json").says(&[crash]).cases("verdict"),
        ["AC", "WA", "RE"]
    );
    let verdict = if tool == "node" { "RE" } else { "CE" };
    sandbox
        .write(&format!("solutions/week 1/{file}"), format!("{source} )"))
        .run("run p --json")
        .gives(verdict);
}

macro_rules! languages {
    ($($name:ident: $tool:expr, $language:expr, $file:expr, $source:expr, $crash:expr;)*) => {
        $(#[test]
        fn $name() {
            is_judged($tool, $language, $file, $source, $crash);
        })*
    };
}

const PYTHON: &str = "n = int(input())\nprint(2 * n * n // n)";

languages! {
    c_is_judged: "gcc", "c", "p.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf(\"%d\", &n); if (!n) abort(); printf(\"%d\\n\", n * 2 * BOJ); }", "";
    cpp_is_judged: "g++", "cpp20", "p.cc",
        "#include <cstdio>\nauto twice(auto n) { return n ? n * 2 : throw 1; }\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }", "terminat";
    java_is_judged_under_any_name: "javac", "java", "p.java",
        "package a.b;\npublic class 나이트 { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); System.out.println(2 * n * n / n); } }",
        "ArithmeticException";
    kotlin_is_judged: "kotlinc", "kotlin", "p.kt",
        "fun main() { val n = readLine()!!.toInt(); println(2 * n * n / n) }", "ArithmeticException";
    python_is_judged: "python3", "python", "p.py", PYTHON, "p.py:2";
    pypy_is_judged: "pypy3", "pypy", "p.py", PYTHON, "ZeroDivisionError";
    go_is_judged: "go", "go", "p.go",
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n * n / n) }", "divide by zero";
    node_is_judged: "node", "node", "p.js",
        "const n = BigInt(require('fs').readFileSync(0, 'utf8')); console.log(String(2n * n * n / n));", "RangeError";
}

#[test]
fn the_profile_gives_a_bonus_and_the_problem_can_refuse_it() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.py", "print(1)")
        .case("cases/p/1", "", "1");
    for (settings, limits) in [
        ("", (8000, 544)),
        ("language = \"pypy\"", (8000, 640)),
        ("time_bonus = false", (2000, 544)),
        ("judge = \"plain\"", (2000, 256)),
        (
            "language_limits.python = { time_limit = 3, memory_limit = 99 }",
            (3000, 99),
        ),
    ] {
        let result = &sandbox
            .write("cases/p/problem.toml", settings)
            .run("run p --json")
            .json()["results"][0];
        assert_eq!(
            (&result["time_limit_ms"], &result["memory_limit_kib"]),
            (&f64::from(limits.0).into(), &(limits.1 << 10).into())
        );
    }
}

#[test]
fn a_user_adds_a_language_and_a_profile_and_a_missing_compiler_stops_nobody_else() {
    let sandbox = Sandbox::workspace();
    let config = r#"
        defaults.judge = "club"
        profiles.club = { like = "baekjoon", languages.ferris.time_bonus = { plus = "1s" } }
        languages.ferris = { extensions = ["fe"], compile = "rustc --edition 2021 {source} -o {binary}" }
        languages.rare = { extensions = ["rare"], run = "no-such-tool {source}", install = { linux = "ask", macos = "ask", windows = "ask" } }
    "#;
    sandbox
        .write("judge.toml", config)
        .write("solutions/p.fe", echo())
        .write("solutions/p.rare", "")
        .case("cases/p/1", "1", "1");
    let ran = sandbox
        .run("all --json")
        .exits(2)
        .says(&["`no-such-tool`", "install it: ask"]);
    assert_eq!(ran.verdicts(), ["AC", "JE"]);
    assert_eq!(ran.json()["results"][0]["time_limit_ms"], 3000.0);
}

#[test]
fn doctor_says_what_is_missing_and_what_is_newer_than_the_judges() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "judge.toml",
        "profiles.baekjoon.languages.rust.judge_version = \"1.50\"\nlanguages.kotlin.compile = \"no-such-kotlinc\"",
    );
    sandbox
        .run("doctor")
        .exits(0)
        .says(&["newer than the judge's 1.50", "needs `no-such-kotlinc`"]);
    sandbox
        .write("solutions/p.rs", echo())
        .case("cases/p/1", "1", "1")
        .run("check p")
        .exits(0)
        .says(&["1.50 on the judge"]);
}

#[test]
fn an_edited_header_is_rebuilt() {
    if has("gcc") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write(
                "solutions/p.c",
                "#include <stdio.h>\n#include \"my lib/k.h\"\nint main() { puts(K); }",
            )
            .case("cases/p/1", "", "a");
        sandbox
            .write("solutions/my lib/k.h", "#define K \"a\"")
            .run("run p --json")
            .gives("AC");
        sandbox
            .write("solutions/my lib/k.h", "#define K \"b\"")
            .run("run p --json")
            .gives("WA");
    }
}

#[test]
fn a_new_header_that_hides_another_is_noticed() {
    if has("gcc") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write(
                "judge.toml",
                "languages.c.compile = \"gcc {source} -o {binary} -I{root}/library\"",
            )
            .write(
                "solutions/p.c",
                "#include <stdio.h>\n#include \"k.h\"\nint main() { puts(K); }",
            )
            .case("cases/p/1", "", "a");
        sandbox
            .write("library/k.h", "#define K \"a\"")
            .run("run p --json")
            .gives("AC");
        sandbox
            .write("solutions/k.h", "#define K \"b\"")
            .run("run p --json")
            .gives("WA");
    }
}

#[test]
fn a_build_that_makes_no_program_stops_nobody_else() {
    let sandbox = Sandbox::workspace();
    let config =
        "languages.lib = { extensions = [\"lib\"], compile = \"rustc --crate-type lib {source}\" }";
    sandbox
        .write("judge.toml", config)
        .write("solutions/p.lib", "")
        .write("solutions/p.rs", echo());
    let ran = sandbox
        .case("cases/p/1", "1", "1")
        .run("all --json")
        .exits(1)
        .says(&["not to a program"]);
    assert_eq!(ran.verdicts(), ["CE", "AC"]);
}

#[test]
fn a_wrapper_that_cannot_start_its_compiler_is_no_compile_error() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox.write(
            "judge.toml",
            "languages.rust.compile = \"python3 -c 'exit(127)'\"",
        );
        sandbox
            .write("solutions/p.rs", echo())
            .case("cases/p/1", "1", "1")
            .run("run p --json")
            .gives("JE");
    }
}

#[test]
fn a_source_from_a_korean_editor_is_judged_and_uploaded_as_utf8() {
    let cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    for (tool, file, source) in [
        (
            "gcc",
            "p.c",
            "#include <stdio.h>\nint main() { puts(\"똠방\"); }",
        ),
        ("python3", "p.py", "# coding: cp949\nprint('똠방')"),
        ("node", "p.js", "console.log('똠방')"),
        ("rustc", "p.rs", "fn main() { println!(\"똠방\"); }"),
        (
            "javac",
            "p.java",
            "class A { public static void main(String[] a) { System.out.println(\"똠방\"); } }",
        ),
    ] {
        if !has(tool) {
            continue;
        }
        let sandbox = Sandbox::workspace();
        sandbox
            .write("judge.toml", "defaults.overflow_checks = false")
            .case("cases/p/1", "", "똠방");
        for bytes in [cp949(source), utf16(source)] {
            let before = sandbox
                .write(&format!("solutions/{file}"), bytes)
                .snapshot();
            let checked = sandbox.run("check p --json").exits(0).json();
            assert!(
                sandbox
                    .read(checked["upload"].as_str().unwrap())
                    .contains("똠방")
            );
            sandbox.run("run p --json").gives("AC");
            assert!(sandbox.snapshot() == before, "{file} was rewritten");
        }
    }
}

#[test]
fn a_converted_source_keeps_its_neighbours_and_its_lines() {
    let cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let sandbox = Sandbox::workspace();
    sandbox
        .case("cases/p/1", "", "안녕")
        .case("cases/q/1", "", "안녕");
    if has("gcc") {
        sandbox.write(
            "solutions/p.c",
            "#include <stdio.h>\n#include \"k.h\"\nint main() { puts(K); }",
        );
        sandbox
            .write("solutions/k.h", cp949("#define K \"안녕\""))
            .run("run p --json")
            .gives("AC");
        sandbox
            .write("solutions/k.h", cp949("// 안녕\n#error oops"))
            .run("run p --json")
            .gives("CE")
            .says(&["solutions/k.h:2"]);
    }
    if has("python3") {
        sandbox
            .write("solutions/mine.py", "")
            .write("solutions/q.py", cp949("import mine # 내 것\n1 / 0"))
            .run("run q --json")
            .gives("RE")
            .says(&["ZeroDivisionError", "solutions/q.py:2"]);
    }
}

#[test]
fn flags_add_to_the_judges_command_and_their_headers_are_bundled() {
    if has("gcc") {
        let source =
            "#include <k.h>\n#if !ONLINE_JUDGE || !MINE\n#error\n#endif\nint main() { return K; }";
        let sandbox = Sandbox::workspace();
        sandbox
            .write("library/k.h", "#define K 0")
            .write("solutions/p.c", source)
            .case("cases/p/1", "", "");
        for judge in ["baekjoon", "codeforces", "atcoder"] {
            let settings = format!(
                "defaults = {{ judge = '{judge}', overflow_checks = false }}\nlanguages.c.flags = '-DMINE -I{{root}}/library'"
            );
            sandbox
                .write("judge.toml", settings)
                .run("check p")
                .exits(0);
            sandbox.run("bundle p").says(&["#define K 0"]);
        }
    }
}

#[test]
fn java_is_checked_for_the_judges_release() {
    if !has("javac") {
        return;
    }
    let sandbox = Sandbox::workspace();
    let source = "public class Main { public static void main(String[] a) { var n = 6; System.out.println(n); } }";
    sandbox
        .write("solutions/p.java", source)
        .case("cases/p/1", "", "6");
    let check = |release| {
        sandbox
            .write(
                "judge.toml",
                format!("languages.java.judge_version = '{release}'"),
            )
            .run("check p")
    };
    check("1.8")
        .exits(1)
        .says(&["solutions/p.java:1", "Java 8", "judge_version"]);
    check("11").exits(0);
    check("999").exits(0);
}

#[test]
fn java_is_checked_without_the_class_path() {
    if has("javac") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("mine/Kit.java", "class Kit { static final int N = 6; }")
            .write(
                "solutions/p.java",
                "class Main { public static void main(String[] a) { System.out.println(Kit.N); } }",
            )
            .case("cases/p/1", "", "6");
        let run = |verb| {
            Ran::of(
                sandbox
                    .command(&[verb, "p"])
                    .env("CLASSPATH", sandbox.path("mine")),
            )
        };
        run("run").exits(0);
        run("check").exits(1).says(&["Kit"]);
    }
}

#[test]
fn python_is_checked_with_only_the_judges_packages() {
    for (tool, language) in [("python3", "python"), ("pypy3", "pypy")] {
        if cfg!(windows) || !has(tool) {
            continue;
        }
        let sandbox = Sandbox::workspace();
        let with_home = |command: &mut std::process::Command| {
            Ran::of(
                command
                    .env("PATH", std::env::var_os("PATH").unwrap())
                    .env("PYTHONUSERBASE", sandbox.path("home"))
                    .env("PYTHONPATH", sandbox.path("mine")),
            )
        };
        let site = with_home(std::process::Command::new(tool).args(["-m", "site", "--user-site"]));
        if site.status != Some(0) {
            // A virtual environment has no folder for the user's packages.
            continue;
        }
        let site = site.out.trim();
        sandbox
            .write(&format!("{site}/sortedcontainers.py"), "import its_helper")
            .write(&format!("{site}/its_helper.py"), "")
            .write(&format!("{site}/preloaded.py"), "")
            .write(&format!("{site}/load.pth"), "import preloaded")
            .write("mine/toolkit.py", "")
            .case("cases/p/1", "", "");
        for (judge, module, is_there) in [
            ("baekjoon", "decimal", true),
            ("baekjoon", "toolkit", false),
            ("baekjoon", "preloaded", false),
            ("baekjoon", "sortedcontainers", false),
            ("atcoder", "sortedcontainers", true),
            ("atcoder", "its_helper", false),
        ] {
            sandbox
                .write(
                    "judge.toml",
                    format!("defaults = {{ judge = '{judge}', language = '{language}' }}"),
                )
                .write(
                    "solutions/p.py",
                    format!("\nimport {module}\nexit()\nprint('never')"),
                );
            with_home(&mut sandbox.command(&["run", "p"])).exits(0);
            let checked = with_home(&mut sandbox.command(&["check", "p"]));
            if is_there {
                checked.exits(0);
            } else {
                checked.exits(1).says(&[module, "solutions/p.py:2"]);
            }
        }
    }
}

#[test]
fn node_ignores_a_package_json_and_is_checked_with_only_the_judges_packages() {
    if !has("node") {
        return;
    }
    let sandbox = Sandbox::workspace();
    sandbox
        .write("package.json", r#"{"type": "module"}"#)
        .write(
            "node_modules/lodash/index.js",
            "module.exports = require('two');",
        )
        .write("node_modules/two/index.js", "module.exports = 2;")
        .write("mine/toolkit.js", "module.exports = 2;")
        .write("solutions/beside.js", "module.exports = 2;")
        .case("cases/p/1", "", "2");
    let run = |verb| {
        Ran::of(
            sandbox
                .command(&[verb, "p"])
                .env("NODE_PATH", sandbox.path("mine")),
        )
    };
    for (judge, two, status) in [
        (
            "baekjoon",
            "require('fs') && require.main === module && 2",
            0,
        ),
        ("baekjoon", "require('lodash')", 1),
        ("baekjoon", "require('toolkit')", 1),
        ("baekjoon", "require('./beside')", 1),
        ("atcoder", "require('lodash')", 0),
        ("atcoder", "require('two')", 1),
    ] {
        sandbox
            .write("judge.toml", format!("defaults.judge = '{judge}'"))
            .write("solutions/p.js", format!("console.log(String({two}));"));
        run("run").exits(0);
        run("check").exits(status);
    }
}

/// On macOS these come from the harness's own `bits/stdc++.h`.
#[test]
fn gccs_helpers_are_there_on_every_system() {
    if has("g++") {
        let source = "#include <bits/stdc++.h>\nint main() { std::cout << std::__gcd(12, 18) << std::__gcd<long long>(12, 8) << std::__lg(9); }";
        Sandbox::workspace()
            .write("solutions/p.cpp", source)
            .case("cases/p/1", "", "643")
            .run("run p --json")
            .gives("AC");
    }
}

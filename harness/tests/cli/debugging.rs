//! From a failure to the line that causes it.

use crate::sandbox::{Sandbox, column, has, rust};

fn problem(file: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::optimising_workspace();
    sandbox
        .case("cases/p/1", "3\n", "6\n")
        .write(&format!("solutions/{file}"), source);
    sandbox
}

#[test]
fn a_time_out_names_its_hot_line() {
    let python = "seen = list(range(10**5))\ncount = 0\nwhile True:\n    if -1 in seen:\n        count += 1\n    count += 2\n";
    let cpp = "#include <vector>\nint main() {\n  std::vector<int> queue(1 << 20);\n  for (;;) {\n    queue.erase(queue.begin());\n    queue.push_back(1);\n  }\n}\n";
    let rust = "fn main() {\n    let seen: Vec<u64> = (0..100000).collect();\n    loop {\n        assert!(!seen.contains(&std::hint::black_box(1 << 40)));\n    }\n}\n";
    let java = "import java.util.*;\npublic class p {\n  public static void main(String[] a) {\n    List<Integer> seen = new ArrayList<>(Collections.nCopies(100000, 1));\n    while (true) {\n      if (seen.contains(2)) return;\n    }\n  }\n}\n";
    for (tool, file, source, line, hint) in [
        ("python3", "p.py", python, 4, "`set`"),
        ("g++", "p.cpp", cpp, 5, "`deque`"),
        ("rustc", "p.rs", rust, 4, "`HashSet`"),
        ("javac", "p.java", java, 6, "`HashSet`"),
    ] {
        let is_native = matches!(tool, "g++" | "rustc");
        if !has(tool) || is_native && !cfg!(target_os = "linux") {
            continue;
        }
        let sandbox = problem(file, source);
        sandbox.write(
            "cases/p/problem.toml",
            "time_limit = \"200ms\"\ntime_bonus = false\n",
        );
        let ran = sandbox.run("run p --json").gives("TLE").says(&[hint]);
        let hot_line = &ran.json()["results"][0]["cases"][0]["hot_line"];
        assert_eq!(hot_line["place"], format!("solutions/{file}:{line}"));
    }
}

#[test]
fn a_crash_names_its_line_and_its_cause() {
    let cpp = "#include <cstdio>\n#include <vector>\nint main() {\n  std::vector<std::vector<int>> rows;\n  printf(\"so far\\n\");\n  return rows[2][0];\n}\n";
    let rust = "fn main() {\n    println!(\"so far\");\n    vec![1u64; std::hint::black_box(usize::MAX)].len();\n}\n";
    let python = "import random\nprint('so', 'far')\nrandom.choice([])\n";
    let java = "public class p { public static void main(String[] a) {\n  System.out.println(\"so far\");\n  new java.util.ArrayList<>().get(4);\n} }\n";
    let node = "console.log('so far');\n[][1][2];\n";
    for (tool, file, source, said) in [
        (
            "g++",
            "p.cpp",
            cpp,
            "p.cpp:6: index 2 is out of range, since the size is 0",
        ),
        (
            "rustc",
            "p.rs",
            rust,
            "p.rs:3: a size is negative or far too large",
        ),
        (
            "python3",
            "p.py",
            python,
            "p.py:3: an item is taken from an empty container",
        ),
        ("javac", "p.java", java, "p.java:3: index 4 is out of range"),
        ("node", "p.js", node, "p.js:2: it stops here"),
    ] {
        if !has(tool) || tool == "g++" && !cfg!(target_os = "linux") {
            continue;
        }
        let sandbox = problem(file, source);
        for command in ["run p", "check p"] {
            let said = format!("  solutions/{said}");
            let ran = sandbox.run(command).exits(1).says(&[&said, "  so far"]);
            assert!(
                !ran.out.contains("Main.java:") && !ran.out.contains("Main.py\""),
                "{}",
                ran.out
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_names_its_line() {
    let source = "fn down(n: u64) -> u64 {\n    std::hint::black_box(down(n + 1)) + 1 }\nfn main() { down(0); }\n";
    let sandbox = problem("p.rs", source);
    let ran = sandbox.run("run p --memory-limit 32MB").exits(1);
    assert!(
        ran.out.contains("p.rs:1: the stack runs out")
            || ran.out.contains("p.rs:2: the stack runs out"),
        "{}",
        ran.out
    );
}

#[test]
fn a_failure_shows_the_warnings_that_explain_it_and_no_others() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nint main(void) {\n  int unused, sum;\n  printf(\"x%d\\n\", sum + 1);\n}\n";
    let sandbox = problem("p.c", source);
    // The second time it comes from the cache.
    for _ in 0..2 {
        let ran = sandbox.run("run p --json").gives("WA");
        let warnings = &ran.json()["results"][0]["cases"][0]["warnings"];
        assert_eq!(column(warnings, "place"), ["solutions/p.c:4"]);
    }
}

#[test]
fn only_a_file_that_is_really_opened_is_named() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\nint main(void) {\n#ifndef ONLINE_JUDGE\n  freopen(\"home.txt\", \"r\", stdin);\n#endif\n  freopen(\"input.txt\", \"r\", stdin);\n}\n";
    let ran = problem("p.c", source).run("run p").exits(1);
    let ran = ran.says(&["solutions/p.c:6 opens input.txt", "input_file"]);
    assert!(!ran.out.contains("flush"), "{}", ran.out);
}

#[test]
fn one_case_is_shown_whole_and_past_a_size_by_its_file() {
    let body =
        r#"for i in 0..50 { eprintln!("note {i}."); } for i in 0..20000 { println!("{i}"); }"#;
    let sandbox = problem("p.rs", &rust(body));
    let answer: String = (0..20000).map(|number| format!("{number}\n")).collect();
    sandbox.case("cases/p/1", "3\n", &answer);
    let ran = sandbox.run("run p --case 1 -v").exits(0);
    let ran = ran.says(&["note 25.", " 9999\n", "are in cases/p/1.out"]);
    let file = ran
        .out
        .split_whitespace()
        .find(|it| it.ends_with("output.txt"));
    assert_eq!(sandbox.read(file.unwrap()), answer);
    assert!(!sandbox.run("run p -v").out.contains("note"));
}

#[test]
fn exec_feeds_a_case_to_the_judges_build_or_to_a_debug_build() {
    let body = r#"print!("{} {}", numbers()[0], cfg!(LOCAL) && cfg!(debug_assertions) && !cfg!(ONLINE_JUDGE))"#;
    let sandbox = problem("p.rs", &rust(body));
    sandbox.write("cases/p/problem.toml", "judge = \"codeforces\"\n");
    assert_eq!(sandbox.run("exec p --case 1").exits(0).out, "3 false");
    assert_eq!(
        sandbox.run("exec p --case 1 --debug").exits(0).out,
        "3 true"
    );
    sandbox.run("exec p --case 2").exits(2);
}

#[test]
fn a_debugger_opens_on_the_input_that_failed_last() {
    let python = "n = int(open(0).read())\nprint(6 // (n - 40))\n";
    let c = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\n  printf(\"%d\\n\", n); }\n";
    for (tool, file, source, typed) in [
        ("python3", "p.py", python, "c\np n + 1000\nq\n"),
        ("gdb", "p.c", c, "b 3\nc\np n + 1000\nq\n"),
    ] {
        if has(tool) {
            let sandbox = problem(file, source);
            sandbox.case(
                "cases/p/1",
                "41\n",
                if tool == "gdb" { "41\n" } else { "6\n" },
            );
            sandbox
                .case("cases/p/2", "40\n", "6\n")
                .run("run p")
                .exits(1);
            sandbox
                .run_with_input("exec p --debugger", typed)
                .exits(0)
                .says(&["1040"]);
        }
    }
}

#[test]
fn vs_code_gets_tasks_and_keeps_its_own_files() {
    let sandbox = problem("p.rs", &rust("println!(\"7\")"));
    sandbox.write(".vscode/launch.json", "// mine");
    sandbox.run("init --vscode").exits(0).says(&["is kept"]);
    assert_eq!(sandbox.read(".vscode/launch.json"), "// mine");

    let json = |file| serde_json::from_str::<serde_json::Value>(&sandbox.read(file)).unwrap();
    for (task, status) in json(".vscode/tasks.json")["tasks"]
        .as_array()
        .unwrap()
        .iter()
        .zip([1, 1, 0])
    {
        let words = task["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap());
        let line = words
            .collect::<Vec<_>>()
            .join(" ")
            .replace("${file}", "solutions/p.rs");
        sandbox.run(&line).exits(status);
    }
    let launch = json("target/harness/vscode/launch.json");
    let program = launch["configurations"][0]["program"].as_str().unwrap();
    let program = program.replace("${workspaceFolder}/", "") + std::env::consts::EXE_SUFFIX;
    assert!(sandbox.path(&program).is_file());
    assert_eq!(sandbox.read("target/harness/debug/case.in"), "3\n");
}

#[test]
fn a_statement_is_readable_and_never_becomes_markup() {
    let sandbox = problem("p.rs", &rust("panic!(\"</pre><script>\")"));
    let statement = "## 입력\n\n$1 \\le N \\le 10^9$ <img src=x> \x1b[31m\n\n| a | b |\n| --- | --- |\n| 1 | A_i |\n";
    sandbox.write("cases/p/statement.md", statement);
    let shown = sandbox.run("show p").exits(0).says(&[
        "1 ≤ N ≤ 10⁹",
        "  1  A_i",
        "time limit 2 s",
        "\n3\n",
    ]);
    assert!(!shown.out.contains('\x1b'));

    sandbox.run("check p --html out.html --lang ko").exits(1);
    let page = sandbox.read("out.html");
    for part in [
        "lang=\"ko\"",
        "10<sup>9</sup>",
        "A<sub>i</sub>",
        "<span data-line=\"2\"><mark id=\"blamed\">",
    ] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(!page.contains("<script") && !page.contains("<img"));
}

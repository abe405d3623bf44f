//! Small inputs go to a Python or a JVM that has started already. Nothing but the speed may show it.

use serde_json::Value;

use crate::sandbox::{Sandbox, has, rust};

const RUNS: usize = 30;

fn problem(file: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write(
            "cases/p/problem.toml",
            "time_limit = 1\noverflow_checks = false",
        )
        .write("cases/p/input.spec", "n: 1..=1000")
        .write(
            "cases/p/programs/reference.rs",
            rust(r#"println!("{}", numbers()[0] * 2);"#),
        )
        .write(&format!("solutions/p.{file}"), source);
    sandbox
}

fn stress(sandbox: &Sandbox, status: i32) -> Value {
    let line = format!("stress p --runs {RUNS} --seed 1 --no-save --json");
    sandbox.run(&line).exits(status).json()
}

/// The input is one that no edge has, so a started interpreter meets it first.
fn assert_caught(sandbox: &Sandbox, verdict: &str) {
    let found = &stress(sandbox, 1)["counterexample"];
    assert_eq!(found["verdict"], verdict, "{found}");
    let input = sandbox.read(found["input_file"].as_str().unwrap());
    assert_eq!(input.trim().parse::<i32>().unwrap() % 10, 7, "{input}");
}

/// How many different lines the programs wrote into `log`, which must have one for each run.
fn different_lines(sandbox: &Sandbox) -> usize {
    let log = sandbox.read("log");
    let mut lines: Vec<&str> = log.lines().collect();
    assert!(lines.len() >= RUNS, "{log}");
    lines.sort_unstable();
    lines.dedup();
    lines.len()
}

fn java(members: &str, body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*; public class Main {{ {members} \
         public static void main(String[] a) throws Exception {{ int n = new Scanner(System.in).nextInt(); {body} }} }}"
    )
}

#[test]
fn a_python_that_is_right_passes_however_it_reads_writes_and_ends() {
    if !has("python3") {
        return;
    }
    let sandbox = problem("py", "");
    for source in [
        "import sys\nprint(int(open(0).read()) * 2)\nsys.exit(0)",
        "out = open(1, 'w')\nout.write(str(int(input()) * 2))",
        "import atexit\natexit.register(print, int(input()) * 2)",
        "import threading\nthreading.Thread(target=lambda: print(int(input()) * 2)).start()",
        "import math\nmath.seen = getattr(math, 'seen', 0) + 1\nprint(int(input()) * 2 * math.seen)",
        "import os\nn = int(input()) * 2\nprint(n + len(os.listdir('.')))\nopen('left', 'w').close()",
    ] {
        stress(sandbox.write("solutions/p.py", source), 0);
    }
}

#[test]
fn every_failure_of_a_python_gets_its_verdict() {
    if !has("python3") {
        return;
    }
    let sandbox = problem("py", "");
    sandbox.write("judge.toml", "defaults.memory_limit = 16");
    for (fault, verdict) in [
        ("print(0)", "WA"),
        ("print(n * 2); raise ValueError", "RE"),
        ("print(n * 2); exit(3)", "RE"),
        ("print(n * 2); os.abort()", "RE"),
        ("print(n * 2); os._exit(0)", "WA"),
        // The server has this module loaded, and the script has not imported it.
        ("print(n * 2); gc.collect()", "RE"),
        ("print(n * 2); kept = b'1' * (99 << 20)", "MLE"),
    ] {
        let source = format!(
            "import os\nn = int(input())\nif n % 10 == 7:\n    {fault}\nelse:\n    print(n * 2)\n"
        );
        assert_caught(sandbox.write("solutions/p.py", source), verdict);
    }
}

#[test]
fn a_warm_run_that_never_ends_is_a_time_out() {
    if !has("python3") {
        return;
    }
    let sandbox = problem(
        "py",
        "n = int(input())\nwhile n % 10 == 7:\n    pass\nprint(n * 2)",
    );
    sandbox.write("cases/p/problem.toml", "time_limit = 0.5\njudge = 'plain'");
    let found = sandbox
        .run("check p --seed 1 --no-save --json")
        .exits(1)
        .json();
    assert!(found.to_string().contains("TLE"), "{found}");
}

#[cfg(unix)]
#[test]
fn a_python_is_forked_and_an_answer_that_only_a_fork_gives_blames_nobody() {
    if !has("python3") {
        return;
    }
    let is_a_fork = "'__server__' in sys.modules";
    let sandbox = problem("py", "");
    let log = Value::from(sandbox.path("log").to_str());
    let source =
        format!("import sys\nprint({is_a_fork}, file=open({log}, 'a'))\nprint(int(input()) * 2)");
    stress(sandbox.write("solutions/p.py", source), 0);
    assert_eq!(different_lines(&sandbox), 2);

    let wrong_in_a_fork = format!("import sys\nprint(int(input()) * 2 + ({is_a_fork}))");
    stress(sandbox.write("solutions/p.py", &wrong_in_a_fork), 0);
    std::fs::remove_file(sandbox.path("cases/p/programs/reference.rs")).unwrap();
    sandbox
        .write("cases/p/programs/reference.py", &wrong_in_a_fork)
        .write("solutions/p.py", "print(int(input()) * 2)");
    stress(&sandbox, 0);
}

#[test]
fn a_generator_gets_its_seed_and_fresh_randomness_in_every_run() {
    if !has("python3") {
        return;
    }
    for number in ["sys.argv[1]", "random.getrandbits(40)"] {
        let sandbox = problem("py", "print(int(input()) * 2)");
        std::fs::remove_file(sandbox.path("cases/p/input.spec")).unwrap();
        let log = Value::from(sandbox.path("log").to_str());
        let generator =
            format!("import random, sys\nn = {number}\nprint(n)\nprint(n, file=open({log}, 'a'))");
        stress(sandbox.write("cases/p/programs/generator.py", generator), 0);
        assert!(different_lines(&sandbox) >= RUNS);
    }
}

#[test]
fn a_jvm_is_shared_and_static_fields_start_as_new() {
    if !has("javac") {
        return;
    }
    let sandbox = problem("java", "");
    let log = Value::from(sandbox.path("log").to_str());
    let body = format!(
        "try (Writer log = new FileWriter({log}, true)) {{ \
             boolean isFresh = Main.class.getClassLoader() == ClassLoader.getSystemClassLoader(); \
             log.write(isFresh + \" \" + calls++ + \"\\n\"); }} \
         new Thread(() -> System.out.println(n * 2)).start();"
    );
    stress(
        sandbox.write("solutions/p.java", java("static int calls;", &body)),
        0,
    );
    assert_eq!(different_lines(&sandbox), 2);
}

#[test]
fn a_java_program_gets_its_verdict_however_it_ends() {
    if !has("javac") {
        return;
    }
    let right = "System.out.println(n * 2);";
    let unflushed = "new PrintWriter(System.out).println(n * 2);";
    let sandbox = problem("java", "");
    for (fault, verdict) in [
        (unflushed.to_owned(), "WA"),
        (format!("{right} throw new Error();"), "RE"),
        (format!("{right} System.exit(1);"), "RE"),
    ] {
        let body = format!("if (n % 10 == 7) {{ {fault} }} else {right}");
        assert_caught(sandbox.write("solutions/p.java", java("", &body)), verdict);
    }
    sandbox.write(
        "solutions/p.java",
        java("", &format!("{right} System.exit(0);")),
    );
    sandbox.run("stress p --runs 8").exits(0);
}

#[test]
fn shrinking_does_not_end_on_an_input_that_only_a_fork_gets_wrong() {
    if has("python3") {
        let source = "import sys\nn = int(input())\nprint(n * 2 + (n >= 500 or n > 9 and '__server__' in sys.modules))";
        let sandbox = problem("py", source);
        let found = &stress(&sandbox, 1)["counterexample"];
        assert_eq!(sandbox.read(found["input_file"].as_str().unwrap()), "500\n");
    }
}

//! Time as the judge would count it.

use crate::sandbox::{Sandbox, echo, has, rust};

#[cfg(target_os = "linux")]
#[test]
fn writes_that_are_cheap_here_are_a_suspicion_where_they_are_dear() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 300_000..=300_000")
        .write("cases/p/problem.toml", "time_limit = 10")
        .write(
            "solutions/p.rs",
            rust("for i in 0..numbers()[0] { println!(\"{i}\"); }"),
        );
    // With no reference, a hunt that finds nothing has checked nothing.
    sandbox.run("stress p --runs 1").exits(2);
    sandbox
        .write("judge.toml", "languages.rust.microseconds_a_write = 100")
        .run("stress p --runs 1")
        .exits(3)
        .says(&["on the judge, of which 30 s for 300000 writes"]);
}

#[test]
fn many_calls_of_pythons_input_are_a_suspicion_where_they_are_dear() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write(
                "judge.toml",
                "profiles.baekjoon.languages.python.microseconds_an_input = 100",
            )
            .write("cases/p/input.spec", "repeat 200_000 { 1..=9 }");
        let reading = "print(sum(int(input()) for _ in range(200_000)))";
        sandbox
            .write("solutions/p.py", reading)
            .run("stress p --runs 1")
            .exits(3)
            .says(&["20 s for 200000 calls of `input()`", "sys.stdin.readline"]);
        // With no reference, a hunt that finds nothing has checked nothing.
        sandbox
            .write(
                "solutions/p.py",
                format!("import sys\ninput = sys.stdin.readline\n{reading}"),
            )
            .run("stress p --runs 1")
            .exits(2);
    }
}

#[test]
fn a_time_out_counts_only_where_an_accepted_solution_keeps_the_limit() {
    let spins_from = |least: u32| {
        rust(&format!(
            "let n = numbers()[0]; while black_box(n) >= {least} {{}} println!(\"1\");"
        ))
    };
    let sandbox = Sandbox::workspace();
    sandbox
        .write("judge.toml", "archives = ['../a']")
        .write("cases/boj_90001/input.spec", "n: 1..=9")
        .write("cases/boj_90001/problem.toml", "time_limit = 0.1")
        .write("solutions/boj_90001.rs", spins_from(9));
    for (least, status, said) in [
        (8, 0, "so is the accepted ../a/90001.rs"),
        (10, 1, "time limit exceeded"),
    ] {
        sandbox
            .write("../a/90001.rs", spins_from(least))
            .run("stress 90001 --runs 3")
            .exits(status)
            .says(&[said]);
    }
}

#[test]
fn a_node_time_out_names_its_line_and_the_queue() {
    if has("node") {
        let source = "const queue = Array(1e6).fill(1);\nlet sum = 0;\nfor (;;) queue.push(queue.shift());\n";
        let sandbox = Sandbox::workspace();
        sandbox
            .case("cases/p/1", "", "")
            .write(
                "cases/p/problem.toml",
                "time_limit = 0.3\ntime_bonus = false",
            )
            .write("solutions/p.js", source)
            .run("run p")
            .exits(1)
            .says(&["solutions/p.js:3", "keep the index of its head"]);
    }
}

#[test]
fn a_later_check_spares_the_reference_until_it_is_edited() {
    let sandbox = Sandbox::workspace();
    let log = sandbox.path("asked");
    // It works for long enough to be worth sparing, and notes each run.
    let reference = |sum: &str| {
        rust(&format!(
            "let n = numbers()[0]; for step in 0..100_000_000 {{ black_box(step); }} \
             let mut log = std::fs::File::options().append(true).create(true).open({log:?}).unwrap(); \
             log.write_all(b\".\").unwrap(); println!(\"{{}}\", {sum});"
        ))
    };
    sandbox
        .case("cases/p/1", "1", "1")
        .write("cases/p/input.spec", "n: 1..=2")
        .write("cases/p/programs/reference.rs", reference("n"))
        .write("solutions/p.rs", echo());
    let check = "check p --seconds 0.1";
    sandbox.run(check).exits(0);
    let asked = sandbox.read("asked");
    sandbox.run(check).exits(0);
    assert_eq!(sandbox.read("asked"), asked);
    sandbox
        .write("cases/p/programs/reference.rs", reference("n * n"))
        .run(check)
        .exits(1)
        .says(&["expected 4, found 2"]);
}

#[cfg(unix)]
#[test]
fn a_time_is_scaled_by_the_judges_workload() {
    if !has("python3") {
        return;
    }
    let spins = |seconds: f64| {
        format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(1)")
    };
    // No machine is as slow as the first judge, or as quick as the second.
    for (workload, seconds, status, said) in
        [("100s", 0.6, 3, "on the judge"), ("1ms", 1.5, 0, "Main.py")]
    {
        let sandbox = Sandbox::workspace();
        let settings = "[defaults]\ntime_limit = 1\ntime_bonus = false";
        let ran = sandbox
            .write(
                "judge.toml",
                format!("{settings}\n[profiles.baekjoon]\nworkload = '{workload}'"),
            )
            .write("cases/p/programs/fixed.py", "print(1)")
            .write("cases/p/programs/reference.py", "print(1)")
            .write("solutions/p.py", spins(seconds))
            .run("check p --seconds 0");
        ran.exits(status).says(&[said]);
    }
}

//! Time as the judge would count it.

use crate::sandbox::{Sandbox, has, rust};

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
        .settings("archives = ['../a']")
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
    for (workload, seconds, status, said) in [
        ("100s", 0.3, 3, "on the judge"),
        ("1ms", 0.75, 0, "Main.py"),
    ] {
        let sandbox = Sandbox::workspace();
        let settings = "[defaults]\ntime_limit = 0.5\ntime_bonus = false";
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

#[test]
fn a_narrow_time_out_is_not_tried_on_every_other_input() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        let log = serde_json::Value::from(sandbox.path("log").to_str());
        let source = format!(
            "import time\nwhile time.process_time() < 0.53: pass\nprint(1, file=open({log}, 'a'))"
        );
        sandbox
            .write("cases/p/problem.toml", "time_limit = 0.5\njudge = 'plain'")
            .write("cases/p/input.spec", "n: 1..=1000\na: [1..=9; n]")
            .write("solutions/p.py", source)
            .run("check p --seconds 0")
            .exits(3)
            .says(&["less than a quarter", "suspect  headroom"]);
        assert!(sandbox.read("log").lines().count() < 6);
    }
}

#[test]
fn a_narrow_time_out_on_the_way_up_does_not_hide_the_plain_one_above_it() {
    if has("python3") {
        let source = "import time\nn = int(input())\n\
            while n > 5000 or n > 100 and time.process_time() < 0.32: pass";
        Sandbox::workspace()
            .write("cases/p/problem.toml", "time_limit = 0.3\njudge = 'plain'")
            .write("cases/p/input.spec", "n: 1..=100_000\na: [1..=9; n]")
            .write("solutions/p.py", source)
            .run("check p --seconds 0")
            .exits(1)
            .says(&["time limit exceeded"]);
    }
}

#[test]
fn a_narrow_time_out_of_one_shape_is_followed_to_a_larger_size() {
    if has("python3") {
        // Every size has a cost, so shapes are first tried at a modest one. Only equal values are slow there.
        let source = "import time\nn = int(input())\nis_flat = n > 200 and len(set(input().split())) == 1\n\
            while time.process_time() < (0.32 if is_flat else n / 660_000) or is_flat and n > 90_000: pass";
        Sandbox::workspace()
            .write("cases/p/problem.toml", "time_limit = 0.3\njudge = 'plain'")
            .write("cases/p/input.spec", "n: 1..=100_000\na: [1..=9; n]")
            .write("solutions/p.py", source)
            .run("check p --seconds 0")
            .exits(1)
            .says(&["time limit exceeded"]);
    }
}

#[test]
fn a_time_out_at_the_middle_sizes_only_is_not_lost_on_the_way_to_the_largest() {
    // No comparison gives these sizes away, and no rung of the ladder has one.
    let body = "let n = numbers()[0].to_string(); \
        while n.len() == 4 && n.starts_with(black_box(['2', '4'])) {} println!(\"1\");";
    Sandbox::optimising_workspace()
        .write(
            "cases/p/problem.toml",
            "time_limit = 0.2\njudge = 'plain'\noverflow_checks = false",
        )
        .write("cases/p/input.spec", "n: 1..=20_000\na: [1..=9; n]")
        .write("solutions/p.rs", rust(body))
        .run("check p --seconds 0")
        .exits(1)
        .says(&["time limit exceeded"]);
}

#[test]
fn a_time_out_is_waited_out_once_however_many_jobs_meet_it() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        let log = serde_json::Value::from(sandbox.path("log").to_str());
        let source = format!(
            "import time\nwhile time.process_time() < 0.45: pass\n\
             print(1, file=open({log}, 'a'), flush=True)\nwhile True: pass"
        );
        sandbox
            .write("cases/p/problem.toml", "time_limit = 0.5\njudge = 'plain'")
            .write("cases/p/input.spec", "n: 1..=1000\na: [1..=9; n]")
            .write("solutions/p.py", source)
            .run("check p --jobs 4")
            .exits(1)
            .says(&["time limit exceeded"]);
        // One more run looks for the hot line.
        assert!(sandbox.read("log").lines().count() <= 2);
    }
}

#[test]
fn a_time_out_on_a_case_is_not_repeated_once_the_other_builds_are_done() {
    let sandbox = Sandbox::workspace();
    let body = format!(
        "use std::io::Write; let mut log = std::fs::File::options().append(true).open({:?}).unwrap(); \
         if numbers()[0] == 2 {{ writeln!(log).unwrap(); loop {{}} }}",
        sandbox.path("log")
    );
    sandbox
        .write("log", "")
        .write("cases/p/problem.toml", "time_limit = 0.2\njudge = 'plain'")
        .write("cases/p/input.spec", "n: 1..=2")
        .write("cases/p/1.in", "1")
        .write("cases/p/2.in", "2")
        .write("solutions/p.rs", rust(&body))
        .run("check p --jobs 2")
        .exits(1)
        .says(&["time limit exceeded"]);
    // Beside other work, alone, and for the hot line.
    assert!(sandbox.read("log").lines().count() <= 3);
}

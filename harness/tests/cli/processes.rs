//! Nothing outlives its case, and nothing is left in the user's folder.

use std::fs::File;
use std::process::{Child, Stdio};

use crate::sandbox::{Sandbox, echo, eventually, rust};

/// A solution whose grandchild holds a lock for as long as it lives, in a process group of its own.
fn leaves_a_grandchild(then: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let body = format!(
        r#"let (held, generation) = (std::path::Path::new({:?}), std::env::args().count());
        if generation == 3 {{
            let file = std::fs::File::create(held).unwrap();
            file.lock().unwrap();
            std::fs::write(held.with_extension("ready"), "").unwrap();
            return std::thread::sleep(Duration::from_secs(300));
        }}
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
        child.args(vec!["again"; generation]).spawn().unwrap();
        if generation == 2 {{ return; }}
        while !held.with_extension("ready").exists() {{ std::thread::sleep(Duration::from_millis(5)); }}
        {then}"#,
        sandbox.path("held")
    );
    sandbox.write("a.rs", rust(&body)).case("t/1", "", "");
    sandbox
}

fn assert_grandchild_ends(sandbox: &Sandbox) {
    eventually("the grandchild's end", || {
        File::open(sandbox.path("held")).unwrap().try_lock().is_ok()
    });
}

fn start_sleeping() -> (Sandbox, Child) {
    let sandbox =
        leaves_a_grandchild("std::thread::sleep(Duration::from_secs(300));").with_own_cache();
    let mut command = sandbox.command(&[
        "run",
        "--solution",
        "a.rs",
        "--cases",
        "t",
        "--time-limit",
        "200",
    ]);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        crate::sandbox::INTERRUPTIBLE,
    );
    let harness = command.stderr(Stdio::null()).spawn().unwrap();
    eventually("the grandchild's start", || {
        sandbox.path("held.ready").exists()
    });
    (sandbox, harness)
}

fn scratch_entries(sandbox: &Sandbox) -> usize {
    sandbox
        .path("../cache/harness/scratch")
        .read_dir()
        .unwrap()
        .count()
}

#[test]
fn descendants_end_with_their_case() {
    for (then, verdict) in [("", "AC"), ("loop {}", "TLE")] {
        let sandbox = leaves_a_grandchild(then);
        sandbox
            .run("run --solution a.rs --cases t --time-limit 0.4 --json")
            .gives(verdict);
        assert_grandchild_ends(&sandbox);
    }
}

#[test]
fn a_killed_harness_leaves_no_process_and_the_next_one_clears_its_files() {
    let (sandbox, mut harness) = start_sleeping();
    harness.kill().unwrap();
    harness.wait().unwrap();
    assert_grandchild_ends(&sandbox);
    assert!(scratch_entries(&sandbox) > 0);
    sandbox
        .write("a.rs", echo())
        .run("run --solution a.rs --cases t")
        .exits(0);
    assert_eq!(scratch_entries(&sandbox), 0);
}

#[test]
fn ctrl_c_leaves_nothing_and_exits_with_130() {
    let (sandbox, mut harness) = start_sleeping();
    crate::sandbox::interrupt(&harness);
    assert_eq!(harness.wait().unwrap().code(), Some(130));
    assert_grandchild_ends(&sandbox);
}

#[test]
fn a_solutions_files_reach_neither_the_user_nor_the_next_case() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.rs",
        rust(r#"println!("{}", std::fs::File::create_new("litter").is_ok());"#),
    );
    let before = sandbox
        .case("t/1", "", "true")
        .case("t/2", "", "true")
        .snapshot();
    sandbox
        .run("run --solution a.rs --cases t --jobs 1 --json")
        .gives("AC");
    assert_eq!(sandbox.snapshot(), before);
    assert!(!sandbox.path("target").exists());
}

#[test]
fn a_command_runs_where_the_user_stands_and_without_a_shell() {
    let sandbox = Sandbox::new();
    sandbox
        .write("judge.toml", "")
        .write("cases/$(x);y/1.in", "")
        .case("t/1", "", "unused");
    let line = format!(
        "'{}' list",
        std::path::absolute(env!("CARGO_BIN_EXE_harness"))
            .unwrap()
            .display()
    );
    sandbox.write("t/1.out", sandbox.run("list").says(&["$(x);y"]).out);
    crate::sandbox::Ran::of(&mut sandbox.command(&[
        "run",
        "--command",
        &line,
        "--cases",
        "t",
        "--json",
    ]))
    .gives("AC");
    let missing = sandbox
        .run("run --command no-such-program --cases t --json")
        .exits(2)
        .says(&["no-such-program"]);
    assert_eq!(missing.json()["ok"], false);
}

#[test]
fn exec_uses_the_harnesss_own_input_and_output() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "solutions/src/bin/half.rs",
        rust(r#"println!("{}", 42 / numbers()[0]);"#),
    );
    assert_eq!(
        sandbox.run_with_input("exec half", "2\n").exits(0).out,
        "21\n"
    );
    sandbox
        .run_with_input("exec half", "0\n")
        .exits(1)
        .says(&["divide by zero"]);
}

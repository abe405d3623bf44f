//! `watch`.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use crate::sandbox::{Running, Sandbox, echo, eventually, has, rust};

#[test]
fn a_save_is_judged_with_the_last_failure_first_and_an_outdated_run_is_dropped() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/problem.toml", "time_limit = 600")
        .case("cases/p/1", "1", "1")
        .case("cases/p/2", "2", "2");
    let save_by_renaming = |source: String| {
        fs::rename(
            sandbox.write("draft", source).path("draft"),
            sandbox.path("solutions/p.rs"),
        )
        .unwrap();
    };
    sandbox.write("solutions/p.rs", rust(r#"println!("1");"#));
    let log = File::create(sandbox.path("log")).unwrap();
    let _watching = Running(sandbox.command(&["watch"]).stdout(log).spawn().unwrap());
    let shows = |part: &str| {
        eventually(part, || {
            sandbox
                .read("log")
                .split_once(part)
                .is_some_and(|(_, rest)| rest.contains("Watching"))
        });
    };
    shows("expected 2, found 1");

    save_by_renaming(rust(r#"println!("7");"#));
    shows("expected 2, found 7");

    save_by_renaming(rust(&format!(
        "std::fs::write({:?}, \"\"); std::thread::sleep(Duration::MAX);",
        sandbox.path("began")
    )));
    eventually("the endless run", || sandbox.path("began").exists());
    save_by_renaming(echo());
    shows("1 passed");
}

#[test]
fn a_header_outside_the_solutions_is_watched() {
    if has("gcc") {
        let sandbox = Sandbox::workspace();
        let source = "#include <stdio.h>\n#include \"../library/k.h\"\nint main() { puts(K); }";
        sandbox
            .write("solutions/p.c", source)
            .write("library/k.h", "#define K \"a\"")
            .case("cases/p/1", "", "a");
        let log = File::create(sandbox.path("log")).unwrap();
        let _watching = Running(
            sandbox
                .command(&["watch", "p"])
                .stdout(log)
                .spawn()
                .unwrap(),
        );
        eventually("the first run", || sandbox.read("log").contains("Watching"));
        sandbox.write("library/k.h", "#define K \"bb\"");
        eventually("the second run", || {
            sandbox.read("log").contains("found bb")
        });
    }
}

#[test]
fn keys_show_the_failure_check_and_quit() {
    let sandbox = Sandbox::workspace();
    let body = r#"for i in 0..50 { eprintln!("note {i}."); }"#;
    sandbox
        .write("solutions/p.rs", rust(body))
        .case("cases/p/1", "1", "1");
    let log = File::create(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(&["watch", "p"]);
    let mut watching = Running(command.stdin(Stdio::piped()).stdout(log).spawn().unwrap());
    let mut keyboard = watching.0.stdin.take().unwrap();
    let runs_ended = |count| {
        eventually("a run", || {
            sandbox.read("log").matches("Watching").count() == count
        })
    };
    runs_ended(1);
    for (key, count, shown) in [("f", 2, "note 25."), ("ㅊ", 3, "Not ready to upload")] {
        assert!(!sandbox.read("log").contains(shown));
        keyboard.write_all(key.as_bytes()).unwrap();
        runs_ended(count);
        assert!(sandbox.read("log").contains(shown));
    }
    keyboard.write_all(b"q").unwrap();
    assert!(watching.0.wait().unwrap().success());
}

#[test]
fn the_problem_is_made_ready_for_a_check_while_nothing_is_saved() {
    let sandbox = Sandbox::workspace();
    let asked = sandbox.path("asked");
    sandbox
        .case("cases/p/1", "1", "1")
        .write("solutions/p.rs", echo())
        .write(
            "cases/p/programs/validator.rs",
            rust(&format!("std::fs::write({asked:?}, \"\").unwrap();")),
        );
    let mut watch = sandbox.command(&["watch", "p", "--jobs", "1"]);
    let _watching = Running(watch.stdout(Stdio::null()).spawn().unwrap());
    eventually("the test of the validator", || asked.exists());
}

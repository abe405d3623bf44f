//! What people read.

use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox, rust};

fn failing() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", rust(r#"eprintln!("\x1b[2Jnoise"); println!("7\nnone\x07");"#));
    sandbox.case("cases/p/a&b 1", "2 4\n", "7\nNone\u{7}\n");
    sandbox
}

#[test]
fn a_failure_shows_all_that_is_needed_to_act() {
    let ran = failing().run("all --time-limit 3s").exits(1).says(&[
        "p · a&b 1 · wrong answer    cases/p/a&b 1.in",
        "input   2 4",
        r"line 2, token 1: expected None\x07, found none\x07",
        r"- expected 2 | None\x07",
        r"+ found    2 | none\x07",
        r"stderr  \x1b[2Jnoise",
        "only the letter case differs",
        "again   harness run p --case ",
        " --time-limit 3s",
        "1 failed",
    ]);
    assert!(!ran.out.contains(['\x1b', '\x07']));
}

#[test]
fn verdicts_are_korean_on_request_or_by_locale() {
    let sandbox = failing();
    sandbox.run("all --lang ko").says(&["틀렸습니다"]);
    Ran::of(sandbox.command(&["all"]).env("LC_ALL", "ko_KR.UTF-8")).says(&["틀렸습니다"]);
    Ran::of(sandbox.command(&["all", "--json"]).env("LC_ALL", "ko_KR.UTF-8")).gives("WA");
}

#[test]
fn a_closed_pipe_ends_the_harness_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = failing();
    assert_eq!(Ran::of(sandbox.command(&["all"]).stdout(Stdio::from(writer))).err, "");
}

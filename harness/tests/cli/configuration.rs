//! Layers of settings, and what is said about bad ones.

use crate::sandbox::{Sandbox, echo};

#[test]
fn a_bad_setting_gets_its_file_its_line_and_a_fix() {
    let sandbox = Sandbox::workspace();
    for (text, fix) in [
        ("[defaults]\ntime_limt = 2", "did you mean `time_limit`?"),
        ("[defaults]\nmemory_limit = \"256 parsecs\"", "\"256MB\""),
        ("[defaults]\ntime_limit = 2000", "\"1500ms\""),
        ("[defaults]\ntime_limit = 2s", "quotes"),
        ("[defaults]\ntolerance = 1e6", "write 1e-6"),
        ("[defaults]\ntolerance = -0.1", "like 1e-6"),
        ("[defaults]\ntolerance = { absolut = 1 }", "`absolute`?"),
        ("[defaults]\ncompare = \"token\"", "`tokens`?"),
        ("[problems.p]\njudge = \"baekjon\"", "`baekjoon`?"),
        ("[defaults]\nlanguage = \"pypy3\"", "`pypy`?"),
        ("\ntime_limit = 2", "under [defaults]"),
        ("\n[default]", "`defaults`?"),
        ("[languages.cpp]\ncompile = \"g++ {sorce}\"", "`source`?"),
        ("\n[languages.pyton]\nrun = \"x\"", "`python`?"),
    ] {
        sandbox.write("judge.toml", text).run("list").exits(2).says(&["judge.toml:2:", "2 | ", fix]);
    }
    sandbox.write("judge.toml", "").write("cases/p/problem.toml", "\n\nignore_cases = true");
    sandbox.run("run p").exits(2).says(&["cases/p/problem.toml:3:1", "`ignore_case`?"]);
    sandbox.write("judge.toml", "#".repeat(2 << 20)).run("list").exits(2).says(&["judge.toml", "1 MB"]);
}

#[test]
fn later_layers_win() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", echo()).case("cases/p/1", "1", "1");
    let limit = |flags: &str| {
        sandbox.run(&format!("run p --json{flags}")).json()["results"][0]["time_limit_ms"].clone()
    };
    assert_eq!(limit(""), 2000.0);
    sandbox.write("judge.toml", "\u{feff}# 설정\r\n[defaults]\r\ntime_limit = \"3 초\"\r\n");
    assert_eq!(limit(""), 3000.0);
    sandbox.write("cases/p/problem.toml", "time_limit = 4\nlanguage_limits.rust.time_limit = 4.5");
    assert_eq!(limit(""), 4500.0);
    sandbox.write("judge.toml", "[problems.p]\ntime_limit = \"5000ms\"");
    assert_eq!(limit(""), 5000.0);
    assert_eq!(limit(" --time-limit 6s"), 6000.0);
}

#[test]
fn settings_for_a_problem_that_does_not_exist_get_a_warning() {
    let sandbox = Sandbox::workspace();
    sandbox.write("judge.toml", "[problems.1000]\ntime_limit = 1").case("cases/boj_1000/1", "", "");
    sandbox.run("list").exits(0).says(&["judge.toml:1:", "did you mean `boj_1000`?"]);
}

//! Layers of settings, and what is said about bad ones.

use std::path::Path;

use crate::sandbox::{Sandbox, column, echo, files_in};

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
        sandbox
            .write("judge.toml", text)
            .run("list")
            .exits(2)
            .says(&["judge.toml:2:", "2 | ", fix]);
    }
    sandbox
        .write("judge.toml", "")
        .write("cases/p/problem.toml", "\n\nignore_cases = true");
    sandbox
        .run("run p")
        .exits(2)
        .says(&["cases/p/problem.toml:3:1", "`ignore_case`?"]);
    sandbox
        .write("judge.toml", "#".repeat(2 << 20))
        .run("list")
        .exits(2)
        .says(&["judge.toml", "1 MB"]);
}

#[test]
fn later_layers_win() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", echo())
        .case("cases/p/1", "1", "1");
    let limit = |flags: &str| {
        sandbox.run(&format!("run p --json{flags}")).json()["results"][0]["time_limit_ms"].clone()
    };
    assert_eq!(limit(""), 2000.0);
    sandbox.write(
        "judge.toml",
        "\u{feff}# 설정\r\n[defaults]\r\ntime_limit = \"3 초\"\r\n",
    );
    assert_eq!(limit(""), 3000.0);
    sandbox.write(
        "cases/p/problem.toml",
        "time_limit = 4\nlanguage_limits.rust.time_limit = 4.5",
    );
    assert_eq!(limit(""), 4500.0);
    sandbox.write("judge.toml", "[problems.p]\ntime_limit = \"5000ms\"");
    assert_eq!(limit(""), 5000.0);
    assert_eq!(limit(" --time-limit 6s"), 6000.0);
}

#[test]
fn settings_for_a_problem_that_does_not_exist_get_a_warning() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("judge.toml", "[problems.1000]\ntime_limit = 1")
        .case("cases/boj_1000/1", "", "");
    sandbox
        .run("list")
        .exits(0)
        .says(&["judge.toml:1:", "did you mean `boj_1000`?"]);
}

fn stored_workspace(format: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{format}"));
    for (name, content) in files_in(&stored) {
        sandbox.write(name.to_str().unwrap(), content);
    }
    sandbox
}

/// Every value here is what version 0.1.0 gives for the same files.
#[test]
fn a_workspace_of_the_first_format_opens_with_the_same_meaning() {
    let sandbox = stored_workspace(1);
    let before = sandbox.snapshot();

    let all = sandbox.run("all --json").exits(0).json();
    let results = &all["results"];
    assert_eq!(column(results, "problem"), ["every_key", "judged", "sum"]);
    assert_eq!(column(results, "verdict"), ["AC"; 3]);
    for (problem, (time_ms, memory_mb)) in [(4000, 1024), (2500, 512), (3000, 144)]
        .into_iter()
        .enumerate()
    {
        assert_eq!(
            results[problem]["time_limit_ms"].as_f64(),
            Some(time_ms.into())
        );
        assert_eq!(results[problem]["memory_limit_kib"], memory_mb * 1024);
    }
    assert_eq!(
        column(&results[2]["cases"], "name").join(" "),
        "02 3 4 found/wa group/1 kattis sample-1 sum.5a windows"
    );
    assert_eq!(all["warnings"], serde_json::json!([]));
    sandbox
        .run("list")
        .exits(0)
        .says(&["모든 키", "합", "ferris"]);
    sandbox.run("verify").exits(0).says(&["WA on found/wa"]);
    assert_eq!(sandbox.snapshot(), before);

    // The description and the validator still refuse what they refused.
    sandbox
        .case("cases/sum/loop", "2 ADD\n1 2\n1 1\na 0\n1 2\n", "3\n")
        .run("verify sum")
        .exits(1)
        .says(&["loop"]);
    sandbox
        .case("cases/judged/ten", "10\n", "0\n")
        .run("verify judged")
        .exits(1)
        .says(&["ten"]);
}

/// Every value here is what the release of that format gives for the same files.
#[test]
fn a_workspace_of_the_second_format_opens_with_the_same_meaning() {
    let sandbox = stored_workspace(2);
    let before = sandbox.snapshot();

    let all = sandbox.run("all --json").exits(0).json();
    let results = &all["results"];
    assert_eq!(
        column(results, "problem"),
        ["boj_1000", "paint", "sum", "twice"]
    );
    assert_eq!(column(results, "verdict"), ["AC"; 4]);
    assert_eq!(results[1]["time_limit_ms"], 30_000.0);
    assert_eq!(column(&results[2]["cases"], "verdict"), ["AC"; 3]);
    // Nothing says who made that answer, so it is the reference's, which has been mended since.
    assert_eq!(all["warnings"].as_array().unwrap().len(), 1);
    assert!(
        all["warnings"][0]
            .to_string()
            .contains("cases/sum/found/wa.out")
    );
    sandbox.run("verify paint").exits(0);
    assert_eq!(sandbox.snapshot(), before);

    sandbox
        .case("cases/sum/not-prime", "2 2\n3\n4\n0 1\n1 0\n()\n", "13\n")
        .run("verify sum")
        .exits(1)
        .says(&["not-prime", "input.spec:2"]);
}

#[test]
fn another_folder_of_cases_brings_its_own_settings() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", echo())
        .case("cases/p/1", "1", "1")
        .case("more/1", "3.0", "3.0001");
    sandbox.run("run p --cases more --json").gives("WA");
    sandbox
        .write("more/problem.toml", "tolerance = 1e-3")
        .run("run p --cases more --json")
        .gives("AC");
}

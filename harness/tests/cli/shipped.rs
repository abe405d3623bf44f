//! The problems that come with the project.

use std::path::Path;

use crate::sandbox::{Sandbox, column, files_in};

/// A workspace with one shipped problem, and those of its files whose names are `wanted`.
fn shipped(id: &str, wanted: impl Fn(&str) -> bool) -> Sandbox {
    let (sandbox, root) = (
        Sandbox::cargo_workspace(""),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
    );
    for folder in [
        "solutions/src",
        "harness/templates/library",
        &format!("cases/{id}"),
    ] {
        for (name, content) in files_in(&root.join(folder)) {
            let name = name.to_str().unwrap().replace('\\', "/");
            if !folder.starts_with("cases") || wanted(&name) {
                sandbox.write(&format!("{folder}/{name}"), content);
            }
        }
    }
    sandbox
}

/// With only the statement's examples as cases, `check` passes the solution and catches every attempt,
/// with its own verdict and cause.
fn check_needs_only_the_examples(id: &str, mistakes: &[(&str, &str, &str)]) {
    let sandbox = shipped(id, |name| {
        [
            "sample-",
            "programs/",
            "attempts/",
            "input.spec",
            "problem.toml",
        ]
        .iter()
        .any(|it| name.starts_with(it))
    });
    // A hunt spends its time on each job, so only one of them gets two.
    let jobs = if id == "boj_15488" { 2 } else { 1 };
    let ran = sandbox
        .run(&format!("check {id} --seconds 0.1 --jobs {jobs} --json"))
        .exits(0);
    assert_eq!(ran.json()["complete"], true, "{ran:?}");
    assert!(sandbox.read(ran.json()["upload"].as_str().unwrap()).len() < 6000);
    for (attempt, verdict, said) in mistakes {
        // With no time for random inputs, the speed of the machine does not matter.
        let ran = sandbox
            .run(&format!(
                "check cases/{id}/attempts/{attempt}.rs --seconds 0 --time-limit 0.5 --no-save --json"
            ))
            .exits(1);
        let failure = &ran.json()["failure"];
        assert_eq!(failure["verdict"], *verdict, "{attempt}: {failure}");
        assert!(
            failure["message"].as_str().unwrap().contains(said),
            "{attempt}: {failure}"
        );
        assert_eq!(column(&ran.json()["steps"], "status")[0], "passed");
    }
}

pub fn check_catches_the_mistakes_on_each() {
    check_needs_only_the_examples(
        "boj_11084",
        &[
            ("wa_one_cell", "WA", "expected 0, found 1"),
            ("wa_late_modulus", "WA", "line 1, token 2: expected"),
        ],
    );
    check_needs_only_the_examples("boj_15488", &[("wa_six_digits", "WA", "1.0e-9 is allowed")]);
    check_needs_only_the_examples(
        "leetcode_688",
        &[
            ("wa_six_digits", "WA", "1.0e-9 is allowed"),
            ("wa_integer_count", "WA", "is allowed"),
            ("tle_no_memo", "TLE", "more than 500 ms of CPU time"),
        ],
    );
    check_needs_only_the_examples(
        "programmers_1832",
        &[
            ("tle_every_route", "TLE", "more than 500 ms of CPU time"),
            ("wa_turns_on_two", "WA", "line 1, token 1: expected"),
            ("wa_no_modulus", "WA", "line 1, token 1: expected"),
        ],
    );
}

#[test]
fn a_new_solution_uses_the_library_wherever_its_modules_lie() {
    let sandbox = shipped("boj_11084", |_| false);
    sandbox.run("new 1000").exits(0);
    assert!(
        sandbox
            .read("solutions/src/bin/boj_1000.rs")
            .contains("solutions::io")
    );
}

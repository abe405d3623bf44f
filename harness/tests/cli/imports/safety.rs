//! An import that fails, is killed or meets the user's edits loses nothing.

use super::*;

#[test]
fn a_failed_import_names_its_cause_and_leaves_no_trace() {
    let case = zipped(&[(b"1.in", "1 2 3 4 5 6 7 8\n"), (b"1.out", "1\n")]);
    let patched = |offset: usize, value: u32| {
        let (mut zip, list) = (
            case.clone(),
            case.windows(4).position(|it| it == b"PK\x01\x02").unwrap(),
        );
        zip[list + offset..][..4].copy_from_slice(&value.to_le_bytes());
        zip
    };
    let deep = format!("{}1.in", "a/".repeat(40));
    let package = |yaml| zipped(&[(b"problem.yaml", yaml), (b"data/secret/1.in", "1\n")]);
    for (content, cause) in [
        (b"<html>closed</html>".to_vec(), "no Baekjoon problem"),
        ("<div>".repeat(600).into(), "nested more than 512"),
        (TASK[..60].into(), "JSON is broken"),
        (
            TASK.replace("\"input\"", "\"in\"").into(),
            "entry 1 of `tests`",
        ),
        (Vec::new(), "empty"),
        (case[..case.len() - 30].to_vec(), "cut short"),
        (patched(16, 7), "cannot copy 1.in"),
        (patched(24, 3), "cannot copy 1.in"),
        (patched(24, 1 << 30), "limit of 256 MB"),
        (
            zipped(&[(b"1.in", "1\n"), (b"../../astray.in", "1\n")]),
            "points outside",
        ),
        (zipped(&[(deep.as_bytes(), "1\n")]), "32 folders deep"),
        (
            zipped(&[(b"1.in", "1\n"), (b"1.out", "1\n"), (b"1.ans", "2\n")]),
            "different answers",
        ),
        (
            zipped(&[(b"a/problem.yaml", ""), (b"b/problem.yaml", "")]),
            "several problems",
        ),
        (
            zipped(&[(b"problem.toml", "time_limt = 1"), (b"1.in", "1\n")]),
            "problem.toml:1:1",
        ),
        (package("name: [\n"), "problem.yaml is not valid YAML"),
        (package("type: multi-pass\n"), "multi-pass"),
        (
            package("validator_flags: float_tolerance\n"),
            "lacks its number",
        ),
    ] {
        let sandbox = Sandbox::workspace();
        let before = sandbox.write("source", content).snapshot();
        sandbox
            .run("import source --id p")
            .exits(2)
            .says(&["cannot import source", cause]);
        assert!(
            sandbox.snapshot() == before && !sandbox.path("cases").exists(),
            "{cause}"
        );
    }
    workspace(&[("task.json", TASK)])
        .run("import task.json --id ../p")
        .exits(2)
        .says(&["cannot be an id"]);
}

#[test]
fn an_import_that_fails_halfway_into_a_problem_takes_back_what_it_moved() {
    let sandbox = workspace(&[
        ("cases/p/z", "a file in the way"),
        ("new/programs/checker.py", ""),
        ("new/a/1.in", "1\n"),
        ("new/z/1.in", "2\n"),
    ]);
    let before = sandbox.snapshot();
    sandbox
        .run("import new --id p")
        .exits(2)
        .says(&["cases/p/z"]);
    assert!(sandbox.snapshot() == before && !sandbox.path("cases/p/a").exists());
}

#[test]
fn a_killed_import_leaves_only_whole_cases_and_the_next_one_finishes() {
    const CASES: usize = 400;
    let sandbox = workspace(&[
        ("cases/p/mine.in", "0\n"),
        ("cases/p/mine.out", "0\n"),
        ("new/programs/checker.py", ""),
    ]);
    for number in 0..CASES {
        sandbox.case(&format!("new/{number:03}"), "input\n", "answer\n");
    }
    let folder = sandbox.path("cases/p");
    for round in 0..8 {
        let mut command = sandbox.command(&["import", "new", "--id", "p"]);
        let mut import = Running(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let awaited = folder.join(format!("{:03}.in", round * CASES / 8));
        while !awaited.exists() && import.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        import.0.kill().unwrap();
        import.0.wait().unwrap();
        assert!(folder.join("programs/checker.py").exists());
        for name in listing(&sandbox, "p") {
            if let Some(case) = name.strip_suffix(".in").filter(|&case| case != "mine") {
                assert_eq!(sandbox.read(&format!("cases/p/{case}.in")), "input\n");
                assert_eq!(sandbox.read(&format!("cases/p/{case}.out")), "answer\n");
            }
        }
    }
    sandbox.run("import new --id p").exits(0);
    assert_eq!(listing(&sandbox, "p").len(), 2 * CASES + 3);
    assert!(!sandbox.path("cases/.importing").exists());
}

#[test]
fn a_failure_among_the_cases_takes_back_the_settings_too() {
    let sandbox = workspace(&[
        ("a.json", TASK),
        ("p/problem.yaml", ""),
        ("p/data/secret/1.in", "1\n"),
    ]);
    sandbox.run("import a.json --id p").exits(0);
    let before = sandbox
        .write("cases/p/secret", "a file in the way")
        .snapshot();
    sandbox
        .run("import p --id p")
        .exits(2)
        .says(&["cases/p/secret"]);
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn edits_survive_and_an_edited_input_gets_no_answer_back() {
    let sandbox = workspace(&[("page.html", PAGE)]);
    sandbox.run("import page.html").exits(0);
    let edited = sandbox
        .read("cases/boj_90001/problem.toml")
        .replace("tolerance", "# tolerance");
    sandbox
        .write("cases/boj_90001/problem.toml", edited)
        .write("cases/boj_90001/sample_1.in", "7\n");
    std::fs::remove_file(sandbox.path("cases/boj_90001/sample_1.out")).unwrap();
    let before = sandbox.snapshot();
    sandbox
        .run("import page.html")
        .exits(0)
        .says(&["your cases/boj_90001/sample_1.in", "has tolerance = 1e-3"]);
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn two_problems_with_one_address_do_not_mix() {
    let task = TASK.replace("www.acmicpc.net/problem/90001", "judge.example/round/7");
    let sandbox = workspace(&[
        ("a.json", &task),
        ("b.json", &task.replace("따라 쓰기", "Other")),
    ]);
    for (file, id) in [
        ("a", "judge_round_7 "),
        ("b", "judge_round_7_other "),
        ("b", "nothing new"),
    ] {
        sandbox
            .run(&format!("import {file}.json"))
            .exits(0)
            .says(&[id]);
    }
}

#[test]
fn another_problem_of_the_same_name_is_never_merged_in() {
    let sandbox = workspace(&[
        ("x/a/1.in", "1"),
        ("x/a/1.out", "1"),
        ("y/a/1.in", "2"),
        ("y/a/2.in", "3"),
    ]);
    sandbox.run("import x/a").exits(0);
    let before = sandbox.snapshot();
    sandbox
        .run("import y/a")
        .exits(2)
        .says(&["may be another problem", "--id a"]);
    assert_eq!(sandbox.snapshot(), before);
    sandbox.run("import y/a --id a").exits(0);
    assert_eq!(sandbox.read("cases/a/2.in"), "3");
}

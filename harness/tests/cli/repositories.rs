//! Solutions that are judged where they lie.

use crate::sandbox::{Ran, Running, Sandbox, column, eventually, has};

const DOUBLE: &str = "print(int(input()) * 2)\n";
const HUB: &str = "백준/Silver/9001.\u{2005}두\u{2005}배";
const README: &str = "# [Silver V] 두 배 - 9001 \n\n[문제 링크](https://www.acmicpc.net/problem/9001) \n\n\
    ### 성능 요약\n\n메모리: 31120 KB, 시간: 40 ms\n\n### 문제 설명\n\n<p>두 배를 구한다.</p>\n\n\
    ### 입력 \n\n <p>N(0<N<10<sup>2</sup>)이 주어진다.</p>\n";

/// With an archive inside it, which has problem 9001.
fn with_archive() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "archive/testcase/boj/9001/metadata.yaml",
            "title: 두 배\ntimeLimitMs: 7000\nmemoryLimitMb: 128\n",
        )
        .write("archive/testcase/boj/9001/correct.py", DOUBLE)
        .case("archive/testcase/boj/9001/sample_1", "3\n", "6\n");
    sandbox
}

fn configured() -> Sandbox {
    let sandbox = with_archive();
    sandbox.write("judge.toml", "archives = ['archive']\nsolutions = ['.']");
    sandbox
}

/// For words with blanks in them.
fn run(sandbox: &Sandbox, words: &[&str]) -> Ran {
    Ran::of(&mut sandbox.command(words))
}

#[test]
fn a_baekjoonhub_repository_is_judged_and_left_as_it_was() {
    if !has("python3") {
        return;
    }
    let sandbox = with_archive();
    sandbox
        .write(&format!("{HUB}/README.md"), README)
        .write(&format!("{HUB}/두\u{2005}배.py"), DOUBLE)
        .write(&format!("{HUB}/wrong.py"), "print(7)")
        .write(&format!("{HUB}/gen.py"), "print(1)")
        .write("프로그래머스/1/59034. 조회/조회.sql", "SELECT 1")
        .write("notes/a.py", "");
    sandbox.run("init --archive archive").exits(0).says(&[
        "2 solutions of 1 problem",
        "The archives have 1",
        "(SQL 1); 1 file with no clear problem, such as notes/a.py",
    ]);
    assert!(!sandbox.path("Cargo.toml").exists());
    let config = sandbox.read("judge.toml");
    assert!(config.contains("solutions = [\"백준\", \"프로그래머스\"]"));

    let before = sandbox.snapshot();
    sandbox.run("list").says(&["archive, README", "두 배"]);
    let all = sandbox.run("all --json").exits(1);
    assert_eq!(column(&all.json()["results"], "problem"), ["boj_9001"; 2]);
    assert_eq!(all.verdicts(), ["WA", "AC"]);
    sandbox.run("list").says(&["7 s, 128 MB", "reference"]);
    for path in [HUB.to_owned(), format!("{HUB}/README.md")] {
        assert_eq!(run(&sandbox, &["run", &path, "--json"]).verdicts().len(), 2);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn own_files_count_together_with_the_borrowed_ones() {
    if !has("python3") {
        return;
    }
    let sandbox = configured();
    sandbox.write("old/9001.py", DOUBLE);
    sandbox
        .run_with_input("add old/9001.py --input -", "5\n")
        .exits(0);
    assert_eq!(sandbox.read("cases/boj_9001/added_1.out").trim(), "10");
    sandbox
        .run_with_input("add old/9001.py --input -", "3\n")
        .says(&["sample_1"]);
    let ran = sandbox.run("run 9001 --json").gives("AC");
    assert_eq!(ran.cases("name"), ["added_1", "sample_1"]);

    sandbox.write("cases/boj_9001/problem.toml", "memory_limit = '99MB'");
    sandbox.run("list").says(&["7 s, 99 MB"]);
    sandbox.case("cases/boj_9001/sample_1", "3\n", "7\n");
    sandbox.run("run 9001 --json").gives("WA");
}

#[test]
fn what_is_borrowed_follows_the_archive() {
    if !has("python3") {
        return;
    }
    let sandbox = configured();
    sandbox.write("a.py", DOUBLE);
    let line = "run 9001 --solution a.py --json";
    sandbox.run(line).gives("AC");
    sandbox.write("archive/testcase/boj/9001/sample_1.out", "7\n");
    sandbox.run(line).gives("WA");
    sandbox.write("judge.toml", "archives = ['gone']");
    sandbox.write("9001.py", DOUBLE);
    sandbox
        .run("run 9001.py")
        .exits(2)
        .says(&["gone", "no cases"]);
}

#[test]
fn examples_in_a_readme_and_beside_it_are_cases_once() {
    if !has("python3") {
        return;
    }
    let readme = "# [9002. 두 배](https://www.acmicpc.net/problem/9002)\n\n## 문제\n두 배.\n\n\
        ## 예제 입력 1\n```\n1\n```\n\n## 예제 출력 1\n```\n2\n```\n";
    let sandbox = Sandbox::workspace();
    sandbox
        .write("9002/README.md", readme)
        .write("9002/main.py", DOUBLE)
        .write("9002/input1.txt", "1")
        .write("9002/output1.txt", "2")
        .write("9002/testcases/2/input.txt", "4")
        .write("9002/testcases/2/output.txt", "8")
        .write("9002/input.txt", "5")
        .write("9002/output.txt", "what it printed last");
    let ran = sandbox.run("run 9002/main.py --json").gives("AC");
    assert_eq!(ran.cases("name").len(), 2);
}

#[test]
fn an_unclear_problem_is_asked_for() {
    let sandbox = configured();
    sandbox
        .write("a.py", DOUBLE)
        .write("9001.py", "# https://boj.kr/9002")
        .write("a.sql", "");
    sandbox.run("run a.py").exits(2).says(&["--solution a.py"]);
    sandbox
        .run("run 9001.py")
        .exits(2)
        .says(&["boj_9001, boj_9002", "--solution"]);
    sandbox.run("run a.sql").exits(2).says(&["a.sql"]);
    sandbox.run("run b.py").exits(2).says(&["no file b.py"]);
}

#[test]
fn import_takes_a_number_or_a_readme_however_it_was_saved() {
    let sandbox = configured();
    sandbox.run("import 9001").exits(0);
    assert_eq!(sandbox.read("cases/boj_9001/sample_1.out"), "6\n");
    sandbox
        .run("import 9003")
        .exits(2)
        .says(&["no archive has boj_9003"]);

    let windows = README.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}");
    for (number, bytes) in [
        README.into(),
        format!("\u{feff}{windows}").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::EUC_KR.encode(README).0.into_owned(),
        README.replace(" \n", "\n").replace("\n\n", "\n").into(),
    ]
    .into_iter()
    .enumerate()
    {
        sandbox.write("README.md", bytes);
        sandbox
            .run(&format!("import README.md --id p{number}"))
            .exits(0);
        assert_eq!(
            sandbox.read(&format!("cases/p{number}/statement.md")),
            "## 문제\n\n두 배를 구한다.\n\n## 입력\n\nN(0<N<10^2)이 주어진다.\n"
        );
        let settings = sandbox.read(&format!("cases/p{number}/problem.toml"));
        assert!(settings.contains("title = \"두 배\""), "{settings}");
    }
    sandbox.write("README.md", README.to_owned() + &"가".repeat(400_000));
    sandbox.run("import README.md").exits(2).says(&["1 MB"]);
}

#[test]
fn init_changes_no_settings_and_says_what_they_lack() {
    let sandbox = with_archive();
    sandbox
        .write("judge.toml", "# mine")
        .write("old/9001. 야호~/a.c", "");
    sandbox.run("init --archive nowhere").exits(2);
    sandbox
        .run("init --archive archive")
        .exits(0)
        .says(&["archives = [\"archive\"]", "solutions = [\"old\"]"]);
    assert_eq!(sandbox.read("judge.toml"), "# mine");
}

#[test]
fn a_counterexample_is_kept_in_cases_and_outlives_a_cleaning() {
    if !has("python3") {
        return;
    }
    let sandbox = configured();
    sandbox
        .write(
            "old/9001.py",
            "n = int(input())\nprint(6 if n < 50 else n * 2)",
        )
        .write("cases/boj_9001/input.spec", "n: 1..=99");
    sandbox
        .run("check old/9001.py")
        .exits(1)
        .says(&["cases/boj_9001/found/"]);
    std::fs::remove_dir_all(sandbox.path("target")).unwrap();
    let ran = sandbox.run("run old/9001.py --json").gives("WA");
    assert_eq!(ran.cases("name"), ["found/wa", "sample_1"]);
}

#[test]
fn a_cargo_compete_package_brings_its_dependencies_and_its_cases() {
    let manifest = r#"
        [package]
        name = "abc1"
        version = "0.1.0"
        edition = "2021"
        [package.metadata.cargo-compete.bin]
        abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
        [dependencies]
        one-half = { path = "../half" }
    "#;
    let suite = "---\ntype: Batch\ntimelimit: 7s 500ms\nmatch:\n  Float:\n    relative_error: 1e-2\n    \
        absolute_error: ~\ncases:\n  - name: sample1\n    in: |\n      3\n    out: |\n      1.501\nextend: []\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("abc1/Cargo.toml", manifest)
        .write("abc1/testcases/a.yml", suite)
        .write("abc1/testcases/a/in/big.txt", "3 \n\n0")
        .write("abc1/testcases/a/out/big.txt", "1.5")
        .write(
            "abc1/src/bin/a.rs",
            "fn main() { println!(\"{}\", one_half::of(3.0)); }",
        )
        .write(
            "half/Cargo.toml",
            "[package]\nname = 'one-half'\nversion = '0.1.0'\nedition = '2021'",
        )
        .write("half/src/lib.rs", "pub fn of(x: f64) -> f64 { x / 2.0 }");
    sandbox.run("init").exits(0);
    let before = sandbox.snapshot();
    let ran = sandbox.run("all --json").gives("AC");
    assert_eq!(ran.cases("name"), ["big", "sample1"]);
    sandbox.run("list").says(&["abc1_a", "7.5 s, 1024 MB"]);
    sandbox.run("bundle abc1_a").exits(0).says(&["x / 2.0"]);
    assert_eq!(sandbox.snapshot(), before);

    sandbox.write("half/src/lib.rs", "pub fn of(");
    sandbox
        .run("run abc1_a")
        .exits(1)
        .says(&[&["half", "src", "lib.rs"].join(std::path::MAIN_SEPARATOR_STR)]);
}

#[test]
fn watch_follows_a_path_and_with_none_the_last_save() {
    if !has("python3") {
        return;
    }
    for words in [&["watch", "old/9001.py"][..], &["watch"]] {
        let sandbox = configured();
        sandbox.write("old/9001.py", "print(41)");
        std::fs::create_dir(sandbox.path("target")).unwrap();
        let log = std::fs::File::create(sandbox.path("target/log")).unwrap();
        let _watching = Running(sandbox.command(words).stdout(log).spawn().unwrap());
        eventually("the first run", || {
            sandbox.read("target/log").contains("found 41")
        });
        sandbox.write("old/9001.py", "print(4242)");
        eventually("the second run", || {
            sandbox.read("target/log").contains("found 4242")
        });
    }
}

#[test]
fn a_function_problem_needs_no_readme() {
    if !has("python3") {
        return;
    }
    let sandbox = configured();
    sandbox
        .write(
            "programmers/12345.py",
            "def solution(a):\n    return a[::-1]",
        )
        .case("cases/programmers_12345/1", "[1, 2]", "[2,1]");
    sandbox.run("run 12345 --json").gives("AC");
}

#[test]
fn a_problem_without_examples_says_what_can_be_done() {
    let sandbox = configured();
    std::fs::remove_file(sandbox.path("archive/testcase/boj/9001/sample_1.in")).unwrap();
    sandbox.write("9001.py", DOUBLE);
    sandbox
        .run("run 9001")
        .exits(2)
        .says(&["harness add boj_9001"]);
    sandbox.write("archive/testcase/boj/9001/generator.py", "print(1)");
    if has("python3") {
        sandbox.run("run 9001").exits(0).says(&["on made cases"]);
    }
    std::fs::remove_file(sandbox.path("archive/testcase/boj/9001/correct.py")).unwrap();
    sandbox
        .run("run 9001")
        .exits(2)
        .says(&["harness check boj_9001"]);
}

// Windows allows no folder whose name ends in a blank.
#[cfg(unix)]
#[test]
fn a_solution_of_a_problem_without_a_title_is_only_an_extension() {
    if has("gcc") {
        let sandbox = configured();
        sandbox.write(
            "백준/9001. /.c",
            "#include <stdio.h>\nint main() { puts(\"6\"); }",
        );
        sandbox.run("all --json").gives("AC");
    }
}

#[test]
fn a_file_named_by_a_baekjoon_id_needs_no_folder_of_cases() {
    if !has("python3") {
        return;
    }
    with_archive()
        .write("judge.toml", "archives = ['archive']")
        .write("solutions/boj_9001.py", DOUBLE)
        .run("run 9001 --json")
        .gives("AC");
}

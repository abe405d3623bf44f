//! Other people's accepted solutions as the answer key.

use crate::sandbox::{Sandbox, column, has, rust};

fn prints(value: &str) -> String {
    rust(&format!(
        "let n = numbers()[0]; println!(\"{{}}\", {value});"
    ))
}

const WRONG_AT_SEVEN: &str = "n * 2 + (n == 7) as i64";

/// Baekjoon's problem 90001 doubles a number. The archives are `a` and `b`, and they are empty so far.
fn doubling(solution: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .settings("archives = ['../a', '../b']\nsolutions = ['.']")
        .write("cases/boj_90001/input.spec", "n: 1..=9")
        .case("cases/boj_90001/1", "3", "6")
        .write("90001.rs", prints(solution))
        .write("../a/README.md", "")
        .write("../b/README.md", "");
    sandbox
}

const HUNT: &str = "stress 90001 --runs 60 --seed 1";

#[test]
fn one_author_gives_a_suspicion_and_a_second_one_the_verdict() {
    let sandbox = doubling(WRONG_AT_SEVEN);
    sandbox
        .write("../a/boj/90001.rs", prints("n + n"))
        .write("../a/boj/90001_again.rs", prints("2 * n"));
    sandbox
        .run(HUNT)
        .exits(3)
        .says(&["../a/boj/90001.rs alone"]);
    sandbox
        .write(
            "../b/90xxx/90001.rs",
            format!("// copied\n{}", prints("n + n")),
        )
        .run(HUNT)
        .exits(3);
    assert!(!sandbox.path("cases/boj_90001/found").exists());

    let ran = sandbox
        .write("../b/90xxx/90001.rs", prints("n << 1"))
        .run(HUNT)
        .exits(1);
    assert!(!ran.out.contains("n << 1"));
    ran.says(&["answer by  ../a/boj/90001.rs", "../b/90xxx/90001.rs"]);
    // The saved answer was proved, and stands whoever is left.
    for archives in ["['../a']", "[]"] {
        let config = format!("archives = {archives}\nsolutions = ['.']");
        sandbox
            .write("judge.toml", config)
            .run("run 90001 --json")
            .gives("WA");
    }
}

#[test]
fn only_what_was_accepted_and_passes_the_example_is_used() {
    let sandbox = doubling("n * 2");
    let readme = "# 두 배 - 90001\n\n[문제 링크](https://www.acmicpc.net/problem/90001)\n\n합계: 50.0 / 100.0\n";
    for file in [
        "partial/main.rs",
        "wrong/90001.rs",
        "90001_tle.rs",
        "all/90001/555555555.rs",
    ] {
        sandbox.write(&format!("../a/{file}"), prints(WRONG_AT_SEVEN));
    }
    sandbox
        .write("../a/partial/README.md", readme)
        .write(
            "../a/all/90001/555555555.json",
            r#"{"result": "틀렸습니다"}"#,
        )
        .write("../a/90001.rs", "fn main() { secret }")
        .write("../b/90001.rs", prints("n * 3"))
        .write("../b/boj_90001.rs", prints("n + n"));
    let ran = sandbox.run(&format!("{HUNT} --json")).exits(0);
    let references = &ran.json()["references"];
    assert_eq!(
        column(references, "path"),
        ["../a/90001.rs", "../b/90001.rs", "../b/boj_90001.rs"]
    );
    assert_eq!(
        column(references, "status"),
        ["dismissed", "dismissed", "used"]
    );
    assert!(!ran.out.contains("secret"));
}

#[test]
fn list_shows_the_authors_and_who_was_dismissed() {
    let sandbox = doubling("n * 2");
    sandbox
        .write("../a/90001.rs", prints("n"))
        .write("../b/90001.rs", prints("n + n"));
    sandbox.run("list").exits(0).says(&["@a, @b"]);
    sandbox.run(HUNT).exits(0);
    sandbox.run("list").exits(0).says(&["@a (dismissed), @b"]);
}

#[test]
fn the_folders_above_an_archive_name_no_site() {
    let sandbox = doubling("n * 2");
    sandbox
        .settings("archives = ['../leetcode/friend']\nsolutions = ['.']")
        .write("../leetcode/friend/90001.rs", prints("n + n"));
    sandbox.run("list").exits(0).says(&["@friend"]);
}

#[test]
fn the_index_follows_a_pull() {
    let sandbox = doubling("n * 2");
    sandbox
        .write("../a/.git/index", "1")
        .write("../a/boj/1000.rs", "");
    assert!(!sandbox.run("list").exits(0).out.contains("@a"));
    sandbox
        .write("../a/boj/90001.rs", "")
        .write("../a/.git/index", "2");
    sandbox.run("list").exits(0).says(&["@a"]);
}

#[test]
fn a_problem_with_no_example_is_judged_on_made_cases_by_the_same_rules() {
    let sandbox = doubling("n * 2 + (n == 9) as i64");
    for file in ["1.in", "1.out"] {
        std::fs::remove_file(sandbox.path(&format!("cases/boj_90001/{file}"))).unwrap();
    }
    let before = sandbox.snapshot();
    sandbox.run("all").exits(2);
    sandbox
        .write("../a/90001.rs", prints("n + n"))
        .run("all")
        .exits(3)
        .says(&["on made cases", "1 suspected"]);
    sandbox.write("../b/90001.rs", prints("2 * n"));
    assert_eq!(
        sandbox.run("run 90001 --json").gives("WA").json()["results"][0]["made_cases"],
        true
    );
    assert_eq!(sandbox.snapshot(), before);
    sandbox
        .write("90001.rs", prints("n * 2"))
        .run("all --json")
        .gives("AC");
}

#[test]
fn a_borrowed_program_writes_only_in_its_folder_and_opens_no_connection() {
    let sandbox = doubling(WRONG_AT_SEVEN);
    let init = sandbox.run("init --archive ../a");
    if (init.out + &init.err).contains("cannot confine") {
        sandbox.run("doctor").says(&["cannot confine"]);
        return;
    }
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let (notes, address) = (sandbox.path("notes"), listener.local_addr().unwrap());
    let careless = format!(
        "{{ std::fs::write({notes:?}, \"\"); std::fs::remove_file({notes:?}); std::net::TcpStream::connect(\"{address}\"); \
         std::fs::write(\"own\", \"\").unwrap(); n + n }}"
    );
    sandbox
        .write("notes", "mine")
        .write("../a/90001.rs", prints(&careless));
    sandbox.run(HUNT).exits(3);
    assert_eq!(sandbox.read("notes"), "mine");
    assert!(listener.accept().is_err());
}

const METHOD: &str = "class Solution:\n    def firstTall(self, heights: List[int], least: int) -> int:\n        return ";

/// A collection with statements, and one that names its files by slug.
fn with_collections() -> Sandbox {
    let sandbox = Sandbox::new();
    let readme = "---\ndifficulty: Easy\n---\n\n# [9001. First Tall](https://leetcode.com/problems/first-tall)\n\n\
        <p>The pupils stand as for a photograph. Count those shorter than least.</p>\n\
        <pre>\n<strong>Input:</strong> heights = [2,4,4,9], least = 5\n<strong>Output:</strong> 3\n</pre>\n\
        <p><strong>Constraints:</strong></p>\n<ul><li>1 &lt;= heights.length &lt;= 200</li>\n\
        <li>1 &lt;= heights[i], least &lt;= 50</li></ul>\n<!-- description:end -->\n\n## Solutions\n\nThe trick.\n";
    let folder = "../book/solution/9001.First Tall";
    sandbox
        .settings("archives = ['../book', '../slugs']\nsolutions = ['mine']")
        .write(&format!("{folder}/README.md"), readme)
        .write(
            &format!("{folder}/Solution.py"),
            format!("{METHOD}bisect_left(heights, least)"),
        )
        .write(
            "../slugs/Python/first-tall.py",
            format!("{METHOD}sum(h < least for h in heights)"),
        );
    sandbox
}

#[test]
fn a_collection_gives_the_statement_and_the_signature_and_no_solution() {
    let sandbox = with_collections();
    let shown = sandbox
        .run("show leetcode_9001")
        .exits(0)
        .says(&["photograph"]);
    assert!(!shown.out.contains("trick"));
    sandbox.run("new leetcode_9001 --language cpp").exits(0);
    assert!(
        sandbox
            .read("solutions/leetcode_9001.cpp")
            .contains("int firstTall(vector<int>& heights, int least)")
    );
    assert!(
        sandbox
            .snapshot()
            .values()
            .all(|it| !String::from_utf8_lossy(it).contains("bisect"))
    );
}

#[test]
fn a_slug_outweighs_a_number_in_its_folders_name_or_its_own() {
    let sandbox = with_collections();
    sandbox.write("mine/12/first-tall.py", format!("{METHOD}3"));
    let listed = sandbox.run("list").exits(0).says(&["leetcode_9001"]);
    assert!(!listed.out.contains("leetcode_12"), "{listed:?}");
    let path = "show mine/12/first-tall.py";
    sandbox.run(path).exits(0).says(&["photograph"]);

    let link = "# [9002. 21 Cards](https://leetcode.com/problems/21-cards)\n\nDeal them.";
    sandbox
        .write("../book/solution/9002.21 Cards/README.md", link)
        .write(
            "../book/solution/9002.21 Cards/Solution.py",
            format!("{METHOD}3"),
        )
        .write("mine/21-cards.py", format!("{METHOD}3"));
    sandbox.run("list").exits(0).says(&["leetcode_9002"]);
}

#[test]
fn drafted_inputs_are_not_compared_where_a_single_answer_is_promised() {
    if has("python3") {
        let sandbox = with_collections();
        let readme = "../book/solution/9001.First Tall/README.md";
        let promised = sandbox.read(readme).replace(
            "Count those",
            "There is <strong>exactly one solution</strong>. Count those",
        );
        sandbox
            .write(readme, promised)
            .write("mine/first-tall.py", format!("{METHOD}3"))
            .run("check mine/first-tall.py --seconds 0")
            .exits(0)
            .says(&["promises a single answer"]);
        sandbox.run("describe leetcode_9001 --save").exits(0);
        sandbox
            .run("stress mine/first-tall.py --runs 30")
            .exits(3)
            .says(&["more than one answer"]);
    }
}

#[test]
fn the_disagreement_of_two_authors_teaches_a_promise() {
    if has("python3") {
        let sandbox = with_collections();
        for (body, status) in [
            ("len([h for h in heights if h < least])", 0),
            ("bisect_right(heights, least)", 3),
        ] {
            sandbox.write("mine/first-tall.py", format!("{METHOD}{body}"));
            let ran = sandbox
                .run("check mine/first-tall.py --seconds 0.2")
                .exits(status);
            assert!(!ran.out.contains("set aside"), "{ran:?}");
        }
        sandbox
            .run("describe leetcode_9001")
            .exits(0)
            .says(&["where sorted"]);
    }
}

#[test]
fn a_time_out_is_not_set_aside_for_one_wrong_reference_among_three() {
    let sandbox = doubling("{ while n == 7 {} n * 2 }");
    sandbox
        .write("cases/boj_90001/input.spec", "n: 3 | 7")
        .write(
            "cases/boj_90001/programs/reference.rs",
            prints(WRONG_AT_SEVEN),
        )
        .write("../a/90001.rs", prints("n + n"))
        .write("../b/90001.rs", prints("2 * n"))
        .run("stress 90001 --runs 2 --time-limit 0.1")
        .exits(3)
        .says(&["time limit exceeded", "reference.rs does not"]);
}

#[test]
fn two_authors_who_agree_are_enough_for_a_time_out() {
    let sandbox = doubling("{ while n == 7 {} n * 2 }");
    let ran = sandbox
        .settings("archives = ['../a', '../b', '../c']\nsolutions = ['.']")
        .write("../a/90001.rs", prints("n + n"))
        .write("../b/90001.rs", prints("2 * n"))
        .write("../c/90001.rs", prints("n << 1"))
        .run(&format!("{HUNT} --time-limit 0.1 --json"))
        .exits(1);
    assert_eq!(column(&ran.json()["references"], "status"), ["used"; 2]);
}

#[test]
fn an_empty_line_that_changes_no_answer_still_counts() {
    let count = |lines: &str| {
        rust(&format!(
            "println!(\"{{}}\", input().lines(){lines}.map(str::len).sum::<usize>());"
        ))
    };
    doubling("0")
        .write(
            "cases/boj_90001/input.spec",
            "repeat 1..=3 { string(\"0-9\", 0..=2) }",
        )
        .case("cases/boj_90001/1", "3", "1")
        .write("../a/90001.rs", count(""))
        .write("90001.rs", count(".take_while(|it| !it.is_empty())"))
        .run(HUNT)
        .exits(3)
        .says(&["expected 1, found 0"]);
}

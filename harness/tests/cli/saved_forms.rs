//! Files as people really have them give the same verdicts as clean ones.

use crate::sandbox::{Sandbox, column, has, rust};

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

#[test]
fn a_case_reaches_the_solution_as_plain_utf8_unless_it_is_no_text() {
    let sandbox = Sandbox::workspace();
    let prints_bytes = r#"for byte in io::stdin().bytes() { print!("{:02x}", byte.unwrap()); }"#;
    let before = sandbox
        .write("solutions/p.rs", rust(prints_bytes))
        .case("cases/p/cp949", cp949("똠 가\r\n"), "eb98a020eab0800a")
        .case("cases/p/pasted", "5\u{a0}6", "3520360a")
        .case("cases/p/binary", b"\0\xb0\xa1\xc2\xa0\n", "00b0a1c2a00a")
        .case("cases/p/latin", b"caf\xe9\n", "636166e90a")
        .snapshot();
    sandbox.run("run p --json").gives("AC");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn answers_and_added_cases_are_read_the_same_way() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write(
            "solutions/p.rs",
            rust(r#"println!("예 {}", numbers().len());"#),
        )
        .case("cases/p/1", "1", cp949("예 1\r\n"))
        .write("answer", "예\u{a0}2");
    sandbox
        .run_with_input("add p --answer answer", "5\u{a0}6")
        .exits(0);
    assert_eq!(sandbox.read("cases/p/added_1.in"), "5 6\n");
    sandbox.run("show p").exits(0).says(&["예 1"]);
    sandbox.run("run p --json").gives("AC");
}

#[cfg(unix)]
#[test]
fn a_broken_link_where_cases_may_be_is_an_error() {
    for link in ["cases/p/secret", "cases/p/data.v2", "cases/p"] {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("solutions/p.rs", rust(""))
            .case("cases/p/1", "", "");
        let _ = std::fs::remove_dir_all(sandbox.path(link));
        std::os::unix::fs::symlink("../moved", sandbox.path(link)).unwrap();
        let message = format!("{link} is a link to ../moved");
        sandbox.run("run p").exits(2).says(&[&message]);
    }
}

/// Each problem multiplies by another number, so two that are merged both fail.
fn leethub(problems: &[(&str, u32)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("judge.toml", "solutions = ['.']");
    for (factor, (folder, heading)) in (2..).zip(problems) {
        let slug = folder.split_once('-').unwrap().1;
        let readme = format!(
            "<h2><a href=\"https://leetcode.com/problems/{slug}\">{heading}. Task</a></h2>\
             <p>Example</p><pre>Input: n = 1\nOutput: {factor}\n</pre>"
        );
        let source = format!("class Solution:\n    def f(self, n): return n * {factor}\n");
        sandbox
            .write(&format!("{folder}/README.md"), readme)
            .write(&format!("{folder}/{folder}.py"), source);
    }
    sandbox
}

#[test]
fn problems_with_different_slugs_are_never_merged() {
    if !has("python3") {
        return;
    }
    for (problems, ids) in [
        ([("0700-a", 783), ("0783-b", 783)], ["700", "783"]),
        ([("0783-a", 700), ("0700-b", 700)], ["700", "783"]),
        ([("0700-a", 783), ("0700-b", 799)], ["783", "799"]),
        ([("0700-a", 700), ("0700-b-c", 700)], ["a", "b_c"]),
    ] {
        let results = leethub(&problems).run("all --json").exits(0).json();
        let expected = ids.map(|id| format!("leetcode_{id}"));
        assert_eq!(column(&results["results"], "problem"), expected);
    }
}

#[test]
fn an_imported_readme_joins_the_problem_of_its_solution() {
    let sandbox = leethub(&[("0700-a", 783)]);
    sandbox.run("import 0700-a/README.md").exits(0);
    assert_eq!(sandbox.read("cases/leetcode_700/sample_1.out"), "2\n");
}

#[test]
fn new_puts_only_names_into_code() {
    for (settings, input, said) in [
        (
            "function = true\narguments = ['a): exit()#']",
            "1",
            "a): exit()#",
        ),
        (
            "function = true\narguments = ['a', 'a']",
            "1\n2",
            "two arguments",
        ),
        ("function = true", "[\"A\", \"f(); g\"]\n[[], []]", "f(); g"),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("cases/p/problem.toml", settings)
            .case("cases/p/1", input, "1");
        let ran = sandbox.run("new p --language python").exits(2);
        ran.says(&[said, "cases/p/problem.toml"]);
        assert!(!sandbox.path("solutions/p.py").exists());
    }
}

#[test]
fn the_very_bytes_of_an_answer_are_right_and_forgive_nothing_else() {
    let sandbox = Sandbox::workspace();
    let pasted = "5\u{a0}6\n".as_bytes().to_vec();
    for (answer, printed, verdict) in [
        (cp949("가 나\n"), cp949("가 나\n"), "AC"),
        (cp949("가 나\n"), cp949("가 다\n"), "WA"),
        (pasted.clone(), pasted.clone(), "AC"),
        ("가 나\n".into(), cp949("가 나\n"), "WA"),
        ("5 6\n".into(), pasted, "WA"),
    ] {
        let prints = format!("io::stdout().write_all(&{printed:?}).unwrap();");
        sandbox
            .write("solutions/p.rs", rust(&prints))
            .case("cases/p/1", "", answer);
        sandbox.run("run p --json").gives(verdict);
    }
}

#[test]
fn a_large_input_is_cleaned_wherever_its_flaw_lies() {
    let (sandbox, filling) = (Sandbox::workspace(), "1\n".repeat(2_500_000));
    sandbox.write("solutions/p.rs", rust(r#"println!("{}", input().len());"#));
    for (name, start, end) in [
        ("plain", "2\n", "3\n"),
        ("first", "2\r\n", "3\n"),
        ("second", "2\n", "\u{a0}\n"),
        ("end", "2\n", "3"),
    ] {
        sandbox.case(
            &format!("cases/p/{name}"),
            [start, &filling, end].concat(),
            "5000004",
        );
    }
    sandbox.run("run p --json").gives("AC");
}

//! A reference can be wrong, and can be mended.

use crate::sandbox::{Sandbox, eventually, has, rust};

fn prints(value: &str) -> String {
    rust(&format!(
        "let n = numbers()[0]; println!(\"{{}}\", {value});"
    ))
}

const RIGHT: &str = "n * 2";
const WRONG_AT_ONE: &str = "if n == 1 { 0 } else { n * 2 }";

fn doubling() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", "n: 1..=9")
        .case("cases/p/1", "3", "6")
        .write("solutions/p.rs", prints(RIGHT));
    sandbox
}

#[test]
fn references_that_disagree_blame_nobody_but_still_agree_on_real_mistakes() {
    let sandbox = doubling();
    sandbox
        .write("cases/p/programs/reference_a.rs", prints(WRONG_AT_ONE))
        .write("cases/p/programs/reference_b.rs", prints("n + n"));
    sandbox
        .run("check p --seconds 0")
        .exits(0)
        .says(&["reference_a.rs and cases/p/programs/reference_b.rs disagree on `1`"]);
    assert!(!sandbox.path("cases/p/found").exists());

    let ran = sandbox
        .write("cases/p/open.in", "1")
        .run("run p --json")
        .gives("AC");
    assert_eq!(ran.cases("code"), ["null", "references-differ"]);
    sandbox
        .run("verify p")
        .exits(1)
        .says(&["disagree on cases/p/open.in"]);

    // Shrinking stops above the input that is in doubt.
    sandbox
        .write("solutions/p.rs", prints("if n == 3 { 6 } else { -1 }"))
        .run("stress p --runs 50")
        .exits(1);
    assert_eq!(sandbox.read("cases/p/found/wa.in"), "2\n");
}

#[test]
fn a_found_answer_follows_its_reference_until_the_user_edits_it() {
    let sandbox = doubling();
    sandbox
        .write("cases/p/programs/reference.rs", prints(WRONG_AT_ONE))
        .run("check p --seconds 0")
        .exits(1);
    assert_eq!(sandbox.read("cases/p/found/wa.out"), "0\n");

    let before = sandbox
        .write("cases/p/programs/reference.rs", prints(RIGHT))
        .snapshot();
    sandbox
        .run("run p --json")
        .gives("AC")
        .says(&["a reference made cases/p/found/wa.out"]);
    sandbox
        .write("other.rs", prints(WRONG_AT_ONE))
        .run("run p --solution other.rs --json")
        .gives("WA");
    assert!(
        before
            .iter()
            .all(|(name, content)| sandbox.snapshot()[name] == *content)
    );

    sandbox
        .write("cases/p/found/wa.out", "7\n")
        .run("run p --json")
        .gives("WA")
        .says(&["expected 7"]);
}

#[test]
fn a_named_reference_is_held_against_the_problems_own() {
    let sandbox = doubling();
    sandbox
        .write("cases/p/programs/reference.rs", prints("n + n"))
        .write("slow.rs", prints(WRONG_AT_ONE))
        .run("check p --seconds 0 --reference slow.rs")
        .exits(0)
        .says(&["slow.rs and cases/p/programs/reference.rs disagree on `1`"]);
    assert!(!sandbox.path("cases/p/found").exists());
}

#[test]
fn a_named_references_answer_follows_it_in_a_fresh_clone_and_stands_once_it_is_gone() {
    let sandbox = doubling();
    sandbox
        .write("slow.rs", prints(WRONG_AT_ONE))
        .run("check p --seconds 0 --reference slow.rs")
        .exits(1)
        .says(&["answer by  slow.rs"]);
    std::fs::remove_dir_all(sandbox.path("target")).unwrap();
    // Git may check it out with other line ends.
    sandbox.write("cases/p/found/wa.out", "0\r\n");
    for (program, verdict) in [(WRONG_AT_ONE, "WA"), ("n + n", "AC"), ("n + 40", "WA")] {
        // The last one solves another problem by now, and fails this one's example.
        sandbox
            .write("slow.rs", prints(program))
            .run("run p --json")
            .gives(verdict);
    }
    sandbox
        .write("cases/p/made-by.json", "<<<<<<< HEAD")
        .run("run p")
        .exits(2)
        .says(&["cases/p/made-by.json", "line 1"]);
}

#[test]
fn a_reference_of_the_users_that_fails_an_example_is_blamed_wherever_it_is_asked() {
    let sandbox = doubling();
    sandbox
        .write("cases/p/programs/reference.rs", prints("n * 2 + 1"))
        .write("cases/p/open.in", "4");
    let before = sandbox.snapshot();
    for command in ["check p", "stress p", "run p", "gen p --save"] {
        sandbox
            .run(command)
            .exits(2)
            .says(&["programs/reference.rs does not give the answer in cases/p/1.out"]);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_second_reference_that_is_broken_or_a_copy_shields_no_mistake() {
    let sandbox = doubling();
    sandbox
        .write("cases/p/programs/reference.rs", prints(RIGHT))
        .write("solutions/p.rs", prints(WRONG_AT_ONE));
    let copy = format!("// mine\n{}", prints(WRONG_AT_ONE));
    for (second, status, reason) in [
        ("// later", 2, "no code"),
        ("not Rust", 1, "does not compile"),
        (&copy, 1, "own text"),
    ] {
        sandbox.write("cases/p/programs/reference_b.rs", second);
        let report = sandbox
            .run("check p --seconds 0 --no-save --json")
            .exits(status)
            .json();
        let second = &report["references"][1];
        assert_eq!(second["status"], "dismissed");
        assert!(second["reason"].to_string().contains(reason), "{second}");
    }
}

#[test]
fn agreeing_with_its_own_text_is_no_comparison() {
    let sandbox = doubling();
    let report = sandbox
        .run("check p --seconds 0 --reference solutions/p.rs --json")
        .exits(0)
        .json();
    assert_eq!(report["complete"], false);
    assert_eq!(report["reach"]["largest_compared_bytes"], 1);
}

#[test]
fn a_majority_of_references_gives_only_a_suspicion() {
    let sandbox = doubling();
    for (name, answer) in [
        ("a", "n + n"),
        ("b", "2 * n"),
        ("c", "if n > 1 { n * 2 } else { 0 }"),
    ] {
        sandbox.write(
            &format!("cases/p/programs/reference_{name}.rs"),
            prints(answer),
        );
    }
    sandbox.write("solutions/p.rs", prints(WRONG_AT_ONE));
    sandbox
        .run("stress p --runs 20")
        .exits(3)
        .says(&["reference_c.rs does not"]);
    assert!(!sandbox.path("cases/p/found").exists());
}

#[test]
fn an_edit_during_a_run_is_not_remembered_as_the_references_answer() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        let (began, edited) = (sandbox.path("began"), sandbox.path("edited"));
        let waiting = format!(
            "import os, time\nopen({began:?}, 'w')\nwhile not os.path.exists({edited:?}): time.sleep(0.01)\nprint(input())\n"
        );
        sandbox
            .write("cases/p/programs/reference.py", &waiting)
            .write("solutions/p.py", "print(input())")
            .write("cases/p/problem.toml", "time_limit = 60");
        sandbox
            .write("cases/p/1.in", "1")
            .write("cases/p/2.in", "2");
        let mut running = sandbox
            .command(&["run", "p", "--jobs", "1"])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        eventually("the reference", || began.exists());
        sandbox
            .write("cases/p/programs/reference.py", "print('debugging')")
            .write("edited", "");
        running.wait().unwrap();
        sandbox
            .write("cases/p/programs/reference.py", &waiting)
            .run("run p --json")
            .gives("AC");
    }
}

#[test]
fn a_helper_outside_the_programs_folder_counts_too() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        let reference = format!(
            "import sys\nsys.path.insert(0, {:?})\nimport rule\n",
            sandbox.path("mine")
        );
        sandbox
            .write("cases/p/programs/reference.py", reference)
            .write("solutions/p.py", "print(2)")
            .write("cases/p/1.in", "");
        for (helper, verdict) in [("print(1)", "WA"), ("print(2)", "AC")] {
            sandbox
                .write("mine/rule.py", helper)
                .run("run p --json")
                .gives(verdict);
        }
    }
}

#[test]
fn one_failure_of_a_reference_to_finish_is_not_remembered() {
    let sandbox = Sandbox::workspace();
    let reference = format!(
        "if std::path::Path::new({:?}).exists() {{ black_box(vec![1_u8; 1 << 60]); }} println!(\"1\");",
        sandbox.path("busy")
    );
    sandbox
        .write("cases/p/programs/reference.rs", rust(&reference))
        .write("solutions/p.rs", prints("7"))
        .write("cases/p/1.in", "1");
    let ran = sandbox
        .write("busy", "")
        .run("run p --json")
        .gives("UNCHECKED");
    assert_eq!(ran.cases("code"), ["reference-too-slow"]);
    std::fs::remove_file(sandbox.path("busy")).unwrap();
    sandbox.run("run p --json").gives("WA");
}

#[test]
fn another_solution_raises_a_suspicion_until_it_is_trusted() {
    let sandbox = doubling();
    sandbox.write("solutions/old/p.rs", prints(WRONG_AT_ONE));
    let report = sandbox
        .run("check solutions/p.rs --seconds 0 --json")
        .exits(3)
        .json();
    assert!(report["upload"].is_null() && report["ok"] == false);
    assert_eq!(report["suspect"]["verdict"], "WA", "{report}");
    let input = report["suspect"]["input_file"].as_str().unwrap();
    assert!(
        input.starts_with("target/")
            && sandbox.read(input) == "1\n"
            && !sandbox.path("cases/p/found").exists()
    );
    sandbox
        .run("check solutions/p.rs --seconds 0 --reference solutions/old/p.rs")
        .exits(1);
}

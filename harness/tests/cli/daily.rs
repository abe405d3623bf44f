//! `new` and `add`.

use crate::imports::{ARCHIVED, METADATA};
use crate::sandbox::{Sandbox, echo, has, rust};

/// Every built-in template counts tokens.
fn counting_cases(sandbox: &Sandbox) {
    sandbox
        .case("cases/p/empty", "", "0\n")
        .case("cases/p/odd", b" a  \xff\n\n-1", "3\n");
    sandbox.write("cases/p/problem.toml", "time_limit = 60\n");
}

#[test]
fn every_built_in_template_compiles_and_runs_on_any_input() {
    for (language, tool) in [
        ("rust", "rustc"),
        ("c", "gcc"),
        ("cpp", "g++"),
        ("java", "javac"),
        ("kotlin", "kotlinc"),
        ("py", "python3"),
        ("go", "go"),
        ("node", "node"),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox.write(
            "judge.toml",
            "[defaults]\njudge = 'plain'\n[languages]\nrust.in_place = '-D warnings --crate-name main'\n\
             c.in_place = '-Wall -Wextra -Werror'\ncpp.in_place = '-Wall -Wextra -Werror'\n",
        );
        sandbox
            .run(&format!("new p --language {language}"))
            .exits(0)
            .says(&["harness add p"]);
        counting_cases(&sandbox);
        if has(tool) {
            sandbox.run("run p --json").gives("AC");
        }
    }
}

#[test]
fn the_rust_template_uses_the_library_only_where_there_is_one() {
    let sandbox = Sandbox::cargo_workspace("");
    sandbox.run("new 0042").exits(0);
    assert!(
        !sandbox
            .read("solutions/src/bin/boj_42.rs")
            .contains("solutions::")
    );
    sandbox.write("solutions/src/lib.rs", "pub mod io;\n");
    sandbox.write(
        "solutions/src/io.rs",
        include_str!("../../templates/library/io.rs"),
    );
    sandbox.run("new p").exits(0);
    assert!(
        sandbox
            .read("solutions/src/bin/p.rs")
            .contains("use solutions::io;")
    );
    counting_cases(&sandbox);
    sandbox.run("run p --json").gives("AC");
}

#[test]
fn your_own_template_is_used_in_any_language_and_nothing_is_overwritten() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "judge.toml",
        "[languages.ruby]\nextensions = ['rb']\nrun = 'ruby {source}'\n",
    );
    sandbox
        .run("new p --language ruby")
        .exits(2)
        .says(&["templates/solution.rb"]);
    sandbox
        .write("templates/solution.rb", "# mine\n")
        .run("new p")
        .exits(0);
    assert_eq!(sandbox.read("solutions/p.rb"), "# mine\n");
    let before = sandbox.write("solutions/p.rb", "# solved\n").snapshot();
    for line in ["new p", "new p --language rb"] {
        sandbox.run(line).exits(0).says(&["exists already"]);
    }
    for (line, cause) in [
        ("new ../q", "cannot be an id"),
        ("new nul", "cannot be an id"),
        ("new q --language pyton", "`python`"),
        ("new build --language rust", "Cargo allows no binary"),
    ] {
        sandbox.run(line).exits(2).says(&[cause]);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn new_gathers_a_problem_from_every_archive_that_has_it() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("judge.toml", "archives = ['gone', 'ac', 'texts', 'mine']\n")
        .write("ac/testcase/boj/90001/metadata.yaml", METADATA)
        .write("ac/testcase/boj/90001/correct.rs", echo())
        .write("ac/testcase/boj/90001/additional_1.in", "2\n")
        .write("texts/problems/90001/problem.json", ARCHIVED)
        .case("mine/90001/testcases/hard", "3\n", "3\n")
        .write("mine/7번_ 따라 쓰기.json", ARCHIVED)
        .write("templates/solution.rs", echo());
    let ran = sandbox
        .run("new 90001")
        .exits(0)
        .says(&["archive gone", "harness check boj_90001"]);
    assert!(
        !ran.err.contains("special judge"),
        "the second archive brought the tolerance"
    );
    assert!(
        sandbox
            .read("cases/boj_90001/problem.toml")
            .contains("time_bonus = false")
    );
    let ran = sandbox.run("run 90001 --json").gives("AC");
    assert_eq!(ran.cases("name"), ["additional_1", "hard", "sample_1"]);
    sandbox
        .run("new 7")
        .exits(2)
        .says(&["holds boj_90001, not boj_7"]);
    sandbox
        .run("new 9000")
        .exits(0)
        .says(&["no archive has boj_9000"]);
}

#[test]
fn add_cleans_a_case_and_takes_a_missing_answer_from_the_reference() {
    let sandbox = Sandbox::workspace();
    let doubling = rust("let n = numbers()[0]; assert!(n != 0); println!(\"{}\", n * 2);");
    sandbox
        .write("cases/p/programs/reference.rs", doubling)
        .write("cases/p/open.in", "8\n");
    sandbox
        .write("in.txt", "\u{feff}5\r\n")
        .write("out.txt", "11");
    sandbox
        .run_with_input("add p", "4")
        .exits(0)
        .says(&["reference's answer: 8", "--case added_1"]);
    sandbox.run_with_input("add p", "8\n").exits(0);
    sandbox
        .run("add p --input in.txt --answer out.txt --name mine")
        .exits(0);
    let saved = [
        "added_1.in",
        "added_1.out",
        "mine.in",
        "mine.out",
        "open.out",
    ];
    assert_eq!(
        saved.map(|name| sandbox.read(&format!("cases/p/{name}"))),
        ["4\n", "8\n", "5\n", "11\n", "16\n"]
    );

    let before = sandbox.snapshot();
    sandbox
        .run_with_input("add p", "4\r\n")
        .exits(0)
        .says(&["added_1 already"]);
    for (line, typed, cause) in [
        ("add p", "", "no input"),
        ("add p", "0", "nothing was saved"),
        ("add p --input in.txt --answer -", "10", "another answer"),
        ("add p --name MINE", "6", "another name"),
        ("add p --name ../x", "6", "cannot be a file's name"),
        ("add p --input lost.txt", "", "lost.txt"),
    ] {
        sandbox.run_with_input(line, typed).exits(2).says(&[cause]);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn add_refuses_what_the_validator_rejects_unless_forced() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "cases/p/programs/validator.rs",
        rust("assert!(numbers()[0] < 10, \"too large\");"),
    );
    sandbox
        .run_with_input("add p", "10")
        .exits(2)
        .says(&["too large", "--force"]);
    sandbox
        .run_with_input("add p", "9")
        .exits(0)
        .says(&["no reference", "added_1.in with no answer"]);
    sandbox
        .run_with_input("add p --force", "10")
        .exits(0)
        .says(&["added_2.in"]);
}

#[test]
fn add_knows_an_unanswered_input_under_any_naming() {
    let sandbox = Sandbox::workspace();
    let before = sandbox
        .write("cases/p/input9.txt", "1\n")
        .write("answer", "2")
        .snapshot();
    sandbox
        .run_with_input("add p", "1")
        .exits(0)
        .says(&["case 9 already"]);
    sandbox
        .run_with_input("add p --answer answer", "1")
        .exits(2)
        .says(&["input9.txt has this input"]);
    assert_eq!(sandbox.snapshot(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn add_refuses_a_paste_that_the_terminal_has_cut() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        let pastes = "import os, subprocess, sys, termios\n\
            ours, theirs = os.openpty()\n\
            mode = termios.tcgetattr(theirs); mode[3] &= ~termios.ECHO; termios.tcsetattr(theirs, termios.TCSANOW, mode)\n\
            add = subprocess.Popen([sys.argv[1], 'add', 'p'], stdin=theirs)\n\
            os.write(ours, b'1000000 ' * 1000 + b'\\n\\x04\\x04')\n\
            sys.exit(add.wait())";
        let before = sandbox.case("cases/p/1", "", "").snapshot();
        let mut python = std::process::Command::new("python3");
        python
            .args(["-c", pastes, env!("CARGO_BIN_EXE_harness")])
            .current_dir(sandbox.path(""));
        crate::sandbox::Ran::of(&mut python)
            .exits(2)
            .says(&["too long for a terminal", "--input"]);
        assert_eq!(sandbox.snapshot(), before);
    }
}

//! Finding problems and cases, and cleaning what Windows saved.

use crate::sandbox::{Sandbox, echo, rust};

fn echoing() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", echo());
    sandbox
}

#[test]
fn cases_of_any_naming_run_in_natural_order_without_litter() {
    let sandbox = echoing();
    for (input, answer) in [
        ("10.in", "10.ans"),
        ("2.IN", "2.out"),
        ("3", "3.a"),
        ("in/4.txt", "out/4.txt"),
        ("\u{110b}\u{1168} 1.in", "예 1.out"),
    ] {
        sandbox
            .write(&format!("cases/p/{input}"), input)
            .write(&format!("cases/p/{answer}"), input);
    }
    for litter in [
        "__MACOSX/5.in",
        "._2.in",
        "2.in~",
        "2.in.bak",
        "README",
        "programs/6.in",
        "attempts/7.in",
    ] {
        sandbox.write(&format!("cases/p/{litter}"), "junk");
    }
    let ran = sandbox
        .write("cases/p/stray.out", "")
        .run("all --json")
        .gives("AC")
        .says(&["cases/p/stray.out"]);
    assert_eq!(ran.cases("name"), ["2", "3", "4", "10", "예 1"]);
    assert_eq!(
        sandbox.run("run p --case 10 --case 3 --json").cases("name"),
        ["3", "10"]
    );
    sandbox
        .run("run p --case 1")
        .exits(2)
        .says(&["no case `1`"]);
}

#[test]
fn a_solution_sees_clean_input_and_the_file_stays_as_it_was() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", rust(r#"println!("{:?}", input());"#));
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    sandbox
        .case("cases/p/1", utf16("가\r\n2"), utf16(r#""가\n2\n""#))
        .case("cases/p/2", "", r#""""#);
    let before = sandbox
        .case(
            "cases/p/3",
            "\u{feff} a \r\n\r\n",
            "\u{feff}\" a \\n\\n\"\r\n",
        )
        .snapshot();
    sandbox.run("run p --compare exact --json").gives("AC");
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn two_answers_must_agree() {
    let sandbox = echoing();
    sandbox
        .case("cases/p/1", "1", "1\n")
        .write("cases/p/1.ans", "1\r\n")
        .run("all")
        .exits(0);
    sandbox
        .write("cases/p/1.ans", "2\n")
        .run("all")
        .exits(2)
        .says(&["1.ans", "1.out"]);
}

#[test]
fn a_korean_problem_is_found_in_either_unicode_form() {
    let sandbox = Sandbox::cargo_workspace("");
    sandbox.write("solutions/src/bin/두 합.rs", echo()).case(
        "cases/두 \u{1112}\u{1161}\u{11b8}/1",
        "1",
        "1",
    );
    assert_eq!(
        sandbox.run("run 합 --json").gives("AC").json()["results"][0]["problem"],
        "두 합"
    );
}

#[test]
fn a_problem_is_named_by_a_short_id_a_path_or_the_current_folder() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/week 1/boj_1000.rs", echo())
        .case("cases/boj_1000/1", "1", "1")
        .case("cases/boj_10001/1", "", "");
    for (folder, name) in [
        ("", Some("1000")),
        ("solutions", Some("week 1/boj_1000.rs")),
        ("cases/boj_1000", None),
    ] {
        let mut command = sandbox.command(&["run", "--json"]);
        crate::sandbox::Ran::of(command.args(name).current_dir(sandbox.path(folder)))
            .gives("AC")
            .says(&["boj_1000"]);
    }
    sandbox
        .run("run boj")
        .exits(2)
        .says(&["boj_1000, boj_10001"]);
    sandbox.run("run 10001").exits(2).says(&["has no solution"]);
    sandbox
        .write("solutions/src/bin/lonely.rs", "")
        .run("list")
        .exits(0)
        .says(&["no solution", "no cases"]);
    sandbox
        .run("all")
        .exits(0)
        .says(&["a solution: boj_10001", "lonely"]);
}

#[test]
fn absurd_depths_and_sizes_are_refused() {
    let sandbox = echoing();
    sandbox
        .case("cases/p/1", "", "")
        .case(&format!("deep/{}1", "d/".repeat(40)), "", "");
    sandbox
        .run("run p --cases deep")
        .exits(2)
        .says(&["32 folders deep"]);
    std::fs::File::create(sandbox.path("cases/p/1.in"))
        .unwrap()
        .set_len((2 << 30) + 1)
        .unwrap();
    sandbox
        .run("run p")
        .exits(2)
        .says(&["cases/p/1.in", "larger than"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let sandbox = echoing();
    sandbox
        .case("cases/p/1", "1", "1")
        .case("elsewhere/2", "2", "2")
        .case("cases/q/3", "3", "3");
    let link = |target, name: &str| {
        std::os::unix::fs::symlink(target, sandbox.path("cases/p").join(name)).unwrap()
    };
    for (target, name) in [
        ("../../elsewhere", "more"),
        (".", "here"),
        ("..", "up"),
        ("gone", "notes.md"),
    ] {
        link(target, name);
    }
    assert_eq!(sandbox.run("run p --json").cases("name"), ["1", "more/2"]);
    link("gone", "4.in");
    sandbox.run("run p").exits(2).says(&["cases/p/4.in"]);
}

#[test]
fn a_pair_in_an_unknown_naming_gets_a_warning() {
    for (input, answer) in [
        ("sample_input_2.txt", "sample_output_2.txt"),
        ("3.input", "3.output"),
        ("input5", "output5"),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox
            .case("cases/p/1", "", "")
            .write(&format!("cases/p/{input}"), "");
        sandbox.write("solutions/p.rs", "fn main() {}");
        assert_eq!(sandbox.run("all").exits(0).err, "");
        sandbox
            .write(&format!("cases/p/{answer}"), "")
            .run("all")
            .exits(0)
            .says(&["naming is unknown", input]);
    }
}

#[test]
fn with_one_job_cases_run_in_order_and_one_that_is_stopped_spares_the_next() {
    let sandbox = Sandbox::workspace();
    let log = sandbox.path("log");
    let body = format!(
        r#"let n = numbers()[0];
        let note = |word| writeln!(std::fs::File::options().create(true).append(true).open({log:?}).unwrap(), "{{word}} {{n}}").unwrap();
        note("start");
        assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
        std::fs::write("left", "").unwrap();
        std::thread::sleep(Duration::from_millis(20));
        note("end");
        if n == 2 {{ print!("{{}}", "x".repeat(2000)); }} else {{ println!("{{}}", n.min(4)); }}"#
    );
    sandbox
        .write("solutions/p.rs", crate::sandbox::rust(&body))
        .write("cases/p/problem.toml", "output_limit = '1KB'");
    for n in 1..=6 {
        sandbox.case(
            &format!("cases/p/{n}"),
            format!("{n}\r\n"),
            format!("{n}\n"),
        );
    }
    let ran = sandbox.run("run p --jobs 1 --json").exits(1);
    assert_eq!(ran.cases("verdict"), ["AC", "OLE", "AC", "AC", "WA", "WA"]);
    let in_order: String = (1..=6).map(|n| format!("start {n}\nend {n}\n")).collect();
    assert_eq!(sandbox.read("log"), in_order);
}

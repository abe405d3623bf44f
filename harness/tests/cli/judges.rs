//! What real judges do: layout, named files, scores, and measured time limits.

use crate::sandbox::{Sandbox, echo, has, rust};

#[test]
fn baekjoon_takes_a_blank_for_a_line_break_and_check_warns_of_it() {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("cases/p/1", "1 2", "1\n2\n")
        .write("solutions/p.rs", echo());
    sandbox
        .run("check p")
        .exits(0)
        .says(&["other judges may not"]);
    for settings in ["compare = 'lines'", "judge = 'plain'"] {
        sandbox
            .write("cases/p/problem.toml", settings)
            .run("run p --json")
            .gives("PE");
    }
}

#[test]
fn named_files_take_the_place_of_the_standard_streams() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write(
            "cases/p/problem.toml",
            "input_file = 'a.in'\noutput_file = 'a.out'",
        )
        .case("cases/p/1", "5", "5");
    sandbox
        .write("cases/p/2.in", "6")
        .write("cases/p/programs/reference.rs", echo());
    sandbox.write(
        "solutions/p.rs",
        rust(r#"assert_eq!(input(), ""); println!("noise"); std::fs::copy("a.in", "a.out");"#),
    );
    assert_eq!(sandbox.run("run p --json").cases("verdict"), ["AC", "AC"]);
    assert_eq!(
        sandbox
            .write("solutions/p.rs", echo())
            .run("run p --json")
            .gives("WA")
            .cases("code")[0],
        "no-output-file"
    );
    sandbox
        .run("run p --command rustc")
        .exits(2)
        .says(&["--solution"]);
}

#[test]
fn a_score_passes_only_if_it_is_the_answers_own() {
    let sandbox = Sandbox::workspace();
    let checker = r#"let said = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        if said.trim() == "0" { eprintln!("partially correct (0)"); } else { eprintln!("points {said}"); std::process::exit(7) }"#;
    sandbox
        .write("cases/p/programs/checker.rs", rust(checker))
        .write("solutions/p.rs", echo());
    for points in ["0", "2.5", "40"] {
        sandbox.case(&format!("cases/p/{points}"), points, "40");
    }
    assert_eq!(
        sandbox.run("run p --json").cases("verdict"),
        ["WA", "WA", "AC"]
    );
}

#[test]
fn a_measured_time_limit_is_a_whole_number_of_steps() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write(
            "cases/p/problem.toml",
            "judge = 'plain'\nmeasured_time_limit = { times = 2, step = '7s' }",
        )
        .case("cases/p/1", "1", "1")
        .write("solutions/p.rs", echo());
    sandbox.run("run p").exits(0).says(&["not a measured one"]);
    let ran = sandbox
        .write("cases/p/attempts/ac_echo.rs", echo())
        .run("run p --json")
        .gives("AC");
    assert_eq!(ran.json()["results"][0]["time_limit_ms"], 7000.0);
}

#[test]
fn a_validator_can_be_held_to_one_exit_status() {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("cases/p/1", "1", "1")
        .write("cases/p/programs/validator.rs", rust(""));
    sandbox.run("verify p").exits(0);
    sandbox
        .write("cases/p/problem.toml", "validator_success = 42")
        .run("verify p")
        .exits(1)
        .says(&["exits with 0"]);
}

#[test]
fn python_converts_long_numbers_where_the_site_does() {
    if has("python3") {
        let sandbox = Sandbox::workspace();
        sandbox
            .write("solutions/p.py", "print(int('1' * 5000) % 10)")
            .case("cases/p/1", "", "1");
        for judge in ["baekjoon", "programmers"] {
            sandbox
                .write(
                    "cases/p/problem.toml",
                    format!("judge = '{judge}'\nfunction = false"),
                )
                .run("run p --json")
                .gives("AC");
        }
    }
}

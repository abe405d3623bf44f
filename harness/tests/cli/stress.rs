//! `stress` and `gen`.

use crate::sandbox::{Ran, Sandbox, rust};

const ARRAY: &str = "n: 1..=1000\na: [-1000..=1000; n]";
const MAXIMUM: &str = "*v[1..].iter().max().unwrap()";
const MAXIMUM_FROM_ZERO: &str = "v[1..].iter().fold(0, |a, &b| a.max(b))";
const NEGATIVES: &str = r#"let n = 5 + seed % 7; println!("{n}\n{}", vec![(-3 - seed as i64 % 5).to_string(); n].join(" "));"#;

/// Prints an expression of `v`, the numbers of the input.
fn prints(value: &str) -> String {
    rust(&format!(
        "let v = numbers(); println!(\"{{}}\", {{ {value} }});"
    ))
}

fn generator(body: &str) -> String {
    rust(&format!(
        "let seed: usize = std::env::args().nth(1).unwrap().parse().unwrap(); {body}"
    ))
}

fn problem(spec: &str, reference: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", prints(solution))
        .write("cases/p/problem.toml", "time_limit = 0.3");
    if !spec.is_empty() {
        sandbox.write("cases/p/input.spec", spec);
    }
    if !reference.is_empty() {
        sandbox.write("cases/p/programs/reference.rs", prints(reference));
    }
    sandbox
}

/// The counterexample, which must have this verdict.
fn hunt(sandbox: &Sandbox, verdict: &str) -> String {
    let found = &sandbox
        .run("stress p --runs 5000 --seed 1 --json")
        .exits(1)
        .json()["counterexample"];
    assert_eq!(found["verdict"], verdict, "{found}");
    sandbox.read(found["input_file"].as_str().unwrap())
}

#[test]
fn a_counterexample_is_shrunk_and_saved_once_and_never_over_another_file() {
    let sandbox = problem(ARRAY, MAXIMUM, MAXIMUM_FROM_ZERO);
    let before = sandbox.case("cases/p/found/wa", "1\n5", "5").snapshot();
    sandbox
        .run("stress p --runs 500 --no-save")
        .exits(1)
        .says(&["expected -1, found 0"]);
    assert_eq!(sandbox.snapshot(), before);
    assert_eq!(hunt(&sandbox, "WA"), "1\n-1\n");
    assert_eq!(sandbox.read("cases/p/found/wa-2.out"), "-1\n");
    let saved = sandbox.snapshot();
    sandbox
        .run("stress p --runs 500")
        .exits(1)
        .says(&["a case already", "run p --case found/wa-2"]);
    assert_eq!(sandbox.snapshot(), saved);
    assert_eq!(sandbox.run("all --json").cases("verdict"), ["AC", "WA"]);
}

#[test]
fn a_right_solution_passes_under_the_problems_tolerance() {
    let sandbox = problem(ARRAY, "v[1] as f64 / 7.0", "v[1] as f32 / 7.0");
    let ran = sandbox
        .write("cases/p/problem.toml", "tolerance = 1e-5")
        .run("stress p --runs 100 --json")
        .exits(0);
    assert!(
        ran.json()["runs"] == 100 && ran.json()["counterexample"].is_null(),
        "{ran:?}"
    );
}

#[test]
fn crashes_overflows_and_limits_need_no_reference() {
    assert_eq!(
        hunt(&problem("n: 0..=99", "", "9 / (v[0] - 17)"), "RE"),
        "17\n"
    );
    problem("n: 1..=10^9", "", "v[0] as i32 * 3")
        .run("stress p --runs 50")
        .exits(3)
        .says(&["715827883", "with overflow"]);
    assert_eq!(
        hunt(&problem("n: 1..=9", "", "while v[0] > 6 {} 0"), "TLE"),
        "7\n"
    );
    let hungry = problem(
        "n: 1..=9",
        "",
        "black_box(vec![1_u8; if v[0] > 3 { 60 << 20 } else { 1 }])[0]",
    );
    assert_eq!(
        hunt(
            hungry.write("cases/p/problem.toml", "memory_limit = 16"),
            "MLE"
        ),
        "4\n"
    );
    problem("n: 1..=9", "", "0")
        .run("stress p --runs 20")
        .exits(2)
        .says(&["no output was checked", "reference"]);
}

#[test]
fn a_slow_reference_still_checks_small_inputs() {
    let sandbox = problem(
        "n: 1..=10^15",
        "(0..v[0]).map(black_box).count()",
        "v[0] + (23..60).contains(&v[0]) as i64",
    );
    assert_eq!(hunt(&sandbox, "WA"), "23\n");
}

#[test]
fn the_problems_own_faults_are_reported_as_that() {
    let sandbox = problem(ARRAY, "v[5000]", MAXIMUM);
    let blames = |part: &str, status| {
        sandbox
            .run("stress p --runs 200")
            .exits(status)
            .says(&[part]);
        assert!(!sandbox.path("cases/p/found").exists());
    };
    blames("the reference cases/p/programs/reference.rs failed", 2);
    sandbox.write("cases/p/programs/reference.rs", prints(MAXIMUM));
    for (body, part, status) in [
        (
            r#"println!("2\n1");"#,
            "printed an invalid input: line 2",
            2,
        ),
        ("panic!();", "failed: panicked", 2),
        (r#"println!("1\n1");"#, "the same input for every seed", 0),
    ] {
        sandbox.write("cases/p/programs/generator.rs", generator(body));
        blames(part, status);
    }
    sandbox.write("cases/p/input.spec", "n: 1..=9\na: [1..=9; m]");
    blames("cases/p/input.spec:2:12", 2);
}

#[test]
fn a_generators_input_is_edited_only_under_a_validator() {
    let sandbox = problem("", MAXIMUM, MAXIMUM_FROM_ZERO);
    sandbox.write("cases/p/programs/generator.rs", generator(NEGATIVES));
    assert!(hunt(&sandbox, "WA").starts_with("5\n"));
    sandbox.write(
        "cases/p/programs/validator.rs",
        rust("let v = numbers(); assert!(v[0] >= 2 && v.len() as i64 == v[0] + 1);"),
    );
    assert_eq!(hunt(&sandbox, "WA"), "2\n-1 -1\n");
}

#[test]
fn a_validator_filters_what_the_description_generates() {
    let sandbox = problem("n: 1..=100", "v[0]", "v[0].min(50)");
    sandbox.write(
        "cases/p/programs/validator.rs",
        rust("assert!(numbers()[0] != 51);"),
    );
    let found: u32 = hunt(&sandbox, "WA").trim().parse().unwrap();
    assert!(found > 51, "{found}");
}

#[test]
fn an_interactor_rules_on_generated_inputs() {
    let sandbox = problem("n: 1..=100", "", "0");
    let interactor = r#"let n = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap(); print!("{n}");
        std::process::exit((input() != n).into());"#;
    let solution = r#"println!("{}", io::stdin().lines().next().unwrap().unwrap().parse::<u8>().unwrap() % 64);"#;
    sandbox
        .write("cases/p/programs/interactor.rs", rust(interactor))
        .write("solutions/p.rs", rust(solution));
    assert_eq!(hunt(&sandbox, "WA"), "64\n");
}

#[test]
fn three_loose_files_need_no_workspace() {
    let sandbox = Sandbox::new();
    let before = sandbox
        .write("a.rs", prints("1"))
        .write("b.rs", prints("2"))
        .write("g.rs", generator(NEGATIVES))
        .snapshot();
    sandbox
        .run("stress --solution a.rs --reference b.rs --generator g.rs")
        .exits(1)
        .says(&["expected 2, found 1"]);
    assert_eq!(sandbox.snapshot(), before);
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    let sandbox = problem("n: 1..=10^9", "0", "0");
    // Only the largest input fails. Once it has, every smaller one shows that it has begun, and stays.
    let [failed, shrinking] = ["failed", "shrinking"]
        .map(|name| format!("std::path::Path::new({:?})", sandbox.path(name)));
    let solution = format!(
        "if v[0] == 1_000_000_000 {{ std::fs::write({failed}, \"\"); }}
         else if {failed}.exists() {{ std::fs::write({shrinking}, \"\"); loop {{}} }} v[0] / 1_000_000_000"
    );
    sandbox
        .write("solutions/p.rs", prints(&solution))
        .write("cases/p/problem.toml", "time_limit = 300");
    let mut command = sandbox.command(&["stress", "p", "--runs", "999", "--jobs", "1"]);
    let harness = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    crate::sandbox::eventually("shrinking", || sandbox.path("shrinking").exists());
    crate::sandbox::interrupt(&harness);
    assert_eq!(harness.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(sandbox.read("cases/p/found/wa.in"), "1000000000\n");
}

#[test]
fn gen_prints_and_saves_inputs() {
    let sandbox = problem(ARRAY, "v[0]", "v[0]");
    let printed = |line: &str| sandbox.run(line).exits(0).out;
    assert_eq!(printed("gen p --seed 5"), printed("gen p --seed 5"));
    assert_ne!(printed("gen p --seed 5"), printed("gen p --seed 6"));
    let edge = printed("gen p --edge").lines().next().unwrap().to_owned();
    assert!(printed(&format!("gen p --edge {edge}")).starts_with("1\n"));
    sandbox.run("gen p --edge nonsense").exits(2).says(&[&edge]);
    printed("gen p --largest --save");
    assert_eq!(sandbox.read("cases/p/generated/largest.out"), "1000\n");
}

#[test]
fn a_failure_on_an_invalid_case_says_so() {
    let sandbox = problem(ARRAY, "", "v[3]");
    let ran: Ran = sandbox.case("cases/p/typed", "3\n1 2", "3").run("run p");
    ran.exits(1).says(&["this input is not valid: line 2"]);
}

#[test]
fn a_hunt_says_when_the_validator_left_it_nothing_large() {
    let sandbox = problem(ARRAY, MAXIMUM, &format!("0 + {MAXIMUM}"));
    sandbox.case("cases/p/1", "1\n1", "1").write(
        "cases/p/programs/validator.rs",
        rust("assert!(numbers()[0] < 9);"),
    );
    sandbox.run("check p --seconds 0.1").exits(0).says(&[
        "short of the bounds in input.spec",
        "not everything was tried",
    ]);
    let only_sevens = "let v = numbers(); assert!(v[0] < 9 || v[1..].iter().all(|&it| it == 7));";
    sandbox
        .write("cases/p/programs/validator.rs", rust(only_sevens))
        .write(
            "cases/p/programs/fixed.rs",
            rust(r#"println!("1000\n{}", ["7"; 1000].join(" "));"#),
        )
        .run("check p --seconds 0.1")
        .exits(0)
        .says(&["Every step passed"]);
}

pub fn a_slow_validator_that_refuses_everything_is_soon_given_up_on() {
    let sandbox = problem(ARRAY, MAXIMUM, &format!("0 + {MAXIMUM}"));
    sandbox.case("cases/p/1", "2\n321 123", "321").write(
        "cases/p/programs/validator.rs",
        rust("std::thread::sleep(Duration::from_millis(50)); assert!(numbers() == [2, 321, 123]);"),
    );
    let ran = sandbox
        .run("check p --seconds 0.1")
        .exits(0)
        .says(&["turned down every input"]);
    let refused = ran
        .out
        .split(" more were turned down")
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap();
    assert!(refused.parse::<u32>().unwrap() < 500, "{ran:?}");
}

#[test]
fn a_counterexample_that_was_a_case_without_an_answer_gains_one() {
    let sandbox = problem(ARRAY, "", MAXIMUM_FROM_ZERO);
    sandbox
        .write("slow.rs", prints(MAXIMUM))
        .write("cases/p/mine.in", "1\n-1\n");
    sandbox
        .run("stress p --reference slow.rs --runs 500")
        .exits(1)
        .says(&["a case already"]);
    sandbox.run("run p --json").gives("WA");
}

#[test]
fn gen_without_a_description_uses_every_program() {
    let sandbox = problem("", "", "0");
    for (name, printed) in [("generator_a", "1"), ("generator_b", "2")] {
        sandbox.write(
            &format!("cases/p/programs/{name}.rs"),
            rust(&format!("println!(\"{printed}\");")),
        );
    }
    assert_eq!(
        ["gen p --seed 4", "gen p --seed 5"].map(|line| sandbox.run(line).out),
        ["1\n", "2\n"]
    );
    sandbox.run("gen p --edge").exits(2).says(&["input.spec"]);
    for (name, printed) in [("fixed_a", "3"), ("fixed_b", "444")] {
        sandbox.write(
            &format!("cases/p/programs/{name}.rs"),
            rust(&format!("println!(\"{printed}\");")),
        );
    }
    assert_eq!(sandbox.run("gen p --largest").out, "444\n");
}

#[test]
fn the_only_run_is_never_left_to_another_worker() {
    let sandbox = problem(ARRAY, MAXIMUM, &format!("0 + {MAXIMUM}"));
    for _ in 0..10 {
        let ran = sandbox.run("stress p --runs 1 --jobs 8 --json").exits(0);
        assert_eq!(ran.json()["runs"], 1);
    }
}

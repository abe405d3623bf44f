//! Real programs, each broken in one way.

use crate::sandbox::{Ran, Sandbox, echo, rust};

fn judge(body: &str, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.rs", rust(body))
        .case("t/1", "20 22\n", "42\nok\n");
    sandbox.run(format!("run --solution a.rs --cases t --json {flags}").trim())
}

macro_rules! programs {
    ($($name:ident: $body:expr, $flags:expr => $verdict:expr, $said:expr;)*) => {
        $(#[test]
        fn $name() {
            judge($body, $flags).gives($verdict).says(&[$said]);
        })*
    };
}

programs! {
    a_right_program_is_accepted:
        r#"println!("{} \nok", numbers().iter().sum::<i64>());"#, "" => "AC", "\"ok\":true";
    a_wrong_value_is_a_wrong_answer:
        r#"println!("41\nok");"#, "" => "WA", "line 1, token 1: expected 42, found 41";
    another_layout_is_a_presentation_error:
        r#"println!("42 ok");"#, "--compare lines" => "PE", "expected a line break";
    an_endless_loop_exceeds_the_time:
        "loop {}", "--time-limit 200ms" => "TLE", "200 ms of CPU time";
    an_endless_sleep_exceeds_the_time:
        "std::thread::sleep(Duration::MAX);", "--time-limit 200ms" => "TLE", "sleeping";
    a_short_sleep_costs_no_time:
        r#"std::thread::sleep(Duration::from_millis(600)); println!("42\nok");"#, "--time-limit 400ms" => "AC", "";
    a_childs_time_counts:
        "if std::env::args().count() > 1 { loop {} }
         std::process::Command::new(std::env::current_exe().unwrap()).arg(\"child\").status();",
        "--time-limit 200ms" => "TLE", "CPU time";
    touching_too_much_exceeds_the_memory:
        r#"black_box(vec![1_u8; 56 << 20]); println!("42\nok");"#, "--memory-limit 32MB" => "MLE", "limit of 48 MB";
    a_runaway_allocation_is_stopped:
        "loop { black_box(vec![1_u8; 1 << 20]).leak(); }", "--memory-limit 32MB --time-limit 30" => "MLE", "";
    an_impossible_allocation_exceeds_the_memory:
        "black_box(vec![1_u8; 1 << 60]);", "" => "MLE", "asked for more memory";
    untouched_memory_is_free:
        r#"black_box(Vec::<u8>::with_capacity(1 << 29)); println!("42\nok");"#, "--memory-limit 32MB" => "AC", "";
    the_stack_is_as_large_as_the_memory:
        r#"fn down(n: u32) -> u8 { let pad = black_box([1; 200]); if n > 0 { down(n - 1); } black_box(&pad)[0] }
           down(300_000); println!("42\nok");"#, "" => "AC", "";
    endless_recursion_is_a_stack_overflow:
        "fn down(n: u64) -> u64 { black_box(down(n + 1)) + 1 } down(0);", "--memory-limit 32MB" => "RE", "stack overflow";
    endless_output_exceeds_the_output_limit:
        r#"loop { println!("42"); }"#, "--output-limit 100KB" => "OLE", "100 KB";
    standard_error_is_not_output:
        r#"eprint!("{}", "debug\n".repeat(500_000)); println!("42\nok");"#, "--output-limit 1KB" => "AC", "";
    a_panic_is_a_runtime_error_with_its_place:
        "black_box(numbers()[7]);", "" => "RE", "panicked at a.rs:2";
    a_failing_status_spoils_a_right_answer:
        r#"println!("42\nok"); std::process::exit(3);"#, "" => "RE", "exit status 3";
    a_crash_after_a_mismatch_is_still_seen:
        r#"print!("{}", "7\n".repeat(900_000)); std::process::abort();"#, "" => "RE", "abort";
    a_typo_is_a_compile_error:
        "no_such_function();", "" => "CE", "no_such_function";
    a_tolerance_forgives_other_digits:
        r#"println!("42.0000001 ok");"#, "--tolerance 1e-6" => "AC", "";
}

#[test]
fn memory_is_the_programs_own_peak() {
    let kib = |megabytes| {
        let ran = judge(
            &format!("drop(black_box(vec![1_u8; {megabytes} << 20]));"),
            "",
        );
        ran.cases("memory_kib")[0].parse::<u64>().unwrap()
    };
    let (idle, busy) = (kib(0), kib(100));
    assert!(
        idle < 8 << 10 && (100 << 10..108 << 10).contains(&busy),
        "{idle} and {busy} KiB"
    );
}

#[test]
fn results_are_the_same_for_any_number_of_jobs() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.rs",
        rust(r#"let n = numbers()[0]; while n == 3 {} println!("{}", n % 5);"#),
    );
    for n in 1..=6 {
        sandbox.case(&format!("t/{n}"), n.to_string(), n.to_string());
    }
    for jobs in [1, 4] {
        let run = |flags| {
            sandbox.run(&format!(
                "run --solution a.rs --cases t --time-limit 0.1 --jobs {jobs} {flags}"
            ))
        };
        assert_eq!(
            run("--json").gives("TLE").cases("verdict"),
            ["AC", "AC", "TLE", "AC", "WA", "WA"]
        );
        assert_eq!(
            run("--json --fail-fast").cases("verdict"),
            ["AC", "AC", "TLE", "SKIPPED", "SKIPPED", "SKIPPED"]
        );
    }
}

#[test]
fn a_run_that_checked_nothing_is_not_a_pass() {
    let sandbox = Sandbox::workspace();
    sandbox.run("all").exits(2).says(&["nothing to judge"]);
    sandbox
        .write("solutions/p.rs", echo())
        .write("cases/p/notes.md", "");
    sandbox.run("all").exits(2).says(&["lack of cases"]);
    sandbox.run("run p").exits(2).says(&["no cases in cases/p"]);
    sandbox.write("cases/p/1.in", "shown\n");
    sandbox.run("all --json").gives("UNCHECKED");
    sandbox
        .run("all")
        .says(&["output  shown", "1 unchecked", "nothing was checked"]);
    sandbox.case("cases/p/2", "2", "2");
    assert_eq!(
        sandbox.run("all --json").gives("AC").cases("verdict"),
        ["UNCHECKED", "AC"]
    );
}

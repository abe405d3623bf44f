//! The worst case, growth, and how far `check` says that it reached.

use crate::sandbox::{Sandbox, rust};

const ARRAY: &str = "n: 1..=100_000\na: [1..=10^9; n]";
const SUM: &str = "v[1..].iter().sum::<i64>()";

fn prints(value: &str) -> String {
    rust(&format!(
        "let v = numbers(); let n = v[0] as usize; println!(\"{{}}\", {{ {value} }});"
    ))
}

fn problem(spec: &str, reference: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::optimising_workspace();
    sandbox
        .write("cases/p/input.spec", spec)
        .write("cases/p/problem.toml", "time_limit = 0.5");
    sandbox
        .write("cases/p/programs/reference.rs", prints(reference))
        .write("solutions/p.rs", prints(solution));
    sandbox
}

#[test]
fn only_a_check_at_the_bounds_with_outputs_compared_passes_every_step() {
    let sandbox = problem("n: 1..=3000\na: [1..=9; n]", SUM, &format!("0 + {SUM}"));
    sandbox
        .case("cases/p/1", "1\n5", "5")
        .run("check p --seconds 0")
        .exits(0)
        .says(&["reached the bounds in input.spec", "Every step passed"]);
    let reach = || sandbox.run("check p --seconds 0 --json").exits(0).json()["reach"].clone();
    assert_eq!(
        reach(),
        serde_json::json!({ "source": "spec", "at_bounds": true, "largest_bytes": 6005, "largest_compared_bytes": 6005, "lines_not_run": if cfg!(target_os = "linux") { serde_json::json!([]) } else { reach()["lines_not_run"].clone() } })
    );

    for (removed, next) in [
        ("programs/reference.rs", "--reference FILE"),
        ("input.spec", "describe p --save"),
    ] {
        std::fs::remove_file(sandbox.path(&format!("cases/p/{removed}"))).unwrap();
        let ran = sandbox
            .run("check p --seconds 0")
            .exits(0)
            .says(&["not everything was tried", next]);
        assert!(!ran.out.contains("Every step passed"));
    }
    assert_eq!(reach()["source"], "cases");
}

#[test]
fn a_slow_solution_is_stopped_below_the_largest_size() {
    let cubic = "(0..n).flat_map(|i| (0..i).flat_map(|j| 0..j)).map(black_box).count(); v[1..].iter().sum::<i64>()";
    let sandbox = problem(ARRAY, SUM, cubic);
    let report = sandbox.run("check p --seconds 0 --json").exits(1).json();
    assert_eq!(report["failure"]["verdict"], "TLE", "{report}");
    let n: u32 = sandbox
        .read("cases/p/found/tle.in")
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(n < 100_000, "{n}");
    assert_eq!(report["reach"]["at_bounds"], false);
}

#[test]
fn a_mistake_at_the_middle_sizes_is_found() {
    let sandbox = problem(
        ARRAY,
        SUM,
        &format!("{SUM} + (300..600).contains(&n) as i64"),
    );
    sandbox.run("stress p --seconds 600").exits(1);
    assert!(
        sandbox
            .read("cases/p/found/wa.in")
            .lines()
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
            < 600
    );
}

#[test]
fn an_unmarked_graph_becomes_a_path_with_the_heaviest_weights() {
    let spec = "n: 2..=2000, m: 1..=2000\nrepeat m { u: 1..=n, v: 1..=n except u, w: 1..=10^6 }";
    let distances = |infinity: &str| {
        format!(
            "let mut d = vec![{infinity}; n + 1]; d[1] = 0;
             loop {{ let before = d.clone();
                for e in v[2..].chunks(3) {{ d[e[1] as usize] = d[e[1] as usize].min(d[e[0] as usize] + e[2]); }}
                if d == before {{ break }} }}
             d.into_iter().filter(|&it| it < {infinity}).max().unwrap()"
        )
    };
    let sandbox = problem(
        spec,
        &distances("1_i64 << 60"),
        &distances("1_500_000_000_i64"),
    );
    let report = sandbox
        .run("check p --time-limit 30 --json")
        .exits(1)
        .json();
    assert_eq!(report["failure"]["verdict"], "WA", "{report}");
}

#[test]
fn a_draft_raises_a_suspicion_until_it_is_confirmed() {
    let sandbox = Sandbox::optimising_workspace();
    sandbox
        .write(
            "cases/p/statement.md",
            "## 입력\n\n첫째 줄에 N(1 ≤ N ≤ 50)이 주어진다.\n",
        )
        .case("cases/p/1", "4", "3");
    sandbox.write("solutions/p.rs", prints("12 / (v[0] % 50)"));
    let report = sandbox.run("check p --seconds 0 --json").exits(3).json();
    assert!(
        report["reach"]["source"] == "statement"
            && report["suspect"]["verdict"] == "RE"
            && report["complete"] == false,
        "{report}"
    );
    sandbox.run("check p --seconds 0").exits(3).says(&[
        "suspicion",
        "N: 1..=50",
        "describe p --save",
    ]);
    assert!(!sandbox.path("cases/p/found").exists());
    sandbox.run("describe p --save").exits(0);
    sandbox
        .run("describe p --save")
        .exits(2)
        .says(&["input.spec exists"]);
    sandbox.run("check p --seconds 0").exits(1);
    assert_eq!(sandbox.read("cases/p/found/re.in"), "50\n");
}

#[test]
fn an_edge_that_the_validator_turns_down_is_tried_at_the_largest_size_that_it_takes() {
    let wrong = "if v[0] == v[1] && v[0] > 8_000_000 { 0 } else { 1 }";
    let sandbox = problem("a: 1..=10^18, b: 1..=10^18", "1", wrong);
    sandbox.write(
        "cases/p/programs/validator.rs",
        rust("let v = numbers(); assert!(v[0] != v[1] || v[0] <= 10_000_000);"),
    );
    let report = sandbox.run("check p --json").exits(1).json();
    assert_eq!(report["failure"]["verdict"], "WA", "{report}");
}

#[test]
fn a_check_that_ends_early_counts_the_small_sizes_that_it_reached() {
    let sandbox = Sandbox::optimising_workspace();
    sandbox
        .write("solutions/p.rs", prints("1 / (v[0] - 2) * 0"))
        .write(
            "cases/p/statement.md",
            "The first line has N (1 ≤ N ≤ 3,000). The second line has N integers A (1 ≤ A ≤ 9).",
        )
        .case("cases/p/1", "3\n5 6 7", "0");
    let ran = sandbox.run("check p").exits(3).says(&["N reached only "]);
    assert!(!ran.out.contains("reached only 0"), "{ran:?}");
}

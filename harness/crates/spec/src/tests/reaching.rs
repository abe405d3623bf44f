//! Sizes: how large they can be, that some input gets there, and how a recipe is scaled.

use harness_walk::generate::fit::fit;

use super::{Recipe, Spec, spec};
use crate::{LARGEST_INPUT, Retest, Shortfall};

const GRID: &str = "h: 1..=10^4, w: 1..=10^4\nrequire h * w <= 10^4\nrepeat h { [0..=1; w] }";
const TESTS: &str = "t: 1..=100\nrepeat t where sum(n) <= 5000 { n: 1..=9000\n[1..=9; n] }";
const GRAPH: &str =
    "n: 2..=1000, m: 1..=3000\nrepeat m where simple(u, v), connected(u, v) { u: 1..=n, v: 1..=n }";

fn made(spec: &Spec, recipe: &Recipe) -> Vec<i64> {
    spec.make(recipe, LARGEST_INPUT).unwrap().measure.sizes
}

#[test]
fn each_size_has_the_bound_that_its_conditions_leave_and_some_edge_reaches_it() {
    let table: [(&str, &[(&str, i64)]); 14] = [
        (GRID, &[("h", 10_000), ("w", 10_000)]),
        (TESTS, &[("t", 100), ("n", 5000)]),
        (GRAPH, &[("n", 1000), ("m", 3000)]),
        ("n: 1..=10^6", &[("n", 1_000_000)]),
        (
            "a: 1..=99, b: 1..=99\nrequire a + b <= 50",
            &[("a", 49), ("b", 49)],
        ),
        ("n: 1..=1000\nrequire n % 2 == 1\n[1..=9; n]", &[("n", 999)]),
        (
            "n: 1..=30, m: 0..=10^9\nrepeat m where simple(u, v) { u: 1..=n, v: 1..=n }",
            &[("n", 30), ("m", 435)],
        ),
        (
            "s: string(\"a-z\", 1..=500), k: 1..=10^9",
            &[("len(s)", 500), ("k", 1_000_000_000)],
        ),
        (
            "n: 1..=10^6-1, p: n+1..=10^6\nrequire prime(p)",
            &[("n", 999_998), ("p", 999_983)],
        ),
        ("n: 1..=9\n[string(\"a\", 1..=9); 0]", &[("n", 9)]),
        ("a: 1..=10^100", &[("len(a)", 101)]),
        (
            "t: 0..=9\nrepeat t where sum(c) <= 600 { h: 1..=100, w: 1..=900\nlet c = h * w\nrepeat h { string(\"ab\", w) } }",
            &[("t", 9), ("h", 100), ("w", 600)],
        ),
        (
            "n: 2..=50, k: 1..=n\nrepeat n { c: 0 | 3 | 7 except 7, [1..=9; c] }",
            &[("n", 50), ("c", 3)],
        ),
        (
            "q: 1..=20\nrepeat q {\n| 1, k: 1..=30, [1..=9; k]\n| 2\n}",
            &[("q", 20), ("k", 30)],
        ),
    ];
    for (text, bounds) in table {
        let spec = spec(text);
        let sizes = spec.sizes();
        let found: Vec<(&str, i64)> = sizes
            .iter()
            .map(|size| (&*size.name, size.largest))
            .collect();
        assert_eq!(found, bounds, "{text}");
        let mut reach = spec.reach();
        for recipe in spec
            .edges()
            .iter()
            .filter(|recipe| recipe.is_large())
            .take(5)
        {
            let generated = spec.make(recipe, LARGEST_INPUT).unwrap();
            assert_eq!(
                spec.measure(&generated.input).as_ref(),
                Some(&generated.measure)
            );
            reach.add(&generated.measure);
        }
        assert_eq!(reach.shortfalls(), [], "{text}");
    }
}

#[test]
fn a_shortfall_names_the_size_and_sizes_must_also_be_large_together() {
    let spec = spec("h: 1..=30, w: 1..=30\nrepeat h { string(\"a\", w) }");
    let mut reach = spec.reach();
    reach.add(
        &spec
            .measure(format!("30 1\n{}", "a\n".repeat(30)).as_bytes())
            .unwrap(),
    );
    assert_eq!(
        reach.shortfalls(),
        [Shortfall::Size {
            name: "w".into(),
            reached: 1,
            largest: 30
        }]
    );
    reach.add(
        &spec
            .measure(format!("1 30\n{}", "a".repeat(30)).as_bytes())
            .unwrap(),
    );
    assert_eq!(reach.shortfalls(), [Shortfall::NeverTogether]);
    assert_eq!(spec.measure(b"31 1"), None);
}

#[test]
fn values_are_shortened_before_a_size_is_lowered() {
    for text in [
        "n: 1..=10^4\n[-10^18..=10^18; n]",
        "n: 1..=10^4\nrepeat n { 1..=10^18 }",
        "n: 1..=5000\n[1..=10^18; n] where distinct",
    ] {
        let spec = spec(text);
        let generated = spec.make(&spec.largest(1), 30_000).unwrap();
        assert_eq!(generated.measure.sizes, [spec.sizes()[0].largest], "{text}");
    }
}

#[test]
fn huge_bounds_are_reached_by_a_few_edges_and_the_others_stay_quick() {
    let plans = |text| {
        let spec = spec(text);
        let large = spec.edges().into_iter().filter(Recipe::is_large);
        large
            .map(|recipe| {
                Vec::from_iter(
                    fit(&spec.0, &recipe, LARGEST_INPUT)
                        .chosen
                        .into_iter()
                        .flatten(),
                )
            })
            .collect::<Vec<_>>()
    };
    let numbers = plans("n: 1..=3*10^7\n[1..=10^9; n]");
    assert_eq!(numbers[0], [30_000_000]);
    assert!(
        numbers[1..]
            .iter()
            .all(|sizes| (700_000..=4_200_000).contains(&sizes[0])),
        "{numbers:?}"
    );
    let tests = plans("t: 1..=10^5\nrepeat t { n: 1..=10^6\n[1..=10^9; n] }");
    assert!(
        tests[..4].iter().any(|sizes| sizes[0] == 100_000)
            && tests[..4].contains(&vec![1, 1_000_000])
    );
}

#[test]
fn a_recipe_keeps_its_proportions_at_another_scale() {
    let graph = spec(GRAPH);
    let tenth = graph.largest(1).scaled(0.1);
    assert_eq!(made(&graph, &tenth), [100, 300]);
    assert_eq!(made(&graph, &tenth.scaled(0.003)), [3, 3]);
    assert_eq!(made(&graph, &tenth.scaled(1.0)), [1000, 3000]);
    let [n, m] = &graph.sizes()[..] else { panic!() };
    assert_eq!(made(&graph, &tenth.with_size(m, 2000)), [100, 2000]);
    assert_eq!(made(&graph, &tenth.with_size(n, 500)), [500, 499]);

    let grid = spec(GRID);
    let square = grid
        .edges()
        .into_iter()
        .find(|it| it.name() == "largest-h-root")
        .unwrap();
    assert_eq!(made(&grid, &square), [100, 100]);
    assert_eq!(made(&grid, &square.scaled(0.5)), [50, 50]);
    let lone = spec("n: 1..=10^6");
    assert_eq!(made(&lone, &lone.largest(1).scaled(0.25)), [250_000]);
}

#[test]
fn shrinking_by_size_comes_near_the_least_size_in_a_few_tests() {
    for text in [
        "n: 1..=8000\n[1..=10^9; n]",
        "n: 1..=8000\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n }",
        "n: 1..=8000\npermutation(n)",
        "string(\"a-z\", 1..=8000)",
        "n: 1..=8000",
    ] {
        for least in [300, 5000] {
            let spec = spec(text);
            let input = spec.generate(&spec.largest(1), LARGEST_INPUT).unwrap();
            let size = |input: &[u8]| spec.measure(input).unwrap().sizes[0];
            let mut tests = 0;
            let shrunk = spec.shrink_sizes(&input, &mut |input| {
                tests += 1;
                if size(input) >= least {
                    Retest::Fails
                } else {
                    Retest::Passes
                }
            });
            assert!(
                (least..=least * 3 / 2).contains(&size(&shrunk)) && tests <= 7,
                "{text}: {} in {tests}",
                size(&shrunk)
            );
        }
    }
}

//! The shapes and patterns that make inputs hard, and how they combine.

use std::collections::HashSet;

use super::{BUDGET, Recipe, Spec, generated, numbers, spec};
use crate::Generated;
use crate::summary::{Feature, Look, Shape};

const ROADS: &str =
    "n: 2..=1000, m: 1..=3000\nrepeat m { u: 1..=n, v: 1..=n except u, w: 1..=10^6 }";

fn edge(spec: &Spec, name: &str) -> Generated {
    let recipe = spec
        .edges()
        .into_iter()
        .find(|recipe| recipe.name() == name);
    spec.make(&recipe.expect(name), BUDGET).unwrap()
}

fn text(spec: &Spec, name: &str) -> String {
    String::from_utf8(edge(spec, name).input).unwrap()
}

#[test]
fn unmarked_edges_make_a_path_with_the_heaviest_weights() {
    let path = edge(&spec(ROADS), "largest-path");
    let rows = &numbers(&path.input)[1..];
    assert!(
        rows.iter()
            .all(|row| row[1] == row[0] + 1 && row[2] == 1_000_000)
    );
    assert_eq!(rows.iter().collect::<HashSet<_>>().len(), 999);
}

#[test]
fn each_later_route_into_a_funnel_is_shorter() {
    let rows = numbers(&edge(&spec(ROADS), "largest-funnel").input);
    let mut routes: Vec<(i128, i128)> = rows[1..]
        .iter()
        .filter(|row| row[1] == 501)
        .map(|row| (row[0], row[0] - 1 + row[2]))
        .collect();
    routes.sort_unstable();
    routes.dedup();
    assert!(routes.len() == 500 && routes.is_sorted_by(|a, b| a.1 >= b.1));
    assert_eq!(
        rows[1..]
            .iter()
            .filter(|row| row[0] == 501)
            .collect::<HashSet<_>>()
            .len(),
        499
    );
}

#[test]
fn every_shape_suits_every_kind_of_graph_at_its_full_size() {
    let conditions = [
        "simple(u, v)",
        "simple(u, v), connected(u, v)",
        "distinct(u, v)",
        "acyclic(u, v)",
        "connected(u, v)",
    ];
    for (condition, edges) in conditions
        .into_iter()
        .flat_map(|it| [(it, 25), (it, 40), (it, 190)])
        .chain([("distinct(u, v)", 400)])
    {
        let spec = spec(&format!(
            "n: 20, m: {edges}\nrepeat m where {condition} {{ u: 1..=n, v: 1..=n }}"
        ));
        let mut shapes = Vec::new();
        for seed in 0..130 {
            if let [Feature::Graph { shape, .. }] = spec
                .make(&spec.mixed(seed), BUDGET)
                .unwrap()
                .summary
                .features[..]
            {
                shapes.push(shape);
            }
        }
        assert!(
            Shape::ALL.iter().all(|shape| shapes.contains(shape)),
            "{condition}, {edges}"
        );
        assert!(
            shapes.len() > 90,
            "{condition}, {edges}: only {} kept their shape",
            shapes.len()
        );
    }
}

#[test]
fn a_shape_gets_one_large_test_or_a_square_where_sizes_compete() {
    let tests = spec(
        "t: 1..=50\nrepeat t where sum(n) <= 500 { n: 2..=500\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n } }",
    );
    assert_eq!(edge(&tests, "largest-path").measure.sizes, [1, 500]);
    let grid = spec("h: 1..=900, w: 1..=900\nrequire h * w <= 900\nrepeat h { string(\".#\", w) }");
    assert_eq!(edge(&grid, "largest-corridor").measure.sizes, [30, 30]);
}

#[test]
fn a_summary_leaves_out_a_pattern_that_the_conditions_undid() {
    let words = spec("repeat 500 where distinct(s) { s: string(\"a-z\", 9..=10) }");
    assert_eq!(edge(&words, "largest-odd-middle").summary.features, []);
}

#[test]
fn the_ends_of_edges_are_found_in_a_choice() {
    let spec = spec("n: 1..=50, q: 1..=9\nrepeat q {\n| 0, a: 1..=n, b: 1..=n\n| 1, x: 1..=n\n}");
    let rows = numbers(&edge(&spec, "largest-star").input);
    assert!(rows[1..].iter().any(|row| row[0] == 0));
    assert!(
        rows[1..]
            .iter()
            .zip(2..)
            .all(|(row, leaf)| row[0] == 1 || row[1..] == [1, leaf])
    );
}

#[test]
fn a_pattern_half_as_long_as_its_text_matches_all_but_its_last_letter() {
    let search = spec("t: string(\"a-z\", 1..=10)\np: string(\"a-z\", 1..=10)");
    assert_eq!(text(&search, "largest-near-match"), "aaaaaaaaaa\naaaab\n");
    assert_eq!(text(&search, "largest-all-match"), "aaaaaaaaaa\naaaaa\n");
    let same = spec("n: 1..=500\ns: string(\"a-z\", n)\nt: string(\"a-z\", n)\nrequire s == t");
    assert_eq!(edge(&same, "largest-random").measure.sizes, [500]);
}

#[test]
fn a_grid_takes_its_floor_from_its_conditions() {
    let maze = spec(
        "h: 2..=5, w: 2..=4\nrepeat h { g: string(\"01\", w) }\nrequire g[0][0] == \"1\", g[h-1][w-1] == \"1\"",
    );
    assert_eq!(
        text(&maze, "largest-corridor"),
        "5 4\n1111\n0001\n1111\n1000\n1111\n"
    );
    assert_eq!(
        text(&maze, "largest-chequer"),
        "5 4\n1010\n0101\n1010\n0101\n1011\n"
    );
    let heights = spec("h: 1..=2, w: 1..=3\nrepeat h { [1..=100; w] }");
    assert_eq!(
        text(&heights, "largest-downhill"),
        "2 3\n100 67 34\n67 34 1\n"
    );
}

#[test]
fn keys_crowd_the_bucket_that_a_table_of_their_number_has() {
    for condition in ["", " where distinct"] {
        let keys = numbers(
            &edge(
                &spec(&format!("[1..=10^9; 20_000]{condition}")),
                "largest-collide-cpp",
            )
            .input,
        )
        .remove(0);
        let different: HashSet<i128> = keys.iter().copied().collect();
        assert!((10_274..=20_753).contains(&different.len()));
        assert!(different.iter().filter(|&key| key % 20_753 == 0).count() > 9000);
    }
}

#[test]
fn lone_numbers_are_tried_as_primes_and_powers_of_two() {
    let spec = spec("n: 1..=10^6");
    let found = ["prime", "power-of-two", "all-bits", "composite"]
        .map(|name| text(&spec, &format!("largest-{name}")));
    assert_eq!(found, ["999983\n", "524288\n", "524287\n", "720720\n"]);
}

#[test]
fn shapes_values_and_sizes_combine_freely() {
    let spec = spec("n: 2..=40, m: 1..=60\nrepeat m { u: 1..=n, v: 1..=n, w: 1..=99 }");
    let mut seen = HashSet::new();
    for seed in 0..1500 {
        let generated = spec.make(&spec.mixed(seed), BUDGET).unwrap();
        if let [
            Feature::Graph {
                shape: shape @ (Shape::Path | Shape::Star),
                weights: Some(look @ (Look::Largest | Look::Smallest)),
                ..
            },
        ] = generated.summary.features[..]
        {
            seen.insert(format!("{shape:?} {look:?}"));
        }
        if let [40 | 2, 60 | 1] = generated.measure.sizes[..] {
            seen.insert(format!("{:?}", generated.measure.sizes));
        }
    }
    assert!(seen.len() >= 7, "{seen:?}");
}

#[test]
fn climbing_through_neighbours_finds_a_rare_combination() {
    let spec = spec("a: [1..=99; 30]\nb: [1..=99; 30]\nc: [1..=99; 30]");
    let score = |recipe: &Recipe| {
        let rows = numbers(&spec.generate(recipe, BUDGET).unwrap());
        let rises = rows[2].windows(2).filter(|pair| pair[0] < pair[1]).count() as i128;
        rows[0].iter().sum::<i128>() - rows[1].iter().sum::<i128>() + 100 * rises
    };
    let mut best = spec.mixed(0);
    for seed in 0..300 {
        let next = spec.neighbour(&best, seed);
        if score(&next) > score(&best) {
            best = next;
        }
    }
    assert_eq!(score(&best), 30 * 98 + 2900);
}

#[test]
fn one_column_of_pairs_rises_while_the_other_falls() {
    for text in [
        "n: 1..=1000\nrepeat n where distinct(a), distinct(b) { a: 1..=n, b: 1..=n }",
        "n: 1..=1000\nrepeat n { weight: 1..=10^6, price: 1..=10^6 }",
    ] {
        let spec = spec(text);
        let is_opposed = |recipe: &Recipe| {
            let rows = numbers(&generated(&spec, recipe, 1 << 20)).split_off(1);
            let is_step = |two: &[Vec<i128>]| two[0][0] < two[1][0] && two[0][1] > two[1][1];
            rows.windows(2).filter(|two| is_step(two)).count() > 900
        };
        assert!(spec.edges().iter().any(is_opposed), "{text}");
    }
}

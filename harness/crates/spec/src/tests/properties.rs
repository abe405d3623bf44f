//! What holds for every description: those of the manual, and some awkward ones.

use std::collections::HashSet;

use fastrand::Rng;

use super::{Recipe, Spec, generated, relations, spec};
use crate::Retest;

const BUDGET: usize = 20_000;
const AWKWARD: &[&str] = &[
    relations::RISING,
    relations::INTERVALS,
    relations::WORDS,
    relations::MATRIX,
    relations::BRACKETS,
    relations::PRIMES,
    relations::PARENTS,
    relations::DIFFERENT,
    "-2^63..=2^63-1, [-2^63..=2^63-1; 3] where distinct, x: -10^40..=10^40",
    "n: 0..=50\n[1..=n; n] where descending\npermutation(0..=n-1)",
    "n: 2..=50\np: permutation(n)\nrequire p[0] != 1, p[n-1] < n",
    "n: 1..=50, s: 1..=500\na: [1..=20; n] where sum(a) == s",
    "n: 1..=50\na: [1..=999; n] where sorted, sum(a) <= 2000",
    "n: 1..=50\na: [-9..=9; n] where min(a) == -3, max(a) < 5",
    "n: 1..=50\n[-99..=99 except 0; n] where sorted, distinct",
    "n: 1..=50\ns: string(\"()\", 2*n) where count(s, \"(\") == n",
    "n: 1..=30\nrepeat n where distinct(g) { g: [1..=n*n; n] }",
    "n: 1..=30\nrepeat n where count(g, 2) <= 3, count(g, 1) >= 1 { g: [0 | 1 | 2 | 9; n] }",
    "n: 1..=9\nrepeat n { g: string(\".#\", n) }\ny: 1..=n, x: 1..=n\nrequire g[y-1][x-1] == \".\"",
    "n: 1..=99\nrepeat n-1 where tree(u, v) { u: 1..=n, v: u+1..=n }",
    "n: 1..=99\nrepeat n-1 where tree(u, v), distinct(v) { u: 1..=n, v: 1..=n }",
    "n: 1..=99\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 2..=n }",
    "n: 1..=20, m: 0..=999\nrepeat m where distinct(u, v), connected(u, v) { u: 1..=n, v: 1..=n }",
    "n: 1..=20, m: 0..=999\nrepeat m where simple(u, v), acyclic(u, v), sorted(u) { u: 1..=n, v: 1..=n }",
    "n: 1..=50\nrepeat n where distinct(x), distinct(y), sorted(x) { x: 1..=n, y: 1..=60 }",
    "n: 1..=50\nrepeat n where sorted(l) { l: 1..=99, r: l+1..=99 }",
    "n: 1..=20\n1..=n!",
    "n: 9..=99\nrepeat n { a: -99..=99, b: -99..=99, c: 0..=9\nrequire 5 < a - b, n - (a + c) >= 20 }",
    "n: 1..=99\nrepeat n where distinct(s, k), distinct(t) { s: string(\"ab\", 0..=9), k: 1..=2\nt: 1..=k*99 }",
    "m: 1..=50\nrepeat m where acyclic(u, v) { u: -10^9..=10^9, v: -10^9..=10^9 }",
    "n: 1..=10\n[1..=9; 2^n]",
    "a: 1..=10^9, b: 1..=10^9, c: 1..=10^9\nrequire a + b == c, gcd(a, b) == 1, a % 1000 == 0",
    "repeat 0..=9 { a: 0..=1, b: 0..=1 }\n0, 0",
    "t: 1..=9\nrepeat t {\n\"\"\nn: 1..=3\n| { 1\nrepeat n { -1.5..=1.5 } }\n| 2, x: 1..=n except 1\n}",
    "n: 1..=9\na: [1..=9; n]\nk: 1..=sum(a)\nrepeat i in 0..=n-1 { i+1, [1..=k; a[i]] }",
    "n: 1..=50\nrepeat n { string(\"가-힣\", 1..=3) ~ \"-\" ~ 000..=999, string(\"a \", 1..=5) }",
];

pub fn descriptions() -> Vec<String> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/input-spec.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let blocks = manual
        .split("```spec")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let all: Vec<String> = blocks
        .chain(AWKWARD.iter().copied())
        .map(str::to_owned)
        .collect();
    assert!(
        all.len() > AWKWARD.len() + 10,
        "the manual's examples were not found"
    );
    all
}

#[test]
fn every_recipe_gives_a_valid_input_within_the_budget() {
    for text in descriptions() {
        let spec = spec(&text);
        for recipe in spec
            .edges()
            .into_iter()
            .chain((0..100).map(|step| Recipe::random(1, 3 * step)))
            .chain((0..40).map(|seed| spec.mixed(seed).scaled(0.7f64.powi(seed as i32))))
        {
            let input = generated(&spec, &recipe, BUDGET);
            assert_eq!(spec.validate(&input), Ok(()), "{text}");
            assert!(input.len() <= BUDGET, "{text}");
        }
    }
}

#[test]
fn edges_are_few_have_their_own_file_names_and_end_with_the_large_ones() {
    for text in descriptions() {
        let edges = spec(&text).edges();
        let names: HashSet<String> = edges
            .iter()
            .map(|recipe| recipe.name().to_lowercase())
            .collect();
        assert!(names.len() == edges.len() && edges.len() <= 72, "{text}");
        assert!(
            names
                .iter()
                .flat_map(|name| name.chars())
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        );
        assert!(
            edges.is_sorted_by_key(Recipe::is_large) && edges.last().is_some_and(Recipe::is_large),
            "{text}"
        );
    }
}

#[test]
fn every_candidate_of_the_shrinker_is_valid_and_new_and_the_last_failure_is_kept() {
    let mut rng = Rng::with_seed(1);
    for text in descriptions() {
        let spec = spec(&text);
        for _ in 0..6 {
            let mut best = generated(&spec, &Recipe::random(rng.u64(..), 100), 2000);
            let (input, mut seen, odds) =
                (best.clone(), HashSet::from([best.clone()]), rng.u32(2..30));
            let shrunk = spec.shrink(&input, &mut |candidate| {
                assert_eq!(spec.validate(candidate), Ok(()), "{text}");
                assert!(seen.len() <= 200, "tested after Stop");
                assert!(seen.insert(candidate.to_vec()), "{text}");
                match rng.u32(..odds) {
                    _ if seen.len() > 200 => return Retest::Stop,
                    0 => best = candidate.to_vec(),
                    _ => return Retest::Passes,
                }
                Retest::Fails
            });
            assert_eq!(shrunk, best, "{text}");
        }
    }
}

fn mutated(rng: &mut Rng, text: &[u8]) -> Vec<u8> {
    const PIECES: [&str; 16] = [
        "0",
        "-",
        "9223372036854775807",
        "^99",
        "n",
        " ",
        "\n",
        ",",
        "{",
        "}",
        "[",
        "\"",
        "|",
        "~",
        ".5",
        "가",
    ];
    let start = rng.usize(..=text.len());
    let end = text.len().min(start + rng.usize(..3));
    let piece = if rng.bool() {
        PIECES[rng.usize(..PIECES.len())]
    } else {
        ""
    };
    [&text[..start], piece.as_bytes(), &text[end..]].concat()
}

#[test]
fn a_mutated_description_gives_a_valid_input_or_an_error_under_any_recipe() {
    let mut rng = Rng::with_seed(3);
    for text in descriptions() {
        let changed = std::iter::repeat_with(|| mutated(&mut rng, text.as_bytes()));
        let specs: Vec<Spec> = changed
            .filter_map(|it| Spec::parse(&String::from_utf8_lossy(&it)).ok())
            .take(6)
            .collect();
        for spec in specs {
            let (edges, sizes) = (spec.edges(), spec.sizes());
            let edge = &edges[rng.usize(..edges.len())];
            let mut recipes = vec![
                spec.neighbour(edge, rng.u64(..)),
                spec.mixed(rng.u64(..)).scaled(rng.f64()),
            ];
            if let Some(size) = rng.choice(&sizes) {
                recipes.push(edge.with_size(size, rng.i64(..) >> rng.u32(..64)));
            }
            for input in recipes
                .iter()
                .filter_map(|recipe| spec.generate(recipe, 1000).ok())
            {
                let shrunk = spec.shrink_sizes(&input, &mut |_| Retest::Fails);
                assert!(
                    spec.measure(&shrunk).is_some() && input.len() <= 1000,
                    "{}",
                    spec.0.text
                );
            }
        }
    }
}

#[test]
fn mutated_descriptions_and_inputs_get_a_verdict_with_a_real_place() {
    let mut rng = Rng::with_seed(2);
    for text in descriptions() {
        let original = spec(&text);
        let input = generated(&original, &Recipe::random(2, 40), 2000);
        for _ in 0..100 {
            let changed = String::from_utf8_lossy(&mutated(&mut rng, text.as_bytes())).into_owned();
            match Spec::parse(&changed) {
                Ok(spec) => assert!(
                    spec.validate(&input)
                        .err()
                        .is_none_or(|fault| fault.spec_line > 0)
                ),
                Err(error) => assert!(changed.get(error.span).is_some(), "{changed}"),
            }
            let changed = mutated(&mut rng, &input);
            if let Err(violation) = original.validate(&changed) {
                assert!(
                    violation.line <= changed.split(|&byte| byte == b'\n').count(),
                    "{text}"
                );
                assert!(violation.spec_line <= text.lines().count(), "{text}");
            }
        }
    }
}

//! Whole hunts, with a predicate in place of a wrong solution: find the bug, then shrink it.

use super::{CITY, Recipe, generated, numbers, spec};
use crate::Retest;

type Lines = [Vec<i128>];
type Bug = fn(&Lines) -> bool;

const JUMPS: [(isize, isize); 8] = [
    (1, 2),
    (2, 1),
    (-1, 2),
    (-2, 1),
    (1, -2),
    (2, -1),
    (-1, -2),
    (-2, -1),
];
const ARRAY: &str = "n: 1..=1000\na: [-1000..=1000; n]";
const PAIR: &str = "a: 1..=10^9, b: 1..=10^9";
const TREE: &str = "n: 1..=1000\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n }";
const GRAPH: &str = "n: 1..=200, m: 0..=500\nrepeat m where simple(u, v) { u: 1..=n, v: 1..=n }";
const CONNECTED: &str = "n: 1..=200, m: 0..=500\nrepeat m where simple(u, v), connected(u, v) { u: 1..=n, v: 1..=n, 1..=99 }";

/// Shrinks the first failure among `recipes`, and counts the tests that it took.
fn shrunk(text: &str, bug: Bug, mut recipes: impl Iterator<Item = Recipe>) -> (String, usize) {
    let spec = spec(text);
    let failing =
        |recipe| Some(generated(&spec, &recipe, 100_000)).filter(|input| bug(&numbers(input)));
    let input = recipes
        .find_map(failing)
        .unwrap_or_else(|| panic!("no failure found for {text}"));
    let mut tests = 0;
    let smallest = spec.shrink(&input, &mut |candidate| {
        tests += 1;
        if bug(&numbers(candidate)) {
            Retest::Fails
        } else {
            Retest::Passes
        }
    });
    (
        String::from_utf8(smallest)
            .unwrap()
            .trim_end()
            .replace('\n', " / "),
        tests,
    )
}

/// The real hunt, and then hunts that begin with larger random inputs.
fn hunts(text: &str, bug: Bug) -> Vec<(String, usize)> {
    let hunt = |seed| {
        let (edges, first) = if seed == 0 {
            (spec(text).edges(), 0)
        } else {
            (Vec::new(), 100)
        };
        shrunk(
            text,
            bug,
            edges
                .into_iter()
                .chain((first..3000).map(|step| Recipe::random(seed, step))),
        )
    };
    (0..5).map(hunt).collect()
}

fn degrees(lines: &Lines) -> Vec<usize> {
    let mut degrees = vec![0; lines[0][0] as usize + 1];
    lines[1..]
        .iter()
        .flat_map(|edge| &edge[..2])
        .for_each(|&end| degrees[end as usize] += 1);
    degrees
}

fn has_triangle(lines: &Lines) -> bool {
    let edges: std::collections::HashSet<_> = lines[1..]
        .iter()
        .flat_map(|e| [(e[0], e[1]), (e[1], e[0])])
        .collect();
    edges.iter().any(|&(u, v)| {
        (1..=lines[0][0]).any(|w| edges.contains(&(u, w)) && edges.contains(&(v, w)))
    })
}

#[test]
fn a_bug_is_found_and_shrunk_to_its_smallest_input() {
    let table: &[(&str, Bug, &str)] = &[
        (
            "r: 1..=400, c: 1..=400",
            |l| l[0][0] > 300 && l[0][1] < 4,
            "301 1",
        ),
        ("n: 1..=10^9", |l| l[0][0] * 3 >= 1 << 31, "715827883"),
        ("n: 1..=10^15", |l| l[0][0] % 10 == 3, "3"),
        (
            "n: 1..=10^9",
            |l| l[0][0] % 7 == 3 && l[0][0] > 1000,
            "1004",
        ),
        (
            "n: -10^30..=10^30",
            |l| l[0][0] < i64::MIN.into(),
            "-9223372036854775809",
        ),
        ("n: 1..=1000\nrequire n % 2 == 1", |l| l[0][0] >= 100, "101"),
        (
            "n: 1..=10^6\nrequire n % 100 == 7",
            |l| l[0][0] >= 5000,
            "5007",
        ),
        (PAIR, |l| l[0][0] == l[0][1] && l[0][0] > 50, "51 51"),
        (
            PAIR,
            |l| l[0][0] + l[0][1] > 1_500_000_000,
            "500000001 1000000000",
        ),
        (
            "n: 1..=10^18",
            |l| l[0][0] > 100 && l[0][0].count_ones() == 1,
            "128",
        ),
        ("n: 1..=10^9", |l| l[0][0] == 1000, "1000"),
        (
            "n: 1..=30\nrepeat n where distinct { [1..=n*n; n] }",
            |l| l.len() > 2 && l[1][0] > l[2][0],
            "2 / 2 3 / 1 4",
        ),
        (PAIR, |l| l[0][0] * l[0][1] >= 1 << 31, "3 715827883"),
        (PAIR, |l| l[0][0] - l[0][1] == 3, "4 1"),
        (PAIR, |l| l[0][0] == 3 * l[0][1], "3 1"),
        (ARRAY, |l| l[1].iter().all(|&x| x < 0), "1 / -1"),
        (
            ARRAY,
            |l| l[1].windows(2).any(|w| w[0] == w[1] && w[0] > 9),
            "2 / 10 10",
        ),
        (
            ARRAY,
            |l| l[1].iter().sum::<i128>() > 2500,
            "3 / 501 1000 1000",
        ),
        (ARRAY, |l| l[1].len() > 4 && l[1][3] > 6, "5 / 0 0 0 7 0"),
        (
            "n: 1..=999\n[1..=10^9; n] where sorted, distinct",
            |l| l[1].windows(3).any(|w| w[2] - w[0] == 2),
            "3 / 1 2 3",
        ),
        (
            "n: 1..=99\na: [1..=99; n] where sum(a) == 99",
            |l| l[1].iter().any(|&x| x % 10 == 4),
            "2 / 4 95",
        ),
        (
            "n: 1..=99\n[0..=99; n]\n[0..=99; n]",
            |l| l[1].contains(&5) && l[2].contains(&8),
            "1 / 5 / 8",
        ),
        (
            "n: 1..=1000, q: 1..=1000\nrepeat q { l: 1..=n, r: l..=n }",
            |l| l[1..].iter().any(|q| q[1] - q[0] > 5),
            "7 1 / 1 7",
        ),
        (
            "n: 1..=500\npermutation(n)",
            |l| l[1].windows(3).any(|w| w[0] > w[1] && w[1] > w[2]),
            "3 / 3 2 1",
        ),
        (
            CITY,
            |l| l[1..].concat().contains(&2) && l[0][0] > 1 && l[0][1] > 1,
            "2 2 / 0 0 / 2 0",
        ),
        (
            "n: 1..=99\nrepeat n { [0..=9; n] }",
            |l| l[1..].concat().contains(&7),
            "1 / 7",
        ),
        (
            "t: 1..=50\nrepeat t where sum(n) <= 999 { n: 1..=999\n[1..=99; n] }",
            |l| {
                l[2..]
                    .iter()
                    .step_by(2)
                    .skip(1)
                    .any(|a| a.len() > 1 && a[0] > a[1])
            },
            "2 / 1 / 1 / 2 / 2 1",
        ),
        (
            "repeat 1..=99 { 1..=99 }\n0",
            |l| l.contains(&vec![42]),
            "42 / 0",
        ),
        (
            "q: 1..=999\nrepeat q {\n| \"push\", 1..=99\n| \"pop\"\n}",
            |l| {
                l[1..]
                    .windows(2)
                    .any(|w| w[0].first() > Some(&9) && w[1].is_empty())
            },
            "2 / push 10 / pop",
        ),
    ];
    for &(text, bug, smallest) in table {
        for (found, tests) in hunts(text, bug) {
            assert_eq!(found, smallest, "{text}");
            assert!(tests < 600, "{text}: {tests} tests");
        }
    }
}

#[test]
fn a_graph_shrinks_to_the_fewest_vertices_and_edges() {
    let table: &[(&str, Bug, &str)] = &[
        (TREE, |l| degrees(l).iter().any(|&degree| degree > 3), "5 /"),
        (
            TREE,
            |l| degrees(l).iter().filter(|&&degree| degree > 2).count() > 1,
            "6 /",
        ),
        (GRAPH, has_triangle, "3 3 /"),
        (
            GRAPH,
            |l| l.len() > 2 && degrees(l)[1..].contains(&0),
            "4 2 /",
        ),
        (CONNECTED, |l| l[0][1] >= l[0][0], "3 3 /"),
        (
            CONNECTED,
            |l| l[1..].iter().any(|edge| edge[2] == 77),
            "2 1 / 1 2 77",
        ),
        (
            "n: 2..=999\n[1..=i-1; i in 2..=n]",
            |l| l[1].iter().filter(|&&p| p > 1).count() > 2,
            "5 / 1 2 2 2",
        ),
    ];
    for &(text, bug, start) in table {
        for (found, _) in hunts(text, bug) {
            assert!(found.starts_with(start), "{text}: {found}");
        }
    }
}

#[test]
fn three_particular_elements_of_a_thousand_take_few_tests() {
    for (found, tests) in hunts("n: 1..=1000\na: [0..=1000; n]", |l| {
        [7, 70, 700].iter().all(|x| l[1].contains(x))
    }) {
        assert_eq!(found, "3 / 7 70 700");
        assert!(tests < 450, "{tests} tests");
    }
}

#[test]
fn a_slow_solution_loses_most_of_its_input_in_the_first_few_tests() {
    let spec = spec("n: 1..=200_000\na: [1..=10^9; n]");
    let mut tests = 0;
    let shrunk = spec.shrink(
        &generated(&spec, &Recipe::largest(1), 1 << 22),
        &mut |candidate| {
            tests += 1;
            match numbers(candidate)[0][0] {
                _ if tests > 12 => Retest::Stop,
                20_000.. => Retest::Fails,
                _ => Retest::Passes,
            }
        },
    );
    assert!((20_000..40_000).contains(&numbers(&shrunk)[0][0]));
}

/// How many of a knight's shortest routes lead from corner to corner.
fn knight_routes(rows: usize, columns: usize) -> f64 {
    let mut cells = vec![vec![(usize::MAX, 0.0); columns]; rows];
    cells[0][0] = (0, 1.0);
    let mut queue = std::collections::VecDeque::from([(0usize, 0usize)]);
    while let Some((y, x)) = queue.pop_front() {
        let (moves, routes) = cells[y][x];
        for (dy, dx) in JUMPS {
            let (y, x) = (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx));
            let Some(cell) = cells
                .get_mut(y)
                .and_then(|row| row.get_mut(x))
                .filter(|cell| cell.0 > moves)
            else {
                continue;
            };
            queue.extend((cell.0 == usize::MAX).then_some((y, x)));
            *cell = (moves + 1, cell.1 + routes);
        }
    }
    cells[rows - 1][columns - 1].1
}

/// The chance that a knight stays on the board.
fn survival(n: i128, moves: i128, y: i128, x: i128) -> f64 {
    let jumps = JUMPS.map(|(dy, dx)| (dy as i128, dx as i128));
    let chances = (0..moves).fold(vec![1.0; (n * n) as usize], |next, _| {
        let at = |y, x| {
            if (0..n).contains(&y) && (0..n).contains(&x) {
                next[(y * n + x) as usize]
            } else {
                0.0
            }
        };
        (0..n * n)
            .map(|cell| {
                jumps
                    .iter()
                    .map(|(dy, dx)| at(cell / n + dy, cell % n + dx) / 8.0)
                    .sum()
            })
            .collect()
    });
    chances[(y * n + x) as usize]
}

fn needs_more_than_six_digits(chance: f64) -> bool {
    (format!("{chance:.5e}").parse::<f64>().unwrap() - chance).abs() > 1e-9
}

/// The routes through a city, by a car that may or may not turn on a 2.
fn city_routes(lines: &Lines, turns_anywhere: bool) -> f64 {
    let (mut down, mut last) = (vec![0.0; lines[1].len()], 0.0);
    down[0] = 1.0;
    for row in &lines[1..] {
        let mut right = 0.0;
        for (cell, down) in row.iter().zip(&mut down) {
            last = if *cell == 1 { 0.0 } else { right + *down };
            if *cell != 2 || turns_anywhere {
                (right, *down) = (last, last);
            }
        }
    }
    last
}

#[test]
fn the_known_mistakes_of_the_shipped_problems_are_found_early() {
    const BOARD: &str = "r: 1..=400, c: 1..=400";
    const FROM_ZERO: &str = "n: 1..=25, k: 0..=100, r: 0..=n-1, c: 0..=n-1";
    const FROM_ONE: &str = "n: 1..=50, x: 1..=n, y: 1..=n, k: 0..=50";
    let table: &[(&str, Bug)] = &[
        (BOARD, |l| l[0] == [1, 1]),
        (BOARD, |l| {
            knight_routes(l[0][0] as usize, l[0][1] as usize) > 2e19
        }),
        (FROM_ZERO, |l| {
            needs_more_than_six_digits(survival(l[0][0], l[0][1], l[0][2], l[0][3]))
        }),
        (FROM_ZERO, |l| {
            survival(l[0][0], l[0][1], l[0][2], l[0][3]) * 8f64.powi(l[0][1] as i32) > 2e19
        }),
        (FROM_ONE, |l| {
            needs_more_than_six_digits(survival(l[0][0], l[0][3], l[0][1] - 1, l[0][2] - 1))
        }),
        (FROM_ONE, |l| {
            survival(l[0][0], l[0][3], l[0][1] - 1, l[0][2] - 1) * 8f64.powi(l[0][3] as i32) > 2e19
        }),
        (CITY, |l| city_routes(l, false) > 1e12),
        (CITY, |l| city_routes(l, false) != city_routes(l, true)),
    ];
    for (row, (text, bug)) in table.iter().enumerate() {
        let spec = spec(text);
        assert!(
            spec.edges()
                .iter()
                .any(|recipe| bug(&numbers(&generated(&spec, recipe, 1 << 20)))),
            "row {row}"
        );
    }
    let (smallest, _) = shrunk(
        CITY,
        table[7].1,
        (0..3000).map(|step| Recipe::random(1, step)),
    );
    assert_eq!(smallest, "2 2 / 0 0 / 2 0");
}

#[test]
fn a_short_word_soon_overlaps_itself_in_a_longer_text() {
    let spec = spec("string(\"a-z\", 1..=2500)\nstring(\"a-z\", 1..=50)");
    let overlaps = |input: Vec<u8>| {
        let input = String::from_utf8(input).unwrap();
        let (text, word) = input.trim_end().split_once('\n').unwrap();
        let starts = (0..text.len()).filter(|&at| text[at..].starts_with(word));
        let is_mixed = word.bytes().any(|letter| letter != word.as_bytes()[0]);
        is_mixed && starts.count() > text.matches(word).count()
    };
    let inputs = (0..3000).map(|step| generated(&spec, &Recipe::random(1, step), 4096));
    let count = inputs.map(overlaps).filter(|&it| it).count();
    assert!(count >= 15, "{count}");
}

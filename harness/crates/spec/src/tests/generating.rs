//! What the edge, largest and random inputs look like.

use std::collections::HashSet;

use super::{BUDGET, CITY, Recipe, Spec, generated, numbers, spec};

fn edge(spec: &Spec, name: &str) -> Vec<Vec<i128>> {
    let recipe = spec
        .edges()
        .into_iter()
        .find(|recipe| recipe.name() == name)
        .expect(name);
    numbers(&generated(spec, &recipe, BUDGET))
}

#[test]
fn a_seed_gives_the_same_input_on_every_platform_and_release() {
    let spec = spec(
        "n: 3..=4, 0.00..=9.99, 1..=10^25, string(\"a-z\", n)\npermutation(n)\n\
         repeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n, -99..=99 }",
    );
    let text = |recipe| String::from_utf8(generated(&spec, &recipe, BUDGET)).unwrap();
    assert_eq!(
        [text(Recipe::largest(1)), text(Recipe::random(7, 100))],
        [
            "4 3.31 5574456752435788598200836 xbmy\n2 4 3 1\n1 3 -13\n2 3 -19\n1 4 -42\n",
            "3 9.99 10000000000000000000000000 zzz\n1 2 3\n1 2 99\n2 3 99\n"
        ]
    );
}

#[test]
fn a_description_can_be_shared_between_threads() {
    let spec = spec("[1..=10^9; 5]");
    let make = || generated(&spec, &Recipe::largest(3), BUDGET);
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(make).join().unwrap()),
        make()
    );
}

#[test]
fn the_largest_input_reaches_the_bounds_that_its_conditions_leave() {
    let table: [(&str, &[i128]); 15] = [
        (
            "m: 1..=500\nrepeat m where distinct { l: 1..=20, l..=90 }",
            &[500],
        ),
        (
            "n: 1..=9999\na: [1..=10^9; n] where distinct, sum(a) <= 5100",
            &[100],
        ),
        (
            "n: 1..=9999\nrepeat n where distinct(x, y), sorted(y) { x: 1..=200, y: 1..=200 }",
            &[9999],
        ),
        (
            "n: 1..=9999\nrepeat i in 1..=n where count(p, 0) == 1 { p: 0..=i-1 }",
            &[9999],
        ),
        ("r: 1..=400, c: 1..=10^9", &[400, 1_000_000_000]),
        (
            "n: 2..=999, z: 2..=n, m: 0..=n-2\na: [2..=n; m] where distinct, count(a, z) == 0",
            &[999, 999, 997],
        ),
        (
            "k: 1..=30000, r: 1..=700000\nrepeat k { x: -10^6..=10^6, y: -10^6..=10^6\nrequire x*x + y*y >= r*r }",
            &[30_000, 700_000],
        ),
        (
            "n: 1..=9999\nrepeat n where distinct(x, y), sorted(x) { x: 1..=10^18, y: 1..=10^18 }",
            &[9999],
        ),
        (
            "n: 1..=999\na: [1..=n; n] where distinct, count(a, 1) == 1",
            &[999],
        ),
        ("n: 1..=10^9\n[1..=50; n] where distinct", &[50]),
        (
            "n: 1..=999, m: 0..=40\nrepeat m where connected(u, v) { u: 1..=n, v: 1..=n }",
            &[41, 40],
        ),
        (
            "n: 1..=30, m: 0..=10^9\nrepeat m where simple(u, v) { u: 1..=n, v: 1..=n }",
            &[30, 435],
        ),
        (
            "n: 1..=30, m: 0..=10^9\nrepeat m where distinct { l: 1..=n, l..=n }",
            &[30, 465],
        ),
        (
            "h: 1..=10^5, w: 1..=10^5\nrequire h * w <= 10^5\nrepeat h { [0..=1; w] }",
            &[100_000, 1],
        ),
        (
            "n: 1..=1000\nrepeat n where distinct { string(\"ab\", 1..=3) }",
            &[14],
        ),
    ];
    for (text, first_line) in table {
        let spec = spec(text);
        assert_eq!(
            numbers(&generated(&spec, &spec.largest(1), BUDGET))[0],
            first_line,
            "{text}"
        );
    }
}

#[test]
fn the_largest_input_fills_most_of_a_budget_that_the_bounds_exceed() {
    let table = [
        "h: 1..=10^9, w: 1..=10^9\nrepeat h { [1..=999; w] }",
        "n: 1..=10^9, m: n..=2*n\n[1..=9; m]",
        "t: 1..=100\nrepeat t { 1..=10^100000 }",
    ];
    for text in table {
        let length = generated(&spec(text), &Recipe::largest(1), 100_000).len();
        assert!((40_000..=100_000).contains(&length), "{text}: {length}");
    }
}

#[test]
fn edges_hold_the_shapes_that_break_solutions() {
    let array = spec("n: 1..=100\na: [-999..=999; n]\nrepeat n { l: 1..=n, r: l..=n }");
    assert_eq!(edge(&array, "smallest-zero")[1], [0]);
    assert_eq!(edge(&array, "largest-max")[1], [999; 100]);
    assert_eq!(edge(&array, "largest-widest")[2..], vec![vec![1, 100]; 100]);
    let (sorted, reversed) = (
        edge(&array, "largest-sorted"),
        edge(&array, "largest-reversed"),
    );
    assert!(sorted[1].is_sorted() && sorted[1][0] < sorted[1][99]);
    assert!(reversed[1].iter().rev().is_sorted() && reversed[1][0] > reversed[1][99]);

    let fussy = spec("n: 1..=100\na: [0..=9999 except 7; n] where a[0] == 0");
    assert!(edge(&fussy, "largest-sorted")[1].is_sorted());
    let reversed = &edge(&fussy, "largest-reversed")[1];
    assert!(reversed[1..].iter().rev().is_sorted() && reversed[1] > 9000);

    let points = spec("repeat 100 where distinct { x: 1..=10^18, y: 1..=10^18 }");
    assert!(
        edge(&points, "largest-random")
            .iter()
            .any(|point| point.iter().all(|&it| it > 1 << 59))
    );

    let tree = spec("n: 1..=100\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n }");
    assert_eq!(
        edge(&tree, "largest-path")[1..],
        (2..=100).map(|v| vec![v - 1, v]).collect::<Vec<_>>()
    );
    assert_eq!(
        edge(&tree, "largest-star")[1..],
        (2..=100).map(|v| vec![1, v]).collect::<Vec<_>>()
    );

    let tests = spec("t: 1..=100\nrepeat t where sum(n) <= 5000 { n: 1..=5000\n[1..=9; n] }");
    assert_eq!(edge(&tests, "largest-t-min")[..2], [[1], [5000]]);
    assert_eq!(edge(&tests, "largest-random")[..2], [[100], [50]]);

    let zeros = |name| {
        edge(&spec(CITY), name)
            .concat()
            .iter()
            .filter(|&&cell| cell == 0)
            .count()
    };
    assert_eq!(zeros("largest-min"), 250_000);
    assert!((225_000..245_000).contains(&zeros("largest-mostly-zero")));
}

#[test]
fn random_inputs_start_tiny_stay_cheap_and_keep_varying() {
    let spec = spec("n: 1..=200_000\na: [-10^9..=10^9; n]");
    let inputs: Vec<Vec<u8>> = (0..1000)
        .map(|step| generated(&spec, &Recipe::random(5, step), BUDGET))
        .collect();
    let arrays: Vec<Vec<i128>> = inputs
        .iter()
        .map(|input| numbers(input).remove(1))
        .collect();
    let count =
        |wanted: &dyn Fn(&[i128]) -> bool| arrays.iter().filter(|array| wanted(array)).count();
    assert!(arrays[..10].iter().all(|array| array.len() <= 3));
    assert!(inputs.iter().filter(|input| input.len() < 4096).count() > 850);
    assert!(inputs.iter().collect::<HashSet<_>>().len() > 900);
    assert!(count(&|array| array.len() > 300) > 30 && count(&|array| array.len() > 20_000) > 0);
    assert!(count(&|array| array.len() > 5 && array.iter().all(|value| value.abs() < 10)) > 30);
    assert!(
        count(&|array| array.len() > 5 && array.iter().any(|value| value.abs() > 100_000_000))
            > 100
    );
}

#[test]
fn the_generator_gives_up_on_the_line_that_nothing_meets() {
    let table = [
        ("n: 1..=10^9\nrequire n * n % 4 == 3", "n * n % 4 == 3"),
        ("a: 1..=9, b: 1..=9\nrequire a < b, b < a", "b < a"),
        (
            "n: 1..=1000\na: [2 | 4; n]\nrequire sum(a) % 2 == 1",
            "sum(a) % 2 == 1",
        ),
        (
            "repeat 9 { repeat 9 { repeat 9 { a: [1..=9; 2]\nrequire sum(a) % 19 == 1 } } }",
            "sum(a) % 19 == 1",
        ),
        ("a: [1..=9; 10^8]", "a: [1..=9; 10^8]"),
    ];
    for (text, place) in table {
        let error = spec(text)
            .generate(&Recipe::random(1, 0), 10_000)
            .expect_err(text);
        assert_eq!(&text[error.span], place);
    }
}

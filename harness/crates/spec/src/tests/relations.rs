//! Conditions that relate values to each other: rows, mirrors, brackets, primes and strings.

use super::{BUDGET, generated, numbers, spec};
use crate::Retest;

pub const RISING: &str = "n: 1..=20_000\na: [1..=20_000; n] where a > previous(a)";
pub const INTERVALS: &str =
    "n: 1..=20_000\nrepeat n { l: 1..=10^9, r: l+1..=10^9\nrequire l > previous(r) }";
pub const WORDS: &str =
    "n: 1..=5000\nrepeat n where s > previous(s) { s: string(\"a-z\", 1..=10) }";
pub const MATRIX: &str =
    "n: 1..=100\nrepeat y in 0..=n-1 where symmetric(d) { d: [0..=99; n] where d[y] == 0 }";
pub const BRACKETS: &str = "n: 1..=20_000\nstring(\"()[]\", 2*n) where balanced";
pub const PRIMES: &str = "n: 1..=2000\np: [1..=10^9; n] where prime(p)";
pub const PARENTS: &str = "n: 1..=20_000\n[-1 | 2..=n; n]";
pub const DIFFERENT: &str =
    "n: 1..=20_000\ns: string(\"ab\", n)\nt: string(\"ab\", n)\nrequire s != t";

#[test]
fn each_accepts_what_it_says_and_points_at_what_breaks_it() {
    let table = [
        (RISING, "3\n1 5 9", "3\n1 5 5", (2, 5)),
        (INTERVALS, "2\n1 2\n3 4", "2\n1 3\n3 4", (3, 1)),
        (WORDS, "3\na\nab\nb", "2\nab\na", (3, 1)),
        (MATRIX, "2\n0 7\n7 0", "2\n0 7\n8 0", (3, 1)),
        (BRACKETS, "3\n([])()", "2\n([)]", (2, 3)),
        (BRACKETS, "1\n[]", "2\n()((", (2, 4)),
        (PRIMES, "2\n2 999999937", "2\n2 1", (2, 3)),
        (PARENTS, "2\n-1 2", "2\n-1 1", (2, 4)),
        (DIFFERENT, "2\nab\naa", "2\nab\nab", (3, 2)),
        (
            "s: string(\"a-c\", 3) where s != previous(s)",
            "aba",
            "abb",
            (1, 3),
        ),
        (
            "s: string(\"a-z\", 1..=3)\nrequire s != \"end\"",
            "en",
            "end",
            (1, 3),
        ),
        (
            "repeat 2 where symmetric { string(\"YN\", 1..=3) }",
            "YN\nNN",
            "YNN\nNN",
            (2, 1),
        ),
        ("string(\"a()\", 1..=9) where balanced", "(a)", "a)", (1, 2)),
        ("n: 1..=9, 0 | n", "7 7", "7 6", (1, 3)),
    ];
    for (text, good, bad, place) in table {
        let spec = spec(text);
        assert_eq!(spec.validate(good.as_bytes()), Ok(()), "{text}");
        let violation = spec.validate(bad.as_bytes()).expect_err(text);
        assert_eq!((violation.line, violation.column), place, "{text}");
    }
}

#[test]
fn each_is_generated_at_the_largest_size() {
    let table = [
        (RISING, 20_000),
        (INTERVALS, 20_000),
        (WORDS, 5000),
        (MATRIX, 100),
        (BRACKETS, 20_000),
        (PRIMES, 2000),
        (PARENTS, 20_000),
        (DIFFERENT, 20_000),
        (
            "n: 1..=9999\na: [0..=10^9; n] where abs(a - previous(a)) <= 3",
            9999,
        ),
        (
            "n: 1..=9999\na: [0..=10^6; n] where previous(a) - a >= 50",
            9999,
        ),
        (
            "n: 1..=9999\ns: string(\"ab\", n) where s != previous(s)",
            9999,
        ),
    ];
    for (text, size) in table {
        let spec = spec(text);
        let large = spec.edges().into_iter().filter(|recipe| {
            ["largest-random", "largest-max", "largest-min"].contains(&&*recipe.name())
        });
        for recipe in large {
            let input = generated(&spec, &recipe, BUDGET);
            assert_eq!(numbers(&input)[0], [size], "{text}: {}", recipe.name());
        }
    }
}

#[test]
fn each_shrinks_to_the_smallest_input_that_shows_the_bug() {
    let has_large_number =
        |input: &[u8]| numbers(input)[1..].concat().iter().any(|&value| value > 30);
    let has_three_rows = |input: &[u8]| numbers(input)[0][0] >= 3;
    let is_nested = |input: &[u8]| input.windows(2).any(|pair| pair == b"([");
    type Bug<'a> = &'a dyn Fn(&[u8]) -> bool;
    let table: [(&str, Bug, &str); 6] = [
        (RISING, &has_three_rows, "3\n1 2 3\n"),
        (INTERVALS, &has_three_rows, "3\n1 2\n3 4\n5 6\n"),
        (MATRIX, &has_large_number, "2\n0 31\n31 0\n"),
        (BRACKETS, &is_nested, "2\n([])\n"),
        (PRIMES, &has_large_number, "1\n31\n"),
        (PARENTS, &has_three_rows, "3\n-1 -1 -1\n"),
    ];
    for (text, fails, smallest) in table {
        let spec = spec(text);
        let input = generated(&spec, &spec.largest(1), 2000);
        assert!(fails(&input), "{text}");
        let shrunk = spec.shrink(&input, &mut |input| {
            if fails(input) {
                Retest::Fails
            } else {
                Retest::Passes
            }
        });
        assert_eq!(String::from_utf8_lossy(&shrunk), smallest, "{text}");
    }
}

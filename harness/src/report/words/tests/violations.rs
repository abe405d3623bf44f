//! Where the fault of an invalid input is placed, and what is said about it.

use super::spec;
use crate::model::{Locale, Message};

const ARRAY: &str = "n: 1..=9\na: [-9..=9; n]";

const CITY: &str =
    "m: 1..=500, n: 1..=500\nrepeat m { g: [0..=2; n] }\nrequire g[0][0] == 0, g[m-1][n-1] == 0";
const EDGES: &str = "{ u: 1..=4, v: 1..=4 }";

const QUERIES: &str = "repeat 2 {\n| \"C\", 1..=9\n| \"P\", l: 1..=9, l..=9\n}";

#[test]
fn a_violation_names_its_place_and_the_line_that_it_breaks() {
    let table = [
        (ARRAY, "", (1, 1, 1), "found the end of the input"),
        (
            ARRAY,
            "3\n1 2\n",
            (2, 4, 2),
            "expected 3 items for `a: [-9..=9; n]`, found 2",
        ),
        (ARRAY, "2\n1\n2\n", (2, 2, 2), "found 1"),
        (
            ARRAY,
            "1\n1 2\n",
            (2, 3, 2),
            "expected the end of the line, found `2`",
        ),
        (
            ARRAY,
            "1\n1\n\n1\n",
            (4, 1, 2),
            "expected the end of the input",
        ),
        (ARRAY, "1\n\n1\n", (2, 1, 2), "found 0"),
        (
            ARRAY,
            "2\n1 10\n",
            (2, 3, 2),
            "a must be -9 to 9, found `10`",
        ),
        (
            ARRAY,
            "99999999999999999999999\n",
            (1, 1, 1),
            "n must be 1 to 9",
        ),
        (ARRAY, "01\n1\n", (1, 1, 1), "found `01`"),
        (ARRAY, "1\n-0\n", (2, 1, 2), "found `-0`"),
        (ARRAY, "1\n1.0\n", (2, 1, 2), "found `1.0`"),
        ("0.00..=1.00", "0.125\n", (1, 1, 1), "at most 2 decimals"),
        (
            "a: 1..=10^30, a..=10^30",
            "20 19\n",
            (1, 4, 1),
            "found `19`",
        ),
        ("u: 1..=9, 1..=9 except u", "3 3\n", (1, 3, 1), "except u"),
        ("1 | 5", "3\n", (1, 1, 1), "`1 | 5`"),
        ("\"YES\" | \"NO\"", "NOT\n", (1, 1, 1), "found `NOT`"),
        ("string(\"가-힣\", 3)", "가나x\n", (1, 3, 1), "found `x`"),
        (
            "string(\"a-z\", 1..=2)",
            "abc\n",
            (1, 1, 1),
            "1 to 2 letters",
        ),
        ("permutation(3)", "2 3 2\n", (1, 5, 1), "came before"),
        (
            "repeat 2 {\n[1..=9; 3] where sorted }",
            "1 1 2\n1 3 2\n",
            (2, 5, 2),
            "below",
        ),
        ("[1..=9; 2] where descending", "1 2\n", (1, 3, 1), "above"),
        (
            "repeat 3 where distinct { 1..=9, 1..=9 }",
            "1 2\n2 1\n1 2\n",
            (3, 1, 1),
            "came before",
        ),
        (
            "repeat 3 where distinct { string(\"ab\", 2) }",
            "ab\nba\nba\n",
            (3, 1, 1),
            "came before",
        ),
        (
            "repeat 2 where sum(n) <= 9 { n: 1..=9 }",
            "5\n5\n",
            (2, 1, 1),
            "the sum of n is 10",
        ),
        ("repeat 3 { 1..=9 }", "1\n2\n", (3, 1, 1), "expected 3 rows"),
        (
            "repeat 1..=2 { 1..=9 }",
            "1\n2\n3\n",
            (3, 1, 1),
            "found more",
        ),
        (
            "repeat 1..=2 { 1..=9 }\n0",
            "1\n",
            (2, 1, 2),
            "end of the input",
        ),
        (
            "a: [1..=9; 0..=2]\nrequire a[1] > 1",
            "5\n",
            (1, 1, 2),
            "a[1] does not exist",
        ),
        (CITY, "2 2\n0 0\n0 1\n", (3, 3, 3), "g[1][1] is 1"),
        (CITY, "2 2\n1 0\n0 0\n", (2, 1, 3), "g[0][0] is 1"),
        (
            "1, n: 1..=9\n[1..=9; n]\nrequire n % 2 == 0",
            "1 1\n5\n",
            (1, 3, 3),
            "n is 1",
        ),
        (
            "repeat 3 { a: 1..=9, b: 1..=9\nrequire a < b < 9 }",
            "1 2\n4 3\n1 2\n",
            (2, 3, 2),
            "b is 3",
        ),
        (
            "a: [1..=9; 3]\n1\nrequire max(a) < 5",
            "1 7 2\n1\n",
            (1, 3, 3),
            "the max of a is 7",
        ),
        ("repeat 1..=2 { 1..=9 }", "\n", (1, 1, 1), "found 0"),
        (
            "a: 1..=9, b: a+1..=9",
            "9 9\n",
            (1, 3, 1),
            "no choice for b",
        ),
        (QUERIES, "C 1\nP 5 4\n", (2, 5, 3), "5 to 9"),
        (
            QUERIES,
            "X 1\n",
            (1, 1, 2),
            "no line of the choice starts with `X`",
        ),
        (
            &format!("repeat 3 where tree(u, v) {EDGES}"),
            "1 2\n2 3\n3 1\n",
            (3, 1, 1),
            "cycle",
        ),
        (
            &format!("repeat 3 where connected(u, v) {EDGES}"),
            "1 2\n2 1\n3 4\n",
            (3, 1, 1),
            "do not connect",
        ),
        (
            &format!("repeat 2 where simple(u, v) {EDGES}"),
            "1 2\n2 1\n",
            (2, 1, 1),
            "came before",
        ),
        (
            &format!("repeat 2 where simple(u, v) {EDGES}"),
            "1 1\n2 1\n",
            (1, 1, 1),
            "loop",
        ),
        (
            &format!("repeat 4 where acyclic(u, v) {EDGES}"),
            "1 2\n2 3\n3 4\n4 2\n",
            (4, 1, 1),
            "cycle",
        ),
    ];
    for (text, input, place, words) in table {
        let violation = spec(text).validate(input.as_bytes()).expect_err(input);
        assert_eq!(
            (violation.line, violation.column, violation.spec_line),
            place,
            "{input:?}: {violation:?}"
        );
        assert!(
            violation
                .breach
                .wording(Locale::English)
                .text
                .contains(words),
            "{input:?}: {violation:?}"
        );
    }
}

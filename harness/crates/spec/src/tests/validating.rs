//! What the validator accepts, and where it places a fault.

use fastrand::Rng;

use super::spec;

const ARRAY: &str = "n: 1..=9\na: [-9..=9; n]";
const EDGES: &str = "{ u: 1..=4, v: 1..=4 }";
const QUERIES: &str = "repeat 2 {\n| \"C\", 1..=9\n| \"P\", l: 1..=9, l..=9\n}";

#[test]
fn valid_inputs_pass() {
    let table = [
        (ARRAY, "2\n-9 9"),
        (ARRAY, "2 \r\n0  1\t\r\n\n \n"),
        ("n: 0..=9\n[1..=9; n]\n1", "0\n\n1\n"),
        ("[0.00..=1.50; 4]", "0 1.5 0.25 1.50\n"),
        (
            "x: 0.0..=9.0, n: 1..=9\nrequire x * 2 < n + 0.25",
            "2.1 4\n",
        ),
        (
            "a: -10^30..=10^30, a..=10^30",
            "-1000000000000000000000000000000 0\n",
        ),
        (
            "-2^63..=2^63-1, 0..=2^64-1",
            "-9223372036854775808 18446744073709551615\n",
        ),
        ("00..=23 ~ \":\" ~ 00..=59 ~ \"am\" | \"pm\"", "07:00pm\n"),
        (
            "string(\"A-Z\", 1) ~ string(\"a-z\", 0..=9), string(\"가-힣\", 2)",
            "Kim 나라\n",
        ),
        ("string(\"a-z \", 1..=5)", "a b c  \n"),
        ("repeat 0..=9 { 0..=9, 0..=9 }\n\"0 0\"", "0 1\n0 0\n"),
        (
            "repeat 1..=9 { 1..=9 }\n\"\"\n[1..=9; 0..=9], 0, 5",
            "1\n\n3 4 0 5\n",
        ),
        ("[1..=i-1; i in 2..=4]", "1 2 3\n"),
        (
            "n: -9..=9\nrequire n % 2 == 1, n / 2 == -2, -2^2 == -4, 2^3^2 == 512",
            "-3\n",
        ),
        (
            "repeat 2 { k: 1..=3, a: [1..=9; k] }\nrequire a[1][0] == 7, sum(a[0]) == 3, len(a) == 3",
            "2 1 2\n1 7\n",
        ),
        ("repeat 2 { a: [1..=9; 2] where distinct }", "1 2\n1 2\n"),
        (
            "repeat 3 where distinct(s) { s: string(\"ab\", 1..=2) }",
            "a\naa\nab\n",
        ),
        (
            "repeat 2 where sum(x) == 3 {\n| x: 1..=9, \"a\"\n| 1..=9, \"b\"\n}",
            "5 b\n3 a\n",
        ),
        ("repeat 2..=9 { string(\"a \", 0..=5) }", "\n\n\n"),
        ("n: 1..=9\n[1..=9; n] where sorted, 0, n", "2\n3 4 0 2\n"),
        ("n: 0..=20, 1..=n!, -3!..=2^3!", "4 24 -6\n"),
        (QUERIES, "P 2 2\nC 9\n"),
        (
            &format!("repeat 4 where acyclic(u, v) {EDGES}"),
            "1 2\n1 3\n2 4\n3 2\n",
        ),
    ];
    for (text, input) in table {
        assert_eq!(spec(text).validate(input.as_bytes()), Ok(()), "{text}");
    }
}

#[test]
fn cycles_and_repeats_are_found_where_a_naive_search_finds_them() {
    let edges = "{ u: -10^12..=10^12, v: -10^12..=10^12 }";
    let [acyclic, distinct] =
        ["acyclic", "distinct"].map(|rule| spec(&format!("repeat 0..=9 where {rule} {edges}")));
    let mut rng = Rng::with_seed(3);
    for _ in 0..3000 {
        let rows: Vec<(i64, i64)> = (0..rng.usize(..10))
            .map(|_| (rng.i64(-3..4), rng.i64(-3..4)))
            .collect();
        let scale = [1, 1 << 32][rng.usize(..2)];
        let text: String = rows
            .iter()
            .map(|(u, v)| format!("{} {}\n", u * scale, v * scale))
            .collect();
        let blamed = |spec: &super::Spec| {
            spec.validate(text.as_bytes())
                .err()
                .map(|fault| fault.line - 1)
        };
        assert_eq!(
            blamed(&distinct),
            (0..rows.len()).find(|&row| rows[..row].contains(&rows[row]))
        );
        let on_cycle = |row: usize| {
            let mut reached = vec![rows[row].1];
            for &(u, v) in rows.iter().cycle().take(100) {
                reached.extend(reached.contains(&u).then_some(v));
            }
            reached.contains(&rows[row].0)
        };
        assert!(
            blamed(&acyclic).map_or(!(0..rows.len()).any(on_cycle), on_cycle),
            "{text}"
        );
    }
}

#[test]
fn integers_of_every_length_are_written_and_read_exactly() {
    let mut rng = Rng::with_seed(4);
    for power in (0..18).map(|digits| 10i64.pow(digits)) {
        for value in [power - 1, power, -power]
            .into_iter()
            .chain((0..40).map(|_| rng.i64(power..10 * power)))
        {
            let (spec, text) = (
                spec(&format!("[{value}; 9]")),
                vec![value.to_string(); 9].join(" ") + "\n",
            );
            assert_eq!(
                super::generated(&spec, &super::Recipe::largest(1), 999),
                text.as_bytes()
            );
            for stray in ["0", "/", ":", "é"] {
                assert!(
                    spec.validate(text.replacen(' ', &format!("{stray} "), 1).as_bytes())
                        .is_err()
                );
            }
        }
    }
}

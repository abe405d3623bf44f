//! A bad description is refused at its place, with a way out.

use harness_spec::Spec;

use super::spec;
use crate::model::{Locale, Message};

#[test]
fn an_error_points_at_its_cause_and_offers_a_fix() {
    let table = [
        ("n: 1..=9\na: [1..=9; m]", "m", "unknown name"),
        (
            "size: 1..=9\na: [1..=9; szie]",
            "szie",
            "did you mean `size`",
        ),
        ("n: 1..=9\nk: 9..=1", "k: 9..=1", "empty"),
        ("n: 1..=9\nk: n+9..=9", "k: n+9..=9", "empty"),
        ("x: 10^30..=10^20", "x: 10^30..=10^20", "empty"),
        ("n: 1..=9\nrepeat n {", "{", "never closed"),
        ("n: 1..=9\n}", "}", "closes nothing"),
        ("n: 1..=9\nrequire n > 9", "n > 9", "no input can meet"),
        (
            "n: 10^15..=10^15\na: [1..=9; n]",
            "a: [1..=9; n]",
            "larger than 1024 MB",
        ),
        ("n: 1..9", ".", "1..=n"),
        ("n: 1..=200,000", "200,000", "200_000"),
        ("n: 1..=1e9", "1e9", "10^9"),
        ("n: 1 ≤ 9", "≤", "<="),
        ("n: 1..=9 m: 1..=9", "m", "with `,`"),
        ("n = 1..=9", "=", "name a field with `:`"),
        ("n: 1..=?", "?", "not known"),
        (r#"string("\d", 5)"#, r"\d", "0-9"),
        (r#"string("a\n", 5)"#, r"\n", "backslash"),
        ("n: 1..=9\nrequire (1 < n) == 1", "(1 < n)", "a condition"),
        (
            "repeat 3 where distnct(x) { x: 1..=9 }",
            "distnct",
            "did you mean `distinct`",
        ),
        (
            "x: 1..=9\nrequire x > previous(x)",
            "previous(x)",
            "inside its repeat",
        ),
        (
            "repeat 3 { x: 1..=9, y: previous(x)..=9 }",
            "previous(x)",
            "require",
        ),
        (
            "repeat 10 where x > previous(x) { x: 1..=9 }",
            "x > previous(x)",
            "too few different values",
        ),
        (
            "repeat 3 where symmetric { [0..=9; 4] }",
            "symmetric",
            "square",
        ),
        ("string(\"()\", 5) where balanced", "balanced", "even"),
        ("string(\"abc\", 4) where balanced", "balanced", "brackets"),
        ("n: 1..=9, n: 1..=9", "n", "taken"),
        ("n: 1..=9\nrepat n { 1 }", "repat", "did you mean `repeat`"),
        (
            "a: [1..=9; 3] where sortd",
            "sortd",
            "did you mean `sorted`",
        ),
        ("s: strng(\"a\", 3)", "strng", "did you mean `string`"),
        (
            "s: string(\"z-a\", 3)",
            "s: string(\"z-a\", 3)",
            "backwards",
        ),
        (
            "s: string(\"a \", 3), n: 1..=9",
            "s: string(\"a \", 3)",
            "rest of its line",
        ),
        (
            "s: string(\"ab\", 3) where count(s, \"c\") == 1",
            "\"c\"",
            "not a value",
        ),
        ("a: [1..=9, 3]", "]", "[1..=9; n]"),
        (
            "a: [1..=9; 10] where distinct",
            "distinct",
            "too few different values",
        ),
        (
            "a: [1..=9; 10] where sum(a) < 10",
            "sum(a) < 10",
            "no input can meet",
        ),
        (
            "a: [1..=9; 4] where distinct, sum(a) < 10",
            "a: [1..=9; 4]",
            "so small a sum",
        ),
        ("a: [1..=9; 3]\nb: 1..=a", "a", "many values"),
        (
            "repeat 5 where tree(u, v) { u: 1..=5, v: 1..=5 }",
            "tree(u, v)",
            "repeat n-1",
        ),
        (
            "repeat 4 where simple(u, v) { u: 1..=3, v: 1..=3 }",
            "simple(u, v)",
            "too few",
        ),
        (
            "repeat 3 where tree(u) { u: 1..=4 }",
            "tree(u)",
            "two integers",
        ),
        (
            "repeat 1..=9 { x: 1..=9 }\ny: 1..=9",
            "repeat 1..=9",
            "sentinel",
        ),
        ("| 1, x: 1..=9\n| 2\ny: 1..=x", "x", "choice"),
        ("x: 0.0..=9.0\nrepeat x { 1 }", "x", "integer"),
        ("x: 1..=10^30\nrequire x % 2 == 0", "x", "beyond 64 bits"),
        ("n: 1..=10^9, k: 1..=n^3", "k: 1..=n^3", "min("),
        ("n: 1..=9/0", "9/0", "zero"),
        ("n: 1..=9^9^9", "9^9^9", "million digits"),
        ("# nothing", "", "no line"),
    ];
    for (text, place, words) in table {
        let error = Spec::parse(text).expect_err(text);
        let said = error.fault.wording(Locale::English).to_string();
        assert_eq!(&text[error.span], place, "{text}: {said}");
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn a_description_beyond_the_limits_is_refused() {
    let table = [
        ("1\n".repeat(40_000), "64 KB"),
        ("1\n".repeat(501), "500 fields"),
        ("repeat 1 {\n".repeat(5000), "8 deep"),
        ("| {\n".repeat(5000), "8 deep"),
        (
            format!("{}1{}", "[".repeat(5000), ";1]".repeat(5000)),
            "8 deep",
        ),
        ("1..=10^30\n".repeat(17), "16 fields"),
        ("(".repeat(50_000), "too long"),
        ("-".repeat(50_000), "too long"),
        (format!("n: 1..=9, {}n", "n+".repeat(20_000)), "too long"),
    ];
    for (text, words) in table {
        let message = Spec::parse(&text)
            .expect_err(words)
            .fault
            .wording(Locale::English)
            .text;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_made_input_is_summed_up_in_both_languages() {
    let roads =
        spec("n: 2..=1000, m: 1..=3000\nrepeat m { u: 1..=n, v: 1..=n except u, w: 1..=10^6 }");
    let edges = roads.edges();
    let recipe = edges.iter().find(|it| it.name() == "largest-path").unwrap();
    let path = roads.make(recipe, 1 << 20).unwrap();
    assert_eq!(
        path.summary.wording(Locale::English).text,
        "a path of 1,000 vertices with the heaviest weights (n = 1,000, m = 3,000)"
    );
    assert_eq!(
        path.summary.wording(Locale::Korean).text,
        "가중치가 모두 최대인 정점 1,000개짜리 일자 그래프 (n = 1,000, m = 3,000)"
    );
}

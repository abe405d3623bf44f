//! Random edits of an input.

use std::collections::HashSet;

use super::{Recipe, generated, properties, spec};
use crate::Nudge;

#[test]
fn an_edit_is_valid_differs_and_repeats_by_seed() {
    for text in properties::descriptions() {
        let spec = spec(&text);
        let other = generated(&spec, &Recipe::random(2, 40), 2000);
        let mut input = generated(&spec, &Recipe::random(1, 30), 2000);
        let mut edits = 0;
        for seed in 0..40 {
            let edited = spec.mutate(&input, &other, seed);
            assert_eq!(edited, spec.mutate(&input, &other, seed), "{text}");
            let Some(edited) = edited else { continue };
            assert_eq!(spec.validate(&edited), Ok(()), "{text}");
            assert_ne!(edited, input, "{text}");
            (input, edits) = (edited, edits + 1);
        }
        // No edit of one value keeps `a + b == c`.
        assert!(
            edits >= 30 || text.contains("a + b == c"),
            "{edits} edits of\n{text}"
        );
    }
}

struct Case {
    description: &'static str,
    input: &'static str,
    other: &'static str,
    /// Two values in a row that only `other` has, and that chance would not bring together.
    marks: [&'static str; 2],
}

const CASES: &[Case] = &[
    Case {
        description: "n: 1..=50\n[1..=10^9; n]",
        input: "3\n1 2 3\n",
        other: "2\n70707 80808\n",
        marks: ["70707", "80808"],
    },
    Case {
        description: "string(\"a-z\", 1..=50)",
        input: "abc\n",
        other: "splice\n",
        marks: ["spl", "lice"],
    },
    Case {
        description: "h: 1..=9, w: 1..=9\nrepeat h { string(\"a-z\", w) }",
        input: "2 3\nabc\ndef\n",
        other: "2 3\nuvw\nxyz\n",
        marks: ["uvw", "xyz"],
    },
    Case {
        description: "t: 1..=9\nrepeat t {\nn: 1..=9\n[1..=10^30; n]\n}",
        input: "2\n1\n5\n2\n6 7\n",
        other: "2\n1\n70707\n1\n80808\n",
        marks: ["70707", "80808"],
    },
    Case {
        description: "n: 2..=50\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n, 1..=10^9 }",
        input: "4\n1 2 5\n2 3 6\n2 4 7\n",
        other: "3\n3 1 70707\n1 2 80808\n",
        marks: ["70707", "80808"],
    },
    Case {
        description: "n: 2..=50, m: 1..=99\n\
            repeat m where simple(u, v), connected(u, v) { u: 1..=n, v: 1..=n, 1..=10^9 }",
        input: "3 3\n1 2 5\n2 3 6\n1 3 7\n",
        other: "3 2\n3 1 70707\n1 2 80808\n",
        marks: ["70707", "80808"],
    },
];

fn edits(description: &str, input: &str, other: &str) -> HashSet<String> {
    let spec = spec(description);
    (0..400)
        .filter_map(|seed| spec.mutate(input.as_bytes(), other.as_bytes(), seed))
        .map(|edited| String::from_utf8(edited).unwrap())
        .collect()
}

/// Letters and numbers, without the blanks.
fn length(input: &str) -> usize {
    let values = |token: &str| match token.parse::<u128>() {
        Ok(_) => 1,
        Err(_) => token.len(),
    };
    input.split_whitespace().map(values).sum()
}

#[test]
fn every_shape_is_changed_cut_grown_and_spliced() {
    for case in CASES {
        let (text, before) = (case.description, length(case.input));
        let is_marked = |edit: &String| case.marks.iter().all(|mark| edit.contains(mark));
        let alone = edits(text, case.input, "");
        assert!(alone.iter().any(|edit| length(edit) == before), "{text}");
        assert!(alone.iter().any(|edit| length(edit) < before), "{text}");
        assert!(alone.iter().any(|edit| length(edit) > before), "{text}");
        assert!(!alone.iter().any(is_marked), "{text}");
        let crossed = edits(text, case.input, case.other);
        assert!(
            crossed
                .iter()
                .any(|edit| length(edit) > before && is_marked(edit)),
            "{text}"
        );
    }
}

#[test]
fn rows_go_in_at_any_place_and_in_every_list_of_their_size() {
    let lists = edits(
        "n: 1..=3\n[1..=99; n]\n[1..=99; n]",
        "2\n11 12\n21 22\n",
        "1\n77\n88\n",
    );
    assert!(lists.contains("3\n11 77 12\n21 88 22\n"));
    assert!(lists.contains("3\n11 11 12\n21 21 22\n"));
    let permutations = edits("n: 1..=4\npermutation(n)", "3\n2 3 1\n", "");
    assert!(permutations.contains("4\n2 3 4 1\n"));
    assert!(permutations.contains("3\n1 3 2\n"));
    assert!(permutations.contains("2\n2 1\n"));
}

#[test]
fn an_invalid_input_and_the_only_valid_one_have_no_edit() {
    assert_eq!(spec("1..=9").mutate(b"10\n", b"1\n", 0), None);
    assert_eq!(spec("7, \"x\"").mutate(b"7  x\r\n\n", b"7 x\n", 0), None);
}

#[test]
fn a_nudge_gives_a_valid_input_or_none() {
    for text in properties::descriptions() {
        let spec = spec(&text);
        let input = generated(&spec, &Recipe::random(1, 30), 2000);
        let mut random = fastrand::Rng::with_seed(3);
        let mut number = || {
            random
                .choice([0, 1, 2, 7, 97, -1, 300, i64::MAX, i64::MIN])
                .unwrap()
        };
        let mut nudges = Vec::from_iter((0..12).map(|_| Nudge::Number {
            from: number(),
            to: number(),
        }));
        nudges.extend(spec.integer_fields().into_iter().map(|field| Nudge::Put {
            field,
            value: number().min(300),
        }));
        nudges.extend(
            [("", "ab"), ("1", "가"), ("", "")].map(|(from, to)| Nudge::Text {
                from: from.into(),
                to: to.into(),
            }),
        );
        for (seed, nudge) in (0..).zip(nudges) {
            if let Some(nudged) = spec.nudge(&input, &nudge, seed) {
                assert_eq!(spec.validate(&nudged), Ok(()), "{nudge:?} in\n{text}");
            }
        }
    }
}

#[test]
fn a_nudge_changes_the_field_that_a_value_came_from_and_mends_the_rest() {
    let number = |from, to| Nudge::Number { from, to };
    let text = Nudge::Text {
        from: "abc".into(),
        to: "hello".into(),
    };
    for (description, input, nudge, wanted) in [
        (
            "n: 1..=9\n[1..=999; n]",
            "3\n40 50 60\n",
            number(50, 777),
            "3\n40 777 60\n",
        ),
        (
            "n: 1..=9\n[1..=999; n]",
            "3\n40 50 60\n",
            number(3, 2),
            "2\n40 50\n",
        ),
        (
            "n: 1..=9\n[1..=999; n] where sorted",
            "3\n40 50 60\n",
            number(40, 777),
            "3\n50 60 777\n",
        ),
        (
            "n: 1..=9\n[1..=99; n]",
            "3\n40 50 60\n",
            number(150, 297),
            "3\n99 99 99\n",
        ),
        (
            "string(\"a-z\", 1..=9)",
            "amz\n",
            number(b'm'.into(), b'q'.into()),
            "aqz\n",
        ),
        (
            "n: 1..=9\nstring(\"a-z\", n)",
            "3\nabc\n",
            text,
            "5\nhello\n",
        ),
    ] {
        let spec = spec(description);
        let results = Vec::from_iter((0..20).filter_map(|seed| {
            String::from_utf8(spec.nudge(input.as_bytes(), &nudge, seed)?).ok()
        }));
        assert!(
            results.iter().any(|it| it == wanted),
            "{nudge:?} gave {results:?}"
        );
    }
}

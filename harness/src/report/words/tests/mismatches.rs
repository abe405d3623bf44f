//! What is said about an output that differs from its answer.

use harness_compare::{Mode, Rules, Tolerance, compare};

use crate::model::Diagnostic;

#[test]
fn a_mismatch_names_its_place_its_values_and_its_cause() {
    let lines = Rules {
        exact_integers: true,
        ..Rules::default()
    };
    let close = Rules {
        mode: Mode::Tokens,
        tolerance: Tolerance::new(Some(1e-6), Some(1e-6)).ok(),
        ..lines
    };
    let many = "5 ".repeat(1000);
    for (answer, output, rules, message, hint) in [
        (
            "0 1\n",
            "1 1\n",
            lines,
            "line 1, token 1: expected 0, found 1",
            "",
        ),
        (
            "a\nb None\n",
            "a\nb none\n",
            lines,
            "line 2, token 2: expected None, found none",
            "letter case",
        ),
        (
            "1\n2\n",
            "1",
            lines,
            "line 2, token 1: expected 2, found the end of the output",
            "stops early",
        ),
        (
            "1\n",
            "",
            lines,
            "line 1, token 1: expected 1, found the end of the output",
            "nothing was printed",
        ),
        (
            "1\n",
            "1 2\n",
            lines,
            "line 1, token 2: expected the end of the output, found 2",
            "more output",
        ),
        (
            "1\n2\n",
            "1 2\n",
            lines,
            "line 1, token 2: expected a line break before it, found a blank",
            "right",
        ),
        (
            "0.123456",
            "0.123",
            close,
            "found 0.123 (off by 4.6e-4, and 1.0e-6 is allowed)",
            "print more",
        ),
        (
            "1000000007",
            "1000000008",
            close,
            "found 1000000008",
            "exact_integers",
        ),
        ("0.5", "0.50", lines, "found 0.50", "set `tolerance`"),
        (
            &format!("{many}1"),
            &format!("{many}2"),
            lines,
            "line 1, token 1001: expected 1, found 2",
            "",
        ),
    ] {
        let compared = compare(&mut answer.as_bytes(), &mut output.as_bytes(), rules);
        let found = compared.unwrap().mismatch.unwrap();
        assert!(
            Diagnostic::new(found.clone())
                .to_string()
                .ends_with(message),
            "{found:?}"
        );
        assert!(
            found.hint.map_or(hint.is_empty(), |found| !hint.is_empty()
                && Diagnostic::new(found).to_string().contains(hint)),
            "{found:?}"
        );
    }
}

use super::{draft, function_draft, without_comments};
use crate::draft::{DraftError, Measure, Side, from_statement};

const HALF_SAID: &str =
    "첫째 줄에 N이 주어진다. 둘째 줄에 N개의 정수 A_i가 주어진다. (0 ≤ A_i ≤ 9)";

#[test]
fn a_guess_goes_no_further_than_the_examples() {
    let half_said = draft(HALF_SAID, &["3 / 1 1 2"]);
    assert_eq!(half_said.guess().unwrap(), "N: 1..=3\nA: [0..=9; N]\n");
    assert!(!half_said.knows_sizes());
    assert_eq!(draft("", &["3 / 1 1 2"]).guess(), None);
}

#[test]
fn an_unknown_bound_can_be_typed_in() {
    for (typed, written) in [
        ("200,000", "200_000"),
        ("2*10^5", "2*10^5"),
        (" 1_000 ", "1000"),
        ("10만", "100_000"),
    ] {
        let mut draft = draft(HALF_SAID, &["3 / 1 1 2"]);
        let [unknown] = &draft.unknowns()[..] else {
            panic!("{:?}", draft.unknowns())
        };
        assert_eq!(
            (unknown.name.as_str(), unknown.side, unknown.measure),
            ("N", Side::Upper, Measure::Value)
        );
        draft.set_bound(unknown, typed).unwrap();
        assert_eq!(
            without_comments(&draft),
            format!("N: 1..={written} / A: [0..=9; N]")
        );
        assert!(draft.knows_sizes() && draft.unknowns().is_empty());
    }
}

#[test]
fn a_bound_that_is_none_or_rejects_an_example_changes_nothing() {
    let mut draft = draft(HALF_SAID, &["3 / 1 1 2"]);
    let unknown = draft.unknowns().remove(0);
    for typed in ["", "?", "many", "A", "5, x: 1..=2", "9 except 4", "2"] {
        let error = draft.set_bound(&unknown, typed).unwrap_err();
        let rejects = matches!(error, DraftError::RejectsExample { .. });
        assert_eq!(rejects, typed == "2", "{typed}");
        assert_eq!(draft.unknowns(), std::slice::from_ref(&unknown));
    }
}

#[test]
fn there_is_a_reason_when_there_is_no_draft() {
    for (examples, reason) in [
        (vec![], DraftError::NoExamples),
        (vec![b"\n".to_vec()], DraftError::NoExamples),
        (vec![vec![0xff]], DraftError::NotText),
        (vec![b"1 ".repeat(200_000)], DraftError::TooLarge),
        (vec![b"a\x01b\n".to_vec()], DraftError::NoShape),
    ] {
        let error = from_statement(None, &examples).unwrap_err();
        assert_eq!(error, reason);
    }
}

#[test]
fn a_large_example_is_accepted_too() {
    let large = format!("200000 / {}", "7 ".repeat(200_000));
    let draft = draft(HALF_SAID, &["3 / 1 1 2", &large]);
    assert_eq!(draft.guess().unwrap(), "N: 1..=200_000\nA: [0..=9; N]\n");
}

#[test]
fn there_is_a_reason_when_a_function_has_no_draft() {
    let cannot = DraftError::CannotDraft("a".into());
    for (examples, reason) in [
        (&["a = [[[1]]]"][..], cannot.clone()),
        (&["a = [1, [2]]"], cannot.clone()),
        (&["a = 1", "a = \"one\""], cannot),
        (&["a = 1", "a = 1\nb = 2"], DraftError::OtherArguments),
    ] {
        assert_eq!(function_draft("", examples).unwrap_err(), reason);
    }
}

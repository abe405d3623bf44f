use super::check;

#[test]
fn a_bound_is_read_however_it_is_worded() {
    for (sentence, expected) in [
        ("an integer n (1 <= n <= 10^6).", "1..=10^6"),
        (
            "an integer $2 \\leq n \\leq 50\\,000$, the size.",
            "2..=50_000",
        ),
        (
            "a positive integer n, which is at most 2 million.",
            "1..=2_000_000",
        ),
        ("an integer n between 3 and 40, inclusive.", "3..=40"),
        (
            "a non-negative integer n. The value of n does not exceed 500.",
            "0..=500",
        ),
        (
            "a single integer n. n is at least 5 and less than 100.",
            "5..=99",
        ),
        ("an integer n in the range [0, 255].", "0..=255"),
        (
            "an integer n whose absolute value is at most 1000.",
            "-1000..=1000",
        ),
    ] {
        check(&[(
            &format!("Input\nThe only line contains {sentence}"),
            &["7"],
            &format!("n: {expected}"),
        )]);
    }
}

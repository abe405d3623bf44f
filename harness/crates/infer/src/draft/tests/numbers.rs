//! A bound reads the same for a program and for a function.

use super::{draft, function_draft, without_comments};

fn check(rows: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (bound, expected) in rows {
        let program = draft(&format!("입력\n첫째 줄에 n이 주어진다.\n{bound}"), &["3"]);
        let function = function_draft(&format!("제한사항\n{bound}"), &["n = 3"]).unwrap();
        for found in [program, function].iter().map(without_comments) {
            if found != format!("n: {expected}") {
                wrong += &format!("\n{bound}: expected {expected}, found {found}");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_number_is_read_to_its_end() {
    check(&[
        ("n은 1 이상 5천만 이하인 자연수입니다.", "1..=50_000_000"),
        ("n은 1 이상 백만 이하인 자연수입니다.", "1..=1_000_000"),
        ("n은 1 이상 1억 5000만 이하입니다.", "1..=150_000_000"),
        ("n은 1 이상 1억5,000만 이하입니다.", "1..=150_000_000"),
        ("n은 1 이상 일억 오천만 이하입니다.", "1..=150_000_000"),
        ("n은 1 이상 2만 5천 이하입니다.", "1..=25_000"),
        ("n은 1 이상 3만 500 이하입니다.", "1..=30_500"),
        ("n은 1 이상 1.5억 이하입니다.", "1..=150_000_000"),
        ("n은 1 이상 10 만 이하입니다.", "1..=100_000"),
        ("n은 1 이상 만 이하입니다.", "1..=10_000"),
        ("n은 1 이상 천이백삼십사 이하입니다.", "1..=1234"),
        ("n은 1 이상 1조 이하입니다.", "1..=1_000_000_000_000"),
        ("n은 1 이상 10만 미만입니다.", "1..=99_999"),
        ("n은 1 이상 10의 9승 이하입니다.", "1..=10^9"),
        ("n은 1 이상 2의 20제곱 이하입니다.", "1..=2^20"),
        ("1 ≤ n ≤ 10⁹", "1..=10^9"),
        ("1 ≤ n ≤ 2×10⁵", "1..=2*10^5"),
        ("1 ≤ n ≤ 2x10^5", "1..=2*10^5"),
        ("1 ≤ n ≤ 10**9", "1..=10^9"),
        ("1 ≤ n ≤ 1e+9", "1..=1_000_000_000"),
        ("1 ≤ n ≤ 100'000", "1..=100_000"),
        ("1 ≤ n ≤ 100_000", "1..=100_000"),
        ("100 ≥ n ≥ 1", "1..=100"),
        ("n is between 1 and 100.", "1..=100"),
        ("n is between 1 and 3 hundred thousand.", "1..=300_000"),
        ("n is between 1 and one million.", "1..=1_000_000"),
        ("n is in the range [1,100].", "1..=100"),
        ("n is in the range [1, 104].", "1..=10^4"),
        ("1 <= n <= 5 * 104", "1..=5*10^4"),
        ("-231 <= n <= 231 - 1", "-2^31..=2^31-1"),
        ("1 <= n <= 104 and so on, unlike 2^3", "1..=104"),
    ]);
}

#[test]
fn a_number_that_is_partly_understood_is_unknown() {
    check(&[
        ("1 ≤ n ≤ 10,0000", "1..=?"),
        ("1 ≤ n ≤ 5,00", "1..=?"),
        ("1 ≤ n ≤ 15,5000", "1..=?"),
        ("1 ≤ n ≤ 12!", "1..=?"),
        ("1 ≤ n ≤ 50k", "1..=?"),
        ("1 ≤ n ≤ 5 * sqrt(9999)", "1..=?"),
        ("1 ≤ n ≤ 10^", "1..=?"),
        ("1 ≤ n ≤ 7e99", "1..=?"),
        (r"$1 \le n \le 5 \sqrt{900}$", "1..=?"),
        ("n은 1 이상 √ 900 이하입니다.", "1..=?"),
        ("n is between 1 and five hundred twenty.", "1..=?"),
    ]);
}

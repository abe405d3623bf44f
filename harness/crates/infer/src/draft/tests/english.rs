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

#[test]
fn the_usual_styles_are_read() {
    check(&[
        (
            "Input\nThe first line contains a single integer $t$ ($1 \\le t \\le 10^4$) — the number of test cases.\n\
          The first line of each test case contains two integers $n$ and $k$ ($1 \\le k \\le n \\le 2 \\cdot 10^5$).\n\
          The second line contains $n$ distinct integers $a_1, a_2, \\ldots, a_n$ ($1 \\le a_i \\le 10^9$).\n\
          It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \\cdot 10^5$.",
            &["2 / 3 1 / 5 9 2 / 2 2 / 8 4"],
            "t: 1..=10^4 / repeat t where sum(n) <= 2*10^5 { / n: 1..=2*10^5, k: 1..=n / a: [1..=10^9; n] where distinct / }",
        ),
        (
            "Constraints\n2 ≤ N ≤ 100\n1 ≤ M ≤ 500\n1 ≤ A_i < B_i ≤ N\n0 ≤ H_i ≤ 9\nInput\nThe input has this form:\nN M\nH_1 H_2 … H_N\nA_1 B_1\n⋮\nA_M B_M",
            &["3 2 / 4 0 4 / 1 2 / 1 3"],
            "N: 2..=100, M: 1..=500 / H: [0..=9; N] / repeat M { / A: 1..=N-1, B: A+1..=N / }",
        ),
        (
            "The first line has n (2 ≤ n ≤ 1000). Each of the next n - 1 lines has two integers u and v (1 ≤ u, v ≤ n), an edge of the tree.",
            &["3 / 1 2 / 3 1"],
            "n: 2..=1000 / repeat n-1 where tree(u, v) { / u: 1..=n, v: 1..=n / }",
        ),
        (
            "The first line contains n (1 ≤ n ≤ 500). The second line contains a permutation p_1, ..., p_n.",
            &["3 / 2 3 1"],
            "n: 1..=500 / p: [1..=n; n] where distinct",
        ),
        (
            "The first line has an integer n (1 ≤ n ≤ 50). Then follow n lines, each with a word of at most 20 lowercase letters.",
            &["2 / pear / fig"],
            r#"n: 1..=50 / repeat n { / s: string("a-z", 1..=20) / }"#,
        ),
        (
            "The only line contains a string s (1 ≤ |s| ≤ 10^5) consisting of uppercase English letters.",
            &["ABBA"],
            r#"s: string("A-Z", 1..=10^5)"#,
        ),
        (
            "The first line contains r and c (1 ≤ r, c ≤ 40). The next r lines each contain c characters, either '.' or '*'.",
            &["2 2 / .. / .."],
            r#"r: 1..=40, c: 1..=40 / repeat r { / s: string("*.", c) / }"#,
        ),
        (
            "There are at most 200 test cases. Each test case is a line with a real number x (0 < x ≤ 10). The input ends with a line containing -1.",
            &["1.25 / 3.5 / -1"],
            r#"repeat 1..=200 { / x: 0.01..=10.00 / } / "-1""#,
        ),
        (
            "The first line holds the number of boxes, at most 100. The second line holds the weights of the boxes. Each weight is a positive integer no greater than 5000.",
            &["3 / 10 20 20"],
            "n: 1..=100 / a: [1..=5000; n]",
        ),
        (
            "The first line contains n and q (1 ≤ n, q ≤ 1000). Each of the next q lines is a query:\n\"1 x\" adds x (1 ≤ x ≤ n).\n\"2\" prints the total.",
            &["5 3 / 1 4 / 2 / 1 5"],
            "n: 1..=1000, q: 1..=1000 / repeat q { / | 1, x: 1..=n / | 2 / }",
        ),
    ]);
}

m: 1..=60  # “1 <= m, n <= 60”
n: 1..=60  # “1 <= m, n <= 60”
repeat m {
    yard: string(".TW", n)  # “'.', 'T' or 'W'”
}

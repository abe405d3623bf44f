N: 2..=70, M: 1..=99  # “2 ≤ N ≤ 70, 1 ≤ M ≤ 99”
repeat M where distinct(a, b) {  # “≤ N) 같은 간선은 두 번”
    a: 1..=N, b: 1..=N  # “1 ≤ a, b ≤ N”
}

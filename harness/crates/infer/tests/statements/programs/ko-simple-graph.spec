N: 2..=50, M: 1..=99  # “2 ≤ N ≤ 50, 1 ≤ M ≤ 99”
repeat M where simple(u, v) {  # “≠ v) 같은 간선은 두 번”
    u: 1..=N, v: 1..=N except u  # “1 ≤ u, v ≤ N, u ≠ v”
}

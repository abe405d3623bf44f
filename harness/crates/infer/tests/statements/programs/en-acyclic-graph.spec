n: 2..=90, m: 1..=200  # “2 ≤ n ≤ 90, 1 ≤ m ≤ 200”
repeat m where acyclic(u, v) {  # “graph is acyclic”
    u: 1..=n, v: 1..=n  # “1 ≤ u, v ≤ n”
}

n: 2..=1000  # “2 ≤ n ≤ 1000”
repeat n-1 where tree(u, v) {  # “of the tree”
    u: 1..=n, v: 1..=n  # “1 ≤ u, v ≤ n”
}

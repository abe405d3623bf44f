n: 2..=30, m: n-1..=40
repeat m where simple(u, v), connected(u, v) { u: 1..=n, v: 1..=n }

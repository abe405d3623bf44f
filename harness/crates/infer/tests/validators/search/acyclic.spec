n: 2..=12, m: 1..=40
repeat m where acyclic(u, v) { u: 1..=n, v: 1..=n }

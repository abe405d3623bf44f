n: 2..=30, m: n-1..=40
repeat m where connected(u, v), simple(u, v) { u: 1..=n, v: 1..=n }
# Before it was restricted:
# n: 2..=30, m: n-1..=40
# repeat m { u: 1..=n, v: 1..=n }

n: 2..=60, m: 1..=99
repeat m where tree(u, v) { u: 1..=n, v: 1..=n }
# The bounds are not claimed.
# Before it was restricted:
# n: 2..=60, m: 1..=99
# repeat m { u: 1..=n, v: 1..=n }

n: 2..=60
repeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n }

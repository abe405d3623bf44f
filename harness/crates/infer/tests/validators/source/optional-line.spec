n: 1..=50
a: [1..=9; n]
k: 0..=50
repeat min(1, max(0, k)) { b: [1..=n; k] }

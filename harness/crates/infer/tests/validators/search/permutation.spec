n: 1..=60
p: [1..=n; n] where distinct(p)

n: 2..=60
a: [1..=500; n] where distinct(a)

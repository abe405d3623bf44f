n: 2..=60
a: [1..=500; n] where sorted(a)

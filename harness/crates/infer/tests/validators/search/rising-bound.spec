n: 1..=60
repeat n where sorted(x), distinct(x) { x: 1..=1000 }

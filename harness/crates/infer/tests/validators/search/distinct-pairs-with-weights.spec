n: 1..=40
repeat n where distinct(x, y) { x: 1..=9, y: 1..=9, weight: 1..=99 }

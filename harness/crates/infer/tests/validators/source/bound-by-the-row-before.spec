n: 1..=100
repeat n { x: 1..=1000 }

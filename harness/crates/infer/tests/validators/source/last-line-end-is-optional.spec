n: 1..=9
repeat n { x: 1..=9 }

n: 1..=100
repeat n { x: 0..=9 }
require count(x, 0) >= 1

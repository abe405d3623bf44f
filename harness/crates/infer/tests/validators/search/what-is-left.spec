n: 1..=20
repeat n { part: 0..=100 }
require sum(part) <= 100

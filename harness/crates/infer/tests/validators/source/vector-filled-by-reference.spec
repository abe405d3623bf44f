n: 1..=30
repeat n { weight: 1..=9 }

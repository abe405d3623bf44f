n: 1..=30
repeat n { divisor: -3..=3 except 0 }

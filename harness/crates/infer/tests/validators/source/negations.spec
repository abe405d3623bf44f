a: 1..=900, b: 1..=800
require a%2 == 0
require a < 500 && b > 10 || a >= 500 && b < 700

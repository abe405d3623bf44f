n: 1..=9
repeat 1..=100 { x: 1..=9 }
# The bounds are not claimed.

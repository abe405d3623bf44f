repeat 1..=18 { x: 1..=9 }
0
# The bounds are not claimed.

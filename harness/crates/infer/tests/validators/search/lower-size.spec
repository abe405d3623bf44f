n: 2..=22
a: [1..=5000; n]
# The bounds are not claimed.
# Before it was restricted:
# n: 2..=1000
# a: [1..=5000; n]

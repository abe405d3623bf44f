n: 2..=60
a: [251..=500; n]
# Before it was restricted:
# n: 2..=60
# a: [1..=500; n]

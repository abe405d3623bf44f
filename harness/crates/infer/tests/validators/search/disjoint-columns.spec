n: 1..=60
repeat n { from: 1..=10, to: 11..=20 }
# Before it was restricted:
# n: 1..=60
# repeat n { from: 1..=20, to: 1..=20 }

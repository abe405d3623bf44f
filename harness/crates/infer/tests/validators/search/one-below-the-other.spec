n: 1..=30
repeat n { l: 1..=99, r: l..=99 }
# Before it was restricted:
# n: 1..=30
# repeat n { l: 1..=99, r: 1..=99 }

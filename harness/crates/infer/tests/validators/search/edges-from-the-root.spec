n: 2..=60
repeat i in 1..=n-1 { u: 1..=i, v: i+1 }
# Before it was restricted:
# n: 2..=60
# repeat n-1 { u: 1..=n, v: 1..=n }

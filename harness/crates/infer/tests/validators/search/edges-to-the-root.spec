n: 2..=60
repeat i in 1..=n-1 { child: i+1, parent: 1..=i }
# Before it was restricted:
# n: 2..=60
# repeat n-1 { child: 1..=n, parent: 1..=n }

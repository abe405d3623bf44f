n: 1..=30
repeat i in 0..=n-1 { name: i+1 }
repeat n { friend: 1..=n }
# Before it was restricted:
# n: 1..=30
# repeat n { name: string("0-9a-z", 1..=9) }
# repeat n { friend: string("0-9a-z", 1..=9) }

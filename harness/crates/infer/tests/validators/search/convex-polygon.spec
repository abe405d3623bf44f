n: 3..=30
repeat i in 0..=n-1 { x: i, y: i*i }
# Before it was restricted:
# n: 3..=30
# repeat n { x: 0..=1000, y: 0..=1000 }

n: 2..=60
repeat i in 1..=n { parent: 0..=i-1 }
# Before it was restricted:
# n: 2..=60
# repeat n { parent: 0..=n }

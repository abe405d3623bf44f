n: 1..=30
repeat i in 0..=n-1 { a: [0..=9; n-i] }

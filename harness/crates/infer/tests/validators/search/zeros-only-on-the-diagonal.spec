n: 2..=12
repeat i in 0..=n-1 { d: [min(1, abs(i-j))..=9*min(1, abs(i-j)); j in 0..=n-1] }

n: 2..=30
repeat n { a: 0..=99 }
require a[0] == 0
require a[n-1] > 50

n: 2..=100
a: [0..=9; n]
require sum(a) <= 300
require count(a, 0) == 1
require a[0] != 9
require a[n-1] != 9
k: 1..=sum(a)+1

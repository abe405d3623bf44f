m: 1..=500, n: 1..=500
repeat m { city: [0..=2; n] }
require city[0][0] == 0, city[m-1][n-1] == 0

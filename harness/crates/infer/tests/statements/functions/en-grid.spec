m: 1..=10^4  # “1 <= m * n <= 10^4”; AssumedLeast { name: "m", measure: Value }
n: 1..=10^4  # “1 <= m * n <= 10^4”; AssumedLeast { name: "n", measure: Value }
require 1 <= m*n  # “1 <= m * n <= 10^4”
require m*n <= 10^4  # “1 <= m * n <= 10^4”
repeat m {
    marsh: [0..=3; n]  # “0 <= marsh[i][j] <= 3”
}
require marsh[0][0] == 0  # “marsh[0][0] == 0”

T: 1..=40  # “1 ≤ T ≤ 40”
repeat T where sum(N) <= 700 {  # “N의 합은 700을 넘지 않는다”
    N: 1..=700  # “N의 합은 700을 넘지 않는다”; AssumedLeast { name: "N", measure: Value }
    A: [0..=9; N]  # “0 ≤ A_i ≤ 9”
}

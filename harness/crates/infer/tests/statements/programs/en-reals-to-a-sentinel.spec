repeat 1..=200 {  # “are at most 200 test cases”; AssumedLeast { name: "rounds", measure: Repetitions }
    x: 0.01..=10.00  # “0 < x ≤ 10”
}
"-1"

repeat 1..=30 {  # “at most 30 lines”; AssumedLeast { name: "rounds", measure: Repetitions }
    a: 0..=50, b: 0..=50  # “0 ≤ a, b ≤ 50”
}

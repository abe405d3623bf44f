N: 1..=70  # “1 ≤ N ≤ 70”
repeat N {
    s: 0..=900, e: s+1..=900  # “0 ≤ s, e ≤ 900”; LikeExamples("e")
}

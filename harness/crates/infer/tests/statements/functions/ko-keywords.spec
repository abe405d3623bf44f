moves_length: 1..=25  # “1 ≤ moves의 길이 ≤ 25”
repeat moves_length {
    moves: "hop" | "skip"  # LikeExamples("moves")
}

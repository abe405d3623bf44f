N: 1..=40  # “1 ≤ N ≤ 40”
repeat N {
    s: "open" | "shut"  # LikeExamples("s")
}

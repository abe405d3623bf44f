N: 1..=30  # “1 ≤ N ≤ 30”
repeat N {
    s: string("A-Z", 3)  # “대문자로”; LikeExamples("s")
}

N: 2..=12  # “2 ≤ N ≤ 12”
repeat N where symmetric(a) {  # LikeExamples("a")
    a: [0..=99; N]  # “거리는 0 이상 99 이하이다”
}

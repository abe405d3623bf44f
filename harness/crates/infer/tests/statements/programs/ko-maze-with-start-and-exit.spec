N: 2..=40, M: 2..=40  # “2 ≤ N, M ≤ 40”
repeat N where count(s, "E") == 1, count(s, "S") == 1 {  # LikeExamples("s")
    s: string("#.ES", M)  # “'.'은 빈 칸, '#'은 벽, 'S'는 입구, 'E'”
}

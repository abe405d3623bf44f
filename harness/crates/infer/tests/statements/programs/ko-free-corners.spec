N: 2..=60, M: 2..=60  # “2 ≤ N, M ≤ 60”
repeat N {
    a: [0 | 1; M]  # “0은 길, 1은”
}
require a[0][0] == 0  # LikeExamples("a")
require a[N-1][M-1] == 0  # LikeExamples("a")

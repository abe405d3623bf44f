N: 2..=80, M: N-1..=300  # “2 ≤ N ≤ 80, N - 1 ≤ M ≤ 300”
repeat M where connected(u, v) {  # “N) 그래프는 연결 그래프이다”
    u: 1..=N, v: 1..=N  # “1 ≤ u, v ≤ N”
}

N: 2..=70, M: 2..=70  # “2 ≤ N, M ≤ 70”
repeat M {
    a: 1..=N, b: 1..=N except a  # “1 ≤ a, b ≤ N”; “a와 b는 서로 다르다”
}

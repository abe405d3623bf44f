N: 2..=500  # “2 ≤ N ≤ 500”
repeat N-1 where tree(x, y) {  # “N-1개의 줄에 트리의 간선이 잇는 두”
    x: 1..=N, y: 1..=N  # AssumedNumbering("x"); AssumedNumbering("y")
}

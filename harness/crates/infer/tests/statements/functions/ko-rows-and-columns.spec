table_length: 1..=30  # “1 ≤ table의 세로(행) 길이 ≤ 30”
table_width: 2..=50  # “2 ≤ table의 가로(열) 길이 (= M) ≤ 50”
repeat table_length {
    table: [1 | 2 | 3; table_width]  # “1, 2, 3”
}

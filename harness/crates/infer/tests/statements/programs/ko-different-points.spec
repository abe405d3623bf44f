N: 1..=70  # “1 ≤ N ≤ 70”
repeat N where distinct(x, y) {  # “모든 좌표는 서로 다르다”
    x: 0..=400, y: 0..=400  # “0 ≤ x, y ≤ 400”
}

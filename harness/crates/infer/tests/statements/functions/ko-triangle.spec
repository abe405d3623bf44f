tower_length: 1..=120  # “탑의 높이는 1 이상 120 이하입니다”
repeat row in 1..=tower_length {
    tower: [0..=77; row]  # “벽돌에 적힌 숫자는 0 이상 77 이하입니다”
}

land_length: 2..=70  # “최소 크기는 2 x 2, 최대 크기는 70 x 70입니다”
repeat land_length {
    land: [0..=9; land_length]  # “0 ≤ land의 원소 ≤ 9”
}

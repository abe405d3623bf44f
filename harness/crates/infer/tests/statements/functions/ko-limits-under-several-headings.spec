goods_length: 1..=80  # “1 ≤ goods의 길이 ≤ 80”
order: 1..=40  # “1 ≤ order ≤ 40”
goods: [1..=500; goods_length]  # “1 ≤ goods의 원소 ≤ 500”

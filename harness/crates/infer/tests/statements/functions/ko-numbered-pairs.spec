n: 2..=150  # “마을의 수는 2개 이상 150개 이하입니다”
roads_length: 1..=900  # “길은 1개 이상 900개 이하입니다”
roads: [a: 1..=n, b: 1..=n; roads_length]  # AssumedNumbering("a"); AssumedNumbering("b")

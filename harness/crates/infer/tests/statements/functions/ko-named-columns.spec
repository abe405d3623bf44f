jobs_length: 1..=200  # “1 ≤ jobs의 길이 ≤ 200”
jobs: [jobs_0: 0..=1440, 무게: 1..=30; jobs_length]  # “0 ≤ 출발 시각 ≤ 1,440”; “1 ≤ 무게 ≤ 30”

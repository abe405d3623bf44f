scores_length: 2..=400  # “scores의 길이는 2 이상 400 이하입니다”
scores: [0..=100; scores_length]  # “0 ≤ scores, bonus, gaps의 원소 ≤ 100”
bonus: [0..=100; scores_length]  # “0 ≤ scores, bonus, gaps의 원소 ≤ 100”
gaps: [0..=100; scores_length-1]  # “0 ≤ scores, bonus, gaps의 원소 ≤ 100”

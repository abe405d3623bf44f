A: 1..=60, B: 1..=60 except A, C: 1..=60 except A | B  # “1 ≤ A, B, C ≤ 60”; “B, C는 서로 다르다”

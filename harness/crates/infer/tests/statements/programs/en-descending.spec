n: 1..=70  # “1 ≤ n ≤ 70”
a: [0..=500; n] where descending  # “0 ≤ a_i ≤ 500) in non-increasing order”

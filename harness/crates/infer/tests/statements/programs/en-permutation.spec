n: 1..=500  # “1 ≤ n ≤ 500”
p: [1..=n; n] where distinct  # “contains a permutation p_1, ..., p_n”

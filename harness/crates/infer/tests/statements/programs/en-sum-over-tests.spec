t: 1..=10^4  # “1 ≤ t ≤ 10^{4}”
repeat t where sum(n) <= 2*10^5 {  # “does not exceed 2 · 10^{5}”
    n: 1..=2*10^5, k: 1..=n  # “1 ≤ k ≤ n ≤ 2 · 10^{5}”
    a: [1..=10^9; n] where distinct  # “contains n distinct integers a_{1}, a_{2}, …, a_{n} (1 ≤ a_{i} ≤ 10^{9…”
}

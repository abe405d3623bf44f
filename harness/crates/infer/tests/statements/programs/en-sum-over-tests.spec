t: 1..=10^4  # “1 \le t \le 10^4”
repeat t where sum(n) <= 2*10^5 {  # “does not exceed 2 \cdot 10^5”
    n: 1..=2*10^5, k: 1..=n  # “1 \le k \le n \le 2 \cdot 10^5”
    a: [1..=10^9; n] where distinct  # “contains n distinct integers a_1, a_2, \ldots, a_n (1 \le a_i \le 10^9”
}

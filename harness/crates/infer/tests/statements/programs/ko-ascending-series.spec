N: 1..=100  # “1 \le N \le 100”
A: [0..=10^9; N] where distinct, sorted  # “줄에 A_1, A_2, \cdots, A_N이 오름차순으로 주어진다”; “0 \le A_i \le 10^9”

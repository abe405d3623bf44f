size: 1..=300  # “1 <= k <= size <= 300”
k: 1..=size  # “1 <= k <= size <= 300”
head: [0..=9; size]  # “0 <= Node.val <= 9”

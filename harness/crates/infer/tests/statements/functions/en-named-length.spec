n: 1..=700  # “1 <= n == left.length == right.length <= 700”
left: [0..=n-1; n]  # “0 <= left[i], right[i] < n”
right: [0..=n-1; n]  # “0 <= left[i], right[i] < n”

n: 2..=3000  # “2 <= n <= 3000”
pipes: [from: 0..=n-1, to: 0..=n-1, width: 1..=70; n-1] where tree(from, to)  # “0 <= from_i, to_i < n”; “1 <= width_i <= 70”; “form a tree”

s: string("()", 2..=600) where balanced  # “2 ≤ |s| ≤ 600”; “'(' and ')'. The string s is balanced”

s: string("A-Z", 1..=10^5)  # “1 ≤ |s| ≤ 10^5”; “uppercase English letters”

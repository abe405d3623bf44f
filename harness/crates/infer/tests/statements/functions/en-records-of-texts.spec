pairs_length: 1..=30  # “1 <= pairs.length <= 30”
pairs: [key: string("a-f", 1..=5), label: string("0-9", 2); pairs_length]  # “1 <= key_i.length <= 5”; “'a' to 'f'”; “digits”

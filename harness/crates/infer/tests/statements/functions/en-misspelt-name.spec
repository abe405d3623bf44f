fares_length: 1..=60  # “1 <= fares.length <= 60”
fares: [5..=90; fares_length]  # “5 <= fare[i] <= 90”

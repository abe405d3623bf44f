repeat_: 1..=30  # “1 <= repeat <= 30”

a: 1..=3, b: 1..=3 except a

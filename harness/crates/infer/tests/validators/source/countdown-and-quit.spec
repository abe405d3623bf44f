n: 2..=100, q: 1..=100
repeat q { l: 1..=n except 7, r: l+1..=n }

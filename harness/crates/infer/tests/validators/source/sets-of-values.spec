coin: 1 | 50 | 500, odd: 1 | 3 | 5 | 7 | 9, side: 3..=4, most: 1..=min(min(coin, odd), side)

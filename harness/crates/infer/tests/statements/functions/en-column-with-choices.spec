orders_length: 1..=500  # “1 <= orders.length <= 500”
orders: [kind: 1 | 2, amount: 1..=10^6; orders_length]  # “kind == 1”; “1 <= amount <= 10^6”

prices_length: 1..=50  # “1 <= prices.length <= 50”
prices: [0.00001..=20.00000; prices_length]  # “0 < prices[i] <= 20”
onSale: [0 | 1; prices_length]

weights_length: 1..=10^5  # “1 <= weights.length <= 10^5”
k: 1..=weights_length  # “1 <= k <= weights.length”
weights: [-50..=10^9; weights_length]  # “-50 <= weights[i] <= 10^9”

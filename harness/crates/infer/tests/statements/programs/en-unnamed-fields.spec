n: 1..=100  # “at most 100”; AssumedLeast { name: "n", measure: Value }
a: [1..=5000; n]  # “positive integer no greater than 5000”

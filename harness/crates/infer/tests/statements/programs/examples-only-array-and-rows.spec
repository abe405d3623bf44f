n: 1..=?, m: ?..=?  # AssumedLeast { name: "n", measure: Value }; Seen { name: "n", measure: Value, least: "2", greatest: "4" }; Seen { name: "m", measure: Value, least: "2", greatest: "3" }
a: [?..=?; n]  # Seen { name: "a", measure: Value, least: "5", greatest: "9" }
repeat m {
    x: ?..=?, y: ?..=?  # Seen { name: "x", measure: Value, least: "1", greatest: "2" }; Seen { name: "y", measure: Value, least: "1", greatest: "4" }
}

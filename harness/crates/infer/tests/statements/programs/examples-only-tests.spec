n: 1..=?  # AssumedLeast { name: "n", measure: Value }; Seen { name: "n", measure: Value, least: "2", greatest: "2" }
repeat n {
    m: ?..=?  # Seen { name: "m", measure: Value, least: "1", greatest: "3" }
    a: [?..=?; m]  # Seen { name: "a", measure: Value, least: "5", greatest: "9" }
}

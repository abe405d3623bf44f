n: 1..=?  # AssumedLeast { name: "n", measure: Value }; Seen { name: "n", measure: Value, least: "3", greatest: "3" }
repeat row in 1..=n {
    a: [?..=?; row]  # Seen { name: "a", measure: Value, least: "5", greatest: "9" }
}

n: 1..=?  # AssumedLeast { name: "n", measure: Value }; Seen { name: "n", measure: Value, least: "4", greatest: "4" }
repeat n {
    | "add", x: ?..=?  # Seen { name: "x", measure: Value, least: "5", greatest: "7" }
    | "pop"
    | "top"
}

repeat 1..=? {  # AssumedLeast { name: "rounds", measure: Repetitions }; Seen { name: "rounds", measure: Repetitions, least: "3", greatest: "3" }
    x: ?..=?, y: ?..=?  # Seen { name: "x", measure: Value, least: "11", greatest: "15" }; Seen { name: "y", measure: Value, least: "12", greatest: "16" }
}
"0 0"

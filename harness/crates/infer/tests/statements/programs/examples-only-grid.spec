n: 1..=?, m: ?..=?  # AssumedLeast { name: "n", measure: Value }; Seen { name: "n", measure: Value, least: "2", greatest: "2" }; Seen { name: "m", measure: Value, least: "3", greatest: "3" }
repeat n {
    s: string("#.", m)  # LettersFromExamples("s")
}

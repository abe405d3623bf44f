n: 1..=?  # AssumedLeast { name: "n", measure: Value }; Seen { name: "n", measure: Value, least: "2", greatest: "2" }
repeat n {
    00..=23 ~ ":" ~ 00..=59  # LikeExamples("s")
}

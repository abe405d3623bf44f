s: string("01", 1..=300)  # “길이는 300을 넘지 않는다”; LettersFromExamples("s"); AssumedLeast { name: "s", measure: Length }
require s[0] != "0"  # LikeExamples("s")

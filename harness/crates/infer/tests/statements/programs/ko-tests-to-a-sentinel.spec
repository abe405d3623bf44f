repeat 1..=? {  # AssumedLeast { name: "rounds", measure: Repetitions }; Seen { name: "rounds", measure: Repetitions, least: "2", greatest: "2" }
    n: 1..=30  # “1 ≤ n ≤ 30”
    a: [1..=500; n]  # “무게는 500 이하의 자연수이다”
}
"0"

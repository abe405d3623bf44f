n: 1..=50  # “1 ≤ n ≤ 50”
repeat n {
    s: string("a-z", 1..=20)  # “of at most 20 lowercase letters”; AssumedLeast { name: "s", measure: Length }
}

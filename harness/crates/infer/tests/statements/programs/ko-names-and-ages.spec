N: 1..=99  # “1 ≤ N ≤ 99”
repeat N {
    s: string("a-z", 1..=12), x: 5..=80  # “소문자로”; “길이는 12를 넘지 않는다. 나이는 5 이상 80 이하이다”; AssumedLeast { name: "s", measure: Length }
}

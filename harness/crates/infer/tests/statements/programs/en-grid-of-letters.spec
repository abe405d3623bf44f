r: 1..=40, c: 1..=40  # “1 ≤ r, c ≤ 40”
repeat r {
    s: string("*.", c)  # “'.' or '*'”
}

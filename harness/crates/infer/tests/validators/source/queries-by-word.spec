q: 1..=50
repeat q {
    | op: "push", x: 1..=9
    | op2: "pop"
}

t: 1..=100
repeat t {
    s: string("a-z", 1..=30_000)
    let amount = len(s)
}
require sum(amount) <= 30_000

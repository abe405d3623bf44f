t: 1..=100
repeat t {
    h: 1..=1000, w: 1..=1000
    let amount = h*w
}
require sum(amount) <= 5000

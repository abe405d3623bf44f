n: 2..=60
repeat n {
    colour: 1..=3
    require colour != previous(colour)
}

n: 2..=12
repeat i in 0..=n-1 where symmetric(d) {
    d: [0..=99; n]
    require d[i] == 0
}

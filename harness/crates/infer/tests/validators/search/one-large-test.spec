t: 1
repeat t {
    n: 1..=40
    a: [1..=9; n]
}
# The bounds are not claimed.
# Before it was restricted:
# t: 1..=20
# repeat t {
#     n: 1..=40
#     a: [1..=9; n]
# }

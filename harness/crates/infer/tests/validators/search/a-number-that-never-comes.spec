n: 1..=60
kind: [1..=4 except 3; n]
# Before it was restricted:
# n: 1..=60
# kind: [1..=4; n]

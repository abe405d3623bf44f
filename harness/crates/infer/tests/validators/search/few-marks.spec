n: 4..=15
repeat n { row: string(".ox", n) }
require count(row, "o") <= 4
require count(row, "x") <= 4
# Before it was restricted:
# n: 4..=15
# repeat n { row: string(".ox", n) }

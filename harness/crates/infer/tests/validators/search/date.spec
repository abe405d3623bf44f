n: 1..=30
repeat n { 01..=12 ~ "/" ~ date: 01..=28 }
# Before it was restricted:
# n: 1..=30
# repeat n { 01..=12 ~ "/" ~ date: string("0-9", 2) }

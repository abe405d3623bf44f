n: 1..=30
repeat n { 00..=11 ~ ":" ~ start: 00..=59, 12..=23 ~ ":" ~ end: 00..=59 }
# Before it was restricted:
# n: 1..=30
# repeat n { 00..=23 ~ ":" ~ start: 00..=59, 00..=23 ~ ":" ~ end: 00..=59 }

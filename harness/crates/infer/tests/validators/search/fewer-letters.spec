s: string("ac", 1..=200)
# Before it was restricted:
# s: string("a-c", 1..=200)

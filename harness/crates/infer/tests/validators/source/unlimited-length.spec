s: string("a-z", 1..=1000)
# The bounds are not claimed.

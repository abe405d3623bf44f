string("A-Z", 1) ~ name: string("A-Za-z", 0..=19)
# The bounds are not claimed.

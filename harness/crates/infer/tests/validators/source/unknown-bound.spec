n: 1..=2_147_483_647
# The bounds are not claimed.

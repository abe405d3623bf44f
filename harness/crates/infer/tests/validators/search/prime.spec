p: 2..=9999
require prime(p)
# The bounds are not claimed.

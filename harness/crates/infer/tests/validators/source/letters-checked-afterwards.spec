n: 1..=80
s: string("0-9x", n)
require s[0] != "0"

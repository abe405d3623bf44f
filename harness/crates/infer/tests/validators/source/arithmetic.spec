a: 1..=1000, b: 1..=1000, c: 1000-(a+b), p: 2..=1000
require 1 <= 1000-(a+b)
require gcd(a, b) == 1
require abs(a-b) >= 2
require prime(p)
require a <= 500 || p < 100

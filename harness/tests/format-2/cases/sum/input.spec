n: 2..=4, k: -1 | 2..=n
repeat n where a > previous(a), prime(a) { a: 2..=50 }
repeat 2 where symmetric(d) { d: [0..=1; 2] }
s: string("()", 2..=6) where balanced

n: 2..=40
y: 1..=n, x: y+1..=n
repeat n { y2: 1..=9, x2: 1..=9 except y2 }

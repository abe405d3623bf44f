n: 3..=40
repeat n { cell: 0..=2 }
require count(cell, 2) == 1

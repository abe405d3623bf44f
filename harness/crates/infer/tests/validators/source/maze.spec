h: 2..=50, w: 2..=50
repeat h { row: string("#.ES", w) }
require count(row, "S") == 1
require count(row, "E") >= 1
require row[0][0] != "#"

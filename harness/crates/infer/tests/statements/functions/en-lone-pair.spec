h: 1..=90  # “1 <= h, w <= 90”
w: 1..=90  # “1 <= h, w <= 90”
start: [start_row: 0..=h-1, start_col: 0..=w-1; 1]  # “0 <= start_{row} < h”; “0 <= start_{col} < w”

shelves_length: 1..=80  # “1 <= shelves.length <= 80”
repeat shelves_length {
    shelves: [1..=999; 0..=20] where sorted  # “0 <= shelves[i].length <= 20”; “1 <= shelves[i][j] <= 999”; “shelves[i] is sorted in non-decreasing order”
}

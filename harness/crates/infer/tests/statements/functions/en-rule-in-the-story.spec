marks_length: 1..=400  # “1 <= marks.length <= 400”
marks: [0..=10^4; marks_length] where sorted, distinct  # “given a sorted array marks of distinct integers”; “0 <= marks[i] <= 10^4”

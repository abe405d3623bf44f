a_length: 1..=90  # “1 ≤ a, b의 길이 ≤ 90”
b_length: 1..=90  # “1 ≤ a, b의 길이 ≤ 90”
repeat a_length where distinct(a) {  # “b는 각각 중복된 원소를 갖지 않습니다”
    a: string("a-z", 1..=8)  # “1 ≤ a, b의 원소의 길이 ≤ 8”; “소문자로만”
}
repeat b_length where distinct(b) {  # “b는 각각 중복된 원소를 갖지 않습니다”
    b: string("a-z", 1..=8)  # “1 ≤ a, b의 원소의 길이 ≤ 8”; “소문자로만”
}

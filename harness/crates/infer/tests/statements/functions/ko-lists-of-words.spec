teams_length: 1..=20  # “1 ≤ teams의 길이 ≤ 20”
repeat teams_length {
    teams: [string("a-z", 2..=9); 1..=6]  # “1 ≤ teams[i]의 길이 ≤ 6”; “2 ≤ teams[i]의 원소의 길이 ≤ 9”; “소문자로만”
}

coins_length: 1..=40  # “1 ≤ coins의 길이 ≤ 40”
goal: 0..=?  # “0 ≤ goal < coins의 모든 원소”; Seen { name: "goal", measure: Value, least: "8", greatest: "8" }
coins: [1..=90; coins_length]  # “1 ≤ coins의 원소 ≤ 90”

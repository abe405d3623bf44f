nums_length: 1..=70  # “1 <= nums.length <= 70”
by: ?..=?  # Seen { name: "by", measure: Value, least: "4", greatest: "4" }
nums: [?..=?; nums_length]  # Seen { name: "nums", measure: Value, least: "3", greatest: "9" }

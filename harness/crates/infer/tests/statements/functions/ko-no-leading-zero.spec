number: string("0-9", 1..=500)  # “1 ≤ number ≤ 500”; “숫자로만”
require number[0] != "0"  # LikeExamples("number")

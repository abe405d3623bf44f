label: string(" -~", 1..=500) where label != " " || previous(label) != " "  # “1 <= label.length <= 500”; “printable”; LikeExamples("label")

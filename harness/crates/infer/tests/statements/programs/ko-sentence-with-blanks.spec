s: string(" A-Z", 1..=80) where s != " " || previous(s) != " "  # “대문자와 공백으로”; “문장의 길이는 최대 80이다”; AssumedLeast { name: "s", measure: Length }; LikeExamples("s")
